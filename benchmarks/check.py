"""The memory of `grounds check` where every claim is held against every source.

    python -m benchmarks.check [SIZE]

The answer is synthetic, with SIZE sentences and as many whole-answer citations. Every source comes
near enough to every claim to be judged alone, and no two judgements are equal. The local model
judges one case, so that its memory counts. A scripted judge then takes its place.
"""

import json
import sys
import tempfile
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from random import random
from unittest import mock

from benchmarks.costs import Cost, peak_gigabytes
from grounds_pipeline.audit.judge.local import LocalJudge
from grounds_pipeline.audit.judge.local.kinds import LocalClassifier
from grounds_pipeline.cli import main as grounds
from grounds_pipeline.core.records.judgements import Case, Judgement, Passage, Stance
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline_tests.support.kinds import KEYWORDS

SAID = "Larkspur Solar employs {} installers at its northern depot"


def judge(_self: LocalJudge, cases: Sequence[Case]) -> list[Judgement]:
    quoted = ((Passage(source=0, text=case.texts[0]),) for case in cases)
    return [Judgement(stance=Stance.SUPPORTS, score=1 - random() / 20, passages=p) for p in quoted]


def main(size: int = 400) -> None:
    sentences = [f"{SAID.format(number + 2)}." for number in range(size)]
    texts = [f"{SAID.format('many')}, says synthetic report {number}." for number in range(size)]
    cited = [{"url": f"https://site{n}.example/a", "text": text} for n, text in enumerate(texts)]
    LocalJudge(load_settings()).judge([Case(claim=sentences[0], texts=(texts[0],))])
    print(f"With the model loaded: {peak_gigabytes():.2f} GB", flush=True)
    began = Cost.so_far()
    with tempfile.TemporaryDirectory() as folder:
        answer, report = Path(folder, "answer.json"), Path(folder, "report.json")
        answer.write_text(json.dumps({"answer": " ".join(sentences), "citations": cited}))
        with (
            report.open("w") as out,
            redirect_stdout(out),
            mock.patch.object(LocalJudge, "judge", judge),
            mock.patch.object(LocalClassifier, "parse", lambda _, texts: KEYWORDS.parse(texts)),
        ):
            grounds(["check", str(answer), "--offline", "--format", "json"], standalone_mode=False)
        cost, peak = began.until_now(), peak_gigabytes()
        with report.open() as lines:
            scores = {line for line in lines if '"probability"' in line}
        print(f"{len(scores):,} distinct readings, {report.stat().st_size / 1e6:.0f} MB printed")
    print(f"{cost}, peak {peak:.3f} GB (target: at most 1)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
