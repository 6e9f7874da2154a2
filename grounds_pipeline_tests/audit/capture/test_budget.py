"""The caps, against loopback providers. Every company here is synthetic."""

import datetime as dt
import multiprocessing
import time
from collections import Counter

import pytest

from grounds_pipeline.audit.capture import spending as spending
from grounds_pipeline.audit.capture.dispatch import Purchase, dispatch
from grounds_pipeline.audit.capture.observations import recorded_observations
from grounds_pipeline.audit.capture.plan import markets_of, plan_requests
from grounds_pipeline.audit.capture.rounds import rounds_of
from grounds_pipeline.audit.dockets.files import save_docket
from grounds_pipeline.audit.dockets.markets import DEFAULT_MARKETS
from grounds_pipeline.audit.engines.calllog import NotAllowedError
from grounds_pipeline.audit.engines.models import HELD_TOKENS
from grounds_pipeline.core.records.dockets import Caps, Docket, Family, OwnProbe
from grounds_pipeline.core.records.evidence import Query
from grounds_pipeline.core.records.spend import Spend
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.reports.quote import quote
from grounds_pipeline.stages.context import LIVE, open_context
from grounds_pipeline.stages.spend import derive_spend, spend_rows
from grounds_pipeline_tests.support.loopback import Reply
from grounds_pipeline_tests.support.providers import (
    SAID,
    SEARCH_FAILED,
    FakeOpenAi,
    FakeSerpApi,
)

NOW = dt.datetime(2026, 3, 30, 9, tzinfo=dt.UTC)
PROBES = (
    OwnProbe(question="When is {name} open?", family=Family.OPERATIONAL),
    OwnProbe(question="Who runs {name}?", family=Family.IDENTITY),
    OwnProbe(question="Has {name} been sued?", family=Family.ADVERSE),
)
TOKENS_PER_ANSWER = 1100
# Room to hold a call after three have been billed, and not after four.
FOUR_ANSWERS = HELD_TOKENS + 3 * TOKENS_PER_ANSWER


def docket_of(name="Larkspur Solar", engine="google_ai_mode", markets=4, **caps):
    return Docket(
        name=name,
        markets=tuple(DEFAULT_MARKETS[:markets]),
        engines=(engine,),
        families=(),
        probes=PROBES,
        caps=Caps(**caps),
    )


def filed(*dockets):
    for docket in dockets:
        save_docket(Settings().data / "dockets", docket)
    return dockets


def audit(settings, dockets, *, days=0, audit_id=None):
    """Captures the whole grid, and gives the observations."""
    now = NOW + dt.timedelta(days=days)
    with open_context(Settings(**settings), LIVE, clock=lambda: now, audit_id=audit_id) as context:
        context.capture([r for docket in dockets for r in plan_requests(docket, now.date())])
        markets = {market.key for docket in dockets for market in markets_of(docket)}
        return [o for m in markets for o in recorded_observations(context.store, now.date(), m)]


def families(observations, status):
    return Counter(each.family for each in observations if each.status == status)


@pytest.fixture
def serpapi():
    with FakeSerpApi() as fake:
        yield fake


def test_adverse_probes_go_first_in_every_market_and_the_rest_are_skipped(serpapi):
    found = audit(serpapi.settings | {"searches_per_run": 6}, filed(docket_of()))
    assert serpapi.billed == 6
    assert families(found, "answered") == {"adverse": 4, "identity": 2}
    assert families(found, "skipped") == {"identity": 2, "operational": 4}
    reasons = {each.reason for each in found if each.status == "skipped"}
    assert reasons == {"The cap on searches for one run is reached."}


@pytest.mark.parametrize("unit", ["searches", "tokens"])
@pytest.mark.parametrize(
    ("owner", "period", "words"),
    [
        ("settings", "run", "for one run is"),
        ("settings", "month", "for the month"),
        ("docket", "run", "for one run of this docket"),
        ("docket", "month", "for this docket's month"),
    ],
)
def test_every_kind_of_cap_holds_and_renews_with_its_period(unit, owner, period, words):
    provider, engine, limit = {
        "searches": (FakeSerpApi, "google_ai_mode", 4),
        "tokens": (FakeOpenAi, "openai", FOUR_ANSWERS),
    }[unit]
    cap = {f"{unit}_per_{period}": limit}
    dockets = filed(docket_of(engine=engine, **(cap if owner == "docket" else {})))
    with provider() as fake:
        settings = fake.settings | (cap if owner == "settings" else {})
        first, next_day, next_month = (audit(settings, dockets, days=n) for n in (0, 1, 2))
        paid = [request for request in fake.requests if request.path != "/account.json"]
        assert len(paid) == (12 if period == "run" else 8)
    assert families(first, "answered") == families(next_month, "answered") == {"adverse": 4}
    assert families(next_day, "answered") == ({"adverse": 4} if period == "run" else {})
    assert all(f"{unit} {words}" in each.reason for each in first if each.status != "answered")


