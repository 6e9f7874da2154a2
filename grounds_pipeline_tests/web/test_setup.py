"""What the forms refuse, keep and spend."""

import datetime as dt
import html
import io
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from pydantic import SecretStr

from grounds_pipeline.audit.dockets.files import find_docket, scan_dockets
from grounds_pipeline.audit.dockets.proposals import propose_from_site
from grounds_pipeline.audit.sources.fetch import PageFetcher
from grounds_pipeline.core.envfile import read_env_file, write_env_file
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.settings import DEMO_MARKER, load_settings
from grounds_pipeline.orchestration import errands, runs, scheduler
from grounds_pipeline.orchestration.detached import audit_status, errands_of
from grounds_pipeline.stages.context import live_for, open_context
from grounds_pipeline.watch.switch import monitoring_is_on
from grounds_pipeline.web.app import create_app
from grounds_pipeline.web.server import open_server
from grounds_pipeline_tests.support.loopback import Reply, serve
from grounds_pipeline_tests.support.smtp import smtp_server
from grounds_pipeline_tests.support.watch import FOUNDED, MINNEAPOLIS, NAME, write_docket
from grounds_pipeline_tests.web.office import DOMAIN, errands_in_threads, network
from grounds_pipeline_tests.web.office import idle_errands as idle_errands
from grounds_pipeline_tests.web.office import office as office
from grounds_pipeline_tests.web.people import PASSWORD, add_account, visit
from grounds_pipeline_tests.web.world import LARKSPUR


def unlocked(context):
    client = visit(create_app(context))
    assert client.get(f"/unlock?key={client.app.state.site.gate.setup_key}").status_code == 303
    return client


@pytest.fixture
def admin(office):
    return unlocked(office.context)


def hidden(response):
    found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in found}


def test_another_user_of_the_machine_can_neither_enter_keys_nor_spend(office, admin):
    write_docket()
    key, other = admin.app.state.site.gate.setup_key, visit(admin.app)
    assert all(key not in other.get(path).text for path in ("/", "/setup", "/keys", "/sign-in"))
    assert other.get("/unlock?key=a-guess").status_code == 401
    for path in ("/keys", f"/audit/{NAME}", f"/lookalikes/{NAME}", "/schedule", "/people"):
        assert other.post(path, data={"do": "on"}).status_code == 401
    assert other.post(f"/paste/{NAME}", data={"answer": FOUNDED, "buy": "yes"}).status_code == 403
    first = {"name": "Ada", "password": PASSWORD, "repeated": PASSWORD}
    admin.post("/people", data=first)
    assert (admin.get("/keys").status_code, other.get("/").status_code) == (200, 401)
    assert other.get(f"/unlock?key={key}").status_code == 401
    assert "Another admin" in admin.post("/people/Ada", data={"form": "reach"}).text


def test_a_key_is_kept_only_if_accepted_and_is_never_shown(office, admin, monkeypatch):
    key = office.watch.serpapi.key
    refused = admin.post("/keys", data={"form": "serpapi", "serpapi_api_key": "a-wrong-key"})
    assert (refused.status_code, "a-wrong-key" in refused.text) == (400, False)
    assert not Path(".env").exists()
    admin.post("/keys", data={"form": "serpapi", "serpapi_api_key": f' "{key}" '})
    assert load_settings().serpapi_api_key.get_secret_value() == key
    assert Path(".env").stat().st_mode & 0o077 == 0
    page = admin.get("/keys").text
    assert "accepted the key" in page and key not in page
    admin.post("/keys", data={"form": "serpapi", "do": "remove"})
    assert load_settings().serpapi_api_key is office.context.settings.serpapi_api_key is None
    monkeypatch.setenv("SERPAPI_API_KEY", key)
    fixed = admin.post("/keys", data={"form": "serpapi", "serpapi_api_key": "another"})
    assert "set outside Grounds" in fixed.text


@pytest.mark.parametrize(
    ("status", "said"), [(200, "accepted"), (401, "refused"), (403, "not checked")]
)
def test_a_models_key_is_tried_on_the_list_of_models(monkeypatch, status, said):
    with serve(lambda _: Reply({"error": {"message": "No."}}, status)) as provider:
        monkeypatch.setenv("OPENAI_BASE_URL", f"{provider.url}/v1")
        with open_context(load_settings(), transport=network(provider)) as context:
            form = {"form": "openai", "openai_api_key": "synthetic"}
            assert said in unlocked(context).post("/keys", data=form, follow_redirects=True).text
    assert [(each.method, each.path) for each in provider.requests] == [("GET", "/v1/models")]
    assert Path(".env").exists() == (status != 401)


