"""What stands above a sentence, and how much of it the sentence needs to stand alone."""

import re
from dataclasses import dataclass, replace

from grounds_pipeline.audit.claims.grammar import (
    ATTRIBUTION,
    DOUBT,
    NEGATION,
    POINTING,
    QUALIFIER,
    any_of,
)
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.audit.claims.topic import is_named_in
from grounds_pipeline.core.records.judgements import Kind, Tag
from grounds_pipeline.core.text.words import FUNCTION_WORDS, terms

_NONE = Words()
_LONGEST_LEAD = 70
_SHORTEST_SENTENCE = 5
_DOUBT, _ATTRIBUTION, _NEGATION = any_of(DOUBT), any_of(ATTRIBUTION), any_of(NEGATION)
_POINTS_AT_LIST = re.compile(r"\b(?:following|below|these)(?: \w+){0,3}$")
_EXAMPLES = re.compile(r",? (?:including|such as|plus|like|namely|for example|as follows)$")
_ANNOUNCING = re.compile(r"(?:Here|Below) (?:is|are) (?=the )")
_SOURCES = re.compile(r"(?:sources?|references?|citations?|further reading|learn more)", re.I)
# A label that says when, or for whom, what follows it holds.
_CONDITION = re.compile(
    r"(?:For|In|If|With(?:out)?|After|Before|During|When|Under|Outside)\b"
    r"(?!.* (?i:you sign|you buy|for you|short|summary|conclusion)\b)"
    r"|(?:\w+\.? ){0,2}(?:\d\d?, )?(?:19|20)\d\d\b"
    r"|(?:Today|Tonight|Tomorrow|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b"
)
_LINKING = re.compile(
    r"(?:However|Additionally|Also|Furthermore|Moreover|Overall|Therefore|Instead|Meanwhile"
    r"|Similarly|For (?:example|instance)|In addition),"
)
_FILING = re.compile(
    r"(?:Steps|Tips|Strategies|Guidance|Guide|Matrix|Summary|Breakdown|Overview|Requirements)$"
)
_DEMONSTRATIVE = re.compile(r"(?<= )(?:this|these)(?= (?!is|was|are|were|year|month|week)[a-z])")
_EMPTY = re.compile(
    r"(?i)it|they|this|these|(?:this|these) \w+"
    r"|the (?:process|step|fee|cost|price|rate|limit|total|amount|service|option|feature)s?"
)
_COUNT = re.compile(r"\b\d [a-z]+s\b")


