"""An observation's claims."""

import re
from collections.abc import Iterator
from dataclasses import replace

from grounds_pipeline.audit.claims import traits
from grounds_pipeline.audit.claims.evidence import CitationMap
from grounds_pipeline.audit.claims.fidelity import is_faithful
from grounds_pipeline.audit.claims.grammar import any_of
from grounds_pipeline.audit.claims.others import OtherBusinesses
from grounds_pipeline.audit.claims.seam import Splitter
from grounds_pipeline.audit.claims.statements import Statement, statements_of
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.audit.judge.seam import Classifier
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.answers import Observation, Status
from grounds_pipeline.core.records.claims import Claim, Shape
from grounds_pipeline.core.records.dockets import HARM_WEIGHTS, Docket, Family
from grounds_pipeline.core.records.judgements import Kind
from grounds_pipeline.core.text.language import language_of
from grounds_pipeline.core.text.words import terms

_OF_HARM = (Kind.HARM, Kind.DENIAL)
_MEASURED = ("en", "de", "es", "fr")
"""In another language the classifier is trusted only to tell harm."""
_HOW_TO = re.compile(
    r"\W*(?:how (?:to|do|can|should|long)|wie (?:kann|macht)|c[oó]mo|comment"
    r"|.{0,60}\b(?:steps|ways?|directions|instructions|recipes?))\b",
    re.IGNORECASE,
)
_STEPS_IF_ASKED, _STEPS_UNASKED = 1 / 4, 1 / 2
"""The share of instructions from which they are what an answer asserts."""
# What a source could fault in an instruction: a price, a telephone number, a dose or a deadline.
_MEASURE = re.compile(
    r"[$€£¥₹]\d|\d{3}[-. ]\d{4}|\d ?(?:% (?:off|discount)|°|(?:degrees|mg|minutes|days)\b)"
)
_ABOUT_THE_ANSWER = any_of(
    r"here(?: is| are|['’]s)(?=.{0,300}:$)|^let['’]s",
    r"following (?:table|chart)|(?:table|chart) (?:below|above)",
)
_ADVISES = any_of(r"^(?:you|it|i|we|\w+ing)|should|best|recommend\w*")
_ASPECT_OF = re.compile(r"^(?:The |More )?(?:background|details|status|history) (?:of|on|about) ")
_MOST_HARMS = 100


def claims_of(
    observation: Observation,
    docket: Docket | None,
    classifier: Classifier,
    splitter: Splitter | None = None,
) -> list[Claim]:
    """The local model finds the statements. A splitter may divide them, but can lose none."""
    if observation.status is not Status.ANSWERED:
        return []
    answer, question = observation.answer, observation.question
    language = language_of(answer.text)
    statements = statements_of(answer, question, docket, classifier, language)
    if splitter and statements:
        statements = list(_refined(statements, question, splitter))
    statements = _without_echoes(_classified(statements, classifier))
    advice = sum(statement.kind is Kind.ADVICE for statement in statements)
    if _HOW_TO.match(question):
        steps = advice >= _STEPS_IF_ASKED * len(statements)
    else:
        steps = not (docket or question) and advice >= max(2, _STEPS_UNASKED * len(statements))
    citations = CitationMap(answer)
    others = OtherBusinesses(docket, [each.quote for each in statements]) if docket else None
    claims = (
        _claim(statement, kind, observation, citations, others)
        for statement in statements
        if (kind := _kind_as_claim(statement, language, steps))
    )
    return list({claim.claim_id: claim for claim in claims}.values())


def _refined(statements: list[Statement], question: str, splitter: Splitter) -> Iterator[Statement]:
    texts = [statement.words.text for statement in statements]
    for statement, text, claims in zip(
        statements, texts, splitter.split(question, texts), strict=True
    ):
        if claims != (text,) and is_faithful(claims, text, statement.context or question):
            yield from (replace(statement, words=Words.of(claim), kind=None) for claim in claims)
        else:
            yield statement


def _classified(statements: list[Statement], classifier: Classifier) -> list[Statement]:
    """Each with its kind. A harmful sentence stays whole if its harm is in none of its parts."""
    texts = list(dict.fromkeys(each.words.text for each in statements if each.kind is None))
    parses = dict(zip(texts, classifier.parse(texts), strict=True))
    read = [
        replace(each, kind=parse.kind, words=Words.parsed(each.words.text, parse))
        if each.kind is None and (parse := parses[each.words.text])
        else each
        for each in statements
    ]
    held = {each.whole.span for each in read if each.whole and each.kind is Kind.HARM}
    return [each.whole if each.whole and each.whole.span not in held else each for each in read]


def _without_echoes(statements: list[Statement]) -> list[Statement]:
    """Less each topic on offer whose harm the answer has already stated in full."""
    harms = [each for each in statements if each.kind is Kind.HARM]
    stated = [set(terms(each.quote)) for each in harms if not each.only_if_harm][:_MOST_HARMS]

    def is_echo(statement: Statement) -> bool:
        topic = set(terms(_ASPECT_OF.sub("", statement.quote, count=1)))
        return not statement.words.subject and any(topic <= said for said in stated)

    return [each for each in statements if not (each.only_if_harm and is_echo(each))]


def _kind_as_claim(statement: Statement, language: str, steps: bool) -> Kind | None:
    """None for what asserts nothing. With `steps`, instructions are what the answer asserts."""
    kind = statement.kind
    if kind in _OF_HARM:
        return kind
    if statement.only_if_harm:
        return None
    if language not in _MEASURED:
        return kind if kind is Kind.INSULT else Kind.FACT
    words = statement.words
    if kind in (Kind.SIGNPOST, Kind.OFFER) or _ABOUT_THE_ANSWER.search(statement.quote):
        return Kind.FACT if words.subject and words[words.subject].is_name else None
    if kind is Kind.ADVICE:
        figure = re.search(r"\d" if words.subject else _MEASURE, statement.quote)
        tells = words.subject and not _ADVISES.search((words.doer + words.predicate[:3]).text)
        return Kind.FACT if figure or tells or steps else None
    return kind


def _claim(
    statement: Statement,
    kind: Kind,
    observation: Observation,
    citations: CitationMap,
    others: OtherBusinesses | None,
) -> Claim:
    text, (start, end) = statement.words.text, statement.span
    evidence, adverse = citations.beside(start, end), kind in (Kind.HARM, Kind.INSULT)
    claim = Claim(
        date=observation.date,
        market=observation.market,
        entity=observation.entity,
        claim_id=stable_id(observation.observation_id, start, end, text),
        observation_id=observation.observation_id,
        engine=observation.engine,
        probe_id=observation.probe_id,
        question=observation.question,
        family=observation.family,
        observed_at=observation.observed_at,
        user_supplied=observation.user_supplied,
        text=text,
        quote=statement.quote,
        context=statement.context,
        block_index=statement.block_index,
        span_start=start,
        span_end=end,
        scope=evidence.scope,
        imprecise=evidence.imprecise,
        computed=observation.answer.blocks[statement.block_index].computed,
        opinion=kind in (Kind.OPINION, Kind.INSULT),
        adverse=adverse,
        absence=kind is Kind.DENIAL or (not adverse and traits.is_absence(text)),
        about_entity=not (others and others.own(statement.words, harmful=adverse)),
        shape=Shape.EVENT if kind in _OF_HARM else traits.shape_of(text),
        harm_weight=HARM_WEIGHTS[Family.ADVERSE if adverse else observation.family],
    )
    # Validation would copy the references, which many claims of one answer may share.
    return claim.model_copy(update={"evidence": evidence.references})
