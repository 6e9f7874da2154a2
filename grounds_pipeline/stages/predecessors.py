"""What earlier rules made of an answer, and what a new examination takes over from that.

Evidence can be gathered for only 48 hours, and is found again by the words that were searched for.
Rules that word a claim anew, or want other evidence, must not cost a client a finding.
"""

import datetime as dt
import gzip
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from grounds_pipeline.core.http.urls import page_key
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.evidence import PageState
from grounds_pipeline.core.records.examinations import (
    NOT_CARRIED,
    Attribution,
    Corroboration,
    Examination,
    OtherSource,
    SearchMade,
)
from grounds_pipeline.core.records.judgements import Stance
from grounds_pipeline.stages.clusters import keep_clusters
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.unjudged import ExaminedAnswer, stored_answers
from grounds_pipeline.storage.blobs import DamagedBlobError
from grounds_pipeline.storage.checksums import DamagedTableError
from grounds_pipeline.storage.store import Store
from grounds_pipeline.watch.successors import successors_of

log = logging.getLogger(__name__)

KIND = "inherited_examination"
OTHER_CITATIONS = "The answer is now read as citing other pages than this verdict was made on."


class Succession(NamedTuple):
    former: Claim
    claims: list[Claim]
    same: bool
    """They stand for the same words of the answer, and are about the same company."""


def earlier_searches(
    context: Context, date: dt.date, entity: str
) -> Callable[[Claim], list[SearchMade]]:
    """Gives those that were made for a claim's statement. Nothing is read until it is asked."""

    @cache
    def answers(market: str) -> dict[str, ExaminedAnswer]:
        try:
            return last_examined(context.store, date, market, entity)
        except DamagedTableError:
            return {}

    @cache
    def by_claim(market: str, key: str) -> dict[str, list[SearchMade]]:
        stored = answers(market).get(key, ExaminedAnswer())
        return {
            claim.claim_id: [s for s in stored.examination(line.former).searches if not s.failure]
            for line in _successions(stored.claims, context.examined[date, entity].claims[key])
            for claim in line.claims
            if line.same
        }

    return lambda claim: by_claim(claim.market, claim.observation_id).get(claim.claim_id, [])


def last_examined(
    store: Store, date: dt.date, market: str, entity: str | None = None
) -> dict[str, ExaminedAnswer]:
    """By observation id: from the tables or, where those are lost or half written, the record."""
    stored = stored_answers(store.tables, date, market, entity)
    answers = {key: answer for key, answer in stored.items() if answer.is_whole}
    for event in reversed(store.events.find(KIND, date=date, market=market, entity=entity)):
        if event.key not in answers:
            with suppress(DamagedBlobError):
                data = gzip.decompress(store.blobs.get(event.body["body_sha256"]))
                answers[event.key] = _json().validate_json(data).filed_under(event.entity)
    return answers


def with_findings_kept(
    context: Context, date: dt.date, market: str, examined: Mapping[str, ExaminedAnswer]
) -> dict[str, ExaminedAnswer]:
    """A reworded claim keeps its cluster, and a defect that cannot be tested again stands."""
    earlier, result = last_examined(context.store, date, market), dict(examined)
    reworded: list[tuple[Claim, Claim]] = []
    inheriting = []
    for key in sorted(examined.keys() & earlier.keys()):
        fresh, stored = examined[key], earlier[key]
        if fresh.examinations == stored.examinations or fresh.judge_failed:
            continue
        defects = {claim_id for claim_id, row in stored.verdicts().items() if row.is_defect}
        lines = _successions(stored.claims, fresh.claims)
        untested = [s for s in lines if s.former.claim_id in defects and _waits(s, stored, fresh)]
        result[key] = _merged(fresh, stored, lines, untested)
        reworded += (
            (line.former, claim)
            for line in lines
            if line.same and (line.former.adverse or line.former.claim_id in defects)
            for claim in line.claims
            if claim.text != line.former.text and claim.about_entity and line not in untested
        )
        if untested or (defects and _made_by(fresh) != _made_by(stored)):
            inheriting.append(result[key])
        for line in untested:
            log.info(
                "Kept, as today's rules want evidence that is not stored: %s", line.former.text
            )
    keep_clusters(context, reworded)
    _record(context.store, [answer for answer in inheriting if answer.claims])
    return result


def _successions(former: Sequence[Claim], claims: Sequence[Claim]) -> list[Succession]:
    lines = []
    for old in former:
        found, same = successors_of(old, former, claims)
        same = same and all(claim.about_entity == old.about_entity for claim in found)
        lines.append(Succession(old, found, same))
    taken = {claim.claim_id for line in lines if line.same for claim in line.claims}
    return [
        line._replace(claims=[c for c in line.claims if line.same or c.claim_id not in taken])
        for line in lines
    ]


