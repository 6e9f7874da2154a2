"""A client's findings, each with the evidence behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from grounds_pipeline.records.findings import Finding, Moment, State
from grounds_pipeline.web.views.exhibits import Exhibit

RESTING = frozenset({State.DISMISSED, State.NOT_SEEN_LATELY})
"""The states in which a finding asks nothing of the reader."""


@dataclass(frozen=True)
class Case:
    finding: Finding
    exhibit: Exhibit | None
    """Unset while a run is rewriting the tables of its date."""
    timeline: Sequence[Moment] = ()
