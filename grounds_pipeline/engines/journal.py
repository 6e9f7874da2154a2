"""The seam between paid calls and whatever must allow and remember them."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from grounds_pipeline.records.answers import Receipt


class NotAllowedError(Exception):
    """A call was not made: a cap, the quota or read-only mode forbids it."""


class Journal(Protocol):
    """Thread-safe. Every attempt at a paid call is admitted first and kept before it is parsed."""

    def admit(self, service: str, *, searches: int, tokens: int) -> AbstractContextManager[None]:
        """Wait for the rate limit and hold this much of the budget for one attempt.

        Raises `NotAllowedError`. On exit the hold gives way to the usage that `keep` was told of
        in this thread, so an attempt that the provider does not bill costs nothing.
        """

    def keep(self, receipt: Receipt, body: bytes) -> None:
        """Store a response durably."""


class Unmetered:
    """A journal that allows every call and keeps nothing."""

    def admit(self, service: str, *, searches: int, tokens: int) -> AbstractContextManager[None]:
        return nullcontext()

    def keep(self, receipt: Receipt, body: bytes) -> None:
        pass
