"""The corners and edges of a board of squares or hexes.

Their points are in sixths of the cells' own coordinates, as a square's corner lies at halves and a hex's at thirds.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulewright.language.geometry import Point

SIXTHS = 6
# Clockwise, by compass point, and no corner shares one with an edge. Each edge runs from the corner at its own place in
# the list to the next.
_HEX_CORNERS = {"w": (-4, 2), "nnw": (-2, -2), "nne": (2, -4), "e": (4, -2), "sse": (2, 2), "ssw": (-2, 4)}
_HEX_EDGES = ("nw", "n", "ne", "se", "s", "sw")
_SQUARE_CORNERS = {"nw": (-3, -3), "ne": (3, -3), "se": (3, 3), "sw": (-3, 3)}
_SQUARE_EDGES = ("n", "e", "s", "w")


@dataclass
class LatticePart:
    """A corner or an edge. It has a name from each cell that it touches, and goes by the first."""

    point: Point
    names: list[str] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)  # of an edge


class Lattice:
    """Corners are numbered as they are first met, going clockwise round each cell in turn."""

    def __init__(self, cells: Sequence[str], points: Sequence[Point], is_hex: bool) -> None:
        offsets, sides = (_HEX_CORNERS, _HEX_EDGES) if is_hex else (_SQUARE_CORNERS, _SQUARE_EDGES)
        self.corners: list[LatticePart] = []
        self.edges: list[LatticePart] = []
        self.corners_of: list[list[int]] = []  # by cell
        self.edges_of: list[list[int]] = []
        self._numbers: dict[Point, int] = {}  # no edge's middle is at a corner
        for cell, (name, (x, y)) in enumerate(zip(cells, points, strict=True)):
            spots = [(SIXTHS * x + dx, SIXTHS * y + dy) for dx, dy in offsets.values()]
            corners = [
                self._touch(self.corners, spot, cell, f"{name}_{way}") for way, spot in zip(offsets, spots, strict=True)
            ]
            edges = []
            for at, way in enumerate(sides):
                following = (at + 1) % len(sides)
                (ax, ay), (bx, by) = spots[at], spots[following]
                edges.append(self._touch(self.edges, ((ax + bx) // 2, (ay + by) // 2), cell, f"{name}_{way}"))
                self.edges[edges[-1]].ends = sorted([corners[at], corners[following]])
            self.corners_of.append(corners)
            self.edges_of.append(edges)
        # In the order of their ends, each edge has the number of the path between those corners.
        order = sorted(range(len(self.edges)), key=lambda edge: self.edges[edge].ends)
        renumbered = {edge: number for number, edge in enumerate(order)}
        self.edges = [self.edges[edge] for edge in order]
        self.edges_of = [[renumbered[edge] for edge in edges] for edges in self.edges_of]

    def _touch(self, parts: list[LatticePart], point: Point, cell: int, name: str) -> int:
        number = self._numbers.setdefault(point, len(parts))
        if number == len(parts):
            parts.append(LatticePart(point))
        parts[number].names.append(name)
        parts[number].cells.append(cell)
        return number
