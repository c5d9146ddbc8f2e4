"""Follows the chances through one game, and finds the few moves at which they turned, and why."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from rulewright.bots import make_bot
from rulewright.lab.review.chances import ForecastEffort, Forecaster, WinChances, mean_of
from rulewright.lab.review.forecasting import ANY_MOVE
from rulewright.language.slots import ANSWERS, MOVES, Slots
from rulewright.problems import RuleError
from rulewright.records import Match
from rulewright.runtime.interface import engine_of, find_move, naming_of, slots_of

ADVISER = "mcts"
TURNING = 0.15  # the least change of a chance that is a turning point
_MOST_TURNING_POINTS, _MOST_LOOKED_INTO = 3, 6
_SECOND_LOOKS = 4  # each with twice the effort of the first
# What is spent for each playout that is asked for: on a whole game, and at the least and the most on one moment.
_WORK_A_GAME, _LEAST_WORK, _MOST_WORK = 2_500_000, 5_000, 60_000
_CALIBRATED_AT = 16  # moments


class SwingCause(StrEnum):
    MISTAKE = auto()  # the bot's move would have kept the chances
    CHOICE = auto()  # a strong move, one that the bot can't better, or several that were chosen together
    LUCK = auto()
    BY_HAND = auto()


class TurningPoint(NamedTuple):
    """Moves count from 1. It takes in several only where they were chosen together."""

    first: int
    last: int
    before: WinChances
    after: WinChances
    cause: SwingCause
    better: tuple[str, str, WinChances] | None = None


class ChanceTrack:
    """`chances[n]` is for the game after n moves. While some have still to answer in secret, they stay as they were."""

    def __init__(self, match: Match, playouts: int, seed: int, on_moment: Callable[[], None]) -> None:
        self._match, self._seed, self.forecaster = match, seed, Forecaster(engine_of(match.game))
        work = max(_LEAST_WORK, min(_WORK_A_GAME // len(match.states), _MOST_WORK))
        self._effort = ForecastEffort(playouts, playouts * work)
        self._closely: dict[int, WinChances | None] = {}
        self._settled: dict[int, WinChances] = {}
        with closing(self.forecaster):
            spread = (self._slots(at * len(match.steps) // _CALIBRATED_AT) for at in range(_CALIBRATED_AT))
            self.forecaster.calibrate((s for s in spread if s[MOVES] and not s[ANSWERS]), playouts // 20 + 1, seed)
            for at in range(len(match.states)):
                s = self._slots(at)
                # One seed for every moment, so that the line wavers less.
                if not s[ANSWERS] and (found := self.forecaster.chances(s, self._effort, seed)):
                    self._settled[at] = found
                on_moment()
            self.turning_points = self._turning_points()

    @property
    def chances(self) -> list[WinChances | None]:
        found: list[WinChances | None] = []
        for at in range(len(self._match.states)):
            found.append(self._settled.get(at) or (found[-1] if found else None))
        return found

    def _slots(self, at: int) -> Slots:
        return slots_of(self._match.states[at])

    def _turning_points(self) -> list[TurningPoint]:
        """The largest of many rough changes is often noise, so each is looked at again, harder and with other luck."""
        moments, settled = list(self._settled), self._settled
        steps = list(pairwise(moments))

        def size(step: tuple[int, int]) -> float:
            return settled[step[0]].gap_to(settled[step[1]])

        for _ in range(_MOST_LOOKED_INTO):
            step = max((one for one in steps if not self._closely.keys() >= set(one)), key=size, default=None)
            if step is None or size(step) < 2 / 3 * TURNING:
                break
            for at in set(step) - self._closely.keys():
                self._closely[at] = self._looked_closely(at)
                settled[at] = self._closely[at] or settled[at]
        turning = [one for one in steps if self._closely.keys() >= set(one) and size(one) >= TURNING]
        return [self._explained(*one) for one in sorted(sorted(turning, key=size)[-_MOST_TURNING_POINTS:])]

    def _looked_closely(self, at: int, first: int = ANY_MOVE) -> WinChances | None:
        s, effort, looks = self._slots(at), ForecastEffort(*(2 * part for part in self._effort)), []
        for look in range(1, _SECOND_LOOKS + 1):
            if found := self.forecaster.chances(s, effort, self._seed + look, first):
                looks.append(found)
                if found.is_certain:
                    break
        return mean_of(looks) if looks else None

    def _explained(self, start: int, stop: int) -> TurningPoint:
        """The chances once the move is chosen, but before its luck is known, part the one from the other."""
        before, after, step = self._settled[start], self._settled[stop], self._match.steps[start]
        point = TurningPoint(start + 1, stop, before, after, SwingCause.CHOICE)
        if step.seat is None:
            return point._replace(cause=SwingCause.BY_HAND)
        if stop > start + 1:
            return point
        state, mover = self._match.states[start], step.seat - 1
        made = find_move(state, step.text)
        is_lucky = bool(step.chance) or self.forecaster.has_unseen(self._slots(start))
        chosen = (is_lucky and (before if len(state.moves()) == 1 else self._looked_closely(start, made))) or after
        if chosen.gap_to(after) > before.gap_to(chosen):
            return point._replace(cause=SwingCause.LUCK)
        try:
            advised = find_move(state, make_bot(ADVISER, self._match.game, self._seed).choose(state))
        except RuleError:
            return point
        other = self._looked_closely(start, advised) if advised != made else None
        if other and self._worth(other, mover) - self._worth(chosen, mover) >= TURNING / 2:
            naming = naming_of(state.moves())
            better = naming.texts[advised], naming.titled_texts[advised], other
            return point._replace(cause=SwingCause.MISTAKE, better=better)
        return point

    def _worth(self, chances: WinChances, seat: int) -> float:
        """Against rivals, a draw is better than a loss."""
        return chances.seats[seat] + (chances.nobody / len(chances.seats) if self.forecaster.has_rivals else 0)
