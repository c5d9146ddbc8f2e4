"""Draws a tile as a little map: a patch for each edge, and paths across it between those that are joined."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from string import ascii_lowercase

from rich.cells import cell_len
from rich.color import Color

from rulewright.model.ruleset import Terrain
from rulewright.session.describing import about_place
from rulewright.session.scene import Place, Scene
from rulewright.session.tiles import TurnedFeature, TurnedTile
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, Hotspot, clipped, one_line
from rulewright_cli.table.theme import Highlights

PATCH = 2  # letters across
Point = tuple[int, int]
_ROUND_A_HEX = [(1, 0), (2, 0), (2, 2), (1, 2), (0, 2), (0, 0)]
_USUAL_INKS = ("#5d8a4a", "#3b78c4", "#8a6a3a", "#b04a4a", "#8a5ab0", "#3a9a9a", "#b0a040", "#808080")


def patches_across(scene: Scene) -> int:
    """A hex shows only the middle edge of each side."""
    assert scene.ruleset.tiles
    tiling = scene.ruleset.tiles.tiling
    return tiling.per_side + 2 if len(tiling.ways) == 4 else 3


def draw_tile(scene: Scene, tile: TurnedTile, places: Sequence[Place], highlights: Highlights) -> Canvas:
    """`places` say what is on each feature. A piece takes half of a patch, so the terrain still shows beside it."""
    assert scene.ruleset.tiles
    terrains, size = scene.ruleset.tiles.terrains, patches_across(scene)
    patches, letters = _patches(tile, size, terrains[0])
    on = dict(zip(tile.features, places, strict=False))
    picture, rim = Canvas(), _rim(tile, size)
    for x in range(size):
        for y in range(size):
            feature = patches.get((x, y))
            terrain = feature.terrain if feature else terrains[0]
            highlight = highlights.on({on[feature].key}) if feature in on else None
            ground = highlight.colour if highlight else _colour(terrain, terrains)
            symbol = _symbol(terrain)
            second = letters.get(feature, symbol) if feature and (x, y) in rim else symbol
            first = highlight.brackets[0] if highlight is theme.CURSOR else symbol
            picture.write(PATCH * x, y, first + second, f"{_pen(ground)} on {ground}")
            if feature in on:
                place = on[feature]
                picture.spots.append(
                    Hotspot(PATCH * x, y, PATCH, 1, frozenset([place.key]), partial(about_place, place))
                )
    for feature, place in on.items():
        own = [point for point in (*rim, *patches) if patches.get(point) == feature]
        if own and (mark := mark_of(scene, place)).width:
            picture.paste(mark, PATCH * own[0][0] + 1, own[0][1])
    return picture


def mark_of(scene: Scene, place: Place) -> Canvas:
    """One character for what is on a feature or beside a tile: whose it is, or else `*`."""
    tiles = scene.ruleset.tiles
    pieces = [piece for zone in place.zones if not (tiles and zone.definition is tiles.zone) for piece in zone.pieces]
    counters = [counter for counter in place.counters if counter.value]
    if not (pieces or counters or place.notes):
        return Canvas()
    sides = [side for side in (*(piece.side for piece in pieces), *map(scene.side_in, counters)) if side]
    if len({side.number for side in sides}) != 1 or cell_len(sides[0].tag) != 1:
        return Canvas("*", f"bold {theme.DARK} on {theme.PAPER}")
    return Canvas(sides[0].tag, f"bold {theme.DARK} on {theme.colour_of(sides[0])}")


def terrain_legend(scene: Scene) -> list[str]:
    assert scene.ruleset.tiles
    return [f"{_symbol(terrain) * PATCH} = {clipped(terrain.name, 16)}" for terrain in scene.ruleset.tiles.terrains]


def _rim(tile: TurnedTile, size: int) -> dict[Point, TurnedFeature]:
    edges, last = tile.edges, size - 1
    if len(tile.sides) == len(_ROUND_A_HEX):
        per_side = len(edges) // len(tile.sides)
        return dict(zip(_ROUND_A_HEX, edges[per_side // 2 :: per_side], strict=True))
    along = range(1, last)
    points = [(at, 0) for at in along] + [(last, at) for at in along]
    points += [(last - at, last) for at in along] + [(0, last - at) for at in along]
    return dict(zip(points, edges, strict=True))


def _patches(
    tile: TurnedTile, size: int, ground: Terrain
) -> tuple[dict[Point, TurnedFeature], dict[TurnedFeature, str]]:
    """The feature of each patch that isn't bare ground. Features that cross get a letter each, at their edges."""
    rim = _rim(tile, size)
    if len(tile.features) == 1:
        return {(x, y): tile.features[0] for x in range(size) for y in range(size)}, {}
    inside: dict[TurnedFeature, set[Point]] = {}
    for feature in tile.features:
        ends = [_inward(point, size) for point, own in rim.items() if own == feature]
        if not feature.edges:
            inside[feature] = {(size // 2, size // 2)}
        elif len(ends) > 1 and feature.terrain is not ground:
            inside[feature] = {point for end in ends[1:] for point in _route(ends[0], end)}
    for feature in reversed(inside):  # one of two that would meet can go round a corner instead
        meets = any(other != feature and inside[other] & inside[feature] for other in inside)
        if meets and (corner := _corner_of([point for point, own in rim.items() if own == feature], rim, size)):
            inside[feature] = {corner}
    uses = Counter(point for points in inside.values() for point in points)
    crossing = [feature for feature, points in inside.items() if feature.edges and any(uses[at] > 1 for at in points)]
    patches = {point: feature for feature, points in inside.items() for point in sorted(points)}
    return patches | rim, dict(zip(crossing, ascii_lowercase, strict=False))


def _corner_of(ends: list[Point], rim: Collection[Point], size: int) -> Point | None:
    """The free corner that lies between two edges."""
    corners = ((x, y) for x in (0, size - 1) for y in (0, size - 1) if (x, y) not in rim and len(ends) == 2)
    return next((at for at in corners if all(abs(at[0] - x) + abs(at[1] - y) == 1 for x, y in ends)), None)


def _inward(point: Point, size: int) -> Point:
    x, y = (min(max(at, 1), size - 2) for at in point)
    return x, y


def _route(start: Point, end: Point) -> list[Point]:
    (x, y), (far_x, far_y) = start, end
    upright = [(x, at) for at in range(min(y, far_y), max(y, far_y) + 1)]
    return upright + [(at, far_y) for at in range(min(x, far_x), max(x, far_x) + 1)]


def _symbol(terrain: Terrain) -> str:
    first = one_line(terrain.symbol)[:1]
    return first if cell_len(first) == 1 else "?"


def _colour(terrain: Terrain, terrains: Sequence[Terrain]) -> str:
    return theme.ink(terrain.ink) if terrain.ink else _USUAL_INKS[terrains.index(terrain) % len(_USUAL_INKS)]


def _pen(ground: str) -> str:
    red, green, blue = Color.parse(ground).get_truecolor()
    return theme.DARK if 3 * red + 6 * green + blue > 1200 else theme.PAPER
