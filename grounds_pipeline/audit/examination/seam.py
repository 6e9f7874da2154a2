"""The seam through which examinations get pages and search results."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.evidence import Hit, Page, Query, Search
from grounds_pipeline.core.records.examinations import SearchMade, StandIn

SearchedBefore = Callable[[Claim], Sequence[SearchMade]]
"""The searches that an earlier examination made for the same words of the same answer."""


class UnreadPage(NamedTuple):
    """A cited page that could not be read as the engine saw it."""

    page: Page
    answered_at: dt.datetime
    late: bool
    """It was first fetched over 48 hours after the answer."""
    language: str
    imported: bool


class StandInText(NamedTuple):
    about: StandIn
    text: str = ""
    published: dt.date | None = None
    captions: tuple[Hit, ...] = ()
    """Of a transcript. Joined by spaces, they are its text."""
    failure: str = ""
    """Why there is no text."""


class Evidence(Protocol):
    """Live or from the record alone. What is missing comes back unread or failed, never raised.

    Calls take batches so that an implementation can run them concurrently.
    """

    def pages(self, urls: Sequence[str]) -> dict[str, Page]:
        """A page for each URL, keyed as given."""

    def searches(self, queries: Sequence[Query], *, reuse_days: int = 0) -> dict[Query, Search]:
        """A result for each query. When money runs out, the earlier queries are the ones bought.

        A result up to `reuse_days` old serves in place of a new search.
        """

    def stand_ins(self, unread: Sequence[UnreadPage]) -> dict[UnreadPage, StandInText]:
        """For those that have a second way in which was tried. The earlier are bought first."""

    def court_cases(self, name: str) -> Search | None:
        """The cases with a party of that name. None where no court records were to be asked."""
