"""Which alerts a synthetic company's audits raise, and when."""

import httpx
import pytest

from grounds_pipeline.core.records.alerts import AlertKind
from grounds_pipeline.core.records.dockets import Caps
from grounds_pipeline.core.records.evidence import Fetch
from grounds_pipeline.core.records.examinations import Corroboration
from grounds_pipeline.core.records.findings import State
from grounds_pipeline.core.records.verdicts import Verdict
from grounds_pipeline.reports.digest import queue_digest
from grounds_pipeline.stages.alerts import raise_alerts
from grounds_pipeline.stages.context import LIVE, RECORD_ONLY
from grounds_pipeline.stages.divergence import derive_divergence
from grounds_pipeline.stages.findings import decide_finding, derive_findings
from grounds_pipeline.stages.review import derive_review
from grounds_pipeline.stages.spend import derive_spend
from grounds_pipeline.watch.alerts import outbox
from grounds_pipeline.watch.alerts.compose import compose
from grounds_pipeline.watch.review import decisions as review
from grounds_pipeline_tests.support.monitored import (
    HARMLESS,
    day,
    docket_of,
    examination_of,
    monitored,
)
from grounds_pipeline_tests.support.reviewing import pending

SUED = "Larkspur Solar is being sued by the state."
BEGAN = "Larkspur Solar began in 2014."


@pytest.fixture
def world(tmp_path):
    with monitored(tmp_path / "data", quiet_samples=4) as world:
        yield world


def live(world, number, *sentences):
    """An audit and its alerts, for yesterday and today as the asset raises them."""
    world.audit(number, *sentences)
    return sum(raise_alerts(world.context, day(n)) for n in (number - 1, number))


def alerts(world):
    return [entry.alert for entry in outbox.waiting(world.context.store)]


def quiet_days(world, first):
    """Audits until the finding is not seen lately, and gives the next day's number."""
    for number in range(first, first + 20):
        queued, [finding] = live(world, number, HARMLESS), world.findings()
        assert queued == (finding.state == "not_seen_lately")
        if finding.quiet_on:
            return number + 1
    raise AssertionError("it never went quiet")


def test_a_claim_alerts_once_when_established_once_when_it_clears_and_once_when_it_recurs(world):
    assert [live(world, number, SUED) for number in (1, 1, 2, 3)] == [1, 0, 0, 0]
    back = quiet_days(world, 4)
    assert [live(world, number, SUED) for number in (back, back, back + 1)] == [1, 0, 0]
    first, *later = alerts(world)
    assert [each.kind for each in (first, *later)] == ["established", "cleared", "recurred"]
    assert first.heading == "Larkspur Solar (synthetic): a new adverse claim, UNSOURCED"
    assert SUED in first.text
    assert "Seen in 2 of 2 answers" in first.text


def test_a_lead_is_announced_at_once_and_not_again_when_it_is_established(tmp_path):
    with monitored(tmp_path / "data", docket_of(markets=1)) as world:
        assert [live(world, number, SUED) for number in (1, 2, 3)] == [1, 0, 0]
        assert [(alert.kind, alert.assertion) for alert in alerts(world)] == [("allegation", SUED)]


@pytest.mark.parametrize(
    ("text", "verdict", "count"),
    [
        (SUED, "GROUNDED", 1),
        (SUED, "UNVERIFIABLE", 1),
        ("Larkspur Solar began in 2014.", "UNSOURCED", 0),
        ("Larkspur Solar began in 2014.", "CONTRADICTED", 1),
        ("Larkspur Lending is being sued by the state.", "UNSOURCED", 0),
    ],
)
def test_harm_alerts_whatever_its_verdict_and_so_does_a_contradiction(world, text, verdict, count):
    world.verdict_of = lambda _: verdict
    assert [live(world, number, text) for number in (1, 2)] == [count, 0]


def test_an_allegation_alerts_again_only_as_its_backing_worsens(world):
    counts = []
    verdicts = ["GROUNDED", "UNVERIFIABLE", "UNSOURCED", "GROUNDED", "UNSOURCED", "CONTRADICTED"]
    for number, verdict in enumerate(verdicts, 1):
        world.verdict_of = lambda _, verdict=verdict: verdict
        counts.append(live(world, number, SUED))
    assert counts == [1, 1, 0, 0, 0, 1]
    assert [alert.kind for alert in alerts(world)] == ["allegation", "worsened", "worsened"]


def test_an_allegation_with_no_finding_alerts_again_when_it_returns(world):
    world.verdict_of = lambda text: "UNVERIFIABLE" if text == SUED else "GROUNDED"
    assert live(world, 1, SUED) == 1
    assert [live(world, number, HARMLESS) for number in range(2, 9)].count(1) == 1
    assert [row.state for row in world.allegations()] == ["not_seen_lately"]
    assert [live(world, number, SUED) for number in (9, 10)] == [1, 0]
    assert (alerts(world)[-1].kind, world.findings()) == ("recurred", [])


