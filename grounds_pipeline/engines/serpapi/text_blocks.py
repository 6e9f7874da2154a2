"""SerpApi's tree of `text_blocks`, laid out as a line for each block."""

from collections.abc import Sequence

from grounds_pipeline.engines.draft import Draft
from grounds_pipeline.engines.payloads import Node
from grounds_pipeline.records.answers import Block, BlockKind, Reference

_CELL_SEPARATOR = " | "
_FURNITURE = "Go to product viewer dialog for this item."
_KINDS = {"heading": BlockKind.HEADING, "expandable": BlockKind.HEADING}


class Layout:
    """A reference covers the block it is on and all that the block contains.

    It never passes sideways, from a heading or lead-in to the list or table below: that would
    turn text that the engine left uncited into text that can be accused.
    """

    def __init__(self, references: Node) -> None:
        self.draft = Draft()
        self._positions: dict[int | None, list[int]] = {}
        for place, entry in enumerate(references):
            index = entry["index"].integer if "index" in entry else place
            reference = Reference(
                url=entry["link"].text.strip(),
                title=entry["title"].text,
                snippet=entry["snippet"].text,
                publisher=entry["source"].text,
            )
            self._positions.setdefault(index, []).append(self.draft.list_reference(reference))
        self.draft.map_lost = bool(self._positions)

    def add(self, node: Node, kind: BlockKind | None = None, parent: int | None = None) -> None:
        """Lay out a block of any type, known or not, and whatever it contains."""
        blocks = self.draft.blocks
        first = len(blocks)
        self._own_text(node, kind or _KINDS.get(node["type"].text, BlockKind.PARAGRAPH), parent)
        has_text = len(blocks) > first
        if has_text and kind is BlockKind.ITEM:
            parent = first
        self._line(BlockKind.CODE, node["code"].text, parent)
        for title, snippet in node["snippets"].fields():
            self._line(BlockKind.ITEM, snippet.text, parent, f"{title.strip().rstrip(':')}:")
        for item in (*node["snippets"], *node["list"]):
            self.add(item, BlockKind.ITEM, parent)
        for inner in node["text_blocks"]:
            self.add(inner, parent=parent)
        self._table(node, parent)
        if len(blocks) > first:
            alone = len(blocks) == first + 1 and has_text
            for reference in self._cited_by(node):
                span = blocks[first].start, blocks[-1].end
                self.draft.cite(span, reference, imprecise=not alone)

    def _own_text(self, node: Node, kind: BlockKind, parent: int | None) -> None:
        snippet = node.text or node["snippet"].text or node["subtitle"].text
        self._line(kind, snippet, parent, node["title"].text.strip())

    def _line(self, kind: BlockKind, text: str, parent: int | None, title: str = "") -> None:
        text = text.replace(_FURNITURE, "").strip()
        line = text if text.startswith(title) else f"{title} {text}".strip()
        if line:
            start = self.draft.append(line, "\n")
            title = title if kind is BlockKind.ITEM else ""
            block = Block(kind=kind, start=start, end=start + len(line), parent=parent, title=title)
            self.draft.add_block(block)

    def _table(self, node: Node, parent: int | None) -> None:
        rows = [_cells(list(row)) for row in node["table"] or node["detailed"]]
        if node["comparison"]:
            rows = [("Feature", *_cells(list(node["product_labels"])))]
            rows += [_cells([row["feature"], *row["values"]]) for row in node["comparison"]]
        if node["headers"]:
            rows.insert(0, _cells(list(node["headers"])))
        if not rows:
            return
        headers = rows.pop(0) if len(rows) > 1 else ()
        self.draft.append(_CELL_SEPARATOR.join(headers), "\n")
        for cells in filter(any, rows):
            line = _CELL_SEPARATOR.join(cells)
            start = self.draft.append(line, "\n")
            self.draft.add_block(
                Block(
                    kind=BlockKind.ROW,
                    start=start,
                    end=start + len(line),
                    parent=parent,
                    headers=headers,
                    cells=cells,
                )
            )

    def _cited_by(self, node: Node) -> list[int]:
        indexes = list(node["reference_indexes"])
        # The detailed copy of a table is the only place where a cell's own citations appear.
        for cell in (cell for row in node["detailed"] for cell in row):
            indexes += cell["reference_indexes"]
        for index in indexes:
            if index.integer not in self._positions:
                self._positions[index.integer] = [self.draft.list_reference(Reference(url=""))]
        return [position for index in indexes for position in self._positions[index.integer]]


def _cells(row: Sequence[Node]) -> tuple[str, ...]:
    return tuple(
        str(cell.value)
        if type(cell.value) in (int, float)
        else (cell.text or cell["snippet"].text).replace(_FURNITURE, "").strip()
        for cell in row
    )
