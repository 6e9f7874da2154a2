"""The append-only log of events: a file of JSON lines for each UTC day, indexed in the ledger.

Each line holds, as `previous`, the SHA-256 of the line before it without its line end. The
chain runs on from file to file: a day opens with a `seal`, which closes the day before.
"""

import datetime as dt
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import add
from pathlib import Path

import sqlalchemy as sa

from grounds_pipeline.clock import Clock
from grounds_pipeline.errors import GroundsError
from grounds_pipeline.hashing import sha256
from grounds_pipeline.records.events import Call, Event
from grounds_pipeline.store.accounts import Accounts, Amount, billed, charge
from grounds_pipeline.store.atomic import sync
from grounds_pipeline.store.head import LOST, NOTHING_YET, Head, hash_at, read_head, write_head
from grounds_pipeline.store.ledger import Ledger, cursors, entries, totals

_KEYS_PER_QUERY = 500

# Built once: each append runs these under the ledger's lock, and building costs the most.
_LATEST_DAY = sa.select(sa.func.max(cursors.c.day))
_CURSOR = cursors.select().where(cursors.c.day == sa.bindparam("of"))
_ADD_CURSOR = cursors.insert().values(day=sa.bindparam("of"))
_MOVE_CURSOR = cursors.update().where(cursors.c.day == sa.bindparam("of"))
_ADD_ENTRIES = entries.insert()

Position = tuple[str, int]
"""A place in the record: a day's file and an offset in it."""
START: Position = ("", -1)


class DamagedRecordError(GroundsError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} has changed since it was written. Run `grounds verify --offline` to see "
            "where, and restore the file from a backup."
        )


