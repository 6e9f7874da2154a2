"""What an alert says. Words from answers, pages and providers stay plain text on one line."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterator, Sequence

from grounds_pipeline.hashing import stable_id
from grounds_pipeline.records.alerts import Alert, AlertKind
from grounds_pipeline.records.dockets import Docket
from grounds_pipeline.records.findings import Finding, State

LONGEST_LINE = 600
MOST_NAMED = 8

# apprise escapes markup, but chat services also act on mentions and masked links in plain text.
_ACTIVE = re.compile(r"(?<=@)(?=everyone|here|channel|all\b)|(?<=<)(?=[@!#])|(?<=\])(?=\()", re.I)


def plain(text: str) -> str:
    line = " ".join(text[: 4 * LONGEST_LINE].split())
    line = "".join(char for char in line if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    if len(line) > LONGEST_LINE:
        line = f"{line[:LONGEST_LINE]}…"
    return _ACTIVE.sub("\u200b", line)


def compose(
    kind: AlertKind, key: str, title: str, lines: Sequence[str], *, entity: str = ""
) -> Alert:
    """`key` names the occurrence: whatever is composed under it is sent once."""
    return Alert(
        alert_id=stable_id(kind, key),
        kind=kind,
        entity=entity,
        title=plain(title),
        text="\n".join(map(plain, lines)),
    )


def label_of(docket: Docket) -> str:
    return f"{docket.name} (synthetic)" if docket.synthetic else docket.name


def finding_alerts(finding: Finding, docket: Docket, date: dt.date) -> Iterator[Alert]:
    """What there is to say about a finding on one date, which is usually nothing."""
    if not finding.adverse or finding.state is State.DISMISSED:
        return
    name, key, lines = label_of(docket), finding.finding_id, _facts(finding, date)
    if finding.established_on == date:
        title = f"{name}: a new adverse claim, {finding.verdict}"
        yield compose(AlertKind.ESTABLISHED, key, title, lines, entity=finding.entity)
    # A lead that comes back is established by that same sighting, which is one piece of news.
    elif date in finding.recurred_on:
        title = f"{name}: an adverse claim has come back, {finding.verdict}"
        yield compose(AlertKind.RECURRED, f"{key} {date}", title, lines, entity=finding.entity)


def named(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return "; ".join(names[:MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")


def _facts(finding: Finding, date: dt.date) -> list[str]:
    interval = f"{finding.frequency_low:.0%} to {finding.frequency_high:.0%}"
    lines = [
        f"An answer engine said, on {date}: “{finding.assertion}”",
        f"{finding.verdict}: {finding.reason}",
        f"Seen in {finding.seen} of {finding.answered} answers since {finding.counted_since} "
        f"({finding.frequency:.0%}; 95% interval {interval}).",
        f"Engines: {named(finding.engines)}",
        f"Markets: {named(finding.markets)}",
    ]
    if finding.leading_only:
        lines.append("Only questions that presume their answer have drawn it.")
    if finding.reported_on and finding.reported_on <= date:
        lines.append(f"It was reported on {finding.reported_on}.")
    return [*lines, f"Next step: {finding.next_step}", f"Finding {finding.finding_id}"]
