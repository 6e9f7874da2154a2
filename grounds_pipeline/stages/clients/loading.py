"""Taking in a handover. Nothing is written until all of it has been checked."""

import json
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from grounds_pipeline.audit.dockets.files import register_beside, roster_of
from grounds_pipeline.audit.dockets.roster import name_key
from grounds_pipeline.audit.dockets.schema import docket_from
from grounds_pipeline.audit.dockets.writing import docket_yaml, free_path, locked, write_atomically
from grounds_pipeline.audit.dockets.yamlfiles import parse_yaml
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.hashing import canonical_json, sha256
from grounds_pipeline.core.records.base import Record, Row
from grounds_pipeline.core.records.clients import Renaming
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.events import Call, Capture, Event
from grounds_pipeline.core.records.evidence import Fetch
from grounds_pipeline.core.records.spend import billed
from grounds_pipeline.core.records.tables import declared_tables
from grounds_pipeline.stages.clients.costs import CostRemover
from grounds_pipeline.stages.clients.footprint import is_page, is_search
from grounds_pipeline.stages.clients.handover import (
    HANDOVER_FORMAT,
    KINDS,
    MANIFEST,
    HandoverManifest,
)
from grounds_pipeline.stages.clients.unfinished import ClientChange, resumed
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.findings import derive_findings
from grounds_pipeline.storage.compaction import compact
from grounds_pipeline.storage.register import RENAME
from grounds_pipeline.storage.standstill import standstill
from grounds_pipeline.storage.store import Store

LARGEST_FILE = 500 * 2**20
"""Of one file inside a handover, which is read whole."""

_BODIES: dict[str, type[Record]] = {
    "docket": Docket,
    RENAME: Renaming,
    "capture": Capture,
    "call": Call,
}
_KEYED_BY_NAME = ("docket", RENAME, "audit", "audit_plan", "cluster_merge", "cluster_doubt")