def test_one_dockets_cap_does_not_stop_another(serpapi):
    found = audit(serpapi.settings, filed(docket_of(searches_per_run=0), docket_of("Yarrow Tile")))
    assert Counter((each.entity, each.status) for each in found) == {
        ("Larkspur Solar", "skipped"): 12,
        ("Yarrow Tile", "answered"): 12,
    }


def test_a_shared_cap_goes_to_every_dockets_adverse_probes(serpapi):
    dockets = filed(docket_of(), docket_of("Yarrow Tile"))
    found = audit(serpapi.settings | {"searches_per_run": 8}, dockets)
    assert families(found, "answered") == {"adverse": 8}


def test_a_cap_that_just_fits_skips_nothing(serpapi):
    found = audit(serpapi.settings | {"searches_per_run": 12}, filed(docket_of()))
    assert Counter(each.status for each in found) == {"answered": 12}


def test_the_next_run_buys_only_what_was_skipped(serpapi):
    settings, dockets = serpapi.settings | {"searches_per_run": 7}, filed(docket_of())
    audit(settings, dockets)
    assert Counter(each.status for each in audit(settings, dockets)) == {"answered": 12}
    assert serpapi.billed == 12


def test_an_overview_is_not_begun_without_room_for_its_follow_up():
    with FakeSerpApi(deferred=True) as serpapi:
        dockets = filed(docket_of(engine="google_ai_overview"))
        found = audit(serpapi.settings | {"searches_per_run": 5}, dockets)
    assert serpapi.billed == 4
    assert Counter(each.status for each in found) == {"answered": 2, "skipped": 10}


def test_a_failure_that_is_not_billed_uses_none_of_the_cap(serpapi):
    serpapi.script(SEARCH_FAILED, SEARCH_FAILED)
    settings = serpapi.settings | {"searches_per_run": 4, "retry_wait_seconds": 0}
    assert families(audit(settings, filed(docket_of())), "answered") == {"adverse": 4}


def test_a_call_that_was_sent_and_got_no_reply_counts_and_one_never_sent_does_not():
    def spent():
        with open_context(Settings()) as context:
            return [(r.searches, r.cost_usd) for r in spend_rows(context.store, NOW.date())]

    dockets, own = filed(docket_of(markets=1)), {"searches_per_run": 3, "retry_wait_seconds": 0}
    with FakeSerpApi() as serpapi:
        serpapi.script(Reply(iter([b"{"]), headers={"Content-Length": "99"}))
        found = audit(serpapi.settings | own | {"concurrency": 1}, dockets)
    assert Counter(each.status for each in found) == {"answered": 2, "skipped": 1}
    assert spent() == [(3, 0.045)]
    assert families(audit(serpapi.settings | own, dockets), "failed") == {"operational": 1}
    assert spent() == [(3, 0.045)]


@pytest.mark.parametrize(("cap", "sizes"), [(48, [12]), (20, [5, 3, 3, 1]), (2, [1, 1, 10])])
def test_near_a_cap_questions_go_in_rounds_that_leave_room(serpapi, cap, sizes):
    (docket,) = filed(docket_of(searches_per_run=cap))
    with open_context(Settings(**serpapi.settings), LIVE, clock=lambda: NOW) as context:
        plan = plan_requests(docket, NOW.date())
        rounds = rounds_of(plan, {docket.name: docket}, context.spending, lambda: None)
        assert list(map(context.capture, rounds)) == sizes


def test_evidence_searches_share_the_cap_and_fail_past_it(serpapi):
    (docket,) = filed(docket_of(markets=1, searches_per_month=4))
    audit(serpapi.settings, [docket])
    queries = [Query(q="first"), Query(q="second")]
    with open_context(Settings(**serpapi.settings), LIVE, clock=lambda: NOW) as context:
        found = context.live_evidence(docket).searches(queries)
    assert [bool(found[query].failure) for query in queries] == [False, True]
    assert serpapi.billed == 4


def test_a_months_total_survives_the_loss_of_the_ledger(serpapi):
    settings, dockets = serpapi.settings | {"searches_per_month": 14}, filed(docket_of())
    audit(settings, dockets)
    for path in Settings().data.glob("ledger.sqlite*"):
        path.unlink()
    assert families(audit(settings, dockets, days=1), "answered") == {"adverse": 2}


