import pytest

from grounds_pipeline.audit.judge.cache import CachedJudge
from grounds_pipeline.core.records.judgements import Case, Judgement, Passage, Stance
from grounds_pipeline.storage.memory import StoredMemory

CASE = Case(claim="It opened in 2011.", texts=("We opened in 2011.",), context="Larkspur Solar")
SILENT = Judgement(stance=Stance.SILENT, score=0.1)


class Counting:
    def __init__(self, answer=SILENT, identity="one"):
        self.answer, self.identity, self.asked = answer, identity, []

    def judge(self, cases):
        self.asked += cases
        return [self.answer] * len(cases)


def test_a_case_is_judged_once_within_a_call_and_across_judges():
    inner, memory = Counting(), StoredMemory()
    assert CachedJudge(inner, memory).judge([CASE, CASE]) == [SILENT, SILENT]
    assert CachedJudge(inner, memory).judge([CASE]) == [SILENT]
    assert inner.asked == [CASE]


@pytest.mark.parametrize(
    "change",
    [
        {"claim": "Other."},
        {"context": ""},
        {"texts": ("We opened", " in 2011.")},
        {"texts": ("\ud800",)},
    ],
)
def test_any_change_to_the_case_is_judged_afresh(change):
    inner = Counting()
    CachedJudge(inner, StoredMemory()).judge([CASE, CASE.model_copy(update=change)])
    assert len(inner.asked) == 2


def test_another_judge_does_not_inherit_the_answers():
    memory, second = StoredMemory(), Counting(identity="two")
    CachedJudge(Counting(), memory).judge([CASE])
    CachedJudge(second, memory).judge([CASE])
    assert second.asked == [CASE]


def test_a_failure_is_asked_again():
    inner = Counting(Judgement(stance=Stance.UNSURE, score=0.5, failed=True))
    judge = CachedJudge(inner, StoredMemory())
    assert [judge.judge([CASE])[0].failed for _ in range(2)] == [True, True]
    assert len(inner.asked) == 2


@pytest.mark.parametrize("stance", [Stance.SUPPORTS, Stance.PARTIAL, Stance.OPPOSES])
@pytest.mark.parametrize(("source", "text"), [(0, "in 2012"), (1, "We"), (-1, "We"), (0, " ")])
def test_a_stance_without_a_real_passage_is_unsure(stance, source, text):
    answer = Judgement(stance=stance, score=0.9, passages=(Passage(source=source, text=text),))
    assert CachedJudge(Counting(answer), StoredMemory()).judge([CASE])[0].stance == Stance.UNSURE


def test_an_invented_passage_is_dropped_from_beside_a_real_one():
    real, invented = Passage(source=0, text="opened in 2011"), Passage(source=0, text="closed")
    answer = Judgement(stance=Stance.SUPPORTS, score=0.9, passages=(invented, real))
    (judgement,) = CachedJudge(Counting(answer), StoredMemory()).judge([CASE])
    assert (judgement.stance, judgement.passages) == (Stance.SUPPORTS, (real,))


def test_a_memory_that_is_not_written_lets_go_of_its_oldest_outputs(monkeypatch):
    monkeypatch.setattr("grounds_pipeline.storage.memory._HELD", 2)
    memory = StoredMemory()
    for key in "abcde":
        memory.remember({key: key.upper()})
    assert memory.recall(list("abcde")) == {"c": "C", "d": "D", "e": "E"}
