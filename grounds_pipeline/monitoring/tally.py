"""What the sightings of one assertion add up to, a day at a time."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from math import ceil, log
from typing import Literal

from pydantic import BaseModel

from grounds_pipeline.divergence.counts import (
    answers_among,
    commonest_verdict,
    sightings_by_cluster,
)
from grounds_pipeline.divergence.statistics import Contrast, wilson
from grounds_pipeline.records.answers import Status
from grounds_pipeline.records.base import Record
from grounds_pipeline.records.clusters import ClaimCluster, Sample
from grounds_pipeline.records.verdicts import DEFECTS, Verdict

QUIET_DAYS = 3
"""Answers on one day share an index and a model, so one quiet day shows little."""
QUIET_CHANCE = 0.01
"""How likely a claim that has not gone away may be to stay unseen for long enough."""
MOST_QUIET_SAMPLES = 300
WATCH = dt.timedelta(days=35)
"""How long an unseen adverse claim that was never a defect is still counted."""

Asking = tuple[str, str]
"""An engine and a probe id."""


class Change(Record):
    kind: Literal["established", "not_seen_lately", "recurred"]
    date: dt.date
    at: dt.datetime | None = None
    """When the answer that caused it was given."""


class Tally(BaseModel):
    """It starts with the first sighting that is a defect, or adverse and UNVERIFIABLE."""

    cluster_id: str
    first_seen: dt.date
    last_seen: dt.date
    counted_since: dt.date
    adverse: bool = False
    askings: set[Asking] = set()
    markets: set[str] = set()
    leading_only: bool = True
    seen: int = 0
    answered: int = 0
    defects: int = 0
    engines_with_defects: set[str] = set()
    """One engine may cite the same assertion well where another does not."""
    latest_defect: ClaimCluster | None = None
    latest_verdict: Verdict | None = None
    samples_since: int = 0
    days_since: int = 0
    samples_needed: int = 0
    changes: list[Change] = []
    quiet: bool = False
    by_market: Contrast = Contrast()
    by_engine: Contrast = Contrast()

    def dates_of(self, kind: str) -> list[dt.date]:
        return [change.date for change in self.changes if change.kind == kind]


class Day:
    """One entity's answers on one date."""

    def __init__(self, date: dt.date, samples: Sequence[Sample]) -> None:
        self.date = date
        self.by_id = {s.observation_id: s for s in samples if s.status is Status.ANSWERED}
        self.by_asking: dict[Asking, list[Sample]] = defaultdict(list)
        for sample in self.by_id.values():
            self.by_asking[sample.engine, sample.probe_id].append(sample)
        self.engines = {engine for engine, _ in self.by_asking}

    def answers_to(self, askings: set[Asking]) -> list[Sample]:
        return [sample for asking in sorted(askings) for sample in self.by_asking.get(asking, ())]


def add_day(
    tallies: dict[str, Tally], day: Day, links: Sequence[ClaimCluster], quiet_samples: int
) -> None:
    """Bring one entity's tallies, by cluster id, from the day before up to this day."""
    sighted = sightings_by_cluster(link for link in links if link.observation_id in day.by_id)
    for cluster_id, sightings in sighted.items():
        if cluster_id not in tallies and any(map(_is_worrying, sightings)):
            tallies[cluster_id] = Tally(
                cluster_id=cluster_id,
                first_seen=day.date,
                last_seen=day.date,
                counted_since=day.date,
            )
    for cluster_id, tally in list(tallies.items()):
        sightings = sighted.get(cluster_id, [])
        if sightings:
            _count_sightings(tally, day, sightings)
        answers = day.answers_to(tally.askings)
        tally.answered += len(answers)
        if any(link.verdict is not Verdict.GROUNDED for link in sightings):
            tally.samples_since = tally.days_since = 0
            tally.samples_needed = samples_to_call_quiet(tally.seen, tally.answered)
        else:
            _count_absence(tally, day.date, answers, quiet_samples)
        if tally.latest_defect is None and day.date - tally.last_seen > WATCH:
            del tallies[cluster_id]


def samples_to_call_quiet(seen: int, answered: int) -> int:
    """A rare claim needs more samples than a constant one before its absence means anything."""
    lowest_rate, _ = wilson(seen, answered)
    return min(ceil(log(QUIET_CHANCE) / log(1 - lowest_rate)), MOST_QUIET_SAMPLES)


def _is_worrying(link: ClaimCluster) -> bool:
    unchecked = link.adverse and link.verdict is Verdict.UNVERIFIABLE
    return link.about_entity and (unchecked or link.verdict in DEFECTS)


def _count_sightings(tally: Tally, day: Day, sightings: Sequence[ClaimCluster]) -> None:
    defects = [link for link in sightings if link.verdict in DEFECTS and link.about_entity]
    if defects:
        _count_defects(tally, day.date, defects)
    tally.last_seen = day.date
    tally.seen += answers_among(sightings)
    tally.latest_verdict = commonest_verdict(sightings)
    for link in sightings:
        tally.adverse |= link.adverse
        tally.askings.add((link.engine, link.probe_id))
        tally.markets.add(link.market)
        tally.leading_only &= day.by_id[link.observation_id].leading
    _compare(tally, day, sightings)


def _count_defects(tally: Tally, date: dt.date, defects: Sequence[ClaimCluster]) -> None:
    at = min(link.observed_at for link in defects)
    if not tally.dates_of("established"):
        if tally.defects + answers_among(defects) > 1:
            tally.changes.append(Change(kind="established", date=date, at=at))
    elif tally.quiet:
        tally.changes.append(Change(kind="recurred", date=date, at=at))
        tally.counted_since, tally.seen, tally.answered, tally.defects = date, 0, 0, 0
        tally.by_market, tally.by_engine = Contrast(), Contrast()
        tally.engines_with_defects.clear()
    tally.quiet = False
    tally.defects += answers_among(defects)
    tally.engines_with_defects.update(link.engine for link in defects)
    verdict = commonest_verdict(defects)
    tally.latest_defect = min(
        (link for link in defects if link.verdict is verdict),
        key=lambda link: (-link.defect_weight, link.market, link.claim_id),
    )


def _count_absence(
    tally: Tally, date: dt.date, answers: Sequence[Sample], quiet_samples: int
) -> None:
    # An answer that asserts nothing clears nothing, nor do markets that never had the claim.
    valid = [sample for sample in answers if sample.claims]
    if not any(sample.market in tally.markets for sample in valid):
        return
    tally.samples_since += len(valid)
    tally.days_since += 1
    enough = tally.samples_since >= max(tally.samples_needed, quiet_samples)
    if enough and tally.days_since >= QUIET_DAYS and tally.latest_defect and not tally.quiet:
        tally.quiet = True
        tally.changes.append(Change(kind="not_seen_lately", date=date))


def _compare(tally: Tally, day: Day, sightings: Sequence[ClaimCluster]) -> None:
    """Only answers to the same question, in the same round of samples, are compared."""
    gave = {link.observation_id for link in sightings}
    markets: dict[tuple[str, str, int], dict[str, bool]] = defaultdict(dict)
    engines: dict[tuple[str, str, int], dict[str, bool]] = defaultdict(dict)
    askings = {(engine, link.probe_id) for link in sightings for engine in day.engines}
    for s in day.answers_to(askings):
        engines[s.market, s.probe_id, s.sample][s.engine] = s.observation_id in gave
        if (s.engine, s.probe_id) in tally.askings:
            markets[s.engine, s.probe_id, s.sample][s.market] = s.observation_id in gave
    tally.by_market.add_day(markets.values())
    tally.by_engine.add_day(engines.values())
