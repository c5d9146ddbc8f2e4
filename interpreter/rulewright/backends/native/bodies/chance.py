"""The stream of `language/chance.py`, for native code.

A word can't hold its state. So the slot for chance holds only the count, and the seed, of up to 63 bits, is in the
slot for knowledge, which native code doesn't keep. An imagined game's seed is below 0.
"""

from __future__ import annotations

from typing import Any, TypeVar

from rulewright import limits
from rulewright.backends.native.bodies.lists import sort_by_insertion
from rulewright.backends.native.keccak import LANES, ROUND_CONSTANTS, permute
from rulewright.backends.native.support import copy_into, view
from rulewright.language.chance import quick_bits, quick_key
from rulewright.language.portable import Array, blank, filled, give_up, portable
from rulewright.language.slots import CHANCE, KNOWN, MIXES, WITNESS, Slots

T = TypeVar("T")
SEED = KNOWN
_SPONGE = Array("sponge", LANES)
_RATE = 21  # lanes, in SHAKE-128
_LAST_BIT = -(1 << 63)
_HALF = 0xFFFF_FFFF
_BYTE_SIDES = 20  # a die with no more is rolled from one byte
_PLACE_BITS = 24


@portable
def _reversed_bytes(word: int) -> int:
    pairs = (word & 0x00FF_00FF_00FF_00FF) << 8 | word >> 8 & 0x00FF_00FF_00FF_00FF
    fours = (pairs & 0x0000_FFFF_0000_FFFF) << 16 | pairs >> 16 & 0x0000_FFFF_0000_FFFF
    return fours << 32 | fours >> 32 & _HALF


@portable
def _quick_noise(s: Slots, words: int, mixes: int) -> list[int]:
    key = quick_key(s[SEED], s[CHANCE], mixes)
    found = blank(words)
    for at in range(words):
        found[at] = quick_bits(key, 2 * at + 1) << 32 | quick_bits(key, 2 * at)
    return found


@portable
def _noise(s: Slots, words: int, is_mixing: bool) -> list[int]:
    s[MIXES if is_mixing else CHANCE] += 1
    if s[SEED] < 0:
        return _quick_noise(s, words, s[MIXES] if is_mixing else 0)
    for at in range(3, LANES):
        _SPONGE[at] = 0
    _SPONGE[0] = 0
    _SPONGE[1] = _reversed_bytes(s[SEED])
    _SPONGE[2] = _reversed_bytes(s[CHANCE])
    if is_mixing:
        _SPONGE[3] = _reversed_bytes(s[MIXES])
    _SPONGE[4 if is_mixing else 3] = 0x1F
    _SPONGE[_RATE - 1] = _LAST_BIT
    found = blank(words)
    done = 0
    while done < words:
        permute(_SPONGE, ROUND_CONSTANTS)
        copy_into(found, done, view(_SPONGE, 0, _RATE if words - done > _RATE else words - done))
        done += _RATE
    return found


@portable
def _unsigned_remainder(word: int, limit: int) -> int:
    return ((word >> 32 & _HALF) % limit << 32 | word & _HALF) % limit


@portable
def below(s: Slots, limit: int) -> int:
    return _unsigned_remainder(_reversed_bytes(_noise(s, 1, False)[0]), limit)


@portable
def any_order(s: Slots, count: int, is_mixing: bool) -> list[int]:
    """The places from 0, sorted by 32 bits of noise each. Those are even, so their top bits nearly sort them."""
    noise = _noise(s, (count + 1) // 2, is_mixing)
    bits = 1
    while 1 << bits < count:
        bits += 1
    starts = filled((1 << bits) + 1, 0)
    for at in range(count):
        starts[(_key(noise, at) >> 32 - bits) + 1] += 1
    for bucket in range(1, len(starts)):
        starts[bucket] += starts[bucket - 1]
    order: list[int] = blank(count)
    for at in range(count):
        key = _key(noise, at)
        order[starts[key >> 32 - bits]] = key << _PLACE_BITS | at
        starts[key >> 32 - bits] += 1
    sort_by_insertion(order)
    for at in range(count):
        order[at] &= (1 << _PLACE_BITS) - 1
    return order


@portable
def _key(noise: list[int], at: int) -> int:
    return noise[at >> 1] >> (at & 1) * 32 & _HALF


@portable
def in_any_order(s: Slots, item_type: Any, items: list[T]) -> list[T]:
    if s[WITNESS] is not None:  # under `supposing`
        give_up()
    found: list[T] = []
    for at in any_order(s, len(items), False):
        found.append(items[at])
    return found


@portable
def taken_blindly(s: Slots, item_type: Any, pieces: list[int], count: int) -> list[int]:
    return view(in_any_order(s, item_type, pieces), 0, count)


@portable
def any_place(s: Slots, item_type: Any, items: list[T]) -> int:
    return below(s, len(items))


@portable
def throw(s: Slots, count: int, sides: int, piece: int | None) -> list[int]:
    if count < 0 or count > limits.DICE or sides < 1 or sides > limits.DIE_SIDES:  # or either is `none`
        give_up()
    rolled: list[int] = []
    if sides > _BYTE_SIDES:
        for word in _noise(s, count, False):
            rolled.append(_unsigned_remainder(word, sides) + 1)
        return rolled
    fair = 256 - 256 % sides
    size = count + count // 8 + 4
    while len(rolled) < count:
        noise = _noise(s, (size + 7) // 8, False)
        for at in range(size):
            byte = noise[at >> 3] >> (at & 7) * 8 & 255
            if byte < fair and len(rolled) < count:
                rolled.append(byte % sides + 1)
    return rolled