def load_handover(context: Context, path: Path) -> HandoverManifest:
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise InputError(f"{path} is not a handover, or is cut short.") from None
    store, folder = context.store, context.store.folder
    with archive, standstill(folder), locked(folder.dockets):
        try:
            handover = _CheckedHandover(archive, shutil.disk_usage(folder.root).free)
        except (ValueError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            why = str(error).splitlines()[0][:200]
            raise InputError(
                f"{path} is not a whole handover: {why}. Nothing was loaded."
            ) from None
        manifest, name = handover.manifest, handover.manifest.name
        change = resumed(folder, "load", name)
        if change is None or change.change_id != handover.digest:
            _require_free(context, handover)
            change = ClientChange(kind="load", change_id=handover.digest, docket=handover.docket)
            change.note(folder)
        for file in handover.named("blobs/"):
            store.blobs.put(archive.read(file))
        _append(store, handover)
        for file, part in manifest.tables.items():
            rows = handover.rows(file)
            store.tables.write(
                declared_tables()[part.table], part.date, part.market, rows, entity=name
            )
        derive_findings(context, [name])
        compact(folder, context.clock().date())
        # Last, since it is a client once it has a file. Nobody here has agreed to its schedule.
        docket = handover.docket.model_copy(update={"cadence": "manual"})
        if not roster_of(folder.dockets).saved_as(name):
            write_atomically(free_path(folder.dockets, name), docket_yaml(docket))
        change.finish(folder)
    context.reread_dockets()
    return manifest


class _CheckedHandover:
    """Raises `ValueError` or `KeyError` unless it is whole, and speaks only of its own client."""

    def __init__(self, archive: zipfile.ZipFile, room: int) -> None:
        self._archive, sizes = archive, [each.file_size for each in archive.infolist()]
        if max(sizes, default=0) > LARGEST_FILE or sum(sizes) > room:
            raise ValueError("it is too large for the disk, or has a file of over 500 MB")
        written = archive.read(MANIFEST)
        if (fields := json.loads(written))["format"] != HANDOVER_FORMAT:
            raise ValueError("it was written by a later release, so upgrade Grounds")
        self.manifest, self.digest = HandoverManifest.model_validate(fields), sha256(written)[:20]
        for file in {*self.manifest.files, *self.manifest.tables, "docket.yaml"}:
            if sha256(archive.read(file)) != self.manifest.files[file]:
                raise ValueError(f"{file} does not match its hash")
        last = [
            event.read(Docket) for batch in self.batches() for event in batch if _is_docket(event)
        ]
        text = archive.read("docket.yaml").decode()
        self.docket = docket_from(parse_yaml(text), last[-1].markets if last else ())
        if self.docket.name != self.manifest.name:
            raise ValueError("its docket is another client's")
        for file in self.manifest.tables:
            self.rows(file)

    def named(self, start: str) -> list[str]:
        return [file for file in self.manifest.files if file.startswith(start)]

    def batches(self) -> Iterator[list[Event]]:
        for file in self.named("events/"):
            lines = self._archive.read(file).splitlines()
            yield [self._checked(Event.model_validate_json(line)) for line in lines]

    def rows(self, file: str) -> list[Row]:
        part, lines = self.manifest.tables[file], self._archive.read(file).splitlines()
        rows = list(map(declared_tables()[part.table].model_validate_json, lines))
        if any((row.entity, row.date) != (self.manifest.name, part.date) for row in rows):
            raise ValueError(f"{file} holds rows of another client or date")
        return rows

    def _checked(self, event: Event) -> Event:
        name = self.manifest.name
        if is_page(event):
            event.read(Fetch)
            return event
        body = event.read(_BODIES[event.kind]) if event.kind in _BODIES else None
        if (
            event.kind not in KINDS
            or event.entity != name
            or (event.kind in _KEYED_BY_NAME and event.key != name)
            or (isinstance(body, Capture) and body.request.probe.entity != name)
            or (isinstance(body, Renaming) and body.was not in self.manifest.formerly)
            or (isinstance(body, Call) and any(billed(body.receipt)))
        ):
            raise ValueError(f"it holds an entry ({event.kind[:30]}) that is not this client's")
        return event


def _is_docket(event: Event) -> bool:
    return event.kind == "docket"


def _require_free(context: Context, handover: _CheckedHandover) -> None:
    dockets, manifest = context.store.folder.dockets, handover.manifest
    register, roster = register_beside(dockets), roster_of(dockets)
    taken = set(map(name_key, (*register.bodies, *register.present_names)))
    for name in (manifest.name, *manifest.formerly):
        if (
            name_key(name) in taken
            or roster.saved_as(name)
            or context.store.events.has_entity(name)
        ):
            raise InputError(
                f'"{name}" is already a client in this data folder, or was one. Erase it first, '
                "or load into another folder with --data."
            )
    roster.require_free(handover.docket)


def _append(store: Store, handover: _CheckedHandover) -> None:
    """Less what a load that was killed has appended already."""
    name, done = handover.manifest.name, Counter[str]()
    if store.events.has_entity(name):
        done.update(_identity(e) for _, e in store.events.lines() if e and e.entity == name)
    for batch in handover.batches():
        new, ahead = list[Event](), list[Event]()
        for event in batch:
            earlier = _same_evidence(store, event)
            if done[_identity(event)]:
                done[_identity(event)] -= 1
            elif _identity(event) not in map(_identity, earlier):
                new.append(event)
                ahead += (each for each in earlier if each.entity != name)
        # The newest copy of a page or a search counts, and other clients must keep their own.
        store.events.append([*new, *map(_again, ahead)])


def _same_evidence(store: Store, event: Event) -> Sequence[Event]:
    if not (is_page(event) or is_search(event)):
        return ()
    return store.events.find(event.kind, keys=[event.key], date=event.date)


def _again(event: Event) -> Event:
    return event.model_copy(update={"body": CostRemover().value(event.body)})


def _identity(event: Event) -> str:
    return sha256(canonical_json(event.model_dump(mode="json", exclude={"at"})))
