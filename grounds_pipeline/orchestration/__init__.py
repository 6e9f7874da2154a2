"""Dagster's view of the stages: assets, checks, jobs, sensors and schedules."""
