"""Each kind of stored file in turn is cut, altered and deleted.

    python -m benchmarks.faults.damage [ROUNDS]

`verify --offline` and `doctor` must name it. A backfill must then mend what is derived, and keep
every finding. For each way of damage, one backfill follows it in all derived files at once. Each
round also backfills after damage to each file alone, and three rounds try every way on every file.
Each kind of evidence is lost once even with no rounds.
"""

import datetime as dt
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from itertools import cycle, islice
from pathlib import Path

import duckdb
from click.testing import CliRunner, Result

from benchmarks.faults.audits import Clean, Tally, own_environment, verdicts_in
from benchmarks.faults.replay import replay_the_model
from benchmarks.faults.world import serving
from grounds_pipeline.cli import main as grounds_main
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.storage.compaction import compact
from grounds_pipeline.storage.folder import DataFolder

REMADE = ("ledger", "catalogue", "Dagster's runs", "format")
"""The next command writes these again, so their absence is no damage."""
_EVIDENCE = {
    "page": "SELECT s.body_sha256 FROM sources s JOIN findings USING (claim_id)",
    "search": "SELECT searches->>'$[0].body_sha256' FROM examinations "
    "JOIN findings USING (claim_id)",
    **{
        f"answer from {service}": "SELECT receipts->>'$[#-1].body_sha256' FROM observations "
        "JOIN claim_clusters USING (observation_id) JOIN findings USING (cluster_id) "
        f"WHERE (receipts->>'$[0].service') = '{service}'"
        for service in ("serpapi", "dataforseo", "xai")
    },
}


def cut(path: Path) -> None:
    path.write_bytes(path.read_bytes()[: min(200, path.stat().st_size // 3)])


def alter(path: Path) -> None:
    """One bit. In a database, one in every 97 bytes, since much of it is unused space."""
    data = bytearray(path.read_bytes())
    sparse = path.suffix in (".sqlite", ".db", ".duckdb")
    for at in range(100, len(data), 97) if sparse else [len(data) // 2]:
        data[at] ^= 0x40
    path.write_bytes(data)


WAYS: dict[str, Callable[[Path], None]] = {"cut": cut, "altered": alter, "deleted": Path.unlink}


def grounds(data: Path, *arguments: str) -> Result:
    return CliRunner().invoke(grounds_main, [*arguments, "--data", str(data)])


def rows(data: Path, query: str) -> list[tuple]:
    with duckdb.connect(data / "grounds.duckdb", read_only=True) as connection:
        return connection.execute(query).fetchall()


def findings_in(data: Path) -> list[tuple]:
    return rows(data, "SELECT finding_id, state, verdict, seen FROM findings ORDER BY ALL")


def derived_files(data: Path) -> dict[str, Path]:
    tables = (table for table in sorted(data.glob("tables/*/")) if any(table.rglob("*.parquet")))
    return {
        **{f"table {table.name}": min(table.rglob("*.parquet")) for table in tables},
        "checksum": max(data.glob("checksums/verdicts/*/*/*")),
        "compacted month": min(data.glob("compacted/verdicts/*.parquet")),
        "ledger": data / "ledger.sqlite",
        "catalogue": data / "grounds.duckdb",
        "Dagster's runs": data / "dagster/history/runs.db",
        "format": data / "FORMAT",
    }


def evidence_files(data: Path) -> dict[str, Path]:
    """For each kind, one that a finding rests on."""
    hashes = {k: min(h for (h,) in rows(data, query) if h) for k, query in _EVIDENCE.items()}
    return {kind: data / "record/blobs" / each[:2] / each for kind, each in hashes.items()}


def check_named(data: Path, kind: str, path: Path, way: str, tally: Tally) -> None:
    whole, label = path.read_bytes(), f"{kind}, {way}"
    WAYS[way](path)
    verified, examined = grounds(data, "verify", "--offline"), grounds(data, "doctor")
    path.write_bytes(whole)
    if way == "deleted" and kind in REMADE:
        tally.require(verified.exit_code == 0, f"{label}: verify fails:\n{verified.output}")
        tally.counts["files deleted that any command writes again"] += 1
        return
    for command, result in {"verify": verified, "doctor": examined}.items():
        named = result.exit_code == 1 and path.name in result.stdout
        tally.require(named, f"{label}: {command} does not name it:\n{result.output[:600]}")
    tally.counts["damaged files named"] += 1


@contextmanager
def backfilled(data: Path, paths: list[Path], way: str) -> Iterator[tuple[Path, Result]]:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(data, Path(folder, "data"))
        for path in paths:
            WAYS[way](copy / path.relative_to(data))
        yield copy, grounds(copy, "backfill")


def check_mended(data: Path, paths: list[Path], way: str, clean: Clean, tally: Tally) -> None:
    label = f"{', '.join(path.name for path in paths[:3])}, {way}"
    with backfilled(data, paths, way) as (copy, result):
        tally.require(result.exit_code == 0, f"{label}: {result.output} {result.exception!r}")
        verified = grounds(copy, "verify", "--offline")
        tally.require(verified.exit_code == 0, f"{label}: not mended:\n{verified.output}")
        same = (verdicts_in(copy), findings_in(copy)) == (clean.verdicts, findings_in(data))
        tally.require(same, f"{label}: the verdicts or the findings differ")
    tally.counts[f"damaged files mended {'together' if paths[1:] else 'alone'}"] += len(paths)


def check_kept(data: Path, kind: str, path: Path, way: str, tally: Tally) -> None:
    with backfilled(data, [path], way) as (copy, result):
        tally.require(path.name in result.output, f"{kind}, {way}: the backfill does not name it")
        tally.require(findings_in(copy) == findings_in(data), f"{kind}, {way}: a finding changed")
        marked = rows(copy, f"FROM findings WHERE damaged AND contains(next_step, '{path.name}')")
        tally.require(marked, f"{kind}, {way}: no finding is marked")
    tally.counts["losses of evidence that cost no finding"] += 1


def main(rounds: int = len(WAYS)) -> int:
    tally = Tally()
    replay_the_model()
    with serving() as world, tempfile.TemporaryDirectory() as folder, chdir(folder):
        clean = Clean(world, data := Path(folder, "clean"))
        environment = own_environment(world)
        os.environ.clear()
        os.environ.update(environment)
        compact(DataFolder(data), utc_now().date() + dt.timedelta(days=40))
        derived, evidence = derived_files(data), evidence_files(data)
        record = {"entries": min(data.glob("record/events/*")), "head": data / "record/HEAD"}
        for way in WAYS:
            for kind, path in (derived | evidence | record).items():
                check_named(data, kind, path, way, tally)
            check_mended(data, list(derived.values()), way, clean, tally)
        for number, path in enumerate(derived.values()):
            for way in islice(cycle(WAYS), number, number + rounds):
                check_mended(data, [path], way, clean, tally)
        for number, (kind, path) in enumerate(evidence.items()):
            for way in islice(cycle(WAYS), number, number + max(1, rounds)):
                check_kept(data, kind, path, way, tally)
        report = json.loads(grounds(data, "verify", "--offline", "--format", "json").stdout)
        tally.require(not report["record"]["problems"], "the restored folder does not verify")
    return tally.report()


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
