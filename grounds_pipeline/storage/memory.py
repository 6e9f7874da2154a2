"""Model outputs that are kept, so that nothing is judged twice."""

from collections.abc import Sequence

from grounds_pipeline.core.records.events import Event
from grounds_pipeline.storage.seam import Entries

_HELD = 20_000
"""At least this many of the latest outputs that are not written stay in memory: hours of work."""


class StoredMemory:
    """What it has no entries to write to, or may not write, is held by the process."""

    def __init__(
        self, entries: Entries | None = None, *, writable: bool = True, entity: str = ""
    ) -> None:
        self._entries, self._writable = entries, writable
        self.entity = entity
        """The client under which they are filed, so that they are erased with it."""
        self._unwritten: dict[str, str] = {}
        self._older: dict[str, str] = {}

    def recall(self, keys: Sequence[str]) -> dict[str, str]:
        held = (self._unwritten, self._older)
        known = {key: each[key] for each in held for key in keys if key in each}
        found = self._entries.find("judgement", keys=keys) if self._entries else []
        # Where two workers judged one case at once, the first answer stands.
        stored = {event.key: event.body["output"] for event in reversed(found)}
        own = {event.key for event in found if event.entity in ("", self.entity)}
        if self.entity and (borrowed := {k: v for k, v in stored.items() if k not in own}):
            self.remember(borrowed)  # Or they would go when the other client is erased.
        return known | stored

    def remember(self, values: dict[str, str]) -> None:
        if self._entries and self._writable:
            self._entries.append(
                [
                    Event(kind="judgement", key=k, entity=self.entity, body={"output": v})
                    for k, v in values.items()
                ]
            )
        else:
            self._unwritten |= values
            if len(self._unwritten) >= _HELD:
                self._older, self._unwritten = self._unwritten, {}
