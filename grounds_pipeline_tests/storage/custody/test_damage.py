"""A stored file that is cut, altered or deleted is named, and mended if it can be."""

import json
import shutil
from pathlib import Path

import duckdb
import pytest

from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.findings import Decision
from grounds_pipeline.core.records.verdicts import ClaimVerdict
from grounds_pipeline.orchestration.runs import run_audit
from grounds_pipeline.stages.context import live_for
from grounds_pipeline.stages.divergence import derive_divergence
from grounds_pipeline.stages.examinations import derive_examinations
from grounds_pipeline.stages.findings import derive_findings
from grounds_pipeline.stages.observations import derive_observations
from grounds_pipeline.stages.verdicts import derive_verdicts
from grounds_pipeline.storage import checksums
from grounds_pipeline.watch.alerts import outbox
from grounds_pipeline_tests.release.conftest import said  # noqa: F401
from grounds_pipeline_tests.storage.custody.audits import opened, verify
from grounds_pipeline_tests.support.checking import judge  # noqa: F401
from grounds_pipeline_tests.support.watch import ABOUT, MINNEAPOLIS, NAME, grounds, sql

FINDINGS = "SELECT entity, finding_id, state, verdict, seen FROM findings ORDER BY ALL"
DAMAGED = f"SELECT damaged, next_step FROM findings WHERE entity = '{NAME}'"


def named():
    return {problem["where"] for problem in verify("--offline", code=1)["record"]["problems"]}


def file_of(table):
    return min(Path("data/tables", table).rglob("*.parquet"))


def cut(path):
    path.write_bytes(path.read_bytes()[:200])


def rewrite(path, query):
    duckdb.execute(f"COPY ({query.format(path)}) TO 'edited.parquet'")
    shutil.move("edited.parquet", path)


def edit_a_verdict():
    query = "SELECT * REPLACE (replace(verdict, 'UNSOURCED', 'STALE') AS verdict) FROM '{}'"
    rewrite(path := file_of("verdicts"), query)
    return path


