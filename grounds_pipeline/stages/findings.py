"""The stage that keeps the `findings` table, and the decisions that people make on findings."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection

from grounds_pipeline.docket.files import find_docket
from grounds_pipeline.docket.folding import tidy
from grounds_pipeline.errors import InputError
from grounds_pipeline.monitoring.findings import findings_of
from grounds_pipeline.records.events import Event
from grounds_pipeline.records.findings import Decision, Finding, State
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.market import Counts
from grounds_pipeline.stages.overturns import as_reviewed
from grounds_pipeline.stages.tallies import TALLY_LOCK, current_tallies
from grounds_pipeline.store.layout import current_folder, file_name
from grounds_pipeline.store.store import Store

SHORTEST_ID = 4
MAX_REASON = 10_000


def derive_findings(context: Context, entities: Collection[str] | None = None) -> Counts:
    """From every date that divergence has covered, for these entities or for all."""
    store, written = context.store, 0
    with store.folder.lock(TALLY_LOCK):
        tallies = current_tallies(context)
        if entities is None:
            entities = {*tallies, *_without_samples(store, tallies)}
        for entity in sorted(set(entities)):
            reviewed = as_reviewed(
                store, entity, tallies.get(entity, {}), decisions_of(store, entity)
            )
            findings = findings_of(context.dockets.named(entity), *reviewed)
            written += store.tables.write_current(Finding, entity, findings)
    return {Finding.table: written}


def decisions_of(store: Store, entity: str) -> defaultdict[str, list[Decision]]:
    """By finding id, in the order in which they were made."""
    decisions = defaultdict(list)
    for event in store.events.find("finding_decision", entity=entity):
        decisions[event.key].append(event.read(Decision))
    return decisions


def entity_named(context: Context, name: str) -> str:
    """A docket's name or file stem. Findings outlast a docket's file, under its exact name."""
    if context.dockets.last_audited(name):
        return name
    return find_docket(context.store.folder.dockets, name).name


def find_finding(store: Store, finding_id: str) -> Finding:
    """By its id, or by as much of the start of it as no other finding shares."""
    typed = finding_id.strip().lower()
    if len(typed) < SHORTEST_ID:
        raise InputError(f"Give at least the first {SHORTEST_ID} characters of a finding's id.")
    found = [f for f in store.tables.read_current(Finding) if f.finding_id.startswith(typed)]
    if not found:
        raise InputError(f'No finding has the id "{typed[:40]}". See `grounds findings list`.')
    if len(found) > 1:
        ids = ", ".join(finding.finding_id for finding in found)
        raise InputError(f'"{typed}" could be any of {ids}. Give more of the id.')
    return found[0]


def decide_finding(
    context: Context, finding_id: str, state: State, who: str, why: str, on: dt.date | None = None
) -> Finding:
    """Record that a person confirmed, dismissed or reported a finding, now or `on` a past date."""
    finding, now = find_finding(context.store, finding_id), context.clock()
    who, why = tidy(who), tidy(why)
    if state not in (State.CONFIRMED, State.DISMISSED, State.REPORTED):
        raise InputError(f"A finding can be confirmed, dismissed or reported, but not {state}.")
    if not who or not why:
        raise InputError("A decision needs both who made it and why.")
    if len(who + why) > MAX_REASON:
        raise InputError(f"Who and why may have {MAX_REASON:,} characters together. Shorten them.")
    if on and not finding.first_seen <= on <= now.date():
        raise InputError(
            f"{on} is not between {finding.first_seen}, the first sighting, and today."
        )
    # With no time of day, only later days count as after it.
    at = min(now, dt.datetime.combine(on, dt.time.max, dt.UTC)) if on else now
    decision = Decision.model_validate({"state": state, "who": who, "why": why, "at": at})
    key, entity = finding.finding_id, finding.entity
    context.store.events.append(
        [Event.of("finding_decision", key, decision, date=at.date(), entity=entity)]
    )
    derive_findings(context, [entity])
    return next(
        (f for f in context.store.tables.read_current(Finding, entity) if f.finding_id == key),
        finding,
    )


def _without_samples(store: Store, sampled: Collection[str]) -> set[str]:
    """Entities that have findings on file, though every market of theirs is now left out."""
    files = set(current_folder(store.folder, Finding.table).glob("*.parquet"))
    if {path.name for path in files} <= set(map(file_name, sampled)):
        return set()
    return {finding.entity for finding in store.tables.read_current(Finding)}
