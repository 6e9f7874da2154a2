"""Every route, asked for one client's things by everyone who may not have them."""

import re

import pytest
from pydantic import BaseModel
from starlette.responses import Response

from grounds_pipeline.core.records.allegations import Allegation
from grounds_pipeline.core.records.answers import Observation
from grounds_pipeline.orchestration.detached import Errand, errand_folder
from grounds_pipeline.storage.access.book import UserRole
from grounds_pipeline.storage.atomic import write_atomically
from grounds_pipeline.watch.review.decisions import standing_decisions
from grounds_pipeline.web.access.rules import ANYONE, RouteRule
from grounds_pipeline.web.access.subjects import RouteScope
from grounds_pipeline.web.app import create_app
from grounds_pipeline.web.routes import ROUTES
from grounds_pipeline_tests.support.reviewing import pending
from grounds_pipeline_tests.web.people import add_account, visit
from grounds_pipeline_tests.web.world import LARKSPUR, QUILLON, TODAY

PUBLIC = {"/static/{asset}", "/sign-in", "/sign-out", "/unlock", "/api/session", "/shared/{secret}"}
VIEWERS_MAY_POST = {"/api/verify", "/account", "/demo/leave"}
GUARDED = [rule for rule in ROUTES if rule.role is not ANYONE]


def larkspurs(world):
    """A value for each parameter and field that a route takes. A new one is added here."""
    store = world.context.store
    seen = store.tables.read(Observation, TODAY, entity=LARKSPUR.name)[0].observation_id
    audit = errand_folder(world.context.settings, "0" * 32)
    write_atomically(audit / "log", b"")
    write_atomically(
        audit / "errand", Errand(kind="audit", entities=[LARKSPUR.name]).model_dump_json().encode()
    )
    return {
        "audit_id": audit.name,
        "person": "Own viewer",
        "name": "larkspur-solar",
        "id": seen,
        "observation_id": seen,
        "item_id": pending(store, LARKSPUR.name)[0].item_id,
        "finding_id": world.finding().finding_id,
        "allegation_id": store.tables.read_current(Allegation, LARKSPUR.name)[0].allegation_id,
        "url": "https://walled.example/story",
        "copy": "",
        "verdict": "GROUNDED",
        "state": "dismissed",
        "mark": "true",
        "who": "Someone else",
        "why": "A reason.",
    }


def ask(client, rule, values):
    path = re.sub(r"\{(\w+)[^}]*\}", lambda found: values[found[1]], rule.path)
    if rule.takes is None:
        return client.get(path)
    return client.post(path, **{"json" if issubclass(rule.takes, BaseModel) else "data": values})


@pytest.fixture
def app(world):
    for role in UserRole:
        add_account(world, f"Own {role}", role, LARKSPUR)
    add_account(world, "Other admin", "admin", QUILLON)
    return create_app(world.context, stopping=lambda: True)


def test_the_app_serves_only_what_the_table_declares(app):
    assert [route.endpoint for route in app.routes] == ROUTES
    assert {rule.path for rule in ROUTES if rule.role is ANYONE} == PUBLIC
    for rule in GUARDED:
        if rule.takes and rule.role is UserRole.VIEWER:
            assert rule.path in VIEWERS_MAY_POST
        if "{" in rule.path:
            assert rule.about not in (RouteScope.NO_CLIENT, RouteScope.OWN_CLIENTS), rule.path


def test_a_stranger_gets_nothing(app, world):
    client, values = visit(app), larkspurs(world)
    for rule in GUARDED:
        response = ask(client, rule, values)
        assert (response.status_code, "Larkspur" in response.text) == (401, False), rule.path


def test_another_clients_admin_gets_nothing_of_this_one(app, world):
    values = larkspurs(world)
    visit(app, "Own reviewer").post("/api/review", json=values).raise_for_status()
    (world.context.store.folder.dockets / "larkspur-two.yaml").write_text("name: [")
    client = visit(app, "Other admin")
    for rule in GUARDED:
        response = ask(client, rule, values)
        assert "larkspur" not in response.text.lower(), rule.path
        if rule.about is RouteScope.EVERY_CLIENT:
            assert response.status_code == 403, rule.path
        elif not isinstance(rule.about, RouteScope):
            absent = ask(client, rule, values | {"name": "larkspur-sol", "id": "none"})
            assert (response.status_code, response.text) == (404, absent.text), rule.path
    assert "Quillon Bakery" in client.get("/").text
    assert "People upheld" not in client.get("/review?show=decided").text
    assert "Larkspur" not in client.get("/review?client=Larkspur Solar").text


@pytest.mark.parametrize("role", UserRole)
def test_each_role_reaches_what_is_its_own_and_no_more(app, world, role, monkeypatch):
    client, values = visit(app, f"Own {role}"), larkspurs(world)
    monkeypatch.setattr(RouteRule, "_respond", lambda *_: Response())
    for rule in GUARDED:
        allowed = role.includes(rule.role) and rule.about is not RouteScope.EVERY_CLIENT
        assert ask(client, rule, values).status_code == (200 if allowed else 403), rule.path


def test_no_other_site_may_post_and_a_read_only_server_takes_little(audited):
    world = audited(read_only=True)
    add_account(world, "Ada", "admin")
    client, values = visit(create_app(world.context), "Ada"), larkspurs(world)
    posts = [rule for rule in ROUTES if rule.takes]
    for rule in posts:
        if rule.path not in {*PUBLIC, "/api/verify", "/revoke/{name:path}", "/demo/leave"}:
            assert "read-only" in ask(client, rule, values).text, rule.path
    client.headers["Origin"] = "https://other.example"
    for rule in posts:
        assert "another site" in ask(client, rule, values).text, rule.path


def test_a_decision_carries_the_signed_in_name(app, world):
    client, values = visit(app, "Own reviewer"), larkspurs(world)
    assert "Your name" not in client.get("/review").text
    assert client.post("/api/findings", json=values).json()["decided_by"] == "Own reviewer"
    client.post("/api/review", json=values).raise_for_status()
    [decision] = standing_decisions(world.context.store).values()
    assert decision.reviewer == "Own reviewer"
    assert "Record decision" not in visit(app, "Own viewer").get("/dossier/larkspur-solar").text
