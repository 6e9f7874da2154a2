"""What one run works with: the store, the outside world, and what it is permitted to do."""

import datetime as dt
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TypeVar

import httpx

from grounds_pipeline.audit.capture.answers import capture
from grounds_pipeline.audit.capture.evidence import DatedEvidence, KeptEvidence
from grounds_pipeline.audit.capture.plan import observation_id
from grounds_pipeline.audit.capture.rounds import rounds_of
from grounds_pipeline.audit.capture.spending import Spending
from grounds_pipeline.audit.capture.tasks import open_tasks
from grounds_pipeline.audit.engines.calllog import Unlogged
from grounds_pipeline.audit.engines.client import ProviderClient
from grounds_pipeline.audit.examination.timing import GATHERING_WINDOW
from grounds_pipeline.audit.judge.models import Models, open_models
from grounds_pipeline.audit.sources.fetch import PageFetcher
from grounds_pipeline.core.clock import Clock, utc_now
from grounds_pipeline.core.records.base import Row
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.events import AuditPlan, Event, Request
from grounds_pipeline.core.records.examinations import Examination, Source
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.stages.dockets import Dockets
from grounds_pipeline.storage.memory import StoredMemory
from grounds_pipeline.storage.store import Store, open_store

R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Permit:
    """What a run may do beyond deriving tables from the record. By default, nothing."""

    gather: bool = False
    """Buy searches and fetch pages."""
    claude: bool = False
    """Call Claude for what is not already in the record."""
    alerts: bool = False
    queue: bool = False
    """Ask through a provider's cheaper queue, as nobody is waiting for the answers."""
    entities: frozenset[str] | None = None
    """The only entities to spend on and examine. The rows of others are kept. Unset: all."""

    def covers(self, entity: str) -> bool:
        return self.entities is None or entity in self.entities


LIVE = Permit(gather=True, claude=True, alerts=True)
RECORD_ONLY = Permit()


def live_for(dockets: Iterable[Docket]) -> Permit:
    return replace(LIVE, entities=frozenset(docket.name for docket in dockets))


@dataclass
class EntityWork:
    """What a run has made of one entity's answers of one date, until it is written."""

    claims: dict[str, list[Claim]] = field(default_factory=dict)
    """By observation id. The examinations and sources are by claim id."""
    examinations: dict[str, Examination] = field(default_factory=dict)
    sources: dict[str, list[Source]] = field(default_factory=lambda: defaultdict(list))
    failure: str = ""
    """Why some of it could not be judged, if so."""


