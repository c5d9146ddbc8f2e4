"""The shape of a board: neighbours, distances, directions and lines, over cells numbered from 0."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

from rulewright import limits
from rulewright.language.values import check_length

DIRECTIONS = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")
Point = tuple[int, int]
# Offsets by direction number. Opposite directions are four apart.
KING_STEPS = dict(enumerate([(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]))
ROOK_STEPS = {direction: KING_STEPS[direction] for direction in (0, 2, 4, 6)}
TRACK_STEPS = {direction: KING_STEPS[direction] for direction in (2, 6)}
HEX_STEPS = {0: (0, -1), 1: (1, -1), 3: (1, 0), 4: (0, 1), 5: (-1, 1), 7: (-1, 0)}


class Geometry:
    """The tables that the built-ins read, and what CPython remembers of their answers."""

    def __init__(
        self,
        size: int,
        paths: Iterable[Point],
        points: Sequence[Point] = (),
        steps: dict[int, Point] | None = None,
        doubles: Iterable[Point] = (),
    ) -> None:
        """`doubles` are further paths between cells that have one."""
        self.size = size
        self.each = size  # the cells of one copy, where each player has one
        self._steps = steps
        self.directions = list(steps or ())
        self.forward = [way for way in self.directions if 2 <= way < 6]  # half of them, so that a line is found once
        cell_at = {point: cell for cell, point in enumerate(points)}
        self.x, self.y = [x for x, _ in points], [y for _, y in points]
        self.left, self.top = min(self.x, default=0), min(self.y, default=0)
        self.width, self.height = max(self.x, default=0) - self.left + 1, max(self.y, default=0) - self.top + 1
        self.by_point = [
            cell_at.get((self.left + x, self.top + y)) for x in range(self.width) for y in range(self.height)
        ]
        self.toward: list[list[int | None]] = [[None] * 8 for _ in range(size)]
        pairs = list(paths)
        for cell, (x, y) in enumerate(points):
            for direction, (dx, dy) in (steps or {}).items():
                other = self.toward[cell][direction] = cell_at.get((x + dx, y + dy))
                if other is not None:
                    pairs.append((cell, other))
        single = {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}
        self.paths = sorted([*single, *((min(pair), max(pair)) for pair in doubles)])
        self.path_number: dict[Point, int] = {}  # of several, the last
        self.neighbours: list[list[int]] = [[] for _ in range(size)]
        for number, (a, b) in enumerate(self.paths):
            if (a, b) not in self.path_number:
                self.neighbours[a].append(b)
                self.neighbours[b].append(a)
            self.path_number[a, b] = self.path_number[b, a] = number
        self._distances: list[list[int | None] | None] = [None] * size
        self._runs_from = lru_cache(8)(self._find_runs)
        self.lines_among = lru_cache(1024)(self._find_lines)  # a search meets the same cells again and again

    def repeated(self, times: int) -> Geometry:
        """So many copies side by side, too far apart for a shape to lie on two."""
        copies, stride = range(times), self.width + limits.SHAPE_SQUARES
        paths = [(a + copy * self.size, b + copy * self.size) for copy in copies for a, b in self.paths]
        points = [(x + copy * stride, y) for copy in copies for x, y in zip(self.x, self.y, strict=True)]
        doubles = [one for earlier, one in pairwise(paths) if one == earlier]
        whole = Geometry(self.size * times, paths, points, self._steps, doubles)
        whole.each = self.size
        return whole

    def distance(self, a: int, b: int) -> int | None:
        return (self._distances[a] or self._measure_from(a))[b]

    def _measure_from(self, start: int) -> list[int | None]:
        found = {start: 0}
        queue = [start]
        for cell in queue:
            for other in self.neighbours[cell]:
                if other not in found:
                    found[other] = found[cell] + 1
                    queue.append(other)
        row = self._distances[start] = [found.get(cell) for cell in range(self.size)]
        return row

    def _find_lines(self, length: int, *cells: int) -> list[list[int]]:
        held, runs = set(cells) - {None}, self._runs_from(length)
        return [run for cell in sorted(held) for run in runs[cell] if held.issuperset(run)]

    def _find_runs(self, length: int) -> list[list[list[int]]]:
        """By cell, the runs that start there."""
        runs = [[run for way in self.forward if (run := self._run(cell, way, length))] for cell in range(self.size)]
        check_length(sum(map(len, runs)))
        return runs

    def _run(self, cell: int, way: int, length: int) -> list[int]:
        run = [cell]
        while len(run) < length and (ahead := self.toward[run[-1]][way]) is not None:
            run.append(ahead)
        return run if len(run) == length else []


class Network(Geometry):
    """A board whose cells are edges. Each joins two junctions, and is next to the edges that it meets there."""

    def __init__(self, junctions: int, ends: list[list[int]]) -> None:
        self.junctions, self.ends = junctions, ends
        self.sum_of_ends = [a + b for a, b in ends]  # less one end, that is the other
        self.edges_at: list[list[int]] = [[] for _ in range(junctions)]
        for edge, (a, b) in enumerate(ends):
            self.edges_at[a].append(edge)
            self.edges_at[b].append(edge)
        super().__init__(len(ends), (pair for edges in self.edges_at for pair in combinations(edges, 2)))
