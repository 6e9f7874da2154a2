"""What several dockets cost, each and together. Nothing is spent."""

import datetime as dt
from collections.abc import Mapping, Sequence
from math import ceil, isclose

from grounds_pipeline.audit.capture.plan import plan_requests
from grounds_pipeline.core.records.base import Record
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.spend import Allowance, Spend
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.reports.pricing import RUNS_IN_A_MONTH, Cost, Span, price_lines
from grounds_pipeline.reports.quote import recent_spend
from grounds_pipeline.stages.audit import is_watched
from grounds_pipeline.storage.folder import DataFolder
from grounds_pipeline.storage.store import open_store
from grounds_pipeline.watch.switch import (
    LEAST_ALLOWANCE,
    Switch,
    monitoring_is_on,
    monthly_limit,
    switch_of,
)

HEADROOM = 1.5
"""Over a month's highest case, for extra samples, long months and audits by hand."""


class DocketPrice(Record):
    entity: str
    markets: tuple[str, ...]
    cadence: str
    asks: int
    run: Cost
    month: Cost
    """Nothing for a docket that is audited only by hand."""
    cap: int | None
    """The most searches that its own caps allow in a month."""
    month_within_caps: Cost
    assumed: bool
    """Whether a part of the price is a guess, for want of recent spend."""


class PriceList(Record):
    date: dt.date
    dockets: tuple[DocketPrice, ...]
    run: Cost
    month: Cost
    cap: int | None
    """GROUNDS_SEARCHES_PER_MONTH."""
    month_within_caps: Cost
    allowance: Allowance
    """What turning monitoring on now would agree to, for the dockets with no monthly cap."""
    limit: Allowance
    """Where unattended runs stop: as was agreed or, while monitoring is off, as would be."""
    outgrown: bool
    """Whether these dockets may need more than was agreed to."""
    usd_per_search: float


def price_list(settings: Settings, dockets: Sequence[Docket], today: dt.date) -> PriceList:
    history: Mapping[str, Sequence[Spend]] = {}
    switch = Switch()
    if DataFolder(settings.data).events.exists():  # A look at prices creates no record.
        with open_store(settings) as store:
            history = recent_spend(store, dockets, today)
            switch = switch_of(store) if monitoring_is_on(store) else switch
    prices = [_price(settings, each, today, history.get(each.name, ())) for each in dockets]
    capped = _total([price.month_within_caps for price in prices])
    needed = {unit: _uncapped(dockets, prices, unit) for unit in Allowance.model_fields}
    allowance = Allowance(
        **{unit: max(least, ceil(needed[unit] * HEADROOM)) for unit, least in LEAST_ALLOWANCE}
    )
    agreed = switch.allowance if switch.place else allowance
    return PriceList(
        date=today,
        dockets=tuple(prices),
        run=_total([price.run for price in prices]),
        month=_total([price.month for price in prices]),
        cap=settings.searches_per_month,
        month_within_caps=_within(capped, settings.searches_per_month, settings),
        allowance=allowance,
        limit=monthly_limit(settings, dockets, agreed),
        outgrown=any(
            needed[unit] > most and getattr(settings, f"{unit}_per_month") is None
            for unit, most in agreed
        ),
        usd_per_search=settings.usd_per_search,
    )


def _uncapped(dockets: Sequence[Docket], prices: Sequence[DocketPrice], unit: str) -> float:
    """A month's highest case, which must hold a whole run, of those with no cap of their own."""
    highest: list[float] = [
        max(getattr(cost, unit).high for cost in (price.run, price.month))
        for docket, price in zip(dockets, prices, strict=True)
        if is_watched(docket) and getattr(docket.caps, f"{unit}_per_month") is None
    ]
    return sum(highest)


def _price(
    settings: Settings, docket: Docket, today: dt.date, history: Sequence[Spend]
) -> DocketPrice:
    plan = plan_requests(docket, today, DataFolder(settings.data).probe_templates)
    lines = price_lines(plan, history, settings, scheduled=is_watched(docket))
    run = _total([line.cost for line in lines])
    runs = RUNS_IN_A_MONTH[docket.cadence] if is_watched(docket) else 0
    caps = docket.caps
    # A monthly cap binds each run too, which shows where a run comes less than once a month.
    each = _within(_within(run, caps.searches_per_run, settings), caps.searches_per_month, settings)
    by_run = None if caps.searches_per_run is None else round(caps.searches_per_run * max(runs, 1))
    return DocketPrice(
        entity=docket.name,
        markets=tuple(dict.fromkeys(request.probe.market for request in plan)),
        cadence=docket.cadence,
        asks=len(plan),
        run=run,
        month=run.times(runs) if runs else Cost(),
        cap=min((n for n in (by_run, caps.searches_per_month) if n is not None), default=None),
        month_within_caps=_within(each.times(runs), caps.searches_per_month, settings)
        if runs
        else Cost(),
        assumed=any(line.basis == "assumed" for line in lines),
    )


def _total(costs: Sequence[Cost]) -> Cost:
    total = sum(costs, Cost()).times(1)
    return total.model_copy(update={"unpriced": tuple(dict.fromkeys(total.unpriced))})


def _within(cost: Cost, cap: int | None, settings: Settings) -> Cost:
    """A cap on searches says what is left of a price only where all of it is such searches."""
    at_one_price = cost.searches.high * settings.usd_per_search
    if cap is None or cost.unpriced or not isclose(cost.usd.high, at_one_price, rel_tol=0.005):
        return cost
    searches = Span(low=min(cap, cost.searches.low), high=min(cap, cost.searches.high))
    most = round(cap * settings.usd_per_search, 4)
    usd = Span(low=min(most, cost.usd.low), high=min(most, cost.usd.high))
    return Cost(searches=searches, usd=usd)
