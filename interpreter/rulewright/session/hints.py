"""Says how the best few moves of a search compare, in words that hold for any game."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from rulewright.bots.evaluation import ONE
from rulewright.bots.verdicts import RankedMove, Verdict

_SLIGHT, _LARGE = ONE // 50, ONE // 5  # gaps. From a loss to a win is twice ONE
_RESULTS = {ONE: "wins", 0: "draws", -ONE: "loses"}


class RatedMove(NamedTuple):
    move: int  # its id
    rating: str  # goes after the move, as in "is a little worse". The best has none, unless its result is certain


def rated_moves(verdict: Verdict) -> list[RatedMove]:
    """Best first. Those that the search had no need to try are left out."""
    best, *others = verdict.best
    rated = [RatedMove(best.place, _RESULTS.get(best.certain, ""))]
    for other in others:
        if other.certain in _RESULTS:
            rated.append(RatedMove(other.place, _RESULTS[other.certain] + " too" * (other.certain == best.certain)))
        elif other.playouts and best.certain != ONE:
            rated.append(RatedMove(other.place, _compared(other, best, verdict.spread)))
    return rated


def _compared(other: RankedMove, best: RankedMove, spread: int) -> str:
    """A gap counts only as far as it stands out from the luck of the playouts."""
    if other.gap < best.gap:  # it was ahead until the last look
        return "can be beaten at once"
    clear = other.gap - spread / sqrt(other.playouts)
    return "is about as good" if clear < _SLIGHT else "is a little worse" if clear < _LARGE else "is much worse"


def hint_lines(rated: Sequence[RatedMove], texts: Sequence[str]) -> list[str]:
    """`texts` has each legal move as the table shows it."""
    (best, result), *others = rated
    first = f"A bot would choose {texts[best]}" + (f", which {result}." if result else ".")
    return [first, *(f"  {texts[move]} {rating}." for move, rating in others)]
