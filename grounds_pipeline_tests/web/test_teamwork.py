"""Several people on one queue, and what the grid says of audits that ended in different ways."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

from grounds_pipeline.audit.capture import answers
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.core.records.verdicts import Verdict
from grounds_pipeline.core.settings import DEMO_MARKER
from grounds_pipeline.demo.audit import _prepare
from grounds_pipeline.reports.dossier.past import past_of
from grounds_pipeline.stages.findings import decide_finding
from grounds_pipeline.storage.standstill import standstill
from grounds_pipeline.web.app import create_app
from grounds_pipeline.web.handlers import findings
from grounds_pipeline.web.views import queue
from grounds_pipeline.web.warming import warm
from grounds_pipeline_tests.support.reviewing import pending
from grounds_pipeline_tests.web.people import add_account, visit
from grounds_pipeline_tests.web.test_dossier import overturn, text
from grounds_pipeline_tests.web.world import FINED, LARKSPUR, QUILLON, TODAY, open_world


@pytest.fixture
def client(world):
    return visit(create_app(world.context))


def page_at(client, path):
    return BeautifulSoup(client.get(path).raise_for_status().text, "lxml")


def hidden(page, route):
    form = page.select_one(f'form[data-post="{route}"]')
    return {field["name"]: field["value"] for field in form.select("[type=hidden]")}


@pytest.mark.parametrize(
    ("route", "first", "second"),
    [
        ("/api/review", {"verdict": "UNSOURCED"}, {"verdict": "STALE"}),
        ("/api/findings", {"state": "confirmed"}, {"state": "dismissed"}),
    ],
)
def test_the_later_of_two_people_is_refused_and_told_what_changed(client, route, first, second):
    form = hidden(page_at(client, "/dossier/larkspur-solar"), route)
    client.post(route, json=form | first | {"who": "Ada", "why": "Page 2."}).raise_for_status()
    late = form | second | {"who": "Bo", "why": "Old."}
    refused = client.post(route, json=late)
    assert refused.status_code == 409
    assert "Ada" in refused.json()["error"] and "12:00 UTC: “Page 2.”" in refused.json()["error"]
    assert "Old." not in client.get("/dossier/larkspur-solar").text
    client.post(route, json=late | {"version": refused.json()["version"]}).raise_for_status()
    assert "Old." in client.get("/dossier/larkspur-solar").text


def test_an_erasure_cannot_begin_while_a_decision_is_being_written(world, client, monkeypatch):
    store, waits = world.context.store, []

    def slowly(*arguments):
        standing = pool.submit(stand_still)
        with suppress(TimeoutError):
            standing.result(timeout=0.2)
        waits.append((standing, standing.done()))
        return decide_finding(*arguments)

    def stand_still():
        with standstill(store.folder):
            return len(store.events.find("finding_decision"))

    monkeypatch.setattr(findings, "decide_finding", slowly)
    key = store.tables.read_current(Finding)[0].finding_id
    with ThreadPoolExecutor(1) as pool:
        body = {"finding_id": key, "state": "confirmed", "who": "Ada", "why": "So."}
        assert client.post("/api/findings", json=body).status_code == 200
    assert [(standing.result(), early) for standing, early in waits] == [(1, False)]


def test_a_decision_sent_twice_is_one_and_one_on_other_evidence_is_none(world, client):
    form = hidden(page_at(client, "/review"), "/api/review")
    form |= {"verdict": "UNSOURCED", "who": "Ada", "why": "Yes."}
    assert client.post("/api/review", json=form | {"version": "other-0"}).status_code == 409
    assert [client.post("/api/review", json=form).json()["revision"] for _ in "12"] == [1, 1]


def test_paging_misses_nothing_while_items_are_decided(world, client, monkeypatch):
    monkeypatch.setattr(queue, "PAGE_SIZE", 2)
    waiting = [item.item_id for item in pending(world.context.store)]
    path, seen = "/review", []
    while path:
        page = page_at(client, path)
        seen += (field["value"] for field in page.select("[name=item_id]"))
        agreed = {
            "verdict": page.select("[name=verdict] option")[-8]["value"],
            "who": "A",
            "why": "B",
        }
        client.post("/api/review", json={"item_id": seen[-1], **agreed}).raise_for_status()
        path = (link := page.select_one("[rel=next]")) and link["href"]
    assert seen == waiting and len(seen) > 4
    assert text(page_at(client, "/review?why=adverse&words=WIRING"), "article h3") == f"“{FINED}”"
    assert "Nothing matches" in text(page_at(client, "/review?client=Quillon Bakery&verdict=STALE"))


def test_the_grid_tells_running_killed_and_finished_apart(world, client, monkeypatch):
    def status(kind="live"):
        page = page_at(client, f"/{kind}/larkspur-solar")
        return text(page, "#status"), len(page.select("td .is-waiting"))

    assert status() == ("Finished. It ended with 1 failed.", 0)
    world.date += dt.timedelta(days=1)
    assert status() == ("Not started. No audit of this date has begun.", 4)
    with open_world(world.context.settings.data) as run, monkeypatch.context() as patch:
        run.date = world.date
        patch.setattr(
            answers,
            "dispatch",
            lambda purchases, _, send=answers.dispatch: send([next(purchases)], 1),
        )
        run.capture(LARKSPUR)
        assert status() == ("Running. It has made 1 of 4 requests.", 3)
    assert status()[0].startswith("Stopped. The audit ended after 1 of 4 requests.")
    assert status("replay") == (status()[0], 4)
    with open_world(world.context.settings.data) as run:
        run.date = world.date
        run.capture(LARKSPUR)
    assert status()[0].startswith("Stopped. The audit ended before its answers were examined.")


def test_an_archive_is_asked_once_and_briefly(world, client, monkeypatch):
    timeouts = []

    def hang(request):
        timeouts.append(request.extensions["timeout"]["read"])
        raise TimeoutError

    world.context.settings = world.context.settings.model_copy(update={"attempts": 4})
    monkeypatch.setattr(world.context.transport, "handler", hang)
    form = hidden(page_at(client, "/dossier/larkspur-solar"), "/api/verify")
    assert "did not answer within 15 s" in client.post("/api/verify", json=form).json()["checks"]
    assert timeouts == [15]


def test_a_demo_can_be_rebuilt_under_a_running_server(world):
    folder = world.context.store.folder.root
    add_account(world, "Ada", "viewer")
    client = visit(create_app(world.context), "Ada")
    (folder / DEMO_MARKER).write_text("An earlier demo.")
    assert FINED in client.get("/review").text
    _prepare(folder, "Another demo.")
    assert [client.get(path).status_code for path in ("/", "/review")] == [200, 200]
    with open_world(folder, QUILLON) as rebuilt:
        rebuilt.audit(QUILLON)
    assert "nine shops" in client.get("/dossier/quillon-bakery").text
    assert visit(client.app).get("/").status_code == 401


def test_a_prepared_past_is_read_again_only_where_its_tables_changed(world, monkeypatch):
    store = world.context.store
    warm(store, [LARKSPUR.name])
    with monkeypatch.context() as patch:
        patch.setattr(store.tables, "select", lambda *_, **__: pytest.fail("it was gathered again"))
        assert (
            past_of(store, LARKSPUR.name)[TODAY].engines["google_ai_mode"].integrity.supported == 1
        )
    overturn(world, FINED, Verdict.GROUNDED)
    assert past_of(store, LARKSPUR.name)[TODAY].engines["google_ai_mode"].integrity.supported == 3
