"""A scene and a decision as plain data, for a front end that knows no rules.

A `key` ties a value in a move to the pieces and places that have it among their `keys`. Nothing else names a piece, as
an id that lasted would let a hidden one be followed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import msgspec

from rulewright.language.lattice import SIXTHS
from rulewright.model.ruleset import Board, Component, Row, ShownFormula, Zone
from rulewright.runtime.naming import Naming, Token
from rulewright.runtime.results import Result
from rulewright.runtime.wording import spaced
from rulewright.session.decision import Decision
from rulewright.session.scene import Json, Key, Place, Scene, SceneCounter, ScenePiece, SceneZone, Side, key_of
from rulewright.session.tiles import TurnedFeature, TurnedTile

_MOST_ZONES_KEPT = 4096  # by all the tables of a process together
_WRITTEN: dict[tuple[Zone, str, bytes], _WrittenZone] = {}


@dataclass
class _WrittenZone(SceneZone):
    """Its pieces are only in `written`."""

    written: Json
    labels: set[str]


class SceneForJson(Scene):
    """A scene for `table_json` alone. Most zones look as they did a move ago, or to another seat, and are written once.

    They are found by what the view says of them, so nothing that the viewer doesn't know can come with one.
    """

    def zone_on_table(self, zone: Zone, pieces: list[Json], address: str) -> SceneZone:
        key = (zone, address, msgspec.json.encode(pieces)) if pieces else (zone, "", b"")
        if (kept := _WRITTEN.get(key)) is None:
            if len(_WRITTEN) >= _MOST_ZONES_KEPT:
                _WRITTEN.clear()
            filled = super().zone_on_table(zone, pieces, address)
            kept = _WRITTEN[key] = _WrittenZone(zone, [], _zone(self, filled), set(_labels_in(filled)))
        return kept


def _labels_in(zone: SceneZone) -> Iterable[str]:
    if isinstance(zone, _WrittenZone):
        return zone.labels
    inner = [one for piece in zone.pieces for one in piece.zones]
    inner += (one for piece in zone.pieces for feature in piece.features for one in feature.zones)
    return [*(piece.row.name for piece in zone.pieces if piece.row), *chain.from_iterable(map(_labels_in, inner))]


def _rows_named(scene: Scene, counter: SceneCounter) -> list[tuple[Component, Row]]:
    """A list of words that are all names of faces, such as the kinds of unit in an army, stands for those faces."""
    type_, words = counter.definition.type, counter.value
    if type_.is_goods or type_.item.kind != "word" or not isinstance(words, list):
        return []
    named = (one for one in scene.ruleset.components.values() if all(word in one.rows for word in words))
    return [(component, component.rows[word]) for component in islice(named, 1) for word in words]


def _labels(scene: Scene) -> list[str]:
    """Of every face that is in it."""
    labels: set[str] = set()
    for place in scene.places():
        for zone in place.zones:
            labels.update(_labels_in(zone))
        for counter in place.counters:
            labels.update(row.name for _, row in _rows_named(scene, counter))
    return sorted(labels)


def table_json(scene: Scene, players: Sequence[str]) -> Json:
    """`players` says who has each seat. Parts of it may be shared, so change none."""
    return {
        "seat": scene.seat,
        "asked": scene.asked,
        "active": scene.active,
        "phase": scene.phase,
        "turn": scene.turn,
        "prompt": scene.prompt,
        "facts": scene.facts,
        "middle": _place(scene, scene.middle),
        "seats": [_seat(scene, seat, player) for seat, player in enumerate(players, 1)],
        "boards": [_board(scene, board, cells) for board, cells in scene.boards],
        "words": [_place(scene, place) for place in scene.words],
        "labels": _labels(scene),
    }


def decision_json(decision: Decision) -> Json:
    return {
        "moves": [_move(decision, move) for move in range(len(decision.moves))],
        "barred": [{"action": name, "reason": reason} for name, reason in decision.barred_actions().items()],
    }


def result_json(result: Result) -> Json:
    """Scores and places are listed by seat."""
    return {
        "text": str(result),
        "outcome": str(result.outcome),
        "ending": result.ending,
        "winners": list(result.winners),
        "scores": [score for _, score in sorted(result.scores.items())] if result.scores else None,
        "places": [place for _, place in sorted(result.places.items())],
    }


def _move(decision: Decision, move: int) -> Json:
    naming = decision.naming
    action = naming.actions[naming.moves[move][0]]
    choices = [
        {
            "name": spaced(choice.local.name),
            "many": choice.local.type.kind == "list",
            "values": [_value(one, naming) for one in tokens],
        }
        for choice, tokens in zip(action.choices, naming.parts[move], strict=True)
    ]
    text, notes = naming.texts[move], decision.notes_on(move)
    shown = {"id": move, "text": text, "action": action.name, "choices": choices, "notes": notes, "preview": None}
    if laid := decision.preview_of(move):
        tile = _tile(laid.tile, [{} for _ in laid.tile.features])
        shown["preview"] = {"cell": laid.cell and _key(laid.cell), "tile": tile}
    return shown


def _value(token: Token, naming: Naming) -> Json:
    return {"text": token.text, "titled": naming.titled(token), "key": _key(key_of(token))}


def _key(key: Key) -> str:
    return ":".join(key)


def _side(side: Side | None) -> Json | None:
    return None if side is None else {"number": side.number, "tag": side.tag, "name": side.name}


def _seat(scene: Scene, seat: int, player: str) -> Json:
    facts = {"player": player, "side": _side(scene.side_of(seat)), "team": scene.team_of(seat)}
    return {"seat": seat, **facts, "out": seat in scene.out, **_place(scene, scene.seats[seat - 1])}


def _board(scene: Scene, board: Board, cells: list[Place]) -> Json:
    points = (list(point) if point else None for point in board.points)
    paths = enumerate(zip(board.geometry.paths, scene.path_notes(board), strict=True))
    parts = scene.parts_of(board)
    ways = [_place(scene, way) for way in parts["paths"][1]] if "paths" in parts else None
    corners = zip(parts["corners"][0].points, parts["corners"][1], strict=True) if "corners" in parts else ()
    edges = zip(parts["edges"][0].lines, parts["edges"][1], strict=True) if "edges" in parts else ()
    return {
        "name": board.name,
        "shape": str(board.shape),
        "grows": board.grows,
        "side": _side(cells[0].side),
        "is_rivals": scene.is_rivals(cells),
        "cells": [_place(scene, cell) | {"point": point} for cell, point in zip(cells, points, strict=True)],
        "paths": [
            {"cells": list(ends), "name": board.path_names.get(at), "note": note, "place": ways and ways[at]}
            for at, (ends, note) in paths
        ],
        "corners": [_place(scene, corner) | {"point": _among_cells(point)} for point, corner in corners if point],
        "edges": [_place(scene, edge) | {"line": list(map(_among_cells, line))} for line, edge in edges],
    }


def _among_cells(point: tuple[int, int]) -> list[float]:
    """A point of a lattice, in the coordinates that the cells have."""
    return [round(sixths / SIXTHS, 4) for sixths in point]


def _place(scene: Scene, place: Place) -> Json:
    return {
        "name": place.name,
        "keys": [_key(place.key)] if place.type else [],
        "fields": place.printed,
        "notes": place.notes,
        "counters": [_counter(scene, counter) for counter in place.counters],
        "zones": [_zone(scene, zone) for zone in place.zones],
    }


def _counter(scene: Scene, counter: SceneCounter) -> Json:
    shown = {"name": counter.definition.name, "hidden": counter.hidden, "value": counter.value, "text": counter.text}
    is_goods = counter.definition.type.is_goods and isinstance(counter.value, list)
    shown["goods"] = _goods(counter.value) if is_goods else None
    shown["kinds"] = [_kind(scene, counter, *named) for named in _rows_named(scene, counter)]
    shown |= {"on_board": counter.is_on_board, "is_dice": counter.is_dice, "out_of": counter.out_of}
    shown |= {"is_filled_in": counter.is_filled_in, "colour": scene.colour_in(counter)}
    return shown | {"side": _side(scene.side_in(counter)), "formula": isinstance(counter.definition, ShownFormula)}


def _kind(scene: Scene, counter: SceneCounter, component: Component, row: Row) -> Json:
    """A word as a piece with that face."""
    key = str(counter.definition.type.item), row.name.casefold()
    return _piece(scene, ScenePiece(component, row, True, False, None, frozenset([key]), [], []))


def _goods(words: list[str]) -> list[Json]:
    return [{"name": word, "count": words.count(word)} for word in dict.fromkeys(words)]


def _zone(scene: Scene, zone: SceneZone) -> Json:
    if isinstance(zone, _WrittenZone):
        return zone.written
    definition = zone.definition
    shown = {"name": definition.name, "layout": str(definition.layout), "ordered": definition.ordered}
    return shown | {"pieces": [_piece(scene, piece) for piece in zone.pieces]}


def _piece(scene: Scene, piece: ScenePiece) -> Json:
    face: Json | None = None
    if row := piece.row:
        fields = scene.fields_of(piece.component, row, in_full=True)
        face = {"label": row.name, "symbol": row.symbol, "ink": row.ink, "text": row.text, "fields": fields}
        face["cells"] = list(map(_key, scene.cells_on(piece.component, row)))
        face["colour"] = scene.colour_of(piece.component, row)
        face |= {"title": row.title, "values": piece.values, "numbers": piece.numbers, "captions": piece.captions}
        face["goods"] = {name: _goods(goods) for name, goods in piece.goods.items() if name in piece.captions}
    return {
        "type": piece.component.name,
        "face": face,
        "back": piece.component.back,
        "face_up": bool(piece.face_up),
        "remembered": piece.remembered,
        "told": list(piece.told),
        "side": _side(piece.side),
        "keys": sorted(map(_key, piece.keys)),
        "counters": [_counter(scene, counter) for counter in piece.counters],
        "zones": [_zone(scene, zone) for zone in piece.zones],
        "tile": piece.tile and _tile(piece.tile, [_place(scene, feature) for feature in piece.features]),
        "shape": piece.shape and list(piece.shape),
    }


def _tile(tile: TurnedTile, places: Sequence[Json]) -> Json:
    """`places` say what is on each feature."""

    def look(feature: TurnedFeature) -> Json:
        return {"terrain": feature.terrain.name, "ink": feature.terrain.ink, "symbol": feature.terrain.symbol}

    features = [
        {"name": one.name, **look(one), "edges": list(one.edges)}
        | {key: place.get(key, []) for key in ("keys", "counters", "zones")}
        for one, place in zip(tile.features, places, strict=True)
    ]
    edges = [look(one) | {"feature": tile.features.index(one)} for one in tile.edges]
    return {"heading": tile.heading, "sides": len(tile.sides), "edges": edges, "features": features}
