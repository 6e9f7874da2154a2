"""An audit's result, for the terminal."""

import datetime as dt
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence

from grounds_pipeline.audit.verdicts.scores import integrity_of
from grounds_pipeline.cli.output import print_rows, say
from grounds_pipeline.core.records.allegations import Allegation
from grounds_pipeline.core.records.answers import Observation, Status
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.examinations import Examination
from grounds_pipeline.core.records.findings import Finding, State
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Verdict
from grounds_pipeline.core.text.wording import (
    bounds,
    counted,
    engine_name,
    listed,
    short_names,
    span,
)
from grounds_pipeline.reports.dossier.history import History, histories_of
from grounds_pipeline.reports.dossier.past import past_of
from grounds_pipeline.reports.unsearched import unsearched_caution
from grounds_pipeline.storage.store import Store
from grounds_pipeline.storage.tables import Tables
from grounds_pipeline.watch.findings.decisions import dismissed_among

TOP_FINDINGS = 5
TOP_ALLEGATIONS = 10
MARKETS_ACROSS = 8
_MARKS = {Status.SUPPRESSED: "~", Status.FAILED: "x", Status.SKIPPED: "-"}
_KEY = (
    "One mark for each answer: ! a defect, d a dismissed one, + supported and no defect, "
    "? nothing decided, ~ no answer shown, x failed, - skipped."
)


def print_summary(store: Store, docket: Docket, date: dt.date) -> None:
    tables = store.tables
    observations = [
        o for o in tables.read(Observation, date, entity=docket.name) if not o.user_supplied
    ]
    verdict_rows = [r for r in tables.read(ClaimVerdict, date, entity=docket.name) if r.counts]
    label = " (synthetic: a made-up company, pages and answers)" if docket.synthetic else ""
    say(f"\n{docket.name}, {date}{label}\n")
    dismissed = dismissed_among(store, docket.name, (r.text for r in verdict_rows if r.is_defect))
    _print_counts(observations, verdict_rows, dismissed)
    _print_grid(observations, verdict_rows, dismissed)
    quiet = (State.DISMISSED, State.NOT_SEEN_LATELY)
    findings = [f for f in tables.read_current(Finding, docket.name) if f.state not in quiet]
    _print_allegations(tables.read_current(Allegation, docket.name))
    if findings:
        say(f"\nTop findings ({min(len(findings), TOP_FINDINGS)} of {len(findings)})")
    top = sorted(findings, key=lambda finding: finding.rank)[:TOP_FINDINGS]
    histories = histories_of(store, past_of(store, docket.name) if top else {}, top)
    for finding in top:
        _print_finding(tables, finding, histories[finding.cluster_id])


def _wrapped(text: str, lead: str = "") -> None:
    say(
        textwrap.fill(
            text,
            100,
            initial_indent=lead,
            subsequent_indent=" " * len(lead),
            break_long_words=False,
            break_on_hyphens=False,
        )
    )


def _print_counts(
    observations: Sequence[Observation], verdict_rows: Sequence[ClaimVerdict], dismissed: set[str]
) -> None:
    statuses = Counter(row.status for row in observations)
    _wrapped(
        ", ".join(f"{statuses[s]} {s}" for s in Status if statuses[s]) or "None.", "Questions  "
    )
    troubles = Counter(
        (o.status, o.reason) for o in observations if o.status in (Status.FAILED, Status.SKIPPED)
    )
    for (status, reason), count in troubles.most_common(3):
        _wrapped(f"{count} {status}: {reason}", " " * 11)
    verdicts = Counter(row.verdict for row in verdict_rows)
    aside = Counter(row.verdict for row in verdict_rows if row.is_defect and row.text in dismissed)
    tally = ", ".join(
        f"{verdicts[v]} {v}" + f" ({aside[v]} dismissed)" * bool(aside[v])
        for v in Verdict
        if verdicts[v]
    )
    _wrapped(tally or "No claims were found, which clears nothing.", "Verdicts   ")
    if unsearched := unsearched_caution(verdict_rows):
        _wrapped(unsearched, " " * 11)
    if overturned := sum(row.overturned for row in verdict_rows):
        _wrapped(f"A person gave {overturned} of these in place of the machine's.", " " * 11)
    score = integrity_of(verdict_rows)
    if score.integrity is None:
        _wrapped(f"Withheld. {score.withheld}", "Integrity  ")
    else:
        _wrapped(
            f"{score.integrity:.0%} (95% interval {score.integrity_low:.0%} to "
            f"{score.integrity_high:.0%}): the cited sources carry {score.supported} of "
            f"{score.decided} decided claims.",
            "Integrity  ",
        )
    if extent := bounds(score):
        _wrapped(extent, " " * 11)
    if extra := {row.observation_id for row in verdict_rows if row.extra_sample}:
        _wrapped(f"Extra samples left out, to weigh each question alike: {len(extra)}.", " " * 11)
    if score.undecided:
        reasons = ", ".join(f"{n} {why.replace('_', ' ')}" for why, n in score.undecided.items())
        _wrapped(f"{reasons}. These count against no one.", "Undecided  ")


