"""Which claims are about another business. In doubt a claim is the client's, so no harm is lost."""

from collections.abc import Sequence

from grounds_pipeline.audit.claims.grammar import ANY_COMPANY, any_of
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.audit.dockets.companies import companies_in, may_be_person
from grounds_pipeline.audit.dockets.names import Names
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.judgements import Tag
from grounds_pipeline.core.text.words import terms

_THE_COMPANY = any_of(rf"(?:the|this) (?:{ANY_COMPANY})")
_MAY_BE_OURS = any_of(rf"its|their|(?:the|this) (?:{ANY_COMPANY})")
_SET_APART = any_of(
    r"rivals?|compet\w+|unlike|than|versus|vs|compar\w+|confus\w+|unrelated|alternatives?|while"
    r"|whereas|different|not (?:affiliated|related|connected)"
)


class OtherBusinesses:
    def __init__(self, docket: Docket, sentences: Sequence[str]) -> None:
        self._names = Names(docket)
        self._own = [terms(name) for name in (docket.name, *docket.aliases)]
        self._initials = "".join(word[0] for word in docket.name.split())
        self._ties = [
            (frozenset(terms(sentence)), sentence)
            for sentence in dict.fromkeys(sentences)
            if self._names.mentions(sentence) or _MAY_BE_OURS.search(sentence)
            if not _SET_APART.search(sentence)
        ]
        """The sentences that may tie a name to the client: "its subsidiary Zorbex"."""
        self._apart = " ".join(filter(_SET_APART.search, dict.fromkeys(sentences)))

    def own(self, claim: Words, *, harmful: bool) -> bool:
        """Whether the claim is one of theirs."""
        if self._names.mentions(claim.text):
            return False
        if self._names.lookalikes_in(claim.text):
            return True
        name = _business_of(claim, harmful)
        if not name or self._is_ours(name):
            return False
        if not harmful:
            return True
        # A person may be the client's founder. "Delta Faucet", beside "Delta Air Lines", is none.
        if (
            may_be_person(name)
            and name not in self._apart
            and set(terms(name)).isdisjoint(self._own[0])
        ):
            return False
        return not (_THE_COMPANY.search(claim.text) or self._is_tied(name))

    def _is_ours(self, name: str) -> bool:
        """Short for the client's name, or that name with more after it."""
        said = set(terms(name))
        short = any(said <= set(own) for own in self._own)
        return short or set(self._own[0]) <= said or name == self._initials

    def _is_tied(self, name: str) -> bool:
        said = set(terms(name))
        # In "Zorbex lost its licence", "its" is Zorbex's.
        return any(
            said <= found
            and (self._names.mentions(text) or _MAY_BE_OURS.search(text.split(name)[0]))
            for found, text in self._ties
        )


def _business_of(claim: Words, harmful: bool) -> str:
    """The name of the business that is the claim's subject, or stands as its label."""
    subject = claim.doer
    for name in (*subject.names[:1], *(claim.names[:1] if claim[:1].names else ())):
        if name.mostly(Tag.BUSINESS):
            return name.text
    # The tagger knows a bank that was fined from one that foreclosed, and a name's ending does not.
    if harmful and subject.is_name:
        return ""
    return next((name for name in companies_in(claim.text[:80]) if claim.text.startswith(name)), "")
