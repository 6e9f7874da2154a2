"""Whom or what an answer is speaking of, followed from one clause to the next."""

import re
from enum import IntEnum

from grounds_pipeline.audit.claims.grammar import OTHER_BUSINESS
from grounds_pipeline.audit.claims.leads import Above
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.audit.claims.topic import as_spelt, topic_of
from grounds_pipeline.audit.dockets.companies import companies_in, may_be_person
from grounds_pipeline.audit.dockets.names import Names
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.judgements import Tag
from grounds_pipeline.core.text.words import terms

_ARTICLES = ("the", "The", "a", "an")
_DEFINES = re.compile(r"(?:is|was) an? ((?:[\w,'-]+ ?){1,6})")
_ASKS_IF = re.compile(r"(?i)is .{1,80} an? ((?:[\w-]+ ?){1,4})")
_WHERE = re.compile(
    r"\b(?:(?:located|based|situated|headquartered) (?:in|at|on|near)|at(?= \d)"
    r"|(?:is|was) an? (?:[\w,-]+ ){1,6}(?:in|near))"
    r"(?: the heart of| downtown)?(?:,? (?:[A-Z\d#][\w.'-]*|de|la|del|in))*,?$"
)
_TELLING_WORDS = 25
"""With fewer, the sources are known only by their addresses and titles."""


class _Straying(IntEnum):
    """How far what follows may still be about another business."""

    NONE = 0
    ITEM = 1
    SECTION = 2
    ANSWER = 3


