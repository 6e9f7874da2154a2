"""Commands that need no docket spend from the same budget as audits."""

import datetime as dt
import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from grounds_pipeline.audit.capture import spending
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.stages.saved import paying
from grounds_pipeline_tests.support.checking import GOOD, PAGE, checked, neutral, saved
from grounds_pipeline_tests.support.claude import KEY, serve_claude
from grounds_pipeline_tests.support.watch import FINED, FOUNDED, NAME, grounds, sql, write_docket

SUITE = ("suite", "run", "mine.yaml", "--engine", "google_ai_mode", "--yes")


@pytest.fixture
def answers(world):
    Path("mine.yaml").write_text("[First?, Second?, Third?]")
    return saved(neutral((FINED, f"{world.site.url}/about")))


def spent(column="searches"):
    rows = sql(f"SELECT purpose, sum({column}) AS used FROM spend_by_month GROUP BY ALL")
    return {row["purpose"]: row["used"] for row in rows}


def test_every_command_counts_toward_the_months_cap_and_shows_in_spend(world, answers, monkeypatch):
    checked(answers, "--corroborate")
    by_check = world.serpapi.billed
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_MONTH", str(by_check + 3))
    write_docket(locations=["Duluth, Minnesota"])
    grounds("docket", "suggest", NAME, "--yes")
    assert spent() == {"check": by_check, "evidence": 1}

    assert "1 skipped. The cap on" in grounds(*SUITE).stderr
    [claim] = checked(answers, "--corroborate")["answers"][0]["claims"]
    assert claim["verdict"] == "UNVERIFIABLE"
    assert spent() == {"check": by_check, "evidence": 1, "suite": 2}
    assert world.serpapi.billed == by_check + 3 > 3
    grounds("verify", "--offline")


def test_the_hourly_limit_holds_from_one_command_to_the_next(world, answers, monkeypatch):
    waits, start = [], utc_now()
    monkeypatch.setattr(spending, "time", SimpleNamespace(sleep=waits.append))
    monkeypatch.setattr(paying, "utc_now", lambda: start + dt.timedelta(seconds=sum(waits)))
    monkeypatch.setenv("GROUNDS_CONCURRENCY", "1")
    world.serpapi.per_hour = 4
    grounds(*SUITE, "--out", "first")
    assert waits == []
    grounds(*SUITE, "--out", "second")
    assert (world.serpapi.billed, round(sum(waits))) == (6, 3600)


def test_claudes_tokens_are_counted_and_capped(judge, monkeypatch):
    labelled = {"claim": FOUNDED, "sources": [{"text": PAGE}], "label": "supported"}
    Path("claims.jsonl").write_text(json.dumps(labelled))
    with serve_claude() as claude:
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", claude.url)
        assert "Bought: tokens" in grounds("eval", "claims.jsonl").stderr
        checked(saved(GOOD))
        used, asked = spent("tokens"), len(claude.requests)
        assert min(used["eval"], used["check"]) > 0
        monkeypatch.setenv("GROUNDS_TOKENS_PER_MONTH", str(sum(used.values())))
        assert "for the month is reached" in grounds("eval", "claims.jsonl").stderr
        assert len(claude.requests) == asked


def test_a_check_that_buys_nothing_makes_no_data_folder(world, answers, monkeypatch):
    checked(answers, "--pages", "frozen")
    assert not Path("data").exists()
    first = checked(answers, "--pages", "frozen", "--corroborate")
    monkeypatch.setenv("GROUNDS_DATA", "elsewhere")
    assert checked(answers, "--pages", "frozen", "--corroborate") == first
    assert not Path("elsewhere").exists()


def test_answers_kept_in_the_data_folder_are_not_mixed_with_what_was_bought(world, answers):
    Path("data").mkdir()
    Path(answers).rename("data/answers.jsonl")
    grounds(*SUITE, "--out", "run")
    report = checked("data")
    assert (len(report["answers"]), report["skipped"]) == (1, [])


def test_nothing_is_bought_that_cannot_be_counted(world, answers):
    Path("data").write_text("A file is in the way.")
    assert "Set GROUNDS_DATA" in grounds("check", answers, "--corroborate", code=2).stderr
    assert world.serpapi.billed == 0


def test_what_a_killed_command_bought_shows_after_the_next(world, answers, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr("grounds_pipeline.stages.spend.update_spend", lambda _: None)
        killed.setattr("grounds_pipeline.stages.saved.checker.utc_now", yesterday)
        checked(answers, "--corroborate")
    assert spent() == {}
    grounds(*SUITE)
    assert sum(spent().values()) == world.serpapi.billed > 3


def yesterday():
    return utc_now() - dt.timedelta(days=1)
