"""A tile as it lies: its edges once it is turned, and the part of a growing board that is in use."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from rulewright.language.geometry import DIRECTIONS, Geometry
from rulewright.model.ruleset import Board, Terrain, Tiles
from rulewright.runtime.wording import spaced
from rulewright.spelling import listing


class TurnedFeature(NamedTuple):
    """A feature, with the positions of its edges."""

    name: str
    terrain: Terrain
    edges: tuple[int, ...]


class TurnedTile(NamedTuple):
    """Positions go clockwise from the start of the north side."""

    heading: str
    sides: tuple[str, ...]  # their directions
    features: tuple[TurnedFeature, ...]

    @property
    def edges(self) -> list[TurnedFeature]:
        """The feature at each position."""
        found = {edge: feature for feature in self.features for edge in feature.edges}
        return [found[edge] for edge in range(len(found))]

    def where(self, feature: TurnedFeature) -> str:
        """Such as `north and east`."""
        per_side = len(self.edges) // len(self.sides)
        places = []
        for at, side in enumerate(self.sides):
            own = [str(edge % per_side + 1) for edge in feature.edges if edge // per_side == at]
            if own:
                places.append(spaced(side) if len(own) == per_side else f"{spaced(side)} {'+'.join(own)}")
        return listing(places) if places else "in the middle"

    def __str__(self) -> str:
        return "; ".join(f"{feature.name} {self.where(feature)}" for feature in self.features)


def turned_tile(tiles: Tiles, row: str, heading: str | None) -> TurnedTile:
    """A heading that the tile can't have is a fault once the rules read it. Until then it is drawn as printed."""
    tiling = tiles.tiling
    turn = (tiling.turned_by[DIRECTIONS.index(heading)] if heading in DIRECTIONS else 0) or 0
    features = (
        TurnedFeature(
            one.name, tiles.terrains[one.terrain], tuple(sorted((edge + turn) % tiling.edges for edge in one.edges))
        )
        for one in tiles.faces[row]
    )
    sides = tuple(DIRECTIONS[way] for way in tiling.ways)
    return TurnedTile(sides[turn // tiling.per_side], sides, tuple(features))


def cut_down(board: Board, cells: list[int]) -> Board:
    """A board of just those cells, to be drawn. It has no paths."""
    fields = {name: replace(one, values=[one.values[cell] for cell in cells]) for name, one in board.fields.items()}
    return replace(
        board,
        cells=tuple(board.cells[cell] for cell in cells),
        points=tuple(board.points[cell] for cell in cells),
        geometry=Geometry(len(cells), ()),
        fields=fields,
    )
