"""The review queue, on verdicts about a synthetic company."""

import datetime as dt
import json
from collections import Counter

import pytest
from click.testing import CliRunner

from grounds_pipeline.audit.capture.pages import keep_fetch
from grounds_pipeline.audit.judge.evaluation.labelled import read_labelled
from grounds_pipeline.cli import main
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.records.answers import Reference
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.evidence import Fetch
from grounds_pipeline.core.records.reviews import ReviewItem
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Verdict
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.stages import review as stage
from grounds_pipeline.stages.context import open_context
from grounds_pipeline.watch.review import decisions as review
from grounds_pipeline_tests.support.evidence import NOW, make_claim, make_verdict
from grounds_pipeline_tests.support.reviewing import pending

MONDAY = dt.date(2026, 3, 2)
SUED = "Larkspur Solar was sued by the state."
PAGE, WALLED = "https://news.example/solar", "https://paper.example/solar"


@pytest.fixture
def context():
    with open_context(Settings()) as context:
        yield context


@pytest.fixture
def no_sample(monkeypatch):
    monkeypatch.setattr(stage, "WEEKLY_SAMPLE", 0)


def ruled(verdict, text=SUED, *cites, adverse=True, observation_id="answer", **fields):
    claim = make_claim(text, *cites, adverse=adverse, observation_id=observation_id)
    return claim, make_verdict(verdict, claim, **fields)


def audit(context, offset, *pairs, derive=True):
    date = MONDAY + dt.timedelta(days=offset)
    for at, model in enumerate((Claim, ClaimVerdict)):
        rows = [pair[at].model_copy(update={"date": date}) for pair in pairs]
        context.store.tables.write(model, date, "Minneapolis", rows)
    return stage.derive_review(context, date)["review_queue"] if derive else None


def waiting(context):
    return [(item.text, item.verdict, *item.triggers) for item in pending(context.store)]


def decide(context, text, verdict=None, **fields):
    item = next(item for item in pending(context.store) if item.text == text)
    usual = {"reviewer": "Ada", "why": "I read it.", "now": NOW}
    return review.decide(context.store, item, Verdict(verdict or item.verdict), **usual | fields)


def test_borderline_verdicts_and_adverse_claims_of_any_verdict_are_queued(context, no_sample):
    audit(
        context,
        0,
        ruled("GROUNDED", "It is plain.", adverse=False),
        ruled("UNSOURCED", "It is plain, and unsourced.", adverse=False),
        ruled("MISCITED", "It is doubtful.", adverse=False, needs_review=True),
        ruled("GROUNDED", "It was fined."),
        ruled("UNSOURCED", needs_review=True),
    )
    assert waiting(context) == [
        (SUED, "UNSOURCED", "adverse", "borderline"),
        ("It was fined.", "GROUNDED", "adverse"),
        ("It is doubtful.", "MISCITED", "borderline"),
    ]


def test_a_claim_is_queued_once_however_often_it_is_seen_or_derived(context, no_sample):
    twice = [ruled("UNSOURCED"), ruled("UNSOURCED")]
    assert [audit(context, offset, *twice) for offset in (0, 0, 1, 2, 0)] == [1, 1, 0, 0, 1]
    assert len(context.store.events.find("review_item")) == 1


def test_new_evidence_queues_an_accusation_again_but_not_a_grounded_claim(context, no_sample):
    for offset in (0, 1):
        accused = ruled("UNSOURCED", evidence_id=f"a{offset}")
        audit(context, offset, accused, ruled("GROUNDED", "Fined.", evidence_id=f"b{offset}"))
    assert Counter(text for text, *_ in waiting(context)) == {SUED: 2, "Fined.": 1}


def test_a_verdict_that_a_later_derivation_replaced_leaves_the_queue(context, no_sample):
    audit(context, 0, ruled("UNSOURCED"))
    audit(context, 0, ruled("GROUNDED"))
    assert waiting(context) == [(SUED, "GROUNDED", "adverse")]
    assert audit(context, 1, ruled("UNSOURCED")) == 1


def answers(offset, count):
    return [
        ruled(
            "GROUNDED", f"Fact {offset} {n} {part}.", adverse=False, observation_id=f"{offset} {n}"
        )
        for n in range(count)
        for part in "ab"
    ]


def test_each_week_draws_twenty_whole_answers_from_the_week_before(context):
    for offset in range(-8, 0):
        audit(context, offset, *answers(offset, 10), derive=False)
    for offset in (0, 0, 1):
        audit(context, offset, *answers(offset, 10))
    drawn = Counter((i.date, i.observation_id) for i in pending(context.store))
    assert list(drawn.values()) == [2] * 20
    days = {(date - MONDAY).days for date, _ in drawn}
    assert len(days) > 3
    assert days <= set(range(-7, 0))
    assert len(context.store.catalogue.query(f"FROM {ReviewItem.table}").rows) == 40
    audit(context, 7, *answers(7, 10))
    assert len(pending(context.store)) == 80


def test_a_first_week_fills_its_sample_as_answers_come(context):
    assert [audit(context, offset, *answers(offset, 15)) for offset in (0, 1, 2)] == [30, 10, 0]