class Focus:
    def __init__(self, docket: Docket | None, question: Words, answer: str, english: bool) -> None:
        self.names, self.english = Names(docket) if docket else None, english
        asked = [as_spelt(name, answer) for name in question.names[:_TELLING_WORDS]]
        self.company = Words()
        """The business that the answer is about."""
        if docket and self.names and self.names.mentions(question.text):
            self.company = Words.of(docket.name, Tag.NAME, Tag.BUSINESS)
            asked = asked or [self.company]
        self._asked = asked[0] if len({name.text for name in asked}) == 1 else Words()
        """What the question names, if it names one thing."""
        if asked and not self._asked:
            self.company = Words()
        elif self._asked.at(Tag.BUSINESS):
            self.company = self.company or self._asked
        self.topic = self._asked
        """That, with the nouns that narrow it, or else the question's main noun phrase."""
        if english and not (docket and (self.company or self.is_in(question))):
            self.topic = topic_of(question, answer)
        self._may_adopt = not asked
        self._competitors = [set(terms(name)) for name in docket.competitors] if docket else []
        asked_if = _ASKS_IF.match(question.text) if self.company else None
        trade = f"{docket.industry if docket else ''} {asked_if[1] if asked_if else ''}"
        self.called = set(terms(f"{trade} {self.company.text}"))
        """The words in which its company has been said to be what it is: "a lender"."""
        self.listed = False
        """The present block is an item."""
        self.sources = ""
        """The addresses, titles and snippets of what the present block cites, in lower case."""
        self.previous = Words()
        self.spoken_of = self.continued = False
        """It has been the last name to be a subject, and the last subject only stood for it."""
        self._strayed = _Straying.NONE
        self._distracted = self.crowded = False
        """In this item or section, something else was a subject, or was named at all."""

    def enter(self, label: Words, *, section: bool = True) -> None:
        """A heading or an item opens a new part, which may be about someone else."""
        self.previous = Words()
        self._distracted = self.crowded = self.continued = False
        ended = _Straying.SECTION if section else _Straying.ITEM if label else _Straying.NONE
        if self._strayed <= ended or (section and not self.company):
            self._strayed = _Straying.NONE
        for name in label.unbracketed.names:
            business = name.at(Tag.BUSINESS) or self.is_in(name)
            if (section or business) and not self.is_topic(name):
                alone = len(terms(label.text)) <= len(terms(name.text)) + 1 or label.at(Tag.VERB)
                lasting = not self.listed and (business or alone)
                self._stray(_Straying.ANSWER if lasting else _Straying.SECTION)

    def follow(self, clause: Words, above: Above) -> None:
        self.previous, subject = clause, clause.doer
        business = bool(subject.is_name and subject.at(Tag.BUSINESS))
        if self._may_adopt and self._business_in(clause) and not (self._strayed or above.owner):
            self.company, self._may_adopt = subject.tagged(), False
        if business and not self.company and self._is_same(subject, self._asked):
            self.company = subject.tagged()
        current = above.owner or self._asked or self.company
        others = [
            run
            for run in clause.runs(Tag.NAME)
            if not (self._is_same(clause[run], current) or clause[run].at(Tag.PERSON))
        ]
        defines = _DEFINES.match(clause.predicate.text)
        ours = subject.is_name and self._is_same(subject, current)
        self.continued = ours and subject.each[0].place < 0
        self.spoken_of = ours or (self.spoken_of and not subject.names)
        if ours:
            self._distracted = self.crowded = False
            if self._asked and self.is_topic(subject):
                self._strayed = _Straying.NONE
            if not above.owner or above.owner.at(Tag.BUSINESS):
                self.called.update(terms(f"{subject.text} {defines[1] if defines else ''}"))
        elif clause.subject and any(run.start < clause.subject.stop for run in others):
            maker = self.is_topic(subject) and not (current.at(Tag.BUSINESS) or self.names)
            self._distracted |= subject.is_name and not (subject.at(Tag.PERSON) or maker)
            if business and not maker:
                passing = above.title and not (defines or self.is_in(subject))
                within = _Straying.ITEM if passing else _Straying.SECTION
                self._stray(within if self.listed else _Straying.ANSWER)
        # "The BBB" and "an A+ rating" are not what "the company" would mean.
        bare = (
            run
            for run in others
            if clause[run.start - 1 : run.start].text not in _ARTICLES and not is_place(clause, run)
        )
        self.crowded |= any(bare) or bool(OTHER_BUSINESS.search(news_in(clause)))

    def owner(self, above: Above) -> Words:
        """Whose is what the next sentence speaks of, if that is plain."""
        general = Words() if self.topic.names or self.is_unsourced(self.topic) else self.topic
        if above.several or self._distracted:
            return general
        named = self.topic if self.topic.names else self.company
        # A thing such as a tax credit may well have a source that never names the topic.
        if self._strayed or (above.thing and self.is_unsourced(named)):
            return above.owner or general
        return above.owner or named or general

    def business(self, above: Above, previous: Words) -> Words:
        """The business that "it" or "the company" is."""
        subject = self._business_in(previous)
        rest = previous.predicate
        alone = all(is_place(rest, run) for run in rest.runs(Tag.NAME))
        if subject and alone and not OTHER_BUSINESS.search(news_in(previous)):
            return subject
        if self.crowded or self._distracted or above.several:
            return Words()
        if above.owner and not self._is_same(above.owner, self.company):
            return above.owner if above.owner.at(Tag.BUSINESS) else Words()
        return Words() if self._strayed and not above.owner else self.company

    def is_in(self, words: Words) -> bool:
        """Whether the words name the client or a look-alike, whatever the tagger made of them."""
        names, text = self.names, words.text
        return bool(names and (names.mentions(text) or names.lookalikes_in(text)))

    def names_a_competitor(self, words: Words) -> bool:
        said = set(terms(words.text))
        return any(name and name <= said for name in self._competitors)

    def is_topic(self, name: Words) -> bool:
        return self._is_same(name, self._asked) or self._is_same(name, self.company)

    def is_company(self, name: Words) -> bool:
        short = name and set(terms(name.text)) <= set(terms(self.company.text))
        return bool(short or name.at(Tag.BUSINESS))

    def is_unsourced(self, topic: Words) -> bool:
        """Whether the cited pages' snippets show that they speak of something else."""
        words = [topic[:1].text.lower()] if self.is_company(topic) else terms(topic.text)
        telling = len(self.sources.split()) > _TELLING_WORDS
        return telling and not any(word in self.sources for word in words)

    def _stray(self, reach: _Straying) -> None:
        self._strayed = max(self._strayed, reach)

    def _business_in(self, clause: Words) -> Words:
        """Its subject, if that is surely the name of a business."""
        subject = clause.doer
        if not (subject.is_name and subject.at(Tag.BUSINESS)):
            return Words()
        known = self.is_topic(subject) or _DEFINES.match(clause.predicate.text)
        return subject if known or not may_be_person(subject.text) else Words()

    def _is_same(self, name: Words, other: Words) -> bool:
        """Whether one is the other, or short for it."""
        names = self.names
        if names and names.lookalikes_in(name.text) != names.lookalikes_in(other.text):
            return False
        ours, theirs = set(terms(name.text)), set(terms(other.text))
        return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


def is_place(words: Words, name: slice) -> bool:
    """Whether the name says where: "at 12 Mill Road in Duluth, Minnesota"."""
    business = words[name].at(Tag.BUSINESS) or companies_in(words[name].text)
    return not business and bool(_WHERE.search(words[: name.start].text[-160:]))


def news_in(clause: Words) -> str:
    """Its predicate without an opening "is a", which brings up nothing new."""
    predicate = clause.predicate.text
    return predicate.split(" ", 2)[2] if _DEFINES.match(predicate) else predicate
