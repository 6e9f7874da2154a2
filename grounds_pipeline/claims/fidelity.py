"""Whether proposed claims say what their sentence said: no more, no less and of no one else."""

import re
from collections import Counter
from collections.abc import Sequence

from grounds_pipeline.claims.grammar import (
    ATTRIBUTION,
    HEDGE,
    NEGATION,
    any_of,
    content_words,
    names_in,
)

_NEGATION = any_of(NEGATION)
_HEDGE = any_of(HEDGE, ATTRIBUTION, r"or|except|formerly|previously")
_BOUNDED_NUMBER = re.compile(
    r"(?:\b(?:up to|about|around|roughly|nearly|approximately|over|under|at least|at most"
    r"|(?:more|less|fewer) than) )?[$€£¥]?\d+(?:[.,]\d+)*(?:%| (?:thousand|[mb]illion))?",
    re.IGNORECASE,
)
_POINTS_BACK = any_of(r"it|its|they|their|them|this|these|those|he|she|his|her|the [a-z]+")
_PASSIVE = re.compile(r"\b(?:is|are|was|were|been|being) (?:\w+ly |not |also )?(\w+ed)\b")
_ACTIVE = re.compile(r"\b(?:[A-Z][\w.]*|it|they|has|have|had) (\w+ed)\b")
_OPENING_PHRASE = re.compile(r"(?:In|On|At|Since|As of|After|During|With|\w+ed|Built)\b")
_MOST_CLAIMS = 12


def is_faithful(claims: Sequence[str], sentence: str, before: str) -> bool:
    """`before` is the text that a pronoun in the sentence may stand for."""
    if not 0 < len(claims) <= _MOST_CLAIMS:
        return False
    pointers = set(content_words(" ".join(re.findall(r"\b[Tt]h(?:e|is) ([a-z]+)", sentence)[:1])))
    kept = {word for claim in claims for word in content_words(claim)}
    if set(content_words(sentence)) - kept - pointers:
        return False
    if numbers_in(sentence) != {number for claim in claims for number in numbers_in(claim)}:
        return False
    return all(_adds_nothing(claim, sentence, before) for claim in claims)


def numbers_in(text: str) -> set[str]:
    """Each figure with its unit of size and any "up to" or "about"."""
    return {number.lower() for number in _BOUNDED_NUMBER.findall(text)}


def qualifiers_in(text: str) -> Counter[str]:
    hedges = (word for found in _HEDGE.findall(text) for word in content_words(found) or [found])
    return Counter(set(hedges)) + Counter({"not": len(_NEGATION.findall(text))})


def _adds_nothing(claim: str, sentence: str, before: str) -> bool:
    # Which part of a sentence a "not" or an "allegedly" governs is not knowable here, so every
    # claim must keep them all.
    if qualifiers_in(claim) != qualifiers_in(sentence):
        return False
    own, words = content_words(sentence), content_words(claim)
    borrowed = set(words) - set(own)
    if borrowed:
        named = {word for name in names_in(claim) for word in content_words(name[0])}
        if not _POINTS_BACK.search(sentence) or not borrowed <= named & set(content_words(before)):
            return False
    if _changes_voice(claim, sentence) or _changes_voice(sentence, claim):
        return False
    ordered = [word for word in words if word not in borrowed]
    return bool(ordered) and any(_in_order(ordered, order) for order in _orders(sentence))


def _changes_voice(passive: str, active: str) -> bool:
    """The claim "Acme was sued" has the words of "Acme sued", and the opposite meaning."""
    verbs = set(_PASSIVE.findall(passive)) - set(_PASSIVE.findall(active))
    return any(verb in verbs for verb in _ACTIVE.findall(active))


def _orders(sentence: str) -> list[list[str]]:
    """The sentence's words, also with an opening phrase such as "In 2020," moved further on."""
    opening, _, rest = sentence.partition(", ")
    moved, words = content_words(opening), content_words(rest)
    if not rest or not _OPENING_PHRASE.match(opening):
        return [moved + words]
    return [words[:at] + moved + words[at:] for at in range(len(words) + 1)]


def _in_order(words: list[str], sentence: list[str]) -> bool:
    """Whether the words keep the sentence's order, so that no two have swapped roles."""
    remaining = iter(sentence)
    return all(word in remaining for word in words)