def _mark(
    observation: Observation, verdict_rows: Sequence[ClaimVerdict], dismissed: set[str]
) -> str:
    if observation.status in _MARKS:
        return _MARKS[observation.status]
    if defects := {row.text for row in verdict_rows if row.is_defect}:
        return "d" if defects <= dismissed else "!"
    return "+" if any(row.verdict is Verdict.GROUNDED for row in verdict_rows) else "?"


def _print_grid(
    observations: Sequence[Observation], verdict_rows: Sequence[ClaimVerdict], dismissed: set[str]
) -> None:
    of_answer: dict[str, list[ClaimVerdict]] = defaultdict(list)
    for verdict_row in verdict_rows:
        of_answer[verdict_row.observation_id].append(verdict_row)
    markets = sorted({row.market for row in observations})
    names = short_names(markets)
    cells: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    for row in sorted(observations, key=lambda row: (row.question, row.engine, row.sample)):
        cells[row.question][names[row.market]] += _mark(
            row, of_answer[row.observation_id], dismissed
        )
    rows = [{"question": question, **marks} for question, marks in cells.items()]
    for first in range(0, len(markets), MARKETS_ACROSS):
        say()
        print_rows(
            rows, "table", ["question", *list(names.values())[first : first + MARKETS_ACROSS]]
        )
    if rows:
        _wrapped(f"{_KEY} In the order {', '.join(sorted({row.engine for row in observations}))}.")


def _print_allegations(rows: Sequence[Allegation]) -> None:
    standing = [row for row in rows if row.stands]
    if standing:
        say(f"\nAllegations ({min(len(standing), TOP_ALLEGATIONS)} of {len(standing)})\n")
    for row in standing[:TOP_ALLEGATIONS]:
        _wrapped(f"“{row.quote}”", f"{row.allegation_id[:8]}  ")
        _wrapped(row.grounds, " " * 10)


def _print_finding(tables: Tables, finding: Finding, history: History) -> None:
    say()
    _wrapped(f"{finding.verdict} ({finding.state}): “{finding.assertion}”", f"{finding.rank}. ")
    for lead, reach in (("Since it came back, in", history.since_return), ("In", history.overall)):
        if reach:
            engines = listed([engine_name(engine) for engine in reach.engines])
            _wrapped(
                f"{lead} {reach.seen} of {counted(reach.answered, 'answer')} from {engines}, "
                f"{span(reach.since, reach.until)}, in "
                f"{listed(list(short_names(reach.markets).values()))}.",
                "   Seen   ",
            )
    if finding.supplied:
        _wrapped(f"In {counted(finding.supplied, 'imported answer')}.", "   Seen   ")
    _wrapped(finding.reason, "   Why    ")
    for examination in tables.read(
        Examination, finding.date, finding.market, entity=finding.entity
    ):
        if examination.claim_id == finding.claim_id:
            for cited in examination.cited:
                _wrapped(f"{cited.url} ({cited.stance})", "   Cited  ")
    _wrapped(finding.next_step, "   Next   ")
