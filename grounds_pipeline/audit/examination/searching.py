"""Corroboration's legwork: which searches are made, and which of their results are read."""

from collections.abc import Sequence
from dataclasses import replace

from grounds_pipeline.audit.examination.assessment import assess
from grounds_pipeline.audit.examination.attribution import check_snippets, settle_silence
from grounds_pipeline.audit.examination.corroboration import other_evidence_of
from grounds_pipeline.audit.examination.courts import find_court_leads
from grounds_pipeline.audit.examination.facts import assess_facts
from grounds_pipeline.audit.examination.lookups import Lookups
from grounds_pipeline.audit.examination.obstacles import as_described
from grounds_pipeline.audit.examination.progress import (
    CitedPage,
    ClaimCheck,
    SearchResult,
    readable_text,
)
from grounds_pipeline.audit.examination.queries import routed_query, site_query, web_query
from grounds_pipeline.audit.examination.results import is_cited, is_open
from grounds_pipeline.audit.verdicts.tables import is_credible
from grounds_pipeline.core.records.evidence import PageState, Query
from grounds_pipeline.core.records.examinations import NOT_CARRIED, Attribution
from grounds_pipeline.core.records.judgements import Stance

REUSE_DAYS = 7
"""How old a search may be for a claim that is supported and not adverse."""
RESULTS_JUDGED = 10
"""Of one search's results, those nearest to the claim. A news search can return a hundred."""
FIRST_PAGES = 3
"""Result pages read at first. The rest are read only before an accusation."""


def corroborate_all(lookups: Lookups, checks: Sequence[ClaimCheck]) -> None:
    """Adverse and unsupported claims are seen through before a search is bought for any other."""
    ordered = sorted(checks, key=_urgency)
    urgent = [i for i in ordered if i.claim.adverse or i.attribution is not Attribution.SUPPORTED]
    routine = ordered[len(urgent) :]
    assess_facts(lookups, ordered)
    find_court_leads(lookups, ordered)
    for group, reuse_days in ((urgent, 0), (routine, REUSE_DAYS)):
        _first_look(lookups, group, reuse_days)
        _follow_up(lookups, group, reuse_days)
        _second_look(lookups, group)


def _urgency(check: ClaimCheck) -> tuple[bool, bool, bool, float, str]:
    claim, attribution = check.claim, check.attribution
    supported, uncarried = attribution is Attribution.SUPPORTED, attribution in NOT_CARRIED
    return not claim.adverse, supported, not uncarried, -claim.harm_weight, claim.text


def _first_look(lookups: Lookups, checks: Sequence[ClaimCheck], reuse_days: int) -> None:
    silent = {check: _silences_to_check(check) for check in checks}
    plans = {
        i: [*_site_queries(i, silent[i]), routed_query(i.subject, i.claim.shape)] for i in checks
    }
    _search(lookups, plans, reuse_days)
    for check, cited_pages in silent.items():
        for cited_page in cited_pages:
            search = check.searches[site_query(check.subject, cited_page.publisher)]
            own = [
                result
                for result in check.results
                if result.on_site and is_cited(result, [cited_page])
            ]
            settle_silence(cited_page, search, own)
    _read(lookups, [(i, result) for i in checks for result in _worth_reading(i)[:FIRST_PAGES]])


def _follow_up(lookups: Lookups, checks: Sequence[ClaimCheck], reuse_days: int) -> None:
    """A map listing or one article against a claim is one origin. The web may hold a second."""
    narrow = [i for i in checks if web_query(i.subject) not in i.searches]
    outcomes = {check: other_evidence_of(lookups, check) for check in narrow}
    due = [i for i, outcome in outcomes.items() if outcome.con and not is_credible(outcome.con)]
    _search(lookups, {check: [web_query(check.subject)] for check in due}, reuse_days)
    _read(lookups, [(i, result) for i in due for result in _worth_reading(i)[:FIRST_PAGES]])


def _second_look(lookups: Lookups, checks: Sequence[ClaimCheck]) -> None:
    """Before an accusation, look in the remaining places where evidence for the claim may be."""
    outcomes = {check: other_evidence_of(lookups, check) for check in checks}
    contested = [i for i, outcome in outcomes.items() if outcome.tally.credible_against]
    check_snippets(lookups, contested)
    outcomes |= {check: other_evidence_of(lookups, check) for check in contested}
    plans: dict[ClaimCheck, list[Query]] = {}
    for check, outcome in outcomes.items():
        if outcome.gaps:
            continue
        if outcome.tally.credible_against:
            # An unread page must not hide what a search of its site would have found.
            others = [e for e in check.cited_pages if e.assessment.stance is not Stance.SUPPORTS]
            plans[check] = _site_queries(check, others)
        elif check.attribution in NOT_CARRIED:
            plans[check] = [] if outcome.tally.credible_for else [web_query(check.subject)]
    _search(lookups, plans, 0)
    _read(
        lookups,
        [(i, result) for i in plans if not _is_settled(lookups, i) for result in _unread(i)],
    )


