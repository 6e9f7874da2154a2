"""A person's verdict is the verdict, in every table, on every date that holds its evidence."""

import itertools
import shutil
import threading

import pytest
from click.testing import CliRunner

from grounds_pipeline.audit.verdicts.review import after_review
from grounds_pipeline.audit.verdicts.scores import integrity_of
from grounds_pipeline.cli import main
from grounds_pipeline.cli.summary import print_summary
from grounds_pipeline.core.records.findings import State
from grounds_pipeline.core.records.reviews import ReviewDecision
from grounds_pipeline.core.records.verdicts import DEFECTS, ClaimVerdict, Verdict
from grounds_pipeline.stages.checks import every_defect_has_a_trail, market_faults
from grounds_pipeline.stages.context import open_context
from grounds_pipeline.stages.divergence import derive_divergence
from grounds_pipeline.stages.findings import decide_finding, derive_findings
from grounds_pipeline.stages.review import derive_review
from grounds_pipeline.stages.trends import compare_months
from grounds_pipeline.watch.review.decisions import precision
from grounds_pipeline_tests.support.evidence import make_claim, make_verdict
from grounds_pipeline_tests.support.monitored import (
    HARMLESS,
    NAME,
    SUED,
    day,
    docket_of,
    examination_of,
    monitored,
)
from grounds_pipeline_tests.support.reviewing import pending

MARKET = docket_of(1).markets[0].key
TABLES = ("verdicts", "scores", "claim_clusters", "divergence_clusters", "findings", "allegations")


@pytest.fixture
def world(tmp_path):
    with monitored(tmp_path / "data", docket_of(1, samples=2)) as world:
        yield world


def contents(world):
    return {table: world.sql(f"FROM {table} ORDER BY ALL") for table in TABLES}


@pytest.mark.parametrize("machine", ["UNVERIFIABLE", "GROUNDED"])
def test_a_claim_overturned_to_a_defect_is_a_finding(world, machine):
    world.verdict_of = lambda _: machine
    world.audit(1, SUED)
    assert world.findings() == []
    assert world.review(SUED, "CONFLATED")
    [finding], [allegation] = world.findings(), world.allegations()
    assert (finding.verdict, finding.state, finding.cause) == ("CONFLATED", "open", "lookalike")
    assert (allegation.allegation_id, allegation.backing) == (finding.finding_id, "refuted")
    assert allegation.grounds.startswith("Refuted. A person changed")
    assert "published about another company" in finding.note
    assert world.sql("SELECT defects, defect_score, integrity FROM scores") == [(2, 1, 0)]
    assert world.sql("SELECT DISTINCT verdict FROM replaced_verdicts") == [(machine,)]
    assert market_faults(world.context.store, day(1), MARKET) == []


def test_another_defect_replaces_the_first_and_the_queue_keeps_the_machines(world, capsys):
    world.verdict_of = lambda _: "CONTRADICTED"
    world.audit(1, SUED)
    world.review(SUED, "UNSOURCED")
    [finding], store = world.findings(), world.context.store
    print_summary(store, docket_of(1), day(1))
    said = capsys.readouterr().out
    assert "2 UNSOURCED" in said
    assert "A person reviewed the evidence" in finding.note
    for word in ("CONTRADICTED", "automated", "Ada", "page 2", "It is not so"):
        assert word not in said + finding.note
    assert world.allegations()[0].backing == "none_found"

    derive_review(world.context, day(1))
    [(verdict, reason)] = world.sql("SELECT verdict, reason FROM review_queue")
    assert (verdict, "It is not so" in reason) == ("CONTRADICTED", True)
    assert precision(store).sampled_verdicts[:2] == (0, 1)


def test_a_decision_gives_what_a_backfill_would_and_can_be_taken_back(tmp_path):
    other = docket_of(1, name="Yarrow Tile", aliases=(), collisions=())
    with monitored(tmp_path / "data", docket_of(), other) as world:
        for number in (31, 32):
            world.audit(number, SUED, HARMLESS)
        before, judged = contents(world), len(world.judge.cases)
        assert world.verdicts(SUED, 31)[0].entity == NAME
        world.review(SUED, "GROUNDED", 31)
        corrected = contents(world)
        assert len(world.judge.cases) == judged
        changed = (
            "SELECT entity, count(*) FROM verdicts WHERE verdict != machine_verdict GROUP BY 1"
        )
        assert world.sql(changed) == [(NAME, 4)]
        [months] = compare_months(world.context.store, NAME, day(31), day(32))
        assert (months.earlier.integrity, months.later.integrity) == (1, 1)

        for date, market in world.context.store.events.partitions("capture"):
            world.derive_market(date, market)
            derive_divergence(world.context, date)
        derive_findings(world.context)
        assert contents(world) == corrected
        world.review(SUED, "UNSOURCED", 31)
        assert contents(world) == before


def test_an_agreement_writes_no_partition(world, monkeypatch):
    world.audit(1, SUED)
    tables, written = world.context.store.tables, []
    monkeypatch.setattr(tables, "write", lambda model, *_, **__: written.append(model.table))
    monkeypatch.setattr(tables, "write_current", lambda model, *_: written.append(model.table))
    assert world.review(SUED, "UNSOURCED")
    assert written == ["review_decisions"]


