"""One data folder, opened."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from grounds_pipeline.clock import Clock, utc_now
from grounds_pipeline.settings import Settings
from grounds_pipeline.store.accounts import Purse
from grounds_pipeline.store.blobs import Blobs
from grounds_pipeline.store.catalogue import Catalogue
from grounds_pipeline.store.events import EventLog
from grounds_pipeline.store.folder import DataFolder
from grounds_pipeline.store.ledger import Ledger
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
    folder.prepare()
    url = settings.postgres_url
    with closing(Ledger(folder, url.get_secret_value() if url else None)) as ledger:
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
