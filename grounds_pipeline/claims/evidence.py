"""Which references stand beside a stretch of an answer."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from grounds_pipeline.records.answers import Answer, Citation, Reference
from grounds_pipeline.records.claims import Scope

_DANGLING = Reference(url="")


@dataclass(frozen=True)
class EvidenceSet:
    references: tuple[Reference, ...]
    scope: Scope
    imprecise: bool


class CitationMap:
    """An answer's citations, filed by block so that a look-up reads only its own."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._by_block: list[list[Citation]] = [[] for _ in answer.blocks]
        starts = [block.start for block in answer.blocks]
        ends = [block.end for block in answer.blocks]
        for citation in dict.fromkeys(answer.citations):
            touched = range(bisect_right(ends, citation.start), bisect_left(starts, citation.end))
            for index in touched:
                self._by_block[index].append(citation)

    def beside(self, block_index: int, start: int, end: int) -> EvidenceSet:
        """The references on spans that overlap this one, and on the items that contain it."""
        answer = self._answer
        if answer.map_lost and answer.references:
            return EvidenceSet(answer.references, Scope.ANSWER, imprecise=True)
        own = [c for c in self._by_block[block_index] if c.start < end and start < c.end]
        cited = dict.fromkeys(c.reference for c in (*own, *self._inherited(block_index)))
        if not cited:
            return EvidenceSet((), Scope.NONE, imprecise=False)
        listed = answer.references
        references = tuple(listed[at] if 0 <= at < len(listed) else _DANGLING for at in cited)
        return EvidenceSet(references, Scope.SPAN, all(c.imprecise for c in own))

    def _inherited(self, index: int) -> list[Citation]:
        found: list[Citation] = []
        while (parent := self._answer.blocks[index].parent) is not None and parent < index:
            found += self._by_block[parent]
            index = parent
        return found
