"""Preparing, while the server is idle, what the first reader of a page would wait for."""

import gc
import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from grounds_pipeline.audit.dockets.files import scan_dockets
from grounds_pipeline.core.errors import GroundsError
from grounds_pipeline.core.text.language import language_of
from grounds_pipeline.reports.dossier.past import day_stamps, past_of
from grounds_pipeline.storage.standstill import serving
from grounds_pipeline.storage.store import Store
from grounds_pipeline.watch.review.waiting import queue_entries
from grounds_pipeline.web.rendering import PAGES

log = logging.getLogger(__name__)

LOOK_SECONDS = 60


def warm(store: Store, entities: Iterable[str]) -> None:
    language_of("loads its model")
    PAGES.compile()
    if not gc.get_freeze_count():
        gc.freeze()  # Or each page's collections would walk every library that is loaded.
    queue_entries(store)
    for entity in entities if store.folder.writable else ():
        past_of(store, entity)


@contextmanager
def kept_warm(store: Store) -> Iterator[None]:
    """At the start, and whenever the tables have changed and then been left alone."""
    stop = threading.Event()

    def watch() -> None:
        warmed = last = None
        while not stop.is_set():
            try:
                stamps = day_stamps(store)
                if stamps != warmed and last in (None, stamps):
                    warmed = stamps
                    with serving(store.folder):
                        dockets = scan_dockets(store.folder.dockets)[0]
                        warm(store, (docket.name for docket in dockets if not stop.is_set()))
                last = stamps
            except (GroundsError, OSError) as error:
                log.warning("Some pages could not be prepared: %s", error)
            stop.wait(LOOK_SECONDS)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
