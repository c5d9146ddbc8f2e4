"""A whole table in the words of a position, so that it can be written out or compared across two sets of rules."""

from __future__ import annotations

from typing import Any

from rulewright.language.types import PLAYER, Type
from rulewright.model.ruleset import Stored
from rulewright.model.slots import Slots
from rulewright.runtime.engine import Engine

Value = str | list[str]


def zones_of(engine: Engine, s: Slots, by_label: bool = False) -> dict[str, list[str]]:
    """`by_label` leaves out which copy a piece is."""
    table, zones = engine.table, {}
    for slot, zone in table.zone_at.items():
        names = []
        for number in s[slot]:
            piece, up = engine.ruleset.pieces[number], table.is_face_up(s, number)
            facing = "" if up == table.arrives_up[slot] else " face_up" if up else " face_down"
            names.append((piece.row if by_label else piece.name) + facing)
        zones[_address(engine, zone, slot)] = sorted(names) if by_label and not zone.ordered else names
    return zones


def counters_of(engine: Engine, s: Slots) -> dict[str, Value]:
    counters: dict[str, Value] = {}
    for slot, counter in engine.table.counter_at.items():
        type_, address = counter.type, _address(engine, counter, slot)
        is_list = type_.kind == "list"
        counters[address] = (
            [_written(engine, type_.item, one) for one in s[slot]] if is_list else _written(engine, type_, s[slot])
        )
    return counters


def table_of(engine: Engine, s: Slots) -> dict[str, Value]:
    return {**zones_of(engine, s, by_label=True), **counters_of(engine, s)}


def _address(engine: Engine, stored: Stored, slot: int) -> str:
    return f"{_written(engine, stored.per, slot - stored.base)}.{stored.name}" if stored.per else stored.name


def _written(engine: Engine, type_: Type, value: Any) -> str:
    """As an expression."""
    if value is None:
        return "none"
    if type_.kind == "list":
        return f"[{', '.join(_written(engine, type_.item, item) for item in value)}]"
    if type_ == PLAYER:
        return f"seat({value + 1})"
    if type_.kind == "piece":
        return engine.ruleset.pieces[int(value)].name
    text = engine.names.show(type_, value)
    return f"{type_.name}({text})" if type_.kind == "cell" and text.isdigit() else text