def test_a_mail_server_is_kept_once_it_has_taken_a_test_mail(admin):
    with smtp_server() as inbox:
        form = {"form": "mail", "host": "127.0.0.1", "port": inbox.port}
        form |= {"sender": "reports@agency.example", "to": "ana@agency.example"}
        inbox.refused.add(form["to"])
        assert "refused the address" in admin.post("/mail", data=form).text
        assert load_settings().smtp_url is None
        inbox.refused.clear()
        admin.post("/mail", data=form)
    assert len(inbox.of(form["to"])) == 1
    assert load_settings().smtp_url.get_secret_value() == inbox.url
    assert load_settings().operator_email == form["to"]


def test_saving_a_setting_keeps_the_rest_of_the_file():
    path = Path(".env")
    path.write_bytes("# Ours\r\n\r\nset a = old\r\nOTHER='x\r\nA=y'\r\nB=1".encode("utf-16"))
    write_env_file(path, {"A": 'new #"$1', "C": None})
    assert read_env_file(path, {"A", "B"}) == {"A": 'new #"$1', "B": "1"}
    assert path.read_text().startswith("# Ours\n\nOTHER='x\nA=y'\n")
    for value in ("x\nB=2", "it's", "${HOME}"):
        with pytest.raises(InputError, match="cannot be saved"):
            write_env_file(path, {"A": value})


def test_a_site_proposes_its_own_words_and_no_quotation_or_footer():
    with PageFetcher(transport=network()) as fetcher:
        found = propose_from_site(Docket(name=NAME, domains=(DOMAIN,)), fetcher)
        down = propose_from_site(Docket(name=NAME, domains=("down.example",)), fetcher)
    assert found.lines == {
        "aliases": ["Larkspur Panels"],
        "facts": [
            f"{NAME} has 85 employees.",
            f"{NAME} has an address in Minneapolis, MN.",
            FOUNDED,
        ],
        "locations": ["Minneapolis, MN"],
        "markets": [MINNEAPOLIS],
        "probes": [f"Does {NAME} offer financing?"],
    }
    assert (down.lines, bool(down.obstacle)) == ({}, True)


def test_an_edit_keeps_comments_dates_and_a_colleagues_change(office, admin):
    path = write_docket(facts=[{"text": FOUNDED, "as_of": "2025-03-01"}])
    path.write_text(f"# Signed off by legal.\n{path.read_text()}")
    shown = hidden(admin.get(f"/details/{NAME}"))
    form = {name: shown[name] for name in ("form", "was-facts", "was-aliases", "was-markets")}
    form |= {"facts": FOUNDED, "markets": MINNEAPOLIS}

    def save(**fields):
        return admin.post(f"/details/{NAME}", data=form | fields)

    assert save(aliases="Larkspur Panels").status_code == 303
    refused = save(facts="It has 9 vans.", markets="Portland")
    assert "Markets: " in refused.text and "It has 9 vans." in refused.text
    assert "Someone else has changed Other names" in save(aliases="Larkspur Power").text
    assert save(facts=f"{FOUNDED}\r\nIt has 9 vans.").status_code == 303
    docket = find_docket(path.parent, NAME)
    assert docket.aliases == ("Larkspur Panels",)
    assert [f.as_of for f in docket.facts] == [dt.date(2025, 3, 1), office.context.clock().date()]
    assert path.read_text().startswith("# Signed off by legal.")


def test_a_sheet_is_held_until_its_columns_are_understood_and_its_price_seen(office, admin):
    sheet = ("list.csv", b"Name,City,Country,Tier\nQuillon Bakery,Leeds,UK,weekly\n")
    folder = office.context.store.folder.dockets
    refused = admin.post("/sheet", data={"form": "sheet"}, files={"file": sheet})
    assert re.search(r"List\.csv: .*Tier.*“What a column holds”", refused.text)
    preview = admin.post("/sheet", data=hidden(refused) | {"column": "Tier=cadence"})
    assert "A month of monitoring 1 client costs $" in preview.text
    assert scan_dockets(folder) == ([], [])
    admin.post("/sheet", data=hidden(preview) | {"do": "import"})
    assert find_docket(folder, "Quillon Bakery").cadence == "weekly"


def test_an_audit_starts_once_at_the_price_shown_and_outlives_its_server(
    office, admin, idle_errands
):
    write_docket()
    assert "A key is missing" in admin.get(f"/audit/{NAME}").text
    settings = office.context.settings
    office.context.settings = settings.model_copy(update={"serpapi_api_key": SecretStr("key")})
    stale = hidden(admin.get(f"/audit/{NAME}")) | {"form": "start"}
    write_docket(samples=50)
    assert "since you saw the price" in admin.post(f"/audit/{NAME}", data=stale).text
    form = hidden(admin.get(f"/audit/{NAME}"))
    [path] = {admin.post(f"/audit/{NAME}", data=form).headers["location"] for _ in range(2)}
    restarted = visit(create_app(office.context), cookies=admin.cookies)
    assert "0 of 50 answers" in restarted.get(path).text
    restarted.post(path)
    office.finish_errands()
    assert "<h2>Stopped</h2>" in restarted.get(path).text


