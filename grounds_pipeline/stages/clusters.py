"""Giving wordings their clusters, in the record."""

from collections.abc import Sequence

from grounds_pipeline.core.records.base import Row
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.clusters import Assignment
from grounds_pipeline.stages.context import Context
from grounds_pipeline.watch.divergence.clustering import assign_clusters, rewording_events
from grounds_pipeline.watch.divergence.settling import settle_clusters


def clusters_for(context: Context, place: Row, texts: Sequence[str]) -> dict[str, Assignment]:
    """`place` gives the entity, and the date and market to which the judge's work is charged."""
    events, docket = context.store.events, context.dockets.named(place.entity)
    judge = context.models(docket, place.date, place.market).judge
    # Runs for other dates must not each start a cluster for one assertion.
    with context.store.folder.lock(f"clusters {docket.name}"):
        settled = settle_clusters(texts, docket, judge, events.find)
        # Dated, or the record would not count them among the corrections that are due.
        events.append([event.model_copy(update={"date": place.date}) for event in settled])
        assigned, new_events = assign_clusters(texts, docket, judge, events.find)
        events.append(new_events)
    return assigned


def keep_clusters(context: Context, reworded: Sequence[tuple[Claim, Claim]]) -> None:
    """Each claim follows its former self, so that ids and decisions outlast a new wording."""
    events = context.store.events
    distinct = {(new.entity, old.text, new.text): new.date for old, new in reworded}
    for (entity, former, text), date in distinct.items():
        with context.store.folder.lock(f"clusters {entity}"):
            made = rewording_events(former, text, context.dockets.named(entity), events.find)
            events.append([event.model_copy(update={"date": date}) for event in made])
