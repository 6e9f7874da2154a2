"""Sentence boundaries, in any script."""

import re

from sentencex import get_sentence_boundaries

from grounds_pipeline.claims.grammar import is_clause
from grounds_pipeline.claims.markup import Span

# A line break ends a sentence only before a label. Elsewhere the text may just be wrapped.
_LABELLED_LINE = re.compile(r"\n(?=[^\W\d][^\n:.]{0,40}: )")
_ABBREVIATION = re.compile(r"\b(?:Inc|Corp|Co|Ltd|Bros|Jr|Sr|[A-Z]\.[A-Z])\.$")
_NUMBERING = re.compile(r"\d{1,2}[.)]")
_FRESH_START = re.compile(r"(?:The|It|Its|They|Their|This|These|He|She|A|An|In|However)\b")
_WORD = re.compile(r"\w")
_LONGEST_NAME = 120


def sentences_of(text: str) -> list[Span]:
    """Trimmed spans, in order, that together hold every word."""
    spans: list[Span] = []
    breaks = [0, *(found.end() for found in _LABELLED_LINE.finditer(text)), len(text)]
    for left, right in zip(breaks, breaks[1:], strict=False):
        for found in get_sentence_boundaries("en", text[left:right].replace("\n", " ")):
            piece = found["text"]
            if not _WORD.search(piece):
                continue
            start = left + found["start_index"] + len(piece) - len(piece.lstrip())
            end = start + len(piece.strip())
            if spans and start != left and _runs_on(text, spans[-1], piece.strip()):
                start = spans.pop()[0]
            spans.append((start, end))
    return spans


def _runs_on(text: str, before: Span, after: str) -> bool:
    """Whether a full stop belonged to "Acme Inc." or "1.", or a mark to "Yahoo! is"."""
    start, end = before
    if re.match(r"[a-z]+\b(?!\.\w|-[A-Z])", after) and text[end - 1] in "!?":
        return True
    last = text[max(start, end - _LONGEST_NAME) : end]
    if _NUMBERING.fullmatch(last):
        return True
    if not _ABBREVIATION.search(last) or _FRESH_START.match(after):
        return False
    return not (is_clause(last) and is_clause(after))
