"""Tells whether a position has come before, by a 62-bit hash of each one."""

from __future__ import annotations

from typing import Any

from rulewright.language.definitions import operation
from rulewright.language.layout import StateLayout
from rulewright.language.slots import Slots

_BITS = (1 << 62) - 1
_ODD = 0x1F83_D9AB_FB41_BD6B
_NONE = 1 << 40  # beyond any number of the rules
_FACE_DOWN = 1 << 41
_END_OF_LIST = 1 << 42


@operation(can_fault=False, inline=True)
def _stirred(so_far: int, code: int) -> int:
    # Native code drops the high bits of a product, and the mask drops them in Python too.
    product = (so_far ^ code) * _ODD & _BITS
    return product ^ product >> 29


@operation(can_fault=False, work=6)
def with_numbers(so_far: int, numbers: list[int]) -> int:
    """A hash is below zero, since native code takes a larger word than any number for a list."""
    # The numbers go into two hashes by turns, which a processor works out side by side.
    due = so_far
    other = _END_OF_LIST
    for number in numbers:
        stirred = _stirred(due, _NONE if number is None else number)
        due = other
        other = stirred
    return -1 - _stirred(_stirred(due, _END_OF_LIST), other)


@operation(can_fault=False, work=6)
def with_flags(so_far: int, flags: list[bool]) -> int:
    found = so_far
    for flag in flags:
        found = _stirred(found, 1 if flag else 0)
    return -1 - _stirred(found, _END_OF_LIST)


@operation(can_fault=False, work=6)
def with_lists(so_far: int, lists: list[list[int]]) -> int:
    found = so_far
    for numbers in lists:
        found = with_numbers(found, numbers)
    return found


@operation(can_fault=False, work=8)
def with_zones(s: Slots, layout: StateLayout, so_far: int, zones: list[list[int]], faces: Any) -> int:
    """Pieces count by what everyone sees of them."""
    found = so_far
    for pieces in zones:
        for piece in pieces:
            found = _stirred(found, faces[piece] if layout.facing == 0 or s[layout.facing + piece] else _FACE_DOWN)
        found = _stirred(found, _END_OF_LIST)
    return -1 - found


@operation(can_fault=False, python=lambda sought, history: history.count(sought), work=1)
def times_in(sought: int, history: list[int]) -> int:
    found = 0
    for earlier in history:
        found += 1 if earlier == sought else 0
    return found
