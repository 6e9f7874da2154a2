"""What the release found outlasts a backfill whose rules word, divide or search differently."""

import datetime as dt
import tarfile
from pathlib import Path

import pytest

from grounds_pipeline.audit.examination import searching
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.answers import Reference
from grounds_pipeline.core.records.evidence import Query
from grounds_pipeline.core.records.examinations import Examination
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.core.records.verdicts import ClaimVerdict
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.stages import entity
from grounds_pipeline.stages.checks import market_faults
from grounds_pipeline.stages.clusters import clusters_for
from grounds_pipeline.stages.context import open_context
from grounds_pipeline.stages.divergence import derive_divergence
from grounds_pipeline.stages.findings import derive_findings
from grounds_pipeline.watch.successors import successors_of
from grounds_pipeline_tests.support.checking import judge
from grounds_pipeline_tests.support.evidence import make_claim
from grounds_pipeline_tests.support.stages import MARKET_STAGES
from grounds_pipeline_tests.support.watch import DENVER, FINED

__all__ = ["judge"]
RELEASED = Path(__file__).parents[1] / "release/stored-0.1.0.tar.xz"
FIRST = dt.date(2025, 6, 2)
BANKRUPT = "Larkspur Solar filed for bankruptcy."
ANEW = {
    FINED: "Regulators reportedly made Larkspur Solar pay $250,000 over wiring.",
    BANKRUPT: "Larkspur Solar reportedly went bankrupt.",
}


@pytest.fixture
def context(judge):
    with tarfile.open(RELEASED) as archive:
        archive.extractall(".", filter="data")
    with open_context(load_settings()) as context:
        yield context


def worded(claim, text, **more):
    key = stable_id(claim.observation_id, claim.span_start, claim.span_end, text)
    return claim.model_copy(update={"text": text, "claim_id": key, **more})


def with_rules(monkeypatch, change):
    """`change` gives the claims that take the place of each of the two defects."""
    claims_of = entity.claims_of

    def changed(*arguments):
        found = claims_of(*arguments)
        return [new for c in found for new in (change(c) if c.text in ANEW else [c])]

    monkeypatch.setattr(entity, "claims_of", changed)


def backfill(context):
    """Of one market that has both findings. Gives its adverse verdicts."""
    for stage in MARKET_STAGES:
        stage(context, FIRST, DENVER)
    assert market_faults(context.store, FIRST, DENVER) == []
    derive_divergence(context, FIRST)
    derive_findings(context)
    return [row for row in context.store.tables.read(ClaimVerdict, FIRST, DENVER) if row.adverse]


def told(context):
    rows = context.store.tables.read_current(Finding)
    return {
        (row.finding_id, row.assertion, row.verdict, row.state, row.decided_why, row.defects)
        for row in rows
        if row.assertion in ANEW
    }


def test_a_reworded_claim_keeps_its_searches_its_finding_and_the_decisions(context, monkeypatch):
    before, store = told(context), context.store
    assert {state for _, _, _, state, _, _ in before} == {"confirmed", "dismissed"}
    stored = store.tables.read(ClaimVerdict, FIRST, DENVER)
    searched = {s for row in store.tables.read(Examination, FIRST) for s in row.searches}
    # As if an audit since the upgrade had seen one of the new wordings.
    clusters_for(context, stored[0], [ANEW[BANKRUPT]])
    with_rules(monkeypatch, lambda claim: [worded(claim, ANEW[claim.text])])

    rows = backfill(context)
    assert {(r.text, r.machine_verdict) for r in rows} == {(t, "UNSOURCED") for t in ANEW.values()}
    assert told(context) == before
    found = store.tables.read(Examination, FIRST, DENVER)
    assert {s for row in found if row.corroboration == "absent" for s in row.searches} <= searched

    store.tables.remove(store.tables.path(Examination, FIRST, DENVER))
    assert backfill(context) == rows
    assert told(context) == before


def divided(claim):
    return [worded(claim, f"Larkspur Solar had {what}.") for what in ("debts", "trouble")]


def citing_more(claim):
    more = (*claim.evidence, Reference(url="https://unfetched.example/story"))
    return [claim.model_copy(update={"evidence": more})]


@pytest.mark.parametrize("change", [divided, citing_more, None])
def test_a_defect_stands_where_new_rules_want_what_was_never_fetched(context, monkeypatch, change):
    before = told(context)
    if change:
        with_rules(monkeypatch, change)
    else:
        scholarly = Query(engine="google_scholar", q="Larkspur Solar")
        monkeypatch.setattr(searching, "routed_query", lambda *_: scholarly)
    rows = backfill(context)
    assert {(row.text, row.machine_verdict) for row in rows} == {(t, "UNSOURCED") for t in ANEW}
    assert {row.needs_review for row in rows} == {change is citing_more}
    assert told(context) == before


def test_a_defect_goes_where_todays_judge_finds_support(context, judge, monkeypatch):
    with_rules(monkeypatch, divided)
    for what in ("debts", "trouble"):
        judge.script[f"Larkspur Solar had {what}.", "opened a warehouse"] = "supports"
    assert BANKRUPT not in {row.text for row in backfill(context)}
    assert {(text, defects) for _, text, *_, defects in told(context)} == {
        (FINED, 4),
        (BANKRUPT, 1),
    }


def test_the_parts_of_a_sentence_are_each_followed_to_their_new_wording():
    sentence = make_claim(quote="The company was sued and fined in 2024.")
    deeds = ("was sued", "was fined in 2024")
    old = [worded(sentence, f"The company {deed}.") for deed in deeds]
    new = [worded(sentence, f"Larkspur Solar {deed}.") for deed in deeds]
    assert [successors_of(each, old, new) for each in old] == [([each], True) for each in new]
