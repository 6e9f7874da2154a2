"""DuckDB connections and quoting."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb


def connect(database: Path | None = None) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(database or ":memory:")
    connection.execute("SET TimeZone = 'UTC'")
    return connection


def literal(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@contextmanager
def as_os_error() -> Iterator[None]:
    """Callers treat a full disk alike, whichever library met it."""
    try:
        yield
    except duckdb.IOException as error:
        raise OSError(str(error)) from None
