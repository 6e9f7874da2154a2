import datetime as dt
import json

import httpx
import pytest
from click.testing import CliRunner
from pydantic import SecretStr

from grounds_pipeline.audit.dockets.files import save_docket
from grounds_pipeline.cli import main
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.answers import Observation
from grounds_pipeline.web.bodies import MAX_BODY_BYTES
from grounds_pipeline.web.server import open_server
from grounds_pipeline_tests.support.reviewing import pending
from grounds_pipeline_tests.web.world import LARKSPUR, TODAY, serving

TOKEN = "a-synthetic-token-for-tests"


def observed(world):
    return world.context.store.tables.read(Observation, TODAY, entity=LARKSPUR.name)[0]


def dismissal(world):
    return {"finding_id": world.finding().finding_id, "state": "dismissed", "who": "A", "why": "B"}


def test_clients_are_ranked_and_an_unaudited_one_is_not_clear(world, client):
    folder = world.context.store.folder.dockets
    save_docket(folder, LARKSPUR.model_copy(update={"name": "A/B & Söhne? #1"}))
    (folder / "broken.yaml").write_text("name: [")
    page = client.get("/").text
    assert page.index("Larkspur Solar</a>") < page.index("Quillon Bakery</a>") < page.index("Söhne")
    assert "Not audited yet. This is not an all-clear." in page
    assert "broken.yaml" in page
    name = "A%2FB%20%26%20S%C3%B6hne%3F%20%231"
    assert f'href="/dossier/{name}"' in page
    for kind in ("dossier", "live", "replay", "review"):
        assert "Söhne" in client.get(f"/{kind}/{name}").text


def test_every_page_of_a_synthetic_client_says_so(world, client):
    [seen] = world.context.store.tables.read(Observation, TODAY, entity="Quillon Bakery")
    paths = [f"/{kind}/quillon-bakery" for kind in ("dossier", "live", "replay", "review")]
    for path in (*paths, f"/observations/{seen.observation_id}"):
        assert '<p class="synthetic">' in client.get(path).text, path
    for path in ("/", "/review"):
        assert '<span class="tag">Synthetic</span>' in client.get(path).text, path


def test_what_is_not_there_is_explained(client):
    for path, status in {
        "/dossier/nobody": 404,
        "/dossier/larkspur-solar?finding=none": 404,
        "/observations/none": 404,
        "/nowhere": 404,
        "/live/larkspur-solar?date=soon": 400,
        "/api/replay/larkspur-solar?speed=0": 400,
    }.items():
        response = client.get(path)
        assert response.status_code == status, path
        assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize("key", ["id", "observation_id", "search_id"])
def test_a_plain_json_post_verifies(world, client, key):
    seen = observed(world)
    response = client.post("/api/verify", json={key: getattr(seen, key, seen.observation_id)})
    assert response.json()["outcome"] == "match"


def test_a_bad_body_is_refused_with_its_cause(client):
    def post(body):
        return client.post(
            "/api/verify", content=body, headers={"Content-Type": "application/json"}
        )

    assert post('{"id": "none"}').status_code == 404
    assert post("{}").json() == {"error": "id: Field required"}
    for body in ("", "[]", '{"id": 1}', "[" * 5000, b"\xff"):
        assert post(body).status_code == 400
    assert post(iter([b" " * MAX_BODY_BYTES, b"{}"])).status_code == 413


def test_only_this_site_may_write(world, client):
    body = json.dumps(dismissal(world))

    def post(headers):
        headers = {"Content-Type": "application/json"} | headers
        return client.post("/api/findings", content=body, headers=headers).status_code

    assert post({"Origin": "https://other.example"}) == 403
    assert post({"Origin": "null"}) == 403
    assert post({"Origin": "http://127.0.0.1:1"}) == 403
    assert post({"Sec-Fetch-Site": "same-site"}) == 403
    assert post({"Content-Type": "text/plain; application/json"}) == 415
    assert post({"Host": "rebound.example", "Origin": "http://rebound.example"}) == 403
    assert world.finding().state == "open"
    assert post({"Origin": str(client.base_url), "Sec-Fetch-Site": "same-origin"}) == 200
    assert world.finding().state == "dismissed"


def test_a_page_is_read_only_under_a_loopback_name(client):
    for host in ("rebound.example", "localhost.rebound.example", "127.0.0.1.rebound.example", "["):
        response = client.get("/", headers={"Host": host})
        assert (response.status_code, "Larkspur" in response.text) == (403, False)
    for host in ("localhost:8000", "[::1]:8000", "LOCALHOST"):
        assert client.get("/review/larkspur-solar", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("option", [("--host", "0.0.0.0"), ("--token", ""), ("--token", " ")])
def test_the_command_refuses_before_it_listens(monkeypatch, option):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it listened"))
    result = CliRunner().invoke(main, ["serve", *option])
    assert result.exit_code == 2
    assert "GROUNDS_WEB_TOKEN" in result.stderr


def test_a_port_in_use_is_explained(world, client):
    with (
        pytest.raises(InputError, match="Try another"),
        open_server(world.context, "127.0.0.1", client.base_url.port),
    ):
        pass


def test_with_a_token_nothing_is_served_without_it(audited, capfd):
    world = audited(web_token=SecretStr(TOKEN))
    with serving(world) as url, httpx.Client(base_url=url, trust_env=False) as client:
        for path in ("/", "/api/replay/larkspur-solar", f"/review?token={TOKEN}"):
            response = client.get(path, headers={"Authorization": "Bearer wrong"})
            assert (response.status_code, "Larkspur" in response.text) == (401, False)
        assert client.post("/api/findings", json=dismissal(world)).status_code == 401
        assert client.post("/api/session", json={"token": "wröng"}).status_code == 401
        bearer = {"Authorization": f"Bearer {TOKEN}", "Host": "grounds.example"}
        assert client.get("/", headers=bearer).status_code == 200
        cookie = client.post("/api/session", json={"token": TOKEN}).headers["set-cookie"]
        assert client.get("/").status_code == 200
    assert "httponly" in cookie
    assert TOKEN not in cookie + "".join(capfd.readouterr())


def test_read_only_verifies_but_decides_nothing(audited):
    world = audited(read_only=True)
    item = pending(world.context.store)[0]
    decision = {"item_id": item.item_id, "verdict": "GROUNDED", "who": "A", "why": "B"}
    with serving(world) as url, httpx.Client(base_url=url, trust_env=False) as client:
        assert client.post("/api/review", json=decision).status_code == 403
        assert client.post("/api/findings", json=dismissal(world)).status_code == 403
        assert "Record decision" not in client.get("/review").text
        verified = client.post("/api/verify", json={"id": observed(world).observation_id})
    assert verified.json()["outcome"] == "match"
    assert world.searches == 0


def test_a_replay_sends_each_recorded_capture_and_buys_nothing(world, client):
    earlier = TODAY - dt.timedelta(days=3)
    stream = client.get(f"/api/replay/larkspur-solar?date={earlier}").text
    events = [json.loads(line[6:]) for line in stream.splitlines() if line.startswith("data: ")]
    assert [(e["searches"], e["replay"]) for e in events[:-1]] == [(n, True) for n in (1, 2, 3, 4)]
    assert stream.endswith("event: end\ndata: {}\n\n")
    assert world.searches == 0
