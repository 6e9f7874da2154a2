"""`grounds alerts`: the outbox."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grounds_pipeline.cli.output import format_option, print_rows, say

if TYPE_CHECKING:
    from grounds_pipeline.stages.context import Context

_COLUMNS = ("date", "kind", "title", "state", "failure")


@click.group("alerts")
def command() -> None:
    """Test, list and send alerts, to GROUNDS_ALERT_URLS and to each docket's recipients."""


@command.command()
@click.option("--to", metavar="ADDRESS", help="Instead, try the mail server with one mail to this.")
def test(to: str | None) -> None:
    """Send a test alert through the outbox. Exits 1 if any destination does not take it."""
    from grounds_pipeline.core.errors import GroundsError, InputError
    from grounds_pipeline.reports.mail.mailboxes import mailboxes_of
    from grounds_pipeline.stages.alerts import send_test_alert

    with _sender() as context:
        if to:
            _test_mail(context, to.strip())
            return
        if not context.settings.alert_urls:
            raise InputError("GROUNDS_ALERT_URLS is not set. To try the mail server, add --to.")
        entry = send_test_alert(context, mailboxes_of(context))
    for number, attempt in enumerate(entry.attempts, 1):
        say(f"{number}. {attempt.destination}: {attempt.failure or 'delivered'}")
    if entry.outcome != "delivered":
        raise GroundsError("the test alert did not reach every destination.")


def _test_mail(context: "Context", address: str) -> None:
    from grounds_pipeline.core.errors import GroundsError, InputError
    from grounds_pipeline.reports.mail.messages import message_of
    from grounds_pipeline.reports.mail.server import is_address, mail_server
    from grounds_pipeline.stages.alerts import trial_alert

    if not is_address(address):
        raise InputError(f'"{address}" is not an e-mail address. Write it like ana@agency.example.')
    server = mail_server(context.settings)
    message = message_of(trial_alert(context), server.sender, address, context.clock())
    if failure := server.send(message, address):
        raise GroundsError(f"{failure}.")
    say(f"The mail server took a test mail for {address}.")


@command.command()
@click.argument("name")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The .eml file to write, which a mail program opens.",
)
def preview(name: str, out: Path) -> None:
    """Write the digest that the docket NAME would get now, with its PDF. Nothing is sent."""
    from email.headerregistry import Address

    from grounds_pipeline.audit.dockets.files import find_docket
    from grounds_pipeline.core.errors import InconclusiveError
    from grounds_pipeline.core.settings import load_settings
    from grounds_pipeline.reports.mail.client_digest import client_digest
    from grounds_pipeline.reports.mail.messages import message_of
    from grounds_pipeline.reports.mail.server import mail_server
    from grounds_pipeline.reports.pdf.document import dossier_pdf
    from grounds_pipeline.stages.context import open_context
    from grounds_pipeline.storage.atomic import write_atomically
    from grounds_pipeline.watch.alerts.compose import plain

    settings = load_settings()
    nobody = Address(plain(settings.agency_name or "Grounds"), "preview", "grounds.invalid")
    sender = mail_server(settings).sender if settings.smtp_url else nobody
    with open_context(settings) as context:
        docket = find_docket(context.store.folder.dockets, name)
        pdf = dossier_pdf(context, docket)
        if (digest := client_digest(context, docket)) is None:
            raise InconclusiveError(f"{docket.name} had no audit and no news, so gets no digest.")
        to = ", ".join(docket.recipients) or sender.addr_spec
        write_atomically(out, message_of(digest, sender, to, context.clock(), pdf).as_bytes())
    say(f"Wrote {out}")


@command.command("list")
@click.option(
    "--days",
    type=click.IntRange(1, 36500),
    default=30,
    show_default=True,
    help="How far back to look.",
)
@format_option
def list_(days: int, output_format: str) -> None:
    """Show recent alerts, and any older one that is still waiting."""
    import datetime as dt

    from grounds_pipeline.core.settings import load_settings
    from grounds_pipeline.stages.context import open_context
    from grounds_pipeline.watch.alerts import outbox

    with open_context(load_settings()) as context:
        store, since = context.store, context.clock().date() - dt.timedelta(days=days)
        older = [entry for entry in outbox.waiting(store) if entry.date < since]
        entries = older + outbox.entries(store, store.events.find("alert", since=since))
    rows = [
        {"date": entry.date, **entry.alert.model_dump(mode="json")}
        | {"state": entry.outcome or "waiting", "failure": entry.trouble}
        for entry in entries
    ]
    print_rows(rows, output_format, _COLUMNS)


@command.command()
@click.option("--digest", is_flag=True, help="First queue this week's digests, once a week.")
def send(digest: bool) -> None:
    """Send what is waiting, now. Exits 1 if anything is left."""
    from grounds_pipeline.core.errors import GroundsError
    from grounds_pipeline.reports.digest import queue_digest
    from grounds_pipeline.reports.mail.mailboxes import send_alerts
    from grounds_pipeline.watch.alerts import outbox

    with _sender() as context:
        if digest:
            queue_digest(context)
        say(f"Delivered {send_alerts(context, at_once=True)}.")
        left = outbox.waiting(context.store)
        if not context.settings.alert_urls:  # No mailbox may be left for a client's digest.
            left = [entry for entry in left if entry.trouble]
        if left:
            why = "; ".join(dict.fromkeys(entry.trouble for entry in left if entry.trouble))
            raise GroundsError(f"{len(left)} still waiting. {why}")


@contextmanager
def _sender() -> Iterator["Context"]:
    from grounds_pipeline.core.errors import InputError
    from grounds_pipeline.core.settings import load_settings
    from grounds_pipeline.reports.mail.server import mail_server
    from grounds_pipeline.stages.context import Permit, open_context
    from grounds_pipeline.watch.alerts.destinations import destinations_of

    settings = load_settings()
    if settings.smtp_url:
        mail_server(settings)
    elif not destinations_of(settings):
        raise InputError(
            "GROUNDS_ALERT_URLS is not set. Give one or more apprise URLs, such as "
            "jsons://HOST/PATH for a webhook, in the environment or in .env. "
            "For mail to dockets' recipients, set GROUNDS_SMTP_URL."
        )
    with open_context(settings, Permit(alerts=True)) as context:
        yield context
