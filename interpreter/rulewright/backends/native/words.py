"""How a value is one 64-bit word, and how a module's memory is laid out.

A number or a flag is itself. A list, a record or a text is a *reference*: its length, a marking bit and its address.
So a slice costs nothing, and a reference is greater than any number that a state can hold. A text is a list of its
code points, which compares as Python's does.

Memory holds the state's slots from address 0, then the constants and the arrays, and then the *arena*. Lists are made
at the arena's top, and running off its end is a trap.
"""

from __future__ import annotations

import sys
from array import array
from collections.abc import Sequence
from typing import Any

WORD = 8  # bytes
NONE = -(1 << 63)
UNSET = NONE + 1  # what a kept variable holds until it is worked out
EMPTY = 1 << 32  # the marking bit, and so the list with no items
LENGTH_SHIFT = 33
ADDRESS = EMPTY - 1
ARENA_BYTES = 128 << 20
_RUN = 128  # items


def reference(address: int, length: int) -> int:
    return length << LENGTH_SHIFT | EMPTY | address


class Image:
    """Python's values, laid out for a stretch of memory that begins at `start`."""

    def __init__(self, start: int) -> None:
        self.start = start
        self._words = array("q")
        self._known: dict[int, tuple[int, object]] = {}  # by id. The value is kept so that the id stays its own
        self._alike: dict[bytes, int] = {}

    @property
    def end(self) -> int:
        return self.start + WORD * len(self._words)

    def leave_out(self, value: object) -> None:
        self._known[id(value)] = NONE, value

    def word(self, value: Any) -> int:
        """What is neither a number nor a list is the host's own, and is left out."""
        if isinstance(value, int):
            return int(value)
        if not isinstance(value, list | tuple | str):
            return NONE
        if id(value) not in self._known:
            words = self._words_of(list(map(ord, value)) if isinstance(value, str) else value)
            self._known[id(value)] = self._placed(words), value
        return self._known[id(value)][0]

    def _words_of(self, items: Sequence[Any]) -> array[int]:
        """A state has thousands of slots, most of them in long runs of one kind, which need no look at each."""
        try:
            return array("q", items)
        except TypeError:
            words = array("q")
        for start in range(0, len(items), _RUN):
            run = items[start : start + _RUN]
            if run[0] in (None, []) and run.count(run[0]) == len(run):
                words += array("q", [self.word(run[0])]) * len(run)
            elif len(items) > _RUN:
                words += self._words_of(run)
            else:
                words.extend([item if type(item) is int else NONE if item is None else self.word(item) for item in run])
        return words

    def _placed(self, words: array[int]) -> int:
        if (key := words.tobytes()) not in self._alike:
            self._alike[key] = reference(self.end, len(words)) if words else EMPTY
            self._words += words
        return self._alike[key]

    def __bytes__(self) -> bytes:
        return as_bytes(self._words)


def as_bytes(words: array[int]) -> bytes:
    return _little_endian(words[:]).tobytes()


def as_words(data: bytes | bytearray) -> array[int]:
    return _little_endian(array("q", data))


def _little_endian(words: array[int]) -> array[int]:
    if sys.byteorder == "big":
        words.byteswap()
    return words
