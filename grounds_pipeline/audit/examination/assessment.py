"""What a text says of a claim, once it is clear whom the text is speaking of.

A judge that is shown a look-alike's lawsuit may well take it for ours. So where the sentence
nearest to the claim is about another company, the claim is judged again under that name.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grounds_pipeline.audit.examination.lookups import Lookups
from grounds_pipeline.audit.examination.subject import Subject, refers_back
from grounds_pipeline.audit.judge.weighing import Weighing, weigh
from grounds_pipeline.core.records.judgements import Case, Judgement, Stance

NEAR = 1 / 3
"""The share of a claim's specifics that makes a sentence worth asking whom it is about."""
NEAREST_SENTENCES = 4
ALMOST = 0.6
"""A sentence about us with this much of the other company's share may say the same of us."""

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
class Assessment:
    stance: Stance
    passages: tuple[str, ...] = ()
    probability: float | None = None
    borderline: bool = False
    failed: bool = False
    reason: str = ""
    mix_up: MixUp | None = None
    """The other company for which the text gives the claim's specifics."""
    off_subject: bool = False
    """The nearest sentence to the claim is about another company."""

    doubts_subject: bool = False
    """It is unsure whom the text is speaking of."""

    @property
    def passage(self) -> str:
        return self.passages[0] if self.passages else ""


_NOTHING_YET = Assessment(Stance.SILENT)


def assess(lookups: Lookups, asks: Sequence[Ask]) -> list[Assessment]:
    distinct = list(dict.fromkeys(asks))
    judgements = lookups.judge([_case(ask, ask.subject.claim) for ask in distinct])
    found = {a: assessment_from(j, [a.text]) for a, j in zip(distinct, judgements, strict=True)}
    found = _of_our_subject(lookups, found)
    return [found[ask] for ask in asks]


def assess_together(
    lookups: Lookups, groups: Sequence[Sequence[Ask]]
) -> list[tuple[Assessment | None, list[Assessment]]]:
    """One decision on each claim's texts, and what each of them says.

    A text that may be about another company is first judged alone, and left out if it is.
    """
    suspects = [ask for asks in groups for ask in asks if _rival(lookups, ask, _NOTHING_YET)]
    alone = dict(zip(suspects, assess(lookups, suspects), strict=True))
    apart = {
        ask: each
        for ask, each in alone.items()
        if each.off_subject or each.mix_up or each.doubts_subject
    }
    pools = [list(dict.fromkeys(ask for ask in asks if ask not in apart)) for asks in groups]
    cases = [_pooled(pool) for pool in pools if pool]
    weighings, results = iter(weigh(lookups, cases)), []
    for asks, pool in zip(groups, pools, strict=True):
        together, parts = _joint(lookups, pool, next(weighings)) if pool else (None, {})
        results.append((together, [apart.get(ask) or parts[ask] for ask in asks]))
    return results


def _pooled(pool: Sequence[Ask]) -> Case:
    texts = tuple(ask.text for ask in pool)
    return Case(claim=pool[0].subject.as_cited(texts), texts=texts, context=pool[0].context)


def _joint(
    lookups: Lookups, pool: Sequence[Ask], weighing: Weighing
) -> tuple[Assessment | None, dict[Ask, Assessment]]:
    together = assessment_from(weighing.overall, [ask.text for ask in pool])
    if together.stance is Stance.UNSURE:
        return together, dict.fromkeys(pool, together)
    judged = {a: assessment_from(j, [a.text]) for a, j in zip(pool, weighing.each, strict=True)}
    parts = _of_our_subject(lookups, judged)
    if any(parts[ask].stance is not judged[ask].stance and judged[ask].passages for ask in pool):
        # Some of what was quoted is about another company, so the joint reading does not stand.
        carried = together.stance is Stance.SUPPORTS and len(pool) > 1
        reason = "part of what was found is about another company"
        return Assessment(Stance.UNSURE, reason=reason) if carried else None, parts
    return together, parts


def _of_our_subject(lookups: Lookups, judged: dict[Ask, Assessment]) -> dict[Ask, Assessment]:
    assessment = dict(judged)
    rivals = {ask: rival for ask in judged if (rival := _rival(lookups, ask, assessment[ask]))}
    swapped = lookups.judge(
        [_case(a, a.subject.swapped(rival.name)) for a, rival in rivals.items()]
    )
    for (ask, rival), judgement in zip(rivals.items(), swapped, strict=True):
        assessment[ask] = _settled(
            ask, assessment[ask], rival, assessment_from(judgement, [ask.text])
        )
    return assessment


