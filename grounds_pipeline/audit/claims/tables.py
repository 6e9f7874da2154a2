"""A table row, read with its headers as one statement for each cell."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from grounds_pipeline.audit.claims.grammar import ANY_COMPANY
from grounds_pipeline.audit.claims.leads import Above
from grounds_pipeline.audit.claims.markup import plain_text
from grounds_pipeline.audit.claims.pieces import sentences_of
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.core.records.answers import Block
from grounds_pipeline.core.records.judgements import Tag

_SOURCE = re.compile(r"sources?|links?|citations?|references?|url", re.IGNORECASE)
_RANK = re.compile(r"#|no\.?|rank", re.IGNORECASE)
_OF_BUSINESSES = re.compile(
    rf"(?:{ANY_COMPANY}|competitor|provider|brand)(?: name)?", re.IGNORECASE
)
_EMPTY = re.compile(r"[-–—?.\s]*|n/?a|unknown|tbd", re.IGNORECASE)
_LONGEST_LABEL = 300


def columns_of(row: Block) -> list[tuple[str, str]]:
    """Each header and cell that says something. The first is the row's own label."""
    cells = [plain_text(cell) for cell in row.cells]
    headers = [plain_text(header)[-_LONGEST_LABEL:] for header in row.headers[: len(cells)]]
    headers += [""] * (len(cells) - len(headers))
    columns = [
        (header, cell)
        for header, cell in zip(headers, cells, strict=True)
        if not _SOURCE.fullmatch(header) and not _EMPTY.fullmatch(cell)
    ]
    if len(columns) > 1 and _RANK.fullmatch(columns[0][0]):
        columns[:2] = columns[1], columns[0]
    is_label = len(columns) == 1 < len(cells) and columns[0][1] == cells[0]
    return [] if is_label and not cells[0].endswith(".") else columns


def labels_in(row: Block) -> list[str]:
    columns = columns_of(row)
    return [*(header for header, _ in columns[1:] if header), *_own_label(columns)]


def cells_of(
    row: Block,
    owner_of: Callable[[Above], Words],
    above: Above,
    read: Callable[[str], Words],
    language: str,
) -> Iterator[Words]:
    """`owner_of` gives whom the answer is speaking of, for a table that does not say."""
    columns = columns_of(row)
    if len(columns) == 1:
        yield Words.of(": ".join(filter(None, columns[0])))
    for header, cell in columns[1:]:
        labels = [read(text) for text in (*_own_label(columns), header) if text]
        if _OF_BUSINESSES.fullmatch(columns[0][0]):
            # Even a name that the tagger misses must not be put under the client's.
            labels[0] = labels[0].tagged(Tag.NAME)
        labels = labels[:1] + [label for label in labels[1:] if not label.mostly(Tag.HEADING)]
        # The subject goes first, whether the row or the column names it.
        labels.sort(key=lambda label: (not label.names, not label.mostly(Tag.THING)))
        if not labels[0].names:
            thing = labels[0].mostly(Tag.THING)
            whose = owner_of(replace(above, thing=labels[0]) if thing else above)
            labels.insert(0, whose or above.thing if thing else above.thing or whose)
        first, *rest = filter(None, labels)
        aspect = ", ".join(label.text for label in rest)
        numbered = re.search(r"(?:^| )\d\. ", cell)
        for start, end in [(0, len(cell))] if numbered else sentences_of(cell, 0, language):
            yield (first + "–" + aspect if aspect else first) + ":" + cell[start:end]


def _own_label(columns: list[tuple[str, str]]) -> list[str]:
    if len(columns) < 2:
        return []
    corner, label = columns[0][0], columns[0][1].rstrip(":")[-_LONGEST_LABEL:] or "–"
    return [f"{corner} {label}".strip() if re.fullmatch(r"[\d\W]+", label) else label]
