"""A client's findings, sorted into those that stand and those that are set aside."""

import datetime as dt
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from grounds_pipeline.records.clusters import ClaimCluster
from grounds_pipeline.records.findings import Finding, State
from grounds_pipeline.records.verdicts import Ruling
from grounds_pipeline.store.store import Store
from grounds_pipeline.web.views.audit import Decisions, as_reviewed, is_overturned
from grounds_pipeline.web.wording import STATES, counted

OVERTURNED = "Overturned on review"


class SetAside(NamedTuple):
    finding: Finding
    label: str
    why: str


class Findings(NamedTuple):
    standing: Sequence[Finding]
    set_aside: Sequence[SetAside]


def sort_findings(store: Store, rows: Sequence[Finding], decisions: Decisions) -> Findings:
    """One entity's, by rank. A verdict that a person overturned is never shown as a finding."""

    @cache
    def rulings_on(date: dt.date) -> dict[str, Ruling]:
        return {r.claim_id: r for r in store.tables.read(Ruling, date, entity=rows[0].entity)}

    any_overturned = any(map(is_overturned, decisions.values()))
    standing, set_aside = [], []
    for row in sorted(rows, key=lambda row: row.rank):
        if row.state in (State.DISMISSED, State.NOT_SEEN_LATELY):
            set_aside.append(SetAside(row, STATES[row.state], _why_resting(row)))
            continue
        rulings = rulings_on(row.date) if any_overturned else {}
        decision = (
            decisions.get(rulings[row.claim_id].evidence_id) if row.claim_id in rulings else None
        )
        if decision is None or not is_overturned(decision):
            standing.append(row)
        elif other := _on_other_evidence(store, row, rulings, decisions):
            standing.append(other)
        else:
            set_aside.append(SetAside(row, OVERTURNED, f"{decision.reviewer}: “{decision.why}”"))
    return Findings(standing, set_aside)


def _why_resting(finding: Finding) -> str:
    if finding.state is State.DISMISSED:
        return f"{finding.decided_by}: “{finding.decided_why}”"
    return f"Not seen in the last {counted(finding.samples_since, 'sample')}. It may come back."


def _on_other_evidence(
    store: Store, finding: Finding, rulings: dict[str, Ruling], decisions: Decisions
) -> Finding | None:
    """The finding as another of that date's answers shows it, if one still has the defect."""
    for member in store.tables.read(ClaimCluster, finding.date, entity=finding.entity):
        ruling = rulings.get(member.claim_id)
        ours = member.cluster_id == finding.cluster_id and not member.user_supplied
        if ours and ruling and as_reviewed(ruling, decisions).is_defect:
            shown = ruling.model_dump(include={"claim_id", "market", "verdict", "reason"})
            advice = "A person overturned another sighting of this claim. Review this one first."
            return finding.model_copy(update=shown | {"next_step": advice, "note": ""})
    return None
