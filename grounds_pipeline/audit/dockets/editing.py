"""Changing the fields of a docket's file, with its comments and layout kept."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from grounds_pipeline.audit.dockets.fields import field_name
from grounds_pipeline.audit.dockets.files import (
    asked_markets,
    read_docket,
    register_beside,
    roster_of,
)
from grounds_pipeline.audit.dockets.schema import DocketError, docket_from, entered_docket
from grounds_pipeline.audit.dockets.writing import locked, write_atomically, written_fields
from grounds_pipeline.audit.dockets.yamledits import entries_of, with_field
from grounds_pipeline.audit.dockets.yamlfiles import parse_yaml
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.dockets import Docket, Fact, Market
from grounds_pipeline.core.textfiles import read_text


def add_to(path: Path, field: str, values: Sequence[object]) -> bool:
    """Adds to a list, such as `collisions`, the values that it lacks."""

    def change(docket: Docket) -> Docket:
        return with_values(docket, {field: [*_as_values(docket)[field], *values]})

    return edit_docket(path, change)


def add_fact(path: Path, fact: Fact) -> None:
    """A fact in the same words is left as it is, with its date."""

    def change(docket: Docket) -> Docket:
        known = any(each.text == fact.text for each in docket.facts)
        return docket if known else docket.model_copy(update={"facts": (*docket.facts, fact)})

    edit_docket(path, change)


def remove_fact(path: Path, text: str) -> bool:
    """Whether it was there."""

    def change(docket: Docket) -> Docket:
        facts = tuple(fact for fact in docket.facts if fact.text != text)
        return docket.model_copy(update={"facts": facts})

    return edit_docket(path, change)


def edit_docket(path: Path, change: Callable[[Docket], Docket]) -> bool:
    """Makes the file say what `change` gives for the docket in it. True if that is a change."""
    with locked(path.parent):
        before = read_docket(path)
        after = change(before)
        if after.name != before.name:
            if before.name in register_beside(path.parent).bodies:
                raise DocketError(
                    ["name: has a history. To keep it, change it with `grounds docket rename`."]
                )
            roster_of(path.parent, without=path).require_free(after)
        if after != before:
            write_atomically(path.resolve(), edited_text(path, before, after))
        return after != before


def with_values(docket: Docket, values: Mapping[str, object]) -> Docket:
    """A market that the docket has stays as it is. Any other is a new one."""
    named = {field_name(key, Docket.model_fields) or key: value for key, value in values.items()}
    return entered_docket(_as_values(docket) | named, docket.markets).once_called(docket.formerly)


def edited_text(path: Path, before: Docket, after: Docket) -> str:
    """The text of the file, which says `before`, once it says `after`."""
    text, wanted = read_text(path), written_fields(after)
    written = parse_yaml(text)
    keys = {field_name(key, Docket.model_fields): key for key in _keys(written)}
    asked = asked_markets(register_beside(path.parent), before.name)
    if docket_from(written, asked).model_dump() != before.model_dump():
        raise InputError(f"{path}: was changed in the meantime. Try again.")
    for field in Docket.model_fields:
        if getattr(before, field) != getattr(after, field):
            try:
                meaning = _meaning(before.name, field, asked)
                text = with_field(text, keys.get(field, field), wanted.get(field), meaning)
            except (yaml.YAMLError, InputError):
                break
    with suppress(InputError):
        if docket_from(parse_yaml(text), asked).model_dump() == after.model_dump():
            return text
    raise InputError(f"{path}: cannot be edited safely. Make the change by hand.")


def _keys(written: object) -> list[str]:
    return list(written) if isinstance(written, dict) else []


def _meaning(name: str, field: str, asked: Sequence[Market]) -> Callable[[object], list[object]]:
    def read(entry: object) -> list[object]:
        docket = docket_from({"name": name, field: entry}, asked)
        return entries_of(written_fields(docket).get(field))

    return read


def _as_values(docket: Docket) -> dict[str, Any]:
    return docket.model_dump(mode="json") | {"markets": docket.markets}
