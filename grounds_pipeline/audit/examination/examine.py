"""Examining claims in phases, each one batch, so that fetching and judging can run concurrently."""

import datetime as dt
from collections.abc import Sequence

from grounds_pipeline.audit.examination.assessment import Assessment
from grounds_pipeline.audit.examination.attribution import (
    assess_pages,
    assess_snippets,
    cited_pages_of,
)
from grounds_pipeline.audit.examination.corroboration import OtherEvidence, other_evidence_of
from grounds_pipeline.audit.examination.lookups import Lookups
from grounds_pipeline.audit.examination.progress import ClaimCheck
from grounds_pipeline.audit.examination.rows import examination_of, sources_of
from grounds_pipeline.audit.examination.seam import Evidence, SearchedBefore
from grounds_pipeline.audit.examination.searching import corroborate_all
from grounds_pipeline.audit.examination.second_reading import read_again
from grounds_pipeline.audit.examination.stand_ins import assess_stand_ins
from grounds_pipeline.audit.examination.subject import Subject
from grounds_pipeline.audit.examination.timing import GATHERING_WINDOW
from grounds_pipeline.audit.judge.seam import Judge, SecondReader
from grounds_pipeline.audit.verdicts.tables import EvidenceBalance
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.examinations import Examination, Source
from grounds_pipeline.core.records.judgements import Stance

_IDENTITY = ("date", "market", "entity", "claim_id", "observation_id")


def examine(
    claims: Sequence[Claim],
    *,
    evidence: Evidence,
    judge: Judge,
    docket: Docket | None,
    advocate: SecondReader | None = None,
    corroborate: bool = True,
    late_pages_count: bool = False,
    now: dt.datetime | None = None,
    searched_before: SearchedBefore = lambda _: (),
) -> tuple[list[Examination], list[Source]]:
    """One examination for each claim, in order, and one source for each of its references.

    Without `corroborate` no search is made, not even of a silent page's site. With a docket, a page
    first fetched over 48 hours after the answer can only support, unless `late_pages_count`.
    """
    lookups = Lookups(evidence, judge, docket, searched_before)
    checks: dict[object, ClaimCheck] = {}
    for claim in sorted(claims, key=lambda claim: claim.observed_at):
        if (key := _likeness(claim)) not in checks:
            checks[key] = ClaimCheck(
                claim, Subject.of(claim, docket), cited_pages_of(claim.evidence)
            )
            checks[key].late = bool(
                now and claim.user_supplied and now - claim.observed_at > GATHERING_WINDOW
            )

    factual = [check for check in checks.values() if not check.claim.opinion]
    assess_snippets(lookups, factual)
    assess_pages(lookups, factual, mind_lateness=docket is not None and not late_pages_count)
    assess_stand_ins(lookups, factual)
    if corroborate:
        corroborate_all(lookups, factual)

    written = {key: _write_up(lookups, i, advocate, corroborate) for key, i in checks.items()}
    examinations, sources = [], []
    for claim in claims:
        examination, cited = written[_likeness(claim)]
        if all(getattr(examination, name) == getattr(claim, name) for name in _IDENTITY):
            examinations.append(examination)
            sources += cited
            continue
        identity = {name: getattr(claim, name) for name in _IDENTITY}
        examinations.append(examination.model_copy(update=identity))
        sources += [source.model_copy(update=identity) for source in cited]
    return examinations, sources


def _likeness(claim: Claim) -> object:
    """Everything about a claim that can change its examination."""
    traits = (
        claim.opinion,
        claim.adverse,
        claim.absence,
        claim.about_entity,
        claim.shape,
        claim.user_supplied,
    )
    return claim.entity, claim.text, claim.context, claim.evidence, claim.observed_at.date(), traits


def _write_up(
    lookups: Lookups, check: ClaimCheck, advocate: SecondReader | None, corroborate: bool
) -> tuple[Examination, list[Source]]:
    if check.claim.opinion:
        for cited_page in check.cited_pages:
            cited_page.assessment = Assessment(Stance.UNREAD, reason="an opinion is not checked")
        outcome = OtherEvidence(tally=EvidenceBalance(doubtful=True))
    elif corroborate:
        outcome = other_evidence_of(lookups, check)
    else:
        outcome = OtherEvidence(gaps=["none was asked for"], tally=EvidenceBalance(incomplete=True))
    found = examination_of(lookups, check, outcome)
    if advocate:
        found = read_again(advocate, check, found, corroborated=corroborate)
    return found, sources_of(lookups, check)
