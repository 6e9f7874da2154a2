"""The assets of each market on each date. Only `answers` and `evidence` buy searches."""

import datetime as dt
import logging
from collections.abc import Callable, Iterable
from itertools import groupby

import dagster as dg

from grounds_pipeline.core.records.events import Request
from grounds_pipeline.orchestration.figures import spend_figures
from grounds_pipeline.orchestration.partitions import BACKFILLS, PARTITIONS
from grounds_pipeline.orchestration.specs import Results, result, table_results, table_spec
from grounds_pipeline.orchestration.work import Work
from grounds_pipeline.stages.answers import buy_answers, buy_samples
from grounds_pipeline.stages.audit import Partition
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.evidence import gather_evidence
from grounds_pipeline.stages.examinations import derive_examinations
from grounds_pipeline.stages.mending import mend_recent_tables
from grounds_pipeline.stages.observations import derive_observations
from grounds_pipeline.stages.probe_grids import derive_probe_grids
from grounds_pipeline.stages.scores import derive_scores
from grounds_pipeline.stages.verdicts import derive_verdicts

log = logging.getLogger(__name__)

GROUP = "market"

dockets = dg.AssetSpec(
    "dockets",
    description="The YAML files in the data folder's `dockets/`: one for each watched entity.",
    group_name=GROUP,
    kinds={"yaml"},
)
decisions = dg.AssetSpec(
    "decisions",
    description="What people have decided on verdicts, findings and allegations, in the record.",
    group_name=GROUP,
    kinds={"json"},
)


def _purchase(name: str, after: list[str], description: str) -> dg.AssetSpec:
    return dg.AssetSpec(
        name,
        deps=after,
        description=description,
        group_name=GROUP,
        kinds={"paid", "json"},
        partitions_def=PARTITIONS,
        skippable=True,
    )


def _by_date(partitions: Iterable[Partition]) -> list[tuple[dt.date, list[str]]]:
    """Newest first, so that a cap goes on today before what earlier days left."""
    days = groupby(sorted(partitions), lambda partition: partition[0])
    return [(date, [market for _, market in of_day]) for date, of_day in days][::-1]


@dg.multi_asset(specs=[table_spec("probe_grids", GROUP, ["dockets"])], backfill_policy=BACKFILLS)
def probe_grids(context: dg.AssetExecutionContext, work: dg.ResourceParam[Work]) -> Results:
    step, run = context.op_execution_context, work.context
    with work.step(step):
        chosen, today = work.chosen(step), run.clock().date()
        if run.permit.gather:
            mend_recent_tables(run, {date for date, _ in chosen})
        captured = run.store.events.partitions("capture", since=min([(today, ""), *chosen])[0])
        due = [each for each in chosen if each in captured or each[0] == today]
        for partition in due:
            with work.isolating(step, partition):
                derive_probe_grids(run, *partition)
        yield from table_results(context, work, due)


@dg.multi_asset(
    specs=[
        _purchase(
            "answers",
            ["probe_grids"],
            "The engines' responses, bought and kept in the record. Only today's can be bought.",
        )
    ],
    backfill_policy=BACKFILLS,
)
def answers(context: dg.AssetExecutionContext, work: dg.ResourceParam[Work]) -> Results:
    step, run, options = context.op_execution_context, work.context, work.options
    with work.step(step):
        asked = [d for d in run.dockets.current if options.ask is None or d.name in options.ask]
        for date, markets in _by_date(work.chosen(step)):
            buy_answers(run, asked, date, markets)
        buy_samples(run, list(map(Request.model_validate_json, options.requests)))
        spent = {each: spend_figures(run.store, each, "deposition") for each in work.due(step)}
        if not spent:
            context.log.warning("Nothing was captured for this date and market, so it stays a gap.")
        yield from result(context, work, context.asset_key, spent)


@dg.multi_asset(
    specs=[
        _purchase(
            "evidence",
            ["answers", "dockets"],
            "The pages, searches and judgements on each claim, kept in the record. They can be "
            "gathered for 48 hours. One that serves several markets is charged to the first.",
        )
    ],
    backfill_policy=BACKFILLS,
    # Before `observations`, from which on the run keeps others out of its partitions.
    op_tags={"dagster/priority": "1"},
)
def evidence(context: dg.AssetExecutionContext, work: dg.ResourceParam[Work]) -> Results:
    step, store = context.op_execution_context, work.context.store
    with work.step(step):
        for date, markets in _by_date(work.due(step)):
            with work.isolating(step, *((date, market) for market in markets)):
                gather_evidence(work.context, date, markets)
        spent = {each: spend_figures(store, each, "evidence", "model") for each in work.due(step)}
        log.info("Deriving the tables")
        yield from result(context, work, context.asset_key, spent)


@dg.multi_asset(
    specs=[
        table_spec("claims", GROUP, ["observations", "dockets"]),
        table_spec("sources", GROUP, ["claims", "evidence"]),
        table_spec("examinations", GROUP, ["claims", "sources", "evidence"]),
        table_spec("pivot_sources", GROUP, ["sources"]),
        table_spec("source_diversity", GROUP, ["sources"]),
    ],
    backfill_policy=BACKFILLS,
    # Any of them can be asked for. All five are written, since they must agree.
    can_subset=True,
)
def examinations(context: dg.AssetExecutionContext, work: dg.ResourceParam[Work]) -> Results:
    step = context.op_execution_context
    with work.step(step):
        work.lease(step)
        for date, markets in _by_date(work.due(step)):
            with work.isolating(step, *((date, market) for market in markets)):
                for market, why in derive_examinations(work.context, date, markets).items():
                    work.fault((date, market), why.error, blocks=not why.written)
        yield from table_results(context, work, work.due(step))


def _market_by_market(
    stage: Callable[[Context, dt.date, str], object], table: str, *after: str
) -> dg.AssetsDefinition:
    @dg.multi_asset(name=table, specs=[table_spec(table, GROUP, after)], backfill_policy=BACKFILLS)
    def materialize(context: dg.AssetExecutionContext, work: dg.ResourceParam[Work]) -> Results:
        step = context.op_execution_context
        with work.step(step):
            work.lease(step)
            for partition in work.due(step):
                with work.isolating(step, partition):
                    stage(work.context, *partition)
            yield from table_results(context, work, work.due(step))

    return materialize


MARKET_ASSETS = [
    probe_grids,
    answers,
    evidence,
    _market_by_market(derive_observations, "observations", "answers", "dockets"),
    examinations,
    _market_by_market(
        derive_verdicts, "verdicts", "observations", "claims", "examinations", "decisions"
    ),
    _market_by_market(derive_scores, "scores", "verdicts"),
]