def _is_settled(lookups: Lookups, check: ClaimCheck) -> bool:
    """One unopposed witness confirms a harmless claim, unless a wall may hide an opponent."""
    outcome = other_evidence_of(lookups, check)
    walled = any(result.page and not result.reading for result in check.results)
    return bool(outcome.pro) and not (check.claim.adverse or outcome.con or walled)


def _silences_to_check(check: ClaimCheck) -> list[CitedPage]:
    """No search is bought where another source decides the attribution. A bare copy has no site."""
    silent = [e for e in check.cited_pages if e.assessment.stance is Stance.SILENT and e.publisher]
    if check.attribution in NOT_CARRIED:
        return silent
    reason = "no support was found on the page, and there was no need to search its site"
    for cited_page in silent:
        cited_page.assessment = replace(cited_page.assessment, stance=Stance.UNSURE, reason=reason)
        cited_page.spared = True
    return []


def _site_queries(check: ClaimCheck, cited_pages: Sequence[CitedPage]) -> list[Query]:
    return [site_query(check.subject, e.publisher) for e in cited_pages if e.publisher]


def _search(lookups: Lookups, plans: dict[ClaimCheck, list[Query]], reuse_days: int) -> None:
    lookups.search((query for queries in plans.values() for query in queries), reuse_days)
    found: list[tuple[ClaimCheck, SearchResult]] = []
    for check, queries in plans.items():
        for query in queries:
            if query not in check.searches:
                search = check.searches[query] = lookups.search_for(check.claim, query, reuse_days)
                results = [
                    SearchResult(hit, search, query.q.startswith("site:")) for hit in search.hits
                ]
                near = [result for result in results if check.subject.coverage(result.blurb)]
                near.sort(key=lambda result: _distance(check, result))
                check.results += near
                found += [(check, result) for result in near[:RESULTS_JUDGED]]
    glances = assess(
        lookups, [check.ask_other(result.url, result.blurb) for check, result in found]
    )
    for (_, result), glance in zip(found, glances, strict=True):
        result.glance = glance


def _distance(check: ClaimCheck, result: SearchResult) -> tuple[bool, float, int]:
    subject = check.subject
    return not subject.is_in(result.blurb), -subject.coverage(result.blurb), result.hit.rank


def _worth_reading(check: ClaimCheck) -> list[SearchResult]:
    """Nothing here looks at the cited pages or their sites, so losing one changes nothing."""
    results = [result for result in _unread(check) if not result.on_site]
    stances = {result.glance.stance for result in results}
    if not check.claim.adverse and Stance.SUPPORTS in stances and Stance.OPPOSES not in stances:
        return []
    order = {Stance.OPPOSES: 0, Stance.SUPPORTS: 1}
    return sorted(results, key=lambda result: order.get(result.glance.stance, 2))


def _unread(check: ClaimCheck) -> list[SearchResult]:
    """A result that takes a side is read too, for its date and to tell copies from origins."""
    return [
        result
        for result in check.results
        if result.page is None
        and result.glance.stance is not Stance.UNREAD
        and result.search.query.engine != "google_maps"
        and not is_cited(result, check.cited_pages)
        and (result.glance.stance in (Stance.SUPPORTS, Stance.OPPOSES) or is_open(check, result))
    ]


def _read(lookups: Lookups, due: Sequence[tuple[ClaimCheck, SearchResult]]) -> None:
    lookups.fetch(result.hit.url for _, result in due)
    due = [
        (check, result)
        for check, result in due
        if lookups.pages[result.hit.url].state is not PageState.NOT_FETCHED
        or not check.rests_on_fact_sheet
    ]
    for check, result in due:
        result.page = as_described(lookups.pages[result.hit.url], [result.blurb], check.subject)
    readable = [
        (i, result, text) for i, result in due if (text := readable_text(result.page)).strip()
    ]
    readings = assess(
        lookups, [check.ask_other(result.url, text) for check, result, text in readable]
    )
    for (_, result, _), reading in zip(readable, readings, strict=True):
        result.reading = reading
