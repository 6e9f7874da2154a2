"""What a reply from Claude used and cost."""

from grounds_pipeline.engines.payloads import Node
from grounds_pipeline.engines.service import Service
from grounds_pipeline.records.answers import Usage
from grounds_pipeline.settings import Settings

_USD_PER_MILLION = {"claude-sonnet-5-5": (2.0, 10.0), "claude-opus-5-5": (4.0, 20.0)}
_INPUT_PRICE_FACTORS = {
    "input_tokens": 1.0,
    "cache_creation_input_tokens": 1.25,
    "cache_read_input_tokens": 0.1,
}


class MessagesApi(Service):
    name = "anthropic"
    title = "Anthropic"
    key_page = "https://platform.claude.com/settings/keys"

    def base_url(self, settings: Settings) -> str:
        return (settings.anthropic_base_url or "https://api.anthropic.com").strip()

    def usage(self, payload: Node) -> Usage:
        used = payload["usage"]
        return Usage(
            input_tokens=sum(used[kind].count for kind in _INPUT_PRICE_FACTORS),
            output_tokens=used["output_tokens"].count,
        )

    def bill(self, payload: Node, settings: Settings) -> Usage:
        usage = self.usage(payload)
        listed = _USD_PER_MILLION.get(settings.claude_model, (None, None))
        given = settings.claude_usd_per_million_input, settings.claude_usd_per_million_output
        per_input, per_output = (b if a is None else a for a, b in zip(given, listed, strict=True))
        if per_input is None or per_output is None:
            return usage
        used = payload["usage"]
        weighted = sum(used[kind].count * factor for kind, factor in _INPUT_PRICE_FACTORS.items())
        cost = (weighted * per_input + usage.output_tokens * per_output) / 1e6
        return usage.model_copy(update={"cost_usd": cost})
