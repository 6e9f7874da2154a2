import csv
import io
import json
from pathlib import Path

import pytest

from grounds_pipeline.audit.engines.openai import OpenAi
from grounds_pipeline.stages.saved import checker
from grounds_pipeline.stages.suites import scoring
from grounds_pipeline_tests.support.loopback import Reply, serve
from grounds_pipeline_tests.support.providers import FakeOpenAi
from grounds_pipeline_tests.support.watch import ABOUT, FOUNDED, STAFF, grounds

PROMPTS = 8
RUN = ("suite", "run", "mine.yaml", "--out", "run")
BOTH = ("--engine", "openai:careful", "--engine", "OpenAI:sloppy")


def dated(day):
    return ABOUT.replace(
        "<head>", f'<head><meta property="article:published_time" content="{day}">'
    )


@pytest.fixture
def openai(monkeypatch, judge):
    """One model cites a recent page. Another adds a claim, and cites an old and a dead one."""
    prompts = [{"question": f"Question {number}?"} for number in range(PROMPTS)]
    expects = {"expects": ["a source published since 2025-06-01", "a government source"]}
    suite = {"as_of": "2025-07-01", "prompts": [prompt | expects for prompt in prompts]}
    Path("mine.yaml").write_text(json.dumps(suite))
    pages = {"/new": dated("2025-06-20"), "/old": dated("2020-01-01")}
    with serve(lambda request: pages.get(request.path, Reply("", 404))) as site:
        new, old, dead = (f"{site.url}/{name}" for name in ("new", "old", "dead"))
        said = {
            "careful": [(FOUNDED, [new])],
            "sloppy": [(FOUNDED, [old, dead]), (STAFF, [old])],
            "dated": [(FOUNDED, [old])],
        }
        with FakeOpenAi(lambda request: said[request.json()["model"]]) as fake:
            fake.export(monkeypatch)
            monkeypatch.setenv("GROUNDS_ALLOW_HOSTS", "127.0.0.1")
            monkeypatch.setenv("GROUNDS_RETRY_WAIT_SECONDS", "0")
            fake.site = site
            yield fake


def scored(*arguments, code=0):
    return json.loads(grounds(*arguments, "--format", "json", code=code).stdout)


def test_configurations_are_compared_and_scored_again_with_no_network(openai):
    report = scored(*RUN, *BOTH, "--engine", "openai:dated", "--yes")

    careful, sloppy, old = (
        {name: (share["hits"], share["of"]) for name, share in each["measures"].items()}
        for each in report["configurations"]
    )
    assert (careful["entailment"], sloppy["entailment"]) == ((8, 8), (8, 16))
    assert (careful["link_failures"], sloppy["link_failures"]) == ((0, 8), (8, 16))
    assert (careful["freshness_failures"], old["freshness_failures"]) == ((0, 8), (8, 8))
    assert sloppy["freshness_failures"] == (0, 0), "the dead page may have been recent"
    assert careful["independent_origins"] == careful["traits_met"] == (0, 8)
    pairs = {(c["first"][7:], c["second"][7:], c["measure"]): c for c in report["comparisons"]}
    better, same = pairs["careful", "sloppy", "entailment"], pairs["careful", "dated", "entailment"]
    assert 0 < better["low"] < better["difference"] == 0.5 < better["high"]
    assert (better["clear"], same["clear"], same["prompts"]) == (True, False, PROMPTS)
    assert openai.requests[0].json()["input"].endswith("? Answer as of 1 July 2025.")

    before = len(openai.requests), len(openai.site.requests)
    assert scored("suite", "score", "run", "--offline") == report
    assert "+50 points" in grounds(*RUN, *BOTH, "--yes").stdout
    table = grounds("suite", "score", "run", "--format", "csv").stdout
    rows = [row for row in csv.DictReader(io.StringIO(table)) if row["measure"] == "entailment"]
    assert [row["value"] for row in rows if not row["category"]] == ["1.0", "0.5", "0.5"]
    assert (len(openai.requests), len(openai.site.requests)) == before


@pytest.mark.parametrize(
    ("options", "environment", "says"),
    [
        (BOTH, {}, "16 answers with up to 80 searches. Add --yes"),
        ((*BOTH, "--yes"), {"GROUNDS_READ_ONLY": "1"}, "GROUNDS_READ_ONLY"),
        ((*BOTH, "--yes"), {"GROUNDS_JUDGE": "claude"}, "ANTHROPIC_API_KEY"),
        ((*BOTH, "--yes", "--corroborate"), {}, "SERPAPI_API_KEY"),
        ((*BOTH, "--engine", "perplexity", "--yes"), {}, "PERPLEXITY_API_KEY"),
        (("--engine", "opnai", "--yes"), {}, "openai"),
        (("--engine", "bing_copilot:x", "--yes"), {}, "takes no model"),
    ],
)
def test_nothing_is_bought_until_all_is_in_order(openai, monkeypatch, options, environment, says):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert says in grounds(*RUN, *options, code=2).stderr
    assert (openai.requests, Path("run").exists()) == ([], False)


def test_a_cap_stops_the_run_and_the_next_buys_only_the_rest(openai, monkeypatch):
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_RUN", "10")
    monkeypatch.setenv("GROUNDS_CONCURRENCY", "1")
    report = scored(*RUN, *BOTH, "--yes")
    assert [c["statuses"] for c in report["configurations"]] == [{"answered": 3, "skipped": 5}] * 2
    assert report["comparisons"][0]["prompts"] == 3
    monkeypatch.delenv("GROUNDS_SEARCHES_PER_RUN")
    scored(*RUN, *BOTH, "--yes")
    assert len(openai.requests) == 2 * PROMPTS


def test_parallel_calls_never_pass_the_cap(openai, monkeypatch):
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_RUN", "12")
    scored(*RUN, "--engine", "openai:careful", "--engine", "openai:dated", "--yes")
    assert len(openai.requests) == 8, "each holds five searches and uses one"


def test_a_parser_fault_loses_nothing_that_was_paid_for(openai, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(OpenAi, "read", lambda *_: 1 / 0)
        assert "a fault in Grounds" in grounds(*RUN, *BOTH, "--yes", code=3).stderr
        grounds(*RUN, *BOTH, "--yes", code=3)
    assert scored(*RUN, *BOTH, "--yes")["configurations"][0]["statuses"] == {"answered": PROMPTS}
    assert len(openai.requests) == 2 * PROMPTS


@pytest.mark.parametrize(("module", "step"), [(checker, "checked_answer"), (scoring, "measure")])
def test_a_fault_on_one_answer_costs_the_others_nothing(openai, monkeypatch, module, step):
    real, unlucky = getattr(module, step), []

    def failing(subject, *arguments, **options):
        unlucky.append(subject)
        return 1 / 0 if subject == unlucky[0] else real(subject, *arguments, **options)

    monkeypatch.setattr(module, step, failing)
    [result] = scored(*RUN, *BOTH[:2], "--yes", code=3)["configurations"]
    assert (result["statuses"], result["unchecked"]) == ({"answered": PROMPTS - 1, "failed": 1}, 1)


def test_a_bad_key_stops_the_run_and_gives_no_score(openai, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "synthetic-wrong-key")
    monkeypatch.setenv("GROUNDS_CONCURRENCY", "1")
    report = scored(*RUN, *BOTH, "--yes", code=2)
    assert len(openai.requests) == 1
    assert {comparison["difference"] for comparison in report["comparisons"]} == {None}
