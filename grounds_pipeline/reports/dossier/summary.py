"""The dossier's opening, in plain sentences. Having nothing to show is never an all-clear."""

from collections.abc import Sequence
from typing import NamedTuple

from grounds_pipeline.core.records.allegations import Allegation
from grounds_pipeline.core.records.answers import Status
from grounds_pipeline.core.records.findings import Finding, State
from grounds_pipeline.core.records.verdicts import Integrity
from grounds_pipeline.core.text.wording import counted, day, engine_name, listed
from grounds_pipeline.reports.dossier.audit import Audit
from grounds_pipeline.reports.unsearched import unsearched_caution


class DossierSummary(NamedTuple):
    headline: str
    sentences: Sequence[str]
    cautions: Sequence[str]
    """What limits the audit, and must be read with the headline."""


def summary_of(
    entity: str,
    audit: Audit | None,
    integrity: Integrity,
    standing: Sequence[Finding],
    alleged: Sequence[Allegation],
) -> DossierSummary:
    """`standing` leaves out the findings that are shown as allegations."""
    blank = _nothing_checked(audit, integrity)
    cautions = _cautions(audit) if audit else []
    if audit and not blank and (unsearched := unsearched_caution(audit.verdict_rows)):
        cautions.insert(0, unsearched)
    if standing or alleged:
        parts = (_allegations_headline(alleged), _findings_headline(standing, bool(alleged)))
        headline = " ".join(filter(None, parts))
        cautions = [blank] * bool(blank) + cautions
    elif blank:
        headline = blank
        cautions.insert(0, "This is not an all-clear.")
    else:
        headline = _quiet_headline(audit, integrity)
    return DossierSummary(headline, _sentences(entity, audit, integrity) if audit else [], cautions)


def _nothing_checked(audit: Audit | None, integrity: Integrity) -> str:
    if audit is None:
        return "No audit has results yet."
    statuses = audit.statuses
    if not audit.observations:
        return "Only imported answers are on record, and they enter no score."
    if not statuses[Status.ANSWERED]:
        if statuses[Status.SUPPRESSED]:
            return "No engine showed an answer, so nothing was checked."
        return "Every call failed or was skipped, so nothing was checked."
    if not integrity.claims and audit.unexamined:
        return "The answers have not been examined yet."
    if integrity.claims == integrity.opinions:
        return "No claim of fact was found in the answers, so nothing was checked."
    return "" if integrity.decided else "No claim could be decided against its sources."


def _allegations_headline(alleged: Sequence[Allegation]) -> str:
    if not alleged:
        return ""
    made = f"{counted(len(alleged), 'damaging claim is', 'damaging claims are')} being made"
    if not (reported := sum(row.state is State.REPORTED for row in alleged)):
        return f"{made}."
    which = "" if reported == len(alleged) else f"{reported} "
    return f"{made}, and {which}{'has' if reported == 1 else 'have'} been reported."


def _findings_headline(standing: Sequence[Finding], other: bool) -> str:
    """A finding that was reported waits for someone else, and a lead for a second sighting."""
    leads = sum(row.state is State.LEAD for row in standing)
    reported = sum(row.state is State.REPORTED for row in standing)
    noun, parts = "other finding" if other else "finding", []
    if firm := len(standing) - leads - reported:
        parts.append(counted(firm, f"{noun} needs", f"{noun}s need") + " attention")
    if reported:
        which = "more" if firm else noun
        plural = f"{which} have" if firm else f"{which}s have"
        parts.append(counted(reported, f"{which} has", plural) + " been reported")
    if leads:
        parts.append(counted(leads, "lead awaits", "leads await") + " a second sighting")
    return f"{listed(parts)}." if parts else ""


def _quiet_headline(audit: Audit | None, integrity: Integrity) -> str:
    defects, dismissed = _defects(audit) if audit else (0, 0)
    if standing := defects - dismissed:
        return f"No finding is open, but {counted(standing, 'claim has', 'claims have')} a defect."
    if dismissed:
        return "No finding is open. A person has dismissed every defect that was found."
    if integrity.withheld or (audit and unsearched_caution(audit.verdict_rows)):
        return "Too little could be decided to give a result."
    return (
        f"No defect was found in the {counted(integrity.decided, 'claim')} that could be decided."
    )


def _defects(audit: Audit) -> tuple[int, int]:
    """How many claims have one, and how many of those a person has dismissed."""
    texts = [row.text for row in audit.verdict_rows if row.is_defect]
    return len(texts), sum(text in audit.dismissed for text in texts)


def _sentences(entity: str, audit: Audit, integrity: Integrity) -> list[str]:
    if not audit.observations:
        return []
    questions = counted(len({row.probe_id for row in audit.observations}), "question")
    engines = listed([engine_name(engine) for engine in audit.engines])
    statuses = audit.statuses
    sentences = [
        f"The audit of {day(audit.date)} covers {questions} about {entity}, "
        f"on {engines}, in {counted(len(audit.markets), 'market')}."
    ]
    if integrity.claims:
        defects, dismissed = _defects(audit)
        undecided = sum(row.undecided is not None for row in audit.verdict_rows)
        found = f"A defect was found in {defects:,} of them" if defects else "No defect was found"
        if undecided:
            found += f", and {undecided:,} could not be decided"
        sentences.append(
            f"The {counted(statuses[Status.ANSWERED], 'answer')} held "
            f"{counted(len(audit.verdict_rows), 'claim')}, counting repeats. {found}."
        )
        if dismissed:
            sentences.append(f"A person has dismissed {dismissed} of the defects.")
    if extra := {row.observation_id for row in audit.verdict_rows if row.extra_sample}:
        sentences.append(
            f"Integrity leaves out {counted(len(extra), 'extra sample')}, so that every question "
            "weighs the same."
        )
    if suppressed := statuses[Status.SUPPRESSED]:
        sentences.append(f"In {counted(suppressed, 'search', 'searches')}, no answer was shown.")
    return sentences


def _cautions(audit: Audit) -> list[str]:
    statuses, total = audit.statuses, len(audit.observations)
    cautions = []
    if lost := statuses[Status.FAILED] + statuses[Status.SKIPPED]:
        fates = [f"{statuses[s]} {s}" for s in (Status.FAILED, Status.SKIPPED) if statuses[s]]
        cautions.append(
            f"The figures leave out {lost} of {counted(total, 'request')}: {listed(fates)}."
        )
    if audit.unexamined:
        waiting = counted(audit.unexamined, "answer has", "answers have")
        cautions.append(f"{waiting} not been examined yet.")
    if audit.later:
        cautions.append(f"The audit of {day(audit.later)} has begun, but has no results yet.")
    heard = {verdict_row.engine for verdict_row in audit.verdict_rows}
    if heard and (unheard := [engine_name(e) for e in audit.engines if e not in heard]):
        cautions.append(f"No claim from {listed(unheard)} was checked.")
    return cautions
