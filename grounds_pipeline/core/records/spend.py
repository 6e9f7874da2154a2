"""What paid calls used, and the accounts that it counts toward."""

import datetime as dt
from typing import NamedTuple

from grounds_pipeline.core.records.answers import Receipt
from grounds_pipeline.core.records.base import Record, Row


class Amount(NamedTuple):
    searches: int = 0
    tokens: int = 0


class Limit(NamedTuple):
    searches: int | None = None
    tokens: int | None = None


class Allowance(Record):
    """What may be spent in a month with nobody there."""

    searches: int
    tokens: int


class Accounts(NamedTuple):
    """The four totals that one call counts toward."""

    run: str
    month: str
    docket_run: str
    docket_month: str

    @classmethod
    def of(cls, audit_id: str, entity: str, when: dt.date) -> "Accounts":
        run, month = f"run {audit_id}", f"month {when:%Y-%m}"
        return cls(run, month, f"{run} of {entity}", f"{month} of {entity}")


def billed(receipt: Receipt) -> Amount:
    usage = receipt.usage
    return Amount(usage.searches, usage.input_tokens + usage.output_tokens)


class Spend(Row):
    """What one audit bought from one provider for one purpose, for an entity in a market."""

    table = "spend"
    key = ("audit_id", "service", "purpose")

    audit_id: str
    """The audit or command that made the calls. Caps per run count everything under one id."""
    service: str
    """serpapi, openai, anthropic, gemini, perplexity, xai, dataforseo or courtlistener."""
    purpose: str
    """deposition (asking an engine), evidence, model (Claude as judge) or verification.

    Or the command that bought it for no docket: check, suite, eval or doctor.
    """
    requests: int
    """The distinct questions, searches or model prompts that the calls were for."""
    calls: int
    """Responses received, with follow-ups, retries and errors."""
    searches: int
    """Searches billed."""
    input_tokens: int
    """Model tokens read."""
    output_tokens: int
    """Model tokens written."""
    cost_usd: float
    """What the calls with a known price cost, at the prices set when they were made."""
    unpriced_calls: int
    """Billed calls whose price is not known, which `cost_usd` leaves out."""
