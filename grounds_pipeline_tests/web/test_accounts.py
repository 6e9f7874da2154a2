import datetime as dt
import json
import zipfile

import httpx
import pytest
from click.testing import CliRunner

from grounds_pipeline.audit.capture.spending import Spending
from grounds_pipeline.audit.dockets.files import save_docket
from grounds_pipeline.cli import main
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.dockets import Caps
from grounds_pipeline.orchestration.detached import AuditStatus, Errand, errand_folder
from grounds_pipeline.reports.dossier.page import render_dossier
from grounds_pipeline.stages.clients.handover import write_handover
from grounds_pipeline.stages.clients.removal import remove_client
from grounds_pipeline.stages.clients.renaming import rename_client
from grounds_pipeline.storage.access import users
from grounds_pipeline.storage.access.book import UserRole
from grounds_pipeline.storage.access.links import make_link
from grounds_pipeline.storage.atomic import write_atomically
from grounds_pipeline.storage.folder import DataFolder
from grounds_pipeline.storage.layout import current_folder, file_name
from grounds_pipeline.watch.alerts import outbox
from grounds_pipeline.watch.alerts.health import health_alert
from grounds_pipeline.web.access import rules
from grounds_pipeline.web.app import create_app
from grounds_pipeline_tests.web.people import PASSWORD, access_of, add_account, visit
from grounds_pipeline_tests.web.world import LARKSPUR, QUILLON, open_world, serving

TOKEN = "a-synthetic-token-for-tests"


@pytest.fixture
def world(tmp_path):
    with open_world(tmp_path / "data", LARKSPUR, QUILLON) as world:
        yield world


def user(*arguments, typed=None):
    return CliRunner().invoke(main, ["user", *arguments], input=typed)


def sign_in(client, name="Ada", password=PASSWORD):
    return client.post("/api/session", json={"name": name, "password": password}).status_code


def test_an_accounts_life_on_the_command_line(world):
    world.date = utc_now().date()
    client = visit(create_app(world.context))
    assert client.get("/").status_code == 200
    added = user("add", "Ada Ruiz", "--role", "Viewer", "--client", "larkspur-solar")
    assert client.get("/").status_code == 401
    assert sign_in(client, " ada  RUIZ", added.stdout.split("Password: ")[1].strip()) == 200
    assert client.get("/live/quillon-bakery").status_code == 404
    user("change", "ada ruiz", "--all-clients")
    assert client.get("/live/quillon-bakery").status_code == 200
    listed = json.loads(user("list", "--format", "json").stdout)
    assert listed == [{"name": "Ada Ruiz", "role": "viewer", "clients": None}]
    assert PASSWORD not in user("password", "Ada Ruiz", typed=f"{PASSWORD}\n").output
    assert (client.get("/").status_code, sign_in(client, "Ada Ruiz")) == (401, 200)
    user("add", "Bo", "--role", "admin")
    user("remove", "Ada Ruiz")
    user("add", "Ada Ruiz", "--role", "admin")
    assert client.get("/").status_code == 401


def test_the_first_account_can_precede_the_data_folder(tmp_path):
    assert user("add", "Ada", "--role", "admin", typed=PASSWORD).exit_code == 0
    kept = tmp_path / "data" / "access"
    assert kept.stat().st_mode & 0o077 == 0
    assert PASSWORD not in (kept / "accounts.json").read_text()
    save_docket(tmp_path / "data" / "dockets", LARKSPUR)
    for arguments, typed, cause in [
        (["ADA"], PASSWORD, "has an account already"),
        (["Bo"], "short", "12 to"),
        ([" "], PASSWORD, "Give a name"),
        (["Bo", "--client", "Larkspur Lunar"], PASSWORD, "no docket named"),
    ]:
        result = user("add", *arguments, "--role", "viewer", typed=typed)
        assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_session_survives_a_restart_until_it_is_ended_or_expires(world):
    add_account(world, "Ada", "viewer")
    cookies = visit(create_app(world.context), "Ada").cookies
    restarted = create_app(world.context)
    assert visit(restarted, cookies=cookies).get("/").status_code == 200
    visit(restarted, cookies=cookies).post("/sign-out")
    assert visit(restarted, cookies=cookies).get("/").status_code == 401
    client = visit(restarted, "Ada")
    world.date += dt.timedelta(days=14)
    assert client.get("/").status_code == 401