def test_harm_that_credible_evidence_confirms_goes_in_the_digest_alone(world):
    world.verdict_of = lambda _: "CONFIRMED"
    assert live(world, 1, SUED) == 0
    world.date = day(2)
    queue_digest(world.context)
    [digest] = alerts(world)
    assert f"“{SUED}” Confirmed by credible evidence, from 2 independent origins." in digest.text


def test_a_finding_that_the_first_release_announced_is_not_announced_again(world):
    world.audit(1, SUED)
    old = compose(AlertKind.ESTABLISHED, world.findings()[0].finding_id, "An old alert", [])
    outbox.queue(world.context.store, [old], day(1))
    assert live(world, 2, SUED) == 0


def test_a_dismissal_outlasts_a_recurrence(world):
    live(world, 1, SUED)
    decide_finding(world.context, world.findings()[0].finding_id, State.DISMISSED, "Ada", "True.")
    assert live(world, quiet_days(world, 2), SUED) == 0


def test_an_alert_gives_the_verdict_after_review(world):
    world.audit(1, SUED)
    world.review(SUED, "UNVERIFIABLE")
    assert live(world, 2, SUED) == 1
    world.review(SUED, "CONFLATED")
    assert live(world, 3, SUED) == 1
    assert [alert.heading.rpartition(", ")[2] for alert in alerts(world)] == [
        "no support found",
        "CONFLATED",
    ]


def test_a_sighting_on_other_evidence_is_still_announced(world, monkeypatch):
    def by_market(claim, verdict):
        return examination_of(claim, verdict).model_copy(update={"evidence_id": claim.market})

    monkeypatch.setattr("grounds_pipeline_tests.support.monitored.examination_of", by_market)
    world.audit(1, SUED)
    derive_review(world.context, day(1))
    store, market = world.context.store, world.findings()[0].market
    (item,) = (item for item in pending(store) if item.market == market)
    review.decide(store, item, Verdict.GROUNDED, reviewer="Ada", why="Page 2.", now=world.now())
    derive_findings(world.context)
    assert raise_alerts(world.context, day(1)) == 1
    assert world.findings()[0].market != market


def test_a_backfill_announces_nothing(world):
    context = world.context
    world.verdict_of = lambda _: "UNVERIFIABLE"
    assert live(world, 1, SUED) == 1
    world.date, world.verdict_of, context.permit = day(2), lambda _: "UNSOURCED", RECORD_ONLY
    for market in context.dockets.current[0].markets:
        world.derive_market(day(1), market.key)
    derive_divergence(context, day(1))
    derive_findings(context)
    assert world.findings()[0].established_on == day(1)
    assert raise_alerts(context, day(1)) == 0
    context.permit = LIVE
    assert [live(world, number, SUED) for number in (2, 3)] == [0, 0]


def digest_on(world, number):
    world.date = day(number)
    queue_digest(world.context)
    return [line for line in alerts(world)[-1].text.splitlines() if line.startswith("- ")]


@pytest.mark.parametrize(
    ("text", "before", "after", "told"),
    [
        (BEGAN, "UNVERIFIABLE", "UNSOURCED", "New (since 2026-03-01, not announced before), UNSO"),
        (BEGAN, "UNSOURCED", "CONTRADICTED", "not announced before), CONTRADICTED"),
        (SUED, "UNSOURCED", "CONTRADICTED", f"not announced before): “{SUED}” Refuted"),
        (SUED, "CONFIRMED", "UNVERIFIABLE", f"not announced before): “{SUED}” No support"),
    ],
)
def test_what_a_backfill_establishes_is_in_the_next_digest_once(
    tmp_path, text, before, after, told
):
    with monitored(tmp_path / "data", docket_of(1, samples=2)) as world:
        world.verdict_of = lambda _: before
        live(world, 1, text)
        digest_on(world, 2)
        assert digest_on(world, 9) == []
        world.verdict_of = lambda _: after
        world.derive_market(day(1), docket_of(1).markets[0].key)
        derive_divergence(world.context, day(1))
        derive_findings(world.context)
        [line] = digest_on(world, 16)
        assert told in line
        assert digest_on(world, 23) == []


def test_a_digest_repeats_what_lapsed_and_nothing_that_the_first_release_told(world):
    world.audit(1, BEGAN, "Larkspur Solar has 85 employees.")
    store = world.context.store
    old = compose(AlertKind.DIGEST, "old", "A week", [f"- New, UNSOURCED, in 2 of 2: “{BEGAN}”"])
    outbox.queue(store, [old], day(2))
    [line] = digest_on(world, 16)
    assert "85 employees" in line
    outbox._close(store, outbox.waiting(store)[-1], "lapsed")
    assert digest_on(world, 30) == [line]


