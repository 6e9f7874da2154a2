"""The one way to a provider: admitted, timed, capped, scrubbed, stamped, kept and retried."""

import copy
import json
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from email.utils import parsedate_to_datetime
from typing import Self

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from grounds_pipeline.audit.engines.calllog import CallLog, NotAllowedError, Unlogged
from grounds_pipeline.audit.engines.service import Fault, Response, Service
from grounds_pipeline.audit.engines.throttle import PAUSES, Throttle
from grounds_pipeline.core.clock import Clock, utc_now
from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.http.compression import ACCEPTED, chunks_of, unpacked
from grounds_pipeline.core.http.scrubbing import Scrubber, scrub_http_logs
from grounds_pipeline.core.payloads import Node, payload_sha256, storable
from grounds_pipeline.core.records.answers import Receipt, Usage
from grounds_pipeline.core.settings import Settings

MAX_BODY_BYTES = 20 * 2**20
LONGEST_WAIT_SECONDS = 60
"""A provider that asks for a longer wait is not tried again in this call."""
LOOKUP_SECONDS = 15
_UNSENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL)


class CallFailedError(Exception):
    """A call gave no result. The message is safe to store."""

    def __init__(
        self, message: str, response: Response | None = None, *, retry_in: float | None = None
    ) -> None:
        super().__init__(message)
        self.response = response
        self.retry_in = retry_in
        """The least wait before another attempt. None where one would not help."""


class FatalCallError(CallFailedError):
    """A bad key, spent credit or an unknown model. The journal's `stopped` has it."""


class MayHaveArrivedError(CallFailedError):
    """A call that must be made only once gave no result, but may have taken effect."""


class UnansweredError(CallFailedError):
    """It was sent, and no whole reply came."""


class _ThrottledError(CallFailedError):
    pass


@dataclass(frozen=True)
class ProviderRequest:
    """A request, without its key."""

    service: Service
    path: str
    query: Mapping[str, str] = field(default_factory=dict)
    body: Mapping[str, object] | None = None
    """Makes the call a POST."""
    searches: int = 0
    tokens: int = 0
    """With `searches`, what to hold of the budget while an attempt is in flight."""
    model_setting: str = ""
    """The setting that names the model, where one is asked for."""
    as_array: bool = False
    """The body is sent as an array of one."""
    once: bool = False
    """It is tried again only after a reply or an error which shows that nothing was done."""
    seconds: float = 0
    """How long it may take, where that is longer than usual and the user has set no limit."""

    def timeout(self, settings: Settings) -> float:
        own = "timeout_seconds" in settings.model_fields_set
        return settings.timeout_seconds if own else max(settings.timeout_seconds, self.seconds)

    def scopes(self, settings: Settings) -> tuple[str, str]:
        """What a fatal reply can stop: the whole service, or this model at this path."""
        model = getattr(settings, self.model_setting, "")
        return self.service.name, f"{self.service.name} {self.path} {model}"

    def stop(self, fault: Fault, call_log: CallLog, settings: Settings) -> str:
        """Tell the run to make no more calls like this one, and give the message."""
        fault = fault.naming(self.model_setting)
        call_log.stopped.note(self.scopes(settings)[fault.of_model], fault)
        return fault.message


