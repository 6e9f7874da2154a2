"""What bounds the daemon: one folder, and one monthly limit. Every company here is synthetic."""

import shutil

import pytest

from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.spend import Allowance
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.orchestration.health import alert_outbox
from grounds_pipeline.stages.alerts import raise_health_alert
from grounds_pipeline.stages.context import LIVE, open_context
from grounds_pipeline.stages.unattended import within_limit
from grounds_pipeline.watch import switch
from grounds_pipeline_tests.orchestration.launching import launch, scheduled
from grounds_pipeline_tests.support.loopback import serve
from grounds_pipeline_tests.support.sensors import sense
from grounds_pipeline_tests.support.watch import grounds, write_docket


@pytest.fixture
def told(monkeypatch, instance):
    """The titles of all alerts so far, after a tick of the sensor that sends them."""

    def titles():
        sense(alert_outbox, instance)
        return [request.json()["title"] for request in hook.requests]

    with serve(lambda _: "ok") as hook:
        monkeypatch.setenv("GROUNDS_ALERT_URLS", hook.url.replace("http", "json"))
        yield titles


def limit():
    with open_context(load_settings()) as context:
        settings = within_limit(context)
    return settings.searches_per_month, settings.tokens_per_month


def test_a_copy_spends_nothing_and_says_only_that(instance, told, monkeypatch):
    write_docket()
    grounds("monitor", "on")
    with open_context(load_settings(), LIVE) as context:
        raise_health_alert(context, "waiting", "The original sends this.")
    monkeypatch.setenv("GROUNDS_DATA", shutil.copytree("data", "copy"))
    assert not scheduled(instance)
    assert told() == told() == ["Grounds health: monitoring is paused"]
    assert "copied, moved or restored" in grounds("monitor").stdout
    grounds("monitor", "on")
    assert scheduled(instance)
    assert told()[1:] == ["Grounds health: something needs attention"]


def test_a_restore_in_place_a_rename_and_a_new_container_stop_nothing(monkeypatch, tmp_path):
    for change in ("restore", "rename and container"):
        grounds("monitor", "on")
        if change == "restore":
            shutil.copytree((tmp_path / "data").rename("old"), "data")
        else:
            monkeypatch.setenv("GROUNDS_DATA", str((tmp_path / "data").rename("renamed")))
            monkeypatch.setattr(switch.socket, "gethostname", lambda: "another")
        assert "Monitoring is on" in grounds("monitor").stdout


def test_the_limit_is_what_was_agreed_and_the_caps_that_people_set(monkeypatch):
    assert "reaches 10,000 searches ($150.00" in grounds("monitor", "on").stdout
    write_docket(samples=100)  # At most 1,300 searches a day.
    assert limit() == (10_000, 10_000_000)
    assert "agreed for less work" in grounds("plan", "--all").stdout
    assert "agreed for less work" not in grounds("monitor", "on").stdout
    write_docket("Yarrow Tile", caps={"searches_per_month": 500})
    assert limit() == (1300 * 30 * 1.5 + 500, 10_000_000)
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_MONTH", "70000")
    assert limit() == (70_000, 10_000_000)


def test_the_releases_switch_stays_on_for_its_dockets_and_its_folder(instance, monkeypatch):
    write_docket(samples=100)
    with open_context(load_settings()) as context:
        context.store.events.append([Event(kind="monitoring", key="switch", body={"on": True})])
    assert scheduled(instance)
    assert limit()[0] == 1300 * 30 * 1.5
    monkeypatch.setenv("GROUNDS_DATA", shutil.copytree("data", "copy"))
    assert not scheduled(instance)


def test_a_scheduled_audit_stops_at_the_limit_and_a_person_is_told(world, instance, told):
    write_docket(samples=5)
    with open_context(load_settings()) as context:
        switch.turn_on(context.store, Allowance(searches=3, tokens=0))
    [request] = scheduled(instance)
    launch(instance, request)
    assert world.serpapi.billed == 3
    assert told().count("Grounds health: this month's searches are used up") == 1
