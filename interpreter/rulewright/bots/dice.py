"""The choice of a persona that weighs its actions."""

from __future__ import annotations

from rulewright.language.builtins.flow import Record
from rulewright.language.portable import inlined, portable
from rulewright.language.streams import below
from rulewright.runtime.alike import BLIND

UNWEIGHTED = -1


@inlined
def action_of(move: Record) -> int:
    number: int = move[1][0][0] if move[0] == BLIND else move[0]
    return number


@portable
def preferred(streams: list[int], which: int, moves: list[Record], lots: list[int], weights: list[int]) -> list[int]:
    """The places of the moves of one lot, drawn by weight, or of all if none has any.

    Both lists go by action. Actions of one name share a lot, and so do those that have no weight, which count as 1.
    """
    met: list[int] = []
    total = 0
    for move in moves:
        if lots[action_of(move)] not in met:
            met.append(lots[action_of(move)])
            total += _weight(lots[action_of(move)], weights)
    left = below(streams, which, total) if total > 0 else 0
    drawn = UNWEIGHTED
    for lot in met:
        if left >= 0:
            drawn = lot
        left -= _weight(lot, weights)
    places: list[int] = []
    for at in range(len(moves)):
        if total == 0 or lots[action_of(moves[at])] == drawn:
            places.append(at)
    return places


@portable
def _weight(lot: int, weights: list[int]) -> int:
    return 1 if lot == UNWEIGHTED else weights[lot]