def test_a_tokens_session_lasts_as_long_as_the_token(world):
    client = visit(create_app(world.context, TOKEN))
    proxied = {"Origin": "https://localhost"}
    secure = visit(client.app).post("/api/session", json={"token": TOKEN}, headers=proxied)
    assert secure.headers["set-cookie"].endswith("; secure")
    client.post("/api/session", json={"token": TOKEN})
    for token, status in [(TOKEN, 200), (TOKEN + "2", 401)]:
        again = visit(create_app(world.context, token), cookies=client.cookies)
        assert again.get("/").status_code == status


def test_guesses_are_limited_for_a_while(world):
    add_account(world, "Ada", "admin")
    app = create_app(world.context, TOKEN)
    client = visit(app)
    assert [sign_in(client, password=f"guess {n}") for n in range(6)] == [401] * 5 + [429]
    assert (sign_in(client), sign_in(visit(app, client=("192.0.2.1", 1)))) == (429, 200)

    def bearing(token):
        return client.get("/", headers={"Authorization": f"Bearer {token}"}).status_code

    assert [*map(bearing, ["stale"] * 7), bearing(TOKEN)] == [401] * 7 + [200]
    assert [*map(bearing, "abcd"), bearing(TOKEN)] == [401] * 4 + [429]
    world.date += dt.timedelta(days=1)
    assert (sign_in(client), bearing(TOKEN)) == (200, 200)


def test_signing_in_leads_back_to_a_page_of_this_site_only(world):
    add_account(world, "Ada", "viewer")
    client = visit(create_app(world.context))
    assert 'value="/live/Larkspur%20Solar?date=1"' in client.get("/live/Larkspur Solar?date=1").text
    form = {"form": "account", "name": "Ada", "password": PASSWORD}
    refused = client.post("/sign-in", data=form | {"password": "a wrong password"})
    assert refused.status_code == 401
    assert 'value="Ada"' in refused.text and "a wrong password" not in refused.text
    for wanted in ("//other.example", "/\\other.example", "https://other.example", "/review"):
        led = client.post("/sign-in", data=form | {"next": wanted}).headers["location"]
        assert led == ("/review" if wanted == "/review" else "/")


def test_any_address_but_loopback_needs_a_token_or_an_account(world):
    for host in ("0.0.0.0", "::", "", "192.0.2.1", "grounds.example"):
        with pytest.raises(InputError, match="needs a token or an account"):
            create_app(world.context, host=host)
    add_account(world, "Ada", "admin")
    client = visit(create_app(world.context, host="0.0.0.0"))
    users.remove_user(access_of(world), "Ada")
    assert client.get("/").status_code == 401


def test_a_damaged_file_admits_no_one(world):
    client = visit(create_app(world.context))
    (world.context.store.folder.access / "accounts.json").write_text("{")
    response = client.get("/")
    assert (response.status_code, "Larkspur" in response.text) == (500, False)


def test_one_can_sign_in_to_a_folder_that_cannot_be_written(world, monkeypatch):
    add_account(world, "Ada", "viewer")
    monkeypatch.setattr(DataFolder, "writable", False)
    assert visit(create_app(world.context), "Ada").get("/").status_code == 200
    assert not access_of(world).read().sessions
    with pytest.raises(InputError, match="cannot be written"):
        add_account(world, "Bo", "viewer")


def test_a_stream_ends_when_its_reader_loses_the_client(world, monkeypatch):
    monkeypatch.setattr(rules, "RECHECK_SECONDS", 0)
    add_account(world, "Ada", "viewer")
    with serving(world) as url, httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
        sign_in(client)
        with client.stream("GET", "/api/live/larkspur-solar") as response:
            lines = response.raise_for_status().iter_lines()
            next(lines)
            users.change_user(access_of(world), "Ada", UserRole.VIEWER, [QUILLON.name])
            assert len(list(zip(lines, range(50), strict=False))) < 50


