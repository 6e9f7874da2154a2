"""The folder of docket files."""

import os
import re
import uuid
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import yaml

from grounds_pipeline.docket.folding import did_you_mean, slug, tidy
from grounds_pipeline.docket.markets import DEFAULT_MARKETS, market_as_written
from grounds_pipeline.docket.schema import DocketError, docket_from
from grounds_pipeline.docket.yamlfiles import read_yaml
from grounds_pipeline.errors import InputError
from grounds_pipeline.records.dockets import Docket

_SUFFIXES = (".yaml", ".yml")
# At up to four bytes a character, this stays under the 255 bytes that a file name may have.
_MAX_STEM = 56
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def read_docket(path: Path) -> Docket:
    try:
        return docket_from(read_yaml(path))
    except DocketError as error:
        raise InputError(error.at(path)) from None


def scan_dockets(folder: Path) -> tuple[list[Docket], list[str]]:
    """The good dockets, in order of file name, and one message for each bad file."""
    good, bad = _scan(folder)
    return list(good.values()), list(bad.values())


def load_dockets(folder: Path) -> list[Docket]:
    dockets, faults = scan_dockets(folder)
    if faults:
        raise InputError("\n".join(faults))
    return dockets


def find_docket(folder: Path, name: str) -> Docket:
    """By its name or its file's stem. Mistakes in other files do not matter."""
    return locate_docket(folder, name)[1]


def locate_docket(folder: Path, name: str) -> tuple[Path, Docket]:
    good, bad = _scan(folder)
    for spelling in (name_key, slug):
        wanted = spelling(name)
        found = [(path, docket) for path, docket in good.items() if spelling(docket.name) == wanted]
        found = found or [
            (path, docket)
            for path, docket in good.items()
            if wanted in (spelling(path.stem), spelling(path.name))
        ]
        if len(found) == 1:
            return found[0]
        if found:
            names = " or ".join(f'"{docket.name}"' for _, docket in found)
            raise InputError(f'"{name}" could be {names}. Give the exact name.')
        if faults := [fault for path, fault in bad.items() if spelling(path.stem) == wanted]:
            raise InputError("\n".join(faults))
    fix = "Add one with `grounds docket add NAME`."
    if good:
        fix = did_you_mean(name, (docket.name for docket in good.values()), "dockets")
    raise InputError("\n".join([f'no docket named "{name}" in {folder}. {fix}', *bad.values()]))


def name_key(name: str) -> str:
    """Two dockets whose names have one key are the same docket twice."""
    return tidy(name).casefold()


def save_docket(folder: Path, docket: Docket) -> Path:
    """Writes a new file. A docket that is there already must be identical, and is left alone."""
    return save_dockets(folder, [docket])[0]


def save_dockets(folder: Path, dockets: Sequence[Docket]) -> list[Path]:
    """Saves them all or, after an error, none."""
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        saved = saved_by_name(folder)
        paths, created = [], []
        try:
            for docket in dockets:
                if fault := clash(saved, docket):
                    raise InputError(fault)
                key = name_key(docket.name)
                if key not in saved:
                    saved[key] = (_free_path(folder, docket.name), docket)
                    created.append(saved[key][0])
                    write_atomically(saved[key][0], docket_yaml(docket))
                paths.append(saved[key][0])
        except BaseException:
            for path in created:
                path.unlink(missing_ok=True)
            raise
    return paths


def saved_by_name(folder: Path) -> dict[str, tuple[Path, Docket | None]]:
    """The file that each name has, by `name_key`, with its docket if the file is good."""
    good, bad = _scan(folder)
    saved: dict[str, tuple[Path, Docket | None]] = {_name_in(path): (path, None) for path in bad}
    return saved | {name_key(docket.name): (path, docket) for path, docket in good.items()}


def clash(saved: dict[str, tuple[Path, Docket | None]], docket: Docket) -> str | None:
    """Why the docket cannot be saved beside those, if it cannot."""
    path, existing = saved.get(name_key(docket.name)) or saved.get(slug(docket.name), (None, None))
    if path is None or existing == docket_from(_as_written(docket)):
        return None
    if existing is not None and name_key(existing.name) != name_key(docket.name):
        return None
    return f'"{docket.name}" already has a different docket, {path}. Edit or delete that file.'


def docket_yaml(docket: Docket) -> str:
    """The docket as a person would write it, without the fields left at their defaults."""
    fields = _as_written(docket)
    docket_from(fields)  # A docket made in code must not become a file that cannot be read.
    return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=10_000)


def write_atomically(path: Path, text: str) -> None:
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _as_written(docket: Docket) -> dict[str, object]:
    fields = docket.model_dump(mode="json", exclude_defaults=True)
    if docket.markets in ((), DEFAULT_MARKETS):
        fields.pop("markets", None)
    else:
        fields["markets"] = [market_as_written(market) for market in docket.markets]
    return fields


def _free_path(folder: Path, name: str) -> Path:
    stem = slug(name)[:_MAX_STEM].rstrip("-") or "docket"
    if _WINDOWS_DEVICES.fullmatch(stem):
        stem += "-docket"
    taken = {path.stem.casefold() for path in folder.iterdir()}
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 3))
    return folder / f"{next(free for free in (stem, *numbered) if free not in taken)}.yaml"


def _name_in(path: Path) -> str:
    """The name in a bad file or, where even that cannot be read, its stem."""
    try:
        written = read_yaml(path)
    except InputError:
        return path.stem
    return name_key(str(written.get("name", path.stem))) if isinstance(written, dict) else path.stem


def _scan(folder: Path) -> tuple[dict[Path, Docket], dict[Path, str]]:
    good: dict[Path, Docket] = {}
    bad: dict[Path, str] = {}
    files: defaultdict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        # Editors and macOS leave hidden files with the same ending.
        if path.suffix.lower() not in _SUFFIXES or path.name.startswith((".", "~")):
            continue
        try:
            good[path] = read_docket(path)
            files[name_key(good[path].name)].append(path)
        except InputError as error:
            bad[path] = str(error)
    for paths in files.values():
        for path in paths if len(paths) > 1 else ():
            others = ", ".join(other.name for other in paths if other != path)
            name = good.pop(path).name
            bad[path] = f'{path}: name: "{name}" is also the name in {others}. Keep one file.'
    return good, bad
