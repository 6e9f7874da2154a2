"""The models that the settings ask for, behind the cache."""

from dataclasses import dataclass

from grounds_pipeline.claims.seam import Splitter
from grounds_pipeline.engines.journal import Journal
from grounds_pipeline.judge.cache import CachedJudge
from grounds_pipeline.judge.local import LocalJudge
from grounds_pipeline.judge.seam import Advocate, Judge, Memory
from grounds_pipeline.settings import Settings


@dataclass(frozen=True)
class Bench:
    judge: Judge
    splitter: Splitter | None = None
    advocate: Advocate | None = None


def open_bench(
    settings: Settings, memory: Memory, journal: Journal, *, cached_only: bool = False
) -> Bench:
    return Bench(CachedJudge(LocalJudge(settings), memory))