class ProviderClient:
    """A thread-safe connection pool to the providers."""

    def __init__(
        self,
        settings: Settings,
        call_log: CallLog,
        *,
        transport: httpx.BaseTransport | None = None,
        clock: Clock = utc_now,
    ) -> None:
        self.settings = settings
        self._call_log = call_log
        self._clock = clock
        self._throttle = Throttle()
        self._scrubber = Scrubber(settings.secrets())
        scrub_http_logs(self._scrubber)
        self._client = httpx.Client(
            transport=transport,
            headers=ACCEPTED,
            timeout=settings.timeout_seconds,
            limits=httpx.Limits(
                max_connections=None, max_keepalive_connections=settings.concurrency
            ),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def through(self, call_log: CallLog) -> "ProviderClient":
        """The same pool under another journal. Only the original needs closing."""
        other = copy.copy(self)
        other._call_log = call_log
        return other

    def for_lookups(self) -> "ProviderClient":
        """The same pool for free calls that a run can do without: tried once, and not kept."""
        other = self.through(Unlogged())
        seconds = min(self.settings.timeout_seconds, LOOKUP_SECONDS)
        other.settings = self.settings.model_copy(
            update={"attempts": 1, "timeout_seconds": seconds}
        )
        return other

    def send(self, call: ProviderRequest) -> Response:
        """The first good response. Raises `CallFailedError` or `NotAllowedError`."""
        call.service.require(self.settings)
        pauses = iter(PAUSES)
        while True:
            try:
                return self._retried(call)
            except _ThrottledError as error:
                if (seconds := next(pauses, None)) is None:
                    fault = Fault(f"{error} It did not lift in an hour.", fatal=True)
                    raise self._fatal(call, fault, error.response) from None
            self._throttle.pause(call.service.title, seconds)

    def _retried(self, call: ProviderRequest) -> Response:
        retrying = Retrying(
            retry=retry_if_exception(lambda error: _least_wait(error) <= LONGEST_WAIT_SECONDS),
            stop=stop_after_attempt(self.settings.attempts),
            wait=self._wait,
            reraise=True,
        )
        return retrying(self._attempt, call)

    def _wait(self, state: RetryCallState) -> float:
        backoff = self.settings.retry_wait_seconds * 2.0 ** (state.attempt_number - 1)
        asked = _least_wait(state.outcome.exception() if state.outcome else None)
        return min(max(backoff, asked), LONGEST_WAIT_SECONDS)

    def _attempt(self, call: ProviderRequest) -> Response:
        service = call.service
        if refusal := self._call_log.stopped.refusal(*call.scopes(self.settings)):
            raise NotAllowedError(refusal)
        with self._call_log.admit(service.name, searches=call.searches, tokens=call.tokens):
            requested_at, began = self._clock(), time.monotonic()
            try:
                reply, raw = self._exchange(call)
            except UnansweredError:
                if call.searches or call.tokens:
                    held = Usage(searches=call.searches, input_tokens=call.tokens)
                    model = getattr(self.settings, call.model_setting, "")
                    lost = service.unanswered(held, model, requested_at, self.settings)
                    self._call_log.keep(lost, b"")
                raise
            latency_ms = round((time.monotonic() - began) * 1000)
            body = self._scrubber.body(raw)
            payload = Node.of(body)
            fault = service.fault(reply.status_code, payload)
            receipt = Receipt(
                service=service.name,
                parameters=self._parameters(call),
                requested_at=requested_at,
                latency_ms=latency_ms,
                http_status=reply.status_code,
                body_sha256=sha256(body),
                payload_sha256=payload_sha256(body),
                search_id=service.search_id(payload),
                usage=service.bill_for_fault(payload)
                if fault
                else service.bill(payload, self.settings),
            )
            self._call_log.keep(receipt, body)
        response = Response(receipt, body)
        if fault is None:
            return response
        fault = replace(fault, message=self._scrubber.text(fault.message))
        if fault.fatal:
            raise self._fatal(call, fault, response)
        if call.once and not service.is_refusal(reply.status_code, payload):
            raise MayHaveArrivedError(fault.message, response)
        if fault.throttled and call.searches:
            raise _ThrottledError(fault.message, response)
        retry_in = max(self._retry_after(reply), fault.wait) if fault.transient else None
        raise CallFailedError(fault.message, response, retry_in=retry_in)

    def _fatal(
        self, call: ProviderRequest, fault: Fault, response: Response | None
    ) -> FatalCallError:
        return FatalCallError(call.stop(fault, self._call_log, self.settings), response)

    def _parameters(self, call: ProviderRequest) -> dict[str, object]:
        sent = json.dumps(storable({**call.query, **(call.body or {})}))
        return dict(json.loads(self._scrubber.text(sent)))

    def _retry_after(self, reply: httpx.Response) -> float:
        value = reply.headers.get("Retry-After", "")
        try:
            if value.replace(".", "", 1).isdecimal():
                return float(value)
            return (parsedate_to_datetime(value) - self._clock()).total_seconds()
        except (ValueError, TypeError, OverflowError):
            return 0

    def _exchange(self, call: ProviderRequest) -> tuple[httpx.Response, bytes]:
        """httpx times each read alone, so a dripping reply is waited for from another thread."""
        seconds, title = call.timeout(self.settings), call.service.title
        outcome: Future[tuple[httpx.Response, bytes]] = Future()

        def download() -> None:
            try:
                outcome.set_result(self._download(call, time.monotonic() + seconds))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=download, daemon=True).start()
        try:
            return outcome.result(seconds)
        except (TimeoutError, httpx.HTTPError, httpx.InvalidURL) as error:
            message = f"{title} could not be reached: {error or type(error).__name__}"
            if isinstance(error, TimeoutError | httpx.TimeoutException):
                message = f"{title} did not answer within {seconds:g} s."
            unsent = isinstance(error, _UNSENT)
        # Raised out here so that httpx's error, which holds the URL and its key, is not chained.
        if call.once and not unsent:
            raise MayHaveArrivedError(self._scrubber.text(message))
        kind = CallFailedError if unsent else UnansweredError
        raise kind(self._scrubber.text(message), retry_in=0)

    def _download(self, call: ProviderRequest, deadline: float) -> tuple[httpx.Response, bytes]:
        service = call.service
        key = service.key(self.settings)
        query = {name: str(storable(value)) for name, value in call.query.items()}
        with self._client.stream(
            "GET" if call.body is None else "POST",
            service.base_url(self.settings) + call.path,
            params=query | service.key_parameters(key),
            headers=service.headers(key) | service.account_headers(self.settings),
            json=storable([call.body] if call.as_array else call.body),
            timeout=call.timeout(self.settings),
        ) as reply:
            body = unpacked(reply.headers, _until(deadline, chunks_of(reply)), MAX_BODY_BYTES)
        if len(body) > MAX_BODY_BYTES:
            raise UnansweredError(f"{service.title} sent more than {MAX_BODY_BYTES // 2**20} MB.")
        return reply, body


def _until(deadline: float, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if time.monotonic() > deadline:
            raise TimeoutError
        yield chunk


def _least_wait(error: BaseException | None) -> float:
    if isinstance(error, CallFailedError) and error.retry_in is not None:
        return error.retry_in
    return float("inf")
