"""Where the operator's alerts go, through apprise. A URL is a secret and is never shown."""

import datetime as dt
import logging
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.alerts import Alert, AlertKind
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.watch.alerts.compose import text_of
from grounds_pipeline.watch.alerts.outbox import OutboxEntry

if TYPE_CHECKING:
    from apprise import Apprise

TIMEOUT_SECONDS = 30
UNUSABLE = "apprise cannot use this URL in GROUNDS_ALERT_URLS"

_NEXT_URL = re.compile(r"[\s,;]+(?=[a-z][a-z0-9]{0,31}://)", re.IGNORECASE)
_TONES = {
    AlertKind.HEALTH: "failure",
    AlertKind.CLEARED: "success",
    AlertKind.DIGEST: "info",
    AlertKind.TEST: "info",
}


@dataclass(frozen=True)
class Destination:
    url: str = field(repr=False)

    @property
    def name(self) -> str:
        scheme = re.match(r"[a-z][a-z0-9]{0,31}(?=://)", self.url, re.IGNORECASE)
        return f"{scheme[0].lower() if scheme else 'url'}-{stable_id(self.url)[:6]}"

    def takes(self, entry: OutboxEntry, today: dt.date) -> bool:
        """All but the clients' own digests, which the operator's digest sums up."""
        return not (entry.alert.kind is AlertKind.DIGEST and entry.alert.entity)

    def send(self, alert: Alert) -> str:
        """Gives why it failed, or nothing. apprise's own words may quote the URL, and stay out."""
        from apprise import OverflowMode

        notifier = _notifier()
        if not notifier.add([self.url]):
            return UNUSABLE
        service, text = notifier[0], text_of(alert)
        # Left alone, a service cuts off or refuses what is too long for it.
        if not re.search(r"[?&]overflow=", self.url, re.IGNORECASE):
            service.overflow_mode = OverflowMode.SPLIT
        parts = 1 + len(text) // (service.body_maxlen or len(text))
        with notifier.notify(
            title=alert.title,
            body=text,
            notify_type=_TONES.get(alert.kind, "warning"),
            # Declared, so that apprise escapes it for each service that would read markup.
            body_format="text",
            timeout=TIMEOUT_SECONDS * parts,
        ) as result:
            if result:
                return ""
            status = re.search(r"error=(\d{3})\b", " ".join(e.message for e in result.logs()))
        return f"it answered HTTP {status[1]}" if status else "it was not reached, or it refused"


def destinations_of(settings: Settings) -> list[Destination]:
    urls = settings.alert_urls.get_secret_value() if settings.alert_urls else ""
    found = (url.strip(" \t\r\n,;") for url in _NEXT_URL.split(urls))
    return [Destination(url) for url in dict.fromkeys(found) if url]


def _notifier() -> "Apprise":
    import apprise

    # Both log the URLs that they call, and a webhook's URL is its password.
    for name in ("apprise", "urllib3"):
        logging.getLogger(name).setLevel(logging.WARNING)
    logging.getLogger("apprise").propagate = False
    return apprise.Apprise()
