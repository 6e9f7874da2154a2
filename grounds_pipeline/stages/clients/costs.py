"""Taking the agency's costs out of what is handed over."""

import json
import re
from typing import Any

from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.payloads import payload_sha256
from grounds_pipeline.core.records.answers import Usage

_FREE = Usage(cost_usd=0).model_dump(mode="json")
_HASHES = ("body_sha256", "payload_sha256")
_CAP = re.compile(r"The cap of [\d,]+ (searches|tokens)(?= for [\w '&#;]{1,40} is reached)")


def without_caps(text: str) -> str:
    """A reason that an earlier release stored may state the size of the budget."""
    return _CAP.sub(r"The cap on \1", text)


class CostRemover:
    """Some providers state the price in the response itself, which then gets a new hash."""

    def __init__(self) -> None:
        self.rehashed: dict[str, str] = {}

    def response(self, body: bytes) -> bytes:
        try:
            payload = json.loads(body)
        except (ValueError, RecursionError):
            return body
        if (clean := _unpriced(payload)) == payload:
            return body
        new = json.dumps(clean).encode()
        self.rehashed[sha256(body)] = sha256(new)
        # Where both hashes were the same, the body's stands, so the payload's is kept apart.
        self.rehashed[f"payload_sha256 {payload_sha256(body)}"] = payload_sha256(new) or ""
        return new

    def value(self, value: Any) -> Any:
        """An entry's body or a row, as it would be had nothing been paid."""
        if isinstance(value, list):
            return list(map(self.value, value))
        if not isinstance(value, dict):
            return without_caps(value) if isinstance(value, str) else value
        return {key: self._field(key, item) for key, item in value.items()}

    def _field(self, key: str, item: Any) -> Any:
        if key == "usage" and isinstance(item, dict):
            return _FREE
        if key == "cost_usd":
            return 0.0
        if key in _HASHES and isinstance(item, str):
            return self.rehashed.get(item if key == "body_sha256" else f"{key} {item}", item)
        return self.value(item)


def _unpriced(payload: Any) -> Any:
    """Only where providers bill: at the top, in `usage`, and in DataForSEO's `tasks`."""
    if not isinstance(payload, dict):
        return payload
    clean = {key: item for key, item in payload.items() if "cost" not in key}
    if isinstance(clean.get("tasks"), list):
        clean["tasks"] = list(map(_unpriced, clean["tasks"]))
    if isinstance(clean.get("usage"), dict):
        clean["usage"] = _unpriced(clean["usage"])
    return clean
