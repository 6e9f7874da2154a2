"""What sort of thing a sentence says, read from the model's state by a linear classifier."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from grounds_pipeline.audit.judge.local import tags
from grounds_pipeline.audit.judge.local.loading import loaded_model, on_every_core
from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.records.judgements import Kind, Parse, Tag
from grounds_pipeline.core.settings import Settings

if TYPE_CHECKING:
    from grounds_pipeline.audit.judge.local.model import Encoded, EntailmentModel, Vector

WEIGHTS_FILE = Path(__file__).with_name("kinds.npy")
"""A row for each `Kind`, with its bias last. `benchmarks/kinds.py` fits it."""
HYPOTHESIS = "This is bad for the company's reputation."
HARM_FROM = 0.35
"""Below a half, because a harm that is missed costs more than one that is flagged in vain."""
_PURE_FROM = 0.9
_ADVICE_FROM = 0.2
_NOT_IMPERATIVE = {Tag.SUBJECT, Tag.VERB, Tag.FRAGMENT}
_PIECE_CHARS = 600
_UNREADABLE = re.compile(r"[\ud800-\udfff\x00-\x08]")


class LocalClassifier:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.model_folder

    @property
    def identity(self) -> str:
        return f"kinds/{_version()}"

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        if not sentences:
            return []
        model = loaded_model(self._folder)
        return on_every_core(lambda sentence: _parse(sentence, model), sentences)


def _parse(sentence: str, model: "EntailmentModel") -> Parse:
    """One pass gives the kind and the tags. A very long sentence is read in pieces, untagged."""
    sentence = _UNREADABLE.sub(" ", sentence)
    if len(sentence) > _PIECE_CHARS:
        found = {_parse(piece, model).kind for piece in textwrap.wrap(sentence, _PIECE_CHARS)}
        return Parse(kind=next((kind for kind in Kind if kind in found), Kind.FACT))
    encoded = encode(sentence, model)
    return parse_of(shares_of(signals_of(encoded), _weights()), tags.tags_of(sentence, encoded))


def parse_of(shares: dict[Kind, float], found: dict[Tag, tuple[tags.Span, ...]]) -> Parse:
    """An instruction that is full of facts is still told by its lack of a subject and a tense."""
    kind = decide(shares)
    if kind is Kind.FACT and shares[Kind.ADVICE] >= _ADVICE_FROM:
        kind = Kind.ADVICE if _NOT_IMPERATIVE.isdisjoint(found) else kind
    return Parse(kind=kind, mixed=shares[Kind.FACT] < _PURE_FROM, tags=found)


def encode(sentence: str, model: "EntailmentModel") -> "Encoded":
    return model.encode(sentence, HYPOTHESIS, taps=1)


def signals_of(encoded: "Encoded") -> "Vector":
    texts = (encoded.first or encoded.second, encoded.second)
    return np.concatenate([encoded.layers[0][tokens].mean(axis=0) for tokens in texts])


def shares_of(signals: "Vector", weights: "Vector") -> dict[Kind, float]:
    odds = np.einsum("ij,j->i", weights[:, :-1], signals) + weights[:, -1]
    return dict(zip(Kind, np.exp(odds - np.logaddexp.reduce(odds)).tolist(), strict=True))


def decide(shares: dict[Kind, float]) -> Kind:
    return Kind.HARM if shares[Kind.HARM] >= HARM_FROM else max(shares, key=shares.__getitem__)


@cache
def _weights() -> "Vector":
    return np.asarray(np.load(WEIGHTS_FILE), np.float32)


@cache
def _version() -> str:
    limits = repr((HARM_FROM, _PURE_FROM, _ADVICE_FROM, list(tags.SURE_FROM.values()))).encode()
    return sha256(WEIGHTS_FILE.read_bytes() + tags.WEIGHTS_FILE.read_bytes() + limits)[:8]