def _made_by(answer: ExaminedAnswer) -> set[tuple[str, str]]:
    return {(row.claim_id, row.judge) for row in answer.examinations}


def _waits(line: Succession, stored: ExaminedAnswer, fresh: ExaminedAnswer) -> bool:
    """Whether only a search or a page that is not stored keeps it from being a defect again."""
    old, was = line.former, stored.examination(line.former)
    found = [fresh.examination(claim) for claim in line.claims]
    # A fact that was added, removed or read otherwise counts, whatever is missing.
    if _attested(found) != _attested([was]):
        return False
    return any(
        _lacks_evidence(now, was, fresh)
        for claim, now in zip(line.claims, found, strict=True)
        if not (claim.opinion or now.withdrawn)
        and claim.about_entity == old.about_entity
        and claim.absence <= old.absence
    )


def _lacks_evidence(now: Examination, was: Examination, fresh: ExaminedAnswer) -> bool:
    unfetched = {
        row.url
        for row in fresh.sources
        if row.claim_id == now.claim_id and row.url and row.page_state is PageState.NOT_FETCHED
    }
    newly_supported = _pages(now.witnesses_for) - _pages(was.witnesses_for)
    if newly_supported and was.corroboration is not Corroboration.CONFIRMED:
        return False
    if was.corroboration in (Corroboration.REFUTED, Corroboration.OUTDATED):
        return now.incomplete and bool(
            now.witnesses_against or any(s.failure for s in now.searches)
        )
    if now.attribution in NOT_CARRIED:
        return now.incomplete
    open_ = [c for c in now.cited if c.stance in (Stance.UNREAD, Stance.UNSURE) and not c.spared]
    missing = [page for page in open_ if page.unsearched or page.url in unfetched]
    return now.attribution is Attribution.UNKNOWN and bool(missing) and missing == open_


def _attested(rows: Sequence[Examination]) -> set[str]:
    witnesses = (each for row in rows for each in (*row.witnesses_for, *row.witnesses_against))
    return {each.passage for each in witnesses if each.attested}


def _pages(witnesses: Sequence[OtherSource]) -> set[str]:
    return {page_key(each.url) for each in witnesses if each.url}


def _merged(
    fresh: ExaminedAnswer,
    stored: ExaminedAnswer,
    lines: Sequence[Succession],
    untested: Sequence[Succession],
) -> ExaminedAnswer:
    """Where a sentence is now divided differently, all of its former parts stay."""
    gone = {claim.claim_id for line in untested for claim in line.claims}
    if not gone:
        return fresh
    claims = [claim for claim in fresh.claims if claim.claim_id not in gone]
    examinations = [row for row in fresh.examinations if row.claim_id not in gone]
    sources = [row for row in fresh.sources if row.claim_id not in gone]
    staying = [line for line in lines if any(claim.claim_id in gone for claim in line.claims)]
    for old, successors, _ in staying:
        noticed = any(line.former.adverse for line in staying if line.claims == successors)
        found = stored.examination(old)
        cited = {page_key(r.url) for claim in successors for r in claim.evidence}
        if cited != {page_key(r.url) for r in old.evidence}:
            found = found.model_copy(
                update={"needs_review": True, "review_reason": OTHER_CITATIONS}
            )
        # Harm that only today's rules notice must still be raised.
        harm = next((claim for claim in successors if claim.adverse and not noticed), old)
        claims.append(old.model_copy(update=harm.model_dump(include={"adverse", "harm_weight"})))
        examinations.append(found)
        sources += (row for row in stored.sources if row.claim_id == old.claim_id)
    return ExaminedAnswer(sorted(claims, key=lambda c: c.span_start), examinations, sources)


def _record(store: Store, answers: Sequence[ExaminedAnswer]) -> None:
    """The record alone would no longer give these rows, so it gets a copy before the tables do."""
    if not answers:
        return
    noted = store.events.find(KIND, keys=(answer.claims[0].observation_id for answer in answers))
    latest, events = {event.key: event.body for event in noted}, []
    for answer in answers:
        first, data = answer.claims[0], gzip.compress(_json().dump_json(answer), mtime=0)
        key, body = first.observation_id, {"body_sha256": store.blobs.put(data)}
        if latest.get(key) != body:
            place = first.model_dump(include={"date", "market", "entity"})
            events.append(Event(kind=KIND, key=key, body=body, **place))
    store.events.append(events)


@cache
def _json() -> TypeAdapter[ExaminedAnswer]:
    return TypeAdapter(ExaminedAnswer)
