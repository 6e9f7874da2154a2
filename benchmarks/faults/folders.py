"""Two audits of one docket at once, and a data folder that is moved or restored from a copy.

python -m benchmarks.faults.folders [RACES]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.faults.audits import (
    PHASES,
    Clean,
    Tally,
    audit,
    check_purchases,
    check_result,
    finish,
    spread,
    stored_responses,
    unreadable_views,
)
from benchmarks.faults.world import World, serving


def race(world: World, root: Path, clean: Clean, tally: Tally, races: int) -> None:
    """The second audit starts with the first, and then as the first begins each phase."""
    for phase in spread(["", *PHASES], races):
        label = f"a second audit at {phase or 'start-up'}"
        data = world.write_docket(root / label)
        world.sold.clear()
        with audit(world, data) as first:
            if phase:
                first.reach(phase)
            with audit(world, data) as second:
                for process in (first, second):
                    tally.require(process.wait() == 0, f"{label} failed:\n{process.output}")
        tally.require(len(world.sold) == clean.searches, f"{label}: {len(world.sold)} searches")
        check_result(world, data, clean, tally, label)
        tally.counts["pairs of audits at once"] += 1


def relocate(world: World, root: Path, clean: Clean, tally: Tally) -> None:
    """Each folder has all the responses, so nothing may be bought."""

    def resume(data: Path, label: str) -> None:
        world.sold.clear()
        finish(world, data, clean, tally, label)
        tally.require(not world.sold, f"{label}: {len(world.sold)} searches were bought again")
        tally.require(not unreadable_views(data), f"{label}: a view is unreadable")
        tally.counts["finished folders moved or restored"] += 1

    moved = (root / "clean").rename(root / """Client's "données"? [2026] #1 *100%""")
    resume(moved, "moved")
    restored = shutil.copytree(moved, root / "restored", copy_function=shutil.copyfile)
    for part in ("record", "dockets"):
        shutil.copytree(moved / part, root / "bare" / part)
    shutil.rmtree(moved)
    resume(restored, "restored elsewhere")
    resume(root / "bare", "only the record and dockets restored")


def roll_back(world: World, root: Path, clean: Clean, tally: Tally) -> None:
    """A copy from the middle of an audit is put back, under a ledger that has seen the end."""
    data, label = world.write_docket(root / "rolled back"), "an older record restored"
    world.sold.clear()
    with audit(world, data) as process:
        process.reach("evidence")
    copy, sold = shutil.copytree(data / "record", root / "copy"), world.sales()
    finish(world, data, clean, tally, label)
    shutil.rmtree(data / "record")
    copy.rename(data / "record")
    world.sold.clear()
    finish(world, data, clean, tally, label)
    check_purchases(sold | world.sales(), stored_responses(data), tally, label)
    tally.counts["older records restored under a newer ledger"] += 1


def main(races: int = 1 + len(PHASES)) -> int:
    tally = Tally()
    with serving(latency=0.2) as world, tempfile.TemporaryDirectory() as folder:
        clean = Clean(world, Path(folder, "clean"))
        race(world, Path(folder), clean, tally, races)
        for trial in (relocate, roll_back):
            trial(world, Path(folder), clean, tally)
    return tally.report()


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
