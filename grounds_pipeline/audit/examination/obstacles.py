"""Why a page was not read, and whether another try might read it."""

import re
from collections.abc import Sequence

from grounds_pipeline.audit.examination.subject import Subject
from grounds_pipeline.audit.examination.terms import terms
from grounds_pipeline.audit.sources.read import HIDDEN_ADDRESS
from grounds_pipeline.core.records.evidence import Page, PageState

_WORDS = {
    PageState.READABLE: "the page has no text",
    PageState.PAYWALL: "it is behind a paywall",
    PageState.LOGIN: "it needs a login",
    PageState.CHALLENGE: "it is behind a bot challenge",
    PageState.CONSENT: "it is behind a consent wall",
    PageState.JS_SHELL: "it shows its text only with JavaScript",
    PageState.SOFT_404: "the site says that the page is gone",
    PageState.PARKED: "the domain is parked",
    PageState.VIDEO: "it is a video",
    PageState.ROBOTS: "the site's robots.txt forbids fetching it",
    PageState.TOO_LARGE: "it is too large",
    PageState.HTTP_ERROR: "the server answered with an error",
    PageState.UNREACHABLE: "the server could not be reached",
    PageState.REFUSED: "its address is not one that Grounds may fetch",
    PageState.UNSUPPORTED: "its format cannot be read",
    PageState.NOT_FETCHED: "it was not fetched",
}
_LASTING_STATUSES = frozenset({401, 402, 403, 404, 410, 451})
ANOTHER_PAGE = "the page does not match the title, snippet or address that was given for it"
_HEADLINE = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{1,30}(?:[-_][A-Za-z]{1,30}){2,30}(?![A-Za-z0-9])")
_TELLING_TERMS = 3
"""The fewest terms, apart from a name, by which a title and snippet can tell a page."""


def obstacle_of(page: Page | None) -> str:
    if page is None:
        return "the provider gave no link, so what the engine cited is not known"
    detail = (page.detail or page.fetch.detail).rstrip(".")
    if detail.startswith(HIDDEN_ADDRESS):
        return detail
    return _WORDS[page.state] + (f" ({detail})" if detail else "")


def as_described(page: Page, blurbs: Sequence[str], subject: Subject) -> Page:
    """In doubt if it is plainly another page than the one whose title and snippet were given.

    A cache, a proxy or a default site can answer 200 with a sound page that is the wrong one.
    With no title or snippet, the words of its address and of the claim describe it.
    """
    if not (page.whole and page.state is PageState.READABLE):
        return page
    told = [terms(blurb) - terms(subject.name) for blurb in blurbs]
    told = [words for words in told if len(words) >= _TELLING_TERMS]
    if not told and (named := _told_by_address(page.fetch.url, terms(subject.name))):
        told = [named, subject.specifics]
    if not told or subject.is_in(page.text):
        return page
    found = terms(page.text) | terms(page.title)
    if any(2 * len(words & found) >= len(words) for words in told):
        return page
    return page.model_copy(update={"whole": False, "detail": ANOTHER_PAGE})


def _told_by_address(url: str, name: frozenset[str]) -> frozenset[str]:
    """The longest part of its path that reads like a headline, or else the name if it holds it."""
    path = url.partition("?")[0].partition("//")[2].partition("/")[2]
    headline = terms(max(_HEADLINE.findall(path), key=len, default="").replace("_", " ")) - name
    if len(headline) >= _TELLING_TERMS:
        return headline
    return name if name <= terms(re.sub(r"[\W_]", " ", path)) else frozenset()


def fetch_failed(page: Page) -> bool:
    """True for a fault that may pass. A wall is no failure: it will be there tomorrow too."""
    if page.state is PageState.HTTP_ERROR:
        return page.fetch.http_status not in _LASTING_STATUSES
    if page.state is PageState.ROBOTS:
        return page.fetch.robots_unread
    return page.garbled or page.state in (PageState.UNREACHABLE, PageState.NOT_FETCHED)
