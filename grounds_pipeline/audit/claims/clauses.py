"""Compound sentences, split only where each part is sure to mean alone what it meant there."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grounds_pipeline.audit.claims.grammar import ATTRIBUTION, QUALIFIER, any_of
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.audit.claims.tails import is_past, opener_of, without_tail
from grounds_pipeline.core.records.judgements import Tag

# Any of these may govern every part: a quotation, a source, a condition or a pairing.
_GOVERNING = re.compile(
    r"[\"“”‘]|: |" + any_of(ATTRIBUTION, "if|unless|respectively|former|latter").pattern, re.I
)
_QUOTED_TERM = re.compile(r"[\"“][\w-]+(?: [\w-]+){0,2}[\"”]")
# These may govern what follows "and": "a firm that sells X and installs Y".
_EMBEDDING = any_of(r"that|which|who|whose|where|when|because|until|only|either|both|between")
_POINTS_BACK = any_of(r"it|they|them|this|these|those|such|same|so|too|ones?|another|others?")
_CONCESSION = re.compile(r"(?:While|Although|Though|Whereas)\b")
_JOINT = re.compile(
    r"(?:[,;]? (?:and|but)|, (?:while|whereas|although|though|yet)|;(?: however,)?|,)$"
)
# What may be said of the whole list: "40 shops and 12 vans in Ohio", "$5 and $9 a month".
_SHARED_ENDING = re.compile(
    r" (?:(?:in|at|on|by|for|of|to|from) (?:the )?[A-Z\d]|(?:per|an?|each|every|across|since|during"
    r"|with|as|when|if|combined|annually|worldwide|\w+ing)\b)|[,;(]"
)
_AUXILIARY = any_of("is|are|was|were|has|have|had|will|can|must|does|do|did")
_TENSED = re.compile(rf"(?:also |now |\w+ly )?(?:{_AUXILIARY.pattern}|\w+[^s]s\b)")
_ELIDED = re.compile(rf"(?:{_AUXILIARY.pattern}(?: not)?|cannot|\w+n['’]t)\W*")
_LATER = any_of(r"later|then|since|now|still|eventually|subsequently|(?:19|20)\d\d|in|on")
_DATED = re.compile(r"(?i)(?:founded|established|launched|built|born|released|created) ")
_RESULT = re.compile(r", \w+ing .*")
_LEAST_WORDS = 3


class Part(NamedTuple):
    words: Words
    own: Words
    """Those of the sentence that this part alone holds."""


def clauses_of(sentence: Words) -> list[Words]:
    """Each clause that has a subject of its own, or else the sentence."""
    cuts = [run.start for run in sentence.runs(Tag.CLAUSE)]
    if not cuts or _is_governed(sentence, cuts[-1]):
        return [sentence]
    conceded = bool(_CONCESSION.match(sentence.text))
    clauses = _between(sentence, [int(conceded), *cuts], comma=conceded)
    # "In 2020," may date the second clause as well.
    if not clauses or opener_of(clauses[0]) != Words():
        return [sentence]
    for clause in clauses[1:]:
        # "Rocks cannot" has left the rest to the clause before.
        if _ELIDED.fullmatch(clause.predicate.text):
            return [sentence]
        if not clause.subject or _POINTS_BACK.search(re.sub(r"^(?:it|they) ", "", clause.text)):
            return [sentence]
    if _EMBEDDING.search(clauses[0].text) and " and " in sentence[cuts[0] - 2 : cuts[0] + 1].text:
        return [sentence]
    return [_as_sentence(clause) for clause in clauses]


def facts_of(clause: Words) -> list[Part]:
    """One for each aside, predicate and counted object, all with the clause's subject."""
    subject = clause.subject
    if not subject or clause.at(Tag.CLAUSE)[-1:] > [0]:
        return [Part(clause, clause)]
    parts, main = _without_aside(clause, subject)
    if _is_governed(main, len(main)):
        parts.append(Part(main, main))
    else:
        main, said, tail = without_tail(main)
        parts += (fact for part in _predicates(main) for fact in _objects(part))
        parts += [Part(said, tail)] if said else []
    if len(parts) == 1:
        return [Part(clause, clause)]
    return [Part(_as_sentence(part.words), part.own) for part in parts]


def _is_governed(words: Words, last: int) -> bool:
    """The verb of the clause that starts at `last` governs only that: "and users complained"."""
    verb = next((at for at in words.at(Tag.VERB) if at >= last), None)
    if verb and not re.search(r"[,\"“”]", words[last:].text):
        words = words[:verb] + re.sub(r"^(?:ha(?:s|ve) )?\w+", "", words[verb:].text)
    return bool(_GOVERNING.search(_QUOTED_TERM.sub("", words.text)))


