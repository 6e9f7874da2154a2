"""What makes corroboration incomplete."""

from collections.abc import Iterator, Sequence

from grounds_pipeline.audit.examination.obstacles import fetch_failed, obstacle_of
from grounds_pipeline.audit.examination.progress import CitedPage, ClaimCheck, SearchResult
from grounds_pipeline.audit.examination.results import ResultReading
from grounds_pipeline.audit.sources.primary import primary_kind
from grounds_pipeline.audit.verdicts.tables import is_credible
from grounds_pipeline.core.http.urls import publisher_of
from grounds_pipeline.core.records.examinations import NOT_CARRIED, OtherSource


def failures(check: ClaimCheck, results: Sequence[SearchResult]) -> Iterator[str]:
    """The planned searches, fetches and judge calls that did not succeed."""
    for query, search in check.searches.items():
        if search.failure and (search.searched_at or not check.rests_on_fact_sheet):
            yield f"a {query.engine} search was not completed ({search.failure.rstrip('.')})"
    for result in results:
        for assessment in (result.glance, result.reading):
            if assessment and assessment.failed:
                yield f"on {result.url}, {assessment.reason}"
        if result.page and fetch_failed(result.page):
            yield f"a result, {result.url}, was not read, as {obstacle_of(result.page)}"


def unread_accusers(con: Sequence[OtherSource], said: Sequence[ResultReading]) -> Iterator[str]:
    """A snippet is cut from its context, and its page might have been found to oppose nothing."""
    unread = [s.result.url for s in said if s.result.page and s.assessment is s.result.glance]
    if is_credible(con) and not is_credible([w for w in con if w.url not in unread]):
        yield f"a result whose snippet says otherwise, {unread[0]}, could not be read"


def blind_spots(
    check: ClaimCheck,
    pro: Sequence[OtherSource],
    con: Sequence[OtherSource],
    hidden: Sequence[SearchResult],
    domains: Sequence[str],
) -> Iterator[str]:
    """What could not be seen, and might have turned an accusation into a dispute."""
    one_will_do = not check.claim.adverse
    if is_credible(con):
        lost = [cited_page.url for cited_page in check.cited_pages if _end_is_unknown(cited_page)]
        if lost and not check.rests_on_fact_sheet:
            yield f"a cited link, {lost[0]}, could not be followed to its page"
        defence = pro
    elif is_credible(pro, one_will_do=one_will_do) and check.attribution in NOT_CARRIED:
        defence, one_will_do = con, False
    else:
        return
    # Suppose that each walled result is an origin of its own, on the side that ends the accusation.
    tried = [result for result in check.results if result.page and not result.reading]
    urls = [result.url for result in hidden if result.page]
    urls += [result.url for result in tried if any(w.url == result.url for w in defence)]
    supposed = [w for w in defence if w.url not in urls] + [
        OtherSource(
            passage="", origin=_origin(url, defence), primary_kind=primary_kind(url, domains)
        )
        for url in urls
    ]
    unseen = any(result.page for result in hidden) or not is_credible(
        defence, one_will_do=one_will_do
    )
    if urls and unseen and is_credible(supposed, one_will_do=one_will_do):
        yield f"a result that could change the outcome, {urls[0]}, could not be read"


def _origin(url: str, others: Sequence[OtherSource]) -> str:
    """Its publisher, under the name of that publisher's origin where it has another page."""
    publisher = publisher_of(url)
    same = (w.origin for w in others if w.url != url and publisher_of(w.url) == publisher)
    return next(same, publisher)


def _end_is_unknown(cited_page: CitedPage) -> bool:
    """Whether a link might have led somewhere else, had it worked.

    It may lead to one of the witnesses against, which would then be no witness, or to a site that
    has yet to be searched.
    """
    if not cited_page.url or cited_page.page is None:
        return False
    return not cited_page.publisher or fetch_failed(cited_page.page)
