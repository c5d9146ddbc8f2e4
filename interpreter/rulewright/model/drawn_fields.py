"""`printed`: a field's values for a whole board at once, laid out as they are on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulewright.language.geometry import Point
from rulewright.model.names import Names
from rulewright.model.recorder import Namespace
from rulewright.source.cells import items_of
from rulewright.source.nodes import Broken, Map, Node, Scalar, as_map
from rulewright.spelling import plural

_BLANK = ("none", ".", "-")


def every_printed_value(body: Map) -> Map:
    """As rows of one value each, for finding the words that they bring before the cells are known."""
    rows = Map({}, body.span)
    for field, node in body.map("printed").pairs():
        values = [value for row in items_of(node) for value in items_of(row)] if "grid" in body else items_of(node)
        for value in (value for value in values if not _is_blank(value)):
            rows.put(
                Scalar(str(len(rows.entries)), value.span), Map({field.text: value}, value.span, {field.text: field})
            )
    return rows


def with_printed(
    names: Names,
    key: Scalar,
    body: Map,
    cells: dict[str, Point | None],
    size: Point,
    rows: dict[int, tuple[Scalar, Map]],
) -> dict[int, tuple[Scalar, Map]]:
    """The rows of `cells`, which win, over those values. `size` is a grid's columns and rows."""
    found, labels = dict(rows), list(cells)
    if "printed" in body and not {"grid", "track", "ring"} & body.entries.keys():
        message = "Only a grid, a track or a ring can have `printed`."
        names.problems.error(
            body.keys["printed"].span, "bad-value", message, "Give each cell its values under `cells`."
        )
        return found
    for field, node in body.map("printed").pairs():
        owner = names.types[key.text]
        if isinstance(node, Broken) or not names.find(
            field, body.map("fields").entries, "field", Namespace.MEMBER, owner
        ):
            continue
        values = (
            _on_grid(names, body, field, node, cells, size) if "grid" in body else _in_line(names, field, node, labels)
        )
        for cell, value in ((cell, value) for cell, value in values if not _is_blank(value)):
            name, row = found.get(cell, (Scalar(labels[cell], value.span), as_map(Broken(value.span))))
            found[cell] = name, Map({field.text: value} | row.entries, row.span, {field.text: field} | row.keys)
    return found


def _is_blank(value: Node) -> bool:
    return isinstance(value, Scalar) and value.text in _BLANK


def _in_line(names: Names, field: Scalar, node: Node, labels: Sequence[str]) -> Iterator[tuple[int, Node]]:
    values = items_of(node)
    if _has(names, field, values, len(labels), "value", f"the cells from {labels[0]} to {labels[-1]}"):
        yield from enumerate(values)


def _on_grid(
    names: Names, body: Map, field: Scalar, node: Node, cells: dict[str, Point | None], size: Point
) -> Iterator[tuple[int, Node]]:
    lines, cell_at = items_of(node), {point: cell for cell, point in enumerate(cells.values())}
    if not _has(names, field, lines, size[1], "row", "the grid"):
        return
    top = -size[1] if body.map("grid").text("a1") == "bottom_left" else 1
    for y, line in enumerate(lines, top):
        values = items_of(line)
        if not _has(names, line, values, size[0], "value", "a row of the grid"):
            continue
        for x, value in enumerate(values, 1):
            if (x, y) in cell_at:
                yield cell_at[x, y], value
            elif not _is_blank(value):
                message = "The board has no cell here, as its `only` leaves it out."
                names.problems.error(value.span, "bad-value", message, "Write `.` for it.")


def _has(names: Names, where: Node, items: list[Node], wanted: int, noun: str, user: str) -> bool:
    if len(items) != wanted:
        message = (
            f"This has {len(items)} {noun if len(items) == 1 else plural(noun)}, but there must be {wanted} for {user}."
        )
        hint = "Give one for each cell, with commas between them and `.` for a blank."
        hint = "Give each row a line of its own, from the top, as in `- [1, 5, 3]`." if noun == "row" else hint
        names.problems.error(where.span, "bad-value", message, hint)
    return len(items) == wanted
