"""What a text says of a claim, once it is clear whom the text is speaking of.

A judge that is shown a look-alike's lawsuit may well take it for ours. So where the sentence
nearest to the claim is about another company, the claim is judged again under that name.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grounds_pipeline.examination.desk import Desk
from grounds_pipeline.examination.subject import Subject
from grounds_pipeline.records.judgements import Case, Judgement, Stance

NEAR = 1 / 3
"""The share of a claim's specifics that makes a sentence worth asking whom it is about."""
NEAREST_SENTENCES = 4

QUOTING = frozenset({Stance.SUPPORTS, Stance.PARTIAL, Stance.OPPOSES})


class Ask(NamedTuple):
    subject: Subject
    context: str
    url: str
    text: str


class MixUp(NamedTuple):
    name: str
    passage: str


@dataclass(frozen=True)
class Heard:
    stance: Stance
    passages: tuple[str, ...] = ()
    probability: float | None = None
    borderline: bool = False
    failed: bool = False
    reason: str = ""
    mix_up: MixUp | None = None
    """The other company for which the text gives the claim's specifics."""
    off_subject: bool = False
    """The nearest sentence is about another company, so it is not read together with others."""

    @property
    def passage(self) -> str:
        return self.passages[0] if self.passages else ""


def hear(desk: Desk, asks: Sequence[Ask]) -> list[Heard]:
    distinct = list(dict.fromkeys(asks))
    judgements = desk.judge([_case(ask, ask.subject.claim) for ask in distinct])
    heard = {a: heard_from(j, [a.text]) for a, j in zip(distinct, judgements, strict=True)}
    rivals = {ask: rival for ask in distinct if (rival := _rival(desk, ask, heard[ask]))}
    swapped = desk.judge([_case(a, a.subject.swapped(rival.name)) for a, rival in rivals.items()])
    for (ask, rival), judgement in zip(rivals.items(), swapped, strict=True):
        heard[ask] = _settled(ask, heard[ask], rival, heard_from(judgement, [ask.text]))
    return [heard[ask] for ask in asks]


def heard_from(judgement: Judgement, texts: Sequence[str]) -> Heard:
    """A stance whose passage is not in the text counts as a failed call."""
    quoted = [p.text for p in judgement.passages if p.text and any(p.text in t for t in texts)]
    if judgement.failed or (judgement.stance in QUOTING and not quoted):
        why = judgement.reason if judgement.failed else "it quoted nothing that is in the text"
        return Heard(Stance.UNSURE, failed=True, reason=_because("the judge failed", why))
    if judgement.stance in (Stance.UNSURE, Stance.UNREAD):
        reason = _because("the judge was unsure", judgement.reason)
        return Heard(Stance.UNSURE, probability=judgement.score, reason=reason)
    passages = tuple(quoted) if judgement.stance in QUOTING else ()
    return Heard(judgement.stance, passages, judgement.score, judgement.borderline)


class _Rival(NamedTuple):
    name: str
    ours_too: bool
    """The text also comes near to the claim in a sentence about our entity."""


def _case(ask: Ask, claim: str) -> Case:
    context = ask.context if claim == ask.subject.claim else ""
    return Case(claim=claim, texts=(ask.text,), context=context)


def _rival(desk: Desk, ask: Ask, heard: Heard) -> _Rival | None:
    subject = ask.subject
    if not (subject.watched and subject.named) or heard.failed:
        return None
    shares = [(len(found & subject.specifics), s) for s, found in desk.sentences(ask.text)]
    shares = sorted(shares, key=lambda pair: -pair[0])[:NEAREST_SENTENCES]
    near = [sentence for share, sentence in shares if share >= NEAR * len(subject.specifics)]
    quoted = [passage for passage in heard.passages[:1] if subject.shares_topic(passage)]
    speakers = [(subject.speaker(s, ask.text), subject.coverage(s)) for s in (*near, *quoted)]
    others = [(name, share) for name, share in speakers if name and name != subject.name]
    if subject.owns(ask.url):
        # A company's own pages name its partners and products, and are still about itself.
        others = [(name, share) for name, share in others if subject.is_lookalike(name)]
    if not others:
        return None
    name, share = max(others, key=lambda pair: pair[1])
    ours = max((share for name, share in speakers if name == subject.name), default=-1)
    return _Rival(name, ours_too=ours >= 0.6 * share)


def _settled(ask: Ask, ours: Heard, rival: _Rival, theirs: Heard) -> Heard:
    subject = ask.subject
    if rival.ours_too and ours.stance in (Stance.SUPPORTS, Stance.UNSURE):
        return ours
    if theirs.failed:
        return theirs
    about = f"the page speaks of {rival.name}"
    for_them = [p for p in theirs.passages if subject.other_in(p, ask.text) == rival.name]
    mix_up = None
    if theirs.stance is Stance.SUPPORTS and for_them:
        mix_up = MixUp(rival.name, max(for_them, key=subject.coverage))
    if rival.ours_too and not subject.other_in(ours.passage, ask.text):
        return replace(ours, mix_up=mix_up)
    if mix_up or ours.stance in (Stance.OPPOSES, Stance.PARTIAL):
        if rival.ours_too and not mix_up:
            return Heard(Stance.UNSURE, reason=f"{about} as well, and the two were not told apart")
        # Unless it is a declared look-alike, the other name may be a parent or a trading name.
        borderline = theirs.borderline or not subject.is_lookalike(rival.name)
        return Heard(
            Stance.SILENT, borderline=borderline, reason=about, mix_up=mix_up, off_subject=True
        )
    if ours.stance is Stance.SUPPORTS and subject.is_lookalike(rival.name):
        return Heard(Stance.UNSURE, reason=f"{about}, a declared look-alike", off_subject=True)
    return replace(ours, off_subject=ours.stance is not Stance.SUPPORTS)


def _because(what: str, why: str) -> str:
    return f"{what} ({why.rstrip('.')})" if why else what
