"""Which entries of the record belong to one client alone."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from grounds_pipeline.audit.dockets.spellings import spelling_of
from grounds_pipeline.core.hashing import canonical_json, sha256
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.events import Call, Event
from grounds_pipeline.core.records.spend import Accounts, Amount, billed
from grounds_pipeline.core.text.folding import fold, slug
from grounds_pipeline.stages.clients.footprint import Footprint, is_page, is_search, texts_in
from grounds_pipeline.storage.store import Store
from grounds_pipeline.storage.tombstones import erased_form, tombstone_in

DIGEST = re.compile(rb"(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])")


class NameTest:
    """Whether a text holds one of `ours`, other than as part of one of `theirs`.

    Unless it is `exact`, letter case, accents and what stands between the words do not count.
    """

    def __init__(self, ours: Iterable[str], theirs: Iterable[str], *, exact: bool = False) -> None:
        self._exact = exact
        spelled = [(name, False) for name in theirs] + [(name, True) for name in ours]
        spelled = [each for each in spelled if slug(each[0])]
        spelled.sort(key=lambda each: -len(slug(each[0], "")))
        self._ours = [is_ours for _, is_ours in spelled]
        self._pattern = re.compile("|".join(f"({self._words(name)})" for name, _ in spelled))
        self._quick = re.compile("|".join(self._words(name) for name, own in spelled if own))

    def __call__(self, text: str) -> bool:
        text = text if self._exact else fold(text)
        if not self._quick.search(text):
            return False
        return any(self._ours[(m.lastindex or 1) - 1] for m in self._pattern.finditer(text))

    def _words(self, name: str) -> str:
        words = re.escape(name) if self._exact else slug(name).replace("-", r"(?:%20|[\W_]){0,3}")
        loose = words if self._exact else re.sub(r"(?<=\w)s(?=\(|$)", "'?s", words)
        return rf"(?<![A-Za-z0-9]){loose}(?![A-Za-z0-9])"


def spellings_of(dockets: Iterable[Docket]) -> Iterator[str]:
    for docket in dockets:
        names = (docket.name, *docket.formerly, *docket.aliases)
        yield from (*names, *(spelling_of(name, "name").core for name in names), *docket.domains)


@dataclass
class Belongings:
    own: dict[str, bytes] = field(default_factory=dict)
    """The entries filed under the client: by hash, each one's line in the erasure's list."""
    unfiled: dict[str, bytes] = field(default_factory=dict)
    """Likewise, those that are filed under no client, and serve no other."""
    copies: list[Event] = field(default_factory=list)
    """What other clients need of those entries, without the name."""
    blobs: set[str] = field(default_factory=set)
    spent: dict[str, Amount] = field(default_factory=dict)

    def take(self, among: dict[str, bytes], line: bytes) -> None:
        stone = tombstone_in(erased_form(line))
        among[sha256(line)] = stone.listing if stone else b""
        self.blobs.update(d.decode() for d in DIGEST.findall(line.rpartition(b'"previous"')[0]))


def belongings_of(
    store: Store, names: Collection[str], ours: NameTest, theirs: NameTest
) -> Belongings:
    """`theirs` tells whether a text names another client."""
    found, mine, keys = Belongings(), Footprint(store, names).load(), set[str]()
    named = {e.key for _, e in store.events.lines() if e and is_page(e) and _names(e.body, ours)}
    others = Footprint(store, names, others=True).load(only={*mine.pages, *named})

    def serves_it_alone(event: Event) -> bool:
        if is_page(event) or event.kind == "call":
            return (mine.uses(event) or _names(event.body, ours)) and not others.uses(event)
        if event.kind == "alert" and _names(event.body, ours):
            rest = _without(event, ours)
            if theirs(rest.body["text"]):
                found.copies.append(rest)
            else:
                keys.add(event.key)
            return True
        # Such as the delivery of one of its alerts, or the note of an answer's search id.
        return event.key in keys or event.body.get("observation_id") in keys

    for line, event in store.events.lines():
        if event is None:
            if ours(line.decode(errors="replace")):
                found.take(found.own, line)
        elif event.entity in names:
            found.take(found.own, line)
            keys.update([event.key] * (event.kind in ("capture", "alert")))
            _count(found, event, shared=is_search(event) and others.uses(event))
        elif not event.entity and serves_it_alone(event):
            found.take(found.unfiled, line)
            _count(found, event, shared=False)
    for line in _judgements(store, ours, mine, others):
        found.take(found.unfiled, line)
    found.copies = [copy for copy in found.copies if not _is_recorded(store, copy)]
    return found


def _judgements(store: Store, ours: NameTest, mine: Footprint, others: Footprint) -> list[bytes]:
    """Release 0.1.0 filed them under no client, so only the words quoted can tell whose one is."""
    passages, candidates = set(mine.passages()), []
    for line, event in store.events.lines():
        if event and event.kind == "judgement" and not event.entity:
            texts = set(texts_in(_parsed(event.body.get("output"))))
            if texts & passages or any(map(ours, texts)):
                candidates.append((line, texts))
    shared = {text for _, texts in candidates for text in texts}.intersection(others.passages())
    return [line for line, texts in candidates if shared.isdisjoint(texts)]


def _is_recorded(store: Store, event: Event) -> bool:
    same = store.events.find(event.kind, keys=[event.key], date=event.date, entity=event.entity)
    return canonical_json(event.body) in (canonical_json(each.body) for each in same)


def _count(found: Belongings, event: Event, *, shared: bool) -> None:
    if shared:
        found.copies.append(event.model_copy(update={"entity": ""}))
    elif event.kind == "call":
        receipt = event.read(Call).receipt
        account = Accounts.of("", "", receipt.requested_at).month
        had, more = found.spent.get(account, Amount()), billed(receipt)
        found.spent[account] = Amount(had.searches + more.searches, had.tokens + more.tokens)


def _names(value: object, ours: NameTest) -> bool:
    return any(map(ours, texts_in(value)))


def _parsed(output: Any) -> object:
    try:
        return json.loads(output)
    except (ValueError, TypeError):
        return output


def _without(alert: Event, ours: NameTest) -> Event:
    """A message about several clients, less this one's lines and the items listed under them."""
    parts: Sequence[str] = re.split(r"\n(?!- )", alert.body["text"])
    kept = (part.split("\n") for part in parts if not ours(part.partition("\n")[0]))
    text = "\n".join(line for lines in kept for line in lines if not ours(line))
    # What else names it, such as the same content laid out for mail, goes whole.
    blanked = {key: type(value)() for key, value in alert.body.items() if _names(value, ours)}
    return alert.model_copy(update={"body": alert.body | blanked | {"text": text}})
