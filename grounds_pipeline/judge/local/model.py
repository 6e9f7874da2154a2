"""The entailment model: a premise and a hypothesis in, three logits out."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from grounds_pipeline.judge.local.download import EMBEDDINGS, GRAPH
from grounds_pipeline.judge.local.graph import position_inputs

MAX_TOKENS = 512


class Logits(NamedTuple):
    entailment: float
    neutral: float
    contradiction: float


class EntailmentModel:
    """Thread-safe. Each call uses one core, so a result never depends on its neighbours."""

    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        self._order = [self._config["label2id"][label] for label in Logits._fields]
        self._embeddings = np.load(folder / EMBEDDINGS, mmap_mode="r")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            str(folder / GRAPH), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, premise: str, hypothesis: str) -> Logits:
        ids = self.tokenizer.encode(premise, hypothesis).ids
        inputs = position_inputs(len(ids), self._config)
        inputs["embedded"] = self._embeddings[ids].astype(np.float32)
        logits = self._session.run(None, inputs)[0][0]
        return Logits(*(float(logits[index]) for index in self._order))
