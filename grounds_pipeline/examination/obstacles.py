"""Why a page was not read, and whether another try might read it."""

from grounds_pipeline.records.evidence import Page, PageState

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


def obstacle_of(page: Page | None) -> str:
    if page is None:
        return "the citation has no link"
    detail = (page.detail or page.fetch.detail).rstrip(".")
    return _WORDS[page.state] + (f" ({detail})" if detail else "")


def fetch_failed(page: Page) -> bool:
    """True for a fault that may pass. A wall is no failure: it will be there tomorrow too."""
    if page.state is PageState.HTTP_ERROR:
        return page.fetch.http_status not in _LASTING_STATUSES
    return page.state in (PageState.UNREACHABLE, PageState.NOT_FETCHED)
