"""Schedules. They run from the start, and spend nothing until monitoring is on."""

from collections.abc import Callable

import dagster as dg

from grounds_pipeline.orchestration import jobs
from grounds_pipeline.orchestration.requests import unattended_audits, why_idle
from grounds_pipeline.orchestration.resources import StoreResource
from grounds_pipeline.orchestration.work import Work
from grounds_pipeline.reports.digest import queue_digest
from grounds_pipeline.reports.mail.mailboxes import send_alerts
from grounds_pipeline.stages.audit import due_dockets, unfinished
from grounds_pipeline.stages.context import Context, open_context
from grounds_pipeline.stages.links import recheck_links
from grounds_pipeline.stages.mending import mend_all_tables
from grounds_pipeline.stages.upkeep import seal_record, verify_findings
from grounds_pipeline.storage.compaction import compact

RUNNING = dg.DefaultScheduleStatus.RUNNING


@dg.schedule(
    job=jobs.audit,
    cron_schedule="0 6 * * *",
    execution_timezone="UTC",
    default_status=RUNNING,
)
def daily_audit(
    context: dg.ScheduleEvaluationContext, store: StoreResource
) -> list[dg.RunRequest] | dg.SkipReason:
    """Audits each docket that its cadence makes due, and finishes what earlier days left."""
    with open_context(store.settings()) as run:
        if reason := why_idle(run):
            return dg.SkipReason(reason)
        # Not the tick's own date: after an outage, that day's questions can no longer be asked.
        today = run.clock().date()
        due, left = due_dockets(run, today), unfinished(run, today)
        audits = unattended_audits(context.instance, run, due, left, "schedule")
        return audits or dg.SkipReason("No docket is due.")


def _upkeep(name: str, cron: str, task: Callable[[Context], object]) -> dg.ScheduleDefinition:
    @dg.op(name=f"{name}_step")
    def step(context: dg.OpExecutionContext, work: dg.ResourceParam[Work]) -> None:
        context.log.info(f"{name}: {task(work.context)}")

    @dg.job(name=name, description=task.__doc__)
    def job() -> None:
        step()

    return dg.ScheduleDefinition(
        job=job, cron_schedule=cron, execution_timezone="UTC", default_status=RUNNING
    )


def _send_digest(context: Context) -> int:
    """Queues the week's digests and sends them."""
    queue_digest(context)
    return send_alerts(context)


def _compact(context: Context) -> dict[str, list[str]]:
    """Mends any damaged table, and merges each closed month of a table into one file."""
    mend_all_tables(context)
    return compact(context.store.folder, context.clock().date())


SCHEDULES = [
    daily_audit,
    _upkeep("seal_record", "5 0 * * *", seal_record),
    _upkeep("verify_findings", "0 2 * * *", verify_findings),
    _upkeep("compact_months", "0 4 * * *", _compact),
    _upkeep("recheck_links", "0 3 * * *", recheck_links),
    _upkeep("weekly_digest", "0 12 * * 1", _send_digest),
]
