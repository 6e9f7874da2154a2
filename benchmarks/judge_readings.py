"""The model's states for each labelled claim, kept in a file so that fitting again is quick."""

import io
import sqlite3
from dataclasses import dataclass

import numpy as np

from benchmarks.judge_data import Example
from grounds_pipeline.audit.judge.local.download import MULTILINGUAL, built_model
from grounds_pipeline.audit.judge.local.looks import Look
from grounds_pipeline.audit.judge.local.model import EntailmentModel
from grounds_pipeline.core.hashing import stable_id


@dataclass(frozen=True, eq=False)
class Read:
    example: Example
    look: Look
    states: np.ndarray
    """A row for each token of the claim, with the taps side by side."""
    contradiction: float


class Readings:
    def __init__(self, release, cache_file):
        self._release, self._model = release, EntailmentModel(built_model(release))
        self._kept = sqlite3.connect(cache_file, isolation_level=None, timeout=600)
        self._kept.execute(
            "create table if not exists readings (key primary key, states, contradiction)"
        )

    def of_all(self, examples):
        for number, example in enumerate(examples, 1):
            look = Look(example.case, "en", self._model, wide=self._release is MULTILINGUAL)
            if number % 500 == 0:
                print(f"Read {number} of {len(examples)}", flush=True)
            if look.picked and look.fits:
                yield self.of(example, look)

    def of(self, example, look):
        key = stable_id(self._release, look.premise, look.claim)
        row = self._kept.execute("select * from readings where key = ?", [key]).fetchone()
        if row is None:
            encoded, file = self._model.encode(look.premise, look.claim), io.BytesIO()
            np.save(file, encoded.of_second().astype(np.float16))
            row = key, file.getvalue(), self._model.contradiction(encoded)
            self._kept.execute("insert or replace into readings values (?, ?, ?)", row)
        return Read(example, look, np.load(io.BytesIO(row[1])), row[2])
