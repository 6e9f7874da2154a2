"""The price of several synthetic clients, and the cadences that it follows."""

import csv
import datetime as dt
import json

import pytest

from grounds_pipeline.audit.dockets.denials import denial_of
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.stages.audit import changed_dockets, due_dockets
from grounds_pipeline.stages.context import open_context
from grounds_pipeline_tests.cli.test_plan import ends, spent
from grounds_pipeline_tests.support.providers import FakeSerpApi
from grounds_pipeline_tests.support.watch import NAME, grounds, write_docket


@pytest.fixture
def clients(monkeypatch):
    """One run of each is 4 to 13 searches, at a dollar a search."""
    monkeypatch.setenv("GROUNDS_USD_PER_SEARCH", "1")
    write_docket("Aster", caps={"searches_per_month": 200})
    write_docket("Quillon", cadence="fortnightly")
    write_docket("Sorrel", cadence="manual")
    write_docket("Yarrow", cadence="quarterly")


def test_every_docket_is_priced_within_its_caps(clients, monkeypatch):
    rows = csv.DictReader(grounds("plan", "--all", "--format", "csv").stdout.splitlines())
    highs = [(float(r["month_usd_high"]), float(r["capped_month_usd_high"])) for r in rows]
    assert highs == [(390, 200), (27.8571, 27.8571), (0, 0), (4.3333, 4.3333)]
    assert "One audit of 4 clients costs $16.00 to $52.00" in grounds("plan", "--all").stdout
    assert "3 clients costs $129.90 to $232.19." in grounds("monitor", "on").stdout
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_MONTH", "150")
    found = json.loads(grounds("plan", "--all", "--format", "json").stdout)
    assert ends(found["month_within_caps"]["usd"]) == (129.9047, 150)


def test_a_docket_that_cannot_be_read_is_never_priced_as_free(clients):
    write_docket("Broken", samples="many")
    assert "are not priced" in grounds("plan", "--all", code=2).stderr
    assert "Not in the price" in grounds("monitor", "on").stderr
    grounds("plan", code=2)


def test_an_audit_states_its_price_before_it_buys(clients, monkeypatch):
    with FakeSerpApi() as serpapi:
        serpapi.export(monkeypatch)
        assert "4 clients costs $16.00 to $52.00" in grounds("audit", "--all", code=2).stderr
    assert serpapi.requests == []


def test_a_quarterly_docket_is_priced_from_its_last_run_which_one_month_must_hold():
    write_docket(cadence="quarterly", caps={"searches_per_month": 5})
    asked = {"purpose": "deposition", "requests": 1, "searches": 1}
    spent(91, asked, {"purpose": "evidence", "searches": 8})
    found = json.loads(grounds("plan", NAME, "--format", "json").stdout)
    assert (ends(found["month"]["searches"]), found["caps"][0]["covers"]) == ((3, 3), "no")


@pytest.mark.parametrize(
    ("cadence", "due"), [("fortnightly", dt.date(2026, 1, 24)), ("quarterly", dt.date(2026, 4, 1))]
)
def test_when_a_docket_is_next_due(cadence, due):
    write_docket(cadence=cadence)
    audited = Event(kind="audit", key=NAME, date=dt.date(2026, 1, 10), entity=NAME, body={})
    with open_context(Settings()) as context:
        context.store.events.append([audited])
        assert not due_dockets(context, due - dt.timedelta(days=1))
        assert due_dockets(context, due)


def test_an_edit_that_needs_no_new_answers_buys_no_audit():
    def is_changed(**fields):
        write_docket(**fields)
        with open_context(Settings()) as context:
            changed = changed_dockets(context)
            context.dockets.remember(context.dockets.current[0])
        return bool(changed)

    assert is_changed()
    assert not is_changed(recipients=["ana@larkspur.example"], competitors=["Yarrow"])
    assert not is_changed(facts=[denial_of("Larkspur Solar was fined.")])
    assert not is_changed(caps={"searches_per_month": 9}, cadence="monthly")
    assert not is_changed()
    assert is_changed(facts=["Larkspur Solar was founded in 2014."])
    assert is_changed(aliases=["Larkspur"])
    for was, now in ((NAME, "Boreal Energy"), ("Boreal Energy", "Larkspur")):
        grounds("docket", "rename", was, now)
        with open_context(Settings()) as context:
            assert was in context.dockets.named(now).aliases
            assert not changed_dockets(context)
