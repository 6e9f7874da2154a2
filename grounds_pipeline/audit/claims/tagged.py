"""A sentence as words with their tags, which can be cut and joined without losing their places."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from grounds_pipeline.core.records.judgements import Parse, Tag

_WORD = re.compile(r"(?:\w+|\S)\s*")


class TaggedWord(NamedTuple):
    text: str
    """With the space after it."""
    tags: frozenset[Tag] = frozenset()
    place: int = -1
    """Where it starts in the parsed text, if it comes from there."""


@dataclass(frozen=True)
class Words:
    each: tuple[TaggedWord, ...] = ()

    @classmethod
    def of(cls, text: str, *tags: Tag) -> "Words":
        return cls(tuple(TaggedWord(word, frozenset(tags)) for word in _WORD.findall(text)))

    @classmethod
    def parsed(cls, text: str, parse: Parse) -> "Words":
        def tags_at(at: int) -> frozenset[Tag]:
            return frozenset(t for t, runs in parse.tags.items() for a, b in runs if a <= at < b)

        return cls(
            tuple(TaggedWord(w[0], tags_at(w.start()), w.start()) for w in _WORD.finditer(text))
        )

    @cached_property
    def text(self) -> str:
        return "".join(word.text for word in self.each).strip()

    def __len__(self) -> int:
        return len(self.each)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.each[part])

    def __add__(self, other: "Words | str") -> "Words":
        """With a space between them, unless the second opens with a mark that takes none."""
        other = Words.of(other) if isinstance(other, str) else other
        if not (self and other):
            return self or other
        space = "" if re.match(r"[.,:;'’](?!\w\w)", other.text) else " "
        last = self.each[-1]._replace(text=self.each[-1].text.rstrip() + space)
        return Words((*self.each[:-1], last, *other.each))

    def at(self, *tags: Tag) -> list[int]:
        """The positions of the words that have all of the tags."""
        return [at for at, word in enumerate(self.each) if word.tags.issuperset(tags)]

    def runs(self, tag: Tag) -> list[slice]:
        groups = groupby(range(len(self)), lambda at: tag in self.each[at].tags)
        places = (list(run) for tagged, run in groups if tagged)
        return [self._closed(slice(run[0], run[-1] + 1)) for run in places]

    def _closed(self, run: slice) -> slice:
        """With the bracket that closes one of its own, or all of a version number."""
        text, after = self[run].text, self[run.stop : run.stop + 3].text
        if re.fullmatch(r"\d\.\d", after):
            return slice(run.start, run.stop + 3)
        if text[-1].isdigit() and re.match(r"\.\d", after):
            return slice(run.start, run.stop + 2)
        return slice(run.start, run.stop + (text.count("(") > text.count(")") and after[:1] == ")"))

    def tagged(self, *tags: Tag) -> "Words":
        """With these tags in place of any but those of names and numbers."""
        kept = {Tag.NAME, Tag.PERSON, Tag.BUSINESS, Tag.PLURAL}
        return Words(tuple(TaggedWord(w.text, w.tags & kept | set(tags)) for w in self.each))

    def respelt(self, at: int, text: str) -> "Words":
        word = self.each[at]
        new = word._replace(text=text + word.text[len(word.text.rstrip()) :])
        return Words((*self.each[:at], new, *self.each[at + 1 :]))

    def opening(self, capital: bool) -> "Words":
        """With a capital or without one. "iPhone" and "US" stay as they are."""
        first = self.each[0].text.strip()
        if first[1:] != first[1:].lower():
            return self
        return self.respelt(0, first.capitalize() if capital else first.lower())

    @cached_property
    def subject(self) -> slice | None:
        """Of the first clause, if it stands before its verb."""
        runs, verbs = self.runs(Tag.SUBJECT), self.at(Tag.VERB)
        return runs[0] if runs and any(at >= runs[0].stop for at in verbs) else None

    @property
    def doer(self) -> "Words":
        """The words of the subject, if it has one."""
        return self[self.subject or slice(0)]

    @property
    def predicate(self) -> "Words":
        return self[self.subject.stop :] if self.subject else self

    @property
    def names(self) -> list["Words"]:
        return [self[run] for run in self.runs(Tag.NAME) if re.search(r"\w", self[run].text)]

    @property
    def is_name(self) -> bool:
        """Whether it is a name and no more, but for an article and what stands in brackets."""
        words = self.unbracketed.each[self[:1].text in ("The", "the") :]
        return bool(self.names) and all(
            Tag.NAME in w.tags or not w.text[0].isalpha() for w in words
        )

    @property
    def unbracketed(self) -> "Words":
        return self[: next((at for at, w in enumerate(self.each) if at and w.text[0] == "("), None)]

    def mostly(self, tag: Tag) -> bool:
        words = [word for word in self.unbracketed.each if word.text[0].isalnum()]
        return 0 < len(words) <= 2 * sum(tag in word.tags for word in words)
