"""No way in lets a run that cannot judge replace what was decided."""

from pathlib import Path

import pytest

from grounds_pipeline.core.errors import InconclusiveError, InputError
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.examinations import Examination, Source
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.orchestration import sensors
from grounds_pipeline.orchestration.options import RunOptions, RunOrigin, permit_for
from grounds_pipeline.orchestration.versions import code_versions
from grounds_pipeline.stages.audit import capture_grids
from grounds_pipeline.stages.context import LIVE, Permit, open_context
from grounds_pipeline.stages.examinations import derive_examinations
from grounds_pipeline_tests.orchestration.launching import materialized, run_market
from grounds_pipeline_tests.support.claude import KEY, error, literal, serve_claude
from grounds_pipeline_tests.support.sensors import sense
from grounds_pipeline_tests.support.stages import MARKET_STAGES
from grounds_pipeline_tests.support.watch import (
    FINED,
    MINNEAPOLIS,
    NAME,
    grounds,
    sql,
    write_docket,
)

BACKFILL = {"dagster/backfill": "id"}
AUDITED = "FROM verdicts WHERE NOT user_supplied ORDER BY ALL"


@pytest.fixture
def claude(world, monkeypatch):
    """Today is audited by the local judge, and then a key makes Claude the judge."""
    write_docket()
    with open_context(load_settings(), LIVE) as context:
        capture_grids(context, context.dockets.current, context.clock().date())
        for stage in MARKET_STAGES:
            stage(context, context.clock().date(), MINNEAPOLIS)
    with serve_claude(lambda asked: server.script(asked)) as server:
        server.script = literal
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        yield server


def derive_again(permit):
    """Gives what fell short, and whether the stored rows are as they were."""
    with open_context(load_settings(), permit) as context:
        date = context.clock().date()

        def stored():
            return [context.store.tables.read(m, date) for m in (Claim, Examination, Source)]

        before = stored()
        short = derive_examinations(context, date, [MINNEAPOLIS]).get(MINNEAPOLIS)
        return short, stored() == before


def down(*jobs):
    return lambda asked: error(529, "overloaded_error") if asked.job in jobs else literal(asked)


def splits_anew_and_goes_down(asked):
    if asked.job != "splitter":
        return error(529, "overloaded_error")
    texts = [(s["sentence"], s["text"].rstrip(".")) for s in asked.data["sentences"]]
    return {"sentences": [{"sentence": number, "claims": [text]} for number, text in texts]}


@pytest.mark.parametrize(
    ("origin", "call_claude", "variables", "cause"),
    [
        (RunOrigin.BACKFILL, False, {}, "call_claude"),
        (RunOrigin.BACKFILL, False, {"ANTHROPIC_API_KEY": "", "GROUNDS_JUDGE": "claude"}, "--yes"),
        (RunOrigin.AUTOMATION, True, {}, "grounds monitor on"),
        (RunOrigin.COMMAND, False, {}, "call_claude"),
        (RunOrigin.PERSON, False, {"GROUNDS_READ_ONLY": "1"}, "GROUNDS_READ_ONLY"),
        (RunOrigin.BACKFILL, True, {"GROUNDS_READ_ONLY": "1"}, "GROUNDS_READ_ONLY"),
    ],
)
def test_with_no_leave_nothing_is_written(
    claude, monkeypatch, origin, call_claude, variables, cause
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    permit = permit_for(origin, RunOptions(call_claude=call_claude), monitoring=False)
    short, unchanged = derive_again(permit)
    assert (type(short.error), short.written, unchanged) == (InputError, False, True)
    assert cause in str(short.error)
    assert claude.asked == []


@pytest.mark.parametrize(
    ("script", "variables", "cause"),
    [
        (literal, {"GROUNDS_TOKENS_PER_RUN": "10"}, "The cap on tokens"),
        (down("splitter", "judge", "advocate"), {}, "Something went wrong"),
        (down("advocate"), {}, "No second reading was made"),
        (splits_anew_and_goes_down, {}, "Something went wrong"),
    ],
)
def test_a_cap_or_an_outage_leaves_the_stored_answer(claude, monkeypatch, script, variables, cause):
    claude.script = script
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    short, unchanged = derive_again(Permit(claude=True))
    assert (type(short.error), unchanged) == (InconclusiveError, True)
    assert cause in str(short.error)
    assert derive_again(LIVE) == (None, True)


def test_lost_tables_are_not_rebuilt_undecided_and_what_claude_has_judged_needs_no_leave(claude):
    with open_context(load_settings()) as context:
        for path in context.store.tables.checksums.files("examinations/*/*"):
            context.store.tables.remove(path)
    assert derive_again(Permit())[0].written is False
    assert derive_again(Permit(claude=True)) == (None, False)
    assert derive_again(Permit()) == (None, True)


def test_a_backfill_from_the_ui_fails_with_the_cure_until_it_has_leave(claude, instance):
    before = sql(AUDITED)
    refused = run_market(instance, BACKFILL)
    [failure] = refused.get_step_failure_events()
    assert "call_claude: true" in failure.step_failure_data.user_failure_data.description
    assert (sql(AUDITED), materialized(instance, "verdicts")) == (before, {})

    assert run_market(instance, BACKFILL, work={"call_claude": True}).success
    [after] = sql("SELECT DISTINCT method_version FROM verdicts")
    stamped = materialized(instance, "verdicts")[MINNEAPOLIS].tags["dagster/code_version"]
    assert stamped == code_versions()["verdicts"]
    assert stamped.startswith(after["method_version"])
    assert not stamped.startswith(before[0]["method_version"])
    [follows] = sense(sensors.finished_markets, instance).run_requests
    assert follows.run_config["resources"]["work"]["config"]["call_claude"]


def test_the_backfill_command_says_what_stopped_it(claude, monkeypatch):
    before = sql(AUDITED)
    claude.script = down("judge")
    assert "keep their stored verdicts" in grounds("backfill", "--yes", code=3).stderr
    monkeypatch.setenv("ANTHROPIC_API_KEY", "")
    monkeypatch.setenv("GROUNDS_JUDGE", "claude")
    assert "ANTHROPIC_API_KEY is not set" in grounds("backfill", "--yes", code=2).stderr
    assert (sql(AUDITED), sql("FROM replaced_verdicts")) == (before, [])


def test_an_import_with_no_leave_raises_its_allegation_and_keeps_the_audits(claude, world):
    before, sued = sql(AUDITED), f"{NAME} is being sued by the state."
    Path("seen.txt").write_text(f"{sued}[1]\n\nSources\n1. {world.site.url}/about\n")
    asked = ("--question", "Any news?", "--market", MINNEAPOLIS, "--seen", "today")
    assert "Run it again with --yes" in grounds("import", NAME, "seen.txt", *asked).stderr
    assert (sql(AUDITED), claude.asked) == (before, [])
    assert {row["assertion"] for row in sql("FROM allegations")} == {FINED, sued}
