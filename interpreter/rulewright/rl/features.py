"""Turns a seat's view into a vector of fixed length. It is handed the view, and never sees the state."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright import limits
from rulewright.language.geometry import DIRECTIONS
from rulewright.language.types import FLAG, NUMBER, PLAYER, Type
from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.model.ruleset import Counter, Stored, Zone
from rulewright.rl.steps import labels_of
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.wording import HIDDEN

MOST_FEATURES = 5_000_000
_TOLD_POSITIONS = 10  # in each ordered zone, from the top
Json = Mapping[str, Any]
Axis = Mapping[Hashable, int]
Vector = NDArray[np.float32]


class FeatureBlock(NamedTuple):
    """A run of features, one for each label of its axis."""

    start: int
    axis: Axis
    low: int
    high: int


def _axis(labels: Iterable[Hashable]) -> Axis:
    return {label: at for at, label in enumerate(dict.fromkeys(labels))}


_ALONE, _NUMBER, _NUMBERS = _axis([""]), _axis(["", "none"]), _axis(["count", "sum", "min", "max"])


def _name(name: str, of: object) -> str:
    return name if of is None else f"{name}({of})"


def _face(component: str, label: str, owner: int | str | None) -> str:
    return f"{component} {label}" if owner is None else f"{component} {label} of {owner}"


class Features:
    """The layout of a game's observations."""

    def __init__(self, checked: CheckedGame, step_names: Sequence[str]) -> None:
        ruleset = checked.ruleset
        self.size = 0
        self._blocks: dict[str, FeatureBlock] = {}
        self._seats = _axis(map(checked.wording.player, ruleset.all_players))
        self._axes = {
            type_: _axis([*domain.labels.values(), HIDDEN]) for type_, domain in checked.names.domains.items()
        }
        self._axes[PLAYER] = self._seats
        self._labels = {name: _axis([*labels_of(checked, name), HIDDEN]) for name in ruleset.components}
        tellings = (part for part in ir.walk(*all_roots(ruleset)) if isinstance(part, ir.TellFact))
        self._told_of = {step.question.local.type.name for step in tellings}
        for name in ("seat", "asked", "active", "out"):
            self._add(name, self._seats)
        self._add("phase", _axis(ruleset.phases))
        self._add("turn", _ALONE, high=limits.NUMBER_MAX)
        self._add("steps", _axis(step_names), high=limits.NUMBER_MAX)
        on_features = [one for one in (*ruleset.zones, *ruleset.counters) if ruleset.is_feature(one.per)]
        self._of_a_tile = _axis(_tile_labels(checked, on_features))
        for zone in ruleset.zones:
            for name in self._names(checked, zone):
                self._add_zone(checked, name, zone)
        for counter in ruleset.counters:
            if not counter.built_in or _is_on_piece(counter):
                for name in self._names(checked, counter):
                    self._add_counter(checked, name, counter)

    def _names(self, checked: CheckedGame, stored: Stored) -> list[str]:
        """A name for each one that there is, as a view tells them apart."""
        per = stored.per
        if per is None:
            return [stored.name]
        if checked.ruleset.is_feature(per):  # these go with the zone that their tile is in
            return []
        subjects: Iterable[object] = self._seats
        if per.kind == "piece":
            component = checked.ruleset.components[per.name]
            owners: Iterable[Any] = self._seats if component.per_player else [None]
            faces = [_face(per.name, label, owner) for owner in owners for label in labels_of(checked, per.name)]
            subjects = [*faces, _face(per.name, HIDDEN, None)]
        elif per != PLAYER:
            subjects = checked.names.domains[per].labels.values()
        return [_name(stored.name, subject) for subject in subjects]

    def _add(self, name: str, axis: Axis, low: int = 0, high: int = 1) -> None:
        if name not in self._blocks:
            self._blocks[name] = FeatureBlock(self.size, axis, low, high)
            self.size += len(axis)
        if self.size > MOST_FEATURES:
            raise ValueError(f"This game is too large: an observation would have over {MOST_FEATURES:,} numbers.")

    def _add_zone(self, checked: CheckedGame, name: str, zone: Zone) -> None:
        component = checked.ruleset.components[zone.holds.name]
        labels, most = self._labels[component.name], max(len(component.pieces), 1)
        if component.name == checked.names.box.pool:  # how many pieces it has depends on the decks
            most = limits.PIECES
        self._add(f"{name} holds", labels, high=most)
        if zone.ordered:
            self._add(f"{name} height", labels)
        for depth in range(1, _TOLD_POSITIONS + 1) if zone.ordered and component.name in self._told_of else ():
            self._add(f"{name} at depth {depth} could be", labels)
        if checked.ruleset.facing_base:
            self._add(f"{name} face up", labels, high=most)
        if component.name == checked.names.tile:
            self._add(f"{name} tile", self._of_a_tile, limits.NUMBER_MIN, limits.NUMBER_MAX)
        if component.per_player:
            self._add(f"{name} owners", self._seats, high=most)
        if not _is_on_piece(zone):
            totals = [one.name for one in checked.table.counters_on[component.name] if one.type in (NUMBER, FLAG)]
            self._add(f"{name} totals", _axis(totals), limits.NUMBER_MIN, limits.NUMBER_MAX)

    def _add_counter(self, checked: CheckedGame, name: str, counter: Counter) -> None:
        type_, on_piece = counter.type, _is_on_piece(counter)
        if type_.per:
            for label in checked.names.domains[checked.names.types[type_.per]].labels.values():
                self._add_value(_name(name, label), type_.item, on_piece)
        else:
            self._add_value(name, type_, on_piece)
        if counter.seen_by != "everyone" and not on_piece:
            self._add(f"{name} hidden", _ALONE)

    def _add_value(self, name: str, type_: Type, on_piece: bool) -> None:
        if type_.leaf == NUMBER or (type_.kind == "list" and type_.leaf == FLAG):
            self._add(f"{name} is", _NUMBER if type_ == NUMBER else _NUMBERS, limits.NUMBER_MIN, limits.NUMBER_MAX)
        else:
            axis = self._labels[type_.leaf.name] if type_.leaf.kind == "piece" else self._axes.get(type_.leaf, _ALONE)
            self._add(f"{name} is", axis, high=limits.NUMBER_MAX if on_piece or type_.kind == "list" else 1)

    def names(self) -> list[str]:
        return [f"{name} {label}".rstrip() for name, block in self._blocks.items() for label in block.axis]

    def bounds(self) -> tuple[Vector, Vector]:
        blocks = self._blocks.values()
        sizes = [len(block.axis) for block in blocks]
        low, high = zip(*((block.low, block.high) for block in blocks), strict=True)
        return np.repeat(low, sizes).astype(np.float32), np.repeat(high, sizes).astype(np.float32)

    def encode(self, view: Json, steps: Iterable[str]) -> Vector:
        """`steps` are those that the seat has taken so far in its move."""
        return _ViewEncoder(self._blocks, self.size).encode(view, steps)


