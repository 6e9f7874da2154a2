"""Fits the local judge's numbers, and prints its cross-validated figures.

    python -m benchmarks.judge_fit FOLDER english|multilingual [--cache FILE] [--write]

FOLDER holds `answers/` and `claims/`. A fifth of their groups is never read here:
`benchmarks.judge_score` scores it. Only English is fitted to, for either model. This script alone
needs PyTorch. Reading takes over a CPU-hour, and with --cache a later run takes a few minutes.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.judge_data import ANSWERS, PAGES, examples_for_fitting, number_of
from benchmarks.judge_networks import fitted_weights
from benchmarks.judge_readings import Readings
from grounds_pipeline.audit.judge.evaluation.labelled import Label
from grounds_pipeline.audit.judge.evaluation.metrics import JudgedLabel, figures_of
from grounds_pipeline.audit.judge.local.calibration import (
    CALIBRATION_FILE,
    Scale,
    Thresholds,
    shipped_calibration,
)
from grounds_pipeline.audit.judge.local.download import ENGLISH, MULTILINGUAL
from grounds_pipeline.audit.judge.local.reader import probability, weights_file
from grounds_pipeline.audit.judge.local.scorer import log_odds
from grounds_pipeline.audit.judge.local.stance import Scores, decide, second_look, with_doubt
from grounds_pipeline.core.hashing import sha256, stable_id

FOLDS = 5
RELEASES = {"english": ENGLISH, "multilingual": MULTILINGUAL}
ERRORS = {"english": (0.038, 0.09), "multilingual": (0.042, 0.09)}
"""Of the sets of answers weighted alike, the right sentences accused and the wrong cleared."""
HIGHEST_ACCUSED = 0.32
"""No threshold may lie above this, so no higher score needs a second look."""
WEIGHTS = dict.fromkeys(ANSWERS, 1.0) | dict.fromkeys((*PAGES, "pairs", "factcheck_gpt"), 0.6)
SHOWN = (
    "supported_accused",
    "supported_accepted",
    "unsupported_accused",
    "unsupported_accepted",
    "auc",
)


def out_of_fold(reads):
    """Gives a function that scores a reading by networks that never saw its group."""

    def fold_of(read):
        return number_of(read.example.group) % FOLDS

    weights = [fitted_weights([r for r in reads if fold_of(r) != fold]) for fold in range(FOLDS)]
    return lambda read: log_odds(weights[fold_of(read)], read.states, read.look.word_signals)


def classes_of(reads):
    sets = np.array([read.example.dataset for read in reads])
    labels = np.array([read.example.label for read in reads])
    return sets, labels == "supported", ~np.isin(labels, ("supported", "partial"))


def line_of(name, reads, raw):
    sets, right, wrong = classes_of(reads)
    # How words are shared differs by language, and only English is fitted to.
    words = name == "english"
    signals = [[each, *read.look.signals * words] for read, each in zip(reads, raw, strict=True)]
    weights = sum(
        weight * members / members.sum()
        for each, weight in WEIGHTS.items()
        for members in ((sets == each) & right, (sets == each) & wrong)
    )
    fitted = LogisticRegression(max_iter=3000).fit(signals, right, 300 * weights)
    return Scale(
        slopes=fitted.coef_[0].round(4),
        offset=fitted.intercept_[0].round(4),
        thresholds=Thresholds(accuse_below=0, accept_from=1),
    )


def looks_of(read, raw, line, raw_of, readings):
    """Its look with its scores, and then the second look's, where the judge might take one."""
    first = Scores(probability([raw, *read.look.signals], line), read.contradiction)
    doubted = with_doubt(first, read.look.characters)
    wider = doubted < HIGHEST_ACCUSED and second_look(read.look, first.support)
    if not (wider and read.example.dataset in (*ANSWERS, *PAGES)):
        return [(read.look, first)]
    again = readings.of(read.example, wider)
    second = Scores(probability([raw_of(again), *wider.signals], line), again.contradiction)
    return [(read.look, first), (wider, second)]


def thresholds_of(name, reads, looks):
    sets, right, wrong = classes_of(reads)
    accusing = [max(with_doubt(s, look.characters) for look, s in each) for each in looks]

    def quantile(values, of_class, share):
        members = [(sets == each) & of_class for each in ANSWERS]
        weights = sum(each / each.sum() for each in members)
        return round(float(np.quantile(values, share, weights=weights, method="inverted_cdf")), 4)

    accused, cleared = ERRORS[name]
    return Thresholds(
        accuse_below=min(quantile(accusing, right, accused), HIGHEST_ACCUSED),
        accept_from=quantile([first.support for (_, first), *_ in looks], wrong, 1 - cleared),
    )


def report(reads, looks, scale):
    outcomes, limits = [], scale.thresholds
    for read, each in zip(reads, looks, strict=True):
        spared = (p for p in each if with_doubt(p[1], read.look.characters) >= limits.accuse_below)
        found = decide(*next(spared, each[0]), limits)
        label = JudgedLabel(Label(read.example.label), found.stance, found.score)
        outcomes.append((read.example.dataset, label))
    print(scale, "\n", " " * 18, *SHOWN)
    for names in (PAGES, *((name,) for name in dict(outcomes))):
        figures = figures_of([outcome for name, outcome in outcomes if name in names])
        print(f"{'+'.join(names):18}", *(f"{figures[n].value or 0:{len(n)}.1%}" for n in SHOWN))


def write(name, weights, scale):
    np.savez_compressed(weights_file(name), **{k: v.astype(np.float16) for k, v in weights.items()})
    fitted = shipped_calibration().model_copy(update={name: scale})
    files = [sha256(path.read_bytes()) for path in map(weights_file, RELEASES) if path.exists()]
    lines = [(each.slopes, each.offset) for each in (fitted.english, fitted.multilingual)]
    fitted = fitted.model_copy(update={"version": stable_id(files, lines)[:8]})
    CALIBRATION_FILE.write_text(fitted.model_dump_json(indent=2) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("model", choices=RELEASES)
    parser.add_argument("--cache", default=":memory:")
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    readings = Readings(RELEASES[given.model], given.cache)
    reads = list(readings.of_all(examples_for_fitting(given.folder)))
    raw_of = out_of_fold(reads)
    raw = [raw_of(read) for read in reads]
    line = line_of(given.model, reads, raw)
    looks = [looks_of(*each, line, raw_of, readings) for each in zip(reads, raw, strict=True)]
    scale = line.model_copy(update={"thresholds": thresholds_of(given.model, reads, looks)})
    report(reads, looks, scale)
    if given.write:
        write(given.model, fitted_weights(reads), scale)


if __name__ == "__main__":
    main()
