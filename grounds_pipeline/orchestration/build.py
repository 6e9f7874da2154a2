"""Assembles what Dagster loads."""

import dagster as dg

from grounds_pipeline.orchestration import jobs
from grounds_pipeline.orchestration.checks import ASSET_CHECKS
from grounds_pipeline.orchestration.date_assets import DATE_ASSETS
from grounds_pipeline.orchestration.health import HEALTH_SENSORS
from grounds_pipeline.orchestration.market_assets import MARKET_ASSETS, dockets
from grounds_pipeline.orchestration.resources import work_resource
from grounds_pipeline.orchestration.schedules import SCHEDULES
from grounds_pipeline.orchestration.sensors import SENSORS


def build_definitions(work: dg.ResourceDefinition = work_resource) -> dg.Definitions:
    return dg.Definitions(
        assets=[dockets, *MARKET_ASSETS, *DATE_ASSETS],
        asset_checks=ASSET_CHECKS,
        jobs=[jobs.audit_market, jobs.conclude],
        schedules=SCHEDULES,
        sensors=[*SENSORS, *HEALTH_SENSORS],
        resources={"work": work},
        # A process for each step costs ten times the run. Runs are what go in parallel.
        executor=dg.in_process_executor,
    )