def _without_aside(clause: Words, subject: slice) -> tuple[list[Part], Words]:
    """Only a name or a definite noun is as clear without its aside as with it."""
    name, runs = clause[subject], clause.runs(Tag.ASIDE)
    definite = name.is_name or name[:1].text.lower() in ("the", "this", "these")
    if len(runs) != 1 or not definite or QUALIFIER.search(clause[runs[0]].text):
        return [], clause
    aside, start, end = clause[runs[0]], runs[0].start, runs[0].stop + 1
    before = start == 0 and end == subject.start
    after = start == subject.stop + 1 and end in clause.at(Tag.VERB)
    if not (before or after) or clause[end - 1 : end].text != "," or not _says_enough(aside):
        return [], clause
    if _is_governed(clause, end):
        return [], clause
    if aside[:1].text in ("which", "who"):
        said = name + aside[1:2].tagged(Tag.VERB) + aside[2:]
    elif _DATED.match(aside.text) and name.is_name:
        said = name + Words.of("was", Tag.VERB) + aside.opening(capital=False)
    elif name.is_name:
        said = name + ":" + aside.opening(capital=True)
    else:
        return [], clause
    return [Part(said, aside)], clause[: 0 if before else subject.stop] + clause[end:]


def _predicates(clause: Words) -> Iterator[Part]:
    subject, verbs = clause.subject, clause.at(Tag.VERB)
    joined = {at for at in verbs[1:] if clause[at - 1 : at].text == "and"}
    cuts = sorted(joined | {run.start for run in clause.runs(Tag.PREDICATE)})
    pieces, opener = _between(clause, [0, *cuts]) if cuts else [], opener_of(clause)
    # "In 2020," holds for both only if they have one tense.
    tenses = {is_past(clause[at : at + 1]) for at in (*verbs[:1], *cuts)}
    if not (
        pieces
        and subject
        and subject.stop <= verbs[0] < cuts[0]
        and opener is not None
        and not (opener and (len(tenses) > 1 or _LATER.search(clause[cuts[0] :].text)))
        and clause[subject.stop : verbs[0]].text in ("", "also")
        and all(_closed(piece[verbs[0] if piece is pieces[0] else 0 :]) for piece in pieces[:-1])
        and not any(_POINTS_BACK.search(_RESULT.sub("", piece.text)) for piece in pieces[1:])
        and not _may_share_a_verb(clause, pieces)
        # In "Critics fear Acme lied and was paid", it is not the critics who were paid.
        and not clause[verbs[0] + 1 : verbs[0] + 2].names
    ):
        yield Part(clause, clause)
        return
    yield Part(pieces[0], pieces[0])
    yield from (Part(opener + clause[subject] + piece, piece) for piece in pieces[1:])


def _may_share_a_verb(clause: Words, pieces: list[Words]) -> bool:
    """Only meaning tells "was sued and fined $5" from "was sued and paid $5"."""
    return bool(clause.at(Tag.COMPLEMENT)) or any(
        _AUXILIARY.search(earlier.text) and not _TENSED.match(later.text)
        for earlier, later in pairwise(pieces)
    )


def _objects(part: Part) -> list[Part]:
    """A list is split only if each thing in it has a figure, which one source may have alone."""
    words = part.words
    firsts, cuts = words.runs(Tag.FIRST), [run.start for run in words.runs(Tag.NEXT)]
    if len(firsts) != 1 or not cuts or cuts[0] <= firsts[0].start:
        return [part]
    shared, listed = words[: firsts[0].start], _between(words, [firsts[0].start, *cuts])
    counted = all(re.match(r"(?:[a-z]+ ){0,3}\W?\d\S* [a-z]", each.text) for each in listed)
    if not (listed and counted and _closed(words[: cuts[-1]], 0)):
        return [part]
    if _SHARED_ENDING.search(re.sub(r"(?<=\d),|^an? ", "", listed[-1].text)):
        return [part]
    first = Part(shared + listed[0], part.own[: len(part.own) - len(words) + cuts[0] - 1])
    return [first, *(Part(shared + each, each) for each in listed[1:])]


def _between(words: Words, starts: list[int], *, comma: bool = False) -> list[Words]:
    """The stretches from each start, less their joints. None if a joint is missing or is "or"."""
    stretches = []
    for start, end in pairwise(starts):
        stretch = words[start:end]
        joint = _JOINT.search(stretch.text)
        bare_end = joint and joint[0] == "," and end == starts[-1] and not comma
        if not joint or bare_end or stretch.text.count("(") != stretch.text.count(")"):
            return []
        stretches.append(stretch[: -len(Words.of(joint[0]))])
    stretches.append(words[starts[-1] :])
    return stretches if all(len(stretch) > 1 for stretch in stretches) else []


def _closed(words: Words, least: int = 2) -> bool:
    """Whether nothing in the words can reach past their end."""
    reaching = QUALIFIER.search(words.text) or _EMBEDDING.search(words.text)
    return len(words) >= least and not reaching


def _says_enough(words: Words) -> bool:
    return len(words.text.split()) >= _LEAST_WORDS


def _as_sentence(words: Words) -> Words:
    words = words.opening(capital=True)
    return words if words.text.endswith((".", "!", ":")) else words + "."
