"""Choosing the few sentences that the model reads."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from grounds_pipeline.audit.judge.local.model import EntailmentModel
from grounds_pipeline.audit.judge.local.sentences import CELL, Sentence
from grounds_pipeline.core.text.words import content_words, term, terms

Key = str | tuple[str, str]
Hit = dict[Key, float]
"""How well a sentence matches each of the claim's terms, and each pair of them, from 0 to 1."""

RELATED = 0.17
"""The cosine of "based" and "headquartered"; unrelated words stay under about 0.1."""
_READ_WHOLE = 240
_MOST_CANDIDATES = 400
_MOST_WORDS = 3000
_MOST_ROWS = 8
_MOST_WIDENED = 60
DENIAL = re.compile(
    r"(?i)\b(?:false(?:ly)?|untrue|incorrect|inaccurate|wrong|myth|hoax|fake|baseless|unfounded"
    r"|debunk\w*|misleading|retract\w*|correction|no (?:such|evidence|truth)|never happened"
    r"|(?:not|n['’]t) (?:true|so|the case|correct|accurate|happen)|in (?:fact|reality)|fact:)"
)
_LEANS_BACK = re.compile(
    r"(?:It|Its|He|His|She|Her|They|Their|Th(?:is|at|ese|ose)|Yes|No"
    r"|The (?:company|firm|business|suit|lawsuit))\b"
)