def assessment_from(judgement: Judgement, texts: Sequence[str]) -> Assessment:
    """A stance whose passage is not in the text counts as a failed call."""
    quoted = [p.text for p in judgement.passages if p.text and any(p.text in t for t in texts)]
    if judgement.failed or (judgement.stance in QUOTING and not quoted):
        why = judgement.reason if judgement.failed else "it quoted nothing that is in the text"
        return Assessment(Stance.UNSURE, failed=True, reason=_because("the judge failed", why))
    if judgement.stance in (Stance.UNSURE, Stance.UNREAD):
        reason = _because("the judge was unsure", judgement.reason)
        return Assessment(Stance.UNSURE, probability=judgement.score, reason=reason)
    passages = tuple(quoted) if judgement.stance in QUOTING else ()
    return Assessment(judgement.stance, passages, judgement.score, judgement.borderline)


class _Rival(NamedTuple):
    name: str
    ours_too: bool
    """The text also comes near to the claim in a sentence about our entity."""


def _case(ask: Ask, claim: str) -> Case:
    context = ask.context if claim == ask.subject.claim else ""
    return Case(claim=claim, texts=(ask.text,), context=context)


def _rival(lookups: Lookups, ask: Ask, assessment: Assessment) -> _Rival | None:
    subject = ask.subject
    if not (subject.watched and subject.named) or assessment.failed:
        return None
    shares = [(len(found & subject.specifics), s) for s, found in lookups.sentences(ask.text)]
    shares = sorted(shares, key=lambda pair: -pair[0])[:NEAREST_SENTENCES]
    near = [sentence for share, sentence in shares if share >= NEAR * len(subject.specifics)]
    quoted = [passage for passage in assessment.passages if subject.shares_topic(passage)]
    said = [(subject.speaker(s, ask.text), s) for s in (*near, *quoted)]
    others = [(name, s) for name, s in said if name and _may_be_mixed_up(ask, name, s)]
    if not others:
        return None
    name, sentence = max(others, key=lambda pair: subject.coverage(pair[1]))
    ours = max((subject.coverage(s) for speaker, s in said if speaker == subject.name), default=-1)
    return _Rival(name, ours_too=ours >= ALMOST * subject.coverage(sentence))


def _may_be_mixed_up(ask: Ask, name: str, sentence: str) -> bool:
    """A page about us also names our partners and suppliers, and goes on being about us."""
    subject = ask.subject
    if subject.is_lookalike(name):
        return True
    if name == subject.name or subject.owns(ask.url):
        return False
    return name in sentence or (refers_back(sentence) and not subject.is_in(ask.text, ask.text))


def _settled(ask: Ask, ours: Assessment, rival: _Rival, theirs: Assessment) -> Assessment:
    subject = ask.subject
    if rival.ours_too and ours.stance in (Stance.SUPPORTS, Stance.UNSURE):
        return ours
    if theirs.failed:
        return theirs
    for_them = [p for p in theirs.passages if subject.other_in(p, ask.text) == rival.name]
    mix_up = None
    if theirs.stance is Stance.SUPPORTS and for_them:
        mix_up = MixUp(rival.name, max(for_them, key=subject.coverage))
    if rival.ours_too and not subject.other_in(ours.passage, ask.text):
        return replace(ours, mix_up=mix_up)
    return _off_subject(ask, ours, rival, mix_up, theirs.borderline)


def _off_subject(
    ask: Ask, ours: Assessment, rival: _Rival, mix_up: MixUp | None, borderline: bool
) -> Assessment:
    """The stance of a text whose nearest words to the claim are about the rival."""
    declared = ask.subject.is_lookalike(rival.name)
    about = f"the passage nearest to the claim is about {rival.name}"
    if ours.stance is Stance.SILENT and not mix_up:
        return replace(ours, off_subject=True)
    if ours.stance is Stance.SUPPORTS:
        if not (declared or mix_up):
            return ours
        unclear = not mix_up or (not declared and ask.subject.is_in(ask.text, ask.text))
    else:
        unclear = not mix_up and (rival.ours_too or ours.stance is Stance.UNSURE)
    if unclear:
        return Assessment(
            Stance.UNSURE, reason=about, off_subject=not rival.ours_too, doubts_subject=True
        )
    # Unless it is a declared look-alike, the other name may be a parent or a trading name.
    borderline = borderline or not declared
    return Assessment(
        Stance.SILENT, (), None, borderline, reason=about, mix_up=mix_up, off_subject=True
    )


def _because(what: str, why: str) -> str:
    return f"{what} ({why.rstrip('.')})" if why else what
