"""One client's week, for its own recipients: what is new, what was fixed and what to do next.

Nothing here reads what was spent, or anything of another client's.
"""

from collections.abc import Iterator, Sequence

from grounds_pipeline.core.records.alerts import Alert, AlertItem, AlertKind, AlertSection
from grounds_pipeline.core.records.allegations import Allegation
from grounds_pipeline.core.records.answers import Status
from grounds_pipeline.core.records.clusters import Sample
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.findings import Finding, State
from grounds_pipeline.core.text.wording import VERDICTS, counted, day, engine_name, listed
from grounds_pipeline.core.weeks import week_before, week_of
from grounds_pipeline.reports.fixes import fixes_of
from grounds_pipeline.reports.unsearched import unsearched_cautions
from grounds_pipeline.stages.context import Context
from grounds_pipeline.watch.alerts.compose import compose_in_parts, label_of
from grounds_pipeline.watch.alerts.links import dossier_link
from grounds_pipeline.watch.alerts.news import since_report
from grounds_pipeline.watch.alerts.untold import Told, Untold

FINDINGS_QUOTED = 8
STEPS_LISTED = 3


def client_digest(context: Context, docket: Docket) -> Alert | None:
    """Up to today, so that it agrees with its PDF. Unset for a week with no audit due or made."""
    store, name, today = context.store, docket.name, context.clock().date()
    days = [*week_before(today), today]
    samples = [row for date in days[1:] for row in store.tables.read(Sample, date, entity=name)]
    findings = sorted(store.tables.read_current(Finding, name), key=lambda row: row.rank)
    allegations = sorted(store.tables.read_current(Allegation, name), key=lambda row: row.rank)
    news = Told(store, name).untold(findings, allegations, days)
    if not (samples or news.keys or docket.cadence in ("daily", "weekly")):
        return None
    new, fixed = list(_new(news)), list(map(_fixed, news.cleared))
    unsearched = unsearched_cautions(store, days[1:]).get(name, "")
    opening = (_asked(samples), unsearched, _standing(findings, allegations))
    sections = [
        AlertSection(items=(AlertItem(lines=tuple(filter(None, opening))),)),
        _section("What is new", new, "Nothing new was seen in the answers that were checked."),
        _section("What was fixed", fixed, "Nothing cleared this week."),
        _section("What to do next", list(_steps(findings, allegations)), "Nothing waits for you."),
    ]
    heading = f"{label_of(docket)}: the week to {day(today)}"
    counts = (
        f"{len(new)} new, {len(fixed)} fixed" if _answers(samples) or news.keys else "not checked"
    )
    digest = compose_in_parts(
        AlertKind.DIGEST,
        f"{docket.first_name} {week_of(today)}",
        heading,
        f"{counts}, not fully checked" if unsearched else counts,
        sections,
        entity=name,
    )
    links = tuple(dossier_link(context.settings, name))
    return digest.model_copy(update={"covers": tuple(news.keys), "links": links})


def _section(heading: str, items: Sequence[AlertItem], otherwise: str) -> AlertSection:
    return AlertSection(heading=heading, items=tuple(items) or (AlertItem(lines=(otherwise,)),))


def _answers(samples: Sequence[Sample]) -> list[Sample]:
    return [sample for sample in samples if sample.status is Status.ANSWERED]


def _asked(samples: Sequence[Sample]) -> str:
    if not (answers := _answers(samples)):
        return "No answer was checked this week, so this is not an all-clear."
    engines = listed(sorted({engine_name(sample.engine) for sample in answers}))
    lost = sum(sample.status in (Status.FAILED, Status.SKIPPED) for sample in samples)
    return (
        f"This week we checked {counted(len(answers), 'answer')} from {engines}, in "
        f"{counted(len({sample.market for sample in answers}), 'market')}."
        + (f" Another {lost:,} could not be had, and nothing is known of them." if lost else "")
    )


def _standing(findings: Sequence[Finding], allegations: Sequence[Allegation]) -> str:
    damaging = {row.allegation_id for row in allegations if row.stands}
    aside = (State.LEAD, State.DISMISSED, State.NOT_SEEN_LATELY)
    others = sum(row.state not in aside and row.finding_id not in damaging for row in findings)
    return (
        f"Standing now: {counted(len(damaging), 'damaging claim')} and "
        f"{counted(others, 'other finding')}. The attached dossier has the evidence."
    )


def _new(news: Untold) -> Iterator[AlertItem]:
    """Every damaging claim, and the first of the other findings."""
    alleged = {row.allegation_id for row in news.allegations}
    verdicts = {row.finding_id: row.verdict for row in news.findings}
    for row in news.allegations:
        verdict = VERDICTS[row.verdict] if row.allegation_id in verdicts else ""
        yield _said(row, "A damaging claim", f"{verdict} {row.grounds}".strip())
    others = [row for row in news.findings if row.finding_id not in alleged]
    shown = [row for place, row in enumerate(others) if row.adverse or place < FINDINGS_QUOTED]
    for finding in shown:
        yield _said(
            finding,
            "A damaging claim" if finding.adverse else "A finding",
            VERDICTS[finding.verdict],
        )
    if more := len(others) - len(shown):
        yield AlertItem(lines=(f"The dossier has {counted(more, 'more new finding')}.",))


def _said(item: Finding | Allegation, what: str, grounds: str) -> AlertItem:
    engines = listed(sorted(set(map(engine_name, item.engines))))
    seen = (
        f"In {item.seen} of {counted(item.answered, 'answer')} since {day(item.counted_since)}."
        if item.answered
        else "In an answer that a person supplied."
    )
    lead = f"{what}{' that has come back' if item.recurred_on else ''}, on {engines}:"
    return AlertItem(lead=lead, quote=item.quote or item.assertion, lines=(grounds, seen))


def _fixed(item: Finding | Allegation) -> AlertItem:
    lead, lines = f"Cleared on {day(item.quiet_on[-1])}:", (since_report(item), item.next_step)
    return AlertItem(lead=lead, quote=item.quote or item.assertion, lines=lines)


def _steps(findings: Sequence[Finding], allegations: Sequence[Allegation]) -> Iterator[AlertItem]:
    fixes = fixes_of(findings)
    for fix in fixes[:STEPS_LISTED]:
        first, more = fix.findings[0], len(fix.findings) - 1
        lines = [
            f"To: {fix.channel}" if fix.channel and first.state is not State.REPORTED else "",
            f"It also concerns {counted(more, 'other finding')}." if more else "",
        ]
        quote = first.quote or first.assertion
        lead = f"{fix.rank}. {first.next_step}"
        yield AlertItem(lead=lead, quote=quote, lines=tuple(filter(None, lines)))
    fixable = {row.finding_id for fix in fixes for row in fix.findings}
    undecided = [row for row in allegations if row.stands and row.allegation_id not in fixable]
    for row in undecided[:STEPS_LISTED]:
        yield AlertItem(lead=row.next_step, quote=row.quote)
    if more := len(fixes[STEPS_LISTED:]) + len(undecided[STEPS_LISTED:]):
        yield AlertItem(lines=(f"The dossier lists {more} more.",))
