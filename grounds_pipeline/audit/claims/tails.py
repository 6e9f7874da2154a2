"""A further fact hung on the end of a sentence: ", which costs $5", ", offering loans"."""

import re

from grounds_pipeline.audit.claims.grammar import QUALIFIER, any_of
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.core.records.judgements import Tag
from grounds_pipeline.core.text.words import FUNCTION_WORDS

# What the subject itself does. "Making" or "allowing" tells what the whole clause brings about.
_DOES = {
    f"{stem}ing": (f"{stem}s", f"{stem}ed")
    for stem in (
        *("offer", "cover", "employ", "defeat", "earn", "grant", "outperform", "attract"),
        *("deliver", "boast", "gain", "support"),
    )
} | {
    f"{stem}ing": (f"{stem}es", f"{stem}ed")
    for stem in (
        *("provid", "featur", "serv", "utiliz", "scor", "secur", "operat", "rais"),
        *("specializ", "receiv", "generat", "produc", "achiev"),
    )
}
_DOES |= {
    "reaching": ("reaches", "reached"),
    "surpassing": ("surpasses", "surpassed"),
    "seeking": ("seeks", "sought"),
    "beating": ("beats", "beat"),
    "winning": ("wins", "won"),
    "hitting": ("hits", "hit"),
    "selling": ("sells", "sold"),
    "becoming": ("becomes", "became"),
}
_PAST = re.compile(r"\w+ed|was|were|won|beat|rose|fell|led|sold|made|took|became|began|hit")
_AUXILIARY = any_of("will|can|must|shall|has|have|had|do|does|did")
_POINTS_BACK = any_of(r"it|they|them|this|these|those|such|same")
_OF_A_THING = re.compile(
    r"(?:\w+ly |also )?(?:is|was|has|includes|costs|offers|provides|covers|features|runs|began"
    r"|opened|serves|employs|operates|took place)\b"
)
_OF_THINGS = re.compile(r"(?:\w+ly |also )?(?:are|were|have|include|use|offer|provide|cover)\b")
_CONNECTIVE = re.compile(r"(?:(?:However|Additionally|Also|Furthermore|Moreover|Yes),)?")
_SETS = re.compile(r"(?:In|On|At|During|As of) (?:\w+ )?[A-Z\d][\w ,.]{0,40},")
_LONGEST_ANTECEDENT = 9
_SHORTEST_TAIL = 4
_LONGEST = 150


def without_tail(clause: Words) -> tuple[Words, Words, Words]:
    """The clause up to its tail, the tail as a sentence, and its own words. Or the clause whole."""
    verbs, end = clause.at(Tag.VERB), min(len(clause), _LONGEST) - _SHORTEST_TAIL
    for at in range(verbs[0] + 1, end) if clause.subject else ():
        main, tail = clause[:at], clause[at + 1 :]
        if clause[at : at + 1].text != "," or main.text.count("(") != main.text.count(")"):
            continue
        if QUALIFIER.search(main.text) or tail.at(Tag.PREDICATE):
            break
        if tail[:1].text in ("which", "who"):
            said = _relative(main, tail[:1].text, tail[1:])
        elif tail[:1].text in _DOES:
            said = _participle(main, tail)
        else:
            continue
        if said and not _POINTS_BACK.search(tail.text):
            return main, said, tail
        break
    return clause, Words(), Words()


def fragments_of(fragment: Words) -> list[Words]:
    """As "A contractor, offering chargers" is two, each of which then gains the label."""
    for at in range(_SHORTEST_TAIL - 1, min(len(fragment), _LONGEST) - _SHORTEST_TAIL):
        if fragment[at : at + 1].text == "," and fragment[at + 1 : at + 2].text in _DOES:
            main, tail = fragment[:at], fragment[at + 1 :]
            tied = QUALIFIER.search(fragment.text) or _POINTS_BACK.search(tail.text)
            if tied or "(" in main.text:
                break
            return [main + ".", tail.opening(capital=True)]
    return [fragment]


def opener_of(clause: Words) -> Words | None:
    """What stands before the subject, if that is nothing or a time or place that holds for all."""
    opener = clause[: clause.subject.start] if clause.subject else clause
    if _CONNECTIVE.fullmatch(opener.text):
        return Words()
    return opener if _SETS.fullmatch(opener.text) else None


def is_past(verb: Words) -> bool:
    return bool(_PAST.fullmatch(verb.text))


def _relative(main: Words, pronoun: str, predicate: Words) -> Words:
    """Only where "which" can mean nothing but the noun phrase before it."""
    last = len(main.unbracketed if main.text.endswith(")") else main) - 1
    start = last
    verb = main.at(Tag.VERB)[-1]
    while start > verb + 1 and not _ends_a_phrase(main[start - 1 : start]):
        start -= 1
    phrase, before = main[start:], main[start - 1 : start].text
    plural = Tag.PLURAL in main.each[last].tags
    if start <= verb or len(phrase) > _LONGEST_ANTECEDENT or before in ("of", ",", "and", "or"):
        return Words()
    if pronoun == "who":
        sure: object = phrase.is_name and phrase.at(Tag.PERSON) and predicate.text[0].islower()
    elif plural:
        others = set(main[verb + 1 : start].at(Tag.PLURAL))
        sure = _OF_THINGS.match(predicate.text) and not others
    else:
        alone = start <= verb + 2 and not re.search(r"\d", phrase.text)
        sure = _OF_A_THING.match(predicate.text) and (alone or phrase.is_name)
    if not sure or (start > verb + 1 and before not in FUNCTION_WORDS):
        return Words()
    if phrase[:1].text in ("a", "an"):
        phrase = phrase.respelt(0, "the")
    return phrase.tagged(Tag.SUBJECT) + predicate[:1].tagged(Tag.VERB) + predicate[1:]


def _ends_a_phrase(word: Words) -> bool:
    return word.text == "," or word.text in FUNCTION_WORDS - {"a", "an", "the", "s", "its", "your"}


def _participle(main: Words, tail: Words) -> Words:
    """With the main clause's subject and tense, if the clause is active and has one verb."""
    verbs = main.at(Tag.VERB)
    verb, after = main[verbs[0] : verbs[0] + 1], main[verbs[0] + 1 :].text
    passive = verb.text in ("is", "are", "was", "were") and not re.match(r"(?:an?|the) ", after)
    embeds = re.search(r"\b(?:that|who|which|where|when)\b", after)
    if not main.subject or len(verbs) > 1 or passive or embeds or _AUXILIARY.match(verb.text):
        return Words()
    # "If asked" and "often" would be lost, and a second participle would be left hanging.
    opener = opener_of(main)
    scoped = main[main.subject.stop : verbs[0]].text not in ("", "also")
    if opener is None or scoped or re.search(r"(?:,|\band|\bor) \w+ing\b", tail.text):
        return Words()
    present, past = _DOES[tail[:1].text]
    if is_past(verb):
        form = past
    elif verb.at(Tag.PLURAL) or verb.text == "are":
        form = re.sub(r"(?<=ch|ss)es$|s$", "", present)
    elif verb.text.endswith("s"):
        form = present
    else:
        return Words()
    return opener + main.doer + Words.of(form, Tag.VERB) + tail[1:]
