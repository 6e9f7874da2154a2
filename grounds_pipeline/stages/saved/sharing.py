"""One object for each distinct reading of a source, however many claims it is cited for.

An answer that lists its sources at the end holds every claim against all of them.
"""

from typing import TypeVar, cast

from grounds_pipeline.core.records.base import Record

R = TypeVar("R", bound=Record)


class SharedRecords:
    def __init__(self) -> None:
        self._known: dict[Record, Record] = {}
        self._layouts: dict[type[Record], tuple[set[str], type]] = {}

    def of(self, model: type[R], fields: dict[str, object]) -> R:
        """The record with these values, all of which are given and are valid already."""
        # Field names of its own would be most of a record's size, once in the set of those given
        # and once as its keys. Python holds the keys once for all instances of a plain class.
        if model not in self._layouts:
            self._layouts[model] = set(model.model_fields), type("Values", (), {})
        names, plain = self._layouts[model]
        record, values = model.model_construct(names, **fields), plain()
        for name, value in vars(record).items():
            setattr(values, name, value)
        object.__setattr__(record, "__dict__", vars(values))
        return cast("R", self._known.setdefault(record, record))
