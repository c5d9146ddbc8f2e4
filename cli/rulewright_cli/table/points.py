"""Draws a large grid that holds only counters as rows of points, with its letters and numbers round the rim."""

from __future__ import annotations

import re
from functools import partial

from rulewright.model.ruleset import Board
from rulewright.session.describing import about_place
from rulewright.session.scene import Place, Scene, Side
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, Hotspot
from rulewright_cli.table.pieces import CHIP, Painter

_MOST_SQUARES = 64
_NAME = re.compile(r"([a-z])([0-9]{1,2})")
_RIM = 3


def is_crowded(board: Board, cells: list[Place]) -> bool:
    if board.shape != "grid" or len(cells) <= _MOST_SQUARES:
        return False
    return all(_NAME.fullmatch(cell.name) and not cell.zones and len(cell.counters) == 1 for cell in cells) and all(
        len(_sign(cell)) == 1 for cell in cells
    )


def _sign(cell: Place) -> str:
    """What its counter shows, unless that is a side."""
    counter = cell.counters[0]
    if counter.definition.type.kind == "number" and (counter.value or counter.hidden):
        return counter.text
    return "*" if counter.value is True else counter.text[:1] if counter.value or counter.hidden else " "


def _stone(side: Side, plain: bool) -> str:
    return ("XO" if plain else "●○")[side.number] if side.number < 2 else side.tag


def draw_points(painter: Painter, board: Board, cells: list[Place], size: int, plain: bool = False) -> Canvas:
    points, picture = [point for point in board.points if point], Canvas()
    left, top = min(x for x, _ in points), min(y for _, y in points)
    step = 2 if size == CHIP else 3
    lit_spots = []
    for (column, row), cell in zip(points, cells, strict=True):
        x, y = _RIM + 1 + step * (column - left), 1 + row - top
        picture.write(x, 0, cell.name[0], theme.FAINT)
        picture.write(0, y, cell.name[1:].rjust(2), theme.FAINT)
        side, lit = painter.scene.side_in(cell.counters[0]), painter.highlights.on({cell.key})
        empty = "+" if lit else "!" if cell.notes else "*" if cell.printed else "." if plain else "·"
        colour = theme.colour_of(side) if side else lit.colour if lit else theme.FAINT
        picture.write(x, y, _stone(side, plain) if side else _sign(cell).strip() or empty, f"bold {colour}")
        picture.spots.append(Hotspot(x - 1, y, step, 1, frozenset([cell.key]), partial(about_place, cell)))
        if lit and (lit is not theme.LIT or not cell.is_bare):
            lit_spots.append((x, y, lit))
    for x, y, lit in lit_spots:
        for at, bracket in zip((x - 1, x + 1), lit.brackets, strict=True):
            picture.write(at, y, bracket, f"bold {lit.colour}")
    picture.width = _RIM + 3 + step * (max(x for x, _ in points) - left)  # so that it stays put as the cursor moves
    return picture


def points_legend(scene: Scene, cells: list[Place], plain: bool = False) -> list[str]:
    sides = {side for cell in cells if (side := scene.side_in(cell.counters[0]))}
    return [f"{_stone(side, plain)} = {side.name}" for side in sorted(sides)]