def test_an_account_follows_a_renamed_client_and_loses_an_erased_one(world):
    add_account(world, "Ada", "viewer", LARKSPUR)
    access = access_of(world)
    users.follow_client(access, LARKSPUR.name, "Larkspur Energy")
    assert access.read().users["ada"].clients == ("Larkspur Energy",)
    users.follow_client(access, "Larkspur Energy", None)
    assert access.read().users["ada"].clients == ()


def test_a_link_ends_when_its_maker_could_no_longer_make_it(world):
    add_account(world, "Ada", "admin")
    access = access_of(world)
    for docket, maker in ((LARKSPUR, "Ada"), (QUILLON, "Ada"), (QUILLON, "Bo")):
        make_link(access, docket.name, "Counsel", maker, 7)

    def left_as(role, clients):
        users.change_user(access, "ada", role, clients)
        return [(link.entity, link.made_by) for link in access.read().links.values()]

    assert len(left_as(UserRole.ADMIN, None)) == 3
    bos = (QUILLON.name, "Bo")
    assert left_as(UserRole.ADMIN, [LARKSPUR.name]) == [(LARKSPUR.name, "Ada"), bos]
    assert left_as(UserRole.VIEWER, None) == [bos]


def failed_audit(world, message):
    folder = errand_folder(world.context.settings, "0" * 32)
    errand = Errand(kind="audit", entities=[LARKSPUR.name])
    outcome = AuditStatus(state="failed", message=message)
    for name, record in (("errand", errand), ("outcome", outcome), ("log", outcome)):
        write_atomically(folder / name, record.model_dump_json().encode())
    return f"/progress/{folder.name}"


def test_a_failure_names_no_other_client_to_a_limited_account(world):
    add_account(world, "Ada", "reviewer", LARKSPUR)
    add_account(world, "Bo", "admin")
    app, folder = create_app(world.context), world.context.store.folder
    ada, bo = visit(app, "Ada"), visit(app, "Bo")
    remove_client(world.context, QUILLON.name)
    progress = failed_audit(world, f"{LARKSPUR.name} met a cap.\n{QUILLON.name}: a wrong score.")
    assert "met a cap" in ada.get(progress).text
    damaged = current_folder(folder, "findings") / file_name(QUILLON.name)
    write_atomically(damaged, b"no table")
    for path in (progress, "/download/pack/0123456789"):
        assert "quillon" in bo.get(path).text.lower()
        assert "quillon" not in ada.get(path).text.lower()


def test_an_audits_page_follows_a_renamed_client(world):
    add_account(world, "Ada", "reviewer", LARKSPUR)
    world.context.dockets.remember(LARKSPUR)
    progress = failed_audit(world, "It met a cap.")
    rename_client(world.context, LARKSPUR.name, "Boreal Energy")
    page = visit(create_app(world.context), "Ada").get(progress)
    assert "/dossier/Boreal%20Energy" in page.text


def test_a_client_is_told_that_a_cap_was_met_and_not_its_size(tmp_path, monkeypatch):
    refusal = Spending._refusal

    def as_released(*arguments):
        return refusal(*arguments).replace("cap on", "cap of 1")

    monkeypatch.setattr(Spending, "_refusal", as_released)
    caps = {"caps": Caps(searches_per_month=1)}
    with open_world(tmp_path / "data", docket := LARKSPUR.model_copy(update=caps)) as world:
        world.audit(docket)
        dossier = render_dossier(world.context, docket)
        write_handover(world.context, docket, tmp_path / "out.zip")
        add_account(world, "Bo", "viewer", docket)
        signed_in = visit(create_app(world.context), "Bo").get(f"/dossier/{docket.name}").text
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        handed = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    for text in (dossier, handed, signed_in):
        assert "The cap on searches for" in text and "cap of" not in text


def test_a_health_alert_that_reached_nobody_is_on_an_admins_front_page(tmp_path):
    with open_world(tmp_path / "data", LARKSPUR) as world:
        outbox.queue(world.context.store, [health_alert("k", "every call failed")], world.date)
        add_account(world, "Ada", "admin")
        add_account(world, "Bo", "viewer")
        app = create_app(world.context)
        pages = [visit(app, name).get("/").text for name in ("Ada", "Bo")]
    assert ["every call failed" in page for page in pages] == [True, False]
