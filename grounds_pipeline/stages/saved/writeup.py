"""Examined claims, written up as the answers of a report."""

import datetime as dt
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grounds_pipeline.audit.examination.diversity import calls_for_primary
from grounds_pipeline.audit.examination.timing import GATHERING_WINDOW
from grounds_pipeline.audit.sources.diversity import diversity_of
from grounds_pipeline.audit.sources.lineage import Lineage
from grounds_pipeline.audit.verdicts import reasons
from grounds_pipeline.audit.verdicts.decide import undecided_attribution
from grounds_pipeline.core.records.answers import Status
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.evidence import Page
from grounds_pipeline.core.records.examinations import Examination, Source
from grounds_pipeline.core.records.judgements import Stance
from grounds_pipeline.core.records.verdicts import ClaimVerdict
from grounds_pipeline.stages.saved.advice import advise
from grounds_pipeline.stages.saved.files import SavedAnswer
from grounds_pipeline.stages.saved.periods import Dated, outside_period
from grounds_pipeline.stages.saved.results import CheckedAnswer, CheckedClaim, CheckedSource
from grounds_pipeline.stages.saved.sharing import SharedRecords

_HOUR = dt.timedelta(hours=1)


class Examined(NamedTuple):
    claim: Claim
    examination: Examination
    sources: Sequence[CheckedSource]
    verdict_row: ClaimVerdict | None


def checked_answer(
    saved: SavedAnswer,
    examined: Sequence[Examined],
    pages: Mapping[str, Page],
    lineage: Mapping[str, Lineage],
    *,
    high_stakes: bool,
) -> CheckedAnswer:
    answer = saved.answer
    facts = [each for each in examined if not each.claim.opinion]
    flags = outside_period(answer.question, list(map(_dated, facts)), saved.as_of)
    astray = {each.claim.claim_id: why for each, why in zip(facts, flags or (), strict=False)}
    claims = tuple(_checked_claim(e, astray.get(e.claim.claim_id, "")) for e in examined)
    primary_needed = any(calls_for_primary(each.claim) for each in examined)
    diversity = diversity_of(pages.values(), primary_needed=primary_needed)
    originals = (each.copy_of for each in lineage.values() if each.uncited_original)
    links = tuple(dict.fromkeys(each.url for each in answer.references if each.url))
    advised = None
    if answer.status is Status.ANSWERED:
        advised = advise(claims, has_links=bool(links), high_stakes=high_stakes)
    fetches = [s.fetched_at for claim in claims for s in claim.sources if s.fetched_at]
    gap = None
    if answer.answered_at and fetches:
        gap = max((fetched - answer.answered_at for fetched in fetches), key=abs)
    return CheckedAnswer(
        file=saved.file,
        line=saved.line,
        id=saved.id,
        engine=answer.engine,
        status=answer.status,
        reason=answer.reason,
        warnings=answer.warnings,
        question=answer.question,
        text=answer.text,
        served_model=answer.served_model,
        claims=claims,
        advice=advised.advice if advised else None,
        advice_reason=advised.reason if advised else "",
        narrowed_text=advised.narrowed_text if advised else "",
        links=links,
        origins=len(diversity.origins) or None,
        diversity=diversity.score,
        rewrites_paywalled=diversity.rewrites_paywalled,
        uncited_originals=tuple(dict.fromkeys(originals)),
        in_period=None if flags is None else not any(flags),
        answered_at=answer.answered_at,
        gap_hours=None if gap is None else round(gap / _HOUR, 1),
        gap=_gap_in_words(gap, max(fetches)) if fetches else "",
    )


def _dated(examined: Examined) -> Dated:
    passages = (source.passage for source in examined.sources if source.stance is Stance.SUPPORTS)
    return Dated(examined.claim.text, "\n".join(passages))


def checked_source(
    source: Source, lineage: Mapping[str, Lineage], shared: SharedRecords
) -> CheckedSource:
    values = vars(source) | lineage.get(source.url, Lineage())._asdict()
    values["passage"] = sys.intern(source.passage)  # Each judgement brings a copy of its own.
    return shared.of(CheckedSource, {name: values[name] for name in CheckedSource.model_fields})


def _checked_claim(examined: Examined, astray: str) -> CheckedClaim:
    claim, found, sources, verdict_row = examined
    # Sources that each carry a part are one account between them, however many they are.
    alone = any(source.stance is Stance.SUPPORTS for source in sources) or found.witnesses_for
    return CheckedClaim(
        text=claim.text,
        attribution=found.attribution,
        sources=tuple(sources),
        reason=verdict_row.reason if verdict_row else _reason(claim, found),
        start=claim.span_start,
        end=claim.span_end,
        scope=claim.scope,
        undecided=verdict_row.undecided
        if verdict_row
        else None
        if claim.opinion
        else undecided_attribution(claim, found),
        opinion=claim.opinion,
        adverse=claim.adverse,
        imprecise=claim.imprecise,
        computed=claim.computed,
        origins=found.origins if alone else min(found.origins, 1),
        freshness=found.freshness,
        review_reason=found.review_reason if found.needs_review else "",
        outside_period=astray,
        verdict=verdict_row.verdict if verdict_row else None,
        corroboration=verdict_row.corroboration if verdict_row else None,
        witnesses_for=found.witnesses_for,
        witnesses_against=found.witnesses_against,
        court_leads=found.court_leads,
    )


def _reason(claim: Claim, found: Examination) -> str:
    if claim.opinion:
        return reasons.OPINION
    if found.withdrawn:
        objection = reasons.quote(found.objection)
        return f"No finding is made, because a second reading raised an objection: {objection}"
    return reasons.citation_finding(found)


def _gap_in_words(gap: dt.timedelta | None, last_fetch: dt.datetime) -> str:
    if gap is None:
        return (
            f"Pages were fetched on {last_fetch:%Y-%m-%d}. The answer does not say when it was "
            "given, so they may have changed since."
        )
    hours = abs(gap) / _HOUR
    late = abs(gap) > GATHERING_WINDOW
    length = f"{hours / 24:,.0f} days" if late else f"{hours:.1f} hours"
    words = f"Pages were fetched up to {length} {'before' if gap.days < 0 else 'after'} the answer"
    return words + (", and may differ from what the engine read." if late else ".")
