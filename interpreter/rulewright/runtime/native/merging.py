"""Makes one move of moves that are alike, for native code. `alike.py` has the CPython forms, and the reasons."""

from __future__ import annotations

from typing import Any, TypeVar

from rulewright.backends.native.bodies.lists import copy_of, first_places, only_firsts, sorted_numbers, strain
from rulewright.backends.native.bodies.sets import every_set, sets_taking_first
from rulewright.backends.native.support import word_of
from rulewright.language.builtins.flow import Record
from rulewright.language.portable import blank, filled, give_up, is_reference, portable
from rulewright.language.slots import Slots
from rulewright.model import ir
from rulewright.runtime.alike import BLIND, FEW_ITEMS, FEW_SETS, MoveMerger, columns_with_pieces
from rulewright.runtime.native.identities import (
    Identifying,
    begin_identifying,
    has_met_blind,
    identity_of,
    kind_of,
    pieces_in,
)

T = TypeVar("T")
# What a choice holds
_PLAIN, _SET, _PIECES, _PIECES_IN_ORDER = range(4)


class Merging:
    """What is fixed about the moves of each action, by its number."""

    def __init__(self, merger: MoveMerger, known: Identifying) -> None:
        def holding(local: ir.Local) -> int:
            is_set = local.type.kind == "list" and merger.are_sets(local)
            if local.type.leaf.kind != "piece":
                return _SET if is_set else _PLAIN
            return _PIECES if is_set or local.type.kind == "piece" else _PIECES_IN_ORDER

        self.known, self.is_corrected = known, merger.is_corrected
        self.choices = [[holding(choice.local) for choice in action.choices] for action in merger.actions]
        self.with_pieces = list(map(columns_with_pieces, merger.actions))


@portable
def tidied(s: Slots, me: int, moves: list[Record], start: int, merging: Merging) -> list[Record]:
    """The moves, of which those from `start` on are one action's."""
    begin_identifying(merging.known, me)
    mine = moves[start:]
    firsts = first_places(_keys(s, merging, mine, False))
    found: list[Record] = []
    found.extend(moves[0:start])
    blind: list[int] = []
    for at in range(len(mine)):
        if firsts[at] == at:
            if has_met_blind(merging.known) and _is_blind(s, merging, mine[at]):
                blind.append(at)
            else:
                found.append(mine[at])
    if len(blind) > 0:
        found.extend(_blind_moves(mine, firsts, blind, _keys(s, merging, mine, True)))
    return found


@portable
def _blind_moves(moves: list[Record], firsts: list[int], blind: list[int], keys: list[Any]) -> list[Record]:
    ranked: list[Record] = []
    for first in blind:
        strain(len(moves))
        members: list[Record] = []
        for at in range(first, len(moves)):
            if firsts[at] == first:
                members.append(moves[at])
        ranked.append((keys[first], members))
    found: list[Record] = []
    for group in _in_order(ranked):
        found.append((BLIND, group[1]))
    return found


@portable
def _keys(s: Slots, merging: Merging, moves: list[Record], in_full: bool) -> list[Any]:
    """Equal for moves that are alike. In full, they hold identities and not kinds, and so can be put in order."""
    choices: list[int] = merging.choices[moves[0][0]]
    with_pieces: list[int] = merging.with_pieces[moves[0][0]]
    if len(choices) == 1 and len(with_pieces) < 2:
        return _column(s, merging.known, moves, 1, choices[0], in_full)
    columns: list[list[Any]] = []
    for column in range(len(choices)):
        columns.append(_column(s, merging.known, moves, column + 1, choices[column], in_full))
    keys = blank(len(moves))
    for at in range(len(moves)):
        key = blank(len(choices) + 1)
        for part in range(len(choices)):
            key[part] = columns[part][at]
        key[len(choices)] = _shared(s, merging.known, moves[at], with_pieces, in_full) if len(with_pieces) > 1 else 0
        keys[at] = key
    return keys


@portable
def _column(s: Slots, known: Identifying, moves: list[Any], column: int, holds: int, in_full: bool) -> list[Any]:
    keys = blank(len(moves))
    for at in range(len(moves)):
        value = moves[at][column]
        keys[at] = value if holds == _PLAIN else _in_order(value) if holds == _SET else _key(s, known, value, in_full)
    if holds == _PIECES_IN_ORDER:
        firsts = first_places(keys)
        for later in range(len(moves)):
            pieces = pieces_in(moves[later][column])
            model = pieces_in(moves[firsts[later]][column])
            chosen = pieces if sorted_numbers(pieces) == sorted_numbers(model) else model
            keys[later] = keys[later], False if _has_blind(s, known, pieces) else _each_key(s, known, chosen, in_full)
    return keys


@portable
def _key(s: Slots, known: Identifying, value: Any, in_full: bool) -> Any:
    """Of a piece, or of lists of them taken as sets."""
    if is_reference(value):
        return _in_order(_each_key(s, known, value, in_full))
    kind = kind_of(s, known, value)
    return identity_of(s, known, value) if in_full else _as_any(kind)


