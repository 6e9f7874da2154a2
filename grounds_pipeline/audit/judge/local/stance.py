"""From a look and the model's reading of it to a stance."""

from collections.abc import Sequence
from typing import NamedTuple

from grounds_pipeline.audit.judge.local.calibration import Thresholds
from grounds_pipeline.audit.judge.local.hearsay import only_alleged
from grounds_pipeline.audit.judge.local.looks import WIDER_CHARS, Look, terms_in
from grounds_pipeline.audit.judge.local.namesakes import is_a_date_there, is_about_another
from grounds_pipeline.audit.judge.local.negations import negates, voids
from grounds_pipeline.audit.judge.local.sentences import Sentence
from grounds_pipeline.audit.judge.seam import unsure
from grounds_pipeline.core.records.judgements import Judgement, Passage, Stance
from grounds_pipeline.core.text.words import terms

CONTRADICTS = 2.0
"""The model's own log-odds. It is all but two-valued: plain cases lie beyond 4."""
_NOTHING_SHARED = 0.01
_ACCUSED = 0.49
_A_PART = 0.5
FRAGMENT_CHARS = 1000
_DOUBT = 3.5
_HOPELESS = 0.07


class Scores(NamedTuple):
    support: float
    """The probability of support, at even prior odds."""
    contradiction: float | None
    """Read only where support is so low that the claim may be accused."""


def with_doubt(scores: Scores, characters: int) -> float:
    """The score to accuse by. A few sentences cut from a page often lack what the page has."""
    is_fragment = characters < FRAGMENT_CHARS and (scores.contradiction or 0) <= CONTRADICTS
    return scores.support * (_DOUBT if is_fragment else 1)


def second_look(look: Look, support: float) -> Look | None:
    """What to read before accusing: the first pick may have missed what carries the claim.

    It takes three times as long, so it is spared where a long text is plainly against the claim.
    """
    return look.wider() if support >= _HOPELESS or look.characters <= WIDER_CHARS else None


def without_reading(look: Look) -> Judgement | None:
    """The judgement where there is nothing for the model to read, or too much."""
    if not terms(look.claim, look.language):
        return unsure("the claim has no words to look for")
    if not look.whole:
        return unsure("there is no text to judge")
    if not look.picked:
        return Judgement(stance=Stance.SILENT, score=_NOTHING_SHARED)
    return None if look.fits else unsure("the claim is too long for the local judge")


def decide(look: Look, scores: Scores, thresholds: Thresholds) -> Judgement:
    def answer(stance: Stance, quoted: Sequence[Sentence] = (), reason: str = "") -> Judgement:
        texts = look.case.texts
        passages = [Passage(source=s.source, text=texts[s.source][s.start : s.end]) for s in quoted]
        return Judgement(
            stance=stance,
            score=score if stance in (Stance.SUPPORTS, Stance.UNSURE) else min(score, _ACCUSED),
            passages=tuple(passages),
            borderline=stance == Stance.OPPOSES or (stance == Stance.PARTIAL and bool(reason)),
            reason=reason,
        )

    claim, score, english = look.claim, scores.support, look.language == "en"
    if english and (alleging := only_alleged(claim, look.picked)):
        return answer(Stance.PARTIAL, [alleging], "the text reports this only as an allegation")
    if english and is_a_date_there(claim, look.picked):
        return unsure("the name is a date in the nearest passage")
    cells = [s for s in look.picked if english and voids(s.text, claim)]
    if score >= thresholds.accept_from:
        return unsure("a cell says otherwise") if cells else answer(Stance.SUPPORTS, look.quotable)
    if not cells and with_doubt(scores, look.characters) >= thresholds.accuse_below:
        return answer(Stance.UNSURE, reason="a close call")
    if english and is_about_another(claim, look.picked, look.vocabulary):
        return answer(Stance.SILENT, reason="the nearest passage is about someone else")
    if cells:
        return answer(Stance.OPPOSES, cells)
    # The model calls the merely unlikely a contradiction too, so the topic must be shared.
    if not (topical := look.topical()):
        return answer(Stance.SILENT)
    if (scores.contradiction or 0) > (0 if negates(topical[0].text, claim) else CONTRADICTS):
        return answer(Stance.OPPOSES, look.with_denials(topical))
    said = set(terms(claim, look.language)) - look.subject
    if len(said & terms_in(topical[:2])) >= max(2, _A_PART * len(said)):
        return answer(Stance.PARTIAL, topical)
    return answer(Stance.SILENT)
