"""A scene and a decision as JSON, for a front end that knows no rules.

A `key` ties a value in a move to the pieces and places that have it among their `keys`. Nothing else names a piece, as
an id that lasted would let a hidden one be followed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec
from msgspec import Raw

from rulewright.language.lattice import SIXTHS
from rulewright.language.types import PLAYER
from rulewright.model.ir import Choice
from rulewright.model.ruleset import Board, Row, ShownFormula, Zone
from rulewright.runtime.naming import Token
from rulewright.runtime.results import Result
from rulewright.runtime.titles import Titles
from rulewright.runtime.wording import spaced
from rulewright.session.decision import Decision
from rulewright.session.entries import MIDDLE, Entries, EntryKind, PlaceId
from rulewright.session.recent import RecentlyUsed
from rulewright.session.scene import (
    MOST_NUMBERED,
    Json,
    Key,
    Place,
    Scene,
    SceneCounter,
    ScenePiece,
    SceneZone,
    Side,
    key_of,
)
from rulewright.session.tiles import TurnedFeature, TurnedTile

_encode = msgspec.json.Encoder().encode
_OVERHEAD = 500  # roughly the bytes that it takes to keep a part, beyond its text and that of its key
_WRITTEN: RecentlyUsed[tuple[Raw, list[str]]] = RecentlyUsed(32_000_000)  # by all the tables of a process together
_OUTLINES: RecentlyUsed[list[Json]] = RecentlyUsed(40_000)  # cells


def table_json(scene: Scene, players: Sequence[str]) -> Json:
    """`players` says who has each seat. Parts of it are JSON text already, so give it to `msgspec.json.encode`."""
    return _TableWriter(scene).table(players)


class _TableWriter:
    """Most places, zones and pieces look as they did a move ago, to another seat or at another table.

    Each is written once, and found again by what the view says of it. So nothing that the viewer doesn't know can come
    with one.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.labels: list[str] = []  # of the faces that have been written

    def _once(self, write: Callable[..., Json], said: object, *given: Hashable) -> Raw:
        """`write(said, *given)`, which must depend on nothing else but the ruleset. `said` is part of the view."""
        key = (self.scene.ruleset, write.__name__, text := _encode(said), *given)
        if found := _WRITTEN.get(key):
            self.labels += found[1]
            return found[0]
        start = len(self.labels)
        written = Raw(_encode(write(said, *given)))
        _WRITTEN.put(key, (written, list(set(self.labels[start:]))), len(text) + len(written) + _OVERHEAD)
        return written

    def table(self, players: Sequence[str]) -> Json:
        scene = self.scene
        return {
            "seat": scene.seat,
            "asked": scene.asked,
            "active": scene.active,
            "phase": scene.phase,
            "turn": scene.turn,
            "prompt": scene.prompt,
            "facts": scene.facts,
            "middle": self._place(scene.entries.get(MIDDLE, ()), MIDDLE),
            "seats": [self._seat(seat, player) for seat, player in enumerate(players, 1)],
            "boards": list(map(self._board, _outlines(scene))),
            "words": self._places((id_,) for id_ in scene.word_ids()),
            "labels": sorted(set(self.labels)),
        }

    def _seat(self, seat: int, player: str) -> Json:
        scene, id_ = self.scene, (PLAYER, str(seat))
        facts = {"player": player, "side": _side(scene.side_of(seat)), "team": scene.team_of(seat)}
        return {"seat": seat, **facts, "out": seat in scene.out, **self._place(scene.entries.get(id_, ()), id_)}

    def _board(self, outline: Json) -> Json:
        board = {kind: self._places(outline[kind]) for kind in ("cells", "corners", "edges")}
        paths = outline["paths"]
        board["paths"] = [path | {"place": self._places([(id_,)])[0]} if id_ else path for id_, path in paths]
        return outline | board

    def _places(self, places: Iterable[tuple[Any, ...]]) -> list[Raw]:
        """Each is given as the arguments of `_place`."""
        entries = self.scene.entries
        return [self._once(self._place, entries.get(place[0], ()), *place) for place in places]

    def _place(self, entries: Entries, id_: PlaceId, *where: tuple[str, object]) -> Json:
        """`where` are more keys and values, which say where it lies."""
        written: Json = self._drawn_place(self.scene.empty_place(id_)) | dict(where)
        for kind, entry in entries:
            if kind == EntryKind.NOTE:
                written["notes"].append(entry["text"])
            elif kind == EntryKind.ZONE:
                written["zones"].append(self._once(self._zone, entry, *self.scene.zone_of(id_, entry)))
            else:
                written["counters"].append(self._once(self._counter, entry, id_, kind))
        return written

    def _counter(self, entry: Json, id_: PlaceId, kind: EntryKind) -> Json:
        return self._drawn_counter(self.scene.counter_of(id_, kind, entry))

    def _zone(self, entry: Json, zone: Zone, address: str) -> Json:
        among = 0 if zone.ordered else min(len(entry["pieces"]), MOST_NUMBERED)
        pieces = [
            self._once(self._piece, shown, zone, address, position if zone.ordered else 0, among)
            for position, shown in enumerate(entry["pieces"], 1)
        ]
        return _zone(zone, pieces)

    def _piece(self, shown: Json, zone: Zone, address: str, position: int, among: int) -> Json:
        return self._drawn_piece(self.scene.piece(shown, zone, address, position, among))

    # The scene's own objects

    def _drawn_place(self, place: Place) -> Json:
        return {
            "name": place.name,
            "keys": [_key(place.key)] if place.type else [],
            "fields": place.printed,
            "notes": place.notes,
            "counters": list(map(self._drawn_counter, place.counters)),
            "zones": list(map(self._drawn_zone, place.zones)),
        }

    def _drawn_zone(self, zone: SceneZone) -> Json:
        return _zone(zone.definition, list(map(self._drawn_piece, zone.pieces)))

    def _drawn_counter(self, counter: SceneCounter) -> Json:
        scene, definition = self.scene, counter.definition
        shown = {"name": definition.name, "hidden": counter.hidden, "value": counter.value, "text": counter.text}
        is_goods = definition.type.is_goods and isinstance(counter.value, list)
        shown["goods"] = _goods(counter.value) if is_goods else None
        shown["kinds"] = list(map(self._drawn_piece, _pieces_named(scene, counter)))
        shown |= {"on_board": counter.is_on_board, "is_dice": counter.is_dice, "out_of": counter.out_of}
        shown |= {"is_filled_in": counter.is_filled_in, "colour": scene.colour_in(counter)}
        return shown | {"side": _side(scene.side_in(counter)), "formula": isinstance(definition, ShownFormula)}

    def _drawn_piece(self, piece: ScenePiece) -> Json:
        if piece.row:
            self.labels.append(piece.row.name)
        return {
            "type": piece.component.name,
            "face": piece.row and _face(self.scene, piece, piece.row),
            "back": piece.component.back,
            "face_up": bool(piece.face_up),
            "remembered": piece.remembered,
            "told": list(piece.told),
            "side": _side(piece.side),
            "keys": sorted(map(_key, piece.keys)),
            "counters": list(map(self._drawn_counter, piece.counters)),
            "zones": list(map(self._drawn_zone, piece.zones)),
            "tile": piece.tile and _tile(piece.tile, list(map(self._drawn_place, piece.features))),
            "shape": piece.shape and list(piece.shape),
        }