@dataclass(frozen=True)
class Above:
    owner: Words = _NONE
    """The nearest name in a heading, a title or a lead."""
    thing: Words = _NONE
    """A label below that, such as "Basic plan", which could be a subject."""
    aspect: Words = _NONE
    """The nearest label, if it is such as "Cost", which says what a bare value is."""
    title: Words = _NONE
    """The label of the item itself, or of the item that holds it."""
    lead: Words = _NONE
    """The sentence that the items continue."""
    frame: Words = _NONE
    """What every item must carry, because it is asserted only under these words."""
    several: bool = False
    """A label names several, so there is no telling which of them is meant."""
    unasserted: bool = False
    """The items are things on offer, cases to choose by, or a list of sources."""

    def under_label(self, label: Words, *, nested: bool = False) -> "Above":
        """The title of a `nested` item is an aspect of the thing above it, and no new thing."""
        label = _clipped(label)
        if ":" in label.text and not QUALIFIER.search(label.text):
            # "Option 2: Basic plan"
            label = label[max(at for at, w in enumerate(label.each) if w.text[0] == ":") + 1 :]
        above = replace(self, unasserted=self.unasserted or bool(_SOURCES.fullmatch(label.text)))
        names = [label] if label.is_name else label.unbracketed.names
        if names:
            halved = f"-{names[0].text}" in label.text
            owner = names[0].tagged() if len(names) == 1 else Words()
            owner = label.unbracketed.tagged(Tag.NAME) if owner and halved else owner
            above = replace(above, owner=owner, thing=Words(), several=not owner)
        if _DOUBT.search(label.text):
            return replace(above, frame=_clipped(_colon(self.frame, label)), aspect=Words())
        if _NEGATION.search(self.aspect.text) and not self.lead:
            # "Not covered" still holds for "Floods: Any depth".
            above = replace(above, lead=self.aspect)
        thing = label.mostly(Tag.THING) and not _FILING.search(label.unbracketed.text)
        if label.is_name or (thing and not (nested and self.thing)):
            return replace(above, thing=Words() if label.is_name else label, aspect=Words())
        if label.mostly(Tag.HEADING) and not _NEGATION.search(label.text):
            return above
        return replace(above, aspect=label)

    def under_title(self, title: Words, *, nested: bool) -> "Above":
        above = self.under_label(title, nested=nested)
        changed = [a for a, b in zip(above._labels, self._labels, strict=True) if a and a != b]
        return replace(above, title=changed[0]) if changed else above

    @property
    def _labels(self) -> tuple[Words, ...]:
        return self.thing, self.aspect, self.owner

    def inside_item(self) -> "Above":
        """An item's own label is what the items below it describe: "Weekends", "Hours: 9 to 5"."""
        thing, aspect = self.thing or self.aspect, self.aspect if self.thing else Words()
        return replace(self, thing=thing, aspect=aspect, title=thing)

    def under_lead(self, lead: Words, kind: Kind, *, english: bool) -> "Above":
        """`lead` ends in a colon, above a list. Outside English, any may govern its items."""
        lead = _clipped(without_colon(lead))
        denies = _NEGATION.search(re.split(r",|\bbut\b", lead.text)[-1])
        if (kind is Kind.OFFER and not denies) or (kind is Kind.ADVICE and lead[-1:].text == "if"):
            return replace(self.under_label(lead), aspect=Words(), unasserted=True)
        if kind in (Kind.SIGNPOST, Kind.ADVICE) and not denies:
            announced = _ANNOUNCING.match(lead.text)
            aspect = lead[2:].opening(capital=True) if announced and lead.names else self.aspect
            return replace(self.under_label(lead), aspect=aspect, thing=self.thing)
        above = replace(self, lead=lead, aspect=Words())
        if lead.subject and lead[lead.subject].is_name:
            above = replace(above, owner=lead[lead.subject].tagged(), thing=Words(), several=False)
        if own_assertion(lead):
            frames = bool(_ATTRIBUTION.search(lead.text))
        else:
            # A fact in the lead has no claim of its own, and would be lost above whole sentences.
            frames = kind is not Kind.FACT or _has_figure(lead) or bool(QUALIFIER.search(lead.text))
        if frames or (denies and kind is not Kind.FACT) or not english:
            return replace(above, frame=_clipped(_colon(self.frame, lead)))
        return above

    def placed(self, words: Words, owner: Words, *, titled: bool) -> Words:
        """A whole sentence, with its owner if it has one, and one label if it needs that."""
        label = (
            self.aspect
            if _CONDITION.match(self.aspect.text)
            else self._needed(words, owner, titled)
        )
        if words.doer.text in ("This", "These") and not (label or self.title):
            label = self.aspect
        label = _unless_in(label, owner + words)
        prefix = _dash(_unless_in(owner, label + words), label)
        if prefix and not label and ": " in words[: (words.subject or slice(0, 0)).start + 1].text:
            return _colon(self.frame, _dash(prefix, words))
        return _colon(self.frame, _colon(prefix, _unlinked(words) if prefix else words))

    def _needed(self, words: Words, owner: Words, titled: bool) -> Words:
        """The title, if the sentence would say more without it: "Basic plan: Calls are free"."""
        title, subject = self.title, words.doer
        own = terms(_COUNT.sub("", title.unbracketed.text))
        missing = set(own) - set(terms(words.text))
        pointing = subject[:1].text.lower() in POINTING
        if titled and any(map(str.isdigit, missing)):
            return title
        if not missing or (subject[1:].at(Tag.BUSINESS) and not title.names):
            return Words()
        if subject.names:
            return title if title.names and subject[:1].text in ("This", "These") else Words()
        pointed = _DEMONSTRATIVE.search(words.text) and (title is self.thing or missing != set(own))
        if title.names or title.at(Tag.VERB) or pointed or _EMPTY.fullmatch(subject.text):
            return title
        if title is not self.thing or (words.names and not owner):
            return Words()
        apart = missing == set(own)
        # A figure with no word of the title beside it is still the title's: "The total is $900".
        figure = apart and not titled and _has_figure(words.predicate)
        vague = figure or (len(subject) <= 1 + pointing and (apart or not titled))
        return title if vague or terms(subject.text)[:1] == own[-1:] else Words()

    def completed(self, fragment: Words, owner: Words, *, titled: bool) -> Words:
        """A fragment, with its subject and at most one label."""
        aspect, thing = _unless_in(self.aspect, fragment), _unless_in(self.thing, fragment)
        lead = self.lead
        verb = max(fragment[:2].at(Tag.VERB), default=2)
        # A past form may be active or passive, so "Acme: Fined" is never made "Acme fined".
        predicate = verb < 2 and fragment[verb : verb + 1].text.endswith("s")
        if lead and (not titled or _is_open(lead) or not (predicate or _has_figure(fragment))):
            title = thing or aspect or _unless_in(self.owner, lead + fragment)
            item = title + f"({fragment.text.rstrip('.')})" if titled and title else fragment
            flows = _is_open(lead) and not _POINTS_AT_LIST.search(lead.text) and lead.at(Tag.VERB)
            frame = Words() if self.frame.text.endswith(lead.text) else self.frame
            lead = lead if is_named_in(owner, lead) or lead.names else _colon(owner, lead)
            return _colon(frame, lead + item if flows else _colon(lead, item))
        owner = _unless_in(owner, thing + aspect + fragment)
        subject = thing or owner
        # In "Warehousing: Operates six depots", it is the owner who operates them.
        if predicate and not aspect and (len(thing) > 1 if thing else owner.is_name):
            said = subject.tagged(Tag.SUBJECT) + fragment.opening(capital=False)
            return _colon(self.frame, _colon(owner if thing else Words(), said))
        return _colon(self.frame, _colon(_dash(owner, _joined(thing, aspect)), fragment))