@pytest.mark.usefixtures("judge")
def test_whatever_is_derived_is_named_and_mended_in_a_folder_with_any_name(audited, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").resolve()))
    before = sql(FINDINGS), sql("SELECT claim_id, verdict FROM verdicts ORDER BY ALL")
    broken = [*map(file_of, ("claims", "findings", "samples", "scores")), edit_a_verdict()]
    broken += [Path("data", name) for name in ("ledger.sqlite", "grounds.duckdb")]
    for path in (broken[0], broken[1], *broken[-2:]):
        cut(path)
    shutil.rmtree(broken[2].parent)
    rewrite(broken[3], "FROM '{}' OFFSET 1")
    broken += [shutil.copy(file_of("sources"), file_of("sources").with_name("a copy.parquet"))]
    (audited / "FORMAT").write_text("")
    expected = {"FORMAT", *(str(path.relative_to("data")) for path in broken)}
    assert named() == expected
    checks = json.loads(grounds("doctor", "--format", "json", code=1).stdout)
    assert len([c for c in checks if c["name"] == "stored files"]) == len(expected)

    odd = audited.rename(audited.with_name("""Who? *[a] #1 100%25 it's "so" {x} $y"""))
    monkeypatch.setenv("GROUNDS_DATA", str(odd))
    grounds("backfill")
    verify("--offline")
    assert (sql(FINDINGS), sql("SELECT claim_id, verdict FROM verdicts ORDER BY ALL")) == before
    assert sql("FROM replaced_verdicts WHERE verdict = 'STALE'") == []
    assert sql("FROM spend")
    assert (odd / "dagster/history/runs.db").exists()
    for out in ("client.duckdb", "tables.csv"):
        grounds("export", NAME, "--out", odd / out)
    with duckdb.connect(odd / "grounds.duckdb", read_only=True) as client:
        assert client.execute("SELECT count(*) FROM verdicts").fetchall() == [(len(before[1]),)]
    assert {path.name for path in Path().iterdir()} == {odd.name, "cache"}


@pytest.mark.usefixtures("judge")
def test_an_audit_of_one_client_mends_yesterdays_tables_for_all_and_says_so(audited, watch):
    rows = "SELECT claim_id, verdict FROM verdicts WHERE date = (SELECT min(date) FROM verdicts)"
    before, ids = sql(f"{rows} ORDER BY ALL"), sql("SELECT finding_id FROM findings ORDER BY ALL")
    broken = list(map(file_of, ("observations", "examinations", "verdicts", "samples", "findings")))
    for path in broken:
        cut(path)
    with opened(days=1) as context:
        context.permit = live_for(dockets := [context.dockets.named(NAME)])
        run_audit(context, dockets)
        said = "\n".join(entry.alert.text for entry in outbox.waiting(context.store))
    assert said.count("was damaged, and was derived again") == len(broken)
    assert sql(f"{rows} ORDER BY ALL") == before
    assert sql("SELECT finding_id FROM findings ORDER BY ALL") == ids


def test_an_edited_verdict_reaches_no_dossier_pack_or_export(audited):
    finding, path = sql(FINDINGS)[0]["finding_id"], edit_a_verdict()
    assert path.name in grounds("report", NAME, "--out", "a.html", code=2).stderr
    assert path.name in grounds("export", "pack", finding, code=2).stderr
    assert path.name in grounds("export", NAME, "--out", "a.csv", code=1).stderr
    with opened() as context, pytest.raises(OSError, match="backfill"):
        context.store.tables.write(ClaimVerdict, context.clock().date(), MINNEAPOLIS, [], entity="")


def test_deleted_findings_do_not_read_as_none(audited):
    file_of("findings").unlink()
    assert "is missing" in grounds("findings", "list", code=2).stderr


def test_a_write_that_stops_halfway_is_no_damage(audited, monkeypatch):
    note = checksums.Checksums._note

    def stop_at_the_last_step(self, path, *states):
        if len(states) == 1:
            raise KeyboardInterrupt
        note(self, path, *states)

    monkeypatch.setattr(checksums.Checksums, "_note", stop_at_the_last_step)
    with opened() as context, pytest.raises(KeyboardInterrupt):
        context.store.tables.write(ClaimVerdict, context.clock().date(), MINNEAPOLIS, [])
    verify("--offline")


def test_a_decision_that_a_kill_kept_out_of_the_findings_shows_at_the_next_look(audited):
    finding = sql(FINDINGS)[0]
    with opened() as context:
        now = context.clock()
        made = Decision(state="dismissed", who="A", why="So.", at=now)
        place = {"date": now.date(), "entity": finding["entity"]}
        context.store.events.append(
            [Event.of("finding_decision", finding["finding_id"], made, **place)]
        )
    assert sql(FINDINGS)[0]["state"] == "dismissed"


def derive_again():
    with opened(days=5) as context:
        ((date, market),) = context.store.events.partitions("capture")
        derive_observations(context, date, market)
        derive_examinations(context, date, [market])
        derive_verdicts(context, date, market)
        derive_divergence(context, date)
        derive_findings(context)


@pytest.mark.usefixtures("judge")
@pytest.mark.parametrize(
    "lost",
    [
        f"SELECT '{sha256(ABOUT.encode())}' AS hash",
        "SELECT searches->>'$[0].body_sha256' AS hash FROM examinations JOIN findings f "
        f"USING (claim_id) WHERE f.entity = '{NAME}'",
        f"SELECT receipts->>'$[0].body_sha256' AS hash FROM observations WHERE entity = '{NAME}'",
    ],
    ids=["page", "search", "answer"],
)
def test_a_finding_whose_evidence_is_lost_is_kept_and_marked_until_that_is_back(audited, lost):
    before, digest = sql(FINDINGS), sql(lost)[0]["hash"]
    path = next(audited.glob(f"record/blobs/*/{digest}"))
    away = path.rename("backup")
    derive_again()
    assert sql(FINDINGS) == before
    (row,) = sql(DAMAGED)
    assert (row["damaged"], digest in row["next_step"]) == (True, True)
    away.rename(path)
    derive_again()
    assert (sql(FINDINGS), sql(DAMAGED)[0]["damaged"]) == (before, False)


@pytest.mark.usefixtures("said")
def test_the_releases_folder_is_whole_and_an_edit_shows_once_it_has_been_opened():
    verify("--offline")
    path = file_of("verdicts")
    whole = path.read_bytes()
    cut(path)
    assert named() == {str(path.relative_to("data"))}
    path.write_bytes(whole)
    grounds("findings", "list")
    verify("--offline")
    rewrite(path, "FROM '{}' OFFSET 1")
    assert named() == {str(path.relative_to("data"))}
