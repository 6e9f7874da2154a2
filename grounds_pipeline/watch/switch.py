"""The operator's switch, without which no schedule or sensor spends money.

It holds for one folder and up to one monthly limit, and both are noted as it is turned on.
"""

import socket
from collections.abc import Sequence

from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.base import Record
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.spend import Allowance
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.storage.folder import DataFolder
from grounds_pipeline.storage.store import Store

LEAST_ALLOWANCE = Allowance(searches=10_000, tokens=10_000_000)
"""Room for a first client that is added after the switch is turned on."""
PAUSED = (
    "Monitoring is paused, because this data folder was copied, moved or restored. If it is the "
    "one to watch from, run `grounds monitor on`."
)


class Switch(Record):
    """The body of a `monitoring` event. Release 0.1.0 stored only `on`."""

    on: bool = False
    place: tuple[str, ...] = ()
    """Signs of the folder in which it was last turned on. Any one of them is enough."""
    allowance: Allowance = LEAST_ALLOWANCE
    """For a month of the dockets that have no monthly cap of their own."""

    def is_elsewhere(self, folder: DataFolder) -> bool:
        return bool(self.place) and set(self.place).isdisjoint(place_of(folder))


def place_of(folder: DataFolder) -> tuple[str, str]:
    """A copy shares neither sign with its original.

    The first outlasts a rename or a new container, and the second a restore in place.
    """
    inodes = [path.stat().st_ino for path in (folder.events, folder.events.parent)]
    return stable_id(inodes), stable_id(socket.gethostname(), str(folder.root))


def switch_of(store: Store) -> Switch:
    events = store.events.find("monitoring")
    return events[-1].read(Switch) if events else Switch()


def monitoring_is_on(store: Store) -> bool:
    switch = switch_of(store)
    return switch.on and not switch.is_elsewhere(store.folder)


def monitoring_is_paused(store: Store) -> bool:
    switch = switch_of(store)
    return switch.on and switch.is_elsewhere(store.folder)


def turn_on(store: Store, allowance: Allowance) -> None:
    _note(store, Switch(on=True, place=place_of(store.folder), allowance=allowance))


def turn_off(store: Store) -> None:
    _note(store, switch_of(store).model_copy(update={"on": False}))


def monthly_limit(settings: Settings, dockets: Sequence[Docket], allowance: Allowance) -> Allowance:
    """The month's total at which unattended runs stop. A cap that a person set is agreed to."""

    def of(unit: str) -> int:
        name = f"{unit}_per_month"
        overall: int | None = getattr(settings, name)
        own = sum(getattr(docket.caps, name) or 0 for docket in dockets)
        return getattr(allowance, unit) + own if overall is None else overall

    return Allowance(searches=of("searches"), tokens=of("tokens"))


def _note(store: Store, switch: Switch) -> None:
    if switch != switch_of(store):
        store.events.append([Event.of("monitoring", "switch", switch)])