class Picker:
    """Matches one claim's words, and words like them, against some sentences."""

    def __init__(
        self, claim: str, language: str, sentences: Sequence[Sentence], model: EntailmentModel
    ) -> None:
        self._sentences = sentences
        words = content_words(claim, language)
        self.rarity = {term(word, language): model.rarity(word) for word in words}
        self.hits = _hits(
            terms(claim, language), sentences, _kin(words, language, sentences, model)
        )

    def pick(self, budget: int) -> list[int]:
        """About so many characters of sentences. The most telling comes first."""
        chosen, sentences = self._cover(budget), self._sentences
        if sum(len(sentence.text) for sentence in sentences) <= max(_READ_WHOLE, budget // 2):
            return list(dict.fromkeys([*chosen, *range(len(sentences))]))
        needed = [at for best in chosen[:2] for at in _needed_beside(best, sentences)]
        rows = [at for best in chosen for at in _like_rows(best, sentences)]
        return list(dict.fromkeys([*chosen, *needed, *rows[:_MOST_ROWS]]))

    def widened(self, picked: Sequence[int], budget: int) -> list[int]:
        """With whatever else touches the claim, or stands beside what does, as room allows."""
        sentences = self._sentences
        own = [sum(w * hit.get(key, 0) for key, w in self.rarity.items()) for hit in self.hits]

        def worth(at: int) -> float:
            near = (i for i in (at - 1, at + 1) if 0 <= i < len(sentences))
            beside = [own[i] for i in near if sentences[i].source == sentences[at].source]
            return (own[at] + 0.4 * max(beside, default=0)) / (1 + len(sentences[at].text) / 350)

        chosen, seen = list(picked), {sentences[at].text for at in picked}
        budget -= sum(len(sentences[at].text) for at in picked)
        for at in heapq.nlargest(_MOST_WIDENED, range(len(sentences)), key=worth):
            if (text := sentences[at].text) not in seen and len(text) <= budget:
                chosen.append(at)
                seen.add(text)
                budget -= len(text)
        return chosen

    def _cover(self, budget: int) -> list[int]:
        """Greedily cover the claim. Rare terms, short sentences and neighbours count for more."""
        hits, sentences = self.hits, self._sentences
        counts: dict[Key, float] = defaultdict(float)
        for hit in hits:
            for key, strength in hit.items():
                counts[key] += strength
        weights = {
            key: math.log(1 + (len(hits) + 1) / max(count, 1)) * self._telling(key)
            for key, count in counts.items()
        }
        least = 0.025 * sum(w if isinstance(key, str) else w / 2 for key, w in weights.items())
        chosen: list[int] = []

        def gain(at: int) -> float:
            near = any(abs(at - other) <= 2 for other in chosen)
            worth = sum(weights[key] * strength for key, strength in hits[at].items())
            return worth * (1.25 if near else 1) / (1 + len(sentences[at].text) / 350)

        candidates = sorted((at for at, hit in enumerate(hits) if hit), key=gain, reverse=True)
        del candidates[5 * _MOST_CANDIDATES :]
        while candidates and gain(best := max(candidates, key=gain)) > least:
            chosen.append(best)
            budget -= len(sentences[best].text)
            for key, strength in hits[best].items():
                weights[key] *= 1 - 0.85 * (strength if isinstance(key, str) else 1)
            candidates = [
                at
                for at in candidates
                if len(sentences[at].text) <= budget
                and not sentences[at].terms <= sentences[best].terms
            ]
        return chosen

    def _telling(self, key: Key) -> float:
        """A common word counts for less, however seldom this text has it."""
        return min(1.0, 0.4 + self.rarity.get(key, 6) / 10) if isinstance(key, str) else 1.0


def premise_of(sentences: Sequence[Sentence]) -> str:
    """In their own order. Neighbouring rows with one figure, as in opening hours, are joined."""

    def likeness(sentence: Sentence) -> object:
        cell = CELL.fullmatch(sentence.text)
        return (sentence.source, cell["value"]) if cell and _has_digit(cell["value"]) else sentence

    lines = []
    for _, group in groupby(sorted(sentences, key=lambda s: (s.source, s.start)), likeness):
        *others, last = (sentence.text for sentence in group)
        lines.append(", ".join([*(text.partition(": ")[0] for text in others), last]))
    return " ".join(line if line[-1] in '.!?:,;"”' else f"{line}." for line in lines)


def _hits(
    ordered: Sequence[str], sentences: Sequence[Sentence], kin: Mapping[str, Mapping[str, float]]
) -> list[Hit]:
    wanted, pairs = set(ordered), set(pairwise(ordered))
    hits = []
    for sentence in sentences:
        hit: Hit = {}
        for word in sorted(sentence.terms & kin.keys()):
            for own, strength in kin[word].items():
                hit[own] = max(strength, hit.get(own, 0))
        hit |= dict.fromkeys(sorted(sentence.terms & wanted), 1.0)
        hits.append(hit | dict.fromkeys(sorted(sentence.pairs & pairs), 0.5))
    return hits


def _kin(
    own: Sequence[str], language: str, sentences: Sequence[Sentence], model: EntailmentModel
) -> dict[str, dict[str, float]]:
    """For a term of the text, the claim's terms that it is close to in meaning, and how close."""
    wanted = {term(word, language) for word in own}
    # In English a capital marks a name, and one name is no stand-in for another.
    own = [word for word in own if word.isalpha() and not (word.istitle() and language == "en")]
    # Past the limit, words come from the sentences that share the most with the claim.
    likeliest = sorted(sentences, key=lambda s: -len(s.terms & wanted))[:_MOST_CANDIDATES]
    seen = dict.fromkeys(word.lower() for s in likeliest for word in s.words if word.isalpha())
    words = [word for word in seen if term(word, language) not in wanted][:_MOST_WORDS]
    kin: dict[str, dict[str, float]] = defaultdict(dict)
    if own and words:
        cosines = model.cosines(words, own)
        for row, column in zip(*(cosines >= RELATED).nonzero(), strict=True):
            strength = min(0.8, 2.5 * (float(cosines[row, column]) - 0.09))
            kin[term(words[row], language)][term(own[column], language)] = strength
    return kin


def _needed_beside(at: int, sentences: Sequence[Sentence]) -> list[int]:
    """What a sentence cannot be understood without: its subject, its header, or its denial."""
    sentence = sentences[at]
    near = [i for i in range(at - 1, at + 3) if 0 <= i < len(sentences) and i != at]
    near = [i for i in near if sentences[i].source == sentence.source]
    needed = [i for i in near if DENIAL.search(sentences[i].text[:120])]
    if at - 1 in near and _LEANS_BACK.match(sentence.text):
        needed.append(at - 1)
    if at + 1 in near and (sentence.text[-1] in "?:" or DENIAL.search(sentence.text[:20])):
        needed.append(at + 1)
    if _is_row(sentence):
        above = (i for i in range(at - 1, max(-1, at - 60), -1) if not _is_row(sentences[i]))
        header = next(above, None)
        if header is not None and len(sentences[header].text) <= 120:
            needed.append(header)
    return needed


def _like_rows(at: int, sentences: Sequence[Sentence]) -> list[int]:
    """The rest of a short run of rows, since "on weekdays" or "from $20" rests on all of them."""

    def shape(at: int) -> str:
        cell = CELL.fullmatch(sentences[at].text) if 0 <= at < len(sentences) else None
        return re.sub(r"[\d.,]+", "0", re.sub(r"\b[A-Z]{2}\b", "", cell["value"])) if cell else ""

    if "0" not in (own := shape(at)):
        return []
    rows = [i for i in range(at - _MOST_ROWS, at + _MOST_ROWS + 1) if shape(i) == own]
    return rows if len(rows) <= _MOST_ROWS else []


def _is_row(sentence: Sentence) -> bool:
    text = sentence.text
    return len(text) <= 160 and text[-1] not in '.!?"”' and _has_digit(text)


def _has_digit(text: str) -> bool:
    return any(character.isdigit() for character in text)
