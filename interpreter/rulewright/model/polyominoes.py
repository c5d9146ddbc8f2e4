"""Reads shapes made of squares. A shape is a word: its name under `shapes`, or else its picture on one line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulewright import limits
from rulewright.language.builtins.grids import ORIENTATIONS
from rulewright.language.geometry import Point
from rulewright.language.types import NUMBER, ORIENTATION, SHAPE
from rulewright.model.names import Names
from rulewright.model.options import declare_words
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Picture, Printed
from rulewright.problems import NOWHERE, suggest
from rulewright.source.cells import field_type, items_of
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map

_SQUARES, _GAPS = "#XxOo■█", "._- □"
_HOW_TO_DRAW = "Draw it with `X` for a square and `.` for a gap, row by row: `[XX, X.]`, or `XX/X.` on one line."


def declare_shapes(names: Names, document: Map, tables: Iterable[tuple[Map, Map]]) -> None:
    """`tables` are the fields of each component and board, with their rows."""
    printed = [node for fields, rows in tables for node in _printed_shapes(fields, rows)]
    if "shapes" not in document and (SHAPE.name in names.types or not printed):
        return
    span = document.keys["shapes"].span if "shapes" in document else NOWHERE
    domain = names.add_type(Scalar(SHAPE.name, span), "word")
    domain.closed = True
    declare_words(names, Scalar(ORIENTATION.name, span), [Scalar(word, NOWHERE) for word in ORIENTATIONS])
    names.pictures = pictures = []
    for key, node in document.map("shapes").pairs():
        if names.is_usable(key, "a shape", as_word=True):
            domain.add(key.text)
            names.recorder.declare(key, Namespace.ITEM, SHAPE)
            pictures.append(_checked_picture(names, node))
    for node in filter(None, printed):
        if _word_for(names, node) not in (*domain.by_name, "none"):
            picture = _checked_picture(names, node)
            if domain.add("/".join(picture)) == len(pictures):
                pictures.append(picture)
    sizes = [len(_squares(picture)) for picture in pictures]
    domain.members["size"] = Printed("size", "", span, NUMBER, sizes, built_in=True)
    names.tables[SHAPE] = list(map(_forms_of, pictures))


def shape_in(names: Names, node: Node) -> int | None:
    """The value of a printed field. Any fault in it has been reported."""
    word = _word_for(names, node)
    if isinstance(node, Scalar) and node.text == word:
        names.recorder.refer(node, Namespace.ITEM, SHAPE)
    return names.domains[SHAPE].by_name.get(word)


def _forms_of(picture: Picture) -> list[list[list[int]]]:
    """By orientation, the different ways that it can lie, as `placements` takes them."""
    turned = [_squares(picture)]
    for _ in range(3):
        turned.append([(-down, right) for right, down in turned[-1]])
    flipped = [[(-right, down) for right, down in squares] for squares in turned]
    ways = (turned[:1], turned, turned + flipped)
    return [list(map(list, dict.fromkeys(map(_offsets, some)))) for some in ways]


def _offsets(squares: list[Point]) -> tuple[int, ...]:
    left, top = min(squares)
    return tuple(offset for right, down in sorted(squares) for offset in (right - left, down - top))


def _squares(picture: Picture) -> list[Point]:
    return [(right, down) for down, row in enumerate(picture) for right, sign in enumerate(row) if sign == "X"]


def _printed_shapes(fields: Map, rows: Map) -> Iterator[Node | None]:
    for name in fields.entries:
        kind = field_type(fields, name)
        if kind in ("shape", "list of shape"):
            for node in (fields.map(name).get("default"), *(as_map(row).get(name) for row in rows.entries.values())):
                is_blank = node is None or (isinstance(node, Scalar) and not node.text)
                yield from [None] if node is None or is_blank else [node] if kind == "shape" else items_of(node)


def _word_for(names: Names, node: Node) -> str:
    if isinstance(node, Scalar) and node.text in (*names.domains[SHAPE].by_name, "none"):
        return node.text
    return "/".join(_trimmed(_rows(node)))


def _rows(node: Node) -> list[str]:
    lines = node.items if isinstance(node, Seq) else [node]
    return [row for line in lines for row in re.split(r"[/|,;\n]", line.text if isinstance(line, Scalar) else "?")]


def _trimmed(rows: list[str]) -> Picture:
    """With `X` and `.` alone, and no gaps round it. It is empty if the rows are no picture."""
    if set("".join(rows)) - set(_SQUARES + _GAPS):
        return ()
    if any("." in row for row in rows):  # spaces are then only there to be read more easily
        rows = [row.replace(" ", "") for row in rows]
    squares = {(right, down) for down, row in enumerate(rows) for right, sign in enumerate(row) if sign in _SQUARES}
    if not squares or len(squares) > limits.SHAPE_SQUARES:
        return ()
    columns, lines = (range(min(along), max(along) + 1) for along in zip(*squares, strict=True))
    if max(len(columns), len(lines)) > limits.SHAPE_SQUARES:
        return ()
    return tuple("".join("X" if (right, down) in squares else "." for right in columns) for down in lines)


def _checked_picture(names: Names, node: Node) -> Picture:
    rows = _rows(node)
    if picture := _trimmed(rows):
        return picture
    drawn = "".join(rows)
    if set(drawn) - set(_SQUARES + _GAPS):
        named = (name for name in names.domains[SHAPE].by_name if name.isidentifier())
        message = "This is neither the name of a shape nor a picture of one."
        names.problems.error(node.span, "bad-value", message, suggest(drawn, named, _HOW_TO_DRAW))
    elif set(drawn) & set(_SQUARES):
        message = f"A shape can have {limits.SHAPE_SQUARES} squares at the most, and be no wider or higher than that."
        names.problems.error(node.span, "limit", message, "Make it smaller.")
    else:
        hint = f"{_HOW_TO_DRAW} YAML takes a `#` for a comment, unless it is in quotes."
        names.problems.error(node.span, "bad-value", "This shape has no squares.", hint)
    return ("X",)
