"""Bounds the work of watching one move, or of filling in one text, as fuel bounds that of the rules.

It is counted apart from fuel, so that the rules run out of fuel at the same point whether or not anyone watches.
A unit takes about as long as one of fuel, which is a few microseconds, and keeps a few hundred bytes at the most.
"""

from __future__ import annotations

from typing import Any

from rulewright import limits
from rulewright.language.slots import Slots
from rulewright.language.values import Fault

# How many of each make a unit.
_ITEMS_HANDLED = 4  # by a line or two of Python
_ITEMS_COPIED = 256
_ITEMS_KEPT = 32
_CHARACTERS_KEPT = 32


class Allowance:
    """The units of work that are left. Each method raises a Fault once there are none."""

    __slots__ = ("_left",)

    def __init__(self, units: int | None = None) -> None:
        self._left = limits.STEPS if units is None else units

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            message = "There is too much here to tell the players of, or to keep track of for them."
            hint = "Say less between two decisions, and move or show many pieces in one step, not one by one in a loop."
            raise Fault("limit", message, hint)

    def handle(self, items: int) -> None:
        self.spend(items // _ITEMS_HANDLED)

    def copy(self, items: int) -> None:
        self.spend(items // _ITEMS_COPIED)

    def keep_table(self, s: Slots) -> Slots:
        """A copy of the slots, to be kept until the move is over."""
        self.spend(len(s) // _ITEMS_KEPT)
        return s[:]

    def keep_text(self, text: str | None) -> None:
        self.spend(1 + len(text or "") // _CHARACTERS_KEPT)

    def put_in_words(self, value: Any) -> None:
        """Pay beforehand, since a list that holds one long list many times is small only until it is written out."""
        if isinstance(value, list):
            self.handle(len(value))
            if value and isinstance(value[0], list):
                for item in value:
                    self.put_in_words(item)
