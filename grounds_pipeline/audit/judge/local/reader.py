"""One model with its fitted numbers: a case in, a judgement out."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from grounds_pipeline.audit.judge.local.calibration import Scale
from grounds_pipeline.audit.judge.local.looks import Look
from grounds_pipeline.audit.judge.local.model import EntailmentModel
from grounds_pipeline.audit.judge.local.scorer import log_odds
from grounds_pipeline.audit.judge.local.stance import (
    Scores,
    decide,
    second_look,
    with_doubt,
    without_reading,
)
from grounds_pipeline.audit.judge.seam import Memory
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.judgements import Judgement


def weights_file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.npz")


def probability(signals: Sequence[float], scale: Scale) -> float:
    odds = scale.offset + sum(a * b for a, b in zip(scale.slopes, signals, strict=False))
    return round(0.5 + math.tanh(odds / 2) / 2, 4)


class ModelReader:
    def __init__(
        self, name: str, model: EntailmentModel, scale: Scale, identity: str, memory: Memory | None
    ) -> None:
        self.model, self._scale, self._memory = model, scale, memory
        self._identity = f"{identity}/{name}"
        with np.load(weights_file(name)) as file:
            self._weights = {key: file[key].astype(np.float32) for key in file}

    def judge(self, look: Look) -> Judgement:
        if unread := without_reading(look):
            return unread
        limits, scores = self._scale.thresholds, self._remembered(look)

        def accuses(scores: Scores) -> bool:
            return with_doubt(scores, look.characters) < limits.accuse_below

        wider = second_look(look, scores.support) if accuses(scores) else None
        if wider and not accuses(again := self._remembered(wider)):
            return decide(wider, again, limits)
        # Where both accuse, the first look's few sentences say best why.
        return decide(look, scores, limits)

    def _remembered(self, look: Look) -> Scores:
        """By the words that are read, so that a page's new date or advertisement is free."""
        key = stable_id("reading", self._identity, look.claim, look.premise, look.word_signals)
        if self._memory is not None and (known := self._memory.recall([key])):
            return Scores(*json.loads(known[key]))
        encoded = self.model.encode(look.premise, look.claim)
        raw = log_odds(self._weights, encoded.of_second(), look.word_signals)
        support = probability([raw, *look.signals], self._scale)
        accused = support < self._scale.thresholds.accuse_below
        scores = Scores(support, round(self.model.contradiction(encoded), 2) if accused else None)
        if self._memory is not None:
            self._memory.remember({key: json.dumps(scores)})
        return scores
