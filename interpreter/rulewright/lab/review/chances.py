"""Each seat's chance of winning at a moment, for an onlooker who sees all that any player does, and nothing more."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright.backends.choice import Backend, NoNativeCode, require_wasmtime
from rulewright.bots.calibration import scales_of
from rulewright.bots.evaluation import ONE
from rulewright.lab.review.forecasting import ANY_MOVE, CUT_OFF, ForecastRequest, forecast
from rulewright.language.slots import KNOWN, Slots
from rulewright.runtime.engine import Engine
from rulewright.runtime.imagined import imagined_in_python
from rulewright.runtime.inference.templates import Blanks
from rulewright.runtime.secrecy import hides_anything
from rulewright.runtime.table import numbers_in

if TYPE_CHECKING:
    from rulewright.lab.review.native_forecasts import NativeForecasts

_LONGEST, _LONGEST_JUDGED, _ONWARD = 1000, 30, 130  # decisions in a playout
_STEEPNESSES = [0.0, *(1.15**step / 8 for step in range(40))]


class WinChances(NamedTuple):
    """Partners, and others who share a win, each have the whole of it."""

    seats: list[float]
    nobody: float  # a draw, a loss for all, or no end
    is_certain: bool = False

    def gap_to(self, other: WinChances) -> float:
        """The most that any one chance differs."""
        pairs = zip([*self.seats, self.nobody], [*other.seats, other.nobody], strict=True)
        return max(abs(own - others) for own, others in pairs)


class ForecastEffort(NamedTuple):
    playouts: int
    most_work: int


def mean_of(some: Sequence[WinChances]) -> WinChances:
    if certain := next((one for one in some if one.is_certain), None):
        return certain
    seats = [fmean(own) for own in zip(*(one.seats for one in some), strict=True)]
    return WinChances(seats, fmean(one.nobody for one in some))


class LeadOdds(NamedTuple):
    """What a lead in `standing` is worth: the sides' chances are a softmax of their values."""

    steepness: float = 0.0
    winners: float = 1.0  # sides, in a game that anyone wins
    nobody: float = 0.0


class Forecaster:
    """For the states of one game, which must have their knowledge worked out.

    Where a `standing` says who leads, playouts are short, and are scored by how often such leads held in long ones.
    That is far steadier for the work than counting the winners of long ones.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine, self._game, self._table = engine, imagined_in_python(engine), engine.checked.table
        ruleset = engine.checked.ruleset
        self._scales, self._is_open = scales_of(engine, ruleset.standing), not hides_anything(engine)
        self.has_rivals = self._game.scoring.has_rivals
        # The first seat of each side, and each seat's side.
        _, self._firsts, self._side_of = np.unique(ruleset.side_of, return_index=True, return_inverse=True)
        self._is_judged = ruleset.standing is not None and len(self._firsts) > 1
        self._odds = LeadOdds(nobody=float(not self._is_judged))
        self._native: NativeForecasts | None = None
        self.why_not_native: str | None = None
        if Backend.wanted() is Backend.NATIVE:
            try:
                require_wasmtime()
                from rulewright.lab.review.native_forecasts import NativeForecasts

                self._native = NativeForecasts(engine)
            except NoNativeCode as reason:
                self.why_not_native = str(reason)

    def close(self) -> None:
        if self._native:
            self._native.close()

    def calibrate(self, states: Iterable[Slots], playouts: int, seed: int) -> None:
        """Learns what a lead is worth, from so many long playouts of each of some states."""
        if not self._is_judged:
            return
        effort = ForecastEffort(playouts, 1 << 40)
        found = (self._played(s, effort, seed + at, ANY_MOVE, _ONWARD) for at, s in enumerate(states))
        won, values = self._read([cell for cells in found if len(cells) > 1 for cell in cells])
        decided = won.any(1)
        if decided.any():
            sides, leads = won[decided][:, self._firsts], values[decided]
            # The second term keeps a few playouts in which the leader always won from making every lead certain.
            fits = [(sides * np.log(self._shares(leads, one) + 1e-9)).sum() - one / 4 for one in _STEEPNESSES]
            steepness = _STEEPNESSES[int(np.argmax(fits))]
            self._odds = LeadOdds(steepness, float(sides.sum(1).mean()), float(1 - decided.mean()))
        elif len(won):
            self._odds = LeadOdds(nobody=1.0)

    def chances(self, s: Slots, effort: ForecastEffort, seed: int, first: int = ANY_MOVE) -> WinChances | None:
        """With `first`, once that move is chosen but before its luck is known. None if no playout could be made."""
        if result := self._engine.checked.result(s):
            return WinChances(
                [float(seat in result.winners) for seat in result.places], float(not result.winners), True
            )
        cells = self._played(s, effort, seed, first, 0)
        if len(cells) == 1:
            return WinChances(
                [float(cells[0] >> seat & 1) for seat in range(len(self._side_of))], float(not cells[0]), True
            )
        if not cells:
            return None
        (won, values), odds = self._read(cells), self._odds
        is_cut = np.array(cells[:: 1 + len(self._side_of)]) == CUT_OFF
        judged = np.minimum(self._shares(values, odds.steepness) * odds.winners, 1)[:, self._side_of] * (
            1 - odds.nobody
        )
        seats = np.where(is_cut[:, None], judged, won).mean(0)
        return WinChances(seats.tolist(), float(np.where(is_cut, odds.nobody, ~won.any(1)).mean()))

    def _read(self, cells: Sequence[int]) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
        """By playout and seat: whether it won, and its value."""
        rows = np.array(cells, np.int64).reshape(-1, 1 + len(self._side_of))
        return rows[:, :1] >> np.arange(len(self._side_of)) & 1 == 1, rows[:, 1:] / ONE

    def _shares(self, values: NDArray[np.float64], steepness: float) -> NDArray[np.float64]:
        """By playout and side."""
        own = values[:, self._firsts]
        weights = np.exp(steepness * (own - own.max(1, keepdims=True)))
        return np.asarray(weights / weights.sum(1, keepdims=True))

    def _played(self, s: Slots, effort: ForecastEffort, seed: int, first: int, onward: int) -> Sequence[int]:
        pools = self._unseen(s)
        template = Blanks(self._engine, s, self._table.referee).template([piece for pool in pools for piece in pool])
        longest = _LONGEST_JUDGED if self._is_judged else _LONGEST
        request = ForecastRequest(template, pools, self._scales, seed, first, *effort, longest, onward, self._is_open)
        cells = self._native.forecast(request) if self._native else None
        return forecast([], self._game, request) if cells is None else cells

    def has_unseen(self, s: Slots) -> bool:
        return bool(self._unseen(s))

    def _unseen(self, s: Slots) -> list[list[int]]:
        """The pieces that no seat knows, in groups that no seat could tell apart."""
        groups: dict[tuple[int, ...], list[int]] = {}
        seats = s[KNOWN][: self._table.ruleset.seats]
        for piece in numbers_in(seats[0].hidden):
            if not any(known.knows(piece) for known in seats):
                pools = tuple(next((pool for pool in known.pools if pool >> piece & 1), 0) for known in seats)
                groups.setdefault(pools, []).append(piece)
        return list(groups.values())
