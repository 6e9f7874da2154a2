"""Which cluster each wording belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial

from grounds_pipeline.audit.dockets.names import Names
from grounds_pipeline.audit.judge.seam import Judge
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.clusters import Assignment
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.judgements import Case, Stance
from grounds_pipeline.core.text.folding import tidy
from grounds_pipeline.storage.renames import first_name
from grounds_pipeline.watch.divergence.gist import Gist, gist_of
from grounds_pipeline.watch.divergence.guards import may_be_same, nearness
from grounds_pipeline.watch.divergence.index import ClusterIndex, Finder

MOST_COMPARISONS = 3
"""How many representatives the judge compares one new wording with."""


def assign_clusters(
    texts: Iterable[str], docket: Docket, judge: Judge, find: Finder
) -> tuple[dict[str, Assignment], list[Event]]:
    """Each text's cluster, and the events that make the new assignments last."""
    counts = Counter(texts)
    keys = {text: wording_key(docket.first_name, text) for text in counts}
    known = assignments_of(keys.values(), find)
    # The most common wording of a new assertion becomes its representative.
    new: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], len(text), text)):
        if keys[text] not in known:
            new.setdefault(keys[text], text)
    merges = merges_of(docket.name, find)
    sorting = Sorting(docket, judge, find, merges)
    chosen = sorting.representatives(list(new.values())) if new else {}
    for key, text in new.items():
        known[key] = Assignment(
            cluster_id=wording_key(docket.first_name, chosen[text]),
            assertion=chosen[text],
            text=text,
            unasked=tuple(sorting.unasked[text]) if chosen[text] == text else (),
        )
    doubts = [doubt_about(docket.name, text) for key, text in new.items() if known[key].unasked]
    assigned = [Event.of("cluster", key, known[key], entity=docket.name) for key in new]
    current = {text: merges.get(known[key].cluster_id, known[key]) for text, key in keys.items()}
    # In this order, an append that is cut short leaves no cluster that cannot be found or settled.
    return current, [*sorting.index.new_events, *doubts, *assigned]


def known_clusters(texts: Iterable[str], entity: str, find: Finder) -> dict[str, str]:
    """The cluster id of each text that has been assigned one."""
    owner = first_name(entity, find)
    keys = {text: wording_key(owner, text) for text in texts}
    known, merges = assignments_of(keys.values(), find), merges_of(entity, find)
    found = {text: known[key] for text, key in keys.items() if key in known}
    return {text: merges.get(each.cluster_id, each).cluster_id for text, each in found.items()}


def rewording_events(former: str, text: str, docket: Docket, find: Finder) -> list[Event]:
    """What puts a statement's new wording in the cluster of its former one."""
    old, new = (wording_key(docket.first_name, each) for each in (former, text))
    merges = merges_of(docket.name, find)
    known = {k: merges.get(a.cluster_id, a) for k, a in assignments_of([old, new], find).items()}
    if old not in known or (new in known and known[new].cluster_id == known[old].cluster_id):
        return []
    cluster = known[old].model_dump(include={"cluster_id", "assertion"})
    if new in known:
        merge = Assignment(**cluster, text=known[new].assertion)
        return [Event.of("cluster_merge", docket.name, merge, entity=docket.name)]
    assignment = Assignment(**cluster, text=text, unasked=())
    return [Event.of("cluster", new, assignment, entity=docket.name)]


def merges_of(entity: str, find: Finder) -> dict[str, Assignment]:
    """The cluster that each merged one is now part of, by its former id."""
    merges: dict[str, Assignment] = {}
    owner = first_name(entity, find)
    for event in find("cluster_merge", keys=[entity]):
        into = event.read(Assignment)
        former = wording_key(owner, into.text)
        merges = {key: into if now.cluster_id == former else now for key, now in merges.items()}
        merges[former] = into
    return merges


def doubt_about(entity: str, text: str) -> Event:
    """By which an unsettled cluster is found again, though it may never be seen again."""
    return Event(kind="cluster_doubt", key=entity, entity=entity, body={"text": text})


def assignments_of(keys: Iterable[str], find: Finder) -> dict[str, Assignment]:
    return {event.key: event.read(Assignment) for event in find("cluster", keys=keys)}


def entail_each_other(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[bool | None]:
    """An unsure judge joins nothing. None stands where it could not be asked."""
    outcomes: list[bool | None] = [True] * len(pairs)
    for claim, text in ((0, 1), (1, 0)):
        standing = [at for at, agreed in enumerate(outcomes) if agreed]
        cases = [Case(claim=pairs[at][claim], texts=(pairs[at][text],)) for at in standing]
        for at, answer in zip(standing, judge.judge(cases) if cases else (), strict=True):
            outcomes[at] = None if answer.failed else answer.stance is Stance.SUPPORTS
    return outcomes


def wording_key(entity: str, text: str) -> str:
    """`entity` is the first name that the client had."""
    return stable_id("cluster", entity, tidy(text).casefold().rstrip("."))


class Sorting:
    """A wording is compared with representatives only, so likeness never runs along a chain."""

    def __init__(
        self, docket: Docket, judge: Judge, find: Finder, merges: Mapping[str, Assignment]
    ) -> None:
        self._gist = cache(partial(gist_of, names=Names(docket)))
        self._judge, self._entity, self._merges = judge, docket.first_name, merges
        self._ruled_out: dict[str, set[str]] = defaultdict(set)
        self.index = ClusterIndex(docket.name, find)
        self.unasked: dict[str, list[str]] = defaultdict(list)

    def representatives(self, texts: Sequence[str]) -> dict[str, str]:
        """In waves, so that the judge gets its cases in batches."""
        self.index.refile(self._gist)
        self.index.load([self._gist(text) for text in texts])
        chosen: dict[str, str] = {}
        while waiting := [text for text in texts if text not in chosen]:
            pairs = []
            for text in waiting:
                candidate = next(self.candidates(text), None)
                if candidate is None:
                    self.index.add(text, self._gist(text))
                    chosen[text] = text
                elif self._gist(candidate).words == self._gist(text).words:
                    chosen[text] = candidate
                else:
                    pairs.append((text, candidate))
                    self._ruled_out[text].add(candidate)
            for (text, candidate), same in zip(pairs, self.compare(pairs), strict=True):
                if same:
                    chosen[text] = candidate
                elif same is None:
                    self.unasked[text].append(candidate)
        return chosen

    def compare(self, pairs: Sequence[tuple[str, str]]) -> list[bool | None]:
        spelled = [(self._gist(a).text, self._gist(b).text) for a, b in pairs]
        return entail_each_other(self._judge, spelled)

    def candidates(self, text: str) -> Iterator[str]:
        """The representatives that it may still be compared with, nearest first."""
        gist, tried = self._gist(text), self._ruled_out[text]
        if len(tried) >= MOST_COMPARISONS:
            return iter(())
        others = set(map(self.current, self.index.near(gist))) - tried
        ranked = sorted(others, key=lambda other: (_distance(gist, self._gist(other)), other))
        return (other for other in ranked if may_be_same(gist, self._gist(other)))

    def current(self, representative: str) -> str:
        """Itself, or that of the cluster into which its own was merged."""
        merged = self._merges and self._merges.get(wording_key(self._entity, representative))
        return merged.assertion if merged else representative


def _distance(one: Gist, other: Gist) -> tuple[bool, float]:
    return one.words != other.words, -nearness(one, other)
