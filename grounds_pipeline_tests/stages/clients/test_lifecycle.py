import gzip
import json
import sqlite3
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import duckdb
import pytest
from dagster import AssetKey

from grounds_pipeline.audit.capture.plan import observation_id, plan_requests
from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.core.records.judgements import Case
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.orchestration.instance import open_instance
from grounds_pipeline.stages.clients import loading, renaming
from grounds_pipeline.stages.clients.belongings import NameTest
from grounds_pipeline.stages.clients.costs import CostRemover
from grounds_pipeline.stages.context import RECORD_ONLY
from grounds_pipeline.stages.divergence import derive_divergence
from grounds_pipeline.stages.findings import derive_findings
from grounds_pipeline.stages.review import derive_review
from grounds_pipeline.storage.access.book import AccessFile
from grounds_pipeline.storage.entityrows import files_holding
from grounds_pipeline.storage.events import EventLog
from grounds_pipeline.storage.folder import DataFolder
from grounds_pipeline.storage.standstill import running
from grounds_pipeline.storage.tables import Tables
from grounds_pipeline.storage.tombstones import erased_form
from grounds_pipeline.watch.alerts import outbox
from grounds_pipeline_tests.stages.clients.conftest import GOING, STAYING, judged_literally
from grounds_pipeline_tests.storage.custody.audits import opened, verify
from grounds_pipeline_tests.support.checking import judge
from grounds_pipeline_tests.support.reviewing import pending
from grounds_pipeline_tests.support.stages import MARKET_STAGES
from grounds_pipeline_tests.support.watch import MINNEAPOLIS, grounds, write_docket

__all__ = ["judge"]
RENAMED = "Boreal Slate"


def every_byte(folder):
    """Each file's name and bytes, and what it holds once it is unpacked."""
    for path in filter(Path.is_file, folder.rglob("*")):
        data = path.read_bytes()
        yield path, path.name.encode() + data
        with suppress(OSError, EOFError):
            yield path, gzip.decompress(data)
        if data.startswith(b"PAR1"):
            yield (
                path,
                repr(duckdb.execute("FROM read_parquet(?)", [str(path)]).fetchall()).encode(),
            )
        elif data.startswith(b"SQLite format"):
            with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
                yield path, "".join(database.iterdump()).encode()


def holding(folder, word):
    found = (path for path, data in every_byte(folder) if word in data.lower())
    return {path.relative_to(folder).parts[0] for path in found}


def standing(name, *, derive=False):
    """What a client is told, with its ids. With `derive`, as the record alone gives it."""
    with opened() as context:
        store, date = context.store, context.clock().date()
        if derive:
            judged_literally(context).permit = RECORD_ONLY
            for stage in MARKET_STAGES:
                stage(context, date, MINNEAPOLIS)
            derive_divergence(context, date)
            derive_review(context, date)
            derive_findings(context)
        query = "SELECT claim_id, verdict, incomplete, evidence_id FROM verdicts WHERE entity = ?"
        findings = store.tables.read_current(Finding, name)
        assert findings
        return (
            store.catalogue.query(f"{query} ORDER BY ALL", [name]).rows,
            [(row.finding_id, row.state, row.seen) for row in findings],
            sorted(item.item_id for item in pending(store, name)),
            [row.entity == name for row in store.history.read(date, entity=name)],
        )


def spent(of=""):
    with opened() as context:
        return context.store.budget.spent(f"month {context.clock():%Y-%m}{of}").searches


