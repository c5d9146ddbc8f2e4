"""Draws a map whose paths hold things: each cell by name, and each path with its owner or its printed fields."""

from __future__ import annotations

import textwrap
from functools import partial
from itertools import groupby

from rulewright.language.geometry import Point
from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_path, about_place, path_line, place_facts
from rulewright.session.scene import Place
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, across, clipped, down, flowed
from rulewright_cli.table.lattices import mark_of
from rulewright_cli.table.maps import DoesNotFit, scaled_points
from rulewright_cli.table.pieces import CARD, CHIP, LARGE, Painter, keys_in

_ROWS = {CHIP: 16, CARD: 20, LARGE: 28}
_WIDE_ENOUGH = 60
_LONGEST_LABEL = 12
_PLAIN_SIGNS = str.maketrans("·•◆", ".*#")
_SHIFTS = ((0, 0), (2, 0), (-2, 0), (0, 1), (0, -1))  # of a label, from the line


def draw_routes(painter: Painter, board: Board, cells: list[Place], size: int, width: int, in_rows: bool) -> Canvas:
    """A path whose label finds no room is listed under the map. `in_rows` lists all, if the cells would overlap."""
    if width < min(4 * len(cells), _WIDE_ENOUGH) and not in_rows:
        raise DoesNotFit
    routes = painter.scene.parts_of(board)["paths"][1]
    towns = [_town(painter, cell) for cell in cells]
    picture, unplaced = Canvas(), list(range(len(routes)))
    try:
        picture, unplaced = _drawn(painter, board, towns, routes, min(width, 5 * _ROWS[size]), _ROWS[size])
    except DoesNotFit:
        if not in_rows:
            raise
        picture = flowed(towns, width, 2)
    notes = [_listed(painter, board, at, routes[at], width) for at in unplaced]
    facts = (f"{cell.name}: {'; '.join(place_facts(cell))}" for cell in cells if not cell.is_bare)
    lines = (Canvas(line, theme.FAINT) for fact in facts for line in textwrap.wrap(fact, width))
    return down([picture, flowed([*notes, *lines], width, 2)])


def plain_routes(painter: Painter, board: Board, cells: list[Place], width: int) -> list[str]:
    """Nothing if there is no room. The prompt lists the paths in any case."""
    towns, routes = [_town(painter, cell) for cell in cells], painter.scene.parts_of(board)["paths"][1]
    try:
        picture, _ = _drawn(painter, board, towns, routes, min(width, 5 * _ROWS[CHIP]), _ROWS[CHIP])
    except DoesNotFit:
        return []
    return [line.translate(_PLAIN_SIGNS) for line in picture.lines()]


def _drawn(
    painter: Painter, board: Board, towns: list[Canvas], routes: list[Place], width: int, rows: int
) -> tuple[Canvas, list[int]]:
    margin = max(town.width for town in towns) // 2 + 1
    centres = [
        (margin + round((x + 1) / 2 * (width - 2 * margin - 1)), round((y + 1) / 2 * (rows - 1)))
        for x, y in scaled_points(board)
    ]
    labels, picture, unplaced = _Labels(width, rows), Canvas(), []
    if not all(labels.put(town, [centre]) for town, centre in zip(towns, centres, strict=True)):
        raise DoesNotFit
    paths = board.geometry.paths
    pairs = [list(numbers) for _, numbers in groupby(range(len(paths)), paths.__getitem__)]
    for numbers in sorted(pairs, key=lambda numbers: any(not routes[at].is_bare for at in numbers)):
        line = _line(*(centres[end] for end in paths[numbers[0]]))
        for step, (x, y) in enumerate(line):
            route = routes[numbers[step % len(numbers)]]  # two paths take turns along one line
            owner, lit = painter.scene.owner_of(route), painter.highlights.on({route.key})
            colour = lit.colour if lit is theme.CURSOR else theme.colour_of(owner) if owner else theme.LINES
            picture.write(x, y, "•" if owner or lit is theme.CURSOR else "·", f"bold {colour}")
    for numbers in sorted(pairs, key=lambda numbers: len(_line(*(centres[end] for end in paths[numbers[0]])))):
        line = _line(*(centres[end] for end in paths[numbers[0]]))
        middle = [line[at] for at in sorted(range(len(line)), key=lambda at: abs(2 * at - len(line)))]
        spots = [(x + dx, y + dy) for dx, dy in _SHIFTS for x, y in middle[: 1 + len(middle) // 2]]
        unplaced += [at for at in numbers if not labels.put(_label(painter, board, at, routes[at]), spots)]
    picture.paste(labels.picture, 0, 0)
    return picture, sorted(unplaced)


class _Labels:
    """Words on a map, none of which covers another."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.picture = width, height, Canvas()

    def put(self, label: Canvas, centres: list[Point]) -> bool:
        """At the first of the places that is free."""
        for x, y in centres:
            left = x - label.width // 2
            is_inside = left >= 0 and left + label.width <= self.width and 0 <= y < self.height
            if is_inside and not any((at, y) in self.picture.cells for at in range(left, left + label.width)):
                self.picture.paste(label, left, y)
                return True
        return False


def _line(a: Point, b: Point) -> list[Point]:
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]), 1)
    return [(round(a[0] + (b[0] - a[0]) * at / steps), round(a[1] + (b[1] - a[1]) * at / steps)) for at in range(steps)]


def _bracketed(painter: Painter, place: Place, text: str, style: str) -> Canvas:
    """It is as wide when it is lit as when it isn't, so that nothing moves."""
    lit = painter.highlights.on({place.key, *keys_in(place.pieces)})
    left, right = (Canvas(bracket, f"bold {lit.colour}" if lit else "") for bracket in (lit.brackets if lit else "  "))
    return across([left, Canvas(text, style), right], 0)


def _town(painter: Painter, cell: Place) -> Canvas:
    owner, mark = painter.scene.owner_of(cell), mark_of(painter.scene, cell)
    text = f"{clipped(spaced(cell.name), _LONGEST_LABEL)} {mark}".rstrip()
    name = _bracketed(painter, cell, text, f"bold {theme.DARK} on {theme.colour_of(owner) if owner else theme.PAPER}")
    return name.pointable(partial(about_place, cell), [cell.key, *keys_in(cell.pieces)])


def _label(painter: Painter, board: Board, number: int, route: Place) -> Canvas:
    owner = painter.scene.owner_of(route)
    printed = " ".join(spaced(name) if value is True else value for name, value in route.printed.items())
    mark = mark_of(painter.scene, route)
    text = f"◆{mark}" if owner else clipped(f"{printed} {mark}".strip() or "o", _LONGEST_LABEL, "")
    label = _bracketed(painter, route, text, f"bold {theme.colour_of(owner)}" if owner else theme.FAINT)
    return label.pointable(partial(about_path, board, number, route), [route.key, *keys_in(route.pieces)])


def _listed(painter: Painter, board: Board, number: int, route: Place, width: int) -> Canvas:
    owner = painter.scene.owner_of(route)
    text = clipped(path_line(board, number, route), width - 2)
    line = _bracketed(painter, route, text, theme.colour_of(owner) if owner else theme.FAINT)
    return line.pointable(partial(about_path, board, number, route), [route.key, *keys_in(route.pieces)])
