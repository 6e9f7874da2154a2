"""One look at a case: the sentences picked from all its texts, and the words they share."""

import copy
import math
from collections.abc import Sequence
from functools import cached_property

from grounds_pipeline.audit.judge.local.model import EntailmentModel
from grounds_pipeline.audit.judge.local.namesakes import subject_of, without_namesakes
from grounds_pipeline.audit.judge.local.picking import DENIAL, Picker, premise_of
from grounds_pipeline.audit.judge.local.quoting import framing_of, quotable
from grounds_pipeline.audit.judge.local.sentences import Sentence, as_read, sentences_of
from grounds_pipeline.core.records.judgements import Case
from grounds_pipeline.core.text.words import content_words, term, terms, tokens

MAX_TEXT_CHARS = 2_000_000
"""About 600 pages, shared among a case's texts. What lies beyond is not read."""
_MOST_CHARS = 760
WIDER_CHARS = 1300
_RELATED_SHARE = 0.25
"""Of a claim's topic, where no word is shared: "customers" alone does not speak of "suppliers"."""
_FOREIGN_CHARS = 1500
"""Words match less well outside English and hardly at all across languages, so more is read."""


class Look:
    def __init__(self, case: Case, language: str, model: EntailmentModel, *, wide: bool) -> None:
        self.case, self.language, self.model = case, language, model
        self.claim = as_read(case.claim, language)
        share = MAX_TEXT_CHARS // max(len(case.texts), 1)
        self.cut_short = any(len(text) > share for text in case.texts)
        self.whole = [
            s
            for at, text in enumerate(case.texts)
            for s in sentences_of(text[:share], at, language)
        ]
        self._sentences = without_namesakes(self.claim, self.whole, language)
        self._picker = Picker(self.claim, language, self._sentences, model)
        budget = _FOREIGN_CHARS if wide else min(_MOST_CHARS, 150 + 4 * max(len(self.claim), 45))
        self._wide = wide
        self._take(self._picker.pick(budget))

    def _take(self, picked: list[int]) -> None:
        self._picked = picked
        while len(self._picked) > 1 and not self.fits:
            self._picked.pop()

    def wider(self) -> "Look | None":
        """The same with more of the text, if there is more to be had."""
        if self._wide or self.read_whole:
            return None
        look = copy.copy(self)
        vars(look).pop("word_signals", None)  # The only cached value that depends on the pick.
        look._take(self._picker.widened(self._picked, WIDER_CHARS))
        return look if len(look._picked) > len(self._picked) else None

    @property
    def picked(self) -> list[Sentence]:
        """The most telling first."""
        return [self._sentences[at] for at in self._picked]

    @property
    def premise(self) -> str:
        return premise_of(self.picked)

    @property
    def fits(self) -> bool:
        return self.model.fits(self.premise, self.claim)

    @property
    def read_whole(self) -> bool:
        return len(self._picked) == len(self._sentences)

    @cached_property
    def characters(self) -> int:
        return sum(len(sentence.text) for sentence in self.whole)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return terms_in(self._sentences)

    @cached_property
    def subject(self) -> set[str]:
        return subject_of(self.claim, self.language)

    @property
    def quotable(self) -> list[Sentence]:
        return self._fewest(self._picked)

    def _fewest(self, read: Sequence[int]) -> list[Sentence]:
        rarity = self._picker.rarity
        framing = self.subject | framing_of(self.claim, self.language)
        said = {key: weight for key, weight in rarity.items() if key not in framing}
        hits = {self._sentences[at]: self._picker.hits[at] for at in read}
        return quotable(hits, said or rarity, self.language)

    def topical(self) -> list[Sentence]:
        """The picked sentences that touch what the claim says, by more than a name or a place."""
        words = content_words(self.claim, self.language)
        ordinary = [word for word in words if word.islower() or self.language == "de"]
        topic = {term(word, self.language) for word in ordinary} - self.subject
        topic = topic or set(terms(self.claim, self.language)) - self.subject
        hits = self._picker.hits
        touching = [
            at
            for at in self._picked
            if (near := [hits[at][key] for key in topic if hits[at].get(key)])
            and (max(near) == 1 or sum(near) >= _RELATED_SHARE * len(topic))
        ]
        return self._fewest(touching)

    def with_denials(self, quoted: Sequence[Sentence]) -> list[Sentence]:
        """A sentence that is repeated only to be denied opposes nothing without its denial."""
        return list(
            dict.fromkeys([*quoted, *(s for s in self.picked if DENIAL.search(s.text[:120]))])
        )

    @property
    def signals(self) -> list[float]:
        return [*self.word_signals, math.log(len(self.premise)), math.log(len(self.claim))]

    @cached_property
    def word_signals(self) -> list[float]:
        """How much of the claim the pick and the whole text hold."""
        language = self.language
        words = content_words(self.claim, language)
        rarity = {term(word, language): self.model.rarity(word) for word in words}
        numbers = {word for word in rarity if word[0].isdigit()}
        names = {
            term(w, language) for w in tokens(self.claim)[1:] if w[0].isupper()
        } & rarity.keys()
        # Words of the context are the topic, which a page shares whether it agrees or not.
        news = rarity.keys() - set(terms(self.case.context, language)) or set(rarity)
        picked = terms_in(self.picked)

        def covered(wanted: set[str], found: frozenset[str]) -> float:
            return sum(rarity[w] for w in wanted & found) / max(1, sum(rarity[w] for w in wanted))

        gaps = "".join("." if term(w, language) in picked else "x" for w in words).split(".")
        signals = [
            covered(news, terms_in(self.picked[:2])),
            covered(set(rarity), self.vocabulary),
            math.log1p(len(((names | numbers) & news) - self.vocabulary)),
            math.sqrt(min(2, len(numbers - picked))),
            math.log1p(max(map(len, gaps))),
            math.log1p(len(rarity)),
        ]
        return [round(signal, 2) for signal in signals]


def terms_in(sentences: Sequence[Sentence]) -> frozenset[str]:
    return frozenset[str]().union(*(sentence.terms for sentence in sentences))
