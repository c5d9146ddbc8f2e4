"""Numbers by which a move is known again in another sample, for portable code on either back end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulewright.language.portable import filled, is_reference, items_of, portable, scrambled
from rulewright.language.slots import MOVES, SEAT, WHERE, Slots
from rulewright.model.ruleset import Action
from rulewright.runtime.alike import BLIND
from rulewright.runtime.sight import Sight, place_in_pile, sees

_BITS = 0xFFFF_FFFF


class Hashing:
    """What `move_hashes` needs of a game."""

    def __init__(self, actions: Sequence[Action], faces: list[int], sight: Sight) -> None:
        self.faces, self.sight = faces, sight
        self.holds_pieces = [[local.type.leaf.kind == "piece" for local in action.locals] for action in actions]


@portable
def move_hashes(s: Slots, hashing: Hashing) -> list[int]:
    """32 bits for each legal move, made only of what its chooser can see. No two are the same."""
    taken = filled(2 * len(s[MOVES]), -1)
    found: list[int] = []
    for move in s[MOVES]:
        key = _of_move(s, hashing, move[1][0] if move[0] == BLIND else move)
        place = key % len(taken)
        while taken[place] >= 0:
            if taken[place] == key:  # twins that differ in their counters
                key = _joined(key, 1)
                place = key % len(taken)
            else:
                place = (place + 1) % len(taken)
        taken[place] = key
        found.append(key)
    return found


@portable
def _of_move(s: Slots, hashing: Hashing, move: Any) -> int:
    holds_pieces: list[bool] = hashing.holds_pieces[move[0]]
    found = scrambled(move[0] + 1)
    for at in range(len(holds_pieces)):
        found = _joined(found, _of_pieces(s, hashing, move[at + 1]) if holds_pieces[at] else _of_value(move[at + 1]))
    return found


@portable
def _joined(earlier: int, later: int) -> int:
    return scrambled(3 * earlier + later + 1 & _BITS)


@portable
def _of_value(value: Any) -> int:
    if not is_reference(value):
        return 0x8000_0000 if value is None else value & _BITS
    found = 1
    for item in items_of(value):
        found = _joined(found, _of_value(item))
    return found


@portable
def _of_pieces(s: Slots, hashing: Hashing, value: Any) -> int:
    """A piece is its zone, and its face, its position or nothing. The order of a list doesn't count."""
    if is_reference(value):
        total = 1
        for item in value:
            total += _of_pieces(s, hashing, item)
        return scrambled(total & _BITS)
    if value is None:
        return 0
    slot: int = s[WHERE + value]
    if sees(s, hashing.sight, s[SEAT], value):
        return _joined(scrambled(slot), 2 * hashing.faces[value])
    return _joined(scrambled(slot), 2 * place_in_pile(s, value) + 3 if hashing.sight.layout.ordered[slot] else 1)