def decision_json(decision: Decision) -> Json:
    return {
        "moves": [_move(decision, move) for move in range(len(decision.moves))],
        "barred": decision.barred_names(),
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
    action, titles = naming.actions[naming.moves[move][0]], naming.checked.titles
    parts = zip(action.choices, naming.parts[move], strict=True)
    choices = [_choice(titles, choice, *tokens) for choice, tokens in parts]
    text, notes = naming.texts[move], decision.notes_on(move)
    shown = {"id": move, "text": text, "action": action.name, "choices": choices, "notes": notes, "preview": None}
    if laid := decision.preview_of(move):
        tile = _tile(laid.tile, [{} for _ in laid.tile.features])
        shown["preview"] = {"cell": laid.cell and _key(laid.cell), "tile": tile}
    return shown


@lru_cache(4096)
def _choice(titles: Titles, choice: Choice, *tokens: Token) -> Json:
    values = [{"text": one.text, "titled": one.titled(titles), "key": _key(key_of(one))} for one in tokens]
    return {"name": spaced(choice.local.name), "many": choice.local.type.kind == "list", "values": values}


def _key(key: Key) -> str:
    return ":".join(key)


def _side(side: Side | None) -> Json | None:
    return None if side is None else {"number": side.number, "tag": side.tag, "name": side.name}


def _outlines(scene: Scene) -> list[Json]:
    key = scene.ruleset, scene.seat, _encode(scene.cells_in_use())
    if (outlines := _OUTLINES.get(key)) is None:
        boards = list(scene.boards_as_drawn())
        outlines = [_outline(scene, board, cells, boards) for board, cells in boards if not board.part_of]
        _OUTLINES.put(key, outlines, 10 + sum(len(cells) for _, cells in boards))
    return outlines


def _outline(scene: Scene, board: Board, cells: list[PlaceId], boards: list[tuple[Board, list[PlaceId]]]) -> Json:
    """A board with nothing on it. Each of its cells, corners, edges and paths is a place's id and where it lies."""
    parts = {part.shape: (part, ids) for part, ids in boards if part.part_of == board.name}
    ways = parts["paths"][1] if "paths" in parts else None
    paths = enumerate(zip(board.geometry.paths, scene.path_notes(board), strict=True))
    corners = zip(parts["corners"][1], parts["corners"][0].points, strict=True) if "corners" in parts else ()
    edges = zip(parts["edges"][1], parts["edges"][0].lines, strict=True) if "edges" in parts else ()
    first = scene.empty_place(cells[0])
    return {
        "name": board.name,
        "shape": str(board.shape),
        "grows": board.grows,
        "side": _side(first.side),
        "is_rivals": scene.is_rivals([first]),
        "cells": [(id_, ("point", point)) for id_, point in zip(cells, board.points, strict=True)],
        "paths": [
            (ways and ways[at], {"cells": list(ends), "name": board.path_names.get(at), "note": note, "place": None})
            for at, (ends, note) in paths
        ],
        "corners": [(id_, ("point", _among_cells(point))) for id_, point in corners if point],
        "edges": [(id_, ("line", tuple(map(_among_cells, line)))) for id_, line in edges],
    }


def _among_cells(point: tuple[int, int]) -> tuple[float, ...]:
    """A point of a lattice, in the coordinates that the cells have."""
    return tuple(round(sixths / SIXTHS, 4) for sixths in point)


def _pieces_named(scene: Scene, counter: SceneCounter) -> list[ScenePiece]:
    """A list of words that are all names of faces, such as the kinds of unit in an army, stands for such pieces."""
    type_, words = counter.definition.type, counter.value
    if type_.is_goods or type_.item.kind != "word" or not isinstance(words, list):
        return []
    named = (one for one in scene.ruleset.components.values() if all(word in one.rows for word in words))
    keys = {word: frozenset([(str(type_.item), word.casefold())]) for word in words if word}
    return [
        ScenePiece(component, component.rows[word], True, False, None, keys[word], [], [])
        for component in islice(named, 1)
        for word in words
    ]


def _goods(words: list[str]) -> list[Json]:
    return [{"name": word, "count": words.count(word)} for word in dict.fromkeys(words)]


def _zone(zone: Zone, pieces: Sequence[Json | Raw]) -> Json:
    return {"name": zone.name, "layout": str(zone.layout), "ordered": zone.ordered, "pieces": pieces}


def _face(scene: Scene, piece: ScenePiece, row: Row) -> Json:
    fields = scene.fields_of(piece.component, row, in_full=True)
    face: Json = {"label": row.name, "symbol": row.symbol, "ink": row.ink, "text": row.text, "fields": fields}
    face["cells"] = list(map(_key, scene.cells_on(piece.component, row)))
    face["colour"] = scene.colour_of(piece.component, row)
    face |= {"title": row.title, "values": piece.values, "numbers": piece.numbers, "captions": piece.captions}
    face["goods"] = {name: _goods(goods) for name, goods in piece.goods.items() if name in piece.captions}
    return face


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
