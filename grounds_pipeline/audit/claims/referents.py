"""Who "it", "they" and "the company" are. With two candidates, the words stay as they were."""

import re

from grounds_pipeline.audit.claims.focus import Focus, is_place, news_in
from grounds_pipeline.audit.claims.grammar import ANY_COMPANY, OTHER_BUSINESS, any_of
from grounds_pipeline.audit.claims.leads import Above
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.core.records.judgements import Tag
from grounds_pipeline.core.text.words import terms

_THE_NOUN = re.compile(r"(?:[Tt]he|[Tt]his|[Tt]hese) (\w+(?: \w+)?)")
_THE_COMPANYS = re.compile(rf"(?:[Tt]he|[Tt]his) (?:{ANY_COMPANY})(?=['’]s )")
_THE_COMPANY = re.compile(
    rf"\bthe (?:{ANY_COMPANY})(?=[.,]|['’]s | (?:in|on|at|for|since|over|to|from|with|has|was|is) )"
)
_INDEFINITE = any_of("an?|one")
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
# In "It is unclear whether", "it" stands for nothing.
_AFTER_EMPTY_IT = re.compile(
    r"(?:\w+ )?(?:is|was|be|been|seems|appears|remains|takes)(?: (?!an? )[\w-]+){0,3}"
    r" (?:that|whether|if|to|how|why|what|worth)\b"
)
_LONGEST_SUBJECT = 16


def named(clause: Words, above: Above, focus: Focus, previous: Words | None = None) -> Words:
    """The clause with its subject named, if that is safe."""
    previous, at = focus.previous if previous is None else previous, clause.subject
    if at is None:
        return clause
    clause = _with_company(clause, above, focus)
    subject, rest = clause[at], clause[at.stop :]
    said = subject.text.lower()
    if said == "it" and _AFTER_EMPTY_IT.match(rest.text):
        return clause
    if said.startswith(("its ", "their ")):
        pronoun, rest = "it" if said.startswith("its") else "they", clause[at.start + 1 :]
        name = _antecedent(previous, "it") if pronoun == "it" else Words()
        # "Acme is a bakery. Their hours are long."
        last = previous.doer.is_name and focus.is_topic(previous.doer)
        if not (previous or above.thing) or (last and not offers_another(previous, pronoun)):
            name = focus.business(above, previous)
        name = _possessive(name)
    elif _THE_COMPANYS.match(subject.text):
        name, rest = focus.business(above, previous), clause[at.start + 4 :]
        name = _possessive(name)
    elif subject.at(Tag.BUSINESS) and not subject.names:
        name = _business(subject, previous, above, focus)
        rest = _singular(rest) if said == "they" else rest
    elif said in ("he", "she"):
        name = _person(previous)
    else:
        name = _thing(subject, previous, above, focus)
    # "It's" is "it is" or "it has", and after a name would read as a possessive.
    if not (name and rest) or rest.text[0] in "'’":
        return clause
    if name[:1].text == "The" and at.start:
        name = name.opening(capital=False)
    return clause[: at.start] + name.tagged(Tag.SUBJECT) + rest


def _possessive(name: Words) -> Words:
    if not name or name.text.endswith(("'s", "’s")):
        return name
    return name + ("'" if name.text.endswith("s") else "'s")


def is_pronoun(clause: Words) -> bool:
    return bool(clause.subject) and bool(re.match(r"(?:It|Its|They|Their|He|She)\b", clause.text))


def offers_another(previous: Words, pronoun: str) -> bool:
    """Whether the last clause brought up something besides its subject that the pronoun fits."""
    rest = previous.predicate
    if pronoun == "they":
        return bool(set(rest.at(Tag.PLURAL)) - set(rest.at(Tag.VERB)))
    places = (range(run.start, run.stop) for run in rest.runs(Tag.NAME) if is_place(rest, run))
    singular = set(rest.at(Tag.OBJECT)).difference(rest.at(Tag.PLURAL), *places)
    return bool(singular or _INDEFINITE.search(news_in(previous)))


def _with_company(clause: Words, above: Above, focus: Focus) -> Words:
    """With the name for "the company" after the verb, if no other business is in sight."""
    rest = clause.predicate
    found = _THE_COMPANY.search(rest.text)
    if not found or clause.doer.at(Tag.BUSINESS) or OTHER_BUSINESS.search(clause.text.lower()):
        return clause
    others = focus.is_in(clause) or any(not name.at(Tag.PERSON) for name in clause.names)
    if others or not (name := focus.business(above, focus.previous)):
        return clause
    at = len(clause) - len(rest) + len(Words.of(rest.text[: found.start()]))
    return clause[:at] + name.tagged() + clause[at + 2 :]


