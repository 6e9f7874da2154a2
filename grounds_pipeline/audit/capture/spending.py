"""Caps, the hourly limit and the record, applied to every paid call of one run."""

import datetime as dt
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grounds_pipeline.audit.engines.calllog import NotAllowedError, Stops
from grounds_pipeline.audit.engines.models import HELD_TOKENS
from grounds_pipeline.audit.engines.serpapi.account import HourlyLimit
from grounds_pipeline.audit.engines.service import Response, total_usage
from grounds_pipeline.core.clock import Clock
from grounds_pipeline.core.records.answers import Receipt, Usage
from grounds_pipeline.core.records.dockets import Caps, Docket
from grounds_pipeline.core.records.events import Call, Event
from grounds_pipeline.core.records.spend import Accounts, Amount, Limit, billed
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.storage.room import require_room
from grounds_pipeline.storage.seam import EvidenceStore

if TYPE_CHECKING:
    from grounds_pipeline.storage.store import Store

CAP_NAMES = Accounts(
    "for one run", "for the month", "for one run of this docket", "for this docket's month"
)


def limits_of(settings: Settings, accounts: Accounts, caps: Caps) -> dict[str, Limit]:
    return {
        accounts.run: Limit(settings.searches_per_run, settings.tokens_per_run),
        accounts.month: Limit(settings.searches_per_month, settings.tokens_per_month),
        accounts.docket_run: Limit(caps.searches_per_run, caps.tokens_per_run),
        accounts.docket_month: Limit(caps.searches_per_month, caps.tokens_per_month),
    }


def held_for(service: str, searches: int) -> Amount:
    """What must be left of every cap before a question or a search is begun."""
    no_tokens = service in ("serpapi", "dataforseo", "courtlistener")
    return Amount(searches, 0 if no_tokens else HELD_TOKENS)


def _beyond(amount: Amount, covered: Amount) -> Amount:
    return Amount(*(max(0, whole - part) for whole, part in zip(amount, covered, strict=True)))


@dataclass
class Spending:
    data: "Store | Callable[[], Store]"
    """The data folder, or a way to open it for a run that may never buy anything."""
    settings: Settings
    audit_id: str
    clock: Clock
    stopped: Stops = field(default_factory=Stops)
    spent: Usage = field(default_factory=lambda: Usage(cost_usd=0))
    hourly: HourlyLimit = field(init=False)
    _holds: Counter[str] = field(default_factory=Counter)
    _changed: threading.Condition = field(default_factory=threading.Condition)

    def __post_init__(self) -> None:
        self.hourly = HourlyLimit(self.settings.searches_per_hour)

    @property
    def store(self) -> "Store":
        with self._changed:
            if callable(self.data):
                self.data = self.data()
            return self.data

    def account(
        self, docket: Docket | None, date: dt.date, market: str, purpose: str, key: str = ""
    ) -> "CallAccount":
        """An account whose calls are charged to this docket and found again under `key`."""
        return CallAccount(self, docket, date, market, purpose, key)

    @contextmanager
    def holding(
        self, docket: Docket | None, service: str, amount: Amount, *, ahead: bool
    ) -> Iterator[None]:
        """Hold budget for one attempt or, with `ahead`, for all the calls of one question."""
        if self.settings.read_only:
            raise NotAllowedError("Read-only mode forbids new searches.")
        require_room(self.store.folder.root)  # Nothing is bought that could not be stored.
        accounts = Accounts.of(self.audit_id, docket.name if docket else "", self.clock())
        limits = limits_of(self.settings, accounts, docket.caps if docket else Caps())
        kind = "ahead" if ahead else "attempt"
        with self._changed:
            while refusal := self._refusal(service, accounts, limits, amount):
                # Holds are upper bounds, so ours may yet leave room. An attempt never waits for a
                # hold made ahead: that may be its own.
                if not (self._holds["attempt"] or (ahead and self._holds["ahead"])):
                    raise NotAllowedError(refusal)
                self._changed.wait()
            self._holds[kind] += 1
        try:
            if service == "serpapi" and amount.searches:
                self._wait_for_turn(amount.searches)
            yield
        finally:
            with self._changed:
                self._holds[kind] -= 1
                self._changed.notify_all()
                self.store.budget.release(limits, amount)

    def count(self, usage: Usage) -> None:
        with self._changed:
            self.spent = total_usage([self.spent, usage])

    def _refusal(
        self, service: str, accounts: Accounts, limits: dict[str, Limit], amount: Amount
    ) -> str:
        if refusal := self.stopped.refusal(service):
            return refusal
        if over := self.store.budget.hold(limits, amount):
            # Not its size: this reason is stored, and clients read it.
            account, unit, _ = over
            return f"The cap on {unit} {CAP_NAMES[accounts.index(account)]} is reached."
        return ""

    def _wait_for_turn(self, searches: int) -> None:
        def turn(limit: int | None) -> float:
            return self.store.budget.take_turn(searches, limit, self.clock().timestamp())

        self.hourly.wait_for(turn, time.sleep)


@dataclass
class CallAccount:
    """The `CallLog` of one question, one search or one docket's model calls."""

    spending: Spending
    docket: Docket | None
    date: dt.date
    market: str
    purpose: str
    key: str
    responses: list[Response] = field(default_factory=list)
    """Collected only where there is a key to find them by."""
    copy_to: EvidenceStore | None = None
    """A folder that gets each response too."""
    _prepaid: Amount = field(default_factory=Amount)

    @property
    def stopped(self) -> Stops:
        return self.spending.stopped

    @contextmanager
    def prepaid(self, service: str, searches: int) -> Iterator[None]:
        """So that an Overview's follow-up is never refused, or kept waiting until it expires."""
        # Tokens too, or the questions in flight would race for them in no order of urgency.
        amount = held_for(service, searches)
        with self.spending.holding(self.docket, service, amount, ahead=True):
            self._prepaid = amount
            yield

    @contextmanager
    def admit(self, service: str, *, searches: int, tokens: int) -> Iterator[None]:
        amount = _beyond(Amount(searches, tokens), self._prepaid)
        if any(amount) or not any(self._prepaid):
            with self.spending.holding(self.docket, service, amount, ahead=False):
                yield
        else:
            yield

    def keep(self, receipt: Receipt, body: bytes) -> None:
        call = Call(audit_id=self.spending.audit_id, purpose=self.purpose, receipt=receipt)
        entity = self.docket.name if self.docket else ""
        # A call with no reply is counted, but is nothing to be found again.
        own_key, copy_to = (self.key, self.copy_to) if receipt.http_status else ("", None)
        key = own_key or receipt.body_sha256
        event = Event.of("call", key, call, date=self.date, market=self.market, entity=entity)
        for store in filter(None, (self.spending.store, copy_to)):
            store.blobs.put(body)
            store.events.append([event])
        self.spending.count(receipt.usage)
        self._prepaid = _beyond(self._prepaid, billed(receipt))
        if own_key:
            self.responses.append(Response(receipt, body))
