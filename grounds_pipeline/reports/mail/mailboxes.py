"""Each recipient is a destination of the outbox, which takes only their own clients' news."""

import datetime as dt
import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from grounds_pipeline.core.errors import GroundsError
from grounds_pipeline.core.records.alerts import Alert, AlertKind
from grounds_pipeline.reports.mail.messages import message_of
from grounds_pipeline.reports.mail.server import MailServer, mail_server, operator_address
from grounds_pipeline.reports.pdf.document import dossier_pdf
from grounds_pipeline.stages.alerts import deliver_alerts
from grounds_pipeline.stages.context import Context
from grounds_pipeline.watch.alerts.outbox import OutboxEntry, Receiver

log = logging.getLogger(__name__)

FOR_CLIENTS = frozenset(
    {
        AlertKind.ALLEGATION,
        AlertKind.ESTABLISHED,
        AlertKind.CONTRADICTED,
        AlertKind.WORSENED,
        AlertKind.RECURRED,
        AlertKind.CLEARED,
        AlertKind.DIGEST,
    }
)
"""Named one by one, so that a new kind is the operator's alone until it is added here."""


@dataclass
class Postbag:
    """What the recipients of one delivery share."""

    context: Context
    _server: MailServer | None = None
    _pdfs: dict[str, bytes] = field(default_factory=dict)

    def send(self, alert: Alert, recipient: str) -> str:
        """Gives why it failed, or nothing. Wrong settings fail too, and so the alert is kept."""
        try:
            self._server = self._server or mail_server(self.context.settings)
            pdf = self._pdf(alert.entity) if _is_client_digest(alert) else None
        except (GroundsError, OSError) as error:
            return str(error)
        except Exception as error:  # One client's odd dossier must hold up no other's mail.
            log.exception("The PDF of %s failed.", alert.entity)
            return f"the PDF failed with {type(error).__name__}"
        message = message_of(alert, self._server.sender, recipient, self.context.clock(), pdf)
        return self._server.send(message, recipient)

    def _pdf(self, entity: str) -> bytes:
        if entity not in self._pdfs:
            self._pdfs[entity] = dossier_pdf(self.context, self.context.dockets.named(entity))
        return self._pdfs[entity]


@dataclass(frozen=True)
class Mailbox:
    name: str
    """The address."""
    clients: Collection[str]
    postbag: Postbag

    def takes(self, entry: OutboxEntry, today: dt.date) -> bool:
        # What waited for months with nowhere to go is no news to a client.
        fresh = not entry.is_old(today) or bool(entry.failures(self.name))
        return fresh and entry.alert.kind in FOR_CLIENTS and entry.alert.entity in self.clients

    def send(self, alert: Alert) -> str:
        return self.postbag.send(alert, self.name)


@dataclass(frozen=True)
class OperatorMailbox:
    """Takes what is for no client, and the news that no recipient would get."""

    name: str
    recipients: Sequence[Mailbox]
    postbag: Postbag

    def takes(self, entry: OutboxEntry, today: dt.date) -> bool:
        if entry.alert.kind is AlertKind.TEST or _is_client_digest(entry.alert):
            return False
        return not any(mailbox.takes(entry, today) for mailbox in self.recipients)

    def send(self, alert: Alert) -> str:
        return self.postbag.send(alert, self.name)


def _is_client_digest(alert: Alert) -> bool:
    return alert.kind is AlertKind.DIGEST and bool(alert.entity)


def mailboxes_of(context: Context) -> list[Receiver]:
    """As the dockets stand now, so that someone who was taken off gets nothing that waited."""
    clients: dict[str, set[str]] = defaultdict(set)
    for docket in context.dockets.current if context.settings.smtp_url else ():
        for address in docket.recipients:
            clients[address].add(docket.name)
    postbag = Postbag(context)
    recipients = [Mailbox(address, own, postbag) for address, own in clients.items()]
    if operator := operator_address(context.settings):
        return [*recipients, OperatorMailbox(operator, recipients, postbag)]
    return [*recipients]


def send_alerts(context: Context, *, at_once: bool = False, only: str = "") -> int:
    """Send what waits to the operator and to each client. Gives how many are now delivered."""
    return deliver_alerts(context, mailboxes_of(context), at_once=at_once, only=only)
