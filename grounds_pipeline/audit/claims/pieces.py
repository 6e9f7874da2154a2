"""A block as the sentences and labels that the classifier reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from grounds_pipeline.audit.claims.markup import Span, plain_text
from grounds_pipeline.audit.dockets.companies import TRADE_WORDS, is_legal_suffix
from grounds_pipeline.core.records.answers import Block, BlockKind
from grounds_pipeline.core.text.sentences import sentence_spans

_LONGEST_TITLE = 120
_TITLE = re.compile(r"((?:[^\s:：.!?]+\.? ){0,8}[^\s:：]+?) ?(?::\s+|：)(?=\S)")
_BOLD_TITLE = re.compile(r"\*\*([^*\n]{1,600})\*\*(?=: | [-–—] |\s{0,3}\n| [A-Z“])")
_SEPARATOR = re.compile(r"[\s:：]*(?:[-–—] )?")
_NUMBER = re.compile(r"^\d{1,2}[.)] ")
_PREAMBLE = re.compile(
    r"(?:(?:Based on|According to|From) (?:the |my |these )?(?:\w+ ){0,2}(?:search(?: results)?"
    r"|passages|information (?:I found|available|provided))(?: provided)?,"
    r"|(?:I (?:found|can confirm|can tell you)|(?:Please n|N)ote|Be aware|Keep in mind"
    r"|It(?:['’]s| is) (?:important to note|worth noting)) that) (?=\w)"
)
# A full stop or a mark that the splitter takes for an end: "1.", "approx.", ".NET", "Yahoo!".
_RUNS_ON = re.compile(r"(?:^\d{1,2}|\b(?:approx|est|incl)|\w )\.$|[a-z,] [A-Z]\w+!$")
_SHORT_LINE = re.compile(r"(?!.*(?:[,:]|\b[a-z]{1,4})$).{1,60}")


@dataclass(frozen=True)
class Piece:
    text: str
    """A sentence. The first of a block has its titles before it, each with a colon."""
    span: Span
    """Where the sentence is in the block's plain text."""
    titles: tuple[str, ...] = ()
    marked: bool = False
    """The engine marked its title as one. Otherwise a colon may belong to the sentence."""

    @property
    def opening(self) -> int:
        """Where the sentence starts in `text`."""
        return len(self.text) - (self.span[1] - self.span[0])


def pieces_of(block: Block, text: str, marked_up: str, language: str) -> list[Piece]:
    titles, start = _marked_title(block, text, marked_up)
    marked = bool(titles)
    start = start or len(text) - len(_NUMBER.sub("", text))
    while (block.kind is not BlockKind.HEADING or has_full_stop(text)) and len(titles) < 3:
        found = _TITLE.match(text, start, start + _LONGEST_TITLE)
        if (
            not found
            or found[1].count("(") != found[1].count(")")
            or re.search(r"[a-z]{4}\. ", found[1])
        ):
            break
        titles, start = (*titles, found[1]), found.end()
    pieces: list[Piece] = []
    for left, right in sentences_of(text, start, language):
        preamble = _PREAMBLE.match(text, left, right)
        left = preamble.end() if preamble else left
        sentence = text[left:right].replace("\n", " ")
        if preamble and re.match(r"[a-z]+\b", sentence, re.ASCII):
            sentence = sentence[0].upper() + sentence[1:]
        own = () if pieces else titles
        pieces.append(Piece(": ".join((*own, sentence)), (left, right), own, marked))
    return pieces or [Piece(text.replace("\n", " "), (0, len(text)))]


def has_full_stop(text: str) -> bool:
    return bool(re.search(r"[.!。！।][\"”’)]?$", text[-3:]))


def _marked_title(block: Block, text: str, marked_up: str) -> tuple[tuple[str, ...], int]:
    """A title that is given or in bold, and where the rest of the plain text begins."""
    bold = _BOLD_TITLE.match(marked_up)
    for title in (block.title.rstrip(":： "), plain_text(bold[1]).rstrip(":") if bold else ""):
        gap = _SEPARATOR.match(text, len(title))
        if not (gap and gap[0] and text.startswith(title) and 0 < len(title) <= _LONGEST_TITLE):
            continue
        after = text[gap.end() :][:40].partition(" ")[0]
        # "**Acme** Solar" is one name, half in bold.
        half = " " not in title or after.lower() in TRADE_WORDS or is_legal_suffix(after)
        runs_on = gap[0] == " " and (after[:1].islower() or (half and not block.title))
        if after and not runs_on and not has_full_stop(title):
            return (_NUMBER.sub("", title),), gap.end()
    return (), 0


def sentences_of(text: str, start: int, language: str) -> list[Span]:
    spans: list[Span] = []
    for left, right in pairwise([start, *_line_breaks(text, start), len(text)]):
        for at, (a, b) in enumerate(sentence_spans(text[left:right], language)):
            runs_on = at and _RUNS_ON.search(text[spans[-1][0] : spans[-1][1]][-40:])
            spans.append((spans.pop()[0] if runs_on else left + a, left + b))
    return spans


def _line_breaks(text: str, start: int) -> Iterator[int]:
    """Those before a label or after a short line. Others may be wrapping."""
    for line, following in pairwise(re.compile(r"[^\n]+").finditer(text, start)):
        short = _SHORT_LINE.fullmatch(line[0]) and not following[0][0].islower()
        if short or re.match(r"[^\W\d][^:.]{0,40}: ", following[0]):
            yield following.start()
