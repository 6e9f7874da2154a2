"""Bing Copilot, through SerpApi. It takes no location or language."""

import re
from collections.abc import Sequence

from grounds_pipeline.engines.draft import Draft
from grounds_pipeline.engines.payloads import Node
from grounds_pipeline.engines.serpapi.client import search
from grounds_pipeline.engines.serpapi.engine import SerpApiEngine, engine_of, lay_out
from grounds_pipeline.engines.wire import Wire
from grounds_pipeline.records.answers import Answer, Block
from grounds_pipeline.records.dockets import Market

_LAST_NUMBER = re.compile(r" (\d{1,2})(?= [.,;]?$|$)")
_MOST_LABELS = 100


class BingCopilot(SerpApiEngine):
    name = "bing_copilot"
    localised = False

    def ask(self, question: str, market: Market, wire: Wire) -> None:
        search(wire, {"engine": self.name, "q": question, "no_cache": "true"})

    def recognises(self, payload: Node) -> bool:
        if engine := engine_of(payload):
            return engine == self.name
        return "header" in payload and "text_blocks" in payload

    def read(self, payloads: Sequence[Node]) -> Answer:
        payload = payloads[-1]
        if not payload["text_blocks"] and not payload["header"]:
            return self.without_text(payload)
        draft = lay_out(payload)
        plain = draft.finish(self.name)
        _mark_numbers(draft, plain)
        _follow_site_names(draft, plain)
        return self.finish(draft)


def _mark_numbers(draft: Draft, plain: Answer) -> None:
    """A citation's number leaks into the text as its last word, where it would read as a figure."""
    labels = set()
    for citation in plain.citations:
        number = _LAST_NUMBER.search(
            plain.text, max(citation.start, citation.end - 5), citation.end
        )
        if number and int(number[1]) in (citation.reference, citation.reference + 1):
            draft.markers.add(number.span(1))
            labels.add(number[0])
    # Tables carry no indexes, so a number counts only if it ends the first cell of every row.
    tables: dict[tuple[str, ...], list[int]] = {}
    for at, block in enumerate(draft.blocks):
        if block.cells:
            tables.setdefault(block.headers, []).append(at)
    for rows in tables.values():
        if len(rows) > 1 and all(draft.blocks[at].cells[0].endswith(tuple(labels)) for at in rows):
            for at in rows:
                draft.blocks[at] = _without_label(draft, draft.blocks[at])


def _without_label(draft: Draft, row: Block) -> Block:
    subject, _, label = row.cells[0].rpartition(" ")
    start = row.start + len(subject) + 1
    draft.markers.add((start, start + len(label)))
    return row.model_copy(update={"cells": (subject, *row.cells[1:])})


def _follow_site_names(draft: Draft, plain: Answer) -> None:
    """A label can be a site's name while the index points elsewhere. Both then count as cited."""
    for start, end in dict.fromkeys((each.start, each.end) for each in plain.citations):
        text = plain.text[start:end]
        for position, reference in enumerate(plain.references[:_MOST_LABELS]):
            name = re.escape(reference.publisher)
            # A label stands apart from the punctuation beside it; a word of the sentence does not.
            label = name and re.search(rf"(?<= ){name}(?= [.,;])|(?<=[.!?] ){name}$", text)
            if label:
                draft.markers.add((start + label.start(), start + label.end()))
                draft.cite((start, end), position)
