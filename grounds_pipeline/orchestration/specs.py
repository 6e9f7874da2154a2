"""What the UI shows of a table, taken from its declaration."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dagster as dg

from grounds_pipeline.orchestration.partitions import PARTITIONS
from grounds_pipeline.records.tables import declared_tables
from grounds_pipeline.store.columns import columns_of

Results = Iterator[dg.MaterializeResult[Any]]


def table_spec(
    table: str, group: str, after: Sequence[str | dg.AssetDep] = (), *, partitioned: bool = True
) -> dg.AssetSpec:
    model = declared_tables()[table]
    columns = [dg.TableColumn(c.name, c.type, c.meaning) for c in columns_of(model)]
    return dg.AssetSpec(
        table,
        deps=after,
        description=inspect.getdoc(model),
        group_name=group,
        kinds={"duckdb", "parquet"},
        metadata={"dagster/column_schema": dg.TableSchema(columns), "dagster/table_name": table},
        partitions_def=PARTITIONS if partitioned else None,
        # A date on which nothing was captured stays a gap.
        skippable=True,
    )


def results(context: dg.AssetExecutionContext, counts: Mapping[str, int]) -> Results:
    """A materialization, with its row count, for each table of this step that was written."""
    for key in context.assets_def.asset_deps:
        if key in context.selected_asset_keys and key.path[-1] in counts:
            yield dg.MaterializeResult(
                asset_key=key, metadata={"dagster/row_count": counts[key.path[-1]]}
            )
