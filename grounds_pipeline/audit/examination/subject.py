"""Whom a claim is about, and whom a passage is about."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from grounds_pipeline.audit.dockets.names import Names, companies_in
from grounds_pipeline.audit.examination.terms import EMPTY_WORDS, is_number, terms
from grounds_pipeline.core.http.urls import is_on
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.text.language import language_of_claim
from grounds_pipeline.core.text.sentences import sentences_by_line
from grounds_pipeline.core.text.words import content_words

LOOK_BACK = 600
"""How many characters before a passage may hold the name that "the company" stands for."""

_ANAPHOR = re.compile(
    r"\b(?:it|its|they|their|we|our|(?:the|this) (?:[\w-]+ ){0,2}?(?:company|firm|business|group"
    r"|brand|maker|manufacturer|installer|lender|retailer|provider|contractor|chain|startup))\b",
    re.IGNORECASE,
)
_TOPIC = re.compile(r"([^:–]{1,80}): (?=[A-Z][^:]*? \S+ [^:]+\.$)")
_OPENING = re.compile(r"^\W*|, ")
_CAPITALISED = re.compile(r"[A-ZÀ-Þ][\w&-]*(?: [A-ZÀ-Þ][\w&-]*)*")


@dataclass(frozen=True)
class Subject:
    """A claim's subject: the docket's entity, or else the first name in the claim."""

    claim: str
    docket: Docket | None = field(hash=False)
    """The watched docket, one made up of just the name, or None where the claim has no name."""
    watched: bool
    language: str = "en"
    added: str = ""
    """The topic that was put before the engine's sentence. Harm is never judged without it."""

    @classmethod
    def of(cls, claim: Claim, docket: Docket | None) -> "Subject":
        language = language_of_claim(claim.text, f"{claim.question} {claim.context}")
        found = None if claim.adverse else _TOPIC.match(claim.text)
        added = found[1] if found and claim.quote and found[1] not in claim.quote else ""
        if docket and claim.about_entity:
            return cls(claim.text, docket, True, language, added)
        name = next(iter(companies_in(claim.text) or proper_names(claim.text)), None)
        return cls(claim.text, Docket(name=name) if name else None, False, language, added)

    def as_cited(self, texts: Iterable[str]) -> str:
        """The claim to hold against what it cites. The engine is not faulted for added words.

        The client's name stays if the texts have it, as they may speak of others too.
        """
        named = self.watched and self.is_in(self.added) and any(map(self.is_in, texts))
        return self.claim[len(self.added) + 2 :] if self.added and not named else self.claim

    @property
    def name(self) -> str:
        return self.docket.name if self.docket else ""

    @cached_property
    def named(self) -> bool:
        """Whether the claim itself names its subject."""
        return self.is_in(self.claim)

    @cached_property
    def specifics(self) -> frozenset[str]:
        """The terms of what the claim says of its subject."""
        said = self.swapped(" ")
        if self.language != "en":
            said = " ".join(content_words(said, self.language))
        return terms(said) - terms(self.name) or terms(self.claim)

    def swapped(self, other: str) -> str:
        return Names(self.docket).swap(self.claim, other) if self.docket else self.claim

    def coverage(self, text: str) -> float:
        return len(self.specifics & terms(text)) / (len(self.specifics) or 1)

    def shares_topic(self, text: str) -> bool:
        """Whether the text is on the claim's subject. A number or the trade alone is not enough."""
        trade = terms(self.docket.industry if self.docket else "")
        wanted = {term for term in self.specifics if not is_number(term)}
        return bool((wanted - trade or wanted or self.specifics) & terms(text))

    def owns(self, url: str) -> bool:
        return bool(self.docket and is_on(url, self.docket.domains))

    def is_in(self, words: str, page: str = "") -> bool:
        """Whether the words, taken from the page, name the subject."""
        if (docket := self.docket) is None:
            return False
        page = page if docket.aliases and docket.collisions else ""
        return _names_on(docket.name, docket.aliases, docket.collisions, page).mentions(words)

    def is_lookalike(self, name: str) -> bool:
        return bool(self.docket and name in self.docket.collisions)

    def speaker(self, passage: str, page: str) -> str | None:
        """The name of the company that a passage is about: the subject's, another's, or None."""
        for sentence in _reading_back(passage, page):
            if self.is_in(sentence, page):
                return self.name
            # In "The company was sued by Acme Corp", the sentence is not about Acme.
            anaphor = _ANAPHOR.search(sentence)
            if others := self._others_in(sentence[: anaphor.start()] if anaphor else sentence):
                return others[0]
        return None

    def other_in(self, passage: str, page: str) -> str | None:
        """The other company that a passage is about, if it is about one."""
        speaker = self.speaker(passage, page) if self.docket else None
        return None if speaker == self.name else speaker

    def is_meant_by(self, passage: str, page: str, url: str) -> bool:
        """Whether a passage is surely about the subject, as evidence against it has to be."""
        if self.docket is None:
            return self.coverage(passage) >= 0.5
        if self.is_in(passage, page):
            return True
        speaker = self.speaker(passage, page)
        if self.owns(url):
            return speaker in (None, self.name)
        return speaker == self.name and refers_back(passage)

    def _others_in(self, words: str) -> list[str]:
        assert self.docket
        names = Names(self.docket)
        declared = names.lookalikes_in(words)
        found = declared or [name for name in companies_in(words) if not names.mentions(name)]
        # A company that the claim itself names, such as a buyer or a supplier, is no mix-up.
        return [name for name in found if not terms(name) <= terms(self.claim)]


def _reading_back(passage: str, page: str) -> Iterator[str]:
    yield passage
    before = page[: max(page.find(passage), 0)][-LOOK_BACK:]
    yield from reversed(list(sentences_by_line(before)))


@lru_cache(maxsize=256)
def _names_on(name: str, aliases: tuple[str, ...], collisions: tuple[str, ...], page: str) -> Names:
    """On a page that names Larkspur Lending, a bare "Larkspur" is no sign of Larkspur Solar."""
    docket = Docket(name=name, aliases=aliases, collisions=collisions)
    lookalikes = Names(docket).lookalikes_in(page)
    kept = tuple(a for a in docket.aliases if not any(terms(a) <= terms(o) for o in lookalikes))
    return Names(docket.model_copy(update={"aliases": kept}))


def refers_back(sentence: str) -> bool:
    """Whether it is about "it" or "the company", after at most a short opening phrase."""
    return any(_ANAPHOR.match(sentence, start.end()) for start in _OPENING.finditer(sentence[:60]))


def proper_names(text: str) -> list[str]:
    """Runs of capitalised words, without an article or the like at the front."""
    runs = (run.split() for run in _CAPITALISED.findall(text))
    names = (" ".join(words[words[0].lower() in EMPTY_WORDS :]) for words in runs)
    return [name for name in names if len(name) > 1]