@portable
def _as_any(value: int) -> Any:
    return value


@portable
def _each_key(s: Slots, known: Identifying, values: Any, in_full: bool) -> Any:
    keys = blank(len(values))
    for at in range(len(values)):
        keys[at] = _key(s, known, values[at], in_full)
    return keys


@portable
def _shared(s: Slots, known: Identifying, move: Any, columns: list[int], in_full: bool) -> Any:
    """The pieces in sight that a move has more than once, each with the columns that it is in."""
    again: list[Any] = []
    if len(columns) == 2 and _are_two_pieces(move[columns[0]], move[columns[1]]):
        return again
    pieces: list[int] = []
    places: list[int] = []
    for column in columns:
        if is_reference(move[column]):
            for piece in pieces_in(move[column]):
                pieces.append(piece)
                places.append(column)
        elif move[column] is not None:
            pieces.append(move[column])
            places.append(column)
    firsts = first_places(pieces)
    for first in range(len(pieces)):
        if firsts[first] == first:
            strain(len(pieces))
            entry: list[Any] = []
            for at in range(first + 1, len(pieces)):
                if firsts[at] == first:
                    entry.append(places[at])
            if len(entry) > 0 and kind_of(s, known, pieces[first]) >= 0:
                again.append((_key(s, known, pieces[first], in_full), places[first], entry))
    return _in_order(again)


@portable
def _are_two_pieces(a: Any, b: Any) -> bool:
    return not is_reference(a) and not is_reference(b) and word_of(a) != word_of(b)


@portable
def _is_blind(s: Slots, merging: Merging, move: Any) -> bool:
    choices: list[int] = merging.choices[move[0]]
    for at in range(len(choices)):
        if choices[at] >= _PIECES and _has_blind(s, merging.known, pieces_in(move[at + 1])):
            return True
    return False


@portable
def _has_blind(s: Slots, known: Identifying, pieces: list[int]) -> bool:
    for piece in pieces:  # noqa: SIM110
        if kind_of(s, known, piece) < 0:
            return True
    return False


@portable
def _in_order(values: Any) -> Any:
    if len(values) < 2:
        return values
    found: list[Any] = copy_of(values)
    for end in range(1, len(found)):
        value = found[end]
        at = end
        while at > 0 and _comes_before(value, found[at - 1]):
            found[at] = found[at - 1]
            at -= 1
        found[at] = value
        strain(4 * (end - at))
    return found


@portable
def _comes_before(a: Any, b: Any) -> bool:
    """Lists first, then numbers, and `none` last."""
    if not is_reference(a):
        return a is not None and not is_reference(b) and (b is None or word_of(a) < word_of(b))
    if not is_reference(b):
        return True
    for at in range(len(a) if len(a) < len(b) else len(b)):
        if a[at] != b[at]:
            return _comes_before(a[at], b[at])
    return len(a) < len(b)


@portable
def one_of_each(s: Slots, pieces: list[int], me: int, earlier: list[Any], merging: Merging) -> list[int]:
    return only_firsts(pieces, first_places(_kinds(s, merging.known, pieces, me, earlier)))


@portable
def _kinds(s: Slots, known: Identifying, pieces: list[int], me: int, earlier: list[Any]) -> list[Any]:
    begin_identifying(known, me)
    kinds = blank(len(pieces))
    for at in range(len(pieces)):
        kind = kind_of(s, known, pieces[at])
        kinds[at] = kind if kind >= 0 else -1 - pieces[at]
    for value in earlier:
        held = pieces_in(value)
        for place in range(len(pieces)):
            kinds[place] = kinds[place], pieces[place] in held
    return kinds


@portable
def distinct_sets(
    s: Slots, sizes: Any, items: list[T], me: int | None, earlier: list[Any], merging: Merging
) -> list[list[T]]:
    all_sizes: list[int] = sizes if is_reference(sizes) else [sizes]
    may_repeat = me is not None or not merging.is_corrected
    if may_repeat and ((not is_reference(sizes) and len(items) <= FEW_ITEMS) or _are_few(all_sizes, len(items))):
        return every_set(all_sizes, items)
    firsts = (
        first_places(items) if me is None else first_places(_kinds(s, merging.known, _as_pieces(items), me, earlier))
    )
    needs = blank(len(items))
    latest = filled(len(items), len(items))
    for at in range(len(items)):
        needs[at] = latest[firsts[at]]
        latest[firsts[at]] = at
    return sets_taking_first(all_sizes, items, needs)


@portable
def _as_pieces(items: Any) -> list[int]:
    pieces: list[int] = items
    return pieces


@portable
def _are_few(sizes: list[int], among: int) -> bool:
    if among > FEW_SETS:
        return False
    total = 0
    for size in sizes:
        if size is None:
            give_up()
        ways = 1 if size <= among else 0
        for taken in range(size if size <= among else 0):
            ways = ways * (among - taken) // (taken + 1)
        total += ways
    return total <= FEW_SETS
