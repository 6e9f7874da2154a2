"""Keeps runs and requests from writing back a client while the whole of it is being changed."""

import fcntl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from grounds_pipeline.core.errors import InputError
from grounds_pipeline.storage.folder import DataFolder


@contextmanager
def running(folder: DataFolder) -> Iterator[None]:
    """Any number of runs at once. Each waits for a standstill to end."""
    with _gate(folder, "runs") as gate:
        fcntl.flock(gate, fcntl.LOCK_SH)
        yield


@contextmanager
def serving(folder: DataFolder) -> Iterator[None]:
    """Likewise, for work so brief that a standstill waits for it."""
    with ExitStack() as held:
        if folder.writable:
            fcntl.flock(held.enter_context(_gate(folder, "requests")), fcntl.LOCK_SH)
        yield


@contextmanager
def standstill(folder: DataFolder) -> Iterator[None]:
    if not folder.writable:
        raise InputError("The data folder cannot be written, so nothing was changed.")
    with _gate(folder, "requests") as requests, _gate(folder, "runs") as gate:
        # First, since a request may itself start a run.
        fcntl.flock(requests, fcntl.LOCK_EX)
        try:
            fcntl.flock(gate, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                "An audit or another run is in progress. Try again once it has ended."
            ) from None
        yield


def _gate(folder: DataFolder, name: str) -> IO[bytes]:
    path = folder.root / "locks" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("a+b")
