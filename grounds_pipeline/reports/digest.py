"""The operator's weekly digest, over all clients: what was spent, asked and found."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from grounds_pipeline.core.records.alerts import Alert, AlertKind
from grounds_pipeline.core.records.allegations import Allegation
from grounds_pipeline.core.records.answers import Status
from grounds_pipeline.core.records.clusters import Sample
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.findings import Finding, State
from grounds_pipeline.core.records.links import DECAYED, LinkCheck
from grounds_pipeline.core.records.spend import Spend
from grounds_pipeline.core.weeks import week_before, week_of
from grounds_pipeline.reports.mail.client_digest import client_digest
from grounds_pipeline.reports.unsearched import unsearched_cautions
from grounds_pipeline.stages.alerts import queue_alerts
from grounds_pipeline.stages.context import Context
from grounds_pipeline.storage.store import Store
from grounds_pipeline.watch.alerts.compose import compose, label_of, named
from grounds_pipeline.watch.alerts.health import health_alert
from grounds_pipeline.watch.alerts.news import since_report
from grounds_pipeline.watch.alerts.untold import Told, Untold, news_date
from grounds_pipeline.watch.review.waiting import waiting_ids

FINDINGS_QUOTED = 3
"""For each entity: the highest ranked of those that were established or came back."""
LATE_FINDINGS_QUOTED = 10
"""Likewise, of those that belong to an earlier week, which no alert has told of."""


def weekly_digest(store: Store, dockets: Sequence[Docket], today: dt.date) -> Alert:
    """About the seven days before today, with the entities that have news first."""
    days = week_before(today)
    statuses: dict[str, Counter[Status]] = defaultdict(Counter)
    audited: dict[str, set[dt.date]] = defaultdict(set)
    for sample in (row for day in days for row in store.tables.read(Sample, day)):
        statuses[sample.entity][sample.status] += 1
        audited[sample.entity].add(sample.date)
    findings = {d.name: store.tables.read_current(Finding, d.name) for d in dockets}
    told = Told(store)
    news = {
        name: told.untold(found, store.tables.read_current(Allegation, name), days)
        for name, found in findings.items()
    }
    lines, unsearched = [*_totals(store, days), ""], unsearched_cautions(store, days)
    for docket in sorted(dockets, key=lambda each: (-len(news[each.name].keys), each.name)):
        name = docket.name
        asked = _asked(statuses[name], len(audited[name]))
        lines.append(f"{label_of(docket)}: {asked} {_standing(findings[name])}")
        lines += [f"- {unsearched[name]}"] if unsearched.get(name) else []
        lines += _news(news[name], days)
    title = f"Grounds: the week of {days[0]} to {days[-1]}"
    covers = tuple(key for each in news.values() for key in each.keys)
    digest = compose(AlertKind.DIGEST, week_of(today), title, lines)
    return digest.model_copy(update={"covers": covers})


def _totals(store: Store, days: Sequence[dt.date]) -> Iterator[str]:
    spend = [row for day in days for row in store.tables.read(Spend, day)]
    unpriced = sum(row.unpriced_calls for row in spend)
    yield (
        f"Spent: {sum(row.searches for row in spend):,} searches, "
        f"{sum(row.input_tokens + row.output_tokens for row in spend):,} tokens, "
        f"${sum(row.cost_usd for row in spend):,.2f}"
        + (f", and {unpriced:,} calls of unknown price." if unpriced else ".")
    )
    yield f"Waiting for review: {len(waiting_ids(store)):,}."
    if checks := [row for day in days for row in store.tables.read(LinkCheck, day)]:
        decayed = sum(check.state in DECAYED for check in checks)
        yield f"Cited links checked again: {len(checks):,}, of which {decayed:,} have decayed."


def _asked(statuses: Counter[Status], days: int) -> str:
    if not days:
        return "not audited this week."
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in Status if statuses[status])
    blind = "" if statuses[Status.ANSWERED] else " No answer was examined."
    return f"{counts}, on {days} of 7 days.{blind}"


def _standing(findings: Sequence[Finding]) -> str:
    states = Counter(finding.state for finding in findings)
    counts = [f"{states[s]} {s.replace('_', ' ')}" for s in State if states[s]]
    return f"Findings: {', '.join(counts)}." if counts else ""


def _news(news: Untold, days: Sequence[dt.date]) -> Iterator[str]:
    ranked = sorted(news.findings, key=lambda each: each.rank)
    recent = [finding for finding in ranked if news_date(finding) in days]
    late = [finding for finding in ranked if news_date(finding) not in days]
    # A damaging one is never left to "And more", unless it is quoted below as an allegation.
    alleged = {row.allegation_id for row in news.allegations}
    damaging = (f for f in ranked if f.adverse and f.finding_id not in alleged)
    chosen = (*recent[:FINDINGS_QUOTED], *late[:LATE_FINDINGS_QUOTED], *damaging)
    quoted = {finding.finding_id: finding for finding in chosen}
    for finding in quoted.values():
        what = "New" if news_date(finding) == finding.established_on else "Back"
        when = _late(news_date(finding), days)
        seen = f"{finding.seen} of {finding.answered} answers" if finding.answered else "an import"
        yield f"- {what}{when}, {finding.verdict}, in {seen}: “{finding.assertion}”"
    if len(ranked) > len(quoted):
        yield f"- And {len(ranked) - len(quoted)} more."
    # Every one: for those that credible evidence confirms, the digest is the only word.
    for row in news.allegations:
        if row.allegation_id not in quoted:
            yield f"- Said{_late(row.counted_since, days)}: “{row.quote}” {row.grounds}"
    for item in news.cleared:
        yield f"- Cleared: “{item.assertion}” {since_report(item)}"


def _late(date: dt.date | None, days: Sequence[dt.date]) -> str:
    return "" if date in days else f" (since {date}, not announced before)"


def queue_digest(context: Context) -> int:
    """Queue the operator's digest and each client's, unless this week has had them."""
    if not context.permit.alerts or not context.dockets.current:
        return 0
    today, dockets = context.clock().date(), context.dockets.current
    alerts = [weekly_digest(context.store, dockets, today)]
    mailed = [docket for docket in dockets if docket.recipients]
    if context.settings.smtp_url:
        alerts += filter(None, (client_digest(context, docket) for docket in mailed))
    elif mailed:
        lines = (
            f"These dockets have recipients: {named([docket.name for docket in mailed])}.",
            "Nothing is sent to them until GROUNDS_SMTP_URL is set.",
        )
        alerts.append(health_alert(f"no mail {week_of(today)}", "clients get no mail", *lines))
    return queue_alerts(context, alerts)
