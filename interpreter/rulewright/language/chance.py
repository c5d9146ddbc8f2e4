"""The one source of chance. Its whole state is one number, which is hashed and counted up.

A script can feed it instead, and what came out can be written down as a script.
"""

from __future__ import annotations

import operator
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import shake_128
from struct import pack, unpack
from typing import Any, TypeVar

from rulewright import limits
from rulewright.language.portable import inlined, scrambled
from rulewright.language.slots import CHANCE, MIXES, Slots
from rulewright.language.values import Fault

T = TypeVar("T")
_HALF = 0xFFFF_FFFF
KINDS = ("dice", "shuffles", "picks", "orders")  # of outcome, as scenarios and saved games name them
Item = tuple[str, str]  # a name that is unique, and the label that copies share

# For each size of die that fits a byte: the face for each byte, and the bytes that would make it unfair.
_FACES = {
    sides: (bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256)))
    for sides in range(1, 21)
}


def seeded(seed: int | None, purpose: str = "game") -> int:
    if type(seed) is not int:
        seed = secrets.randbits(64) if seed is None else operator.index(seed)  # NumPy's integers serve too
    if 0 <= seed < 1 << 119 and purpose == "game":
        return seed << 64  # it is hashed at every use
    return (1 << 119 | int.from_bytes(shake_128(f"{purpose} {seed}".encode()).digest(15))) << 64


def _noise(s: Slots, size: int) -> bytes:
    s[CHANCE] += 1
    return shake_128(s[CHANCE].to_bytes(24)).digest(size) if s[CHANCE] > 0 else _quick_noise(s, 0, size)


def imagined(seed: int) -> int:
    """For a game that a bot imagines. Nobody could gain by foreseeing its dice, so a quicker hash serves."""
    return -1 - seed << 64


@inlined
def quick_key(seed: int, count: int, mixes: int) -> int:
    return scrambled(seed & _HALF ^ scrambled(count + (mixes << 16) + (seed >> 32) & _HALF))


@inlined
def quick_bits(key: int, at: int) -> int:
    """32 of them."""
    return scrambled(key + at * 0x9E37_79B9 & _HALF)


def _quick_noise(s: Slots, mixes: int, size: int) -> bytes:
    key, count = quick_key(s[CHANCE] >> 64, s[CHANCE] & _HALF, mixes), (size + 3) // 4
    return pack(f"<{count}I", *[quick_bits(key, at) for at in range(count)])[:size]


def below(s: Slots, limit: int) -> int:
    return int.from_bytes(_noise(s, 8)) % limit


def in_any_order(s: Slots, items: Sequence[T]) -> list[T]:
    return _ordered_by(_noise(s, 4 * len(items)), items)


def mixed(s: Slots, items: Sequence[T]) -> list[T]:
    """The same from a stream of its own, so that the dice and shuffles of a seed stay as they were without it."""
    s[MIXES] += 1
    if s[CHANCE] < 0:
        return _ordered_by(_quick_noise(s, s[MIXES], 4 * len(items)), items)
    return _ordered_by(shake_128(s[CHANCE].to_bytes(24) + s[MIXES].to_bytes(8)).digest(4 * len(items)), items)


def _ordered_by(noise: bytes, items: Sequence[T]) -> list[T]:
    return sorted(items, key=partial(next, iter(unpack(f"<{len(items)}I", noise))))


def dice(s: Slots, count: int, sides: int) -> list[int]:
    if not 0 <= count <= limits.DICE or not 1 <= sides <= limits.DIE_SIDES:
        hint = f"A roll has up to {limits.DICE:,} dice, of up to {limits.DIE_SIDES:,} sides."
        raise Fault("limit", f"{count} dice with {sides} sides can't be rolled.", hint)
    if sides not in _FACES:
        return [number % sides + 1 for number in unpack(f"<{count}Q", _noise(s, 8 * count))]
    rolled = b""
    while len(rolled) < count:
        rolled += _noise(s, count + count // 8 + 4).translate(*_FACES[sides])
    return list(rolled[:count])


@dataclass
class Script:
    """Outcomes of chance, in order. What it leaves out is up to the seed, but dice must not run out."""

    dice: list[int] | None = None
    shuffles: list[list[str]] | None = None
    picks: list[str] | None = None
    lenient: bool = False  # leave it to the seed instead, whenever the script doesn't fit
    orders: list[list[str]] | None = None  # once these run out, pieces keep the order of their table

    def _misfit(self, message: str) -> None:
        if not self.lenient:
            raise Fault("chance-misfit", message, "The fixed chance doesn't fit what the rules do here.")

    def roll(self, count: int, sides: int) -> list[int] | None:
        if self.dice is None:
            return None
        rolled, self.dice = self.dice[:count], self.dice[count:]
        if len(rolled) < count:
            self._misfit(f"This rolls {count} more, but the listed dice have {len(rolled)} left.")
        elif not all(1 <= die <= sides for die in rolled):
            self._misfit(f"Dice with {sides} sides can't show {rolled}.")
        else:
            return rolled
        return None

    def last_places(self, items: Sequence[Item]) -> list[int]:
        """Which items end up last in a shuffle."""
        return self._places(self.shuffles.pop(0) if self.shuffles else (), items, "shuffled")

    def order(self, items: Sequence[Item], by_seed: list[int]) -> list[int]:
        """The order in which pieces leave a zone that has none."""
        if self.orders is None or (self.lenient and not self.orders):
            return by_seed
        first = self._places(self.orders.pop(0) if self.orders else (), items, "put in order")
        return list(dict.fromkeys([*first, *(by_seed if self.lenient else range(len(items)))]))

    def _places(self, names: Sequence[str], items: Sequence[Item], doing: str) -> list[int]:
        left = dict(enumerate(items))
        by_name = {name: at for at, (name, _) in left.items()}
        places = []
        for name in names:
            at = by_name[name] if by_name.get(name) in left else _find(name, left)
            if at is None:
                self._misfit(f"`{name}` is not among what is {doing} here.")
            else:
                places.append(at)
                del left[at]
        return places

    def pick(self, items: Sequence[Item]) -> int | None:
        if not self.picks:
            return None
        name = self.picks.pop(0)
        at = _find(name, dict(enumerate(items)))
        if at is None:
            self._misfit(f"`{name}` is not among what can come out here.")
        return at


def _find(wanted: str, items: dict[int, Item]) -> int | None:
    return next((at for part in (0, 1) for at, item in items.items() if item[part] == wanted), None)


@dataclass
class Outcomes:
    """What chance gave during one move. As a script, it makes the move go the same way again."""

    dice: list[int] = field(default_factory=list)
    shuffles: list[list[str]] = field(default_factory=list)
    picks: list[str] = field(default_factory=list)
    orders: list[list[str]] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {kind: outcomes for kind, outcomes in vars(self).items() if outcomes}
