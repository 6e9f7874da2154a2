import json
import shutil
import socket
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from grounds_pipeline.audit.judge.local.download import FILES
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline_tests.support.loopback import Reply, serve
from grounds_pipeline_tests.support.providers import KEY
from grounds_pipeline_tests.support.watch import grounds, write_docket

SECRET = "hunter2-hunter2"


@pytest.fixture(autouse=True)
def _no_model(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")


def doctor(code=0):
    """The worst check of each name."""
    result = grounds("doctor", "--format", "json", code=code)
    for secret in (KEY, SECRET, "owner@agency.example"):
        assert secret not in result.output
    checks = json.loads(result.stdout)
    assert all(check["fix"] for check in checks if check["status"] != "ok")
    checks.sort(key=lambda check: ["ok", "warning", "problem"].index(check["status"]))
    return {check["name"]: SimpleNamespace(**check) for check in checks}


def test_a_fresh_install_has_only_warnings_and_nothing_is_created():
    warned = {name for name, check in doctor().items() if check.status != "ok"}
    assert warned - {"free space"} == {"serpapi key", "model", "dockets"}
    assert "Fix: SERPAPI_API_KEY is not set" in grounds("doctor").stdout
    assert list(Path().iterdir()) == []


def test_the_key_is_tried_for_free_and_the_hourly_limit_stated(watch, monkeypatch):
    watch.serpapi.per_hour = 1000
    checks = doctor()
    assert checks["serpapi key"].status == checks["hourly limit"].status == "ok"
    assert "1,000 searches an hour" in checks["hourly limit"].detail
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_HOUR", "200")
    assert "the 200 of GROUNDS_SEARCHES_PER_HOUR" in doctor()["hourly limit"].detail
    assert {request.path for request in watch.serpapi.requests} == {"/account.json"}


@pytest.mark.parametrize(
    ("matches", "status", "words"),
    [
        (["Lima,Peru"], "ok", "knows every place"),
        (["Lima Province,Peru", "Lima,Peru"], "ok", "knows every place"),
        (["Lima,Lima Province,Peru"], "ok", "knows every place"),
        (["Lima Province,Peru", "Lima,Lima Province,Peru"], "warning", '"Lima,Lima Province,Peru"'),
        ([], "warning", "no place like"),
    ],
)
def test_each_market_is_looked_up_without_the_key(watch, matches, status, words):
    write_docket(markets=["Lima, Peru"])
    write_docket("Yarrow Tile", markets=["Oslo"], engines=["bing_copilot"])
    watch.serpapi.places["Lima, Peru"] = matches
    check = doctor()["markets"]
    assert (check.status, words in check.detail + check.fix) == (status, True)
    looked_up = [r.query for r in watch.serpapi.requests if r.path == "/locations.json"]
    assert looked_up == [{"q": "Lima, Peru", "limit": "10"}]


def test_a_server_with_no_locations_route_is_one_warning(watch, monkeypatch):
    write_docket()
    with serve(lambda _: {"total_searches_left": 5}) as gateway:
        monkeypatch.setenv("SERPAPI_BASE_URL", gateway.url)
        assert doctor()["markets"].detail.startswith("Not checked.")


@pytest.mark.parametrize(
    ("reply", "fix"),
    [
        (Reply({"error": f"Invalid API key {KEY}."}, 401), "SERPAPI_API_KEY"),
        (Reply("Down", 503), "network"),
        (Reply({"total_searches_left": 0}), "Renew"),
    ],
)
def test_a_key_that_cannot_search_is_a_problem(watch, reply, fix):
    watch.serpapi.account = reply
    assert fix in doctor(1)["serpapi key"].fix


def test_a_key_is_needed_only_by_a_real_docket():
    write_docket(synthetic=True)
    assert doctor()["serpapi key"].status == "warning"
    write_docket(engines=["google_ai_mode", "openai", "grok"])
    checks = doctor(1)
    assert checks["serpapi key"].status == "problem"
    assert "OPENAI_API_KEY" in checks["openai key"].fix
    assert "XAI_API_KEY" in checks["grok key"].fix


def test_the_judge_is_checked_without_loading_it(monkeypatch, tmp_path):
    monkeypatch.setenv("GROUNDS_MODEL_FOLDER", str(tmp_path))
    assert "model.safetensors" in doctor(1)["model"].fix
    for name in FILES:
        (tmp_path / name).write_text("{}")
    assert doctor()["model"].status == "ok"
    monkeypatch.setenv("GROUNDS_JUDGE", "claude")
    assert "ANTHROPIC_API_KEY" in doctor(1)["model"].fix
    monkeypatch.setenv("ANTHROPIC_API_KEY", SECRET)
    assert doctor()["model"].status == "ok"


def test_faults_of_the_data_folder(monkeypatch):
    grounds("monitor", "status")
    data = load_settings().data
    (data / "ledger.sqlite").write_text("Not a database. " * 100)
    assert "ledger.sqlite" in doctor(1)["ledger"].fix
    (data / "FORMAT").write_text("99")
    assert "Upgrade" in doctor(1)["data folder"].fix
    monkeypatch.setenv("GROUNDS_DATA", str(data / "FORMAT" / "inside"))
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10))
    checks = doctor(1)
    assert checks["data folder"].status == checks["free space"].status == "problem"


