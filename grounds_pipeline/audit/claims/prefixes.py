"""The subject to put before a whole sentence that does not say whom or what it is about."""

import re

from grounds_pipeline.audit.claims.focus import Focus
from grounds_pipeline.audit.claims.grammar import OTHER_BUSINESS, POINTING, any_of
from grounds_pipeline.audit.claims.leads import Above
from grounds_pipeline.audit.claims.referents import offers_another
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.audit.claims.topic import is_named_in
from grounds_pipeline.audit.dockets.companies import companies_in
from grounds_pipeline.core.records.judgements import Kind, Tag
from grounds_pipeline.core.text.words import terms

_PRONOUNS = {"it": "it", "its": "it", "they": "they", "their": "they"}
_OTHERS = any_of("others?|another")
_RIVALS = any_of(r"rivals?|competitors?|industry|companies|firms|businesses|providers|brands")
_THE_ONE = re.compile(r"(?:[Tt]he|[Tt]his) [a-z]*[^s]")
_DEFINITE = re.compile(r"\b(?:[Tt]he|[Tt]his|[Tt]hese|that|their) (?!\w+ of\b)[a-z\d]")
_LIKE_A_NAME = re.compile(r"(?:\S+ ){1,2}(?<! in )[A-Z][a-z]|[A-Z]\w+['’]s |(?:I|We)$")


def prefix_for(clause: Words, above: Above, focus: Focus, kind: Kind) -> Words:
    subject, owner, harmful = clause.doer, focus.owner(above), kind is Kind.HARM
    if focus.is_in(clause) or focus.names_a_competitor(clause) or is_named_in(owner, clause):
        return Words()
    first = subject[:1].text.lower()
    unclear = first in _PRONOUNS and offers_another(focus.previous, _PRONOUNS[first])
    if above.frame or (unclear and owner.names and (harmful or not focus.is_company(owner))):
        return above.thing
    if focus.is_company(owner):
        return Words() if _may_be_anothers(clause, above, focus, harmful) else owner
    # An instruction, or a sentence that the tagger can make nothing of, is left as it is.
    tagged = focus.english and any(word.tags for word in clause.each)
    if not (subject or (tagged and kind is not Kind.ADVICE)):
        return Words()
    if not above.owner and focus.is_unsourced(owner):
        return Words()
    if subject.names or companies_in(subject.text) or (owner.names and companies_in(clause.text)):
        # It has a subject, but "opened the scoring" still needs its match.
        maker = focus.is_topic(subject) and {*terms(owner.text)} & {*terms(focus.topic.text)}
        within = maker or subject.at(Tag.PERSON) or not (owner.names or focus.names)
        return owner if within and _DEFINITE.search(clause.text) else Words()
    # Under another name, harm might no longer count as the client's.
    return Words() if harmful and focus.names and first not in POINTING else owner


def _may_be_anothers(clause: Words, above: Above, focus: Focus, harmful: bool) -> bool:
    """Whether a company's name before the sentence might say more than the engine did."""
    subject, text = clause.doer, clause.text
    if subject.names or _LIKE_A_NAME.match(subject.text):
        return True
    ours = subject.text in ("It", "They") or (not harmful and _THE_ONE.fullmatch(subject.text))
    if subject.at(Tag.BUSINESS) and (focus.crowded or not ours):
        return True
    said = text.lower() if harmful else subject.text.lower()
    rivals = _RIVALS.search(said) or (harmful and _OTHERS.search(said))
    if rivals or OTHER_BUSINESS.search(said) or companies_in(text):
        return True
    if above.owner:
        return False
    # "Solar panels last 25 years" is said of a whole trade.
    general = subject[:1].text.lower() not in POINTING and focus.called & {*terms(subject.text)}
    others = any(harmful or name.at(Tag.BUSINESS) for name in clause.names)
    told = subject or text.startswith(("There is ", "There are "))
    if not told or general or others or (harmful and focus.crowded):
        return True
    # "The tax credit is 30%" is not said of a company that its sources never name.
    return focus.is_unsourced(focus.company)