def _is_on_piece(stored: Stored) -> bool:
    return stored.per is not None and stored.per.kind == "piece"


def _tile_labels(checked: CheckedGame, on_features: Sequence[Stored]) -> Iterable[str]:
    """A tile's heading, and how much each zone and counter has on its first feature, its second and so on."""
    if tiles := checked.ruleset.tiles:
        yield from DIRECTIONS
        for at in range(max(map(len, tiles.faces.values()))):
            for stored in on_features:
                is_owned = isinstance(stored, Zone) and checked.ruleset.components[stored.holds.name].per_player
                is_by_seat = is_owned or (isinstance(stored, Counter) and stored.type == PLAYER)
                seats = range(1, checked.ruleset.seats + 1) if is_by_seat else ()
                yield from (f"{at + 1} {stored.name} of {seat}" for seat in seats)
                yield f"{at + 1} {stored.name}"


def _flat(value: Any) -> list[Any]:
    return [leaf for item in value for leaf in _flat(item)] if isinstance(value, list) else [value]


class _ViewEncoder:
    """Fills in the vector for one view."""

    def __init__(self, blocks: Mapping[str, FeatureBlock], size: int) -> None:
        self.blocks, self.vector = blocks, np.zeros(size, np.float32)

    def encode(self, view: Json, steps: Iterable[str]) -> Vector:
        for name in ("seat", "asked", "active", "out", "phase"):
            self._mark(name, _flat(view[name]))
        self._add("turn", "", view["turn"])
        self._mark("steps", steps)
        for zone in view["zones"]:
            self._zone(_name(zone["name"], zone["of"]), zone["pieces"])
        for counter in view["counters"]:
            name = _name(counter["name"], counter["of"])
            if counter.get("hidden"):
                self._add(f"{name} hidden", "", 1)
            else:
                self._counter(name, counter["value"])
        return self.vector

    def _add(self, name: str, label: Hashable, amount: float) -> None:
        block = self.blocks[name]
        at = block.start + block.axis[label]
        self.vector[at] = min(max(float(self.vector[at]) + amount, block.low), block.high)

    def _mark(self, name: str, labels: Iterable[Hashable]) -> None:
        for label in labels:
            if label is not None:
                self._add(name, label, 1)

    def _counter(self, name: str, value: Any) -> None:
        if isinstance(value, dict):  # a counter per two things
            for label, entry in value.items():
                self._counter(_name(name, label), entry)
            return
        name = f"{name} is"
        axis = self.blocks[name].axis
        if axis == _NUMBER:
            self._add(name, "none" if value is None else "", 1 if value is None else value)
        elif axis == _NUMBERS:
            numbers = [number for number in _flat(value) if number is not None]
            figures = len(numbers), sum(numbers), min(numbers, default=0), max(numbers, default=0)
            for label, figure in zip(axis, figures, strict=True):
                self._add(name, label, figure)
        elif axis == _ALONE:
            self._add(name, "", bool(value))
        else:
            self._mark(name, _flat(value))

    def _zone(self, name: str, pieces: Sequence[Json]) -> None:
        depths = {}
        for at, piece in enumerate(pieces):
            label, owner = piece.get("label", HIDDEN), piece.get("owner")
            depths[label] = len(pieces) - at
            self._add(f"{name} holds", label, 1)
            if piece["face_up"] and f"{name} face up" in self.blocks:
                self._add(f"{name} face up", label, 1)
            self._mark(f"{name} owners", [owner])
            if (told := f"{name} at depth {depths[label]} could be") in self.blocks:
                self._mark(told, piece.get("could_be", ()))
            self._carried(piece, _face(piece["type"], label, owner), f"{name} totals")
            if "features" in piece:
                self._tile(f"{name} tile", piece)
        if f"{name} height" in self.blocks:
            for label, depth in depths.items():
                self._add(f"{name} height", label, 1 / depth)

    def _tile(self, name: str, tile: Json) -> None:
        self._mark(name, [tile["counters"]["heading"]])
        for at, feature in enumerate(tile["features"], 1):
            for zone, pieces in feature["zones"].items():
                owners = (piece.get("owner") for piece in pieces)
                self._mark(name, (f"{at} {zone} of {owner}" if owner else f"{at} {zone}" for owner in owners))
            for counter, value in feature["counters"].items():
                if (seat := f"{at} {counter} of {value}") in self.blocks[name].axis:
                    self._add(name, seat, 1)
                else:
                    self._add(name, f"{at} {counter}", value if isinstance(value, int) else bool(value))

    def _carried(self, piece: Json, face: str, totals: str) -> None:
        """A piece's counters and attachments."""
        for name, value in piece.get("counters", {}).items():
            self._counter(_name(name, face), value)
            if value and totals in self.blocks and name in self.blocks[totals].axis:
                self._add(totals, name, value)
        for name, attached in piece.get("zones", {}).items():
            self._zone(_name(name, face), attached)
