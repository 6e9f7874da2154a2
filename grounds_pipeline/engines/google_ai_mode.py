"""Google AI Mode, through SerpApi."""

from collections.abc import Sequence

from grounds_pipeline.engines.payloads import Node
from grounds_pipeline.engines.serpapi.client import search
from grounds_pipeline.engines.serpapi.engine import (
    SerpApiEngine,
    engine_of,
    lay_out,
    question_parameters,
)
from grounds_pipeline.engines.wire import Wire
from grounds_pipeline.records.answers import Answer
from grounds_pipeline.records.dockets import Market


class GoogleAiMode(SerpApiEngine):
    name = "google_ai_mode"

    def ask(self, question: str, market: Market, wire: Wire) -> None:
        search(wire, question_parameters(self.name, question, market))

    def recognises(self, payload: Node) -> bool:
        if engine := engine_of(payload):
            return engine == self.name
        enveloped = "search_metadata" in payload or "reconstructed_markdown" in payload
        return enveloped and "text_blocks" in payload and "header" not in payload

    def read(self, payloads: Sequence[Node]) -> Answer:
        payload = payloads[-1]
        if payload["text_blocks"]:
            return self.finish(lay_out(payload))
        return self.without_text(payload)
