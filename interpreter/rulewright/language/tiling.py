"""The fixed tables of the built-ins that look at what lies on a board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.language.geometry import Geometry


class Occupancy:
    """Where in a state to find the pieces on one board."""

    def __init__(self, geometry: Geometry, zones: list[int], pieces: list[int], slots: int) -> None:
        self.geometry = geometry
        self.zones = zones  # add a cell to each, for the slot of one of its zones
        self.pieces = pieces  # those that can lie there
        self.cell_at_slot: list[int | None] = [None] * slots
        for zone in zones:
            self.cell_at_slot[zone : zone + geometry.size] = range(geometry.size)


class Feature(NamedTuple):
    """A part of a tile, such as one road."""

    name: str
    terrain: int
    edges: tuple[int, ...]  # those that it joins, as the tile is printed. One in the middle has none


class Tiling:
    """The tiles of a game, and the board that they are laid on.

    A tile's edges are numbered clockwise from the start of its north side, and each side has `per_side` of them.
    An edge's *position* is its number once the tile has been turned.
    """

    def __init__(
        self, geometry: Geometry, ways: list[int], faces: Sequence[Sequence[Feature]], zone: int, heading: int
    ) -> None:
        """`ways` are the sides' directions, clockwise. `faces` go by piece, and are empty for one that is no tile."""
        self.toward, self.cells, self.ways = geometry.toward, geometry.size, ways
        self.zone, self.heading = zone, heading  # add a cell and a tile, for their slots
        self.edges = max((sum(len(feature.edges) for feature in face) for face in faces), default=0)
        self.per_side = per_side = max(1, self.edges // len(ways))
        self.turned_by = [ways.index(way) * per_side if way in ways else None for way in range(8)]
        self.way_at = [ways[position // per_side] for position in range(self.edges)]
        # Two sides that meet run opposite ways.
        opposite = [(side + len(ways) // 2) % len(ways) for side in range(len(ways))]
        self.across = [side * per_side + along for side in opposite for along in reversed(range(per_side))]

        self.tile_of = [tile for tile, face in enumerate(faces) for _ in face]
        self.terrain_of = [feature.terrain for face in faces for feature in face]
        self.edges_of = [list(feature.edges) for face in faces for feature in face]
        self.feature_at = [[0] * self.edges if face else [] for face in faces]
        self.features_of: list[list[int]] = [[] for _ in faces]
        for feature, tile in enumerate(self.tile_of):
            self.features_of[tile].append(feature)
            for edge in self.edges_of[feature]:
                self.feature_at[tile][edge] = feature
        self.terrain_at = [[self.terrain_of[feature] for feature in features] for features in self.feature_at]
        self.headings = [self._different_headings(face) for face in faces]

        # A set of *turns* has a bit for each of `ways`.
        self.ways_of_turns = [[way for at, way in enumerate(ways) if bits >> at & 1] for bits in range(1 << len(ways))]
        self.different_turns = [sum(1 << ways.index(way) for way in headings) for headings in self.headings]
        showing = {edges: self._turns_showing(edges) for edges in set(map(tuple, self.terrain_at))}
        self.turns_showing = [showing[tuple(edges)] for edges in self.terrain_at]

    def _turns_showing(self, edges: Sequence[int]) -> list[int]:
        """By terrain and then by position, the turns in which a tile shows that terrain there."""
        found = [0] * (len(edges) * (max(self.terrain_of, default=0) + 1))
        for side in range(len(self.ways)):
            for edge, terrain in enumerate(edges):
                found[terrain * self.edges + (edge + side * self.per_side) % self.edges] |= 1 << side
        return found

    def _different_headings(self, face: Sequence[Feature]) -> list[int]:
        """Of those in which the tile looks the same, the first."""
        looks: dict[object, int] = {}
        for side, way in enumerate(self.ways):
            turn = side * self.per_side
            look = {(one.terrain, frozenset((edge + turn) % self.edges for edge in one.edges)) for one in face}
            looks.setdefault(frozenset(look), way)
        return list(looks.values())
