"""Nothing is judged twice, and no stance stands on a passage that is not in its text."""

from collections.abc import Sequence

from grounds_pipeline.audit.judge.seam import Classifier, Judge, Memory, unsure
from grounds_pipeline.core.hashing import canonical_json, sha256, stable_id
from grounds_pipeline.core.records.judgements import Case, Judgement, Parse, Stance

_NEEDS_PASSAGE = frozenset({Stance.SUPPORTS, Stance.PARTIAL, Stance.OPPOSES})
# An interrupted run keeps what it has judged, to within this many cases.
_CASES_PER_WRITE = 200


class CachedJudge:
    """A judge behind a memory. Failed judgements are not kept, so the next run asks again."""

    def __init__(self, judge: Judge, memory: Memory) -> None:
        self._judge = judge
        self._memory = memory

    @property
    def identity(self) -> str:
        return self._judge.identity

    def judge(self, cases: Sequence[Case]) -> list[Judgement]:
        if not cases:
            return []
        identity = self.identity
        keys = [_key(case, identity) for case in cases]
        distinct = dict(zip(keys, cases, strict=True))
        stored = self._memory.recall(list(distinct))
        known = {key: Judgement.model_validate_json(value) for key, value in stored.items()}
        missing = [key for key in distinct if key not in known]
        for start in range(0, len(missing), _CASES_PER_WRITE):
            batch = missing[start : start + _CASES_PER_WRITE]
            answers = self._judge.judge([distinct[key] for key in batch])
            fresh = dict(zip(batch, answers, strict=True))
            known |= fresh
            if kept := {key: j.model_dump_json() for key, j in fresh.items() if not j.failed}:
                self._memory.remember(kept)
        return [_verbatim(known[key], distinct[key]) for key in keys]


class CachedClassifier:
    def __init__(self, classifier: Classifier, memory: Memory) -> None:
        self._classifier, self._memory = classifier, memory
        self._known: dict[str, Parse] = {}

    @property
    def identity(self) -> str:
        return self._classifier.identity

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        new = {stable_id("parse", self.identity, s): s for s in sentences if s not in self._known}
        for key, value in self._memory.recall(list(new)).items() if new else ():
            self._known[new.pop(key)] = Parse.model_validate_json(value)
        missing = list(new)
        for start in range(0, len(missing), _CASES_PER_WRITE):
            batch = missing[start : start + _CASES_PER_WRITE]
            fresh = dict(zip(batch, self._classifier.parse([new[k] for k in batch]), strict=True))
            self._memory.remember({key: parse.model_dump_json() for key, parse in fresh.items()})
            self._known |= {new[key]: parse for key, parse in fresh.items()}
        return [self._known[sentence] for sentence in sentences]


def _key(case: Case, identity: str) -> str:
    texts = [sha256(text.encode("utf-8", "surrogatepass")) for text in case.texts]
    return sha256(canonical_json(["judgement", identity, case.claim, case.context, texts]))


def _verbatim(judgement: Judgement, case: Case) -> Judgement:
    real = tuple(
        passage
        for passage in judgement.passages
        if 0 <= passage.source < len(case.texts)
        and passage.text.strip()
        and passage.text in case.texts[passage.source]
    )
    if judgement.stance in _NEEDS_PASSAGE and not real:
        return unsure("the judge quoted no passage that is in the text")
    return judgement.model_copy(update={"passages": real})
