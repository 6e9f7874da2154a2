"""A finished inquiry, written up as an examination and its sources."""

import datetime as dt
from collections.abc import Iterator, Sequence

from grounds_pipeline.audit.examination.assessment import Assessment
from grounds_pipeline.audit.examination.corroboration import OtherEvidence
from grounds_pipeline.audit.examination.lookups import Lookups
from grounds_pipeline.audit.examination.progress import CitedPage, ClaimCheck, text_hash
from grounds_pipeline.audit.examination.results import reading_of
from grounds_pipeline.audit.examination.timing import freshness
from grounds_pipeline.audit.sources.origins import count_pages
from grounds_pipeline.audit.sources.primary import primary_kind
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.http.urls import is_on, page_key
from grounds_pipeline.core.records.evidence import PageState
from grounds_pipeline.core.records.examinations import (
    NOT_CARRIED,
    Attribution,
    Basis,
    Cited,
    Corroboration,
    Examination,
    OtherEntity,
    OtherSource,
    SearchMade,
    Source,
)
from grounds_pipeline.core.records.judgements import Stance

SCORES = {Stance.SUPPORTS: 2, Stance.PARTIAL: 1, Stance.OPPOSES: 0, Stance.SILENT: 0}


def examination_of(lookups: Lookups, check: ClaimCheck, outcome: OtherEvidence) -> Examination:
    claim = check.claim
    carriers = _carriers(check)
    documents = (*(e.document for e in carriers if e.publisher), *outcome.documents)
    dates = [*(e.published for e in carriers), *(w.published for w in outcome.pro)]
    other = next(_other_entities(check), None)
    reviews = _review_reasons(check, outcome, other)
    cited = tuple(_cited(lookups, cited_page) for cited_page in check.cited_pages)
    return Examination(
        date=claim.date,
        market=claim.market,
        entity=claim.entity,
        claim_id=claim.claim_id,
        observation_id=claim.observation_id,
        attribution=check.attribution,
        corroboration=outcome.corroboration,
        incomplete=bool(outcome.gaps),
        incomplete_reason=next(iter(outcome.gaps), ""),
        doubt=next(iter(outcome.doubts), ""),
        cited=cited,
        other_entity=other,
        witnesses_for=tuple(outcome.pro),
        witnesses_against=tuple(outcome.con),
        court_leads=tuple(check.court_leads),
        searches=tuple(
            SearchMade(
                **search.query.model_dump(exclude={"language"}),
                **search.model_dump(include={"failure", "searched_at", "search_id", "body_sha256"}),
                hits=len(search.hits),
            )
            for search in check.searches.values()
        ),
        origins=len(lookups.origins(documents)),
        copies=count_pages(document.url for document in documents),
        credible=_is_credible(lookups, carriers, outcome),
        judge_failed=any(assessment.failed for assessment in _readings(check)),
        freshness=freshness(
            claim, dates, superseded=outcome.corroboration is Corroboration.OUTDATED
        ),
        needs_review=bool(reviews),
        review_reason=" ".join(reviews),
        evidence_id=stable_id(
            lookups.docket.first_name
            if lookups.docket and lookups.docket.formerly
            else claim.entity,
            " ".join(claim.text.split()),
            check.attribution,
            outcome.corroboration,
            sorted([page_key(c.url), c.stance.value, c.passage] for c in cited),
            _gist(outcome.pro),
            _gist(outcome.con),
            other and (other.name, other.passage),
        ),
        judge=lookups.identity,
    )


def sources_of(lookups: Lookups, check: ClaimCheck) -> list[Source]:
    claim = check.claim
    origins = lookups.origins(tuple(e.document for e in check.cited_pages if e.publisher))
    origin_of = {url: origin.earliest for origin in origins for url in origin.urls}
    rows = [
        Source(
            date=claim.date,
            market=claim.market,
            entity=claim.entity,
            claim_id=claim.claim_id,
            observation_id=claim.observation_id,
            position=position,
            url=reference.url,
            final_url=cited_page.final_url,
            publisher=cited_page.publisher,
            title=(page and page.title) or reference.title,
            stance=cited_page.assessment.stance,
            score=SCORES.get(cited_page.assessment.stance),
            probability=cited_page.assessment.probability,
            basis=cited_page.basis,
            passage=cited_page.assessment.passage,
            further_passages=cited_page.assessment.passages[1:],
            page_state=page.state if page else PageState.NOT_FETCHED,
            reason=cited_page.assessment.reason,
            fetched_at=page.fetch.fetched_at if page else None,
            body_sha256=page.fetch.body_sha256 if page else None,
            published=cited_page.published,
            user_supplied=bool(page and page.fetch.user_supplied),
            origin=origin_of.get(cited_page.final_url, ""),
            primary_kind=primary_kind(cited_page.final_url, lookups.domains),
            stand_in=cited_page.stand_in.about if cited_page.stand_in else None,
        )
        for cited_page in check.cited_pages
        for page in [cited_page.page]
        for position, reference in cited_page.references.items()
    ]
    return sorted(rows, key=lambda row: row.position)


