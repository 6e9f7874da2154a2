"""What differs between providers on the wire: keys, errors and billing."""

import datetime as dt
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from grounds_pipeline.audit.engines.prices import price_of
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.payloads import Node
from grounds_pipeline.core.records.answers import Receipt, Usage
from grounds_pipeline.core.settings import Settings, variable_name

_NO_CREDIT = re.compile(
    r"run out of searches|insufficient_quota|credit.balance|spend_limit_(exceeded|reached)"
    r"|billing_hard_limit|reached your .{0,30}usage limits|available credits|spending limit",
    re.I,
)
_BAD_KEY = re.compile(r"api key (not valid|expired)|(incorrect|invalid) api key", re.I)
_NO_MODEL = re.compile(r"model.not.found|(invalid|unknown|unsupported).model", re.I)
_LONGEST_PRICED = 200_000
"""In input tokens. Some models bill a longer prompt at a higher rate, which is not listed."""


@dataclass(frozen=True)
class Response:
    """One attempt's reply, as it is stored."""

    receipt: Receipt
    body: bytes


@dataclass(frozen=True)
class Fault:
    """Why a reply is not a result."""

    message: str
    transient: bool = False
    fatal: bool = False
    """Every further call would fail the same way."""
    of_model: bool = False
    """It is fatal only to calls for the same model."""
    misconfigured: bool = False
    """A setting is wrong."""
    throttled: bool = False
    """The plan's hourly limit is reached, so the same call will work within the hour."""
    wait: float = 0
    """The seconds that the reply's own words ask for, before another attempt."""

    def naming(self, model_setting: str) -> "Fault":
        """With the setting to mend, where the model is at fault."""
        advice = f"{self.message.rstrip('.')}. Check the model: {variable_name(model_setting)}."
        return replace(self, message=advice) if self.of_model else self


class Service(ABC):
    """A provider. Its settings are `<name>_api_key` and `<name>_base_url`."""

    name: str
    title: str
    key_page: str
    """Where a user gets a key."""
    has_models = True

    def key(self, settings: Settings) -> str:
        field = f"{self.name}_api_key"
        secret = getattr(settings, field)
        key: str = secret.get_secret_value().strip() if secret else ""
        if not key:
            raise InputError(
                f"{variable_name(field)} is not set. Get a {self.title} key at {self.key_page}, "
                "and put it in the environment or in .env."
            )
        if not re.fullmatch(r"[!-~]+", key):
            raise InputError(
                f"{variable_name(field)} holds a space or a character that no key has. "
                f"Copy it again from {self.key_page}."
            )
        return key

    def is_configured(self, settings: Settings) -> bool:
        return bool(getattr(settings, f"{self.name}_api_key"))

    def base_url(self, settings: Settings) -> str:
        url: str = getattr(settings, f"{self.name}_base_url")
        return url.strip().rstrip("/")

    def require(self, settings: Settings) -> None:
        self.key(settings)
        price_of("", settings)  # A fault in the user's prices is found before anything is bought.
        try:
            parts = urlsplit(self.base_url(settings))
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            variable = variable_name(f"{self.name}_base_url")
            raise InputError(f"{variable} must be a URL that starts with http:// or https://.")

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"}

    def account_headers(self, settings: Settings) -> dict[str, str]:
        """Whatever else says who pays."""
        return {}

    def key_parameters(self, key: str) -> dict[str, str]:
        """For a provider that takes its key in the URL."""
        return {}

    def search_id(self, payload: Node) -> str | None:
        return payload["id"].text or None

    @abstractmethod
    def usage(self, payload: Node) -> Usage:
        """What an accepted response says that it used."""

    def bill(self, payload: Node, settings: Settings) -> Usage:
        """`usage`, with the list price where the response states none."""
        usage = self.usage(payload)
        if usage.cost_usd is None and usage.input_tokens <= _LONGEST_PRICED:
            # The response is paid for, and must be kept whatever has become of the prices.
            with suppress(InputError, OSError):
                if price := price_of((payload["model"] or payload["modelVersion"]).text, settings):
                    cost = price.cost(usage, *self.cached(payload))
                    return usage.model_copy(update={"cost_usd": cost})
        return usage

    def list_cost(self, usage: Usage, model: str, settings: Settings) -> float | None:
        with suppress(InputError, OSError):
            if price := price_of(model, settings):
                return price.cost(usage)
        return None

    def unanswered(self, held: Usage, model: str, sent: dt.datetime, settings: Settings) -> Receipt:
        """For a call that was sent and got no reply. The provider may bill it all the same."""
        return Receipt(
            service=self.name,
            parameters={},
            requested_at=sent,
            latency_ms=0,
            http_status=0,
            body_sha256=sha256(b""),
            usage=held.model_copy(update={"cost_usd": self.list_cost(held, model, settings)}),
        )

    def cached(self, payload: Node) -> tuple[int, int]:
        """The input tokens that were read from a cache, and those written to one."""
        return 0, 0

    def bill_for_fault(self, payload: Node) -> Usage:
        return Usage(cost_usd=0)

    def is_refusal(self, status: int, payload: Node) -> bool:
        """Whether a fault shows that nothing was done. A gateway's error or a timeout does not."""
        return 400 <= status < 500 and status != 408

    def fault(self, status: int, payload: Node) -> Fault | None:
        """None for a reply that the provider bills and an engine may read."""
        if status == 200:
            if payload.fields():
                return None
            return Fault(f"{self.title} sent a body that is not a JSON result.", transient=True)
        said = error_in(payload)
        message = f"{self.title} answered HTTP {status}" + (f": {said}" if said else ".")
        if status >= 500:
            return Fault(message, transient=True)
        if status == 402 or _NO_CREDIT.search(said):
            return Fault(message, fatal=True)
        # A 403 or 404 with no JSON comes from a proxy, and says nothing about the account.
        if self.has_models and said and (status == 404 or _NO_MODEL.search(said)):
            return Fault(message, fatal=True, of_model=True, misconfigured=True)
        if status == 401 or (said and status == 403) or _BAD_KEY.search(said):
            return Fault(message, fatal=True, misconfigured=True)
        return Fault(message, transient=status in (408, 409, 429))


def error_in(payload: Node) -> str:
    """A provider's own words for an error, on one short line."""
    error = payload["error"]
    words = " ".join((error.text or error["message"].text).split())[:300]
    codes = (error["details"]["error_code"], error["code"], error["type"], error["status"])
    code = next((each.text[:60] for each in codes if each.text), "")
    return f"{words} ({code})" if words and code else words or code


def total_usage(usages: Sequence[Usage]) -> Usage:
    """The sum. Its cost is unset if any part's is."""
    costs = [usage.cost_usd for usage in usages if usage.cost_usd is not None]
    return Usage(
        searches=sum(usage.searches for usage in usages),
        input_tokens=sum(usage.input_tokens for usage in usages),
        output_tokens=sum(usage.output_tokens for usage in usages),
        cost_usd=sum(costs) if len(costs) == len(usages) else None,
    )
