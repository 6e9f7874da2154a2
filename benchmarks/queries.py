"""The queries of docs/reference/queries.md over 10 million verdicts, against native DuckDB tables.

    python -m benchmarks.queries FOLDER [VERDICTS]

The first run fills FOLDER with the daily files of 50 entities up to today, compacts the closed
months, and copies the rows into native tables. Each query's whole result is stored in a temporary
table, so that turning it into Python objects does not hide the difference.
"""

import datetime as dt
import re
import sys
import tempfile
from math import ceil
from pathlib import Path

import duckdb

from benchmarks.agency import NAMES, audit_day
from benchmarks.bulk import days_up_to, select_copies, spread_table
from benchmarks.costs import Cost
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.core.http.urls import page_key
from grounds_pipeline.core.records.examinations import Source
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.core.records.links import LinkCheck, LinkState
from grounds_pipeline.core.records.reviews import ReviewDecision
from grounds_pipeline.core.records.tables import declared_tables
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Verdict
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.storage import layout
from grounds_pipeline.storage.catalogue import Catalogue, derived_views
from grounds_pipeline.storage.columns import columns_of
from grounds_pipeline.storage.compaction import compact
from grounds_pipeline.storage.folder import DataFolder
from grounds_pipeline.storage.sql import identifier, literal
from grounds_pipeline.storage.store import Store, open_store

