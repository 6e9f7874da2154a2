"""`grounds` as real processes, and a look at what they leave that goes round the store's code."""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import duckdb

from benchmarks.faults.replay import outputs_kept
from benchmarks.faults.world import NAME, World
from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.settings import Settings, variable_name

CONCURRENCY = Settings.model_fields["concurrency"].default
PATIENCE = 1200
"""Seconds after which a process counts as hung."""
PHASES = ("dagster", "capture", "evidence", "tables")
_OPENINGS = {"tables": "Deriving the", "evidence": "Reading the", "capture": "Asking the"}
REPOSITORY = Path(__file__).parents[2]


class Tally:
    """Counts to report, and violations."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.violations: list[str] = []

    def require(self, holds: object, otherwise: str) -> None:
        if not holds:
            self.violations.append(otherwise)
            print(f"VIOLATION: {otherwise}", flush=True)

    def report(self) -> int:
        for name, count in sorted(self.counts.items()):
            print(f"{count:7,} {name}")
        print(f"{len(self.violations):7,} violations")
        return int(bool(self.violations))


def spread(points: Sequence, most: int) -> list:
    """At most that many, evenly apart, so that a short run still reaches every part of an audit."""
    few = min(most, len(points))
    return [points[(2 * n + 1) * len(points) // (2 * few)] for n in range(few)]


def own_environment(world: World) -> dict[str, str]:
    theirs = set(map(variable_name, Settings.model_fields)) - {"GROUNDS_MODEL_FOLDER"}
    environment = {name: value for name, value in os.environ.items() if name not in theirs}
    return environment | world.environment | {"PYTHONPATH": str(REPOSITORY)}


class Process:
    """One command. It sees none of the user's keys or `.env`, and ends with its `with` block."""

    def __init__(self, world: World, data: Path, *arguments: str) -> None:
        judges = arguments[0] in ("audit", "serve")
        module = "benchmarks.faults.replay" if judges else "grounds_pipeline"
        self.seconds = 0.0
        """Its CPU time, when last looked at."""
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name) / "log"
        self._home = data / "dagster" / "dagster.yaml"
        self._home_before = self._home_written()
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", module, *arguments, "--data", str(data)],
                env=own_environment(world),
                cwd=self._scratch.name,
                stdout=log,
                stderr=log,
            )

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._scratch.cleanup()

    @property
    def output(self) -> str:
        return self._log.read_text(errors="replace")

    @property
    def phase(self) -> str:
        """The last phase that an audit has begun. Dagster's begins as its instance is opened."""
        said = self.output
        opened = "dagster" if self._home_written() != self._home_before else ""
        return next((phase for phase, words in _OPENINGS.items() if words in said), opened)

    def reach(self, phase: str) -> None:
        self.until(lambda: self.phase in PHASES[PHASES.index(phase) :])

    def work(self, seconds: float) -> None:
        """Let it use this much more CPU time, which other load on the machine does not change."""
        goal = self.seconds + seconds
        self.until(lambda: self.seconds >= goal)

    def kill(self) -> bool:
        """With SIGKILL. False if it had ended by itself."""
        self._process.kill()
        return self._process.wait() < 0

    def wait(self) -> int:
        return self._process.wait(PATIENCE)

    def until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while self._process.poll() is None:
            fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
            self.seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
            if condition():
                return
            if time.monotonic() > deadline:
                raise TimeoutError(f"the audit hangs:\n{self.output}")
            time.sleep(0.02)

    def _home_written(self) -> int:
        return self._home.stat().st_mtime_ns if self._home.exists() else 0


def audit(world: World, data: Path) -> Process:
    return Process(world, data, "audit", NAME, "--yes")


