"""Which of an answer's claims take the place of one that earlier rules made of it."""

from collections.abc import Sequence

from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.reviews import ReviewItem
from grounds_pipeline.core.records.verdicts import ClaimVerdict
from grounds_pipeline.core.text.language import language_of
from grounds_pipeline.core.text.words import terms

Former = Claim | ClaimVerdict | ReviewItem


def successors_of(
    former: Former, beside: Sequence[Former], claims: Sequence[Claim]
) -> tuple[list[Claim], bool]:
    """With whether they say just what it said. `beside` is all that the answer gave then."""
    if alike := [claim for claim in claims if claim.text == former.text]:
        return [claim for claim in alike if _is_at(former, claim)] or alike[:1], True
    language = language_of(former.text)

    def words(*texts: str) -> set[str]:
        return set(terms(" ".join(texts), language))

    def own_words(text: str, parts: Sequence[Former], quote: str) -> set[str]:
        """The engine's words that tell one part of a sentence from the others."""
        return words(text) & words(quote) - set.intersection(*(words(p.text) for p in parts))

    said = words(former.text)
    if there := [claim for claim in claims if _is_at(former, claim)]:
        parts, quote = [row for row in beside if _is_at(row, there[0])], there[0].quote
        if len(parts) > 1 and (own := own_words(former.text, parts, quote)):
            same = [claim for claim in there if own_words(claim.text, there, quote) == own]
            if len(same) == 1:
                return same, True
        # What holds for one part of a sentence says nothing of the whole, nor the reverse.
        whole = len(parts) == 1 if parts else words(there[0].text) & words(quote) <= said
        return there, whole and len(there) == 1
    for claim in claims:
        if words(claim.quote or claim.text) <= said <= words(claim.text, claim.entity):
            return [claim], True
    said -= words(former.entity)
    nearest = max(claims, key=lambda claim: len(words(claim.text) & said), default=None)
    return [nearest] if nearest and 2 * len(words(nearest.text) & said) > len(said) else [], False


def _is_at(former: Former, claim: Claim) -> bool:
    """A claim's id is made from its place in the answer and its wording."""
    place = claim.observation_id, claim.span_start, claim.span_end
    return former.claim_id == stable_id(*place, former.text)
