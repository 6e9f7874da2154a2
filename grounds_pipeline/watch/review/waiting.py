"""What waits for a person, in order. It reads a few columns, so that a long queue stays quick."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from grounds_pipeline.audit.dockets.files import departed_clients
from grounds_pipeline.core.records.findings import State
from grounds_pipeline.core.records.reviews import ReviewDecision, ReviewItem, Trigger
from grounds_pipeline.core.records.verdicts import DEFECTS
from grounds_pipeline.storage.events import EventLog
from grounds_pipeline.storage.store import Store
from grounds_pipeline.watch.divergence.clustering import known_clusters, merges_of
from grounds_pipeline.watch.findings.decisions import decisions_in_force
from grounds_pipeline.watch.findings.findings import finding_id_of
from grounds_pipeline.watch.review.items import items_by_id

# The claims of one sampled answer stay together.
_QUEUE = """
SELECT item_id, entity, text, verdict, triggers, item_id IN (SELECT item_id FROM review_decisions)
FROM review_queue WHERE $3::VARCHAR IS NULL OR entity = $3
ORDER BY list_position($1, triggers[1]),
         NOT list_contains($2, verdict) AND triggers != ['sample'],
         date DESC, observation_id, length(context), item_id
"""
_CLUSTERED: WeakKeyDictionary[EventLog, dict[tuple[str, str], str]] = WeakKeyDictionary()
"""By entity and wording, the finding id of its cluster, which changes only by a merge."""


class QueueEntry(NamedTuple):
    item_id: str
    entity: str
    text: str
    verdict: str
    triggers: list[str]
    settled: bool
    """Decided or dismissed. It keeps its place, so that a page can begin after it."""


def queue_entries(
    store: Store, entity: str | None = None, among: Callable[[str], bool] = lambda _: True
) -> list[QueueEntry]:
    """By trigger, then accusations first, then newest first."""
    order = [[each.value for each in group] for group in (Trigger, DEFECTS)]
    rows = store.tables.select(_QUEUE, [*order, entity], (ReviewItem, ReviewDecision))
    departed = {docket.name for docket in departed_clients(store.folder.dockets)}
    entries = [QueueEntry(*row) for row in rows if row[1] not in departed and among(row[1])]
    texts = defaultdict(set)
    for entry in (entry for entry in entries if not entry.settled):
        texts[entry.entity].add(entry.text)
    deciding = {event.entity for event in store.events.find("finding_decision", entity=entity)}
    dismissed = {
        (name, text)
        for name in deciding & texts.keys()
        for text in _dismissed(store, name, texts[name])
    }
    return [e._replace(settled=True) if (e.entity, e.text) in dismissed else e for e in entries]


def waiting_ids(store: Store, entity: str | None = None) -> list[str]:
    return [entry.item_id for entry in queue_entries(store, entity) if not entry.settled]


def items_in_order(store: Store, item_ids: Collection[str]) -> list[ReviewItem]:
    items = items_by_id(store, item_ids)
    return [items[key] for key in item_ids if key in items]


def _dismissed(store: Store, entity: str, texts: set[str]) -> Iterable[str]:
    made = decisions_in_force(store, entity)
    gone = {key for key, decisions in made.items() if decisions[-1].state is State.DISMISSED}
    if not gone:
        return ()
    merges = merges_of(entity, store.events.find)
    gone |= {
        finding_id_of(k) for k, into in merges.items() if finding_id_of(into.cluster_id) in gone
    }
    known = _CLUSTERED.setdefault(store.events, {})
    new = known_clusters((t for t in texts if (entity, t) not in known), entity, store.events.find)
    known |= {(entity, text): finding_id_of(cluster_id) for text, cluster_id in new.items()}
    return (text for text in texts if known.get((entity, text)) in gone)
