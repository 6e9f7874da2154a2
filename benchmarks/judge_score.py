"""Scores the judge on what it was not fitted to, as `grounds check` and `grounds eval` run it.

    python -m benchmarks.judge_score FOLDER [--write]

FOLDER holds `answers/` and `claims/`. In English only the fifth that is set aside is read, and in
the other languages the half on which no designs were compared. With --write, the rates that a
dossier states are replaced.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from benchmarks.judge_data import (
    ANSWERS,
    PAGES,
    examples_for_fitting,
    examples_set_aside,
    is_set_aside,
    number_of,
    records_of,
)
from benchmarks.judge_pairs import flipped
from grounds_pipeline.api import Attribution, check
from grounds_pipeline.audit.judge.evaluation.labelled import Label, LabelledClaim
from grounds_pipeline.audit.judge.evaluation.results import table_rows
from grounds_pipeline.audit.judge.evaluation.trial import report_of, run_trials
from grounds_pipeline.audit.judge.local import LocalJudge
from grounds_pipeline.audit.judge.local.calibration import RATES_FILE, ErrorRates
from grounds_pipeline.cli.output import print_rows, progress
from grounds_pipeline.core.records.examinations import NOT_CARRIED
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.core.statistics import wilson

LANGUAGES = ("de", "es", "fr")
FIGURES = {
    "right accused": ("right", "accused"),
    "right cleared": ("right", "cleared"),
    "wrong caught": ("wrong", "accused"),
    "wrong cleared": ("wrong", "cleared"),
}
MOST_RIGHT = 200
"""Of each set's right sentences, which outnumber the wrong ones ten to one."""


def outcomes_of(rows):
    """Counts (right or wrong, accused or cleared or undecided) over whole answers' sentences."""
    right = [(row["id"], s["start"]) for row in rows for s in row["sentences"] if is_right(s)]
    drawn = set(sorted(right, key=lambda key: number_of(str(key)))[:MOST_RIGHT])
    scored = [
        (row, [s for s in row["sentences"] if not is_right(s) or (row["id"], s["start"]) in drawn])
        for row in rows
    ]
    scored = [(row, sentences) for row, sentences in scored if sentences]
    answers = [
        {
            "question": row["question"],
            "answer": row["answer"],
            "citations": [
                source | {"start": s["start"], "end": s["end"]}
                for s in sentences
                for source in row["sources"]
            ],
        }
        for row, sentences in scored
    ]
    counts = Counter()
    for answer in check(answers, offline=True, progress=progress).answers:
        for s in scored[answer.line - 1][1]:
            claims = [c for c in answer.claims if c.start < s["end"] and s["start"] < c.end]
            counts["right" if is_right(s) else "wrong", outcome_of(claims)] += 1
    return counts


def is_right(sentence):
    return sentence["label"] == "right"


def outcome_of(claims):
    facts = [claim for claim in claims if not claim.opinion]
    decided = [claim.attribution for claim in facts if not claim.undecided]
    if any(attribution in NOT_CARRIED for attribution in decided):
        return "accused"
    return "cleared" if facts and decided == [Attribution.SUPPORTED] * len(facts) else "undecided"


def rate(sets, label, outcome):
    """The sets are weighted alike, and the interval is for as many sentences as that is worth."""
    sizes = [sum(n for (each, _), n in counts.items() if each == label) for counts in sets]
    value = np.mean([counts[label, outcome] / n for counts, n in zip(sets, sizes, strict=True)])
    worth = len(sets) ** 2 / sum(1 / n for n in sizes)
    low, high = wilson(value * worth, worth)
    return {"n": sum(sizes), "value": round(value, 4), "low": round(low, 4), "high": round(high, 4)}


def rates_of(measured_on, sets):
    return {
        "measured_on": measured_on,
        "supported_accused": rate(sets, "right", "accused"),
        "unsupported_accused": rate(sets, "wrong", "accused"),
        "unsupported_accepted": rate(sets, "wrong", "cleared"),
    }


def row_of(name, sets):
    shown = "{value:.1%} of {n} ({low:.1%} to {high:.1%})"
    return {"set": name} | {key: shown.format(**rate(sets, *of)) for key, of in FIGURES.items()}


def claim_only(folder, aside):
    """How well the claim's words alone tell right from wrong: what needs no reading."""
    fitting = examples_for_fitting(folder)
    for name in ANSWERS:
        train, test = ([e for e in each if e.dataset == name] for each in (fitting, aside))
        model = make_pipeline(
            TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(class_weight="balanced")
        ).fit([e.case.claim for e in train], [e.label == "supported" for e in train])
        scores = model.decision_function([e.case.claim for e in test])
        auc = roc_auc_score([e.label == "supported" for e in test], scores)
        print(f"Claim alone, {name}: AUC {auc:.2f}")


def one_cell_apart(judge, aside):
    """Real listings that support a sentence, against the same with the cell it speaks of turned."""
    pairs = [
        (e.case, e.case.model_copy(update={"texts": (text, *e.case.texts[1:])}))
        for e in aside
        if (e.dataset, e.label) == ("business", "supported")
        and (text := flipped(e.case.claim, e.case.texts[0]))
    ]
    before, after = (
        [j.stance.value for j in judge.judge(side)] for side in zip(*pairs, strict=True)
    )
    print("One cell apart:", Counter(zip(before, after, strict=True)).most_common())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    folder, judge = given.folder, LocalJudge(load_settings())
    aside = examples_set_aside(folder)
    claims = [
        LabelledClaim(id=n, dataset="pages", case=e.case, label=Label(e.label))
        for n, e in enumerate(aside)
        if e.dataset in PAGES
    ]
    pages = report_of("full pages", run_trials(judge, claims, progress))
    print_rows(table_rows([pages]), "table")
    claim_only(folder, aside)
    one_cell_apart(judge, aside)
    counts = {}
    for name in ANSWERS:
        rows = records_of(folder / "answers" / f"{name}.jsonl")
        counts[name] = outcomes_of([row for row in rows if is_set_aside(row["group"])])
    for language in LANGUAGES:
        rows = records_of(folder / "answers" / f"answers_{language}.jsonl")
        counts[language] = outcomes_of([r for r in rows if number_of(f"half {r['group']}") % 2])
    english = [counts[name] for name in ANSWERS]
    print_rows(
        [
            *(row_of(name, [each]) for name, each in counts.items()),
            row_of("English", english),
            row_of("other", [counts[language] for language in LANGUAGES]),
        ],
        "table",
    )
    of_pages = {n: f.model_dump() for n, f in pages.figures.items() if n in ErrorRates.model_fields}
    # One language's sample is too small to stand alone.
    pooled = rates_of(
        "sentences of whole answers, pooled over German, Spanish and French",
        [counts[language] for language in LANGUAGES],
    )
    rates = {
        "en": [
            rates_of("sentences of whole answers", english),
            {"measured_on": "claims on full pages", **of_pages},
        ],
        **{
            each: [pooled, rates_of("those in this language alone", [counts[each]])]
            for each in LANGUAGES
        },
    }
    if given.write:
        RATES_FILE.write_text(json.dumps(rates, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
