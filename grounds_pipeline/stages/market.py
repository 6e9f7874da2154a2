"""The stages of one market on one date. Each reads the tables before it and writes its own."""

import datetime as dt
import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from grounds_pipeline.adjudication.scores import score_rows
from grounds_pipeline.adjudication.verdicts import adjudicate
from grounds_pipeline.capture.observations import latest_captures, recorded_observations
from grounds_pipeline.capture.plan import markets_of
from grounds_pipeline.claims.extract import claims_of
from grounds_pipeline.docket.probes import probe_grid
from grounds_pipeline.errors import GroundsError
from grounds_pipeline.examination.diversity import diversity_rows
from grounds_pipeline.examination.examine import examine
from grounds_pipeline.examination.pivots import pivot_rows, with_ranks
from grounds_pipeline.hashing import stable_id
from grounds_pipeline.records.answers import Observation, Status
from grounds_pipeline.records.base import Row
from grounds_pipeline.records.claims import Claim
from grounds_pipeline.records.dockets import Probe
from grounds_pipeline.records.events import Event
from grounds_pipeline.records.examinations import (
    Attribution,
    Corroboration,
    Diversity,
    Examination,
    Pivot,
    Source,
)
from grounds_pipeline.records.history import ReplacedRuling
from grounds_pipeline.records.verdicts import Ruling, Score
from grounds_pipeline.stages.context import Context

log = logging.getLogger(__name__)
R = TypeVar("R", bound=Row)
Counts = dict[str, int]
"""The rows written, by table."""


def by_entity(rows: Iterable[R]) -> dict[str, list[R]]:
    groups: dict[str, list[R]] = defaultdict(list)
    for row in rows:
        groups[row.entity].append(row)
    return groups


def derive_probe_grids(context: Context, date: dt.date, market: str) -> Counts:
    """What was asked, and for today also what the dockets plan to ask."""
    store = context.store
    asked = latest_captures(store.events.find("capture", date=date, market=market)).values()
    probes = [attempt.request.probe for attempt in asked if attempt.supplied is None]
    if date == context.clock().date():
        for docket in context.dockets.current:
            for place in (place for place in markets_of(docket) if place.key == market):
                probes += probe_grid(docket, date, place, store.folder.probe_templates)
    distinct = {(probe.entity, probe.probe_id): probe for probe in probes}
    return _write(context, date, market, [distinct[key] for key in sorted(distinct)], Probe)


def derive_observations(context: Context, date: dt.date, market: str) -> Counts:
    rows: list[Observation] = []
    for entity, found in by_entity(recorded_observations(context.store, date, market)).items():
        label = {"synthetic": context.dockets.named(entity).synthetic}
        rows += (observation.model_copy(update=label) for observation in found)
    return _write(context, date, market, rows, Observation)


def derive_claims(context: Context, date: dt.date, market: str) -> Counts:
    rows: list[Claim] = []
    for entity, found in by_entity(context.store.tables.read(Observation, date, market)).items():
        docket = context.dockets.named(entity)
        splitter = context.bench(docket, date, market).splitter
        for observation in (each for each in found if each.status is Status.ANSWERED):
            try:
                rows += claims_of(observation, docket, splitter)
            except Exception as error:
                _survive(context, observation, "Splitting an answer into claims", error)
    return _write(context, date, market, rows, Claim)


def derive_examinations(context: Context, date: dt.date, market: str) -> Counts:
    rows: list[Row] = []
    for claims in by_entity(context.store.tables.read(Claim, date, market)).values():
        try:
            rows += _examine_entity(context, claims)
        except Exception as error:
            why = _survive(context, claims[0], "Examining the claims", error)
            rows += (_unexamined(claim, why) for claim in claims)
    return _write(context, date, market, rows, Source, Examination, Pivot, Diversity)


def derive_verdicts(context: Context, date: dt.date, market: str) -> Counts:
    tables = context.store.tables
    found = {row.claim_id: row for row in tables.read(Examination, date, market)}
    rulings = [
        adjudicate(claim, found.get(claim.claim_id) or _unexamined(claim, "It was not examined."))
        for claim in tables.read(Claim, date, market)
    ]
    standing = {(r.claim_id, r.verdict, r.method_version) for r in rulings}
    replaced = [
        ReplacedRuling(**dict(old), replaced_at=context.clock())
        for old in tables.read(Ruling, date, market)
        if (old.claim_id, old.verdict, old.method_version) not in standing
    ]
    if replaced:
        earlier = tables.read(ReplacedRuling, date, market)
        tables.write(ReplacedRuling, date, market, [*earlier, *replaced])
    return _write(context, date, market, rulings, Ruling)


def derive_scores(context: Context, date: dt.date, market: str) -> Counts:
    scores = score_rows(context.store.tables.read(Ruling, date, market))
    return _write(context, date, market, scores, Score)


MARKET_STAGES = (
    derive_probe_grids,
    derive_observations,
    derive_claims,
    derive_examinations,
    derive_verdicts,
    derive_scores,
)


def _examine_entity(context: Context, claims: Sequence[Claim]) -> list[Row]:
    date, market = claims[0].date, claims[0].market
    docket = context.dockets.named(claims[0].entity)
    bench = context.bench(docket, date, market)
    evidence = context.evidence(docket, date, market, max(claim.observed_at for claim in claims))
    examinations, sources = examine(
        claims, evidence=evidence, judge=bench.judge, docket=docket, advocate=bench.advocate
    )
    return [
        *examinations,
        *sources,
        *with_ranks(pivot_rows(claims, sources, docket), evidence),
        *diversity_rows(claims, sources, evidence=evidence, docket=docket),
    ]


def _survive(context: Context, row: Row, doing: str, error: Exception) -> str:
    """Note one entity's failure so that the others go on. One that hits them all is raised."""
    if isinstance(error, GroundsError | OSError | MemoryError):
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


def _unexamined(claim: Claim, why: str) -> Examination:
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
        evidence_id=stable_id("unexamined", claim.text),
    )


def _write(
    context: Context, date: dt.date, market: str, rows: Sequence[Row], *models: type[Row]
) -> Counts:
    write = context.store.tables.write
    return {m.table: write(m, date, market, (r for r in rows if type(r) is m)) for m in models}
