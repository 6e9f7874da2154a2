"""The labelled claims that the judge is fitted to, and the fifth of them that is set aside."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.judge_pairs import flipped, synthetic_pairs
from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.records.judgements import Case

ANSWERS = ("business", "edits", "news", "questions")
PAGES = ("wice", "liu_pages")
PASSAGES = ("factcheck_gpt", "expertqa")
TRAPS = Path(__file__).with_name("judge_traps_tuning.jsonl")
LABELS = {"right": "supported", "conflict": "contradicted", "baseless": "unsupported"}
LIST_MARK = re.compile(r"\A(?:[*•-]|\d+[.)]) +")
"""An audit's claims have none, and a step's number would pass for a figure that no source has."""
KEPT = {
    ("business", "supported"): 33, ("news", "supported"): 35, ("questions", "supported"): 35,
    ("factcheck_gpt", "unsupported"): 30, ("factcheck_gpt", "partial"): 30,
    ("expertqa", "supported"): 40,
}  # fmt: skip
"""Percentages. These classes so outnumber the others that a sample teaches as much."""


@dataclass(frozen=True)
class Example:
    dataset: str
    group: str
    case: Case
    label: str


def number_of(text):
    return int(sha256(text.encode()), 16)


def is_set_aside(group):
    return number_of(f"aside {group}") % 5 == 0


def records_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def group_of(name, row):
    """Claims from one answer, or on one text, stay together: they are not independent."""
    return name + (row.get("context") or row["sources"][0]["text"])[:2000]


def examples_for_fitting(folder):
    real = [
        example
        for key, example in _labelled(folder)
        if not is_set_aside(example.group)
        and number_of(key) % 100 < KEPT.get((example.dataset, example.label), 100)
    ]
    turned = [
        replace(
            e,
            dataset="turned",
            label="contradicted",
            case=e.case.model_copy(update={"texts": (text, *e.case.texts[1:])}),
        )
        for e in real
        if (e.dataset, e.label) == ("business", "supported")
        and (text := flipped(e.case.claim, e.case.texts[0]))
    ]
    pairs = [
        Example("pairs", group, Case(claim=claim, texts=(text,)), label)
        for group, claim, text, label in synthetic_pairs(seed=0, rounds=5)
    ]
    return [*real, *turned, *pairs, *(_example("traps", row) for row in records_of(TRAPS))]


def examples_set_aside(folder):
    return [example for _, example in _labelled(folder) if is_set_aside(example.group)]


def _labelled(folder):
    for name in ANSWERS:
        for row in records_of(folder / "answers" / f"{name}.jsonl"):
            texts = tuple(source["text"] for source in row["sources"])
            for sentence in row["sentences"]:
                claim = row["answer"][sentence["start"] : sentence["end"]]
                context = row["answer"][: sentence["start"]][-300:]
                case = Case(claim=LIST_MARK.sub("", claim), texts=texts, context=context)
                yield (
                    row["id"] + claim,
                    Example(name, row["group"], case, LABELS[sentence["label"]]),
                )
    for name in (*PAGES, *PASSAGES):
        for row in records_of(folder / "claims" / f"{name}.jsonl"):
            yield row["id"], _example(name, row)


def _example(name, row):
    texts = tuple(source["text"] for source in row["sources"])
    case = Case(claim=row["claim"], texts=texts, context=row.get("context") or "")
    return Example(name, group_of(name, row), case, row["label"])