class EventLog:
    def __init__(self, folder: Path, ledger: Ledger, clock: Clock) -> None:
        self._folder, self._ledger, self._clock = folder, ledger, clock
        self._catch_up()

    def append(self, events: Sequence[Event]) -> None:
        """Returns once the events are on disk."""
        if events:
            with self._ledger.writing() as connection:
                self._write(connection, events)

    def seal(self) -> None:
        """Close the last day if it is over. Otherwise the next entry does, whenever it comes."""
        with self._ledger.writing() as connection:
            self._write(connection, [])

    def find(
        self,
        kind: str,
        *,
        keys: Iterable[str] | None = None,
        date: dt.date | None = None,
        since: dt.date | None = None,
        until: dt.date | None = None,
        market: str | None = None,
        entity: str | None = None,
    ) -> list[Event]:
        """The events that meet every given condition, oldest first. Date bounds are inclusive."""
        query = sa.select(entries.c.day, entries.c.start, entries.c.length, entries.c.key)
        equal = {"kind": kind, "date": date, "market": market, "entity": entity}
        query = query.where(*(entries.c[c] == str(v) for c, v in equal.items() if v is not None))
        if since:
            query = query.where(entries.c.date >= since.isoformat())
        if until:
            query = query.where(entries.c.date <= until.isoformat())
        queries = [query]
        if keys is not None:
            wanted = sorted(set(keys))
            queries = [
                query.where(entries.c.key.in_(wanted[first : first + _KEYS_PER_QUERY]))
                for first in range(0, len(wanted), _KEYS_PER_QUERY)
            ]
        with self._ledger.reading() as connection:
            places = sorted(tuple(row) for part in queries for row in connection.execute(part))
        return list(self._load(places))

    def after(
        self, position: Position, kind: str, *, entity: str, date: dt.date
    ) -> tuple[list[Event], Position]:
        """An entity's events of one date written past a position, and the new position."""
        query = sa.select(entries.c.day, entries.c.start, entries.c.length, entries.c.key).where(
            entries.c.kind == kind,
            entries.c.entity == entity,
            entries.c.date == date.isoformat(),
            sa.tuple_(entries.c.day, entries.c.start) > position,
        )
        with self._ledger.reading() as connection:
            places = sorted(tuple(row) for row in connection.execute(query))
        return list(self._load(places)), places[-1][:2] if places else position

    def dates(self, kind: str, *, entity: str) -> Iterator[dt.date]:
        """The dates on which an entity has events of a kind, newest first, looked up as needed."""
        query = sa.select(sa.func.max(entries.c.date))
        query = query.where(entries.c.kind == kind, entries.c.entity == entity)
        found = dt.date.max.isoformat()
        while True:
            with self._ledger.reading() as connection:
                found = connection.scalar(query.where(entries.c.date < found)) or ""
            if not found:
                return
            yield dt.date.fromisoformat(found)

    def partitions(
        self, kind: str, *, since: dt.date | None = None
    ) -> dict[tuple[dt.date, str], int]:
        """How many events of a kind each date and market has."""
        query = (
            sa.select(entries.c.date, entries.c.market, sa.func.count())
            .where(entries.c.kind == kind, entries.c.date >= (since or dt.date.min).isoformat())
            .group_by(entries.c.date, entries.c.market)
            .order_by(entries.c.date, entries.c.market)
        )
        with self._ledger.reading() as connection:
            rows = connection.execute(query).all()
        return {(dt.date.fromisoformat(date), market): count for date, market, count in rows}

    def holding(self, field: str, value: str) -> Iterator[Event]:
        """Events with this field and value at any depth, newest day first. It is a full scan."""
        needle = json.dumps({field: value}, separators=(",", ":"))[1:-1].encode()
        for path in sorted(self._folder.glob("*.jsonl"), reverse=True):
            with path.open("rb") as file:
                yield from filter(None, (_parse(line) for line in file if needle in line))

    def reindex(self) -> None:
        """Rebuild the ledger's index and totals from the record."""
        with self._ledger.writing() as connection:
            for table in (entries, cursors, totals):
                connection.execute(table.delete())
            for path in sorted(self._folder.glob("*.jsonl")):
                self._index(connection, path.stem)

    def _path(self, day: str) -> Path:
        return self._folder / f"{day}.jsonl"

    def _write(self, connection: sa.Connection, events: Sequence[Event]) -> None:
        now = self._clock()
        latest = connection.scalar(_LATEST_DAY) or ""
        # A worker whose clock is behind must not reopen a closed day.
        day = max(now.date().isoformat(), latest)
        size, head = self._index(connection, day)
        last_day, head = self._end_of_chain(connection, day, head)
        if not size and last_day and last_day < day:
            events = [Event(kind="seal", key=last_day, body={}), *events]
        if not events:
            return
        lines = []
        for event in events:
            fields = event.model_copy(update={"at": now}).model_dump(mode="json")
            lines.append(json.dumps(fields | {"previous": head}, separators=(",", ":")).encode())
            head = sha256(lines[-1])
        with self._path(day).open("ab") as file:
            file.truncate(size)  # Drops a line that a kill or a full disk left unfinished.
            file.write(b"".join(line + b"\n" for line in lines))
            file.flush()
            os.fsync(file.fileno())
        if not size:
            sync(self._folder)
        end, _ = self._index(connection, day)
        length = len(lines[-1])
        written = Head(head, day, end - length - 1, length)
        write_head(self._folder, written, afresh=read_head(self._folder) is None)

    def _end_of_chain(self, connection: sa.Connection, day: str, head: str) -> tuple[str, str]:
        """The day and hash of the entry that the next one follows."""
        if not head:
            for path in sorted(self._folder.glob("*.jsonl"), reverse=True):
                if head := self._index(connection, day := path.stem)[1]:
                    break
        noted = read_head(self._folder)
        if noted is None and head:
            return day, LOST
        if noted is None:
            write_head(self._folder, NOTHING_YET, afresh=True)
        elif noted != NOTHING_YET and hash_at(self._path(noted.day), *noted[2:]) != noted.hash:
            # Following the entry that is gone keeps the gap in the chain, for `grounds verify`.
            return noted.day, noted.hash
        return (day, head) if head else ("", "")

    def _load(self, places: Iterable[tuple[str, int, int, str]]) -> Iterator[Event]:
        for day, of_day in groupby(places, key=lambda place: place[0]):
            with self._path(day).open("rb") as file:
                for _, start, length, key in of_day:
                    file.seek(start)
                    event = _parse(file.read(length))
                    if event is None or event.key != key:
                        raise DamagedRecordError(self._path(day))
                    yield event

    def _catch_up(self) -> None:
        """Index what a killed run left out, and start again if another folder was indexed."""
        with self._ledger.writing() as connection:
            known = {row.day: row for row in connection.execute(cursors.select())}
            sizes = {path.stem: path.stat().st_size for path in self._folder.glob("*.jsonl")}
            fits = all(sizes.get(day, -1) >= cursor.size for day, cursor in known.items())
            if fits and known:
                fits = self._last_indexed_hash(connection, max(known)) == known[max(known)].head
            if fits:
                for day, size in sorted(sizes.items()):
                    if day not in known or size > known[day].size:
                        self._index(connection, day)
        if not fits:
            self.reindex()

    def _last_indexed_hash(self, connection: sa.Connection, day: str) -> str:
        query = entries.select().where(entries.c.day == day).order_by(entries.c.start.desc())
        last = connection.execute(query.limit(1)).first()
        return hash_at(self._path(day), last.start, last.length) if last else ""

    def _index(self, connection: sa.Connection, day: str) -> tuple[int, str]:
        """Index a day's new whole lines, and give their end and the hash of the last."""
        cursor = connection.execute(_CURSOR, {"of": day}).first()
        size, head = (cursor.size, cursor.head) if cursor else (0, "")
        path = self._path(day)
        on_disk = path.stat().st_size if path.exists() else 0
        if on_disk < size:
            raise DamagedRecordError(path)
        if on_disk == size:
            return size, head
        rows = []
        spent: dict[str, Amount] = {}
        with path.open("rb") as file:
            file.seek(size)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                # A damaged line is left for `grounds verify` to report.
                if event := _parse(line):
                    place = {"day": day, "start": size, "length": len(line) - 1}
                    labels = event.model_dump(include={"kind", "key", "market", "entity"})
                    rows.append(place | labels | {"date": str(event.date or "")})
                    _count_spend(spent, event)
                size, head = size + len(line), sha256(line[:-1])
        if rows:
            connection.execute(_ADD_ENTRIES, rows)
        charge(connection, spent)
        move = _MOVE_CURSOR if cursor else _ADD_CURSOR
        connection.execute(move, {"of": day, "size": size, "head": head})
        return size, head


def _parse(line: bytes) -> Event | None:
    try:
        fields = json.loads(line)
        del fields["previous"]
        event = Event.model_validate(fields)
        if event.kind == "call":
            event.read(Call)  # The index counts its spend, and must outlast a damaged one.
    except (ValueError, KeyError, TypeError):
        return None
    return event


def _count_spend(spent: dict[str, Amount], event: Event) -> None:
    if event.kind == "call":
        call = event.read(Call)
        if any(amount := billed(call.receipt)):
            for account in Accounts.of(call.audit_id, event.entity, call.receipt.requested_at):
                spent[account] = Amount(*map(add, spent.get(account, Amount()), amount))
