"""Text from files, however an editor or a spreadsheet saved them."""

from pathlib import Path

from grounds_pipeline.errors import InputError

MAX_BYTES = 256_000_000
# Left open, detection takes a short Western file with one accent for Baltic or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    """Unicode or Windows-1252 bytes as text, without a byte order mark. Line ends are kept."""
    from charset_normalizer import from_bytes

    best = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
    ).best()
    if best is None:
        raise InputError("this is not text in a known encoding. Save it as UTF-8.")
    return str(best)


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise InputError(f"{path}: is over the limit of {max_bytes:,} bytes.")
    return data


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """The file's text, with every line ending in a line feed."""
    data = read_bytes(path, max_bytes)
    try:
        return decode(data).replace("\r\n", "\n").replace("\r", "\n")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
