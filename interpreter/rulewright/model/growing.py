"""Boards that grow. All the cells within reach are there from the start, and the board's name lists those in use."""

from __future__ import annotations

from itertools import product

from rulewright import limits
from rulewright.language.geometry import Point
from rulewright.model.expressions import Expressions
from rulewright.model.recovery import fatal_error
from rulewright.source.nodes import Map

USUAL_REACH = 30
_LONGEST_REACH = 99
_NOT_FOR_GROWING = ("only", "paths", "path_fields", "printed")


def grows(checker: Expressions, body: Map) -> bool:
    """An option can be called `grows` too, and be the radius of a board."""
    is_hexes = body.text("hex") == "grows" and "grows" not in checker.names.values
    return is_hexes or body.text("grid") == "grows" or body.map("grid").flag("grows")


def check_keys(checker: Expressions, body: Map, is_growing: bool) -> None:
    error, grid = checker.problems.error, body.map("grid")
    if is_growing:
        for key in (*map(body.keys.get, _NOT_FOR_GROWING), *map(grid.keys.get, ("columns", "rows", "a1"))):
            if key:
                error(key.span, "bad-value", f"A board that grows can't have `{key.text}`.", "Remove it.")
    elif "reach" in body:
        hint = "Write `grid: grows` or `hex: grows`, or remove it."
        error(body.keys["reach"].span, "bad-value", "Only a board that grows has a `reach`.", hint)
    if not is_growing and "grid" in body and (missing := [key for key in ("columns", "rows") if key not in grid]):
        hint = "Write `grid: {columns: 8, rows: 8}`, or `grid: grows`."
        error(body.keys["grid"].span, "missing-key", f"A grid needs `{missing[0]}`.", hint)


def cells_within_reach(checker: Expressions, shape: str, body: Map) -> dict[str, Point | None]:
    """From the centre outwards. On a grid, rows count northwards; on hexes, `r` counts southwards."""
    reach = checker.number(body.get("reach"), 1, _LONGEST_REACH, "The reach", USUAL_REACH)
    has_diagonals = body.map("grid").flag("diagonals")

    def steps(point: Point) -> int:
        x, y = point
        if shape == "hex":
            return max(abs(x), abs(y), abs(x + y))
        return max(abs(x), abs(y)) if has_diagonals else abs(x) + abs(y)

    across = range(-reach, reach + 1)
    points = sorted(((x, y) for x, y in product(across, across) if steps((x, y)) <= reach), key=steps)
    if len(points) > limits.GROWING_CELLS:
        message = f"This board could grow to {len(points):,} cells, but the most is {limits.GROWING_CELLS:,}."
        fatal_error(checker.problems, body.keys["reach"].span, "limit", message, "Give it a shorter `reach`.")
    return {_name(x, -y if shape == "hex" else y): (x, y) for x, y in points[: limits.GROWING_CELLS]}


def _name(east: int, north: int) -> str:
    """Such as `n2e1`."""
    upright = f"{'n' if north > 0 else 's'}{abs(north)}" if north else ""
    level = f"{'e' if east > 0 else 'w'}{abs(east)}" if east else ""
    return upright + level or "centre"
