"""Reads a component that has a `terrain`. Its pieces are tiles, and the parts of each are its features."""

from __future__ import annotations

import re
from collections import Counter as Tally

from rulewright import limits
from rulewright.language.geometry import ROOK_STEPS
from rulewright.language.tiling import Feature, Tiling
from rulewright.language.types import FEATURE, TERRAIN, Type, list_of
from rulewright.model.names import Names
from rulewright.model.options import declare_words
from rulewright.model.ruleset import Board, Component, Counter, Printed, Row, Terrain, Tiles, Zone
from rulewright.source.cells import items_of
from rulewright.source.nodes import Map, Scalar
from rulewright.source.rows_with import fill_table

_NUMBERED = re.compile(r"(.*?)[_ ]?([0-9]{1,3})")
_SYMBOLS = ".~#=^%&:"
Face = tuple[Feature, ...]


def declare_terrain(names: Names, components: list[tuple[Scalar, Map]]) -> None:
    for key, body in components:
        if "terrain" not in body:
            continue
        where = body.keys["terrain"]
        if names.tile:
            message = f"Only one component can be made of tiles, and `{names.tile}` is."
            names.problems.error(where.span, "bad-value", message, f"Make these rows of `{names.tile}`.")
            continue
        names.tile = key.text
        declare_words(names, where, [*body.map("terrain").keys.values(), *body.scalars("terrain")])
        names.add_type(Scalar(FEATURE.name, where.span), "word").closed = True


def without_number(names: Names, edge: Scalar) -> Scalar:
    """An edge's terrain."""
    numbered = _NUMBERED.fullmatch(edge.text)
    if numbered and edge.text not in names.domains[TERRAIN].by_name:
        return Scalar(numbered[1], edge.part(*numbered.span(1)))
    return edge


def read_features(names: Names, components: dict[str, Component], document: Map) -> dict[str, Face]:
    """By row. This also declares each tile's own."""
    if not names.tile:
        return {}
    component, body = components[names.tile], document.map("components").map(names.tile)
    rows = fill_table(document.map("components").keys[names.tile], body).rows
    for name, type_ in (("edges", list_of(TERRAIN)), ("middle", TERRAIN)):
        field = component.fields.get(name)
        if field.type != type_ if field else name == "edges":
            hint = f"Under `fields`, write `{name}: {type_}`."
            where = field.span if field else body.keys["terrain"].span
            names.problems.error(where, "wrong-type", f"A tile's `{name}` must be a field of type {type_}.", hint)
    faces = {name: _face(names, row, rows.map(name)) for name, row in component.rows.items()}

    tile, domain = Type("piece", component.name), names.domains[FEATURE]
    tiles, terrains = [], []
    features: list[list[int]] = [[] for _ in range(component.pieces.stop)]
    for number in component.pieces:
        piece = names.pieces[number]
        for feature in faces[piece.row]:
            # As with pieces, the label doesn't tell one copy from another.
            features[number].append(value := len(domain.labels))
            domain.by_name[f"{piece.name}_{feature.name}"], domain.labels[value] = value, feature.name
            tiles.append(number)
            terrains.append(feature.terrain)
    span = body.keys["terrain"].span
    for owner, name, type_, values in (
        (FEATURE, "tile", tile, tiles),
        (FEATURE, "terrain", TERRAIN, terrains),
        (tile, "features", list_of(FEATURE), features),
    ):
        names.add_member(owner, Scalar(name, span), Printed(name, "", span, type_, values, built_in=True))
    return faces


def _face(names: Names, row: Row, written: Map) -> Face:
    """Edges that are written alike are one feature."""
    labels, terrains = names.domains[TERRAIN].labels, row.values.get("edges")
    if not isinstance(terrains, list):
        return ()
    node = written.get("edges")
    items = items_of(node) if node and terrains and len(items_of(node)) == len(terrains) else []
    numbers = [
        one.text.removeprefix(without_number(names, one).text) if isinstance(one, Scalar) else "" for one in items
    ]
    edges: dict[tuple[int, str], list[int]] = {}
    for edge, terrain in enumerate(terrains):
        if terrain in labels:
            edges.setdefault((terrain, numbers[edge].strip("_ ") if numbers else ""), []).append(edge)
        elif not names.problems.has_errors:
            names.problems.error(row.span, "bad-value", f"An edge of `{row.name}` is blank.", "Give it a terrain.")
    face = [Feature(labels[terrain] + number, terrain, tuple(own)) for (terrain, number), own in edges.items()]
    if (middle := row.values.get("middle")) is not None and not isinstance(middle, list) and middle in labels:
        is_taken = any(feature.name == labels[middle] for feature in face)
        face.append(Feature(f"middle_{labels[middle]}" if is_taken else labels[middle], middle, ()))
    return tuple(face)


def read_tiles(names: Names, components: dict[str, Component], document: Map, faces: dict[str, Face]) -> Tiles | None:
    """Once the zones and counters have their slots."""
    if not names.tile:
        return None
    component, body = components[names.tile], document.map("components").map(names.tile)
    tile, span = Type("piece", component.name), body.keys["terrain"].span
    laid = [(zone, board) for zone in names.zones.values() if zone.holds == tile and (board := _board_of(names, zone))]
    heading = names.domains[tile].members.get("heading")
    if not laid or not isinstance(heading, Counter):
        if not names.problems.has_errors:
            hint = f"Add a grid or hex board, and a zone such as `ground: {{holds: {tile}, per: BOARD}}`."
            names.problems.error(span, "bad-value", "These tiles have no board to be laid on.", hint)
        return None
    zone, board = laid[0]
    if zone.seen_by != "everyone":
        hint = "Remove its `seen_by`. To hide a tile, lay it face down."
        names.problems.error(zone.span, "bad-value", f"Tiles are laid in `{zone.name}`, so everyone must see it.", hint)
    ways = board.geometry.directions if board.shape == "hex" else list(ROOK_STEPS)
    _check_edge_counts(names, component, len(ways))
    if names.problems.has_errors:
        return None
    by_piece = [faces[piece.row] if piece.component == component.name else () for piece in names.pieces]
    terrains = []
    for at, name in enumerate(names.domains[TERRAIN].by_name):
        hints = body.map("terrain").map(name)
        terrains.append(Terrain(name, hints.text("ink"), hints.text("symbol") or _SYMBOLS[at % len(_SYMBOLS)]))
    tiling = Tiling(board.played_on, ways, by_piece, zone.base, heading.base)
    return Tiles(component.name, tuple(terrains), faces, zone, tiling)


def _board_of(names: Names, zone: Zone) -> Board | None:
    board = names.boards.get(zone.per.name) if zone.per and zone.per.kind == "cell" else None
    return board if board and board.shape in ("grid", "hex") else None


def _check_edge_counts(names: Names, component: Component, sides: int) -> None:
    counts = {row: len(edges) for row in component.rows.values() if isinstance(edges := row.values.get("edges"), list)}
    sound = Tally(count for count in counts.values() if 0 < count <= limits.TILE_EDGES and count % sides == 0)
    usual = max(sound, key=sound.__getitem__, default=sides)
    for row, count in counts.items():
        if count != usual:
            message = f"`{row.name}` has {count} edge{'s' * (count != 1)}, but a tile here has {usual}."
            hint = (
                f"List them under `edges`, clockwise from the north side. Each of the {sides} sides has as many, "
                f"with up to {limits.TILE_EDGES} in all."
            )
            names.problems.error(row.span, "bad-value", message, hint)
