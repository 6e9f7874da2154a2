"""One data folder, opened."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from grounds_pipeline.clock import Clock, utc_now
from grounds_pipeline.settings import Settings
from grounds_pipeline.store.accounts import Purse
from grounds_pipeline.store.blobs import Blobs
from grounds_pipeline.store.catalogue import Catalogue
from grounds_pipeline.store.events import EventLog
from grounds_pipeline.store.folder import DataFolder
from grounds_pipeline.store.ledger import Ledger
from grounds_pipeline.store.leftovers import signed_in
from grounds_pipeline.store.room import blaming_a_full_disk
from grounds_pipeline.store.tables import Tables


@dataclass(frozen=True)
class Store:
    """Safe to share among threads."""

    folder: DataFolder
    blobs: Blobs
    events: EventLog
    purse: Purse
    tables: Tables
    catalogue: Catalogue


@contextmanager
def open_store(settings: Settings, clock: Clock = utc_now) -> Iterator[Store]:
    folder = DataFolder(settings.data)
    url = settings.postgres_url.get_secret_value() if settings.postgres_url else None
    with blaming_a_full_disk(folder.root), ExitStack() as opened:
        folder.prepare()
        opened.enter_context(signed_in(folder))
        ledger = opened.enter_context(closing(Ledger(folder, url)))
        catalogue = Catalogue(folder)
        catalogue.refresh()
        yield Store(
            folder=folder,
            blobs=Blobs(folder.blobs),
            events=EventLog(folder.events, ledger, clock),
            purse=Purse(ledger),
            tables=Tables(folder, catalogue),
            catalogue=catalogue,
        )
