"""Tiles that turn and join. Each function is handed the game's tiling first."""

from __future__ import annotations

from rulewright.language.definitions import Items, built_in, host, operation
from rulewright.language.layout import StateLayout
from rulewright.language.slots import WHERE, Slots
from rulewright.language.tiling import Tiling
from rulewright.language.values import Fault, spend


@host()
def _no_such_side() -> Fault:
    hint = "A square has north, east, south and west. A hex has all the directions but east and west."
    return Fault("no-such-item", "A tile has no side in this direction, so it can't be its `heading` either.", hint)


@operation()
def _turn_to(tiling: Tiling, way: int | None) -> int:
    """How many edges lie before that side."""
    turn = None if way is None else tiling.turned_by[way]
    if turn is None:
        raise _no_such_side()
    return turn


@operation(inline=True)
def _edge_at(s: Slots, tiling: Tiling, tile: int, position: int) -> int:
    turn = _turn_to(tiling, s[tiling.heading + tile])
    return position - turn if position >= turn else position - turn + tiling.edges


@operation(inline=True)
def _tile_at(s: Slots, layout: StateLayout, tiling: Tiling, cell: int | None) -> int | None:
    """The one whose edges show there."""
    pile: list[int] = [] if cell is None else s[tiling.zone + cell]
    return pile[-1] if len(pile) > 0 and (layout.facing == 0 or s[layout.facing + pile[-1]]) else None


@operation()
def _feature_across(s: Slots, layout: StateLayout, tiling: Tiling, tile: int, edge: int) -> int | None:
    """The feature that an edge touches."""
    slot: int = s[WHERE + tile]
    cell = slot - tiling.zone
    if cell < 0 or cell >= tiling.cells or _tile_at(s, layout, tiling, cell) != tile:
        return None
    position = (edge + _turn_to(tiling, s[tiling.heading + tile])) % tiling.edges
    other = _tile_at(s, layout, tiling, tiling.toward[cell][tiling.way_at[position]])
    if other is None:
        return None
    return tiling.feature_at[other][_edge_at(s, tiling, other, tiling.across[position])]


@built_in(
    "terrain",
    "tile, direction -> terrain",
    "What the middle of that side shows, as the tile is turned.",
    reads_faces=True,
)
def terrain(s: Slots, tiling: Tiling, tile: int, way: int) -> int:
    return tiling.terrain_at[tile][_edge_at(s, tiling, tile, _turn_to(tiling, way) + tiling.per_side // 2)]


@built_in(
    "headings",
    "tile -> list of direction",
    "The ways that it can be turned, less those that look like an earlier one.",
    reads_faces=True,
    items=Items.DISTINCT,
)
def headings(tiling: Tiling, tile: int) -> list[int]:
    return tiling.headings[tile]


@built_in(
    "headings",
    "tile, cell -> list of direction",
    "Those of them in which it would match every edge that it touched there.",
    reads_faces=True,
    spends=True,
    items=Items.DISTINCT,
)
def matching_headings(s: Slots, layout: StateLayout, tiling: Tiling, tile: int, cell: int) -> list[int]:
    spend(s, 1 + tiling.edges // 4)
    fitting = tiling.different_turns[tile]
    for position in range(tiling.edges):
        other = _tile_at(s, layout, tiling, tiling.toward[cell][tiling.way_at[position]])
        if other is not None:
            wanted = tiling.terrain_at[other][_edge_at(s, tiling, other, tiling.across[position])]
            fitting &= tiling.turns_showing[tile][wanted * tiling.edges + position]
    return tiling.ways_of_turns[fitting]


@built_in(
    "joined",
    "feature -> list of feature",
    "It and all that it runs into from tile to tile, nearest first.",
    spends=True,
    items=Items.DISTINCT,
)
def joined(s: Slots, layout: StateLayout, tiling: Tiling, start: int) -> list[int]:
    found = [start]
    done = 0
    while done < len(found):
        feature = found[done]
        spend(s, 1 + len(tiling.edges_of[feature]) * (1 + len(found) // 64))
        for edge in tiling.edges_of[feature]:
            other = _feature_across(s, layout, tiling, tiling.tile_of[feature], edge)
            if other is not None and tiling.terrain_of[other] == tiling.terrain_of[start] and other not in found:
                found.append(other)
        done += 1
    return found


@built_in(
    "open_edges",
    "feature -> number",
    "How many edges of it, and of all that is joined to it, have no tile against them.",
    spends=True,
)
def open_edges(s: Slots, layout: StateLayout, tiling: Tiling, start: int) -> int:
    count = 0
    for feature in joined(s, layout, tiling, start):
        for edge in tiling.edges_of[feature]:
            if _feature_across(s, layout, tiling, tiling.tile_of[feature], edge) is None:
                count += 1
    return count
