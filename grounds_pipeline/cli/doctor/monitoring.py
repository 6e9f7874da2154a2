"""What unattended running needs: the switch, the daemon and somewhere for alerts to go."""

import logging
from collections.abc import Iterator, Sequence

from sqlalchemy.exc import ArgumentError

from grounds_pipeline.audit.dockets.files import scan_dockets
from grounds_pipeline.cli.doctor.check import Check
from grounds_pipeline.cli.doctor.folder import is_in_use
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.core.errors import GroundsError, InputError
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.core.text.wording import counted
from grounds_pipeline.orchestration.scheduler import LONGEST_SILENCE
from grounds_pipeline.reports.mail.server import mail_server, operator_address
from grounds_pipeline.storage.folder import DataFolder
from grounds_pipeline.storage.store import Store, open_store
from grounds_pipeline.watch.alerts import outbox
from grounds_pipeline.watch.alerts.destinations import UNUSABLE, Destination, destinations_of
from grounds_pipeline.watch.switch import PAUSED, monitoring_is_on, monthly_limit, switch_of

_OFF = "Off, so no schedule spends. `grounds monitor on` starts it."


def check_monitoring(settings: Settings) -> Iterator[Check]:
    is_on, waiting = False, list[outbox.OutboxEntry]()
    switch = Check("monitoring", "ok", _OFF)
    try:
        if is_in_use(DataFolder(settings.data)):
            with open_store(settings) as store:
                is_on, waiting = monitoring_is_on(store), outbox.waiting(store)
                switch = _switch(settings, store)
    except (ValueError, ArgumentError):
        # Not their own words, which may quote part of a password.
        fix = "GROUNDS_POSTGRES_URL must look like postgresql://USER:PASSWORD@HOST/NAME"
        if not settings.postgres_url:
            raise
        yield Check("ledger", "problem", "The database's address cannot be read.", fix)
    except (GroundsError, OSError) as error:
        fix = (
            "Check GROUNDS_POSTGRES_URL, and that the server is running."
            if settings.postgres_url
            else "Run `grounds verify --offline`. A damaged ledger.sqlite can be deleted."
        )
        yield Check("ledger", "problem", str(error), fix)
    else:
        yield switch
        yield _daemon(settings, is_on)
    yield from _alerts(settings, is_on, waiting)


def _switch(settings: Settings, store: Store) -> Check:
    name, switch = "monitoring", switch_of(store)
    if not switch.on:
        return Check(name, "ok", _OFF)
    if switch.is_elsewhere(store.folder):
        return Check(name, "problem", PAUSED, "In a copy, run `grounds monitor off`.")
    if settings.read_only:
        detail = "On, but read-only mode forbids every search."
        return Check(name, "warning", detail, "Unset GROUNDS_READ_ONLY.")
    limit = monthly_limit(settings, scan_dockets(store.folder.dockets)[0], switch.allowance)
    most = f"{limit.searches:,} searches and {limit.tokens:,} tokens"
    return Check(name, "ok", f"On, for at most {most} a month.")


def _daemon(settings: Settings, needed: bool) -> Check:
    beat = None
    if DataFolder(settings.data).dagster.exists():
        from grounds_pipeline.orchestration.heartbeat import last_heartbeat

        try:
            beat = last_heartbeat(settings)
        except (GroundsError, OSError) as error:
            return Check("daemon", "problem", "Dagster cannot start.", str(error))
    when = f"Its last heartbeat was at {beat:%Y-%m-%d %H:%M} UTC." if beat else "It has not run."
    if beat and utc_now() - beat <= LONGEST_SILENCE:
        return Check("daemon", "ok", when)
    if needed:
        fix = "Start `grounds daemon` or `grounds ui`, or run `grounds monitor off`."
        return Check("daemon", "problem", f"{when} Monitoring does nothing without it.", fix)
    return Check("daemon", "ok", f"{when} Only schedules and sensors need it.")


def _alerts(
    settings: Settings, monitoring: bool, waiting: Sequence[outbox.OutboxEntry]
) -> Iterator[Check]:
    destinations = destinations_of(settings)
    if not (destinations or settings.smtp_url):
        fix = "Set GROUNDS_ALERT_URLS or GROUNDS_SMTP_URL, then run `grounds alerts test`."
        if monitoring:
            yield Check("alerts", "warning", "Monitoring is on, and alerts go nowhere.", fix)
        else:
            yield Check("alerts", "ok", "No destination is set. GROUNDS_ALERT_URLS sets them.")
        return
    if settings.smtp_url:
        yield _mail(settings)
    if destinations:
        yield from _urls(destinations)
    if late := sum(bool(destinations or entry.trouble) for entry in waiting):
        detail = f"Not yet delivered: {late:,}."
        yield Check("alerts", "warning", detail, "Run `grounds alerts send`, which says why.")


def _mail(settings: Settings) -> Check:
    try:
        mail_server(settings)
    except InputError as error:
        return Check("alerts", "problem", "No mail can be sent.", str(error))
    dockets, _ = scan_dockets(DataFolder(settings.data).dockets)
    mailed = counted(sum(bool(docket.recipients) for docket in dockets), "client")
    address = operator_address(settings)
    own = f" Health alerts and your own digest go to {address}." if address else ""
    return Check("alerts", "ok", f"Mail is set for the recipients of {mailed}.{own}")


def _urls(destinations: Sequence[Destination]) -> Iterator[Check]:
    import apprise

    logging.getLogger("apprise").propagate = False  # It logs the URLs that it rejects.
    for number, destination in enumerate(destinations, 1):
        which = f"Destination {number} ({destination.name})"
        if apprise.Apprise().add([destination.url]):
            yield Check("alerts", "ok", f"{which} is well formed. `grounds alerts test` tries it.")
        else:
            fix = "Write it as an apprise URL, such as jsons://HOST/PATH for a webhook."
            yield Check("alerts", "problem", f"{which}: {UNUSABLE}.", fix)
