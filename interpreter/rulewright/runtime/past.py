"""The last few hundred moves of a game, kept so that what they prove about hidden pieces can be worked out."""

from __future__ import annotations

from typing import Any, NamedTuple

from rulewright import limits
from rulewright.language import slots
from rulewright.language.chance import Outcomes, Script
from rulewright.language.slots import Slots
from rulewright.runtime.alike import RawMove


class PastMove(NamedTuple):
    move: RawMove | None  # None for the start of the game
    outcomes: Outcomes | None  # None if chance had no part

    def script(self) -> Script | None:
        if self.outcomes is None:
            return None
        dice, shuffles, picks, orders = (some[:] for some in vars(self.outcomes).values())
        return Script(dice, shuffles, picks, lenient=True, orders=orders)


class Past(NamedTuple):
    """A state, and the moves since. When they come to twice the limit, the older half is dropped."""

    root: Slots
    moves: tuple[PastMove, ...] = ()
    halfway: Slots | None = None
    inherited: Any = None  # if the root is a sample, what its viewer had inferred

    def then(self, made: PastMove, after: Slots) -> Past:
        moves = (*self.moves, made)
        if len(moves) % limits.REMEMBERED:
            return Past(self.root, moves, self.halfway, self.inherited)
        if self.halfway is None:
            return Past(self.root, moves, _alone(after), self.inherited)
        return Past(self.halfway, moves[-limits.REMEMBERED :], _alone(after))


def past_of(s: Slots) -> Past:
    past: Past | None = s[slots.PAST]
    return past or Past(_alone(s))


def _alone(s: Slots) -> Slots:
    copy = s[:]
    copy[slots.LOG] = copy[slots.OBSERVER] = copy[slots.TRAIL] = copy[slots.PAST] = None
    return copy
