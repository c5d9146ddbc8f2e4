"""A whole table in the words of a position, so that it can be written out or compared across two sets of rules."""

from __future__ import annotations

from typing import Any

from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import PLAYER, Type
from rulewright.model.ruleset import Stored
from rulewright.runtime import views
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.engine import Engine
from rulewright.runtime.wording import HIDDEN

Value = str | list[str]


def zones_of(checked: CheckedGame, s: Slots, by_label: bool = False) -> dict[str, list[str]]:
    """`by_label` leaves out which copy a piece is."""
    table, zones = checked.table, {}
    for slot, zone in table.zone_at.items():
        if slot in table.boxes:
            continue
        names = []
        for number in s[slot]:
            piece, up = checked.ruleset.pieces[number], table.is_face_up(s, number)
            facing = "" if up == table.arrives_up[slot] else " face_up" if up else " face_down"
            names.append((piece.row if by_label else piece.name) + facing)
        zones[_address(checked, zone, slot)] = sorted(names) if by_label and not zone.ordered else names
    return zones


def counters_of(checked: CheckedGame, s: Slots) -> dict[str, Value]:
    counters: dict[str, Value] = {}
    for slot, counter in checked.table.counter_at.items():
        if counter.per and counter.per.kind == "piece" and s[WHERE + slot - counter.base] in checked.table.boxes:
            continue
        type_, address = counter.type, _address(checked, counter, slot)
        is_list = type_.kind == "list"
        counters[address] = (
            [_written(checked, type_.item, one) for one in s[slot]] if is_list else _written(checked, type_, s[slot])
        )
    return counters


def table_of(checked: CheckedGame, s: Slots) -> dict[str, Value]:
    return {**zones_of(checked, s, by_label=True), **counters_of(checked, s)}


def table_seen(engine: Engine, s: Slots, player: int) -> dict[str, Value]:
    """The same as far as one player knows it, from their view alone. What a piece carries is listed with the piece."""
    view = views.view(engine, s, player)
    table: dict[str, Value] = {
        _address_seen(zone): [_piece_seen(piece) for piece in zone["pieces"]] for zone in view["zones"]
    }
    types = {(counter.name, counter.per == PLAYER): counter.type for counter in engine.checked.ruleset.counters}
    players = list(map(engine.checked.wording.player, engine.checked.ruleset.all_players))
    for counter in view["counters"]:
        if "value" in counter:
            type_ = types[counter["name"], counter["of"] in players]
            table[_address_seen(counter)] = _value_seen(counter["value"], type_.leaf == PLAYER)
    return table


def _address_seen(shown: views.Json) -> str:
    whose = shown["of"]
    return shown["name"] if whose is None else f"{_value_seen(whose, is_seat=True)}.{shown['name']}"


def _piece_seen(shown: views.Json) -> str:
    carried = [f"{name} {_value_seen(value)}" for name, value in shown.get("counters", {}).items()]
    carried += [f"{name}: {', '.join(map(_piece_seen, on))}" for name, on in shown.get("zones", {}).items()]
    for feature in shown.get("features", ()):
        if feature["zones"] or feature["counters"]:
            carried.append(_piece_seen(feature | {"label": feature["name"]}))
    label: str = shown.get("label", HIDDEN)
    return f"{label} ({'; '.join(carried)})" if carried else label


def _value_seen(value: Any, is_seat: bool = False) -> str:
    if isinstance(value, list):
        return f"[{', '.join(_value_seen(item, is_seat) for item in value)}]"
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return f"seat({value})" if is_seat and isinstance(value, int) else str(value)


def _address(checked: CheckedGame, stored: Stored, slot: int) -> str:
    return f"{_written(checked, stored.per, slot - stored.base)}.{stored.name}" if stored.per else stored.name


def _written(checked: CheckedGame, type_: Type, value: Any) -> str:
    """As an expression."""
    if value is None:
        return "none"
    if type_.kind == "list":
        return f"[{', '.join(_written(checked, type_.item, item) for item in value)}]"
    if type_ == PLAYER:
        return f"seat({value + 1})"
    if type_.kind == "piece":
        return checked.ruleset.pieces[int(value)].name
    if checked.ruleset.is_feature(type_):
        return list(checked.names.domains[type_].by_name)[int(value)]
    text = checked.names.show(type_, value)
    return f"{type_.name}({text})" if type_.kind == "cell" and text.isdigit() else text
