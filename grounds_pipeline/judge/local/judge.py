"""Pick the sentences that bear on a claim, and ask the model what they say of it."""

import math
import re
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import sentencex

from grounds_pipeline.judge.local.download import built_model
from grounds_pipeline.records.judgements import Case, Judgement, Passage, Stance
from grounds_pipeline.settings import Settings

if TYPE_CHECKING:
    from grounds_pipeline.judge.local.model import EntailmentModel

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_STOP = set("a an the of in on at to for by with and or is are was were be been being has have had it its that this as from".split())  # fmt: skip


def _words(text: str) -> set[str]:
    return {word[:5].rstrip("s") for word in re.findall(r"\w+", text.lower()) if word not in _STOP}


def _names(claim: str) -> set[str]:
    return _words(" ".join(re.findall(r"\b[A-Z]\w+(?: [A-Z]\w+)+", claim)[:1]))


class LocalJudge:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.model_folder
        self._lock = threading.Lock()
        self._model: EntailmentModel | None = None

    @property
    def identity(self) -> str:
        return f"local/{MODEL}/0"

    def judge(self, cases: Sequence[Case]) -> list[Judgement]:
        if not cases:
            return []
        from grounds_pipeline.judge.local.model import EntailmentModel

        with self._lock:
            model = self._model = self._model or EntailmentModel(built_model(MODEL, self._folder))
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(lambda case: _judge(model, case), cases))


def _judge(model: "EntailmentModel", case: Case) -> Judgement:
    wanted = _words(case.claim)
    units = [
        (source, sentence.strip()[:900], _words(sentence) & wanted)
        for source, text in enumerate(case.texts)
        for line in text.splitlines()
        for sentence in sentencex.segment("en", line)
    ]
    picked: list[int] = []
    left = set(wanted)
    while units and len(picked) < 5:
        best = max(range(len(units)), key=lambda i: len(units[i][2] & left))
        if not units[best][2] & left:
            break
        picked.append(best)
        left -= units[best][2]
    if not picked:
        return Judgement(stance=Stance.SILENT, score=0.02)
    logits = model(" ".join(units[i][1] for i in sorted(picked)), case.claim)
    entailed, _, contradicted = (math.exp(x) / sum(map(math.exp, logits)) for x in logits)
    passages = tuple(Passage(source=units[i][0], text=units[i][1]) for i in picked)
    coverage = 1 - len(left) / len(wanted)
    if _names(case.claim) & left and entailed < 0.9:
        return Judgement(stance=Stance.SILENT, score=0.05)
    if entailed > 0.7:
        return Judgement(stance=Stance.SUPPORTS, score=entailed, passages=passages)
    if contradicted > 0.9 and wanted - left - _names(case.claim):
        return Judgement(stance=Stance.OPPOSES, score=entailed, passages=passages, borderline=True)
    if entailed < 0.1 and coverage < 0.7:
        return Judgement(stance=Stance.SILENT, score=entailed)
    return Judgement(stance=Stance.UNSURE, score=entailed, reason="a close call")
