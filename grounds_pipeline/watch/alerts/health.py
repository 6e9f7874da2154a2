"""Signs that the monitoring itself is blind. There is no all-clear."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from grounds_pipeline.core.records.alerts import Alert, AlertKind
from grounds_pipeline.core.records.answers import Observation, Status
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Verdict
from grounds_pipeline.core.weeks import week_of
from grounds_pipeline.storage.store import Store
from grounds_pipeline.watch.alerts.compose import compose
from grounds_pipeline.watch.alerts.outbox import SHELF_LIFE, OutboxEntry, entries

TRIES_BEFORE_ALARM = 3
NO_CLEARANCE = "Having no findings from this is not an all-clear."


def health_alert(key: str, title: str, *lines: str, entity: str = "") -> Alert:
    return compose(AlertKind.HEALTH, key, f"Grounds health: {title}", lines, entity=entity)


def observation_alerts(observations: Iterable[Observation], date: dt.date) -> Iterator[Alert]:
    """From every market of one date. What may be the lasting normal is said once a week."""
    engines: dict[str, list[Observation]] = defaultdict(list)
    entities: dict[str, list[Observation]] = defaultdict(list)
    for observation in (each for each in observations if not each.user_supplied):
        engines[observation.engine].append(observation)
        entities[observation.entity].append(observation)
    unasked = {e: rows for e, rows in sorted(entities.items()) if _all_skipped(rows)}
    for engine, rows in sorted(engines.items()):
        if any(row.entity not in unasked for row in rows):
            yield from _engine_alerts(engine, rows, date)
    for entity, rows in unasked.items():
        yield health_alert(
            f"skipped {entity} {week_of(date)}",
            f"nothing was asked about {entity}",
            f"On {date}, all {len(rows)} questions were skipped. {_usual_reason(rows)}",
            NO_CLEARANCE,
            entity=entity,
        )


def verdict_alerts(verdict_rows: Iterable[ClaimVerdict], date: dt.date) -> Iterator[Alert]:
    """Answers can keep coming while a cap or an outage lets no claim be checked."""
    incomplete: dict[str, list[bool]] = defaultdict(list)
    for verdict_row in verdict_rows:
        if verdict_row.verdict is not Verdict.OPINION and not verdict_row.user_supplied:
            incomplete[verdict_row.entity].append(verdict_row.incomplete)
    for entity, flags in sorted(incomplete.items()):
        if all(flags):
            yield health_alert(
                f"incomplete {entity} {week_of(date)}",
                f"no claim about {entity} could be corroborated",
                f"On {date}, a search, a fetch or the judge failed or was skipped for each of "
                f"{len(flags)} claims. `examinations.incomplete_reason` says why.",
                NO_CLEARANCE,
                entity=entity,
            )


def fault_alerts(faults: Iterable[Event]) -> Iterator[Alert]:
    for fault in faults:
        yield health_alert(
            f"fault {fault.date} {fault.entity} {fault.key}",
            f"an audit of {fault.entity} is incomplete",
            f"On {fault.date}, in {fault.market}: {fault.body['reason']}",
            "The answers are stored, and `grounds backfill` examines them again.",
            entity=fault.entity,
        )


def docket_alerts(faults: Iterable[str], date: dt.date) -> Iterator[Alert]:
    for fault in faults:
        lines = (*fault.splitlines()[:10], "It is not audited until the file is corrected.")
        yield health_alert(f"docket {fault} {week_of(date)}", "a docket cannot be read", *lines)


def delivery_alerts(waiting: Iterable[OutboxEntry], date: dt.date) -> Iterator[Alert]:
    """A client that hears nothing will think that there is nothing to hear."""
    for entry in waiting:
        for address in dict.fromkeys(a.destination for a in entry.attempts if "@" in a.destination):
            failures, entity = entry.failures(address), entry.alert.entity
            if len(failures) >= TRIES_BEFORE_ALARM and not entry.reached(address):
                yield health_alert(
                    f"mail {entity} {address} {week_of(date)}",
                    f"mail {f'about {entity} ' if entity else ''}is not reaching {address}",
                    f"The last of {len(failures)} tries failed: {failures[-1].failure}",
                    "It is tried until it arrives, or the address is taken off.",
                    entity=entity,
                )


def undelivered_alerts(store: Store, today: dt.date) -> list[Alert]:
    """The recent health alerts that have reached no destination, newest first."""
    recent = store.events.find("alert", since=today - SHELF_LIFE)
    found = entries(store, [e for e in recent if e.body["kind"] == AlertKind.HEALTH])
    return [e.alert for e in found[::-1] if not e.outcome and all(a.failure for a in e.attempts)]


def _engine_alerts(engine: str, rows: Sequence[Observation], date: dt.date) -> Iterator[Alert]:
    of = {status: [row for row in rows if row.status is status] for status in Status}
    answered, suppressed, failed = of[Status.ANSWERED], of[Status.SUPPRESSED], of[Status.FAILED]
    if answered:
        if any(reference.url for row in answered for reference in row.answer.references):
            return
        when, title = str(date), f"{engine} cited nothing"
        seen = f"none of its {len(answered)} answers had a citation, so none could be checked."
    elif len(failed) > len(suppressed):
        when = str(date)
        title = f"{'most calls' if suppressed else 'every call'} to {engine} failed"
        seen = f"it gave no answer, and {len(failed)} questions failed. {_usual_reason(failed)}"
    elif suppressed:
        when, title = week_of(date), f"{engine} showed no answer"
        seen = f"it showed no answer to any of {len(suppressed)} questions."
    else:
        when, title = week_of(date), f"{engine} was not asked"
        seen = f"all {len(rows)} of its questions were skipped. {_usual_reason(rows)}"
    yield health_alert(f"{title} {when}", title, f"On {date}, {seen}", NO_CLEARANCE)


def _all_skipped(rows: Iterable[Observation]) -> bool:
    return all(row.status is Status.SKIPPED for row in rows)


def _usual_reason(rows: Iterable[Observation]) -> str:
    return Counter(row.reason for row in rows).most_common(1)[0][0]
