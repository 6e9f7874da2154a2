"""What Dagster loads."""

from grounds_pipeline.orchestration.build import build_definitions

defs = build_definitions()
