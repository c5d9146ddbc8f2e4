"""Samples against a list of every world that the seat can't tell from the true one."""

from collections import Counter
from itertools import permutations
from math import sqrt
from random import Random

import pytest
from inference.small_games import GAMES

from rulewright import RuleError
from rulewright.language.chance import Script
from rulewright.runtime.interface import checked_of, slots_of, start_witnessed

SEAT, SAMPLES, SEEDS = 2, 200, 3


def layout(state):
    return tuple(tuple(slots_of(state)[slot]) for slot in checked_of(state).table.zone_at)


def seen(state):
    return repr((state.view(SEAT), state.log(SEAT)))


def every_game(game, decisions):
    """By all that the seat has seen, the games. Those in which the pieces went the same ways count as one."""
    games = []
    for order in permutations(piece.name for piece in checked_of(game).ruleset.pieces):
        try:
            state = start_witnessed(game, 1, log=True, script=Script(shuffles=[list(order)]))[0]
        except RuleError:  # nobody has a move
            continue
        games.append((state, (layout(state),)))
    for _ in range(decisions):
        games = [(later, (*path, layout(later))) for state, path in games for later in after_each_move(state)]
    by_sight = {}
    for state, path in games:
        by_sight.setdefault(seen(state), {})[path] = state
    return [list(found.values()) for found in by_sight.values()]


def after_each_move(state):
    for move in state.moves():
        later = state.copy()
        later.play(move)
        yield later


@pytest.mark.parametrize("name", GAMES)
def test_samples_are_even_over_the_worlds_that_fit(game_of, name):
    rules, decisions = GAMES[name]
    alike = every_game(game_of(rules, players=4 if "token" in rules else 2), decisions)
    for states in Random(0).sample(alike, min(SEEDS, len(alike))):
        exact = Counter(map(layout, states))
        samples = [layout(states[0].sample(SEAT, seed)) for seed in range(SAMPLES)]
        assert set(samples) <= set(exact)
        expected = {world: SAMPLES * count / len(states) for world, count in exact.items()}
        found, freedom = Counter(samples), len(exact) - 1
        chi_square = sum((found[world] - times) ** 2 / times for world, times in expected.items())
        assert chi_square <= freedom + 4 * sqrt(2 * freedom) + 3
        for other in states[1 :: max(len(states) // 4, 1)]:
            assert [layout(other.sample(SEAT, seed)) for seed in range(3)] == samples[:3]
