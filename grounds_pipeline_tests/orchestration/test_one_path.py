"""A command and the schedule launch the same job, over all of a date's markets."""

import datetime as dt
from collections import Counter, defaultdict

import dagster as dg
import pytest

from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.definitions import defs
from grounds_pipeline.orchestration.instance import open_instance
from grounds_pipeline.orchestration.partitions import register_markets
from grounds_pipeline.stages import entity, observations
from grounds_pipeline.stages.answers import buy_answers
from grounds_pipeline.stages.audit import capture_grids, unfinished
from grounds_pipeline.stages.context import LIVE, Permit, open_context
from grounds_pipeline.storage.tables import Tables
from grounds_pipeline_tests.orchestration.launching import figures, launch, materialized, scheduled
from grounds_pipeline_tests.support.providers import SEARCH_FAILED
from grounds_pipeline_tests.support.stages import MARKET_STAGES
from grounds_pipeline_tests.support.watch import (
    DENVER,
    FINED,
    MINNEAPOLIS,
    NAME,
    grounds,
    sql,
    write_docket,
)

ASTER, MIAMI = "Aster Roofing", "Miami, Florida, United States"


@pytest.fixture
def examined(monkeypatch):
    """How often each claim was examined."""
    times, examine = Counter(), entity.examine

    def counting(claims, **options):
        times.update(claim.claim_id for claim in claims)
        return examine(claims, **options)

    monkeypatch.setattr(entity, "examine", counting)
    return times


@pytest.fixture
def reads(monkeypatch):
    """The tables that each step reads."""
    found, read = defaultdict(set), Tables._read

    def noting(self, model, *arguments):
        try:
            found[dg.OpExecutionContext.get().op.name].add(model.table)
        except dg.DagsterInvariantViolationError:
            found["outside a run"].add(model.table)
        return read(self, model, *arguments)

    monkeypatch.setattr(Tables, "_read", noting)
    return found


def once_each(where="true"):
    return {row["claim_id"]: 1 for row in sql(f"SELECT claim_id FROM claims WHERE {where}")}


def derive(context, date, market):
    for stage in MARKET_STAGES:
        stage(context, date, market)


def test_an_audit_is_one_run_that_examines_each_of_its_own_claims_once(world, examined, reads):
    write_docket(markets=[MINNEAPOLIS, DENVER])
    other = write_docket(ASTER, markets=[MINNEAPOLIS, MIAMI])
    with open_context(load_settings(), Permit(gather=True, entities=frozenset([ASTER]))) as run:
        capture_grids(run, run.dockets.current, today := run.clock().date())
        for market in (MINNEAPOLIS, MIAMI):
            derive(run, today, market)
    with open_instance(load_settings()) as instance:
        register_markets(instance, [MINNEAPOLIS, MIAMI, DENVER])
        others = sql(theirs := f"FROM verdicts WHERE entity = '{ASTER}' ORDER BY ALL")
        other.write_text(other.read_text() + f"facts: ['{FINED}']\n")
        examined.clear()

        grounds("audit", NAME, "--yes")

        assert examined == once_each(f"entity = '{NAME}'")
        assert len(examined) == 6
        assert sql(theirs) == others
        assert [(run.job_name, run.is_success) for run in instance.get_runs()] == [("audit", True)]
        assert_figures_are_each_markets_own(instance)
    assert_every_table_that_is_read_is_declared(reads)


def assert_figures_are_each_markets_own(instance):
    shown = {m: figures(made) for m, made in materialized(instance, "verdicts").items()}
    assert {m: each["dagster/row_count"] for m, each in shown.items()} == {
        MINNEAPOLIS: 6,
        DENVER: 3,
    }
    counts = {"GROUNDED": 1, "UNSOURCED": 1, "STALE": 0, "defects": 1, "undecided_share": 0.333}
    assert counts.items() <= shown[DENVER].items()
    assert [record.data["text"] for record in shown[DENVER]["preview"].records] == [FINED]
    for asset, purpose in (("answers", "deposition"), ("evidence", "evidence")):
        spent = sql(
            f"SELECT market, sum(searches) AS n FROM spend WHERE purpose = '{purpose}' GROUP BY 1"
        )
        stored = {row["market"]: row["n"] for row in spent}
        for market, made in materialized(instance, asset).items():
            assert figures(made)["searches"] == stored.get(market, 0)
        assert stored[DENVER]
    for asset in ("findings", "allegations"):
        preview = figures(materialized(instance, asset)[""])["preview"].records
        assert (NAME, FINED) in [(each.data["entity"], each.data["assertion"]) for each in preview]


def assert_every_table_that_is_read_is_declared(reads):
    """A table that follows from the step is no input to it: it is read as it last stood."""
    graph = defs.get_repository_def().asset_graph
    steps = [each for each in defs.assets if isinstance(each, dg.AssetsDefinition)]
    assert {"examinations", "verdicts", "findings"} <= reads.keys()
    for step in steps:
        later = dg.AssetSelection.assets(step).downstream().resolve(graph)
        read = set(map(dg.AssetKey, reads[step.op.name])) & graph.get_all_asset_keys()
        assert read - later <= set(step.dependency_keys), step.op.name