class Killed(BaseException):
    pass


def test_a_kill_between_writes_is_finished_by_the_next_derivation(world, monkeypatch):
    world.audit(1, SUED)
    expected = {"UNSOURCED": contents(world)}
    world.review(SUED, "STALE")
    expected["STALE"] = contents(world)
    tables, write = world.context.store.tables, world.context.store.tables._write
    for fatal, verdict in zip((2, 4, 5, 6), itertools.cycle(expected)):
        calls = itertools.count()

        def dying(*arguments, calls=calls, fatal=fatal):
            if next(calls) == fatal:
                raise Killed
            return write(*arguments)

        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(tables, "_write", dying)
            world.review(SUED, verdict)
        assert "markets_left_out" not in derive_divergence(world.context, day(1))
        derive_findings(world.context)
        assert contents(world) == expected[verdict]
    replaced = "FROM replaced_verdicts ORDER BY ALL"
    told = world.sql(replaced)
    assert len(told) == 2 * 5  # Two claims, each changed five times.
    shutil.rmtree(world.context.store.folder.tables)
    world.derive_market(day(1), MARKET)
    assert world.sql(replaced) == told


def test_a_decision_waits_for_no_audit_and_is_applied_when_that_ends(world):
    world.audit(1, SUED)
    leased, decided = threading.Event(), threading.Event()

    def audit():
        with open_context(world.context.settings) as other, other.leasing([(day(1), MARKET)]):
            leased.set()
            decided.wait(20)

    thread = threading.Thread(target=audit)
    thread.start()
    leased.wait(20)
    applied = world.review(SUED, "STALE")
    decided.set()
    thread.join()
    assert (applied, world.findings()[0].verdict) == (False, "UNSOURCED")
    derive_findings(world.context)
    assert world.findings()[0].verdict == "STALE"


def test_a_damaged_old_file_stops_no_audit(world, caplog):
    world.audit(1, SUED)
    world.review(SUED, "STALE")
    (world.context.store.folder.tables / ".corrections").unlink()
    world.context.store.tables.path(ClaimVerdict, day(1), MARKET).write_bytes(b"cut")
    world.audit(2, SUED)
    assert (world.findings()[0].date, world.findings()[0].verdict) == (day(2), "STALE")
    assert "could not be carried" in caplog.text


def test_only_a_recorded_decision_stands_in_for_a_trail(world):
    world.verdict_of = lambda _: "UNVERIFIABLE"
    world.audit(1, SUED)
    store = world.context.store
    forged = [row.model_copy(update={"verdict": Verdict.STALE}) for row in world.verdicts(SUED)]
    store.tables.write(ClaimVerdict, day(1), MARKET, forged)
    assert len(every_defect_has_a_trail(store, day(1), MARKET)) == 2


def test_every_overturn_leaves_a_row_that_the_scores_can_count():
    claim, labels = make_claim(), (None, "supported", "partial", "unsupported", "contradicted")
    for was, now, support in itertools.product(Verdict, Verdict, labels):
        decision = ReviewDecision.model_construct(verdict=now, support=support)
        row = after_review(make_verdict(was, claim), examination_of(claim, "GROUNDED"), decision)
        assert (row.verdict, row.machine_verdict) == (now, was)
        if row.overturned:
            assert row.is_defect == bool(row.defect_weight) == bool(row.cause) == (now in DEFECTS)
            score = integrity_of([row])
            assert score.decided == score.supported + score.partial + score.opposed + score.silent
            assert not score.decided or now in {*DEFECTS, Verdict.GROUNDED}


def test_a_claim_that_was_never_queued_is_overturned_by_its_id(world):
    world.audit(1, HARMLESS)
    claim_id, data = world.verdicts(HARMLESS)[0].claim_id, str(world.context.settings.data)

    def review(*arguments):
        return CliRunner().invoke(main, ["review", *arguments, "--data", data])

    assert "Not queued." in review("show", claim_id[:8]).output
    refused = review(
        "overturn", claim_id, "--to", "miscited", "--sources", "supported", "--why", "x"
    )
    assert refused.exit_code == 2
    assert review("overturn", claim_id.upper(), "--to", "stale", "--why", "Old.").exit_code == 0
    assert [(f.verdict, f.cause) for f in world.findings()] == [("STALE", "publisher")]
    assert pending(world.context.store) == []
    assert "decided STALE: Old." in review("show", claim_id).output
    assert review("export").exit_code == 0


def test_a_dismissed_finding_is_marked_in_the_terminal_and_leaves_the_queue(world, capsys):
    world.audit(1, SUED)
    derive_review(world.context, day(1))
    store, finding_id = world.context.store, world.findings()[0].finding_id
    for state, marks, waiting in ((State.DISMISSED, "dd", 0), (State.CONFIRMED, "!!", 1)):
        decide_finding(world.context, finding_id, state, "Ada", "Known.")
        print_summary(store, docket_of(1), day(1))
        said = capsys.readouterr().out
        assert marks in said.split()
        assert ("2 UNSOURCED (2 dismissed)" in said) == (not waiting)
        assert (len(pending(store)), world.allegations()[0].state) == (waiting, state)