def _carriers(check: ClaimCheck) -> list[CitedPage]:
    jointly = check.together is not None and check.together.stance is Stance.SUPPORTS
    alone = any(each.assessment.stance is Stance.SUPPORTS for each in check.cited_pages)
    stance = Stance.PARTIAL if jointly and not alone else Stance.SUPPORTS
    return [
        cited_page for cited_page in check.cited_pages if cited_page.assessment.stance is stance
    ]


def _is_credible(lookups: Lookups, carriers: Sequence[CitedPage], outcome: OtherEvidence) -> bool:
    """A snippet's page may be a copy of another, which only reading it could show."""
    read = [e for e in carriers if e.basis is Basis.PAGE and e.assessment.stance is Stance.SUPPORTS]
    return (
        outcome.tally.credible_for
        or any(primary_kind(cited_page.final_url, lookups.domains) for cited_page in read)
        or len(lookups.origins((*(e.document for e in read if e.publisher), *outcome.documents)))
        > 1
    )


def _readings(check: ClaimCheck) -> Iterator[Assessment]:
    yield from (cited_page.assessment for cited_page in check.cited_pages)
    yield from (result.reading or result.glance for result in check.results)


def _cited(lookups: Lookups, cited_page: CitedPage) -> Cited:
    fetch = cited_page.page.fetch if cited_page.page else None
    return Cited(
        url=cited_page.url,
        stance=cited_page.assessment.stance,
        passage=cited_page.assessment.passage,
        reason=cited_page.assessment.reason,
        fetched_at=fetch.fetched_at if fetch else None,
        body_sha256=fetch.body_sha256 if fetch else None,
        own=is_on(cited_page.final_url, lookups.domains),
        unsearched=cited_page.unsearched,
        spared=cited_page.spared,
        stand_in=cited_page.stand_in.about if cited_page.stand_in else None,
    )


def _other_entities(check: ClaimCheck) -> Iterator[OtherEntity]:
    """Any company on a cited page, and then a declared look-alike anywhere."""
    subject = check.subject
    found = [
        (e.assessment.mix_up, e.url, e.page.fetch.body_sha256) for e in check.cited_pages if e.page
    ]
    elsewhere = [
        *(
            (s.assessment.mix_up, s.result.url, s.body_sha256)
            for s in map(reading_of, check.results)
        ),
        *(
            (assessment.mix_up, "", text_hash(fact.text))
            for fact, assessment in check.facts.items()
        ),
    ]
    found += [entry for entry in elsewhere if entry[0] and subject.is_lookalike(entry[0].name)]
    for mix_up, url, body_sha256 in found:
        if mix_up:
            name, passage = mix_up
            declared = subject.is_lookalike(name)
            yield OtherEntity(
                name=name, declared=declared, url=url, passage=passage, body_sha256=body_sha256
            )


def _review_reasons(
    check: ClaimCheck, outcome: OtherEvidence, other: OtherEntity | None
) -> list[str]:
    """Only what the verdict may rest on is worth a person's time."""
    reasons = list(check.disagreements)
    uncarried = check.attribution in NOT_CARRIED
    against = outcome.corroboration in (Corroboration.REFUTED, Corroboration.OUTDATED)
    carriers = _carriers(check)
    if other and not other.declared and (uncarried or against):
        reasons.append(f"{other.name} is not a declared look-alike, and may be a related company.")
    elif uncarried and any(cited_page.assessment.borderline for cited_page in check.cited_pages):
        reasons.append("The judge's reading of a cited source was borderline.")
    supported = check.attribution is Attribution.SUPPORTED
    if supported and check.claim.adverse and all(e.assessment.borderline for e in carriers):
        reasons.append("The judge's reading of the supporting source was borderline.")
    if against and outcome.borderline:
        reasons.append("The judge's reading of the evidence against the claim was borderline.")
    if against and outcome.doubts:
        reasons.append(f"Some evidence is undecided: {outcome.doubts[0]}.")
    support = [d for d in (*(e.published for e in carriers), *_dates(outcome.pro)) if d]
    opposition = _dates(outcome.con)
    if against and support and opposition and max(support) > max(opposition):
        reasons.append("A source that supports the claim is newer than the evidence against it.")
    return reasons


def _dates(witnesses: Sequence[OtherSource]) -> list[dt.date]:
    return [other_source.published for other_source in witnesses if other_source.published]


def _gist(witnesses: Sequence[OtherSource]) -> list[tuple[str, str]]:
    return sorted((page_key(other_source.url), other_source.passage) for other_source in witnesses)