@dataclass
class Context:
    settings: Settings
    store: Store
    permit: Permit
    audit_id: str
    """Caps per run count everything under one id, however many Dagster runs share it."""
    clock: Clock
    transport: httpx.BaseTransport | None
    """Stands in for the whole network, in the demo."""
    closing: ExitStack
    examined: dict[tuple[dt.date, str], EntityWork] = field(
        default_factory=lambda: defaultdict(EntityWork)
    )
    """By date and entity."""
    _leases: set[str] = field(default_factory=set)

    @cached_property
    def dockets(self) -> Dockets:
        return Dockets(self.store)

    @cached_property
    def spending(self) -> Spending:
        return Spending(self.store, self.settings, self.audit_id, self.clock)

    @cached_property
    def client(self) -> ProviderClient:
        """For free calls. A paid one goes `through` a tab of the meter."""
        client = ProviderClient(
            self.settings, Unlogged(), transport=self.transport, clock=self.clock
        )
        return self.closing.enter_context(client)

    @cached_property
    def fetcher(self) -> PageFetcher:
        fetcher = PageFetcher(
            self.settings.allowed_hosts,
            proxy=self.settings.proxy_url,
            transport=self.transport,
            clock=self.clock,
        )
        return self.closing.enter_context(fetcher)

    def reread_dockets(self) -> None:
        vars(self).pop("dockets", None)

    def may_spend_on(self, docket: Docket) -> bool:
        # A made-up company is never put to a real engine.
        real_enough = not docket.synthetic or self.transport is not None
        return self.permit.covers(docket.name) and real_enough and not self.settings.read_only

    def may_judge(self, docket: Docket) -> bool:
        """Whether the judge may be asked what the record does not already hold."""
        return not self.settings.uses_claude or (self.permit.claude and self.may_spend_on(docket))

    def capture(self, plan: Sequence[Request], between: Callable[[], None] | None = None) -> int:
        """Ask what the plan lacks and the permit allows, and give how many requests that was.

        With `between`, what is too much for a cap goes in rounds, and that is called between them.
        """
        dockets = {name: self.dockets.named(name) for name in {r.probe.entity for r in plan}}
        allowed = {n: d for n, d in dockets.items() if self.permit.gather and self.may_spend_on(d)}
        for docket in allowed.values():
            self.dockets.remember(docket)
        plan = [request for request in plan if request.probe.entity in allowed]
        self._note_plan([r for r in plan if r.probe.date == self.clock().date()])
        # What an earlier run left in a queue is collected, even for a docket that is not asked.
        left = {t.request.probe.entity for t in open_tasks(self.store.events, self.clock().date())}
        for docket in filter(self.may_spend_on, self.dockets.current if self.permit.gather else ()):
            if docket.name in left:
                allowed.setdefault(docket.name, docket)
        rounds = rounds_of(plan, allowed, self.spending, between) if between else iter([plan])
        made = capture(next(rounds), allowed, self.spending, self.client, queued=self.permit.queue)
        for requests in rounds:  # Asked at once, or each would wait for the queue again.
            made += capture(requests, allowed, self.spending, self.client)
        return made

    def _note_plan(self, plan: Sequence[Request]) -> None:
        """By which an audit that was cut off can be told from one that is running or whole."""
        ids: dict[tuple[dt.date, str], list[str]] = defaultdict(list)
        for request in plan:
            ids[request.probe.date, request.probe.entity].append(observation_id(request))
        events = []
        for (date, entity), own in ids.items():
            body = AuditPlan(observation_ids=tuple(own), mark=self.store.mark.name)
            events.append(Event.of("audit_plan", entity, body, date=date, entity=entity))
        self.store.events.append(events)

    def evidence(
        self, docket: Docket, date: dt.date, market: str, answered_at: dt.datetime
    ) -> DatedEvidence:
        """Live as far as the permit and the 48 hours allow, and otherwise from the record."""
        if self.permit.gather and self.may_spend_on(docket):
            late = self.clock() - answered_at > GATHERING_WINDOW
            return replace(self.live_evidence(docket, date, market), late=late)
        return self.recorded_evidence(date)

    def recorded_evidence(self, date: dt.date) -> DatedEvidence:
        return DatedEvidence(date, self._kept)

    def live_evidence(
        self, docket: Docket, date: dt.date | None = None, market: str = ""
    ) -> DatedEvidence:
        date = date or self.clock().date()
        open_account = partial(self.spending.account, docket, date, market, "evidence")
        return DatedEvidence(date, self._kept, self.fetcher, (self.client, open_account))

    def models(self, docket: Docket, date: dt.date, market: str) -> Models:
        """The judge, with whatever Claude costs charged to this docket."""
        if not self.settings.uses_claude:
            self._local_memory.entity = docket.name
            return self._local_models
        account = self.spending.account(docket, date, market, "model")
        memory = StoredMemory(self.store.events, entity=docket.name)
        return open_models(self.settings, memory, account, cached_only=not self.may_judge(docket))

    def replace_own(self, model: type[R], date: dt.date, market: str, rows: Iterable[R]) -> int:
        """Write a partition, keeping the rows of the entities that this run does not cover."""
        tables = self.store.tables
        stored = [] if self.permit.entities is None else tables.read(model, date, market)
        others = (row for row in stored if not self.permit.covers(row.entity))
        return tables.write(model, date, market, sorted([*rows, *others], key=lambda r: r.entity))

    @contextmanager
    def leasing(self, partitions: Iterable[tuple[dt.date, str]]) -> Iterator[None]:
        """Keep other runs out of these partitions, waiting for them if need be."""
        # A month of a market shares one lease, or a year's range run would run out of files.
        names = {f"partition {date:%Y-%m} {market}" for date, market in partitions} - self._leases
        with ExitStack() as leases:
            for name in sorted(names):
                leases.enter_context(self.store.folder.lock(name))
            self._leases |= names
            leases.callback(self._leases.difference_update, names)
            yield

    @cached_property
    def _local_models(self) -> Models:
        return open_models(self.settings, self._local_memory, Unlogged())

    @cached_property
    def _local_memory(self) -> StoredMemory:
        return StoredMemory(self.store.events)

    @cached_property
    def _kept(self) -> KeptEvidence:
        return KeptEvidence(self.spending)


@contextmanager
def open_context(
    settings: Settings,
    permit: Permit = RECORD_ONLY,
    *,
    audit_id: str | None = None,
    clock: Clock = utc_now,
    transport: httpx.BaseTransport | None = None,
) -> Iterator[Context]:
    with open_store(settings, clock) as store, ExitStack() as closing:
        audit_id = audit_id or uuid.uuid4().hex
        yield Context(settings, store, permit, audit_id, clock, transport, closing)
