"""`kill -9` at random points of real audits, each of which is restarted until it finishes.
The web app is killed too, during each of six actions, once for every 50 kills.

python -m benchmarks.faults.kills [KILLS] [SEED]
"""

import random
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.faults.audits import (
    CONCURRENCY,
    Clean,
    Tally,
    audit,
    check_purchases,
    finish,
    spread,
    stored_responses,
    temporary_files,
    unreadable_views,
)
from benchmarks.faults.web import interrupt_actions
from benchmarks.faults.world import World, serving

# A restart keeps what was done, so each kill falls within a share of its phase's clean length.
# The first two fall while Dagster's database is being made.
POINTS = (
    *[("dagster", 0.3)] * 2,
    *[("capture", 0.25)] * 6,
    *[("evidence", 0.5)] * 7,
    *[("tables", 0.9)] * 5,
)


def batter(world: World, data: Path, clean: Clean, tally: Tally, dice: random.Random, most: int):
    """Kill one audit up to `most` times, finish it, and give the number of kills."""
    stored: set[str] = set()
    litter: set[Path] = set()
    kills = 0
    world.sold.clear()
    for phase, share in spread(POINTS, most):
        label, sold_before = f"{data.name}, kill {kills + 1}", world.sales()
        with audit(world, data) as process:
            process.reach(phase)
            process.work(dice.uniform(0, share * clean.seconds[phase]))
            if not process.kill():
                tally.require(process.wait() == 0, f"{label}: a restart failed:\n{process.output}")
                continue
            tally.counts[f"kills in {process.phase}"] += 1
        kills += 1
        time.sleep(0.1)  # For a request that was sent as the process died.
        before, stored = stored, stored_responses(data)
        tally.require(before <= stored, f"{label}: {len(before - stored)} responses were lost")
        lost = world.sales().keys() - sold_before.keys() - stored
        tally.require(len(lost) <= CONCURRENCY, f"{label}: {len(lost)} searches were not stored")
        faults = unreadable_views(data)
        tally.require(not faults, f"{label}: unreadable: {faults}")
        litter.update(temporary_files(data))
    finish(world, data, clean, tally, data.name)
    tally.require(stored <= stored_responses(data), f"{data.name}: responses were lost")
    check_purchases(world.sales(), stored_responses(data), tally, data.name)
    tally.counts["temporary files left by kills"] += len(litter)
    tally.counts["temporary files left at the end"] += len(temporary_files(data))
    tally.counts["audits"] += 1
    return kills


def main(kills: int = 100, seed: int = 0) -> int:
    tally, dice, done = Tally(), random.Random(seed), 0
    with serving(latency=0.2) as world, tempfile.TemporaryDirectory() as folder:
        clean = Clean(world, Path(folder, "clean"))
        for number in range(kills):
            data = world.write_docket(Path(folder, f"audit-{number}"))
            done += batter(world, data, clean, tally, dice, kills - done)
            print(f"{done} kills", file=sys.stderr)
            if done == kills:
                break
        interrupt_actions(world, data, tally, dice, max(1, kills // 50))
    tally.require(done == kills, f"only {done} kills fell on a running audit")
    return tally.report()


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
