"""`grounds` with the local model's outputs kept from run to run, so that many audits are quick.

Whatever has not been asked before goes to the model itself. Delete `KEPT` to start afresh.
"""

from functools import partial
from pathlib import Path
from types import SimpleNamespace

KEPT = Path.home() / ".cache" / "grounds" / "fault-judgements"


def outputs_kept() -> int:
    return sum(1 for _ in KEPT.rglob("*.json"))


def replay_the_model() -> None:
    from grounds_pipeline.audit.judge.cache import CachedClassifier, CachedJudge
    from grounds_pipeline.audit.judge.local import LocalJudge
    from grounds_pipeline.audit.judge.local.kinds import LocalClassifier
    from grounds_pipeline.stages import voice
    from grounds_pipeline.storage.frozen import PageFolder
    from grounds_pipeline.storage.memory import StoredMemory

    kept = StoredMemory(PageFolder(KEPT, "local"))

    def put_behind(cache: type, model: type, method: str) -> None:
        real = getattr(model, method)

        def replayed(self, asked):
            inner = SimpleNamespace(identity=self.identity, **{method: partial(real, self)})
            return getattr(cache(inner, kept), method)(asked)

        setattr(model, method, replayed)

    put_behind(CachedJudge, LocalJudge, "judge")
    put_behind(CachedClassifier, LocalClassifier, "parse")
    tones_of = voice.tones_of
    voice.tones_of = lambda texts, memory, model_folder: tones_of(texts, kept, model_folder)


if __name__ == "__main__":
    from grounds_pipeline.cli import main

    replay_the_model()
    main()
