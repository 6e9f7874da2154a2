"""Keeping people's decisions when a claim is examined again.

A decision hangs on an `evidence_id`, which a new judge or a new wording of the claim changes. Where
the engine's words and the pages read are the same, the decision is recorded again under the new
id. Where they are not, the claim returns to the queue with the earlier decision beside it.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from grounds_pipeline.core.http.urls import page_key
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.examinations import Examination, OtherSource
from grounds_pipeline.core.records.judgements import Stance
from grounds_pipeline.core.records.reviews import ReviewDecision, ReviewItem
from grounds_pipeline.core.records.verdicts import ClaimVerdict
from grounds_pipeline.storage.store import Store
from grounds_pipeline.watch.review.decisions import copy_onto, decisions_by_evidence, record
from grounds_pipeline.watch.review.items import item_id_of, item_of, items_by_id
from grounds_pipeline.watch.successors import successors_of

RETURN = "review_return"
"""The kind of event that sends an item back. It is keyed by the item, and holds the decision."""


class _Detached(NamedTuple):
    former: ClaimVerdict | ReviewItem
    """The claim as it was in this partition."""
    item: ReviewItem
    """What the person saw, which may be the same evidence on another date."""
    decision: ReviewDecision


def carry_decisions(
    store: Store,
    date: dt.date,
    market: str,
    machine: Sequence[ClaimVerdict],
    examined: Mapping[str, tuple[Claim, Examination]],
) -> None:
    """Before `machine` replaces the partition's verdicts. The caller holds the review lock."""
    stored = store.tables.read(ClaimVerdict, date, market)
    fresh = {row.claim_id: row for row in machine}
    claims: dict[str, list[Claim]] = defaultdict(list)
    for claim, _ in examined.values():
        claims[claim.observation_id].append(claim)
    returned = {}
    for old in sorted(_detached(store, date, market, stored, machine), key=_decided_at):
        beside = [row for row in stored if row.observation_id == old.former.observation_id]
        successors, same_words = successors_of(
            old.former, beside, claims[old.former.observation_id]
        )
        for claim in successors:
            row, found = fresh[claim.claim_id], examined[claim.claim_id][1]
            standing = decisions_by_evidence(store, [row.evidence_id]).get(
                (row.entity, row.evidence_id)
            )
            if not (same_words and _same_pages(old, claim, found, row)):
                returned[item_id_of(store, row)] = old.decision
            elif standing is None or standing.decided_at < old.decision.decided_at:
                item = item_of(store, claim, found, row)
                record(store, [copy_onto(old.decision, item, standing)], item)
    known = {event.key for event in store.events.find(RETURN, keys=returned)}
    store.events.append(
        [
            Event.of(RETURN, key, decision, date=date, market=market, entity=decision.entity)
            for key, decision in returned.items()
            if key not in known
        ]
    )


def earlier_decisions(store: Store, item_ids: Collection[str]) -> dict[str, ReviewDecision]:
    """For those of these items that returned, the decision that could not be kept."""
    return {e.key: e.read(ReviewDecision) for e in store.events.find(RETURN, keys=item_ids)}


def _decided_at(old: _Detached) -> dt.datetime:
    return old.decision.decided_at


def _detached(
    store: Store,
    date: dt.date,
    market: str,
    stored: Sequence[ClaimVerdict],
    machine: Sequence[ClaimVerdict],
) -> Iterator[_Detached]:
    """The record's own items count too, since the tables may have been deleted."""
    kept = {(row.observation_id, row.evidence_id) for row in machine}
    here = store.events.find("review", date=date, market=market)
    lost = [row for row in stored if (row.observation_id, row.evidence_id) not in kept]
    made = decisions_by_evidence(store, {*(e.key for e in here), *(r.evidence_id for r in lost)})
    items = items_by_id(store, (decision.item_id for decision in made.values()))
    own = (item for item in items.values() if (item.date, item.market) == (date, market))
    formers: list[ClaimVerdict | ReviewItem] = [*own, *lost]
    for former in {(each.claim_id, each.evidence_id): each for each in formers}.values():
        decision = made.get((former.entity, former.evidence_id))
        if (former.observation_id, former.evidence_id) in kept or decision is None:
            continue
        if item := items.get(decision.item_id):
            yield _Detached(former, item, decision)


def _same_pages(old: _Detached, claim: Claim, found: Examination, row: ClaimVerdict) -> bool:
    """Whether nothing was read that the person could not have seen."""
    item, decided_at = old.item, old.decision.decided_at
    if {page_key(r.url) for r in claim.evidence} != {page_key(r.url) for r in item.evidence}:
        return False
    # On another date a page's bytes differ, though what was quoted from it was the same.
    same_day = item.date == claim.date
    then = {page_key(page.url): page for page in item.cited}
    for page in (p for p in found.cited if p.body_sha256 and p.stance is not Stance.UNREAD):
        before = then.get(page_key(page.url))
        if before and before.body_sha256 != page.body_sha256:
            unread = before.stance is Stance.UNREAD
            if unread or (same_day and before.body_sha256):
                return False
    shown = {_source_key(each) for each in (*item.witnesses_for, *item.witnesses_against)}
    now = {_source_key(each): each for each in (*found.witnesses_for, *found.witnesses_against)}
    if (old.former.method_version, old.former.text) == (row.method_version, row.text):
        return now.keys() == shown
    # Another judge, or other words, may pick other passages from what was gathered before.
    unseen = [each for key, each in now.items() if key not in shown]
    searched = same_day and any(
        s.searched_at and s.searched_at > decided_at for s in found.searches
    )
    attested = any(w.attested and w.published and w.published >= decided_at.date() for w in unseen)
    return not unseen or not (searched or attested)


def _source_key(source: OtherSource) -> str:
    return source.passage if source.attested else page_key(source.url)
