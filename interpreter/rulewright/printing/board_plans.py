"""Where the cells of a board go on paper."""

from __future__ import annotations

import math
from itertools import combinations, pairwise

from rulewright.model.ruleset import Board
from rulewright.model.sizes import PrintSize
from rulewright.printing.drawing import HEX_WIDTH, XY

_LONGEST_CIRCLE = 14
_ROUNDS, _MOST_PULLS = 200, 3_000_000


def projected(board: Board, point: XY, cell: PrintSize) -> XY:
    """For the coordinates of a grid's or a hex board's cells, corners and edges."""
    x, y = point
    if board.shape == "hex":
        return x * cell.height / HEX_WIDTH, (y + x / 2) * cell.height
    return x * cell.width, y * cell.height


def centres(board: Board, cell: PrintSize, gap: float) -> list[XY]:
    """`gap` is the least room between two cells of a ring or a map."""
    points: list[XY] = [point for point in board.points if point]
    count, pitch = len(board.cells), PrintSize(cell.width + gap, cell.height + gap)
    if board.shape in ("grid", "hex", "track"):
        return [projected(board, point, cell) for point in points]
    if board.shape == "ring":
        return _on_a_grid(_track(count), pitch) if is_circuit(board) else _spread(_circle(count), pitch)
    if board.geometry.paths:
        return _spread(points if len(set(points)) == count else _settled(board), pitch)
    if len(set(points)) < count:
        across = math.ceil(math.sqrt(count))
        points = [(at % across, at // across) for at in range(count)]
    return _on_a_grid(points, pitch)


def is_circuit(board: Board) -> bool:
    return board.shape == "ring" and len(board.cells) > _LONGEST_CIRCLE


def _circle(count: int) -> list[XY]:
    return [(math.sin(2 * math.pi * at / count), -math.cos(2 * math.pi * at / count)) for at in range(count)]


def _track(count: int) -> list[XY]:
    """Clockwise round a rectangle, as the squares of a race game go."""
    half = math.ceil(count / 2)
    down = round(half * 0.42)
    across = half - down
    out: list[XY] = [(min(step, across), max(0, step - across)) for step in range(half)]
    return [*out, *((across - x, down - y) for x, y in out)][:count]


def _on_a_grid(points: list[XY], pitch: PrintSize) -> list[XY]:
    """Columns and rows are each drawn as close as they can be."""
    across, down = (
        length / min((b - a for a, b in pairwise(sorted(set(axis)))), default=1)
        for axis, length in zip(zip(*points, strict=True), pitch, strict=True)
    )
    return [(x * across, y * down) for x, y in points]


def _spread(points: list[XY], pitch: PrintSize) -> list[XY]:
    """Scaled so that the nearest two are just far enough apart."""
    gaps = (max(abs(x - u) / pitch.width, abs(y - v) / pitch.height) for (x, y), (u, v) in combinations(points, 2))
    nearest = min(filter(None, gaps), default=1)
    return [(x / nearest, y / nearest) for x, y in points]


def _settled(board: Board) -> list[XY]:
    """A map with no positions. Each cell in turn moves to where its distances best match its steps to the others."""
    count = len(board.cells)
    steps = [[board.geometry.distance(a, b) for b in range(count)] for a in range(count)]
    farthest = max(step or 0 for row in steps for step in row) + 1
    points = [complex(*point) * farthest / 2 for point in _circle(count)]
    for _ in range(min(_ROUNDS, _MOST_PULLS // count**2)):
        for cell, row in enumerate(steps):
            total, weights = 0j, 0.0
            for other, step in zip(points, row, strict=True):
                if apart := points[cell] - other:
                    weight = (step or farthest) ** -2
                    total += weight * (other + (step or farthest) * apart / abs(apart))
                    weights += weight
            points[cell] = total / weights
    return [(round(point.real, 3), round(point.imag, 3)) for point in points]
