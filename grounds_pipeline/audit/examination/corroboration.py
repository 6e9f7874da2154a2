"""Corroboration's sums: the witnesses for and against a claim, and what they add up to."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from grounds_pipeline.audit.dockets.denials import denied_by
from grounds_pipeline.audit.examination.gaps import blind_spots, failures, unread_accusers
from grounds_pipeline.audit.examination.lookups import Lookups
from grounds_pipeline.audit.examination.progress import ClaimCheck, readable_text, text_hash
from grounds_pipeline.audit.examination.results import (
    ResultReading,
    is_cited,
    is_for,
    is_hidden,
    passage_against,
    reading_of,
)
from grounds_pipeline.audit.examination.timing import can_change, speaks_of_its_time
from grounds_pipeline.audit.sources.origins import Document
from grounds_pipeline.audit.sources.primary import primary_kind
from grounds_pipeline.audit.verdicts.tables import EvidenceBalance, corroboration_of, is_credible
from grounds_pipeline.core.http.urls import page_key, publisher_of
from grounds_pipeline.core.records.examinations import Corroboration, OtherSource
from grounds_pipeline.core.records.judgements import Stance

FACT_SHEET = "fact sheet"
SAME_WORDING = 90
"""Where a page could not be read, a passage this alike (of 100) to another marks a copy."""


@dataclass
class OtherEvidence:
    pro: list[OtherSource] = field(default_factory=list)
    con: list[OtherSource] = field(default_factory=list)
    documents: list[Document] = field(default_factory=list)
    """The pages of the witnesses for."""
    gaps: list[str] = field(default_factory=list)
    """What makes corroboration incomplete."""
    doubts: list[str] = field(default_factory=list)
    borderline: bool = False
    """The judge was borderline on a witness against."""
    tally: EvidenceBalance = field(default_factory=EvidenceBalance)

    @property
    def corroboration(self) -> Corroboration:
        return corroboration_of(self.tally)


def other_evidence_of(lookups: Lookups, check: ClaimCheck) -> OtherEvidence:
    assessment = [
        reading_of(result) for result in check.results if not is_cited(result, check.cited_pages)
    ]
    pro = [said for said in assessment if is_for(check, said)]
    con = [said for said in assessment if passage_against(check, said)]
    outcome = OtherEvidence(borderline=any(said.assessment.borderline for said in con))
    _add_facts(check, outcome)
    outcome.con += _witnesses(lookups, con)
    outcome.documents = [_document(said) for said in pro]
    if not outcome.con:
        pro = [said for said in pro if not _copies_cited(lookups, check, said)]
    outcome.pro += _witnesses(lookups, pro)
    outcome.pro.sort(key=_standing)
    outcome.con.sort(key=_standing)

    undecided = [said for said in assessment if said.assessment.stance is not Stance.SUPPORTS]
    hidden = [
        said.result for said in undecided if said not in con and is_hidden(check, said.result)
    ]
    outcome.gaps += failures(check, [said.result for said in assessment])
    outcome.gaps += blind_spots(check, outcome.pro, outcome.con, hidden, lookups.domains)
    outcome.gaps += unread_accusers(outcome.con, con)
    outcome.doubts += [f"a relevant result, {result.url}, was not read" for result in hidden]
    outcome.doubts += [
        f"on {said.result.url}, {said.assessment.reason}"
        for said in assessment
        if said.assessment.stance is Stance.UNSURE and not said.assessment.off_subject
    ]
    outcome.doubts += filter(None, [check.court_doubt])
    outcome.tally = _tally(check, outcome)
    return outcome


def _standing(other_source: OtherSource) -> tuple[bool, bool, int]:
    """Primary records first, then the fact sheet, then the newest."""
    age = -(other_source.published or dt.date.min).toordinal()
    return not other_source.primary_kind, not other_source.attested, age


def _tally(check: ClaimCheck, outcome: OtherEvidence) -> EvidenceBalance:
    adverse = check.claim.adverse
    credible_for = is_credible(outcome.pro, one_will_do=not adverse)
    return EvidenceBalance(
        credible_for=credible_for,
        credible_against=is_credible(outcome.con),
        superseded=_superseded(check, outcome, credible_for),
        lone_adverse=adverse and bool(outcome.pro) and not credible_for,
        incomplete=bool(outcome.gaps),
        doubtful=bool(outcome.doubts),
    )


def _superseded(check: ClaimCheck, outcome: OtherEvidence, credible_for: bool) -> bool:
    dates = [other_source.published for other_source in outcome.pro if other_source.published]
    if (
        check.denied
        or not can_change(check.claim)
        or (credible_for and len(dates) < len(outcome.pro))
    ):
        return False
    if not dates:
        # A cited page is no witness, but its date tells a claim that was once true from a false
        # one. It is used only to choose between those two, so losing it settles no dispute.
        carriers = [e for e in check.cited_pages if e.assessment.stance is Stance.SUPPORTS]
        dates = [cited_page.published for cited_page in carriers if cited_page.published]
    newer = [w for w in outcome.con if dates and w.published and w.published > max(dates)]
    return is_credible(newer)


def _add_facts(check: ClaimCheck, outcome: OtherEvidence) -> None:
    claim = check.claim
    for fact, assessment in check.facts.items():
        other_source = OtherSource(
            attested=True,
            passage=fact.text,
            published=fact.as_of,
            origin=FACT_SHEET,
            body_sha256=text_hash(fact.text),
        )
        if assessment.stance is Stance.SUPPORTS:
            outcome.pro.append(other_source)
        elif assessment.stance is Stance.UNSURE:
            notes = outcome.gaps if assessment.failed else outcome.doubts
            notes.append(f"on the fact sheet, {assessment.reason}")
        elif assessment.stance is Stance.OPPOSES and (
            denied_by(fact) or speaks_of_its_time(claim, fact.text, fact.as_of)
        ):
            outcome.con.append(other_source)
            outcome.borderline |= assessment.borderline


def _document(said: ResultReading) -> Document:
    return Document(said.result.url, readable_text(said.result.page) or said.text, said.published)


def _copies_cited(lookups: Lookups, check: ClaimCheck, said: ResultReading) -> bool:
    """Another site's copy of a page that carries the claim confirms nothing more than it does."""
    return any(
        len(lookups.origins((cited_page.document, _document(said)))) == 1
        for cited_page in check.cited_pages
        if cited_page.assessment.stance is Stance.SUPPORTS
        and cited_page.publisher != publisher_of(said.result.url)
        and cited_page.text
    )


def _witnesses(lookups: Lookups, side: Sequence[ResultReading]) -> list[OtherSource]:
    distinct = list({page_key(said.result.url): said for said in reversed(side)}.values())[::-1]
    origins = lookups.origins(tuple(map(_document, distinct)))
    origin_of = {url: origin.earliest for origin in origins for url in origin.urls}
    for said in distinct:
        for other in distinct:
            unread = said.result.reading is None and said is not other
            if unread and _same_wording(said, other):
                drop, keep = origin_of[said.result.url], origin_of[other.result.url]
                origin_of = {url: keep if at == drop else at for url, at in origin_of.items()}
    return [
        OtherSource(
            url=said.result.url,
            title=said.result.hit.title,
            passage=said.assessment.passage,
            published=said.published,
            origin=origin_of[said.result.url],
            primary_kind=primary_kind(said.result.url, lookups.domains),
            body_sha256=said.body_sha256,
        )
        for said in distinct
    ]


def _same_wording(unread: ResultReading, other: ResultReading) -> bool:
    theirs = (other.assessment.passage, other.result.glance.passage)
    return any(fuzz.ratio(unread.assessment.passage, passage) >= SAME_WORDING for passage in theirs)
