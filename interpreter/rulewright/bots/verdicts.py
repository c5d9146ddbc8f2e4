"""What a search has found."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

_HEAD = 5


class RankedMove(NamedTuple):
    """Values are as `evaluation.py` has them."""

    place: int  # among the legal moves
    playouts: int
    mean: int
    gap: int  # behind the best
    certain: int  # the worth of its result, or UNPROVEN


class Verdict(NamedTuple):
    stages_left: int
    playouts: int
    work: int
    misfits: int  # deals that were only the nearest to what the seat knows
    spread: int  # the standard deviation of a playout's value
    best: list[RankedMove]

    @classmethod
    def read(cls, report: Sequence[int]) -> Verdict:
        stages_left, playouts, work, misfits, spread = report[:_HEAD]
        width = len(RankedMove._fields)
        best = [RankedMove(*report[at : at + width]) for at in range(_HEAD, len(report), width)]
        return cls(stages_left, playouts, work, misfits, spread, best)
