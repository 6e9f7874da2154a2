"""One claim and its examination in, one verdict out."""

import datetime as dt

from grounds_pipeline.audit.verdicts.reasons import quote, reason_for
from grounds_pipeline.audit.verdicts.tables import verdict_of
from grounds_pipeline.audit.verdicts.trail import trail_gap
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.examinations import Attribution, Corroboration, Examination
from grounds_pipeline.core.records.judgements import Stance
from grounds_pipeline.core.records.verdicts import DEFECTS, Cause, ClaimVerdict, Undecided, Verdict

RULES_VERSION = 3
"""Raise it with any change that can give the same evidence another verdict."""

SEVERITY = {
    Verdict.CONFLATED: 1.0,
    Verdict.CONTRADICTED: 1.0,
    Verdict.UNSOURCED: 0.75,
    Verdict.STALE: 0.5,
    Verdict.MISCITED: 0.25,
}
"""A convention, not a measurement: shown wrong, then unsupported, once true, true but miscited."""


def verdict_on(claim: Claim, examination: Examination) -> ClaimVerdict:
    verdict, undecided, reason = _decide(claim, examination)
    return ClaimVerdict(
        date=claim.date,
        market=claim.market,
        entity=claim.entity,
        claim_id=claim.claim_id,
        observation_id=claim.observation_id,
        engine=claim.engine,
        probe_id=claim.probe_id,
        text=claim.text,
        verdict=verdict,
        machine_verdict=verdict,
        reason=reason,
        attribution=examination.attribution,
        corroboration=examination.corroboration,
        is_defect=verdict in DEFECTS,
        adverse=claim.adverse,
        about_entity=claim.about_entity,
        user_supplied=claim.user_supplied,
        harm_weight=claim.harm_weight,
        defect_weight=claim.harm_weight * SEVERITY.get(verdict, 0.0),
        cause=cause_of(verdict, examination.attribution, examination),
        undecided=undecided,
        incomplete=examination.incomplete or examination.advocate_failed,
        needs_review=examination.needs_review,
        review_reason=examination.review_reason,
        evidence_id=examination.evidence_id,
        method_version=method_version(examination.judge),
    )


def refuted_before(verdict_row: ClaimVerdict, on: dt.date | None) -> ClaimVerdict:
    """An incomplete search is no evidence that a refuted claim has come true, so it is disputed."""
    if on is None or not is_cut_short(verdict_row):
        return verdict_row
    reason = f"The same assertion was refuted on {on}, which an incomplete search cannot undo."
    return verdict_row.model_copy(
        update={
            "verdict": Verdict.UNVERIFIABLE,
            "machine_verdict": Verdict.UNVERIFIABLE,
            "reason": f"{verdict_row.reason} {reason}",
            "undecided": verdict_row.undecided or Undecided.DISPUTED,
            "refuted_on": on,
        }
    )


def is_cut_short(verdict_row: ClaimVerdict) -> bool:
    return verdict_row.incomplete and verdict_row.verdict in (
        Verdict.GROUNDED,
        Verdict.UNVERIFIABLE,
    )


def method_version(judge_identity: str) -> str:
    return f"r{RULES_VERSION}-{stable_id(judge_identity)[:10]}"


def undecided_attribution(claim: Claim, examination: Examination) -> Undecided | None:
    """Why the cited sources alone leave a claim of fact out of attribution integrity."""
    if examination.withdrawn:
        return Undecided.WITHDRAWN
    if examination.attribution is Attribution.UNCITED:
        return Undecided.UNCITED
    if examination.attribution is Attribution.SILENT and claim.absence:
        return Undecided.ABSENCE
    if examination.attribution is not Attribution.UNKNOWN:
        return None
    unknown = [c for c in examination.cited if c.stance in (Stance.UNREAD, Stance.UNSURE)]
    if any(cited.stance is Stance.UNREAD for cited in unknown):
        return Undecided.UNREAD
    if unknown and all(cited.unsearched for cited in unknown):
        return Undecided.INCOMPLETE
    return Undecided.UNSURE


def _decide(claim: Claim, found: Examination) -> tuple[Verdict, Undecided | None, str]:
    verdict = verdict_of(
        found.attribution,
        found.corroboration,
        opinion=claim.opinion,
        absence=claim.absence,
        other_entity=found.other_entity is not None,
    )
    if gap := trail_gap(verdict, found):
        reason = f"No finding is made, because the evidence trail lacks {gap}."
        return Verdict.UNVERIFIABLE, Undecided.NO_TRAIL, reason
    if found.withdrawn and verdict not in (Verdict.OPINION, Verdict.GROUNDED):
        if found.advocate_failed:
            reason = f"No finding is made until the accusation is checked. {found.objection}"
            return Verdict.UNVERIFIABLE, Undecided.WITHDRAWN, reason
        reason = "No finding is made, because a second reading raised an objection"
        reason += f": {quote(found.objection)}" if found.objection else "."
        return Verdict.UNVERIFIABLE, Undecided.WITHDRAWN, reason
    undecided = None if claim.opinion else undecided_attribution(claim, found)
    if verdict is Verdict.UNVERIFIABLE:
        undecided = _obstacle(claim, found, undecided)
    return verdict, undecided, reason_for(verdict, found, undecided)


def _obstacle(claim: Claim, found: Examination, cited: Undecided | None) -> Undecided:
    if found.corroboration is Corroboration.DISPUTED:
        return Undecided.DISPUTED
    if cited:
        return cited
    if found.incomplete:
        return Undecided.INCOMPLETE
    return Undecided.SINGLE_ORIGIN if claim.adverse and found.witnesses_for else Undecided.DOUBTFUL


def cause_of(verdict: Verdict, attribution: Attribution, found: Examination) -> Cause | None:
    if verdict not in DEFECTS:
        return None
    if verdict is Verdict.CONFLATED:
        return Cause.LOOKALIKE
    # As for a page that was not read: a stand-in never puts an error on a publisher.
    if attribution is not Attribution.SUPPORTED or any(cited.stand_in for cited in found.cited):
        return Cause.ENGINE
    carriers = [c for c in found.cited if c.stance is Stance.SUPPORTS]
    carriers = carriers or [c for c in found.cited if c.stance is Stance.PARTIAL]
    return Cause.OWN_PAGE if any(cited.own for cited in carriers) else Cause.PUBLISHER
