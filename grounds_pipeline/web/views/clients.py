"""All clients in one ranked list."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from grounds_pipeline.core.records.allegations import Allegation
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.core.records.verdicts import Score
from grounds_pipeline.reports.dossier.audit import audit_dates
from grounds_pipeline.reports.unsearched import unsearched_cautions
from grounds_pipeline.stages.context import Context

_STANDING = "WHERE state NOT IN ('dismissed', 'not_seen_lately') GROUP BY entity"
_FINDINGS = f"""
SELECT entity, count(*) FILTER (state != 'lead'), count(*) FILTER (state = 'lead'),
       arg_min(assertion, rank), arg_min(verdict, rank), arg_min(priority, rank)
FROM findings {_STANDING}
"""
_ALLEGATIONS = f"""
SELECT entity, count(*), bool_and(confirmed),
       arg_min(assertion, rank), arg_min(backing, rank), arg_min(confirmed, rank)
FROM allegations {_STANDING}
"""


class FindingsInBrief(NamedTuple):
    """Those that stand, and then the first of them."""

    firm: int = 0
    leads: int = 0
    assertion: str = ""
    verdict: str = ""
    priority: float = -1.0


class AllegationsInBrief(NamedTuple):
    """Likewise."""

    total: int = 0
    all_confirmed: bool = True
    assertion: str = ""
    backing: str = ""
    confirmed: bool = False


@dataclass(frozen=True)
class Client:
    docket: Docket
    findings: FindingsInBrief
    allegations: AllegationsInBrief
    audited_on: dt.date | None
    decided: int
    """The claims decided on that date. With none, having no finding means nothing."""
    caution: str = ""
    """Set where most of them lack their search for other evidence."""


def clients_of(context: Context) -> list[Client]:
    """By allegation, then by finding. Those of which nothing is known precede the quiet ones."""
    store, select = context.store, context.store.tables.select
    findings = {name: row for name, *row in select(_FINDINGS, [], [Finding])}
    alleged = {name: row for name, *row in select(_ALLEGATIONS, [], [Allegation])}

    @cache
    def decided_on(date: dt.date) -> dict[str, int]:
        counts: dict[str, int] = defaultdict(int)
        for score in store.tables.read(Score, date):
            counts[score.entity] += score.decided
        return counts

    cautions_on = cache(lambda date: unsearched_cautions(store, [date]))
    clients = []
    for docket in context.dockets.current:
        date = next(audit_dates(store, docket.name), None)
        clients.append(
            Client(
                docket,
                FindingsInBrief(*findings.get(docket.name, ())),
                AllegationsInBrief(*alleged.get(docket.name, ())),
                date,
                decided_on(date)[docket.name] if date else 0,
                cautions_on(date).get(docket.name, "") if date else "",
            )
        )
    return sorted(clients, key=_urgency)


def _urgency(client: Client) -> tuple[bool, bool, float, bool, str]:
    return (
        client.allegations.all_confirmed,
        not client.findings.firm,
        -client.findings.priority,
        client.decided > 0 and not client.caution,
        client.docket.name.casefold(),
    )
