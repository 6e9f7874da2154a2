"""People's decisions through a backfill with another judge, other wordings or other pages."""

import datetime as dt
import shutil

import pytest

from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.examinations import Examination, OtherSource
from grounds_pipeline.core.records.reviews import ReviewItem
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Verdict
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.stages.checks import every_defect_has_a_trail
from grounds_pipeline.stages.context import open_context
from grounds_pipeline.stages.review import derive_review
from grounds_pipeline.stages.verdicts import derive_verdicts
from grounds_pipeline.watch.review.carrying import earlier_decisions
from grounds_pipeline.watch.review.decisions import decide, precision
from grounds_pipeline_tests.support.evidence import NOW, make_claim
from grounds_pipeline_tests.support.monitored import PAGE, examination_of
from grounds_pipeline_tests.support.reviewing import pending

SAID = "The company was sued and fined in 2024."
OLD, NEW = SAID, "Larkspur Solar was sued and fined in 2024."
TODAY, MARKET = NOW.date(), "Minneapolis"
FACT = OtherSource(attested=True, passage="No.", origin="fact sheet", published=TODAY)
RESULT = OtherSource(url="https://paper.example/a", passage="Sued.", origin="paper.example")


@pytest.fixture
def context():
    with open_context(Settings(), clock=lambda: NOW) as context:
        yield context


def derive(context, *texts, judge="old", verdict="UNSOURCED", date=TODAY, page=(), **found):
    """One answer's claims, all from the same sentence. Gives their verdicts."""
    place = {"date": date, "observation_id": str(date), "span_end": len(SAID), "quote": SAID}
    claims = [
        make_claim(text, PAGE, adverse=True, claim_id=stable_id(date, 0, len(SAID), text), **place)
        for text in texts
    ]
    examinations = []
    for each in (examination_of(claim, verdict) for claim in claims):
        cited = (each.cited[0].model_copy(update=dict(page)),)
        key = stable_id(each.evidence_id, judge, page, found)
        changes = {"judge": judge, "cited": cited, "evidence_id": key, **found}
        examinations.append(each.model_copy(update=changes))
    context.store.tables.write(Claim, date, MARKET, claims)
    context.store.tables.write(Examination, date, MARKET, examinations)
    derive_verdicts(context, date, MARKET)
    derive_review(context, date)
    return [row.verdict for row in context.store.tables.read(ClaimVerdict, date)]


def decided(context, given, *texts, **fields):
    derive(context, *texts or [OLD], **fields)
    item = pending(context.store)[0]
    decide(context.store, item, Verdict(given), reviewer="Ada", why="Page 2.", now=NOW)
    return item


@pytest.mark.parametrize(
    ("text", "change", "tables_lost"),
    [
        (OLD, {"judge": "new", "witnesses_for": (RESULT,)}, False),
        (NEW, {}, False),
        (OLD, {"judge": "new"}, True),
    ],
)
def test_a_decision_survives_on_the_same_words_and_pages(context, text, change, tables_lost):
    store = context.store
    decided(context, "STALE")
    if tables_lost:
        shutil.rmtree(store.folder.tables)
        shutil.rmtree(store.folder.checksums)
    assert derive(context, text, **change) == derive(context, text, **change) == ["STALE"]
    assert (pending(store), every_defect_has_a_trail(store, TODAY, MARKET)) == ([], [])
    assert (len(store.events.find("review")), precision(store).accusations.decided) == (2, 1)


def test_an_agreement_outlasts_a_judge_that_differs_and_a_correction_follows_it(context):
    item, later = decided(context, "UNSOURCED"), TODAY + dt.timedelta(days=1)
    refetched = {"date": later, "page": {"body_sha256": "2" * 64}}
    derive(context, OLD, **refetched, evidence_id=item.evidence_id)
    anew = {"judge": "new", "verdict": "GROUNDED", **refetched}
    assert derive(context, NEW, **anew) == ["UNSOURCED"]
    decide(context.store, item, Verdict.OPINION, reviewer="Bo", why="A view.", now=NOW)
    assert derive(context, NEW, **anew) == ["OPINION"]


@pytest.mark.parametrize(
    ("before", "texts", "change"),
    [
        ({"verdict": "UNVERIFIABLE"}, [OLD], {"page": {"body_sha256": "3" * 64}}),
        ({}, [OLD], {"judge": "new", "witnesses_against": (FACT,)}),
        ({"witnesses_against": (FACT,)}, [OLD], {}),
        ({}, ["Larkspur Solar was sued.", "Larkspur Solar was fined in 2024."], {}),
    ],
    ids=["a page supplied", "a fact added", "a fact removed", "the claim divided"],
)
def test_otherwise_it_returns_with_the_earlier_decision(context, before, texts, change):
    decided(context, "GROUNDED", **before)
    assert derive(context, *texts, **change) == ["UNSOURCED"] * len(texts)
    waiting = pending(context.store)
    assert [item.triggers[0] for item in waiting] == ["returned"] * len(texts)
    earlier = earlier_decisions(context.store, [item.item_id for item in waiting])
    assert [(d.reviewer, d.verdict) for d in earlier.values()] == [("Ada", "GROUNDED")] * len(texts)


def test_a_decision_on_part_of_a_sentence_does_not_clear_the_whole(context):
    decided(context, "GROUNDED", "Larkspur Solar was sued.", "Larkspur Solar was fined in 2024.")
    assert derive(context, NEW) == ["UNSOURCED"]
    [item] = context.store.tables.read(ReviewItem, TODAY)
    assert "returned" in item.triggers
