"""The store as the other side may see it: what was decided, not by whom, why or at what cost."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from grounds_pipeline.core.records.base import Row
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.stages.clients.costs import without_caps
from grounds_pipeline.stages.context import Context
from grounds_pipeline.storage.events import EventLog
from grounds_pipeline.storage.folder import DataFolder
from grounds_pipeline.storage.tables import Tables

R = TypeVar("R", bound=Row)

_STAND_INS = {
    **dict.fromkeys(("who", "reviewer", "decided_by"), "[name withheld]"),
    **dict.fromkeys(("why", "decided_why"), "[reason withheld]"),
    "note": "",
}


def withholding(context: Context) -> Context:
    """At the source, so that no page or file that is built from it can let a name through."""
    store = context.store
    shown = replace(
        store,
        folder=_Unwritable(store.folder.root),
        events=_PublicEvents(store.events),
        tables=_PublicTables(store.tables),
    )
    return replace(context, store=shown)


def without_private(row: R) -> R:
    return row.model_copy(update=_stand_ins(vars(row)))


def without_costs(value: Any) -> Any:
    """A JSON value of Grounds' own. A provider's response must stay as it is, to match its hash."""
    if isinstance(value, list):
        return list(map(without_costs, value))
    if not isinstance(value, dict):
        return without_caps(value) if isinstance(value, str) else value
    return {key: None if key == "cost_usd" else without_costs(v) for key, v in value.items()}


def _stand_ins(fields: dict[str, Any]) -> dict[str, str]:
    return {name: text for name, text in _STAND_INS.items() if fields.get(name)}


class _Unwritable(DataFolder):
    """Or catching up with a decision would write the stand-ins into the tables."""

    @property
    def writable(self) -> bool:
        return False


class _PublicEvents(EventLog):
    def __init__(self, events: EventLog) -> None:
        vars(self).update(vars(events))

    def find(self, kind: str, **conditions: Any) -> list[Event]:
        found = super().find(kind, **conditions)
        return [e.model_copy(update={"body": e.body | _stand_ins(e.body)}) for e in found]


class _PublicTables(Tables):
    def __init__(self, tables: Tables) -> None:
        vars(self).update(vars(tables))

    def _read(self, model: type[R], paths: Sequence[Path], condition: str = "true") -> list[R]:
        rows = super()._read(model, paths, condition)
        return list(map(without_private, rows)) if _STAND_INS.keys() & model.model_fields else rows
