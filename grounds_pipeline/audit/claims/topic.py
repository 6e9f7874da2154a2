"""What an answer is about, in a few words that both it and its question use."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from grounds_pipeline.audit.claims.grammar import any_of
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.core.records.judgements import Tag
from grounds_pipeline.core.text.words import terms

_COMPARES = any_of(r"between|vs|versus|than|or")
_BEFORE_A_VERB = ("to", "i", "you", "we", "who")
_GRADES = any_of(
    r"best|top|good|latest|current|typical|many|others|someone|today|now|\w*thing|results?"
)
_ASKS_FOR_A_NAME = re.compile(r"(?i)(?:who|which|when|where)\b")
_PLACE = re.compile(r"\b(?:in|for|at|of) (?:the )?[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}\b")
_ANNOUNCES = re.compile(
    r"(?i)\b(?:here(?: is| are|['’]s)|search for|look up) (?:.{0,40}? (?:about|on) |some (?:of )?)?"
)
_MOST_WORDS = 4
_LONGEST_QUESTION = 60


def topic_of(question: Words, answer: str) -> Words:
    """A name with the nouns after it, or else the main noun phrase. Nothing if there are rivals."""
    question, used = question[:_LONGEST_QUESTION], terms(answer)
    found = (_whole(each, question) for each in _phrases(question, {*used}, {*pairwise(used)}))
    phrases = [as_spelt(each, answer) for each in dict.fromkeys(found)]
    named = [phrase for phrase in phrases if phrase.names]
    businesses = any(phrase.at(Tag.BUSINESS) for phrase in named)
    rivals = _COMPARES.search(question.text) or businesses
    if not phrases or (rivals and len(named) != 1):
        return Words()
    # In "How does DrivePilot work?", what follows the name is a verb.
    if businesses or (named and re.search(r"(?i)\b(?:does|do|did)\b", question.text)):
        return named[0].names[0]
    if named:
        # "Who won the Harbor Cup?" is answered by other names, all of them within its scope.
        scope = _ASKS_FOR_A_NAME.match(question.text) and not named[0].at(Tag.PERSON)
        return Words.of(named[0].text) if scope else named[0]
    counts = Counter(used)
    if not (phrases := [each for each in phrases if not re.search(r"\b\d+\b", each.text)]):
        return Words()
    common = [each for each in phrases if not each[-1:].text.istitle()]
    longer = (phrase for phrase in common if len(phrase.text.split()) > 1)
    topic = next(longer, None) or max(common or phrases, key=lambda p: counts[terms(p.text)[0]])
    place = _PLACE.search(question.text)
    if place and not set(terms(place[0])) & set(terms(topic.text)):
        topic += place[0]
    return topic.opening(capital=True)


def unasked(openings: Iterable[Words], answer: str) -> tuple[Words, str]:
    """What to take for a question that was not saved, and the text that must bear it out."""
    for words in openings:
        if words.names:
            subjects = (words.doer or words).names
            # A story that opens with one person soon turns to others.
            if subjects and subjects[0].at(Tag.PERSON):
                break
            return subjects[0] if subjects else Words.of(words.names[0].text), answer
        if found := _ANNOUNCES.search(words.text):
            return words[len(Words.of(words.text[: found.end()])) :], answer
        if words.doer and answer.count("\n") > 1:
            return words.doer, answer.replace(words.text, "", 1)
    return Words(), answer


def as_spelt(phrase: Words, answer: str) -> Words:
    """In the answer's letter case, since people type "google photos"."""
    found = Counter(re.findall(rf"(?i)\b{re.escape(phrase.text)}\b", answer))
    whole = Words.of(found.most_common(1)[0][0]) if found else Words()
    for at, word in enumerate(phrase.each):
        text = word.text.strip()
        if Tag.NAME in word.tags and len(whole) == len(phrase):
            text = whole[at : at + 1].text
        elif spellings := re.findall(rf"(?i)\b{re.escape(text)}\b", answer):
            plain = text.lower() in spellings and Tag.NAME not in word.tags
            text = text.lower() if plain else Counter(spellings).most_common(1)[0][0]
        phrase = phrase.respelt(at, text)
    return phrase.tagged().opening(capital=True) if phrase.names else phrase.tagged()


def is_named_in(topic: Words, words: Words) -> bool:
    """A name may be cut to its last word, or a company's to its first: "Leaf", "Larkspur"."""
    said = set(terms(words.text))
    if not topic.names:
        wanted = set(terms(topic.text))
        return len(wanted - said) <= (len(wanted) > 2)
    name = terms(topic.names[0].text)
    short = name[:1] if topic.at(Tag.BUSINESS) else name[-1:]
    return said.issuperset(name) or any(set(short) <= set(terms(n.text)) for n in words.names)


def _phrases(question: Words, used: set[str], pairs: set[tuple[str, str]]) -> Iterator[Words]:
    """The stretches whose words follow one another in the answer too."""
    phrase, joint, before = Words(), Words(), ""
    for word in _spaced(question):
        own, last = terms(word.text), terms(phrase.text)[-1:]
        verb = word.at(Tag.VERB) or before in _BEFORE_A_VERB
        common = used.issuperset(own) and not (verb or _GRADES.fullmatch(word.text))
        fits = own and (word.names or common)
        before = word.text.lower()
        if before == "of" and phrase and not (joint or phrase.names):
            joint = word
            continue
        one_name = word.names and phrase[-1:].names
        follows = bool(own and last) and (last[0], own[0]) in pairs
        follows = follows and (not word.names or phrase.text.isdigit())
        # A maker's name alone says too little: "Nissan leasing".
        follows = follows or (len(phrase) == 1 and phrase.is_name)
        if fits and (one_name or (follows and len(phrase.text.split()) < _MOST_WORDS)):
            phrase += joint + word
        else:
            yield from filter(None, [phrase])
            phrase = word if fits else Words()
        joint = Words()
    yield from filter(None, [phrase])


def _whole(phrase: Words, question: Words) -> Words:
    """The name that it is a piece of: "Marlow" stands for "Marlow's Bakery & Co"."""
    return next((name for name in question.names if phrase.text in name.text), phrase)


def _spaced(words: Words) -> Iterator[Words]:
    """What stands between spaces, with a closing mark or a possessive set apart."""
    start = 0
    for at, word in enumerate(words.each):
        if word.text[-1].isspace() or at == len(words) - 1:
            run = words[start : at + 1]
            ending = re.search(r"(?<=\w)(?:['’]s)?[?!.,:;)\"”]*$", run.text)
            cut = len(run) - len(Words.of(ending[0] if ending else ""))
            yield from filter(None, [run[:cut], run[cut:][:1]])
            start = at + 1
