"""The outbox: alerts are queued once, as events, and tried until every destination has them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from grounds_pipeline.core.records.alerts import Alert, AlertKind, Delivery
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.storage.store import Store

FIRST_WAIT = dt.timedelta(minutes=1)
LONGEST_WAIT = dt.timedelta(hours=1)
SHELF_LIFE = dt.timedelta(days=7)
"""For a health alert or a digest that had nowhere to go, so that a first URL brings no flood."""

_LAPSE = (AlertKind.HEALTH, AlertKind.DIGEST, AlertKind.TEST)


class DeliveryAttempt(NamedTuple):
    at: dt.datetime
    destination: str
    failure: str


class OutboxEntry(NamedTuple):
    alert: Alert
    date: dt.date
    """The day on which it was queued."""
    attempts: list[DeliveryAttempt]
    outcome: str = ""
    """delivered, lapsed or, for a test, failed. Empty while it waits."""

    @property
    def trouble(self) -> str:
        """Why each destination that has been tried still lacks it."""
        latest = {attempt.destination: attempt.failure for attempt in self.attempts}
        return "; ".join(f"{name}: {failure}" for name, failure in latest.items() if failure)

    def is_old(self, today: dt.date) -> bool:
        return today - self.date > SHELF_LIFE

    def reached(self, destination: str) -> bool:
        return any(a.destination == destination and not a.failure for a in self.attempts)

    def failures(self, destination: str) -> list[DeliveryAttempt]:
        return [a for a in self.attempts if a.destination == destination and a.failure]


class Receiver(Protocol):
    """A destination: one of the operator's URLs, or one recipient of a client's."""

    @property
    def name(self) -> str: ...

    def takes(self, entry: OutboxEntry, today: dt.date) -> bool: ...

    def send(self, alert: Alert) -> str:
        """Gives why it failed, or nothing."""


def queue(store: Store, alerts: Iterable[Alert], today: dt.date) -> int:
    """Add those that have never been queued, and give how many they were."""
    new = {alert.alert_id: alert for alert in alerts}
    with store.folder.lock("outbox"):
        for event in store.events.find("alert", keys=list(new)):
            new.pop(event.key, None)
        store.events.append(
            [Event.of("alert", key, a, date=today, entity=a.entity) for key, a in new.items()]
        )
    return len(new)


def entries(store: Store, events: Sequence[Event]) -> list[OutboxEntry]:
    """What became of each of some `alert` events."""
    keys = [event.key for event in events]
    attempts: dict[str, list[DeliveryAttempt]] = defaultdict(list)
    for event in store.events.find("delivery", keys=keys):
        assert event.at
        attempts[event.key].append(DeliveryAttempt(event.at, **dict(event.read(Delivery))))
    outcomes = {e.key: e.body["outcome"] for e in store.events.find("alert_closed", keys=keys)}
    return [
        OutboxEntry(e.read(Alert), e.date, attempts[e.key], outcomes.get(e.key, ""))
        for e in events
        if e.date
    ]


def waiting(store: Store) -> list[OutboxEntry]:
    """Oldest first. Only the days that have an alert still open are read."""
    closed = store.events.partitions("alert_closed")
    days = [key[0] for key, n in store.events.partitions("alert").items() if n > closed.get(key, 0)]
    events = [event for day in days for event in store.events.find("alert", date=day)]
    return [entry for entry in entries(store, events) if not entry.outcome]


def deliver(
    store: Store,
    destinations: Sequence[Receiver],
    now: dt.datetime,
    *,
    at_once: bool = False,
    only: str = "",
) -> int:
    """Send what is due, and give how many alerts have now reached every destination of theirs.

    A kill between sending and noting it repeats that alert, which is better than losing it.
    With `only`, all but the alert of that id are left as they are.
    """
    if not destinations:
        return 0
    with store.folder.lock("delivery"):
        due = []
        for entry in (e for e in waiting(store) if only in ("", e.alert.alert_id)):
            stale = not entry.attempts and entry.is_old(now.date())
            if stale and entry.alert.kind in _LAPSE:
                _close(store, entry, "lapsed")
            else:
                due.append(entry)
        for destination in destinations:
            _send(store, destination, due, now, at_once)
        delivered = 0
        for entry in due:
            own = [each for each in destinations if each.takes(entry, now.date())]
            # With none, it waits for one, unless it has reached someone who has since been removed.
            arrived = any(not attempt.failure for attempt in entry.attempts)
            if arrived and all(entry.reached(destination.name) for destination in own):
                _close(store, entry, "delivered")
                delivered += 1
            elif entry.alert.kind is AlertKind.TEST:
                _close(store, entry, "failed")
            elif not own and entry.is_old(now.date()) and entry.alert.kind in _LAPSE:
                _close(store, entry, "lapsed")
    return delivered


def _send(
    store: Store,
    destination: Receiver,
    due: Sequence[OutboxEntry],
    now: dt.datetime,
    at_once: bool,
) -> None:
    name = destination.name
    owed = [
        entry for entry in due if destination.takes(entry, now.date()) and not entry.reached(name)
    ]
    resting = not at_once and _is_resting([a for e in owed for a in e.failures(name)], now)
    # The least tried first, so that one alert that is always refused holds up no other.
    owed.sort(key=lambda e: (e.alert.kind is not AlertKind.TEST, len(e.failures(name))))
    for entry in owed:
        if resting and entry.failures(name):
            return
        delivery = Delivery(destination=name, failure=destination.send(entry.alert))
        key, entity = entry.alert.alert_id, entry.alert.entity
        store.events.append([Event.of("delivery", key, delivery, date=entry.date, entity=entity)])
        entry.attempts.append(DeliveryAttempt(now, name, delivery.failure))
        if delivery.failure:
            return
        resting = False


def _is_resting(failures: Sequence[DeliveryAttempt], now: dt.datetime) -> bool:
    if not failures:
        return False
    wait: dt.timedelta = min(FIRST_WAIT * 2 ** min(len(failures) - 1, 10), LONGEST_WAIT)
    return now < max(failure.at for failure in failures) + wait


def _close(store: Store, entry: OutboxEntry, outcome: str) -> None:
    key, entity = entry.alert.alert_id, entry.alert.entity
    body = {"outcome": outcome}
    store.events.append(
        [Event(kind="alert_closed", key=key, date=entry.date, entity=entity, body=body)]
    )