def killed(monkeypatch, owner, step, *command, after=0):
    """Run the command until it reaches a step for the first time, or a later one."""
    real, calls = getattr(owner, step), iter(range(after))

    def dying(*arguments, **options):
        if next(calls, None) is None:
            raise OSError("killed")
        return real(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(owner, step, dying)
        assert "killed" in grounds("docket", *command, code=2).stderr


def test_erasing_leaves_no_byte_of_a_client_and_all_of_the_other(agency, monkeypatch):
    places = {"record", "tables", "cache", "dagster", "dockets", "access", "ledger.sqlite"}
    assert holding(agency, b"zephyr") >= places
    before, head, total = standing(STAYING), verify("--offline")["record"]["head"], spent()
    assert "--yes" in grounds("docket", "erase", GOING, code=2).stderr
    with running(DataFolder(agency)):
        assert "in progress" in grounds("docket", "erase", GOING, "--yes", code=2).stderr
    grounds("docket", "rename", GOING, RENAMED)
    (agency / "notes.txt").write_text(f"Call {GOING}.")

    command = ("erase", RENAMED, "--yes")
    killed(monkeypatch, EventLog, "erase", *command, after=1)
    killed(monkeypatch, EventLog, "forget", *command)
    killed(monkeypatch, Tables, "write", *command, after=3)
    assert standing(STAYING) == before
    assert "notes.txt still names it" in grounds("docket", *command).stderr

    assert holding(agency, b"zephyr") == {"notes.txt"}
    assert holding(agency, b"boreal") == holding(agency, b"its secret") == set()
    assert "was erased on" in grounds("docket", *command).stdout
    record = verify("--offline", "--head", head)["record"]
    assert record["erased"] and record["kept_head_at"]
    assert (spent(), spent(f" of {RENAMED}")) == (total, 0)
    assert AccessFile(DataFolder(agency)).read().users["bo"].clients == ()
    assert standing(STAYING, derive=True) == before
    with opened() as context:
        digests = [e.alert.text for e in outbox.waiting(context.store) if e.alert.kind == "digest"]
        assert digests == [f"{STAYING}: 2 answered."]
        assert any(
            e.body["purpose"] == "evidence" for e in context.store.events.find("call", entity="")
        )
    with open_instance(load_settings()) as instance:
        (run,) = instance.get_runs()
        assert run.run_config["resources"]["work"]["config"]["entities"] == [STAYING]
        assert instance.all_logs(run.run_id)
        made = instance.get_latest_materialization_event(AssetKey("findings")).asset_materialization
        assert [row.data["entity"] for row in made.metadata["preview"].records] == [STAYING]


def test_erasing_takes_the_judgements_that_name_no_one_and_leaves_those_in_use(judge):
    own, shared = (
        Case(claim=claim, texts=("A page.",)) for claim in ("It was fined.", "It rains.")
    )

    def asked(name, *cases):
        judge.batches.clear()
        with opened() as context:
            context.models(Docket(name=name), context.clock().date(), "").judge.judge(cases)
        return judge.cases

    write_docket(GOING)
    assert (asked(GOING, own, shared), asked(STAYING, shared)) == ([own, shared], [])
    grounds("docket", "erase", GOING, "--yes")
    assert asked(STAYING, own, shared) == [own]


def test_an_entry_that_is_blanked_without_an_erasure_is_damage(agency):
    (path,) = (agency / "record/events").iterdir()
    lines = path.read_bytes().split(b"\n")
    at = next(n for n, line in enumerate(lines) if line.startswith(b'{"kind":"finding_decision"'))
    path.write_bytes(b"\n".join([*lines[:at], erased_form(lines[at]), *lines[at + 1 :]]))
    (problem,) = verify("--offline", code=1)["record"]["problems"]
    assert "no erasure lists it" in problem["what"]


def asked(name):
    with opened() as context:
        plan = plan_requests(context.dockets.named(name), context.clock().date())
        return [(observation_id(request), request.probe.probe_id) for request in plan]


def test_a_renamed_client_keeps_its_history_ids_and_accounts(agency, monkeypatch):
    before, plan, used = standing(GOING), asked(GOING), spent(f" of {GOING}")
    head = verify("--offline")["record"]["head"]
    assert "already in" in grounds("docket", "rename", GOING, STAYING, code=2).stderr
    killed(monkeypatch, renaming, "write_atomically", "rename", GOING, RENAMED)
    killed(monkeypatch, Tables, "write", "rename", GOING, RENAMED, after=3)
    grounds("docket", "rename", GOING, RENAMED)

    assert standing(RENAMED) == before
    for path in agency.glob("ledger.sqlite*"):
        path.unlink()
    assert standing(RENAMED, derive=True) == before
    with opened() as context:
        assert not list(files_holding(context.store, GOING))
    assert (asked(RENAMED), spent(f" of {RENAMED}")) == (plan, used)
    verify("--offline", "--head", head)
    book = AccessFile(DataFolder(agency)).read()
    assert (book.users["bo"].clients, book.links["x"].entity) == ((RENAMED,), RENAMED)
    assert RENAMED in grounds("docket", "add", GOING, code=2).stderr
    write_docket(GOING)
    assert "was renamed" in grounds("docket", "list", code=2).stderr


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_removed_client_leaves_the_queues_and_its_report_opens(agency, by_hand):
    def queued():
        with opened() as context:
            return {item.entity for item in pending(context.store)}

    assert queued() == {GOING, STAYING}
    if by_hand:
        next(agency.glob("dockets/gr*")).unlink()
    else:
        grounds("docket", "remove", GOING)
        with opened() as context:
            assert GOING not in {entry.alert.entity for entry in outbox.waiting(context.store)}
    assert queued() == {STAYING}
    assert GOING not in grounds("findings", "list", "--format", "csv").stdout
    assert "no docket named" in grounds("audit", GOING, "--yes", code=2).stderr
    grounds("report", GOING.lower(), "--out", "left.html")
    assert f"{GOING} was fined" in Path("left.html").read_text()
    grounds("docket", "restore", GOING, code=2 * by_hand)
    assert (GOING in queued()) != by_hand


def test_a_handover_loads_elsewhere_without_costs_or_other_clients(agency, monkeypatch):
    grounds("docket", "rename", GOING, RENAMED)
    before = standing(RENAMED)
    grounds("docket", "handover", RENAMED, "--out", "out.zip")
    with zipfile.ZipFile("out.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    everything = b"".join(files.values()).lower()
    assert not any(word in everything for word in (b"quillfeather", b"agency.example", b": 777"))
    assert everything.count(b'"cost_usd"') == everything.count(
        b'"cost_usd": 0.0,'
    ) + everything.count(b'"cost_usd": 0.0}')
    assert "already a client" in grounds("docket", "load", "out.zip", code=2).stderr

    monkeypatch.setenv("GROUNDS_DATA", str(agency.with_name("elsewhere")))
    with zipfile.ZipFile("edited.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data.replace(b"It is false.", b"It is true."))
    assert "does not match its hash" in grounds("docket", "load", "edited.zip", code=2).stderr
    killed(monkeypatch, loading, "derive_findings", "load", "out.zip")
    grounds("docket", "load", "out.zip")
    verify("--offline")
    assert standing(RENAMED) == standing(RENAMED, derive=True) == before
    assert spent() == 0
    with opened() as context:
        assert context.dockets.named(RENAMED).cadence == "manual"


def test_a_price_inside_a_response_is_taken_out_and_its_hash_follows():
    said = {"cost": 0.004, "tasks": [{"cost": 0.004, "result": [{"cost": "$9 a month"}]}]}
    costs, body = CostRemover(), json.dumps(said).encode()
    clean = costs.response(body)
    assert json.loads(clean) == {"tasks": [{"result": [{"cost": "$9 a month"}]}]}
    assert costs.value({"body_sha256": sha256(body)}) == {"body_sha256": sha256(clean)}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("https://www.acmetile.example/a", True),
        ("ACME-TILE's roof", True),
        ("Acme Tile Works was sued.", False),
        ("Acme Tiles", False),
        ("Acme Tile Works beat Acme Tile.", True),
    ],
)
def test_a_name_is_told_from_another_clients(text, named):
    assert NameTest(["Acme Tile"], ["Acme Tile Works", "Acme"])(text) is named


def test_a_client_that_was_never_audited_is_renamed_and_erased_without_trace():
    folder = write_docket("Zephir Tiles").parent.parent
    grounds("docket", "rename", "zephir-tiles", GOING)
    assert holding(folder, b"zephir tiles") == {"dockets"}  # In its own question.
    assert "Did you mean" in grounds("docket", "erase", "Zephyr", "--yes", code=2).stderr
    grounds("docket", "erase", GOING, "--yes")
    assert holding(folder, b"zeph") == set()
