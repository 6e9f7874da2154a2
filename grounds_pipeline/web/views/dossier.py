"""Everything that one dossier shows."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from grounds_pipeline.adjudication.scores import integrity_of
from grounds_pipeline.errors import InputError
from grounds_pipeline.records.dockets import Docket
from grounds_pipeline.records.examinations import Pivot
from grounds_pipeline.records.findings import Finding
from grounds_pipeline.records.verdicts import Integrity, Verdict
from grounds_pipeline.stages.context import Context
from grounds_pipeline.web.views.audit import (
    Audit,
    audit_dates,
    decisions_for,
    is_overturned,
    load_audit,
    rows_in,
)
from grounds_pipeline.web.views.exhibits import Exhibit, Exhibits
from grounds_pipeline.web.views.findings import RESTING, Case
from grounds_pipeline.web.views.grid import Grid, entries_of, grids_of
from grounds_pipeline.web.views.pivots import merged_pivots
from grounds_pipeline.web.views.spread import Spread, spread_of
from grounds_pipeline.web.views.summary import Summary, summary_of

MAX_CASES = 20
MAX_RESTING = 20
MAX_UNDECIDED = 3


@dataclass(frozen=True)
class Dossier:
    docket: Docket
    written_at: dt.datetime
    audit: Audit | None
    summary: Summary
    integrity: Integrity
    cases: Sequence[Case]
    standing: int
    """How many findings stand, of which `cases` are the first."""
    resting: Sequence[Finding]
    undecided: Sequence[Exhibit]
    spread: Spread | None
    grids: Sequence[Grid]
    pivots: Sequence[Pivot]
    single: bool = False


def dossier_of(context: Context, docket: Docket, finding_id: str | None = None) -> Dossier:
    store, entity = context.store, docket.name
    decisions = decisions_for(store, entity)
    exhibits = Exhibits(store, entity, decisions)
    findings = sorted(store.tables.read_current(Finding, entity), key=lambda row: row.rank)
    dates = audit_dates(store, entity)
    if finding_id is not None:
        findings = [row for row in findings if row.finding_id == finding_id]
        if not findings:
            raise InputError(f"{entity} has no finding with the id {finding_id[:40]!r}.")
        dates = [findings[0].date]
    audit = load_audit(store, entity, dates, decisions)
    cases = [
        Case(row, exhibits.of(row.date, row.market).get(row.claim_id))
        for row in findings
        if finding_id or row.state not in RESTING
    ]
    cases = [c for c in cases if finding_id or not (c.exhibit and is_overturned(c.exhibit.review))]
    integrity = integrity_of(audit.rulings if audit else ())
    whole = audit if finding_id is None else None
    only = {findings[0].cluster_id} if finding_id else None
    return Dossier(
        docket=docket,
        written_at=context.clock(),
        audit=audit,
        summary=summary_of(entity, audit, integrity, [case.finding for case in cases]),
        integrity=integrity,
        cases=cases[:MAX_CASES],
        standing=len(cases),
        resting=[row for row in findings if row.state in RESTING][:MAX_RESTING],
        undecided=_undecided(whole, exhibits) if whole else (),
        spread=spread_of(store, entity, audit, only) if audit else None,
        grids=grids_of(entries_of(whole.observations, whole.rulings)) if whole else (),
        pivots=merged_pivots(rows_in(store, Pivot, entity, whole.date, whole.markets))
        if whole
        else (),
        single=finding_id is not None,
    )


def _undecided(audit: Audit, exhibits: Exhibits) -> list[Exhibit]:
    rulings = {r.text: r for r in audit.rulings if r.verdict is Verdict.UNVERIFIABLE}
    gravest = sorted(rulings.values(), key=lambda r: (not r.adverse, -r.harm_weight, r.text))
    found = (exhibits.of(r.date, r.market).get(r.claim_id) for r in gravest[:MAX_UNDECIDED])
    return [exhibit for exhibit in found if exhibit]
