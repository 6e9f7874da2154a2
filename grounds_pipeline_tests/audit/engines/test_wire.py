import gzip
import json
import logging
import time
import traceback
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import httpx
import pytest

from grounds_pipeline.audit.engines import client as wire_module
from grounds_pipeline.audit.engines.calllog import NotAllowedError
from grounds_pipeline.audit.engines.client import CallFailedError, FatalCallError, ProviderClient
from grounds_pipeline.audit.engines.serpapi.account import account
from grounds_pipeline.audit.engines.serpapi.client import archived, search
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.hashing import canonical_json, sha256
from grounds_pipeline.core.http.scrubbing import Scrubber
from grounds_pipeline.core.payloads import load_json
from grounds_pipeline.core.settings import Settings
from grounds_pipeline_tests.audit.engines.asking import NOW, Keeper, wire_to
from grounds_pipeline_tests.support import providers
from grounds_pipeline_tests.support.loopback import Reply
from grounds_pipeline_tests.support.providers import KEY, FakeSerpApi

ASKED = {"engine": "google_ai_mode", "q": "Larkspur Solar"}


@pytest.fixture
def serpapi():
    with FakeSerpApi() as fake:
        yield fake


@pytest.fixture
def keeper():
    return Keeper()


@pytest.fixture
def client(serpapi, keeper):
    with wire_to(serpapi, keeper) as opened:
        yield opened


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(time, "sleep", waited.append)
    return waited


def test_a_response_is_stamped_and_kept(serpapi, keeper, client):
    response = search(client, ASKED)
    receipt = response.receipt
    assert keeper.responses == [response]
    assert keeper.admitted == [("serpapi", 1)]
    assert receipt.parameters == ASKED
    assert receipt.body_sha256 == sha256(response.body)
    assert receipt.payload_sha256 == sha256(canonical_json(serpapi.archive[receipt.search_id]))
    assert (receipt.usage.searches, receipt.usage.cost_usd) == (1, 0.015)


def test_errors_are_kept_and_free_while_an_empty_result_is_billed(serpapi, keeper, client):
    serpapi.script(providers.SEARCH_FAILED, Reply(providers.SEARCH_FAILED.body))
    search(client, {"engine": "google_news", "q": "nothing"})
    billed = [(r.receipt.http_status, r.receipt.usage.cost_usd) for r in keeper.responses]
    assert billed == [(503, 0), (200, 0), (200, 0.015)]
    assert len(keeper.admitted) == 3


@pytest.mark.parametrize(
    ("reply", "error", "attempts"),
    [
        (providers.FORBIDDEN_PAGE, CallFailedError, 1),
        (Reply({"error": "Unsupported location."}, 400), CallFailedError, 1),
        (Reply(b"", 302, {"Location": "/account.json"}), CallFailedError, 1),
        (Reply({"error": "Invalid API key."}, 401), FatalCallError, 1),
        (Reply({"error": "This account is not allowed."}, 403), FatalCallError, 1),
        (providers.OUT_OF_SEARCHES, FatalCallError, 1),
        (providers.rate_limited(), CallFailedError, 3),
        (providers.rate_limited(3600), CallFailedError, 1),
        (providers.SEARCH_FAILED, CallFailedError, 3),
        (Reply("<html>Sign in to this network</html>"), CallFailedError, 3),
    ],
)
def test_only_what_may_pass_is_retried(serpapi, keeper, client, reply, error, attempts):
    serpapi.script(*[reply] * 5)
    with pytest.raises(CallFailedError) as raised:
        search(client, ASKED)
    assert raised.type is error
    assert len(serpapi.requests) == len(keeper.responses) == attempts


def test_waits_double_unless_the_provider_names_a_longer_one(serpapi, waits):
    dated = providers.rate_limited("Tue, 10 Nov 2026 12:00:30 GMT")
    serpapi.script(*map(providers.rate_limited, ("soon", 0, 9)), dated)
    settings = Settings(**serpapi.settings, retry_wait_seconds=1, attempts=5)
    with ProviderClient(settings, Keeper(), clock=lambda: NOW) as client:
        search(client, ASKED)
    assert waits == [1, 2, 9, 30]


def test_a_dripping_reply_meets_the_total_deadline(serpapi, keeper):
    def drip():
        for _ in range(100):
            time.sleep(0.05)
            yield b" "

    serpapi.script(Reply(drip()))
    client = wire_to(serpapi, keeper, timeout_seconds=0.3, attempts=1)
    with client, pytest.raises(CallFailedError, match=r"did not answer within 0\.3 s"):
        search(client, ASKED)
    assert [(each.receipt.usage.searches, each.body) for each in keeper.responses] == [(1, b"")]


