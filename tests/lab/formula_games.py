"""Stand-ins for games, whose true figures are formulas of the values. A search is tried on them at no cost in play.

`python tests/lab/formula_games.py` measures how often it comes to the right answer.
"""

import sys
from itertools import product
from math import exp
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from lab.planted import race

from rulewright.lab import Plan
from rulewright.lab.figures import TURNS
from rulewright.lab.simulator import Simulator
from rulewright.lab.tally import Tally
from rulewright.lab.tuning.aims import aim_of
from rulewright.lab.tuning.candidates import size_of
from rulewright.lab.tuning.halving import HalvingSearch
from rulewright.lab.tuning.parameters import TunedParameter


class FormulaGame(NamedTuple):
    ranges: list[tuple[range, int]]  # each with its present value
    aims: list[str]
    truth: object  # from the values, to seat 1's lead in log-odds and the mean turns

    def figures(self, values):
        lead, turns = self.truth(*values)
        return 1 / (1 + exp(-lead)), turns

    def meets(self, values):
        share, turns = self.figures(values)
        return ("even" not in self.aims or abs(share - 0.5) <= 0.03) and (len(self.aims) == 1 or 28 <= turns <= 32)


BOTH = ["even", "turns=28..32"]
GAMES = {
    "one of 11 values": FormulaGame([(range(11), 0)], ["even"], lambda a: (0.2 * (6 - a), 30)),
    "fair already": FormulaGame([(range(11), 4)], ["even"], lambda a: (0.01 * (a - 4), 30)),
    "one of 1,001 values": FormulaGame([(range(1001), 100)], ["even"], lambda a: (0.02 * (637 - a), 30)),
    "two values on a ridge": FormulaGame(
        [(range(41), 5), (range(41), 5)], BOTH, lambda a, b: (0.25 * (a - b + 3), (a + b) * 0.7)
    ),
    "two of six values matter": FormulaGame(
        [(range(10), 3)] * 6, BOTH, lambda a, b, *_: (0.3 * (6 - a), 10 + 2.5 * b + 0.5 * a)
    ),
    "a dip in a curve": FormulaGame([(range(61), 5)], ["even"], lambda a: (min(1, ((a - 41) / 8) ** 2), 30)),
    "out of reach": FormulaGame([(range(11), 0)], ["even"], lambda a: (1.5 - 0.1 * a, 30)),
}


def searched(game, simulator, seed, most_games):
    """Each setting's games have luck of their own, so paired seeds are of no help here."""
    parameters = [TunedParameter(f"p{at}", tuple(values), now) for at, (values, now) in enumerate(game.ranges)]
    search = HalvingSearch(parameters, [aim_of(aim, simulator) for aim in game.aims], seed, 32)
    random, played = np.random.default_rng(seed), 0
    for pool, games in search.heats():
        for setting in pool:
            if (more := min(games - setting.games, most_games - played)) > 0:
                played += more
                setting.tally.merge(_tally(random, more, *game.figures(values_of(game, setting.places))))
        if played == most_games:
            break
    return search, parameters, played


def values_of(game, places):
    return tuple(values[at] for (values, _), at in zip(game.ranges, places, strict=True))


def _tally(random, games, share, turns):
    tally, wins = Tally(games), int(random.binomial(games, share))
    tally.side_wins.update({0: wins, 1: games - wins})
    tally.win_lengths[1] = games
    for length, count in zip(*np.unique(random.poisson(turns, games), return_counts=True), strict=True):
        tally.figures[TURNS].add(int(length), int(count))
    return tally


def measure(simulator, runs=20):
    for (name, game), most_games in product(GAMES.items(), (3000, 100_000)):
        rows = []
        for seed in range(runs):
            search, parameters, played = searched(game, simulator, seed, most_games)
            values = values_of(game, search.best.places)
            off = abs(game.figures(values)[0] - 0.5)
            rows.append(
                (game.meets(values), 100 * off, size_of(parameters, search.best.places)[0], len(search.tried), played)
            )
        met, off, size, tried, played = np.mean(rows, axis=0)
        figures = f"meets the aims {met:.0%}, {off:.1f} points from fair, size {size:.2f}"
        print(f"{name:26}{most_games:>8,}: {figures}, {tried:.0f} settings, {played:,.0f} games")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        measure(Simulator(Plan(race(Path(folder)))))