def test_read_only_mode_makes_no_call(serpapi):
    (docket,) = filed(docket_of())
    settings = serpapi.settings | {"read_only": True}
    assert audit(settings, [docket]) == []
    with open_context(Settings(**settings), LIVE) as context:
        (search,) = context.live_evidence(docket).searches([Query(q="anything")]).values()
        account = context.spending.account(docket, NOW.date(), "", "model")
        with pytest.raises(NotAllowedError), account.admit("anthropic", searches=0, tokens=1):
            pass
    assert "Read-only" in search.failure
    assert serpapi.requests == []


def test_the_hourly_limit_makes_a_run_wait_and_skips_nothing(serpapi, monkeypatch):
    now = [NOW]

    def sleep(seconds):
        now[0] += dt.timedelta(seconds=seconds)

    monkeypatch.setattr(spending, "time", type("Time", (), {"sleep": staticmethod(sleep)}))
    (docket,) = filed(docket_of())
    settings = Settings(**serpapi.settings, searches_per_hour=5)
    with open_context(settings, LIVE, clock=lambda: now[0]) as context:
        context.capture(plan_requests(docket, NOW.date()))
    assert (serpapi.billed, now[0] - NOW) == (12, dt.timedelta(hours=2))


def test_an_unexpected_error_stops_the_buying_and_frees_the_hold():
    made = []

    def make():
        made.append(1)
        raise OSError("disk full")

    with open_context(Settings(), LIVE, audit_id="a") as context:
        tabs = (context.spending.account(None, NOW.date(), "", "evidence") for _ in range(5))
        with pytest.raises(OSError, match="disk full"):
            dispatch((Purchase(account, "serpapi", 1, make, print) for account in tabs), 1)
        assert (made, context.store.budget.spent("run a").searches) == ([1], 0)


def _audit_one_market(settings, docket, market, start):
    with open_context(Settings(**settings), LIVE, clock=lambda: NOW, audit_id="shared") as context:
        start.wait(60)
        context.capture([r for r in plan_requests(docket, NOW.date()) if r.market == market])


def test_a_cap_holds_across_parallel_processes():
    (docket,) = filed(docket_of(markets=3).model_copy(update={"samples": 4}))
    processes = multiprocessing.get_context("spawn")
    start = processes.Barrier(3)
    with FakeSerpApi(lambda request: time.sleep(0.05) or SAID) as serpapi:
        settings = serpapi.settings | {"searches_per_run": 10, "concurrency": 3}
        workers = [
            processes.Process(target=_audit_one_market, args=(settings, docket, market, start))
            for market in docket.markets
        ]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join(120)
        assert [worker.exitcode for worker in workers] == [0, 0, 0]
        assert 0 < serpapi.billed <= 10
        # Whatever another's holds kept a worker from buying is still there to be spent.
        found = audit(settings, [docket], audit_id="shared")
        assert serpapi.billed == 10
    assert Counter(each.status for each in found) == {"answered": 10, "skipped": 26}


@pytest.mark.parametrize(("deferred", "case"), [(False, "low"), (True, "high")])
def test_the_plan_foretells_what_is_skipped(deferred, case):
    (docket,) = filed(docket_of(engine="google_ai_overview", searches_per_run=11))
    with open_context(Settings()) as context:
        priced = quote(context.store, context.settings, docket, NOW.date())
    with FakeSerpApi(deferred=deferred) as serpapi:
        found = audit(serpapi.settings, [docket])
    assert families(found, "skipped") == getattr(priced.skipped, case) != {}


def test_the_spend_table_adds_up_to_what_the_providers_billed(serpapi):
    serpapi.script(SEARCH_FAILED)
    dockets = filed(docket_of(markets=2), docket_of("Yarrow Tile", "openai", markets=1))
    with FakeOpenAi() as openai:
        settings = serpapi.settings | openai.settings | {"retry_wait_seconds": 0}
        audit(settings, dockets)
    with open_context(Settings(**settings), LIVE, clock=lambda: NOW) as context:
        context.live_evidence(dockets[0]).searches([Query(q="with no market")])
        assert derive_spend(context, NOW.date()) == {"spend": 4}
        assert "" in {row.market for row in context.store.tables.read(Spend, NOW.date())}
        rows = context.store.catalogue.query(
            "SELECT service, purpose, calls, searches, tokens, cost_usd, unpriced_calls "
            "FROM spend_by_month WHERE month = '2026-03' ORDER BY ALL"
        ).rows
    assert serpapi.billed == 7
    assert [tuple(row.values()) for row in rows] == [
        ("openai", "deposition", 3, 3, 3 * TOKENS_PER_ANSWER, 0, 3),
        ("serpapi", "deposition", 7, 6, 0, 0.09, 0),
        ("serpapi", "evidence", 1, 1, 0, 0.015, 0),
    ]