def test_an_oversized_reply_is_refused(serpapi, client):
    serpapi.script(Reply(iter([b" " * 2**20] * (wire_module.MAX_BODY_BYTES // 2**20 + 1))))
    with pytest.raises(CallFailedError, match="more than 20 MB"):
        search(client, ASKED)


def test_a_refused_call_is_never_made(serpapi, client):
    class Closed(Keeper):
        def admit(self, service, *, searches, tokens):
            raise NotAllowedError("over the cap")

    with pytest.raises(NotAllowedError):
        search(client.through(Closed()), ASKED)
    assert serpapi.requests == []


def test_threads_share_the_pool_under_their_own_journals(keeper, client):
    def one(number):
        own = Keeper()
        search(client.through(own), ASKED | {"q": str(number)})
        return [json.loads(r.body)["search_parameters"]["q"] for r in own.responses]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(one, range(16))) == [[str(number)] for number in range(16)]
    assert keeper.responses == []


@pytest.mark.parametrize("key", [KEY, "synthetic/key+with=signs&more"])
def test_the_key_reaches_no_body_parameter_error_or_log(key, keeper, caplog):
    caplog.set_level(logging.DEBUG)
    with FakeSerpApi(key=key) as fake, wire_to(fake, keeper) as client:
        echo = f"Bad request: {key} in ?api_key={quote(key, safe='')}"
        fake.script(Reply({"error": echo}, 400, {"X-Echo": key}))
        with pytest.raises(CallFailedError, match="Bad request") as raised:
            search(client, ASKED | {"q": key})
    (kept,) = keeper.responses
    assert "HTTP Request" in caplog.text
    for shown in (
        kept.body.decode(),
        kept.receipt.model_dump_json(),
        str(raised.value),
        caplog.text,
    ):
        assert key[:9] not in shown
    assert kept.receipt.body_sha256 == sha256(kept.body)


def test_a_connection_error_is_retried_and_carries_no_key():
    tried = []

    def refuse(request):
        tried.append(request)
        raise httpx.ConnectError(f"no route to {request.url}")

    settings = Settings(
        serpapi_api_key=KEY, serpapi_base_url="https://serpapi.example", retry_wait_seconds=0
    )
    client = ProviderClient(settings, Keeper(), transport=httpx.MockTransport(refuse))
    with client, pytest.raises(CallFailedError, match="could not be reached") as raised:
        search(client, ASKED)
    assert len(tried) == 3
    assert raised.value.__context__ is None
    assert KEY not in "".join(traceback.format_exception(raised.value))


def test_a_placeholder_key_does_not_alter_the_words_of_an_answer():
    scrubbed = Scrubber(["test"]).text("The latest test. ?api_key=test")
    assert scrubbed == "The latest test. ?api_key=[redacted]"


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"serpapi_api_key": "cut-short…"}, "SERPAPI_API_KEY holds"),
        ({"serpapi_base_url": "serpapi.example"}, "SERPAPI_BASE_URL must be a URL"),
    ],
)
def test_a_mistyped_setting_is_named(serpapi, setting, message):
    with wire_to(serpapi, **setting) as client, pytest.raises(InputError, match=message):
        search(client, ASKED)


def test_the_archive_and_the_account_are_free_and_hold_no_secret(serpapi, keeper, client):
    first = search(client, ASKED)
    assert archived(client, first.receipt.search_id) == (200, first.body)
    assert archived(client, "../account")[0] == 404
    assert account(client) == {
        "account_id": "synthetic",
        "total_searches_left": 999_999,
        "account_rate_limit_per_hour": serpapi.per_hour,
    }
    assert len(keeper.admitted) == len(keeper.responses) == 1


def test_a_compressed_body_is_unpacked_no_further_than_the_limit(serpapi, client, monkeypatch):
    monkeypatch.setattr(wire_module, "MAX_BODY_BYTES", 2**20)
    bodies = (b'{"a": 1}', bytes(50 * 2**20))
    serpapi.script(*(Reply(gzip.compress(b), 200, {"Content-Encoding": "gzip"}) for b in bodies))
    assert search(client, ASKED).body == bodies[0]
    tracemalloc.start()
    with pytest.raises(CallFailedError, match="more than 1 MB"):
        search(client, ASKED)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * 2**20


@pytest.mark.parametrize("as_given", [str, str.encode])
def test_json_of_too_many_values_is_refused_unparsed(as_given):
    with pytest.raises(InputError, match="more than 1,000,000 values"):
        load_json(as_given("[" + "[]," * 600_000))
