"""The work on one entity's answers of one date: done once a run, and stopping no other entity's."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from grounds_pipeline.audit.claims.extract import claims_of
from grounds_pipeline.audit.examination.diversity import diversity_rows
from grounds_pipeline.audit.examination.examine import examine
from grounds_pipeline.audit.examination.pivots import pivot_rows, with_ranks
from grounds_pipeline.audit.examination.seam import Evidence
from grounds_pipeline.audit.judge.seam import Judge
from grounds_pipeline.core.errors import STOPS_EVERYTHING
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.answers import Observation, Status
from grounds_pipeline.core.records.base import Row
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.examinations import (
    Attribution,
    Corroboration,
    Examination,
    Source,
)
from grounds_pipeline.core.records.judgements import Case, Judgement
from grounds_pipeline.stages.context import Context, EntityWork
from grounds_pipeline.stages.market import by_market
from grounds_pipeline.stages.predecessors import earlier_searches

log = logging.getLogger(__name__)


def split_answers(context: Context, observations: Sequence[Observation]) -> list[Claim]:
    answered = [each for each in observations if each.status is Status.ANSWERED]
    if not answered:
        return []
    first = answered[0]
    done, docket = context.examined[first.date, first.entity], context.dockets.named(first.entity)
    models = context.models(docket, first.date, first.market)
    docket = context.dockets.as_called_on(first.date, first.entity)
    for answer in (each for each in answered if each.observation_id not in done.claims):
        try:
            claims = claims_of(answer, docket, models.classifier, models.splitter)
        except Exception as error:
            claims = []
            done.failure = _survive(context, answer, "Splitting an answer into claims", error)
        done.claims[answer.observation_id] = claims
    return [claim for answer in answered for claim in done.claims[answer.observation_id]]


def examine_claims(context: Context, claims: Sequence[Claim], evidence: Evidence) -> None:
    """Add those that this run has not examined yet to `context.examined`."""
    if not claims:
        return
    done = context.examined[claims[0].date, claims[0].entity]
    if not (due := [claim for claim in claims if claim.claim_id not in done.examinations]):
        return
    try:
        examinations, sources = _examine(context, due, evidence, done)
    except Exception as error:
        if len(markets := by_market(due)) > 1 and not isinstance(error, STOPS_EVERYTHING):
            for found in markets.values():  # One odd answer must not blind every market.
                examine_claims(context, found, evidence)
            return
        done.failure = _survive(context, due[0], "Examining the claims", error)
        examinations, sources = [unexamined(claim, done.failure) for claim in due], []
    for examination in examinations:
        done.examinations[examination.claim_id] = examination
        if examination.advocate_failed:
            done.failure = done.failure or examination.objection
    for source in sources:
        done.sources[source.claim_id].append(source)


def source_rows(
    context: Context, claims: Sequence[Claim], sources: Sequence[Source], evidence: Evidence
) -> list[Row]:
    """The rows of `pivot_sources` and `source_diversity`, for an entity in one market."""
    docket = context.dockets.as_called_on(claims[0].date, claims[0].entity)
    try:
        return [
            *with_ranks(pivot_rows(claims, sources, docket), evidence),
            *diversity_rows(claims, sources, evidence=evidence, docket=docket),
        ]
    except Exception as error:
        _survive(context, claims[0], "Ranking the sources", error)
        return []


def _examine(
    context: Context, claims: Sequence[Claim], evidence: Evidence, done: EntityWork
) -> tuple[list[Examination], list[Source]]:
    docket = context.dockets.named(claims[0].entity)
    models = context.models(docket, claims[0].date, claims[0].market)
    return examine(
        claims,
        evidence=evidence,
        judge=_WatchedJudge(models.judge, done),
        docket=context.dockets.as_called_on(claims[0].date, claims[0].entity),
        advocate=models.advocate,
        now=context.clock(),
        searched_before=earlier_searches(context, claims[0].date, claims[0].entity),
    )


@dataclass(frozen=True)
class _WatchedJudge:
    """Notes a failure wherever in an examination it falls. Not all of them show in its row."""

    _judge: Judge
    _done: EntityWork

    @property
    def identity(self) -> str:
        return self._judge.identity

    def judge(self, cases: Sequence[Case]) -> list[Judgement]:
        judgements = self._judge.judge(cases)
        if failed := next((each for each in judgements if each.failed), None):
            self._done.failure = self._done.failure or failed.reason or "It gave no reason."
        return judgements


def _survive(context: Context, row: Row, doing: str, error: Exception) -> str:
    """Note one entity's failure so that the others go on. One that hits them all is raised."""
    if isinstance(error, STOPS_EVERYTHING):
        raise error
    why = f"{doing} failed with {type(error).__name__}."
    log.error("%s, %s: %s", row.entity, row.market, why, exc_info=error)
    fault = Event(
        kind="fault",
        key=doing,
        date=row.date,
        market=row.market,
        entity=row.entity,
        body={"reason": why},
    )
    context.store.events.append([fault])
    return why


def unexamined(claim: Claim, why: str) -> Examination:
    return Examination(
        date=claim.date,
        market=claim.market,
        entity=claim.entity,
        claim_id=claim.claim_id,
        observation_id=claim.observation_id,
        attribution=Attribution.UNKNOWN if claim.evidence else Attribution.UNCITED,
        corroboration=Corroboration.INCONCLUSIVE,
        incomplete=True,
        incomplete_reason=why,
        judge_failed=True,
        evidence_id=stable_id("unexamined", claim.text),
    )
