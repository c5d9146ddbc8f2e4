"""Turns a board's CSV files into its `cells` and `paths`, where a house rule can reach them."""

import re
from collections.abc import Iterator
from pathlib import Path

from rulewright.problems import Problems
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq, as_map
from rulewright.source.row_names import label_of
from rulewright.source.sheets import SheetKind, Sheets
from rulewright.source.trees import is_empty, take

BOARD_SHEETS = ("csv", "path_csv")
_CELLS = SheetKind("cell", {"text": "text", "links": "text", "x": "number", "y": "number"}, "name,links")
_PATHS = SheetKind("path", {"text": "text", "from": "text", "to": "text"}, "from,to", named_after=("from", "to"))


def expand_boards(document: Map, folder: Path, layer: int, problems: Problems) -> None:
    """Expands what one layer wrote, since its CSV files are in its own folder."""
    for noun, node in document.map("boards").entries.items():
        board = as_map(node)
        sheets = Sheets(noun, board, folder, layer, problems)
        cells = [row for sheet in sheets.read("csv", board.map("fields"), _CELLS) for row in sheet.pairs()]
        known = {*board.map("cells").entries, *(name.text for name, _ in cells)}
        for name, row in cells:
            _read_cell(name, as_map(row), board.map("fields"), known, problems)
        _add(board, "cells", cells, layer, problems)
        paths = [row for sheet in sheets.read("path_csv", board.map("path_fields"), _PATHS) for row in sheet.pairs()]
        sheets.check_headings()
        _add(board, "paths", [(name, _path(name, row, problems)) for name, row in paths], layer, problems)
        for key in BOARD_SHEETS:
            take(board, key)


def _read_cell(name: Scalar, row: Map, fields: Map, known: set[str], problems: Problems) -> None:
    """A field that the board declares keeps its column, even if it is called `links`, `x` or `y`."""
    if "links" not in fields and (links := row.scalar("links")):
        row.entries["links"] = Seq(list(_names_in(links, known)), links.span)
    axes = [axis for axis in "xy" if axis in row and axis not in fields]
    if len(axes) == 2:
        row.put(Scalar("at", row.keys["x"].span), Seq([row.entries[axis] for axis in axes], row.entries["x"].span))
    elif axes:
        message = f"`{name.text}` has only its `{axes[0]}`, so it can't be placed."
        problems.error(row.entries[axes[0]].span, "csv-row", message, "Give both `x` and `y`, or neither.")
    for axis in axes:
        take(row, axis)


def _names_in(cell: Scalar, known: set[str]) -> Iterator[Node]:
    """Names may have spaces in them, so spaces part them only where each word is a name by itself."""
    for item in re.finditer(r"[^\s,;|\[\]][^,;|\[\]\n]*", cell.text):
        whole = label_of(Scalar(item[0], cell.part(item.start(), item.start() + len(item[0].rstrip()))))
        words = [
            label_of(Scalar(word[0], cell.part(item.start() + word.start(), item.start() + word.end())))
            for word in re.finditer(r"\S+", item[0])
        ]
        if whole and whole.text not in known and all(word and word.text in known for word in words):
            yield from filter(None, words)
        elif whole:
            yield whole


def _path(name: Scalar, row: Node, problems: Problems) -> Node:
    if not isinstance(row, Map):
        return row
    ends = [label_of(end) for key in ("from", "to") if isinstance(end := take(row, key), Scalar)]
    if len(ends) < 2 or None in ends:
        problems.error(row.span, "csv-row", f"`{name.text}` needs both of its ends.", "Fill in `from` and `to`.")
        return Broken(row.span)
    row.put(Scalar("joins", row.span), Seq(list(filter(None, ends)), row.span))
    return row


def _add(board: Map, key: str, rows: list[tuple[Scalar, Node]], layer: int, problems: Problems) -> None:
    """What this layer wrote under the same name adds to a row. The order is older layers, the sheet, the rest."""
    if not rows:
        return
    written, table = board.map(key), Map({}, rows[0][0].span)
    for name, row in written.pairs():
        if name.span.file.layer < layer:
            table.put(name, row)
    for name, row in rows:
        if name.text in table:
            message = f"`{name.text}` is there already ({table.keys[name.text].span})."
            problems.error(name.span, "already-there", message, "Rename this one, or `change` the fields of the other.")
        else:
            table.put(name, row)
    for name, row in written.pairs():
        made = table.get(name.text)
        if isinstance(made, Map) and made is not row and (isinstance(row, Map) or is_empty(row)):
            for field, value in as_map(row).pairs():
                made.entries[field.text], made.keys[field.text] = value, field
        else:
            table.put(name, row)
    board.put(Scalar(key, table.span), table)