def test_the_switch_starts_one_scheduler_which_a_restart_resumes(office, admin, idle_errands):
    settings = office.context.settings

    def running():
        return sum(audit_status(settings, key).goes_on for key, _ in errands_of(settings))

    for _ in range(2):
        admin.post("/schedule", data={"do": "on"})
    admin.post("/budget", data={"budget": "$1,500"})
    assert (load_settings().searches_per_month, running()) == (100_000, 1)
    assert "Scheduled audits are running" in admin.get("/schedule").text
    idle_errands.append(True)
    office.finish_errands()
    idle_errands.clear()
    assert "nothing is running them" in admin.get("/schedule").text
    with open_server(office.context, "127.0.0.1", 0):
        assert running() == 1
    admin.post("/schedule", data={"do": "off"})
    assert (monitoring_is_on(office.context.store), running()) == (False, 0)


def test_no_second_scheduler_starts_beside_a_daemon(office, admin):
    scheduler.mark_daemon(office.context.settings)
    admin.post("/schedule", data={"do": "on"})
    assert "Scheduled audits are running" in admin.get("/schedule").text
    assert not office.threads


def test_a_link_opens_one_dossier_until_it_is_withdrawn_or_expires(world):
    add_account(world, "Ada", "admin", LARKSPUR)
    app = create_app(world.context)
    admin, outsider = visit(app, "Ada"), visit(app)
    pages = [admin.post(f"/share/{NAME}", data={"label": "Counsel", "days": "1"}) for _ in "ab"]
    first, second = (re.search(r"/shared/[\w-]+", page.text)[0] for page in pages)
    opened = outsider.get(first)
    assert NAME in opened.text and not re.search('<form|href="/|Quillon', opened.text)
    assert outsider.get(f"/dossier/{NAME}").status_code == 401
    link_id = re.search(r'name="link_id" value="(\w+)"', pages[0].text)[1]
    admin.post(f"/revoke/{NAME}", data={"link_id": link_id})
    assert (outsider.get(first).status_code, outsider.get(second).status_code) == (404, 200)
    world.date += dt.timedelta(days=1)
    assert outsider.get(second).status_code == 404


def test_a_viewer_downloads_their_clients_files_and_no_costs(world):
    add_account(world, "Bo", "viewer", LARKSPUR)
    client = visit(create_app(world.context), "Bo")
    paths = re.findall(r'href="(/download/[^"]+)"', client.get(f"/share/{NAME}").text)
    files = {path.split("/")[2]: path for path in reversed(paths)}
    table = client.get(files["csv"]).text
    assert FOUNDED in table and "Quillon" not in table
    assert client.get(files["pdf"]).content.startswith(b"%PDF-")
    assert "SHA256SUMS" in zipfile.ZipFile(io.BytesIO(client.get(files["pack"]).content)).namelist()
    assert client.get(f"/download/csv/{NAME}?table=spend").status_code == 404


def test_a_removed_client_is_neither_edited_nor_paid_for(world):
    (world.context.store.folder.dockets / "larkspur-solar.yaml").unlink()
    client = unlocked(world.context)
    for page in ("details", "audit", "paste", "lookalikes"):
        form = {"form": {"audit": "start", "lookalikes": "accept"}.get(page, page)}
        assert "has been removed" in client.post(f"/{page}/{NAME}", data=form).text, page
    assert (world.searches, list(errands_of(world.context.settings))) == (0, [])


def test_a_recheck_is_priced_from_the_dossier_and_run_apart(world, monkeypatch):
    asked, item_id = [], world.finding().finding_id
    monkeypatch.setattr(runs, "run_recheck", lambda run, item: asked.append((run.permit, item)))
    client, path = unlocked(world.context), f"/recheck/{item_id}"
    assert path in client.get(f"/dossier/{NAME}").text
    assert "It costs $" in client.get(path).text and not asked
    with errands_in_threads(monkeypatch):
        progress = client.post(path).headers["location"]
    assert asked == [(live_for([LARKSPUR]), item_id)]
    assert "<h2>Finished</h2>" in client.get(progress).text


def test_the_demo_is_built_apart_and_shown_until_it_is_left(office, _audited, monkeypatch):
    def build(settings, _folder, command):
        shutil.copytree(_audited[0], settings.data / command)
        for name in (DEMO_MARKER, "dossier.html"):
            (settings.data / command / name).touch()

    monkeypatch.setattr(errands, "_run_command", build)
    client = visit(create_app(office.context))
    path = client.post("/demo").headers["location"]
    office.finish_errands()
    assert "Open the demo" in client.get(path).text
    client.post("/demo")
    assert "Leave the demo" in client.get("/dossier/quillon-bakery").text
    assert "Welcome to Grounds" in visit(client.app).get("/").text
    client.post("/demo/leave")
    assert "Welcome to Grounds" in client.get("/").text
