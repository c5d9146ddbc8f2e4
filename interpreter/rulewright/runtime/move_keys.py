"""Keys by which a move is known again in another sample."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from rulewright.language.slots import MOVES, SEAT, WHERE, Slots
from rulewright.language.types import DUE, Type
from rulewright.language.values import frozen
from rulewright.model.ruleset import Action
from rulewright.runtime.alike import BLIND, RawMove, specimen
from rulewright.runtime.compiled import CompiledGame
from rulewright.runtime.table import Table


def move_keys(compiled: CompiledGame, s: Slots) -> list[Hashable]:
    """A key for each legal move, made only of what its chooser can see."""
    moves, pieces = s[MOVES], _PieceKeys(compiled.checked.table, s)
    keys: list[Hashable] = []
    for number, run in groupby(moves, itemgetter(0)):
        if number == BLIND:
            for move in map(specimen, run):
                keys += _keys_of(compiled.actions[move[0]], [move], pieces)
        else:
            keys += _keys_of(compiled.actions[number], run, pieces)
    if len(keys) < 2 or len(set(keys)) == len(keys):
        return keys
    distinct: dict[Hashable, None] = {}
    for key in keys:
        while key in distinct:  # twins that differ in their counters
            key = (key,)
        distinct[key] = None
    return list(distinct)


def _keys_of(action: Action, moves: Iterable[RawMove], pieces: _PieceKeys) -> Iterable[Hashable]:
    """A search waits on this, so it goes column by column."""
    if not action.locals:
        return moves
    columns: list[Iterable[Hashable]] = list(zip(*moves, strict=True))
    for at, local in enumerate(action.locals, 1):
        if local.type.kind == "piece":
            columns[at] = map(pieces.__getitem__, columns[at])
        elif local.type.kind == "list":
            columns[at] = map(partial(pieces.of_list, local.type), columns[at])
        elif local.type == DUE:
            columns[at] = map(frozen, columns[at])
    return zip(*columns, strict=True)


class _PieceKeys(dict[Any, tuple[int, int]]):
    """By piece, its zone and what the player who is asked can tell of it: its face, its position, or nothing."""

    __slots__ = ("_s", "_table")

    def __init__(self, table: Table, s: Slots) -> None:
        self._table, self._s = table, s

    def __missing__(self, piece: int | None) -> tuple[int, int]:
        if piece is None:
            return -1, -1
        table, s = self._table, self._s
        slot = s[WHERE + piece]
        if table.sees(s, s[SEAT], piece):
            told = table.faces[piece]
        else:
            told = -2 - s[slot].index(piece) if table.ordered[slot] else -1
        key = self[piece] = slot, told
        return key

    def of_list(self, type_: Type, items: Any) -> Any:
        if type_.leaf.kind != "piece":
            return frozen(items)
        key_of = self.__getitem__ if type_.item.kind == "piece" else partial(self.of_list, type_.item)
        return tuple(sorted(map(key_of, items)))