class Clean:
    """An undisturbed audit: its verdicts, what it bought and the CPU time of each phase."""

    def __init__(self, world: World, data: Path) -> None:
        kept = outputs_kept()
        self._audit(world, data)
        if outputs_kept() > kept:  # The model's time would not be spent again.
            shutil.rmtree(data)
            self._audit(world, data)

    def _audit(self, world: World, data: Path) -> None:
        world.sold.clear()
        with audit(world, world.write_docket(data)) as process:
            times = []
            for phase in PHASES:
                process.reach(phase)
                times.append(process.seconds)
            process.work(math.inf)
            if process.wait():
                raise RuntimeError(f"the clean audit failed:\n{process.output}")
        ends = [*times[1:], process.seconds]
        self.seconds = {p: end - start for p, start, end in zip(PHASES, times, ends, strict=True)}
        self.verdicts, self.searches = verdicts_in(data), len(world.sold)
        kinds = len(set(self.verdicts.values()))
        print(f"clean: {self.searches} searches, {len(self.verdicts)} claims, {kinds} verdicts")
        world.sold.clear()


def finish(world: World, data: Path, clean: Clean, tally: Tally, label: str) -> None:
    """Audit to the end. The result must be the clean one, in a record that verifies."""
    with audit(world, data) as process:
        tally.require(process.wait() == 0, f"{label}: the audit failed:\n{process.output}")
    check_result(world, data, clean, tally, label)


def check_result(world: World, data: Path, clean: Clean, tally: Tally, label: str) -> None:
    tally.require(verdicts_in(data) == clean.verdicts, f"{label}: the verdicts differ")
    with Process(world, data, "verify", "--offline") as process:
        tally.require(process.wait() == 0, f"{label}: verify failed:\n{process.output}")
    tally.require(not temporary_files(data), f"{label}: {temporary_files(data)} remain")


def verdicts_in(data: Path) -> dict[str, str]:
    with duckdb.connect(data / "grounds.duckdb", read_only=True) as connection:
        return dict(connection.execute("SELECT claim_id, verdict FROM verdicts").fetchall())


def unreadable_views(data: Path) -> list[str]:
    """As any DuckDB client finds them, before Grounds has had a chance to repair anything."""
    faults = []
    with duckdb.connect(data / "grounds.duckdb", read_only=True) as connection:
        names = connection.execute("SELECT view_name FROM duckdb_views() WHERE NOT internal")
        for (name,) in names.fetchall():
            try:
                connection.execute(f"SELECT max(hash(each)) FROM {name} AS each").fetchall()
            except duckdb.Error as error:
                faults.append(f"{name}: {error}")
    return faults


def stored_responses(data: Path) -> set[str]:
    """The search ids and page hashes whose entries are whole and whose bytes match their hash."""
    stored = set()
    for file in (data / "record" / "events").glob("*.jsonl"):
        for event in map(json.loads, file.read_bytes().split(b"\n")[:-1]):
            if event["kind"] in ("call", "fetch"):
                receipt = event["body"].get("receipt", event["body"])
                digest = receipt["body_sha256"] or "none"
                blob = data / "record" / "blobs" / digest[:2] / digest
                if blob.exists() and sha256(blob.read_bytes()) == digest:
                    stored.add(receipt.get("search_id") or digest)
    return stored


def temporary_files(data: Path) -> list[Path]:
    return [path for path in data.rglob(".*") if {".tmp", ".jsonl"} & set(path.suffixes)]


def check_purchases(
    sold: Mapping[str, Mapping[str, str]], stored: set[str], tally: Tally, label: str
) -> None:
    """No search may be bought again once its response is stored.

    An Overview is two searches, and the first gives only a token that soon expires. Until the
    second is stored, the question is still in flight.
    """
    settled: set[str] = set()
    halves: set[str] = set()
    for search_id, asked in sold.items():
        key = json.dumps(asked, sort_keys=True)
        if asked["engine"] == "google" and "location" in asked:
            question = json.dumps([asked["q"], asked["location"].partition(",")[0]])
            if key in settled and question not in halves:
                tally.counts["first halves of Overviews in flight, bought again"] += 1
                settled.remove(key)
        tally.require(key not in settled, f"{label}: bought again: {key}")
        if search_id in stored:
            settled.add(key)
            halves.add(asked.get("page_token", ""))
    tally.counts["searches bought"] += len(sold)
    tally.counts["searches lost in flight"] += len(sold.keys() - stored)
