"""How often a side wins when it starts with a piece. Several sides may hold one in a game, and may win together."""

from __future__ import annotations

from itertools import combinations
from typing import Any

from rulewright.lab.figures import MoveElement
from rulewright.lab.simulator import Simulator
from rulewright.lab.statistics import ALPHA, Trials, tails
from rulewright.lab.tally import Tally


def starting_pieces(simulator: Simulator, tally: Tally) -> list[dict[str, Any]]:
    """Best first. A piece is measured against what its holders' seats win anyway."""
    sides = range(len(simulator.sides))
    rows = dict.fromkeys(simulator.elements.rows)
    varying = [row for row in rows if any(0 < tally.held[row, side] < tally.played for side in sides)]
    entries: list[dict[str, Any]] = []
    for row in varying:
        trials = _holders(tally, row, sides)
        wins, held = trials.hits, trials.count
        expected = sum(tally.held[row, side] * tally.side_wins[side] for side in sides) / tally.played / held
        independent = held * expected * (1 - expected)  # the variance of the wins, if each holder were a game apart
        p = 2 * min(tails(wins, held, expected, _luck(tally, row, sides) / independent)) if independent else 1
        entries.append(
            {
                "type": row.type,
                "name": row.name,
                "held": held,
                "wins": wins,
                "win_rate": wins / held,
                "interval": trials.interval(),
                "expected_win_rate": expected,
                "stands_out": p < ALPHA / len(varying),
            }
        )
    return sorted(entries, key=lambda entry: -entry["win_rate"])


def _holders(tally: Tally, row: MoveElement, sides: range) -> Trials:
    """The square of a game's number of holders is that number and twice its pairs, and likewise for the others."""
    held, wins = sum(tally.held[row, side] for side in sides), tally.held_and_won[row]
    neither, one, both = (
        sum(tally.held_together[row, a, b, winners] for a, b in combinations(sides, 2)) for winners in range(3)
    )
    return Trials(wins, held, wins + 2 * both, held + 2 * (neither + one + both), wins + one + 2 * both)


def _luck(tally: Tally, row: MoveElement, sides: range) -> float:
    """The variance of its holders' wins if the deals were shuffled among the results, as in a permutation test."""
    games = tally.played
    held, wins = [tally.held[row, side] for side in sides], [tally.side_wins[side] for side in sides]
    total = sum(held[side] * (games - held[side]) * wins[side] * (games - wins[side]) for side in sides)
    for a, b in combinations(sides, 2):
        both_held = sum(tally.held_together[row, a, b, winners] for winners in range(3))
        both_won = tally.sides_won_together[a, b]
        total += 2 * (games * both_held - held[a] * held[b]) * (games * both_won - wins[a] * wins[b])
    return total / (games * games * (games - 1))
