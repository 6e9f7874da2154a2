"""Sensors that watch Grounds itself. They spend nothing."""

import dagster as dg

from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.orchestration.liveness import is_alive
from grounds_pipeline.orchestration.options import RunOrigin, origin_of
from grounds_pipeline.orchestration.resources import StoreResource
from grounds_pipeline.orchestration.restarts import awaiting_restart
from grounds_pipeline.orchestration.sensors import INTERVAL_SECONDS, RUNNING
from grounds_pipeline.reports.mail.mailboxes import send_alerts
from grounds_pipeline.stages.alerts import queue_alerts, raise_health_alert
from grounds_pipeline.stages.context import Permit, open_context
from grounds_pipeline.stages.unattended import limit_alerts, moved_alert
from grounds_pipeline.watch.switch import switch_of


@dg.sensor(minimum_interval_seconds=INTERVAL_SECONDS, default_status=RUNNING)
def killed_run(context: dg.SensorEvaluationContext) -> dg.SkipReason:
    """Fails a run whose process is gone, and sees to it that Dagster starts it again."""
    instance, settings = context.instance, load_settings()
    started = instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.STARTED]))
    missing = [run for run in started if not is_alive(settings, run.run_id)]
    # Twice in a row, since a run has no lock in its first and last moments.
    seen_before = (context.cursor or "").split()
    killed = [run for run in missing if run.run_id in seen_before]
    waiting = awaiting_restart(instance)
    for run in killed:
        instance.report_run_failed(run, "The process that was running it is gone.")
    for run in waiting:
        if run.run_id in seen_before:
            instance.report_run_failed(run, "It has not been started again yet.")
    context.update_cursor(" ".join(run.run_id for run in [*missing, *waiting]) or "none")
    return dg.SkipReason(f"{len(killed)} of {len(started)} started runs had been killed.")


@dg.run_failure_sensor(
    minimum_interval_seconds=INTERVAL_SECONDS,
    default_status=RUNNING,
    monitor_all_code_locations=True,
)
def failed_run(context: dg.RunFailureSensorContext, store: StoreResource) -> None:
    """Raises a health alert, once a day for each job."""
    failed = context.dagster_run
    if origin_of(failed) is not RunOrigin.BACKFILL:
        with open_context(store.settings(), Permit(alerts=True)) as run:
            # Only Grounds' own messages, which hold no key.
            steps = (event.step_failure_data for event in context.get_step_failure_events())
            said = (step.user_failure_data.description for step in steps if step.user_failure_data)
            lead = f"The {failed.job_name} run {failed.run_id} failed."
            text = "\n".join([lead, *dict.fromkeys(filter(None, said))])
            raise_health_alert(run, f"run {failed.job_name} {run.clock().date()}", text)


@dg.sensor(minimum_interval_seconds=2 * INTERVAL_SECONDS, default_status=RUNNING)
def alert_outbox(store: StoreResource) -> dg.SkipReason:
    """Sends the alerts that a crash or a failed delivery left waiting, and tells of limits."""
    with open_context(store.settings(), Permit(alerts=True)) as run:
        if switch_of(run.store).is_elsewhere(run.store.folder):
            queue_alerts(run, [notice := moved_alert(run)])
            send_alerts(run, only=notice.alert_id)
            return dg.SkipReason(notice.text)
        queue_alerts(run, limit_alerts(run))
        return dg.SkipReason(f"{send_alerts(run)} delivered.")


HEALTH_SENSORS = [killed_run, failed_run, alert_outbox]