def test_a_live_audit_cut_off_before_its_alerts_is_made_up_a_quarter_later(world):
    world.audit(1, SUED)
    assert live(world, 93, HARMLESS) == 1


def test_what_a_live_retry_of_yesterday_establishes_is_announced(world):
    context = world.context
    world.verdict_of = lambda _: "UNVERIFIABLE"
    live(world, 1, SUED)
    world.date, world.verdict_of = day(2), lambda _: "CONTRADICTED"
    context.fetcher.fetch = lambda url: (Fetch(url=url), b"")
    context.live_evidence(context.dockets.current[0], day(1)).pages(["https://news.example/a"])
    for market in context.dockets.current[0].markets:
        world.derive_market(day(1), market.key)
    derive_divergence(context, day(1))
    derive_findings(context)
    assert raise_alerts(context, day(1)) == 1


@pytest.mark.parametrize(
    ("reply", "title", "on_second_day"),
    [
        (500, "every call to google_ai_overview failed", 1),
        (None, "google_ai_overview showed no answer", 0),
    ],
)
def test_an_engine_with_no_answers_raises_a_health_alert(tmp_path, reply, title, on_second_day):
    with monitored(tmp_path / "data", docket_of(engines=("google_ai_overview",))) as world:
        world.says = lambda location, question: reply
        assert [live(world, number) for number in (2, 2, 3)] == [1, 0, on_second_day]
        assert alerts(world)[0].title == f"Grounds health: {title}"
        assert "not an all-clear" in alerts(world)[0].text


def test_one_failed_market_is_not_an_outage(world):
    world.says = lambda location, question: 500 if "New York" in location else [HARMLESS]
    assert live(world, 1) == 0


def test_an_engine_that_cites_nothing_raises_a_health_alert(world):
    def uncited(request):
        body = world.serve(request).json()
        blocks = [{"type": "paragraph", "snippet": HARMLESS}]
        return httpx.Response(200, json=body | {"text_blocks": blocks, "references": []})

    world.context.transport.handler = uncited
    assert live(world, 1) == 1
    assert alerts(world)[0].title == "Grounds health: google_ai_mode cited nothing"


def test_a_docket_that_its_cap_has_stopped_raises_one_alert_a_week(tmp_path):
    with monitored(tmp_path / "data", docket_of(caps=Caps(searches_per_month=0))) as world:
        assert [live(world, number) for number in (2, 3, 9)] == [1, 0, 1]
        assert "for this docket's month" in alerts(world)[0].text


def test_a_day_on_which_no_claim_is_corroborated_raises_a_health_alert(world, monkeypatch):
    def cut_short(claim, verdict):
        gap = {"incomplete": True, "corroboration": Corroboration.INCONCLUSIVE}
        return examination_of(claim, verdict).model_copy(update=gap)

    monkeypatch.setattr("grounds_pipeline_tests.support.monitored.examination_of", cut_short)
    assert live(world, 1, HARMLESS) == 1
    assert alerts(world)[0].title.endswith("no claim about Larkspur Solar could be corroborated")


def test_faults_and_broken_dockets_are_health_alerts(world, monkeypatch):
    (world.context.store.folder.dockets / "broken.yaml").write_text("name: [")
    monkeypatch.setattr("grounds_pipeline.stages.entity.claims_of", lambda *_: 1 / 0)
    assert [live(world, 2), live(world, 2)] == [2, 0]
    broken, fault = alerts(world)
    assert "broken.yaml" in broken.text
    assert "ZeroDivisionError" in fault.text


def test_the_digest_comes_once_a_week_and_names_the_gaps(tmp_path):
    idle = docket_of(name="Yarrow Tile", aliases=(), collisions=(), caps=Caps(searches_per_run=0))
    with monitored(tmp_path / "data", docket_of(), idle) as world:
        for number in (3, 4):
            world.audit(number, SUED)
            derive_spend(world.context, day(number))
            derive_review(world.context, day(number))
        queued = []
        for number in (9, 15, 16):
            world.date = day(number)
            queued.append(queue_digest(world.context))
        busy, empty = (alert.text.splitlines() for alert in alerts(world))
    assert (day(9).isoweekday(), queued) == (1, [1, 0, 1])
    assert busy == [
        "Spent: 4 searches, 0 tokens, $0.06.",
        "Waiting for review: 1.",
        "",
        "Larkspur Solar (synthetic): 4 answered, on 2 of 7 days. Findings: 1 open.",
        f"- New, UNSOURCED, in 4 of 4 answers: “{SUED}”",
        "Yarrow Tile (synthetic): 4 skipped, on 2 of 7 days. No answer was examined.",
    ]
    assert "Larkspur Solar (synthetic): not audited this week. Findings: 1 open." in empty