def test_a_decision_stands_beside_the_verdict_and_carries_over(context, no_sample):
    store = context.store
    audit(context, 0, ruled("UNSOURCED", evidence_id="same"))
    (item,) = pending(store)
    decide(context, SUED, "GROUNDED")
    audit(context, 1, ruled("UNSOURCED", evidence_id="same"))
    assert waiting(context) == []
    query = "SELECT machine_verdict, reviewed_verdict, overturned, reviewer FROM reviewed_verdicts"
    rows = [tuple(row.values()) for row in store.catalogue.query(query).rows]
    assert rows == [("UNSOURCED", "GROUNDED", True, "Ada")] * 2

    review.decide(store, item, Verdict.UNSOURCED, reviewer="Bo", why="Wrong page.", now=NOW)
    assert {row["reviewer"] for row in store.catalogue.query(query).rows} == {"Bo"}
    assert len(store.catalogue.query("FROM review_decisions").rows) == 2


@pytest.mark.parametrize(
    "fields", [{"why": " "}, {"reviewer": ""}, {"why": "x" * 10_001}, {"support": "unsupported"}]
)
def test_an_incomplete_or_contradictory_decision_is_refused(context, fields):
    audit(context, 0, ruled("UNSOURCED"))
    with pytest.raises(InputError):
        decide(context, SUED, "GROUNDED", **fields)
    assert len(waiting(context)) == 1


def test_precision_counts_accusations_and_keeps_the_random_sample_apart(context, monkeypatch):
    assert review.precision(context.store).accusations == (0, 0, None, None, None)
    monkeypatch.setattr(stage, "WEEKLY_SAMPLE", 1)
    audit(context, 0, ruled("UNSOURCED", "0"), ruled("GROUNDED", "right"))
    audit(context, 1, *(ruled("UNSOURCED", str(n), observation_id="b") for n in range(1, 10)))
    for text in (*"0123456", "right"):
        decide(context, text)
    for text, verdict in (("7", "MISCITED"), ("8", "GROUNDED"), ("9", "UNVERIFIABLE")):
        decide(context, text, verdict)
    measured = review.precision(context.store)
    # Wilson's interval for 8 of 10 is 0.49 to 0.94.
    assert measured.accusations == pytest.approx((8, 10, 0.8, 0.49, 0.94), abs=0.02)
    assert (measured.sampled_accusations[:2], measured.sampled_verdicts[:2]) == ((1, 1), (2, 2))


def grounds(*arguments):
    return CliRunner().invoke(main, ["review", *arguments])


def test_the_export_holds_source_text_and_is_what_eval_reads(context, no_sample, tmp_path):
    body = b"Larkspur Solar installs panels across the county. " * 20
    fetch = Fetch(url=PAGE, content_type="text/plain", body_sha256=sha256(body))
    keep_fetch(context.store, "fetch", fetch, body, MONDAY)
    audit(
        context,
        0,
        ruled("UNSOURCED", "upheld", PAGE, f"{PAGE}?utm_source=x"),
        ruled("UNSOURCED", "overturned", PAGE),
        ruled("GROUNDED", "by snippet", Reference(url=WALLED, snippet="It was sued.")),
        ruled("UNSOURCED", "no label", PAGE),
        ruled("UNVERIFIABLE", "read behind a wall", PAGE, WALLED),
    )
    decide(context, "upheld")
    decide(context, "no label", "UNVERIFIABLE")
    for text in ("overturned", "by snippet", "read behind a wall"):
        decide(context, text, "GROUNDED")
    result = grounds("export", "--out", "labels.jsonl")
    assert "Left out 2" in result.stderr
    claims = read_labelled([tmp_path / "labels.jsonl"])
    page = body.decode().strip()
    assert {c.case.claim: (c.label, *c.case.texts) for c in claims} == {
        "upheld": ("unsupported", page),
        "overturned": ("supported", page),
        "by snippet": ("supported", "It was sued."),
    }


def test_the_command_lists_shows_and_decides(context, no_sample):
    audit(context, 0, ruled("UNSOURCED", f"{SUED}\x1b[2J"), ruled("GROUNDED", "Fined."))
    first, second = (row["item_id"] for row in json.loads(grounds("--format", "json").stdout))
    assert first in grounds().stdout
    for mistake in (
        ("show", "zzzz"),
        ("show", ""),
        ("agree", first),
        ("overturn", first, "--why", "x", "--to", "wrong"),
        ("list", "--entity", "Nobody"),
    ):
        assert grounds(*mistake).exit_code == 2
    grounds("overturn", first[:8].upper(), "--to", "grounded", "--why", "Page 2.", "--by", "Ada")
    grounds("agree", second, "--why", "Yes.", "--by", "Bo")
    shown = grounds("show", first).stdout
    assert "Ada decided GROUNDED: Page 2." in shown
    assert "\x1b" not in shown
    assert json.loads(grounds("list", "--format", "json").stdout) == []
    measured = json.loads(grounds("precision", "--format", "json").stdout)[0]
    assert (measured["upheld"], measured["decided"], measured["low"]) == (0, 1, 0)
