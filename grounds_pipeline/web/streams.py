"""An audit's captures as Server-Sent Events: live as they are recorded, or replayed."""

import datetime as dt
import json
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

import anyio
from cachetools import LRUCache, cached
from starlette.concurrency import run_in_threadpool

from grounds_pipeline.audit.capture.observations import observation_of
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.events import Capture, Event
from grounds_pipeline.reports.dossier.grid import CellMark, GridEntry, entries_of, marks_of
from grounds_pipeline.stages.clients.costs import without_caps
from grounds_pipeline.storage.events import START
from grounds_pipeline.storage.store import Store
from grounds_pipeline.web.rendering import PAGES

POLL_SECONDS = 0.4
LONGEST_PAUSE_SECONDS = 1.0
"""A replay shortens to this any stretch in which no search was under way."""


class Cue(NamedTuple):
    seconds: float
    capture: Capture


class Landing(NamedTuple):
    """A whole cell and running totals, so that a reader may reconnect at any time."""

    observation_id: str
    status: str
    cell: str
    marks: list[CellMark]
    landed: int
    searches: int


class Board:
    def __init__(self, store: Store, *, replay: bool) -> None:
        self._store, self._replay = store, replay
        self._cells: dict[str, dict[str, GridEntry]] = defaultdict(dict)
        self._searches = 0

    def land(self, capture: Capture) -> Landing:
        entry = entry_of(self._store, capture)
        cell_id = entry.place.cell_id
        self._cells[cell_id][entry.observation_id] = entry
        self._searches += searches_in(capture)
        marks, landed = (
            marks_of([*self._cells[cell_id].values()]),
            sum(map(len, self._cells.values())),
        )
        return Landing(entry.observation_id, entry.outcome, cell_id, marks, landed, self._searches)

    def event(self, capture: Capture) -> str:
        fields = self.land(capture)._asdict() | {"replay": self._replay}
        fields["html"] = without_caps(PAGES.render("cell.html", marks=fields.pop("marks")))
        return f"event: capture\ndata: {json.dumps(fields)}\n\n"


# An open page asks again every few seconds, and an attempt never changes.
@cached(
    LRUCache(20_000),
    key=lambda store, capture: (store.folder.root, stable_id(capture.model_dump_json())),
    lock=threading.Lock(),
)
def entry_of(store: Store, capture: Capture) -> GridEntry:
    return entries_of([observation_of(capture, store.blobs)])[0]


def searches_in(capture: Capture) -> int:
    return sum(receipt.usage.searches for receipt in capture.receipts)


def asked(events: Sequence[Event]) -> list[Capture]:
    """Without imported answers, which were no searches."""
    captures = (event.read(Capture) for event in events)
    return [capture for capture in captures if capture.supplied is None]


def cues_of(captures: Sequence[Capture]) -> list[Cue]:
    """When each capture landed, counted from the start of the first."""
    cues, busy_until, skipped = [], 0.0, 0.0
    ordered = sorted(captures, key=lambda capture: capture.observed_at)
    for capture in ordered:
        start = (capture.observed_at - ordered[0].observed_at).total_seconds()
        skipped += max(0.0, start - busy_until - LONGEST_PAUSE_SECONDS)
        end = start + sum(receipt.latency_ms for receipt in capture.receipts) / 1000
        busy_until = max(busy_until, end)
        cues.append(Cue(end - skipped, capture))
    return sorted(cues, key=lambda cue: cue.seconds)


async def live_events(
    store: Store, entity: str, date: dt.date, stopping: Callable[[], bool]
) -> AsyncIterator[str]:
    board, position = Board(store, replay=False), START
    yield ": live\n\n"
    while not stopping():
        events, position = await run_in_threadpool(
            store.events.after, position, "capture", entity=entity, date=date
        )
        for capture in asked(events):
            yield await run_in_threadpool(board.event, capture)
        # A comment keeps a proxy from closing a quiet stream, and shows when the reader has left.
        yield ":\n\n"
        await anyio.sleep(POLL_SECONDS)


async def replayed_events(
    store: Store, captures: Sequence[Capture], speed: float, stopping: Callable[[], bool]
) -> AsyncIterator[str]:
    board, began = Board(store, replay=True), anyio.current_time()
    yield ": replay\n\n"
    for seconds, capture in cues_of(captures):
        while not stopping() and (wait := began + seconds / speed - anyio.current_time()) > 0:
            await anyio.sleep(min(wait, POLL_SECONDS))
        if stopping():
            return
        yield await run_in_threadpool(board.event, capture)
    yield "event: end\ndata: {}\n\n"