def test_dockets_get_their_warnings_and_faults(watch):
    path = write_docket(probes=[])
    assert "nothing will be asked" in doctor()["dockets"].detail
    path.with_name("broken.yaml").write_text("name: [")
    assert "broken.yaml" in doctor(1)["dockets"].detail


def test_alert_urls_are_parsed_but_not_called_or_shown(watch, monkeypatch):
    hook = f"{watch.site.url.replace('http', 'json')}/{SECRET}"
    monkeypatch.setenv("GROUNDS_ALERT_URLS", hook)
    assert doctor()["alerts"].status == "ok"
    monkeypatch.setenv("GROUNDS_ALERT_URLS", f"{hook}, nonsense://{SECRET}")
    assert "Destination 2" in doctor(1)["alerts"].detail
    assert watch.site.requests == []


def test_mail_alone_is_somewhere_for_alerts_to_go(watch, monkeypatch):
    monkeypatch.setenv("GROUNDS_SMTP_URL", f"smtp://reports:{SECRET}@mail.agency.example")
    write_docket()
    grounds("monitor", "on")
    assert "GROUNDS_MAIL_FROM" in doctor(1)["alerts"].fix
    monkeypatch.setenv("GROUNDS_MAIL_FROM", "reports@agency.example")
    assert doctor(1)["alerts"].detail.endswith("your own digest go to reports@agency.example.")


def test_monitoring_needs_a_recent_heartbeat():
    from dagster._daemon.types import DaemonHeartbeat

    from grounds_pipeline.orchestration.instance import open_instance

    grounds("monitor", "on")
    checks = doctor(1)
    assert checks["daemon"].status == "problem"
    assert checks["alerts"].status == "warning"
    assert "at most 10,000 searches" in checks["monitoring"].detail
    with open_instance(load_settings()) as instance:
        for age, code in ((3600, 1), (10, 0)):
            for part in instance.get_required_daemon_types():
                instance.add_daemon_heartbeat(DaemonHeartbeat(time.time() - age, part, "id"))
            assert "last heartbeat" in doctor(code)["daemon"].detail


def test_an_unusable_database_shows_no_password(monkeypatch):
    grounds("monitor", "status")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for rest in (f"@127.0.0.1:{closed.getsockname()[1]}/grounds", "/grounds"):
            monkeypatch.setenv("GROUNDS_POSTGRES_URL", f"postgresql://user:{SECRET}{rest}")
            assert "GROUNDS_POSTGRES_URL" in doctor(1)["ledger"].fix


def test_invalid_settings_are_reported_in_the_same_form(monkeypatch):
    monkeypatch.setenv("GROUNDS_CONCURRENCY", "many")
    assert "GROUNDS_CONCURRENCY" in doctor(2)["settings"].detail