@pytest.mark.parametrize("way", ["command", "schedule"])
def test_a_cap_goes_on_every_markets_adverse_claims_first(world, examined, monkeypatch, way):
    """Six searches ask the adverse probes and check what they bring, and one is left."""
    for name, markets in ((ASTER, [DENVER]), (NAME, [MINNEAPOLIS, DENVER])):
        harmless = [{"question": f"What did {name} do in {year}?"} for year in range(2020, 2023)]
        adverse = {"question": f"Has {name} been fined?", "family": "adverse"}
        write_docket(name, markets=markets, probes=[*harmless, adverse])
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_RUN", "7")
    world.serpapi.places = {MINNEAPOLIS: ["Minneapolis-St. Paul, MN,Minnesota,United States"]}
    if way == "command":
        grounds("audit", "--all", "--yes")
    else:
        grounds("monitor", "on")
        with open_instance(load_settings()) as instance:
            [request] = scheduled(instance)
            assert launch(instance, request).success

    assert len(world.serpapi.searches()) == 7
    asked = sql("SELECT family FROM observations WHERE status = 'answered'")
    assert Counter(row["family"] == "adverse" for row in asked) == {True: 3, False: 1}
    adverse = sql("SELECT DISTINCT entity, market, incomplete FROM verdicts WHERE adverse")
    assert [row["incomplete"] for row in adverse] == [False] * 3
    assert examined == once_each()
    assert (
        'asked from \\"Minneapolis-St. Paul' in grounds("alerts", "list", "--format", "json").stdout
    )


def test_questions_cannot_take_all_of_a_cap_from_a_damaging_claim(world):
    write_docket(samples=6, caps={"searches_per_run": 6})
    with open_context(load_settings(), LIVE) as run:
        buy_answers(run, run.dockets.current, today := utc_now().date(), [MINNEAPOLIS])
        derive(run, today, MINNEAPOLIS)
    assert sql("SELECT DISTINCT incomplete FROM verdicts WHERE adverse") == [{"incomplete": False}]
    assert world.serpapi.billed == 6


def test_a_market_that_fails_keeps_no_other_from_its_alert(world, monkeypatch):
    write_docket(markets=[MINNEAPOLIS, DENVER])
    recorded = observations.recorded_observations
    monkeypatch.setattr(
        observations,
        "recorded_observations",
        lambda store, date, market: recorded(store, date, market) if market == DENVER else 1 / 0,
    )
    said = grounds("audit", NAME, "--yes", code=1).stderr
    assert "observations failed with ZeroDivisionError" in said
    assert (MINNEAPOLIS in said, DENVER in said) == (True, False)
    assert FINED in grounds("alerts", "list", "--format", "json").stdout
    with open_instance(load_settings()) as instance:
        assert [run.is_failure for run in instance.get_runs()] == [True]
        assert list(materialized(instance, "scores")) == [DENVER]


def test_the_schedule_finishes_what_a_docket_that_is_not_due_left(world, instance):
    """One lacks its searches, and the other was killed before anything was derived."""
    write_docket(cadence="manual")
    write_docket(ASTER, cadence="weekly")
    write_docket("Birch Dental", cadence="weekly")
    world.serpapi.results = lambda request: SEARCH_FAILED if NAME in request.query["q"] else None
    yesterday = utc_now() - dt.timedelta(days=1)
    with open_context(load_settings(), LIVE, clock=lambda: yesterday) as run:
        capture_grids(run, run.dockets.current, yesterday.date())
        run.permit = Permit(gather=True, entities=frozenset([NAME]))
        derive(run, yesterday.date(), MINNEAPOLIS)
        world.serpapi.results = lambda request: None
    with open_context(load_settings(), Permit(True, entities=frozenset(["Birch Dental"]))) as run:
        derive(run, yesterday.date(), MINNEAPOLIS)
    grounds("monitor", "on")

    [request] = scheduled(instance)
    assert request.run_config["resources"]["work"]["config"]["entities"] == [ASTER, NAME]
    assert launch(instance, request).success

    assert len(world.serpapi.searches("google_ai_mode")) == 3
    with open_context(load_settings()) as run:
        assert not unfinished(run, utc_now().date())


def test_workers_share_the_dockets_unless_all_queue_for_one_cap(instance, monkeypatch):
    def shares():
        return [r.run_config["resources"]["work"]["config"]["ask"] for r in scheduled(instance)]

    write_docket()
    write_docket(ASTER, caps={"searches_per_run": 9})
    grounds("monitor", "on")
    monkeypatch.setenv("GROUNDS_REDIS_URL", "redis://127.0.0.1/0")
    assert shares() == [[ASTER], [NAME]]
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_MONTH", "99")
    assert shares() == [[ASTER, NAME]]
