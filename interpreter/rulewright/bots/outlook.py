"""All that a strategy is given: samples for one seat, and a way to know a move again in another sample."""

from __future__ import annotations

from collections.abc import Hashable
from random import Random
from typing import Any

from rulewright.language.types import Type
from rulewright.language.values import frozen
from rulewright.model.slots import MOVES, SEAT, TRAIL, WHERE, Slots
from rulewright.runtime.alike import Raw, specimen
from rulewright.runtime.engine import Engine
from rulewright.runtime.sampling import Sampler
from rulewright.runtime.state import State


class Outlook:
    """One decision, as the player who is asked knows it."""

    def __init__(self, state: State) -> None:
        s = state._slots
        self.player: int = s[SEAT]
        self._engine = state._engine
        self._sampler = Sampler(self._engine, s, self.player)
        self._keys = move_keys(self._engine, s)

    def deal(self, random: Random) -> tuple[Slots, list[Raw | None]]:
        """A sample, and each legal move as it is made there.

        Where a requirement reads something hidden, a legal move can be missing from a sample, and is then None.
        """
        s = self._sampler.sample(random)
        s[TRAIL] = None
        keys = move_keys(self._engine, s)
        if keys == self._keys:
            return s, s[MOVES]
        found = dict(zip(keys, s[MOVES], strict=True))
        return s, [found.get(key) for key in self._keys]


def move_keys(engine: Engine, s: Slots) -> list[Hashable]:
    """A key for each legal move, made only of what its chooser can see."""
    table, viewer = engine.table, s[SEAT]
    pieces: dict[int | None, Hashable] = {None: None}

    def piece_key(piece: int) -> Hashable:
        slot = s[WHERE + piece]
        if table.sees(s, viewer, piece):
            return slot, table.faces[piece]
        return slot, -1 - s[slot].index(piece) if table.ordered[slot] else None

    def value_key(type_: Type, value: Any) -> Hashable:
        if type_.kind == "piece":
            if value not in pieces:
                pieces[value] = piece_key(value)
            return pieces[value]
        if type_.kind == "list" and type_.leaf.kind == "piece":
            return tuple(sorted([value_key(type_.item, item) for item in value], key=repr))
        return frozen(value)  # type: ignore[no-any-return]

    keys: dict[Hashable, None] = {}
    number, types, plain = -1, [], True
    for move in map(specimen, s[MOVES]):
        if move[0] != number:
            number = move[0]
            types = [local.type for local in engine.actions[number].locals]
            plain = not any(type_.kind in ("piece", "list") for type_ in types)
        key: Hashable = move if plain else (number, *map(value_key, types, move[1:]))
        while key in keys:  # twins that differ in their counters
            key = (key,)
        keys[key] = None
    return list(keys)
