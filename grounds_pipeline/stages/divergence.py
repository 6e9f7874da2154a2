"""The stage that reads every market of a date, and counts each assertion across them."""

import datetime as dt
import logging
from collections import Counter
from collections.abc import Iterator, Sequence

from grounds_pipeline.audit.dockets.names import Names
from grounds_pipeline.core.records.answers import Observation
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.clusters import (
    ClaimCluster,
    Cluster,
    Sample,
)
from grounds_pipeline.core.records.examinations import Examination
from grounds_pipeline.core.records.verdicts import ClaimVerdict
from grounds_pipeline.stages.checks import market_faults
from grounds_pipeline.stages.clusters import clusters_for
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.corrections import make_corrections
from grounds_pipeline.stages.entity import unexamined
from grounds_pipeline.stages.market import Counts, by_entity
from grounds_pipeline.stages.tallies import TALLY_LOCK
from grounds_pipeline.watch.divergence.clustering import merges_of
from grounds_pipeline.watch.divergence.counts import cluster_rows, sightings_by_cluster
from grounds_pipeline.watch.divergence.links import link_of
from grounds_pipeline.watch.divergence.settling import open_doubts

log = logging.getLogger(__name__)

LEFT_OUT = "markets_left_out"
"""Among the counts, if any market's tables could not be built on."""


def derive_divergence(context: Context, date: dt.date) -> Counts:
    """A market that is not derived, or fails a check, keeps the rows that it last gave."""
    store = context.store
    captured = store.events.partitions("capture", since=date)
    markets = [market for day, market in captured if day == date]
    counts = Counter[str]()
    with context.leasing((date, market) for market in markets):
        # A correction that was killed halfway would otherwise fail its market's checks.
        make_corrections(context)
        samples: list[Sample] = []
        links: list[ClaimCluster] = []
        kept: list[ClaimCluster] = []
        for market in markets:
            if faults := market_faults(store, date, market):
                log.warning("%s on %s is not counted again: %s", market, date, faults[0])
                counts[LEFT_OUT] += 1
                samples += store.tables.read(Sample, date, market)
                kept += store.tables.read(ClaimCluster, date, market)
                continue
            claims = store.tables.read(Claim, date, market)
            samples += _samples(context, date, market, claims)
            links += _links(context, date, market, claims)
        links = [link for found in by_entity(links).values() for link in _clustered(context, found)]
        with store.folder.lock(TALLY_LOCK):
            counts.update(
                _write(context, date, markets, samples, [*links, *_merged(context, kept)])
            )
    return dict(counts)


def _write(
    context: Context,
    date: dt.date,
    markets: Sequence[str],
    samples: Sequence[Sample],
    links: Sequence[ClaimCluster],
) -> Counts:
    write, sampled = context.store.tables.write, by_entity(samples)
    sighted = {entity: sightings_by_cluster(found) for entity, found in by_entity(links).items()}
    counts = dict.fromkeys((Sample.table, ClaimCluster.table, Cluster.table), 0)
    for market in markets:
        own_samples = (row for row in samples if row.market == market)
        own_links = (row for row in links if row.market == market)
        # Streamed: every assertion has a row for each market and engine, seen or not.
        clusters = (r for e in sighted for r in cluster_rows(sighted[e], sampled[e], market))
        counts[Sample.table] += write(Sample, date, market, own_samples)
        counts[ClaimCluster.table] += write(ClaimCluster, date, market, own_links)
        counts[Cluster.table] += write(Cluster, date, market, clusters)
    return counts


def _samples(
    context: Context, date: dt.date, market: str, claims: Sequence[Claim]
) -> Iterator[Sample]:
    held = Counter(claim.observation_id for claim in claims)
    for entity, found in by_entity(context.store.tables.read(Observation, date, market)).items():
        names = Names(context.dockets.named(entity))
        for row in (row for row in found if not row.user_supplied):
            yield Sample(
                date=date,
                market=market,
                entity=entity,
                observation_id=row.observation_id,
                engine=row.engine,
                probe_id=row.probe_id,
                leading=row.leading,
                sample=row.sample,
                status=row.status,
                claims=held[row.observation_id],
                mentions_entity=names.mentions(row.answer.text),
                lookalikes=tuple(names.lookalikes_in(row.answer.text)),
                served_model=row.served_model,
            )


def _links(
    context: Context, date: dt.date, market: str, claims: Sequence[Claim]
) -> Iterator[ClaimCluster]:
    """Each claim as an assertion of its own, until `_clustered` has seen every market."""
    tables = context.store.tables
    verdict_rows = {row.claim_id: row for row in tables.read(ClaimVerdict, date, market)}
    accused = any(
        verdict_row.is_defect or verdict_row.adverse for verdict_row in verdict_rows.values()
    )
    examined = {r.claim_id: r for r in tables.read(Examination, date, market)} if accused else {}
    for claim in claims:
        found = examined.get(claim.claim_id) or unexamined(claim, "It was not examined.")
        yield link_of(claim, verdict_rows[claim.claim_id], found)


def _merged(context: Context, kept: Sequence[ClaimCluster]) -> Iterator[ClaimCluster]:
    """Clustering the other markets may just have merged the clusters that these are in."""
    for entity, links in by_entity(kept).items():
        merges = merges_of(entity, context.store.events.find)
        for link in links:
            into = merges.get(link.cluster_id, link)
            yield link.model_copy(update=into.model_dump(include={"cluster_id", "assertion"}))


def _clustered(context: Context, links: Sequence[ClaimCluster]) -> Iterator[ClaimCluster]:
    first = links[0]
    assigned = clusters_for(context, first, [link.assertion for link in links])
    doubts = open_doubts(first.entity, context.store.events.find)
    for link in links:
        cluster = assigned[link.assertion].model_dump(include={"cluster_id", "assertion"})
        rivals = doubts.get(cluster["cluster_id"], ())
        yield link.model_copy(update=cluster | {"may_belong_to": rivals})