def _business(subject: Words, previous: Words, above: Above, focus: Focus) -> Words:
    said, noun = subject.text.lower(), _THE_NOUN.fullmatch(subject.text)
    if said in ("it", "they"):
        # "A ferry runs daily. It operates until ten."
        another = said == "it" and re.match(r"An? ", previous.doer.text)
        # Of a sentence that says what a business is, the business is what goes on.
        defined = news_in(previous) != previous.predicate.text and focus.is_topic(previous.doer)
        if another or (offers_another(previous, said) and not (focus.continued or defined)):
            return Words()
        # The tagger takes a service for a business.
        service = said == "it" and not (focus.company or focus.crowded)
        service = service and focus.spoken_of and (previous.doer.is_name or not previous)
        name = focus.business(above, previous)
        return _owners_name(above, focus) if service and not name else name
    known = noun and (re.fullmatch(ANY_COMPANY, noun[1]) or {*terms(noun[1])} <= focus.called)
    return focus.business(above, previous) if known else Words()


def _person(previous: Words) -> Words:
    """The last subject, if that clause brings up no one else."""
    subject = previous.doer
    alone = len(previous.runs(Tag.PERSON)) == 1 and subject.at(Tag.PERSON) and subject.names
    another = re.search(r"\b(?:his|her) |['’]s ", previous.text)
    return subject.names[-1] if alone and not another else Words()


def _thing(subject: Words, previous: Words, above: Above, focus: Focus) -> Words:
    said, last = subject.text.lower(), previous.doer
    if said in ("it", "they") and previous:
        titled = bool(last) and last.text == above.title.text
        return _antecedent(previous, said, sure=titled or (focus.continued and not focus.company))
    # Under "Backup", a function of what is being described, "it" is still that.
    function = focus.spoken_of and len(above.title) < 3 and not (above.title.names or focus.company)
    if said == "it" and (function or not above.thing) and (name := _owners_name(above, focus)):
        return name
    value = Words.of(previous.text.rpartition(": ")[2])
    if said == "this" and not last and re.fullmatch(r"\W?\d\S*(?: \w+){0,2}\.", value.text):
        return value[:-1]
    # After another fragment or a sentence about the title, "this" is still the title.
    on_title = above.title is above.thing and last.text in ("", above.thing.text)
    opening = not previous or (on_title and not above.thing.text.endswith("s"))
    noun = _THE_NOUN.fullmatch(subject.text)
    if title := _titled(above, said, noun[1] if noun else "", opening=opening):
        return title
    # "This warranty" is the last subject or the topic, if that is a warranty too.
    topic = focus.owner(above)
    if noun and topic.is_name and not above.thing and noun[1] == topic[-1:].text.lower():
        return topic
    fuller = [last, Words.of("The") + topic] if topic.names and not topic.is_name else [last]
    for known in fuller if noun and len(subject) == 2 else ():
        definite = known[:1].text.lower() == "the" and 2 < len(known) <= _LONGEST_SUBJECT
        if definite and known[-1:].text == subject[-1:].text:
            return known.opening(capital=True)
    return Words()


def _owners_name(above: Above, focus: Focus) -> Words:
    owner = focus.owner(above)
    return owner if owner.is_name else Words()


def _antecedent(previous: Words, pronoun: str, *, sure: bool = False) -> Words:
    """The last subject, unless that clause brought up something else that would fit."""
    if previous.subject is None:
        return Words()
    subject, rest = previous.doer, previous.predicate
    plural = pronoun == "they"
    verb = rest[rest.at(Tag.VERB)[0] :][:1]
    if bool(verb.at(Tag.PLURAL) or (subject[-1:].at(Tag.PLURAL) and not subject.names)) != plural:
        return Words()
    if (
        subject.at(Tag.PERSON)
        or len(subject) > _LONGEST_SUBJECT
        or previous.at(Tag.CLAUSE)[-1:] > [0]
    ):
        return Words()
    if re.match(r"\W|(?:an?|it|they|this|these|there|you|we|i|no|some)\b", subject.text.lower()):
        return Words()
    for at in () if sure else rest.at(Tag.OBJECT):
        new = _INDEFINITE.search(rest[:at].text) or rest[at : at + 1].names
        if (at in rest.at(Tag.PLURAL)) == plural and (new or plural or subject.at(Tag.BUSINESS)):
            return Words()
    return subject.opening(capital=True)


def _titled(above: Above, said: str, noun: str, *, opening: bool) -> Words:
    """The label above, where the subject can only be that: "This plan" under "Basic plan"."""
    title = above.thing or above.owner
    # "The installation" is not "Installation Licensing".
    if (
        noun
        and noun.lower().split() == title.unbracketed.text.lower().split()[-len(noun.split()) :]
    ):
        return title
    return title if opening and said in ("it", "this") and not above.aspect else Words()


def _singular(predicate: Words) -> Words:
    """The predicate of "they", made to agree with a name, or nothing if that is not plain."""
    if predicate.at(Tag.CLAUSE) or re.search(r"n['’]t|^['’]", predicate.text):
        return Words()
    for at in predicate.at(Tag.VERB, Tag.PLURAL):
        verb = predicate[at : at + 1].text
        ending = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|o)$", r"\1e", verb)) + "s"
        predicate = predicate.respelt(at, _SINGULAR.get(verb, ending))
    return predicate
