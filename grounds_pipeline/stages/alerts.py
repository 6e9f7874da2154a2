"""Raising alerts into the outbox, and sending them. Neither happens without the permit."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Sequence

from grounds_pipeline.core.records.alerts import Alert, AlertKind
from grounds_pipeline.core.records.allegations import Allegation
from grounds_pipeline.core.records.answers import Observation
from grounds_pipeline.core.records.clusters import Sample
from grounds_pipeline.core.records.events import Call, Event
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.core.records.verdicts import ClaimVerdict
from grounds_pipeline.stages.context import Context
from grounds_pipeline.storage.store import Store
from grounds_pipeline.watch.alerts import health, outbox
from grounds_pipeline.watch.alerts.compose import compose
from grounds_pipeline.watch.alerts.destinations import destinations_of
from grounds_pipeline.watch.alerts.links import links_to
from grounds_pipeline.watch.alerts.news import (
    allegation_alerts,
    cleared_alerts,
    contradiction_alerts,
    has_cleared,
)
from grounds_pipeline.watch.findings.rechecks import outcomes_of
from grounds_pipeline.watch.sightings import LONGEST_GAP

CATCH_UP = LONGEST_GAP
"""How far back a run looks for an audit that was cut off before its alerts."""


def raise_alerts(context: Context, date: dt.date) -> int:
    """Queue the date's news and health alerts, and give how many were new.

    A past date counts only while a live audit of it has not had its alerts raised, so what a
    backfill establishes there waits until an audit sees it again.
    """
    if not context.permit.alerts:
        return 0
    store, today = context.store, context.clock().date()
    queued = queue_alerts(context, health.docket_alerts(context.dockets.faults, today))
    since = date - CATCH_UP
    captures = dict.fromkeys([date], 0)
    for (day, _), count in store.events.partitions("capture", since=since).items():
        captures[day] = captures.get(day, 0) + count
    marks: list[Event] = []
    looks = {e.date: e.body for e in store.events.find("alerts_raised", since=since, until=date)}
    live: set[dt.date] = set()
    for day in sorted(day for day in captures if day <= date):
        last = looks.get(day, {"captures": 0, "samples": 0})
        if day < date and last["captures"] == captures[day]:
            continue
        # Both grow only through a live audit: as it asks, and as its markets are compared.
        progress = {"captures": captures[day], "samples": len(store.tables.read(Sample, day))}
        if day >= today or progress != last or _gathered_on(store, day, today):
            live.add(day)
            queued += queue_alerts(context, _health_alerts(store, day))
        if progress != last:
            marks.append(Event(kind="alerts_raised", key=str(day), date=day, body=progress))
    queued += queue_alerts(context, _news(context, live))
    store.events.append(marks)
    return queued


def raise_health_alert(context: Context, key: str, text: str) -> int:
    """Queued once for a key, so a trouble that can return needs its date or run in the key."""
    alert = health.health_alert(key, "something needs attention", *text.splitlines())
    return queue_alerts(context, [alert])


def deliver_alerts(
    context: Context, mailboxes: Sequence[outbox.Receiver], *, at_once: bool = False, only: str = ""
) -> int:
    """Send what waits, and give how many alerts reached every destination of theirs.

    `send_alerts` supplies the mailboxes, since their mail holds a report.
    With `at_once`, a destination that failed is tried without waiting for its turn.
    """
    if not context.permit.alerts:
        return 0
    store, destinations = context.store, [*destinations_of(context.settings), *mailboxes]
    delivered = outbox.deliver(store, destinations, context.clock(), at_once=at_once, only=only)
    if mailboxes:
        queue_alerts(context, health.delivery_alerts(outbox.waiting(store), context.clock().date()))
    return delivered


def trial_alert(context: Context) -> Alert:
    lines = ["This is a test. Alerts will arrive here."]
    return compose(AlertKind.TEST, context.audit_id, "Grounds: a test alert", lines)


def send_test_alert(context: Context, mailboxes: Sequence[outbox.Receiver]) -> outbox.OutboxEntry:
    """Through the outbox like any other, but tried only once. No mailbox takes it."""
    alert = trial_alert(context)
    queue_alerts(context, [alert])
    deliver_alerts(context, mailboxes)
    store = context.store
    return outbox.entries(store, store.events.find("alert", keys=[alert.alert_id]))[0]


def queue_alerts(context: Context, alerts: Iterable[Alert]) -> int:
    if not context.permit.alerts:
        return 0
    return outbox.queue(context.store, alerts, context.clock().date())


def _gathered_on(store: Store, date: dt.date, day: dt.date) -> bool:
    """Whether a live run looked for the date's evidence on a later day, as it may for 48 hours."""
    calls = (e for e in store.events.find("call", date=date) if e.read(Call).purpose != "model")
    events = (*calls, *store.events.find("fetch", date=date))
    return any(event.at and event.at.date() == day for event in events)


def _news(context: Context, live: Collection[dt.date]) -> Iterator[Alert]:
    """Of what was seen on those dates, or was imported: a paste is news however old it is."""
    store, docket_of = context.store, context.dockets.named
    findings = {row.finding_id: row for row in store.tables.read_current(Finding)}

    def known(ids: Iterable[str]) -> set[str]:
        return {event.key for event in store.events.find("alert", keys=ids)}

    def linked(item: Finding | Allegation, alerts: Iterable[Alert]) -> Iterator[Alert]:
        links = {"links": tuple(links_to(context.settings, item))}
        return (alert.model_copy(update=links) for alert in alerts)

    allegations = store.tables.read_current(Allegation)
    items: list[Finding | Allegation] = [
        *findings.values(),
        *(row for row in allegations if not row.has_finding),
    ]
    for row in allegations:
        finding = findings.pop(row.allegation_id, None)
        if row.supplied or row.date in live or row.last_seen in live:
            yield from linked(row, allegation_alerts(row, finding, docket_of(row.entity), known))
    for finding in findings.values():
        if finding.supplied or finding.date in live:
            docket = docket_of(finding.entity)
            yield from linked(finding, contradiction_alerts(finding, docket, known))
    for item in filter(has_cleared, items):
        if item.quiet_on[-1] in live:
            docket, evidence = docket_of(item.entity), _cleared_by(store, item)
            yield from linked(item, cleared_alerts(item, docket, known, evidence))


def _cleared_by(store: Store, item: Finding | Allegation) -> str:
    outcomes = outcomes_of(store, item.entity, item.cluster_id)
    clearing = (o for o in outcomes if (o.date, o.result) == (item.quiet_on[-1], "no_longer_seen"))
    return next((outcome.sentence for outcome in clearing), "")


def _health_alerts(store: Store, date: dt.date) -> Iterator[Alert]:
    yield from health.observation_alerts(store.tables.read(Observation, date), date)
    yield from health.verdict_alerts(store.tables.read(ClaimVerdict, date), date)
    yield from health.fault_alerts(store.events.find("fault", date=date))
