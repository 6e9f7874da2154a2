"""The one way to ask for a run of the `audit` job, for commands, the schedule and the sensors."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping, Sequence

import dagster as dg

from grounds_pipeline.audit.capture.plan import markets_of
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.events import Request
from grounds_pipeline.orchestration.options import ORIGIN_TAG, RunOptions, RunOrigin
from grounds_pipeline.orchestration.partitions import (
    FIRST_DATE,
    key_of,
    known_markets,
    partition_of,
    range_tags,
    register_markets,
)
from grounds_pipeline.reports.pricelist import price_list
from grounds_pipeline.stages.audit import Partition
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.evidence import has_shared_cap
from grounds_pipeline.watch.switch import PAUSED, switch_of, turn_on

Unfinished = Mapping[str, Collection[Partition]]


def run_request(
    instance: dg.DagsterInstance, options: RunOptions, origin: RunOrigin, key: str | None = None
) -> dg.RunRequest:
    """One run over the options' partitions. Dagster launches one for a key, however often asked."""
    partitions = list(map(partition_of, options.partitions or ()))
    dates, markets = [date for date, _ in partitions], [market for _, market in partitions]
    if min(dates) < FIRST_DATE:
        raise InputError(f"{min(dates)} is before {FIRST_DATE}, the first date that Grounds keeps.")
    register_markets(instance, markets)
    in_order = list(filter(set(markets).__contains__, known_markets(instance)))
    return dg.RunRequest(
        run_key=key,
        tags=range_tags(min(dates), max(dates), in_order) | {ORIGIN_TAG: origin.value},
        run_config=options.as_run_config(),
    )


def keys_of(partitions: Iterable[Partition]) -> list[str]:
    return [str(key_of(*partition)) for partition in dict.fromkeys(partitions)]


def audit_options(
    dockets: Sequence[Docket], date: dt.date, left: Unfinished, audit_id: str
) -> RunOptions:
    """Ask these dockets' questions in all their markets, and finish what earlier days left."""
    today = [(date, market.key) for docket in dockets for market in markets_of(docket)]
    names = [docket.name for docket in dockets]
    return RunOptions(
        entities=sorted({*names, *left}),
        ask=names,
        partitions=keys_of([*today, *sorted(each for found in left.values() for each in found)]),
        audit_id=audit_id,
    )


def repeat_options(requests: Sequence[Request], audit_id: str) -> RunOptions:
    """Ask these further samples and nothing else."""
    return RunOptions(
        entities=sorted({request.probe.entity for request in requests}),
        ask=[],
        partitions=keys_of((request.probe.date, request.probe.market) for request in requests),
        requests=[request.model_dump_json() for request in requests],
        audit_id=audit_id,
    )


def unattended_audits(
    instance: dg.DagsterInstance,
    context: Context,
    dockets: Sequence[Docket],
    left: Unfinished,
    cause: str,
) -> list[dg.RunRequest]:
    """One run. Workers get a share of the dockets each, unless all must queue for one cap."""
    settings, date = context.settings, context.clock().date()
    names = sorted({*(docket.name for docket in dockets), *left})
    runs = settings.parallel_runs if settings.redis_url and not has_shared_cap(context) else 1
    requests = []
    for share in filter(None, (names[first::runs] for first in range(runs))):
        own = [docket for docket in dockets if docket.name in share]
        own_left = {name: left[name] for name in share if name in left}
        options = audit_options(own, date, own_left, stable_id(date, cause))
        key = stable_id(date, cause, share)
        requests.append(run_request(instance, options, RunOrigin.AUTOMATION, key))
    return requests


def why_idle(context: Context) -> str:
    """Why nothing may be spent unattended. Empty if it may."""
    if context.settings.read_only:
        return "GROUNDS_READ_ONLY is set."
    store, switch = context.store, switch_of(context.store)
    if not switch.on:
        return "Monitoring is off. `grounds monitor on` starts it."
    if switch.is_elsewhere(store.folder):
        return PAUSED
    if not switch.place:  # As release 0.1.0 left it, which agreed to these dockets, here.
        prices = price_list(context.settings, context.dockets.current, context.clock().date())
        if switch_of(store) == switch:
            turn_on(store, prices.allowance)
    return ""
