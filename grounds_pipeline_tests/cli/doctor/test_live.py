"""`grounds doctor --live`, against stand-ins and, for whoever opts in, against the providers."""

import json
import os
from contextlib import ExitStack

import pytest

from grounds_pipeline.audit.engines.registry import ENGINES
from grounds_pipeline.audit.engines.surprises import surprises_in
from grounds_pipeline.cli.doctor import sources
from grounds_pipeline.cli.doctor.live import live_checks
from grounds_pipeline.core.payloads import Node
from grounds_pipeline.core.settings import Settings, load_settings
from grounds_pipeline_tests.support import providers
from grounds_pipeline_tests.support.archives import FakeCourtListener, FakeWayback, court_case
from grounds_pipeline_tests.support.loopback import Reply, serve
from grounds_pipeline_tests.support.watch import grounds, sql, write_docket

# Read as the tests are collected, since each one then starts with no settings.
REAL = load_settings() if os.environ.get("GROUNDS_LIVE_TESTS") == "1" else None


@pytest.mark.parametrize("name", ENGINES)
def test_the_real_provider_answers_as_its_parser_expects(name):
    if REAL is None or not ENGINES[name].provider.is_configured(REAL):
        pytest.skip("buys an answer: set GROUNDS_LIVE_TESTS=1 and the provider's key")
    apart = {"data": Settings().data, "postgres_url": None, "read_only": False}
    checks = live_checks([ENGINES[name]], REAL.model_copy(update=apart))
    assert [check for check in checks if check.status != "ok"] == []


def test_the_real_archive_and_courts_answer_as_their_parsers_expect():
    if REAL is None:
        pytest.skip("asks the real services: set GROUNDS_LIVE_TESTS=1")
    apart = {"data": Settings().data, "postgres_url": None, "read_only": False, "wayback": True}
    checks = live_checks([], REAL.model_copy(update=apart), sources=True)
    assert {check.status for check in checks} == {"ok"}, checks


@pytest.fixture
def fakes(monkeypatch):
    with ExitStack() as stack:
        started = [stack.enter_context(kind()) for kind in set(providers.FAKES.values())]
        for fake in started:
            fake.export(monkeypatch)
        yield {fake.service: fake for fake in started}


def doctor(*options, code=0):
    done = grounds("doctor", *options, "--format", "json", code=code)
    assert providers.KEY not in done.output
    return {check["name"]: check for check in json.loads(done.stdout)}, done.stderr


def test_each_provider_is_asked_once_after_the_price_is_stated(fakes):
    write_docket(engines=["gemini_app"])
    checks, said = doctor("--live")
    assert "gemini_app, google_ai_mode" in said
    assert "plus an unknown price for perplexity, grok." in said
    live = [c for name, c in checks.items() if name.endswith((" live", " fields", " archive"))]
    assert [check["status"] for check in live] == ["ok"] * (2 * len(fakes) + 1)
    bought = sql("SELECT service, calls FROM spend WHERE purpose = 'doctor' ORDER BY 1")
    assert bought == [{"service": service, "calls": 1} for service in sorted(fakes)]


def test_what_the_parser_does_not_expect_is_reported(fakes):
    body = providers.openai_body(providers.SAID)
    body["output"][-1]["content"][0]["footnotes"] = [1]
    body["output"].append({"type": "browse_call"})
    fakes["openai"].script(body)
    fakes["xai"].script(Reply({"error": "Overloaded."}, 503))
    fakes["anthropic"].answer = [("It is out.", [])]
    checks, _ = doctor("--live", "--engine=openai", "--engine=grok", "--engine=Claude", code=1)
    assert checks["openai fields"]["detail"].splitlines()[1:] == [
        "output[].content[].footnotes",
        "output[].type=browse_call",
    ]
    assert [checks[f"{name} live"]["status"] for name in ("grok", "claude")] == [
        "problem",
        "warning",
    ]
    assert (len(fakes["xai"].requests), fakes["perplexity"].requests) == (1, [])


def test_a_cap_and_read_only_mode_hold(fakes, monkeypatch):
    monkeypatch.setenv("GROUNDS_SEARCHES_PER_MONTH", "0")
    assert (
        "cap on searches" in doctor("--live", "--engine=chatgpt", code=1)[0]["chatgpt live"]["fix"]
    )
    monkeypatch.setenv("GROUNDS_READ_ONLY", "true")
    assert "READ_ONLY" in grounds("doctor", "--live", code=2).stderr
    assert fakes["dataforseo"].asked("live/advanced") == []


def test_courtlistener_and_the_archive_are_tried_only_when_live(monkeypatch):
    with (
        FakeCourtListener(court_case("United States", mood="grim")) as court,
        FakeWayback({("20260301000000", sources.PAGE): "A page."}) as archive,
    ):
        court.export(monkeypatch)
        archive.export(monkeypatch)
        assert doctor()[0]["courtlistener key"]["status"] == "ok"
        assert court.requests == archive.requests == []
        checks, _ = doctor("--live")
        assert checks["courtlistener live"]["status"] == checks["wayback live"]["status"] == "ok"
        assert "results[].mood" in checks["courtlistener fields"]["detail"]
        court.key = "synthetic-other-key"
        assert "Invalid token" in doctor("--live", code=1)[0]["courtlistener live"]["detail"]


def test_the_proxy_is_reached_and_with_live_fetched_through(monkeypatch):
    monkeypatch.setattr(sources, "PAGE", "http://page.example/")
    monkeypatch.setenv("GROUNDS_ALLOW_HOSTS", "page.example")
    with serve(lambda request: "A page.") as proxy:
        monkeypatch.setenv("GROUNDS_PROXY_URL", proxy.url.replace("//", f"//ada:{providers.KEY}@"))
        assert (doctor()[0]["proxy"]["status"], proxy.requests) == ("ok", [])
        assert doctor("--live")[0]["proxy live"]["status"] == "ok"
        proxy.respond = lambda request: Reply("", 407)
        assert "password" in doctor("--live", code=1)[0]["proxy live"]["detail"]
    monkeypatch.setenv("GROUNDS_PROXY_URL", f"socks5://ada:{providers.KEY}@proxy.example")
    assert "must be an HTTP proxy" in doctor("--live", code=1)[0]["proxy"]["fix"]


def test_without_live_dataforseos_login_is_tried_for_free(monkeypatch):
    with providers.FakeDataForSeo() as fake:
        fake.export(monkeypatch)
        assert doctor()[0]["dataforseo key"]["detail"] == "Accepted. Balance: $12.50."
        fake.balance = -0.1
        assert "no money" in doctor(code=1)[0]["dataforseo key"]["detail"]
        fake.key = "synthetic-other-key"
        assert "40100" in doctor(code=1)[0]["dataforseo key"]["detail"]
    assert {request.path for request in fake.requests} == {"/v3/appendix/user_data"}


@pytest.mark.parametrize(
    ("service", "files"),
    [
        ("serpapi", "payloads/serpapi/[ab]i*"),
        ("openai", "payloads/openai/*"),
        ("perplexity", "payloads/perplexity/agent*"),
        ("gemini", "payloads/gemini*/*"),
        ("anthropic", "payloads/anthropic/*"),
        ("xai", "more-payloads/xai/*"),
        ("dataforseo", "more-payloads/dataforseo/*"),
        ("courtlistener", "more-payloads/courtlistener/*"),
    ],
)
def test_no_recording_holds_a_surprise(public_data, service, files):
    found = [surprises_in(service, Node.of(path.read_bytes())) for path in public_data.glob(files)]
    assert found
    assert not any(found), found