def own_assertion(lead: Words) -> Words:
    """What a sentence that ends in a colon asserts without its list, if anything."""
    lead = without_colon(lead)
    if examples := _EXAMPLES.search(lead.text):
        lead = lead[: -len(Words.of(examples[0]))]
    return Words() if _is_open(lead) else lead + "."


def without_colon(words: Words) -> Words:
    return words[:-1] if words.text.endswith((":", "：")) else words


def _unlinked(words: Words) -> Words:
    """Without the words that tie it to the sentence before: "However," and the "this" of a noun."""
    if (linking := _LINKING.match(words.text)) and words.subject:
        words = words[len(Words.of(linking[0])) :]
    at = words.subject
    if at and at.stop - at.start > 1 and words[at][:1].text.lower() in ("this", "these", "that"):
        words = words.respelt(at.start, "the")
    return words.opening(capital=True) if words.subject and not words[:1].names else words


def _is_open(lead: Words) -> bool:
    if len(lead) < _SHORTEST_SENTENCE or _POINTS_AT_LIST.search(lead.text):
        return True
    last = lead[-1:]
    return bool(last.at(Tag.OPEN) or last.at(Tag.VERB)) or last.text in FUNCTION_WORDS


def _has_figure(words: Words) -> bool:
    return bool(re.search(r"\d", words.text))


def _unless_in(label: Words, words: Words) -> Words:
    said = set(terms(re.sub(r" \(.*", "", label.text)))
    return Words() if said and said <= set(terms(words.text)) else label


def _colon(label: Words, words: Words) -> Words:
    return label + ":" + words if label else words


def _joined(thing: Words, aspect: Words) -> Words:
    """As "Engine Coverage" and "Coverage Period" make "Engine Coverage Period"."""
    if thing and aspect and thing[-1:].text != aspect[:1].text:
        return thing + "," + aspect
    return thing + aspect[bool(thing) :]


def _dash(first: Words, second: Words) -> Words:
    return first + "–" + second if first and second else first or second


def _clipped(lead: Words) -> Words:
    """A lead is repeated in every claim below it, so only the end of a very long one is."""
    if len(lead) <= _LONGEST_LEAD and len(lead.text) <= 10 * _LONGEST_LEAD:
        return lead
    return Words.of("… " + lead.text[-4 * _LONGEST_LEAD :].split(" ", 1)[-1])
