"""Buying today's answers, in the order in which a cap should be spent."""

import datetime as dt
import logging
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from grounds_pipeline.audit.capture.places import place_warnings
from grounds_pipeline.core.records.alerts import Alert
from grounds_pipeline.core.records.answers import Observation
from grounds_pipeline.core.records.dockets import Docket, Family
from grounds_pipeline.core.records.events import Request
from grounds_pipeline.core.weeks import week_of
from grounds_pipeline.stages.audit import capture_grids
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.evidence import gather_adverse_evidence, is_capped
from grounds_pipeline.watch.alerts.health import health_alert

log = logging.getLogger(__name__)


def buy_answers(
    context: Context, dockets: Sequence[Docket], date: dt.date, markets: Collection[str]
) -> None:
    """Under a cap, every market's adverse claims are seen through before a harmless question."""
    if not (dockets and context.permit.gather and date == context.clock().date()):
        return
    log.info("Asking the engines, %s", date)
    check = partial(gather_adverse_evidence, context, date, markets) if is_capped(context) else None
    if check:
        capture_grids(context, dockets, date, markets=markets, family=Family.ADVERSE, between=check)
        check()
    capture_grids(context, dockets, date, markets=markets, between=check)


def buy_samples(context: Context, plan: Sequence[Request]) -> None:
    """Further samples, which may bring new damaging claims as any answer may."""
    markets = {request.probe.market for request in plan}
    check = partial(gather_adverse_evidence, context, context.clock().date(), markets)
    context.capture(plan, check)


def misplaced_markets(context: Context, date: dt.date) -> dict[str, list[str]]:
    """By docket, the markets whose questions were not asked from where it says."""
    observations = context.store.tables.read(Observation, date)
    warnings = {
        docket.name: place_warnings(docket, (o for o in observations if o.entity == docket.name))
        for docket in context.dockets.current
        if context.permit.covers(docket.name)
    }
    return {name: lines for name, lines in warnings.items() if lines}


def place_alerts(context: Context, date: dt.date) -> Iterator[Alert]:
    """Once a week for a docket, until it is corrected."""
    for name, lines in misplaced_markets(context, date).items():
        title = f"{name} was not asked about from every place in its docket"
        yield health_alert(f"places {name} {week_of(date)}", title, *lines, entity=name)