SEED_FIRMS, COPIES, ROUNDS = 2, 25, 2
MANUAL = Path(__file__).parent.parent / "docs" / "reference" / "queries.md"
QUERIES = re.findall(r"```sql\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)


def with_views(query: str) -> str:
    """A query's text, followed by that of each view that it reads."""
    views = derived_views()
    return " ".join((query, *(with_views(views[n]) for n in relations_in(query) & views.keys())))


def relations_in(query: str) -> set[str]:
    return set(re.findall(r"(?:FROM|JOIN)\s+(\w+)", query))


EVERYTHING = with_views(" ".join(QUERIES))
TABLES = [model for name, model in declared_tables().items() if name in relations_in(EVERYTHING)]


def add_checks_and_reviews(store: Store, date: dt.date) -> None:
    """A first day has neither. One link in 20 is dead, and a person sees one defect in 30."""
    pages = {source.url: source for source in store.tables.read(Source, date) if source.url}
    checks = (
        LinkCheck(
            **source.model_dump(include={"date", "entity", "url", "publisher"}),
            market="",
            page_key=page_key(url),
            cited_on=date - dt.timedelta(days=30),
            check_number=1,
            state=LinkState.INTACT if number % 20 else LinkState.DEAD,
        )
        for number, (url, source) in enumerate(pages.items())
    )
    store.tables.write(LinkCheck, date, "", checks)
    defects = [
        verdict_row
        for verdict_row in store.tables.read(ClaimVerdict, date)
        if verdict_row.is_defect
    ]
    decisions = (
        ReviewDecision(
            **verdict_row.model_dump(include={"date", "market", "entity", "evidence_id", "text"}),
            item_id=verdict_row.claim_id,
            revision=1,
            machine_verdict=verdict_row.verdict,
            verdict=verdict_row.verdict if number % 4 else Verdict.GROUNDED,
            reviewer="A synthetic reviewer",
            why="A synthetic reason.",
            decided_at=utc_now(),
        )
        for number, verdict_row in enumerate(defects[::30])
    )
    store.tables.write(ReviewDecision, date, "", decisions)


def fill(folder: DataFolder, verdicts: int) -> None:
    today = utc_now().date()
    with tempfile.TemporaryDirectory() as scratch:
        seed = Path(scratch)
        audit_day(seed, NAMES[:SEED_FIRMS], today)
        with open_store(Settings.model_construct(data=seed)) as store:
            add_checks_and_reviews(store, today)
            a_day = len(store.tables.read(ClaimVerdict, today)) * COPIES
        folder.prepare()
        for model in TABLES:
            dates = days_up_to(today, ceil(verdicts / a_day))
            spread_table(model, seed, folder.root, dates, COPIES)
        spread_findings(DataFolder(seed), folder, today)


def spread_findings(seed: DataFolder, folder: DataFolder, today: dt.date) -> None:
    files = literal(layout.current_folder(seed, Finding.table) / "*.parquet")
    rows = select_copies(Finding, f"FROM {files}", today, f"['{today}']", COPIES)
    (target := layout.current_folder(folder, Finding.table)).mkdir(parents=True)
    with duckdb.connect() as sql:
        sql.execute(f"CREATE TABLE findings AS {rows}")
        for (entity,) in sql.execute("SELECT DISTINCT entity FROM findings").fetchall():
            path = literal(target / layout.file_name(entity))
            sql.execute(f"COPY (FROM findings WHERE entity = {literal(entity)}) TO {path}")


def copy_to_native(folder: DataFolder, path: Path) -> None:
    """Without the columns that no query names, which would only take time to copy."""
    wanted = set(re.findall(r"\w+", EVERYTHING))
    with Catalogue(folder).connect() as source:
        source.execute(f"ATTACH {literal(path)} AS native (STORAGE_VERSION 'latest')")
        for model in TABLES:
            name, kept = model.table, (c.name for c in columns_of(model) if c.name in wanted)
            columns = ", ".join(map(identifier, kept))
            source.execute(f"CREATE TABLE native.{name} AS SELECT {columns} FROM {name}")


def run(connection: duckdb.DuckDBPyConnection, query: str) -> tuple[Cost, int]:
    began = Cost.so_far()
    ((rows,),) = connection.execute(f"CREATE TEMP TABLE result AS {query}").fetchall()
    cost = began.until_now()
    connection.execute("DROP TABLE result")
    return cost, rows


def measure(folder: DataFolder, native_file: Path) -> None:
    totals = [Cost(0, 0), Cost(0, 0)]
    with (
        duckdb.connect(folder.catalogue, read_only=True) as ours,
        duckdb.connect(native_file) as native,
    ):
        for name, query in derived_views().items():
            native.execute(f"CREATE TEMP VIEW {name} WITH (DEFER_BINDING) AS\n{query}\n")
        sizes = "count(*), count(DISTINCT date), count(DISTINCT entity), count(DISTINCT text)"
        (size,) = native.execute(f"SELECT {sizes} FROM verdicts").fetchall()
        print("{:,} verdicts: {} days, {} entities, {:,} wordings".format(*size))
        for number, query in enumerate(QUERIES, 1):
            rounds = [(run(ours, query), run(native, query)) for _ in range(ROUNDS)]
            (mine, rows), (theirs, same) = map(min, zip(*rounds, strict=True))
            assert rows == same, f"query {number} gives {rows} rows, and {same} on native tables"
            print(
                f"{number:2}: {rows:9,} rows in {mine.wall:6.3f} s against {theirs.wall:6.3f} s: "
                f"{mine.over(theirs)}",
                flush=True,
            )
            totals = [
                Cost(total.wall + cost.wall, total.cpu + cost.cpu)
                for total, cost in zip(totals, (mine, theirs), strict=True)
            ]
    print(f"All: {totals[0]} against {totals[1]}: {totals[0].over(totals[1])} (target: at most 2)")


def main(root: str, verdicts: str = "10_000_000") -> None:
    folder, native = DataFolder(Path(root)), Path(root) / "native.duckdb"
    if not folder.root.exists():
        fill(folder, int(verdicts))
    began = Cost.so_far()
    if compact(folder, utc_now().date()):
        print(f"Compacting took {began.until_now()}", flush=True)
    if not native.exists():
        copy_to_native(folder, native)
    measure(folder, native)


if __name__ == "__main__":
    main(*sys.argv[1:])
