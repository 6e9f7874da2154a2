"""The stored-data checks, as blocking asset checks."""

import datetime as dt
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import dagster as dg

from grounds_pipeline.orchestration.partitions import PARTITIONS, partition_of
from grounds_pipeline.orchestration.resources import Work
from grounds_pipeline.stages.checks import CHECKS
from grounds_pipeline.store.store import Store

Check = Callable[[Store, dt.date, str], list[str]]
SHOWN = 50


def _evidence(faults: Sequence[str]) -> dict[str, dg.MetadataValue[Any]]:
    return {
        "offending_rows": dg.MetadataValue.int(len(faults)),
        "examples": dg.MetadataValue.text("\n".join(faults[:SHOWN])),
    }


def _definition(table: str, checks: Sequence[Check]) -> dg.AssetChecksDefinition:
    with warnings.catch_warnings(action="ignore", category=dg.PreviewWarning):
        specs = [
            dg.AssetCheckSpec(
                check.__name__,
                asset=table,
                description=check.__doc__,
                blocking=True,
                partitions_def=PARTITIONS,
            )
            for check in checks
        ]

    @dg.multi_asset_check(name=f"check_{table}", specs=specs)
    def evaluate(
        context: dg.AssetCheckExecutionContext, work: dg.ResourceParam[Work]
    ) -> Iterator[dg.AssetCheckResult]:
        keys = context.op_execution_context.partition_keys
        work.lease(map(partition_of, keys))
        for check, spec in zip(checks, specs, strict=True):
            found = {key: check(work.context.store, *partition_of(key)) for key in keys}
            faults = [f"{key}: {fault}" for key in keys for fault in found[key]]
            yield dg.AssetCheckResult(
                check_name=spec.name, passed=not faults, metadata=dict(_evidence(faults))
            )
            # Dagster leaves each partition of a range run as "planned" unless it is told.
            for key in () if context.op_execution_context.has_partition_key else keys:
                context.instance.report_runless_asset_event(
                    dg.AssetCheckEvaluation(
                        asset_key=spec.asset_key,
                        check_name=spec.name,
                        passed=not found[key],
                        metadata=_evidence(found[key]),
                        partition=key,
                    )
                )

    return evaluate


ASSET_CHECKS = [_definition(table, checks) for table, checks in CHECKS.items()]
