"""One structured question to Claude, with every attempt admitted first and kept before parsing."""

import json
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from grounds_pipeline.audit.engines.calllog import CallLog, NotAllowedError
from grounds_pipeline.audit.engines.client import (
    LONGEST_WAIT_SECONDS,
    CallFailedError,
    ProviderRequest,
    UnansweredError,
)
from grounds_pipeline.audit.judge.claude.billing import MessagesApi
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.core.hashing import sha256, stable_id
from grounds_pipeline.core.http.scrubbing import Scrubber
from grounds_pipeline.core.payloads import Node, payload_sha256, storable
from grounds_pipeline.core.records.answers import Receipt, Usage
from grounds_pipeline.core.settings import Settings

if TYPE_CHECKING:
    import httpx2
    from anthropic import Anthropic
    from anthropic.types import TextBlockParam

Reply = TypeVar("Reply", bound=BaseModel)
Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TOKEN_BUDGETS = (8_000, 16_000, 32_000)
"""Thinking counts against the budget, so a reply that runs out is asked for again with more."""
_FAILURES_BEFORE_PAUSE = 5
_PAUSE_SECONDS = 300
_API = MessagesApi()
_CALL = ProviderRequest(_API, "/v1/messages", model_setting="claude_model")


class NoReplyError(Exception):
    """Claude could not be asked or gave nothing usable. The message is safe to store."""


@dataclass(frozen=True)
class Job(Generic[Reply]):
    name: str
    version: int
    """Raised whenever the code around the prompt can change an outcome."""
    instructions: str
    reply: type[Reply]


