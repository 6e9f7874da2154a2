"""With no key, a spent cap or an outage no defect can be found, which must not read as none."""

import datetime as dt
from collections.abc import Collection, Iterable

from grounds_pipeline.core.records.verdicts import ClaimVerdict, Verdict
from grounds_pipeline.core.text.wording import counted
from grounds_pipeline.storage.store import Store

_COUNTS = f"""
SELECT entity, count(*) FILTER (incomplete), count(*) FROM {ClaimVerdict.table}
WHERE list_contains(?, date) AND verdict != '{Verdict.OPINION}'
  AND about_entity IS NOT FALSE AND NOT user_supplied
GROUP BY entity
"""


def unsearched_caution(verdict_rows: Iterable[ClaimVerdict]) -> str:
    """Empty unless corroboration is incomplete for most claims of fact."""
    facts = [row for row in verdict_rows if row.verdict is not Verdict.OPINION]
    return _caution(sum(row.incomplete for row in facts), len(facts))


def unsearched_cautions(store: Store, dates: Collection[dt.date]) -> dict[str, str]:
    """Likewise over these dates, by entity."""
    rows = store.tables.select(_COUNTS, [list(dates)], [ClaimVerdict], dates=dates)
    return {entity: _caution(incomplete, facts) for entity, incomplete, facts in rows}


def _caution(incomplete: int, facts: int) -> str:
    if 2 * incomplete <= facts:
        return ""
    return (
        f"The search for other evidence was not completed for {incomplete:,} of "
        f"{counted(facts, 'claim')}, and without it no defect can be found. "
        "This is not an all-clear."
    )
