"""An observation's claims."""

from sentencex import get_sentence_boundaries

from grounds_pipeline.claims import traits
from grounds_pipeline.claims.evidence import CitationMap
from grounds_pipeline.claims.markup import plain_of
from grounds_pipeline.claims.seam import Splitter
from grounds_pipeline.hashing import stable_id
from grounds_pipeline.records.answers import BlockKind, Observation, Status
from grounds_pipeline.records.claims import Claim
from grounds_pipeline.records.dockets import HARM_WEIGHTS, Docket, Family


def claims_of(
    observation: Observation, docket: Docket | None, splitter: Splitter | None = None
) -> list[Claim]:
    answer = observation.answer
    if observation.status is not Status.ANSWERED:
        return []
    citations, markers, claims = CitationMap(answer), sorted(answer.markers), []
    shared = {"date", "market", "entity", "observation_id", "engine", "probe_id", "question"}
    fields = observation.model_dump(include=shared | {"family", "observed_at", "user_supplied"})
    for index, block in enumerate(answer.blocks):
        if block.kind in (BlockKind.HEADING, BlockKind.CODE):
            continue
        plain = plain_of(answer.text, block.start, block.end, markers)
        for found in get_sentence_boundaries("en", plain.text):
            text = found["text"].strip()
            if not text or text.endswith(("?", ":")):
                continue
            at = plain.text.index(text, found["start_index"])
            start, end = plain.span(at, at + len(text))
            evidence, adverse = citations.beside(index, start, end), traits.is_adverse(text)
            claims.append(
                Claim(
                    **fields,
                    claim_id=stable_id(observation.observation_id, start, end, text),
                    text=text,
                    block_index=index,
                    span_start=start,
                    span_end=end,
                    evidence=evidence.references,
                    scope=evidence.scope,
                    imprecise=evidence.imprecise,
                    computed=block.computed,
                    opinion=traits.is_opinion(text),
                    adverse=adverse,
                    absence=traits.is_absence(text),
                    shape=traits.shape_of(text),
                    harm_weight=HARM_WEIGHTS[Family.ADVERSE if adverse else observation.family],
                )
            )
    return claims