class ClaudeClient:
    """Thread-safe. With `cached_only` nothing is sent, and every question fails."""

    def __init__(self, settings: Settings, call_log: CallLog, *, cached_only: bool = False) -> None:
        if not cached_only:
            _API.require(settings)
        self._settings, self._call_log, self._cached_only = settings, call_log, cached_only
        self._scrubber = Scrubber(settings.secrets())
        self._lock = threading.Lock()
        self._in_flight = threading.Semaphore(settings.concurrency)
        self._sdk: Anthropic | None = None
        self._failures = 0
        self._paused_until, self._pause_reason = 0.0, ""

    def identity(self, job: Job[Reply]) -> str:
        prompt = stable_id(job.instructions, job.reply.model_json_schema())[:12]
        return f"{self._settings.claude_model} {job.name}-{job.version} prompt-{prompt}"

    def each(self, work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> list[Outcome]:
        """Run tasks that ask Claude side by side."""
        with ThreadPoolExecutor(self._settings.concurrency) as pool:
            return list(pool.map(work, tasks))

    def ask(self, job: Job[Reply], question: object, material: object = None) -> Reply:
        """`material` is what later questions may share, and is sent first to be cached."""
        if self._cached_only:
            raise NoReplyError("Claude's answer is not in the record, and no call may be made.")
        # As JSON, no text can close its own quotation and go on as if it were ours.
        content = [] if material is None else [_cached(_as_json(material))]
        content.append({"type": "text", "text": _as_json(question)})
        for budget in TOKEN_BUDGETS:
            message = self._send(job, content, budget)
            if message["stop_reason"].text != "max_tokens":
                break
        if (stop := message["stop_reason"].text) != "end_turn":
            raise NoReplyError(f"Claude stopped without an answer ({stop[:40] or 'no reason'}).")
        text = "".join(block["text"].text for block in message["content"].of_type("text"))
        try:
            return job.reply.model_validate_json(text)
        except ValidationError:
            raise NoReplyError("Claude's reply was not in the form that was asked for.") from None

    def _send(self, job: Job[Reply], content: list["TextBlockParam"], budget: int) -> Node:
        try:
            message = self._retried(lambda: self._attempt(job, content, budget))
        except NotAllowedError as refusal:
            raise NoReplyError(f"Claude was not asked: {refusal}") from None
        except CallFailedError as error:
            self._count_failure(error)
            raise NoReplyError(str(error)) from None
        self._failures = 0
        return message

    def _retried(self, attempt: Callable[[], Node]) -> Node:
        for retries in range(self._settings.attempts - 1):
            try:
                return attempt()
            except CallFailedError as error:
                if error.retry_in is None or error.retry_in > LONGEST_WAIT_SECONDS:
                    raise
                time.sleep(max(error.retry_in, self._settings.retry_wait_seconds * 2**retries))
        return attempt()

    def _count_failure(self, error: CallFailedError) -> None:
        """An outage would otherwise be waited out again for every page."""
        with self._lock:
            self._failures += error.retry_in is not None
            if self._failures >= _FAILURES_BEFORE_PAUSE:
                self._paused_until = time.monotonic() + _PAUSE_SECONDS
                self._pause_reason = str(error)

    def _attempt(self, job: Job[Reply], content: list["TextBlockParam"], budget: int) -> Node:
        # A token is never shorter than a byte.
        sent = _as_json([job.instructions, job.reply.model_json_schema(), content])
        held = Usage(input_tokens=len(sent.encode()), output_tokens=budget)
        model = self._settings.claude_model
        with self._in_flight:
            for scope in _CALL.scopes(self._settings):
                if said := self._call_log.stopped.get(scope):
                    raise NoReplyError(said)
            if time.monotonic() < self._paused_until:
                raise NoReplyError(self._pause_reason)
            sdk = self._client()
            with self._call_log.admit(_API.name, searches=0, tokens=held.input_tokens + budget):
                requested_at, began = utc_now(), time.monotonic()
                try:
                    response = self._post(sdk, job, content, budget)
                except UnansweredError:
                    lost = _API.unanswered(held, model, requested_at, self._settings)
                    self._call_log.keep(lost, b"")
                    raise
                body = self._scrubber.body(response.content)
                message = Node.of(body)
                fault = _API.fault(response.status_code, message)
                receipt = Receipt(
                    service=_API.name,
                    parameters={"model": model, "job": job.name, "max_tokens": budget},
                    requested_at=requested_at,
                    latency_ms=round((time.monotonic() - began) * 1000),
                    http_status=response.status_code,
                    body_sha256=sha256(body),
                    payload_sha256=payload_sha256(body),
                    usage=Usage(cost_usd=0) if fault else _API.bill(message, self._settings),
                )
                self._call_log.keep(receipt, body)
        if fault is None:
            return message
        if response.status_code == 404 and not fault.fatal:
            # Whoever says so, no other call would find the model either.
            fault = replace(fault, fatal=True, of_model=True, misconfigured=True)
        if fault.fatal:
            raise NoReplyError(_CALL.stop(fault, self._call_log, self._settings))
        wait = response.headers.get("retry-after", "")
        asked = float(wait) if wait.replace(".", "", 1).isdecimal() else 0
        raise CallFailedError(fault.message, retry_in=asked if fault.transient else None)

    def _post(
        self, sdk: "Anthropic", job: Job[Reply], content: list["TextBlockParam"], budget: int
    ) -> "httpx2.Response":
        import anthropic
        import httpx2

        schema = anthropic.transform_schema(job.reply)
        try:
            return sdk.messages.with_raw_response.create(
                model=self._settings.claude_model,
                max_tokens=budget,
                system=[_cached(job.instructions)],
                messages=[{"role": "user", "content": content}],
                output_config={"format": {"type": "json_schema", "schema": schema}},
                timeout=self._settings.timeout_seconds * budget / TOKEN_BUDGETS[0],
            ).http_response
        except anthropic.APIStatusError as error:
            return error.response
        except anthropic.APIConnectionError as error:
            late = isinstance(error, anthropic.APITimeoutError)
            unsent = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
            kind = CallFailedError if isinstance(error.__cause__, unsent) else UnansweredError
        problem = "did not answer in time" if late else "could not be reached"
        raise kind(f"Anthropic {problem}.", retry_in=0)

    def _client(self) -> "Anthropic":
        from anthropic import Anthropic

        with self._lock:
            # The SDK's own retries would pass the journal by.
            self._sdk = self._sdk or Anthropic(
                api_key=_API.key(self._settings),
                base_url=_API.base_url(self._settings),
                default_headers=_API.account_headers(self._settings),
                max_retries=0,
            )
            return self._sdk


def _as_json(value: object) -> str:
    return json.dumps(storable(value), ensure_ascii=False)


def _cached(text: str) -> "TextBlockParam":
    return {"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}
