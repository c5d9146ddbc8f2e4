"""Numbers by which a move is known again in another sample, for portable code on either back end."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Any
from zlib import crc32

from rulewright.language.portable import filled, inlined, is_reference, items_of, portable, scrambled
from rulewright.language.slots import MOVES, SEAT, WHERE, Slots
from rulewright.runtime.alike import BLIND
from rulewright.runtime.engine import Engine
from rulewright.runtime.sight import Sight, place_in_pile, sees

_BITS = 0xFFFF_FFFF


class Hashing:
    """What `move_hashes` needs of a game. It goes by names, as the numbers of things depend on the decks brought."""

    def __init__(self, engine: Engine) -> None:
        table, actions = engine.checked.table, engine.compiled.all_actions()
        ruleset, met = table.ruleset, Counter[str]()
        self.sight = Sight(table, engine.compiled.compiler.layout)
        self.faces = [_key(piece.component, piece.row, piece.owner) for piece in ruleset.pieces]
        self.zones = [0] * ruleset.size  # by slot
        for zone in (*ruleset.zones, *ruleset.boxes.values()):
            for at, slot in enumerate(zone.slots):
                self.zones[slot] = _key(zone.name, at if (host := table.host[slot]) is None else self.faces[host])
        self.actions = []
        for action in actions:
            met[action.name] += 1
            self.actions.append(_key(action.name, met[action.name]))
        self.holds_pieces = [[local.type.leaf.kind == "piece" for local in action.locals] for action in actions]
        self.is_secret = [any(choice.secret for choice in action.choices) for action in actions]


def _key(*names: object) -> int:
    return crc32(ascii(names).encode())


@lru_cache(maxsize=16)
def hashing_of(engine: Engine) -> Hashing:
    return Hashing(engine)


@portable
def move_hashes(s: Slots, hashing: Hashing) -> list[int]:
    """32 bits for each legal move, made only of what its chooser can see. No two are the same."""
    mask = 7
    while mask < 2 * len(s[MOVES]):
        mask += mask + 1
    taken = filled(mask + 1, -1)
    found: list[int] = []
    for move in s[MOVES]:
        key = move_hash(s, hashing, move)
        place = key & mask
        while taken[place] >= 0:
            if taken[place] == key:  # twins that differ in their counters
                key = _joined(key, 1)
                place = key & mask
            else:
                place = place + 1 & mask
        taken[place] = key
        found.append(key)
    return found


@portable
def move_hash(s: Slots, hashing: Hashing, listed: Any) -> int:
    """Moves that differ only in which twin they name have the same."""
    move = listed[1][0] if listed[0] == BLIND else listed
    holds_pieces: list[bool] = hashing.holds_pieces[move[0]]
    found: int = hashing.actions[move[0]]
    for at in range(len(holds_pieces)):
        found = _joined(found, _of_pieces(s, hashing, move[at + 1]) if holds_pieces[at] else _of_value(move[at + 1]))
    return found


@portable
def part_hashes(s: Slots, hashing: Hashing, listed: Any) -> list[int]:
    """One for the action, one for each choice, and for a choice of several things, one for each of those."""
    move = listed[1][0] if listed[0] == BLIND else listed
    holds_pieces: list[bool] = hashing.holds_pieces[move[0]]
    found: list[int] = []
    found.append(hashing.actions[move[0]])
    for at in range(len(holds_pieces)):
        items: list[Any] = items_of(move[at + 1]) if is_reference(move[at + 1]) else _alone(move[at + 1])
        for item in items:
            part = _of_pieces(s, hashing, item) if holds_pieces[at] else _of_value(item)
            found.append(_joined(_joined(found[0], at), part))
    return found


@portable
def _alone(value: Any) -> Any:
    return [value]


@inlined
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
        return _joined(hashing.zones[slot], hashing.faces[value])
    return _joined(hashing.zones[slot], 2 * place_in_pile(s, value) + 3 if hashing.sight.layout.ordered[slot] else 1)
