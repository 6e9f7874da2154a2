"""Two synthetic clients that share a page and a search, audited through Dagster."""

import datetime as dt
import shutil

import pytest

from grounds_pipeline.audit.judge.cache import CachedJudge
from grounds_pipeline.audit.judge.models import Models
from grounds_pipeline.core.records.findings import Finding, State
from grounds_pipeline.core.records.verdicts import Verdict
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.orchestration.runs import run_audit
from grounds_pipeline.stages.findings import catch_up, decide_finding
from grounds_pipeline.storage.access.book import AccessFile, DossierLink, User
from grounds_pipeline.storage.memory import StoredMemory
from grounds_pipeline.watch.alerts import outbox
from grounds_pipeline.watch.alerts.compose import compose
from grounds_pipeline.watch.review.decisions import decide
from grounds_pipeline_tests.storage.custody.audits import Literal, opened
from grounds_pipeline_tests.support.kinds import KEYWORDS
from grounds_pipeline_tests.support.loopback import Reply, serve
from grounds_pipeline_tests.support.providers import FakeSerpApi
from grounds_pipeline_tests.support.reviewing import pending
from grounds_pipeline_tests.support.watch import write_docket

GOING, STAYING = "Größer Zephyr Tiles", "Quillfeather Roofing"
SHARED = "Brightmoor Energy is the largest installer."


def judged_literally(context):
    """The judge's answers are kept in the record, as a real one's are."""
    judge = CachedJudge(Literal(), StoredMemory(context.store.events))
    context.models = lambda *_: Models(judge, KEYWORDS)
    return context


@pytest.fixture(scope="session")
def _agency(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agency") / "data"
    pages = {"/zephyr": GOING, "/quill": STAYING}
    pages = {path: f"{name} was founded in 2014." for path, name in pages.items()}
    pages["/guide"] = SHARED

    def page(request):
        body = f"<html><body><h1>About</h1><p>{pages.get(request.path)}</p><p>Crews fit roofs.</p>"
        body += "</body></html>"
        return body if request.path in pages else Reply("", 404)

    with pytest.MonkeyPatch.context() as patch, serve(page) as site, FakeSerpApi() as serpapi:

        def answer(request):
            name, path = (GOING, "/zephyr") if GOING in request.query["q"] else (STAYING, "/quill")
            own, guide = [site.url + path], [site.url + "/guide"]
            return [(pages[path], own), (f"{name} was fined $250,000.", own), (SHARED, guide)]

        serpapi.answer = answer
        serpapi.export(patch)
        patch.chdir(folder.parent)
        patch.setenv("GROUNDS_DATA", str(folder))
        patch.setenv("GROUNDS_ALLOW_HOSTS", "127.0.0.1")
        probes = [{"question": "Has {name} been fined?", "family": "adverse"}]
        caps = {"searches_per_month": 777}
        write_docket(GOING, probes=probes, caps=caps, recipients="ana@agency.example", samples=2)
        write_docket(STAYING, samples=2)
        with opened() as context:
            run_audit(judged_literally(context), context.dockets.current)
            _add_what_people_did(context)
    return folder


def _add_what_people_did(context):
    store, now = context.store, context.clock()
    for name in (GOING, STAYING):
        (item,) = (item for item in pending(store, name) if "founded" in item.text)
        decide(store, item, Verdict.UNVERIFIABLE, reviewer="Ada", why="Unclear.", now=now)
        catch_up(context)
        (finding,) = store.tables.read_current(Finding, name)
        decide_finding(context, finding.finding_id, State.CONFIRMED, "Ada", "It is false.")
    lines = [f"{GOING}: 2 answered.", "- Said: its secret", f"{STAYING}: 2 answered."]
    outbox.queue(store, [compose("digest", "old", "The week", lines)], now.date())
    with AccessFile(store.folder).changing() as book:
        book.users["bo"] = User(name="bo", role="viewer", clients=(GOING,), password_hash="")
        later = now + dt.timedelta(days=9)
        book.links["x"] = DossierLink(
            link_id="x", entity=GOING, label="Board", made_by="bo", expires_at=later
        )


@pytest.fixture
def agency(_agency):
    return shutil.copytree(_agency, load_settings().data)
