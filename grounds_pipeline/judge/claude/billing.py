"""What a reply from Claude cost, with its prompt cache."""

from grounds_pipeline.engines.claude import AnthropicService
from grounds_pipeline.engines.payloads import Node
from grounds_pipeline.records.answers import Usage
from grounds_pipeline.settings import Settings

_INPUT_PRICE_FACTORS = {
    "input_tokens": 1.0,
    "cache_creation_input_tokens": 1.25,
    "cache_read_input_tokens": 0.1,
}


class MessagesApi(AnthropicService):
    def bill(self, payload: Node, settings: Settings) -> Usage:
        usage, used = self.usage(payload), payload["usage"]
        read = round(
            sum(used[kind].count * factor for kind, factor in _INPUT_PRICE_FACTORS.items())
        )
        per_input = settings.claude_usd_per_million_input
        per_output = settings.claude_usd_per_million_output
        cost: float | None
        if per_input is not None and per_output is not None:
            cost = (read * per_input + usage.output_tokens * per_output) / 1e6
        else:
            uncached = {"input_tokens": read, "output_tokens": usage.output_tokens}
            cost = self.usage(Node({"model": settings.claude_model, "usage": uncached})).cost_usd
        return usage.model_copy(update={"cost_usd": cost})
