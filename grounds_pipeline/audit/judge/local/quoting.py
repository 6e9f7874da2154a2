"""Of the sentences that were read, the fewest that hold what a claim says. Counsel reads these."""

import re
from collections.abc import Mapping

from grounds_pipeline.audit.judge.local.picking import Hit
from grounds_pipeline.audit.judge.local.sentences import CELL, Sentence
from grounds_pipeline.core.text.words import terms

_SEVERAL_WORDS, _ONE_WORD = 0.12, 0.25
"""The share of the claim that a further sentence must add with several of its words, or one."""
_TITLE_WORDS = 12
_PROSE = re.compile(r"[.!?…][\"”’)]*$|[:|\d]")
_FRAMING = re.compile(
    r"(?:^|, |\bthat )(?:[Tt]he|This|One|Another|Some|Many) (?P<who>[a-z]+)"
    r"|(?i:according to) (?P<by>[^,]{1,40}),"
)


def framing_of(claim: str, language: str) -> set[str]:
    """Whom the claim speaks of, or cites, without a name: "the bakery", "one reviewer"."""
    found = _FRAMING.finditer(claim) if language == "en" else ()
    return {each for words in found for each in terms(words["who"] or words["by"])}


def quotable(
    read: Mapping[Sentence, Hit], said: Mapping[str, float], language: str
) -> list[Sentence]:
    """`said` weighs the terms of what the claim says of its subject. The most telling is first."""
    left, whole = dict(said), sum(said.values())

    def adds(sentence: Sentence) -> float:
        return sum(weight * read[sentence].get(key, 0) for key, weight in left.items())

    def worth(sentence: Sentence) -> float:
        # A sentence that names the subject as well beats a footer that does not.
        shared = adds(sentence) + 0.1 * sum(read[sentence].values())
        return shared / 2 if _is_title(sentence) else shared

    def completes(sentence: Sentence) -> bool:
        new = {key for key in sentence.terms & left.keys() if left[key]}
        if any(key[0].isdigit() for key in new):
            return True
        if cell := CELL.fullmatch(sentence.text):
            label = set(terms(cell["label"], language))
            if label & new and len(label & said.keys()) > len(label) / 2:
                return True
        if _is_title(sentence):
            return len(new) > 1 and adds(sentence) >= _ONE_WORD * whole
        return adds(sentence) >= (_SEVERAL_WORDS if len(new) > 1 else _ONE_WORD) * whole

    quoted: list[Sentence] = []
    rest = list(read)
    while rest:
        quoted.append(best := max(rest, key=worth))
        left = {key: w * (1 - min(1, 1.25 * read[best].get(key, 0))) for key, w in left.items()}
        rest = [sentence for sentence in rest if sentence is not best and completes(sentence)]
    return quoted


def _is_title(sentence: Sentence) -> bool:
    return len(sentence.words) <= _TITLE_WORDS and not _PROSE.search(sentence.text)
