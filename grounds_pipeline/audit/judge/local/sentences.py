"""A text cut into short pieces, each an exact slice of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from grounds_pipeline.core.text.sentences import sentence_spans
from grounds_pipeline.core.text.words import content_words, plain, term

# A line that goes on in lower case is a wrapped sentence, as in a PDF.
_LINE = re.compile(r"[^\n]+(?:(?<![.!?:|])\n(?=[a-z]+[ ,.])[^\n]+)*")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_WINDOW = re.compile(r"\S.{0,380}\Z|\S.{120,300}[,;|](?=\s)|\S.{0,360}(?=\s)|\S.{0,360}", re.DOTALL)
CELL = re.compile(r"(?P<label>[^:.!?]{1,80}): (?P<value>[^!?]{0,79}[^.!?\"”])")
_AFTERNOON = re.compile(r"(?i)(?<![\d:.])(1[3-9]|2[0-3]):([0-5]\d)(?![\d:])(?: ?pm\b)?")


@dataclass(frozen=True, slots=True)
class Sentence:
    source: int
    start: int
    end: int
    text: str
    """As the model reads it. The verbatim form is the slice from `start` to `end`."""
    words: tuple[str, ...]
    terms: frozenset[str]
    pairs: frozenset[tuple[str, str]]


def as_read(text: str, language: str) -> str:
    """Plain, and in English on one clock: the model does not know that 17:30 is 5:30 PM."""
    text = plain(text)
    if language != "en":
        return text
    return _AFTERNOON.sub(lambda time: f"{int(time[1]) - 12}:{time[2]} PM", text)


# A page is held against each of the claims that cite it, one after another.
@lru_cache(maxsize=32)
def sentences_of(text: str, source: int, language: str = "en") -> tuple[Sentence, ...]:
    found = []
    for start, end in _spans(_SURROGATE.sub(" ", text), language):
        readable = as_read(text[start:end], language)
        if words := tuple(content_words(readable, language)):
            stems = [term(word, language) for word in words]
            pairs = frozenset(pairwise(stems))
            found.append(Sentence(source, start, end, readable, words, frozenset(stems), pairs))
    return tuple(found)


def _spans(text: str, language: str) -> Iterator[tuple[int, int]]:
    for line in _LINE.finditer(text):
        for start, end in sentence_spans(line[0], language):
            for window in _WINDOW.finditer(text, line.start() + start, line.start() + end):
                yield window.start(), window.start() + len(window[0].rstrip())
