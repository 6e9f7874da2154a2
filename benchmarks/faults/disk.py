"""A disk that fills at several points of a real audit.

    python -m benchmarks.faults.disk [POINTS] [SEED]

It mounts a small tmpfs in the temporary folder, which takes root, and skips where it cannot.
"""

import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.faults.audits import (
    CONCURRENCY,
    Clean,
    Process,
    Tally,
    audit,
    check_purchases,
    finish,
    spread,
    stored_responses,
    unreadable_views,
)
from benchmarks.faults.world import World, serving

POINTS = (
    ("", 0, 0),
    ("dagster", 0.0, 0.3),
    ("capture", 0.2, 0.7),
    ("evidence", 0.0, 0.4),
    ("evidence", 0.4, 0.8),
    ("tables", 0.2, 0.45),
    ("tables", 0.45, 0.7),
)
"""A phase, and the part of its clean length in which the disk fills. The first is before any."""


class CannotMountError(Exception):
    pass


@contextmanager
def small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder]
            subprocess.run(mount, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise CannotMountError from error
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", folder], check=True)


def fill(ballast: Path) -> None:
    with ballast.open("ab", buffering=0) as file, suppress(OSError):
        while True:
            file.write(bytes(2**20))


def check_refusal(process: Process, tally: Tally, label: str) -> None:
    code, said = process.wait(), process.output
    clear = "is full" in said.strip().rpartition("\n")[2] and "Traceback" not in said
    tally.require(code == 2 and clear, f"{label}: exit code {code}, after:\n{said}")
    tally.counts["audits stopped by a full disk"] += 1


def run_out(world: World, disk: Path, clean: Clean, tally: Tally, phase: str, delay: float) -> None:
    data, ballast = world.write_docket(disk / "data"), disk / "ballast"
    label = f"full {delay:.1f} s into {phase or 'start-up'}"
    world.sold.clear()
    with audit(world, data) as process:
        if phase:
            process.reach(phase)
        process.work(delay)
        fill(ballast)
        sold = len(world.sold)
        check_refusal(process, tally, label)
    late = len(world.sold) - sold
    tally.require(late <= CONCURRENCY, f"{label}: {late} searches were bought afterwards")
    tally.counts["searches that reached the provider after the disk filled"] += late
    if phase:
        tally.require(not unreadable_views(data), f"{label}: a view is unreadable")
    stored, sold = stored_responses(data), len(world.sold)
    fill(ballast)
    with audit(world, data) as process:
        check_refusal(process, tally, f"{label}, again")
    tally.require(len(world.sold) == sold, f"{label}: a run that began with no room bought more")
    ballast.unlink()
    finish(world, data, clean, tally, label)
    tally.require(stored <= stored_responses(data), f"{label}: responses were lost")
    check_purchases(world.sales(), stored_responses(data), tally, label)
    tally.counts["audits finished once there was room"] += 1


def main(points: int = len(POINTS), seed: int = 0) -> int:
    tally, dice = Tally(), random.Random(seed)
    try:
        with serving(latency=0.2) as world:
            with small_disk() as disk:
                clean = Clean(world, disk / "data")
            for phase, first, last in spread(POINTS, points):
                delay = dice.uniform(first, last) * clean.seconds.get(phase, 0)
                with small_disk() as disk:
                    run_out(world, disk, clean, tally, phase, delay)
    except CannotMountError:
        print("Skipped: a tmpfs cannot be mounted here.")
        return 0
    return tally.report()


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
