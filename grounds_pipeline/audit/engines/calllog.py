"""The seam between paid calls and whatever must allow and remember them."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from grounds_pipeline.audit.engines.service import Fault
from grounds_pipeline.core.records.answers import Receipt


class NotAllowedError(Exception):
    """A call was not made: a cap, the quota or read-only mode forbids it."""


class Stops(dict[str, str]):
    """What refused for good in this run, a provider or one of its models, and what it said."""

    misconfigured = False
    """One of them is mended by changing a setting, and not by waiting or paying."""

    def note(self, scope: str, fault: Fault) -> None:
        self.setdefault(scope, fault.message)
        self.misconfigured |= fault.misconfigured

    def refusal(self, *scopes: str) -> str:
        """Why a call is not made. Empty if it may be."""
        said = next(filter(None, map(self.get, scopes)), "")
        return said and f"Not asked, because of an earlier reply. {said}"


class CallLog(Protocol):
    """Thread-safe. Every attempt at a paid call is admitted first and kept before it is parsed."""

    @property
    def stopped(self) -> Stops:
        """Shared by every journal of one run."""

    def admit(self, service: str, *, searches: int, tokens: int) -> AbstractContextManager[None]:
        """Wait for the rate limit and hold this much of the budget for one attempt.

        Raises `NotAllowedError`. On exit the hold gives way to the usage that `keep` was told of
        in this thread, so an attempt that the provider does not bill costs nothing.
        """

    def keep(self, receipt: Receipt, body: bytes) -> None:
        """Store a response durably, or the receipt of a call that got none."""


class Unlogged:
    """A journal that allows every call and keeps nothing."""

    def __init__(self) -> None:
        self.stopped = Stops()

    def admit(self, service: str, *, searches: int, tokens: int) -> AbstractContextManager[None]:
        return nullcontext()

    def keep(self, receipt: Receipt, body: bytes) -> None:
        pass
