"""A docket's plan for today, priced and held against the caps. Nothing is spent."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from grounds_pipeline.audit.capture.observations import latest_captures
from grounds_pipeline.audit.capture.plan import observation_id, plan_requests, urgency
from grounds_pipeline.audit.capture.spending import CAP_NAMES, held_for, limits_of
from grounds_pipeline.audit.engines.registry import ENGINES
from grounds_pipeline.core.records.base import Record
from grounds_pipeline.core.records.dockets import Docket, Family
from grounds_pipeline.core.records.events import Request
from grounds_pipeline.core.records.spend import Accounts, Amount, Spend
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.reports.pricing import HISTORY, RUNS_IN_A_MONTH, Cost, PriceLine, price_lines
from grounds_pipeline.storage.checksums import DamagedTableError
from grounds_pipeline.storage.store import Store


class Question(Record):
    family: Family
    question: str
    leading: bool
    markets: tuple[str, ...]
    asks: int
    """Over every market, engine and sample."""


class Cap(Record):
    scope: str
    unit: str
    cap: int
    left: int
    covers: Literal["yes", "the lowest case", "no"]
    """Whether the cap allows a whole run or, for a monthly cap, a whole month of runs."""


class Skipped(Record):
    """How many of today's remaining questions the caps would skip, by family."""

    low: dict[Family, int]
    high: dict[Family, int]


class Quote(Record):
    entity: str
    date: dt.date
    markets: tuple[str, ...]
    engines: tuple[str, ...]
    probes: tuple[Question, ...]
    """In the order in which they are asked."""
    asks: int
    already_asked: int
    """Those that the record holds for today, which an audit does not buy again."""
    lines: tuple[PriceLine, ...]
    run: Cost
    cadence: str
    runs_per_month: float
    month: Cost
    caps: tuple[Cap, ...]
    skipped: Skipped


def quote(store: Store, settings: Settings, docket: Docket, today: dt.date) -> Quote:
    plan = sorted(plan_requests(docket, today, store.folder.probe_templates), key=urgency)
    captures = latest_captures(store.events.find("capture", date=today, entity=docket.name))
    settled = {key for key, attempt in captures.items() if attempt.settled}
    due = [request for request in plan if observation_id(request) not in settled]
    history = recent_spend(store, [docket], today)[docket.name]
    lines = price_lines(plan, history, settings, scheduled=docket.cadence != "manual")
    run = sum((line.cost for line in lines), Cost()).times(1)
    month = run.times(RUNS_IN_A_MONTH[docket.cadence])
    # A quarterly run falls in one month, whose cap must hold all of it.
    caps = _caps(
        store, settings, docket, today, run, run if docket.cadence == "quarterly" else month
    )
    return Quote(
        entity=docket.name,
        date=today,
        markets=tuple(dict.fromkeys(request.probe.market for request in plan)),
        engines=docket.engines,
        probes=_questions(plan),
        asks=len(plan),
        already_asked=len(plan) - len(due),
        lines=tuple(lines),
        run=run,
        cadence=docket.cadence,
        runs_per_month=round(RUNS_IN_A_MONTH[docket.cadence], 1),
        month=month,
        caps=tuple(caps),
        skipped=Skipped(
            low=_skipped(due, lines, caps, "low"), high=_skipped(due, lines, caps, "high")
        ),
    )


def recent_spend(store: Store, dockets: Sequence[Docket], today: dt.date) -> dict[str, list[Spend]]:
    """By docket, with each day's table read once."""
    since = {d.name: today - HISTORY * (3 if d.cadence == "quarterly" else 1) for d in dockets}
    spent: dict[str, list[Spend]] = {name: [] for name in since}
    first = min(since.values(), default=today)
    for day in (day for day in store.tables.dates(Spend) if day >= first):
        with suppress(DamagedTableError):  # Or the audit that would mend it could not be priced.
            for row in store.tables.read(Spend, day):
                if day >= since.get(row.entity, dt.date.max):
                    spent[row.entity].append(row)
    return spent


def _questions(plan: Sequence[Request]) -> tuple[Question, ...]:
    asks: dict[tuple[Family, str, bool], list[str]] = {}
    for probe in (request.probe for request in plan):
        asks.setdefault((probe.family, probe.question, probe.leading), []).append(probe.market)
    return tuple(
        Question(
            family=family,
            question=question,
            leading=leading,
            markets=tuple(dict.fromkeys(markets)),
            asks=len(markets),
        )
        for (family, question, leading), markets in asks.items()
    )


def _caps(
    store: Store, settings: Settings, docket: Docket, today: dt.date, run: Cost, month: Cost
) -> list[Cap]:
    # No audit has an empty id, so the run's accounts are as empty as a new run's.
    accounts = Accounts.of("", docket.name, today)
    caps = []
    for account, limit in limits_of(settings, accounts, docket.caps).items():
        cost = month if account in (accounts.month, accounts.docket_month) else run
        for unit, cap, used in zip(Amount._fields, limit, store.budget.spent(account), strict=True):
            if cap is not None:
                need = getattr(cost, unit)
                caps.append(
                    Cap(
                        scope=CAP_NAMES[accounts.index(account)],
                        unit=unit,
                        cap=cap,
                        left=max(0, cap - used),
                        covers="no"
                        if need.low > cap
                        else "yes"
                        if need.high <= cap
                        else "the lowest case",
                    )
                )
    return caps


def _skipped(
    due: Sequence[Request], lines: Sequence[PriceLine], caps: Sequence[Cap], case: str
) -> dict[Family, int]:
    """As an audit decides: a question is asked only while there is room for its worst case."""
    left = {
        unit: min((float(cap.left) for cap in caps if cap.unit == unit), default=float("inf"))
        for unit in Amount._fields
    }
    each = {
        line.item: {u: getattr(getattr(line.cost, u), case) / line.questions for u in left}
        for line in lines
        if line.questions
    }
    refused: set[str] = set()
    skipped: Counter[Family] = Counter()
    for request in due:
        engine = ENGINES[request.engine]
        held = held_for(engine.service, engine.searches_per_ask)._asdict()
        if any(amount > left[unit] for unit, amount in held.items() if amount):
            refused.add(engine.service)
        if engine.service in refused:
            skipped[request.probe.family] += 1
        else:
            left = {unit: room - each[request.engine][unit] for unit, room in left.items()}
    return dict(skipped)
