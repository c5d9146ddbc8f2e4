"""What native code does about hidden pieces: it keeps them out of `supposing`, and has chance order them."""

from __future__ import annotations

from typing import Any

from rulewright.backends.native.bodies.chance import any_order
from rulewright.backends.native.bodies.lists import copy_of, first_places, strain
from rulewright.language.portable import give_up, portable
from rulewright.language.slots import WHERE, WITNESS, Slots
from rulewright.runtime.sight import Sight, is_face_up, sees


@portable
def supposer(s: Slots, me: int | None, sight: Sight) -> int:
    """The witness of what is supposed: the viewer who supposes it."""
    return sight.onlooker if me is None else me


@portable
def check_in_sight(s: Slots, pieces: list[int], sight: Sight) -> Any:
    """What is only supposed can't move or turn a hidden piece."""
    for piece in pieces:
        if piece is None or not sees(s, sight, s[WITNESS], piece):
            give_up()
    return None


@portable
def mixed(s: Slots, pieces: list[int], sight: Sight) -> list[int]:
    """As `runtime/mixing.py` has it."""
    zones: list[int] = []
    for piece in pieces:
        zones.append(-1 if piece is None or sight.layout.ordered[s[WHERE + piece]] else s[WHERE + piece])
    firsts = first_places(zones)
    result = copy_of(pieces)
    for first in range(len(pieces)):
        if firsts[first] == first and zones[first] >= 0:
            strain(len(pieces))
            places: list[int] = []
            for at in range(first, len(pieces)):
                if firsts[at] == first:
                    places.append(at)
            if _goes_by_hidden_faces(s, sight, pieces, places):
                order = any_order(s, len(places), True)
                for taken in range(len(places)):
                    result[places[taken]] = pieces[places[order[taken]]]
    return result


@portable
def _goes_by_hidden_faces(s: Slots, sight: Sight, pieces: list[int], places: list[int]) -> bool:
    rises = True
    falls = True
    is_hidden = not is_face_up(s, sight, pieces[places[0]])
    for at in range(1, len(places)):
        piece = pieces[places[at]]
        rises = rises and pieces[places[at - 1]] <= piece
        falls = falls and pieces[places[at - 1]] >= piece
        is_hidden = is_hidden or not is_face_up(s, sight, piece)
    return len(places) > 1 and (rises or falls) and is_hidden
