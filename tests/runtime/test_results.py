"""Payoffs never rank against places."""

import random
from itertools import permutations

import pytest

from rulewright.runtime.interface import checked_of


def result_of(game_of, scores, out, kind="highest", teams=""):
    steps = [f"seat({seat}).points = {score}" for seat, score in enumerate(scores, 1)]
    steps += [f"seat({seat}).out = true" for seat in out]
    rules = f"""
        {teams}
        counters: {{points: {{per: player}}}}
        phases: {{scoring: {{do: [{", ".join(steps)}, end counted]}}}}
        endings: {{counted: {{{kind}: player.points}}}}
    """
    return game_of(rules, players=len(scores)).start(1).result


def test_those_who_are_out_are_paid_less_than_those_still_in(game_of):
    result = result_of(game_of, [20, 3, 17, 5], out=[1, 3])
    assert result.scores == {1: 20, 2: 3, 3: 17, 4: 5}
    assert result.payoffs == {1: 2, 2: 3, 3: -1, 4: 5}


def test_scores_that_rank_rightly_are_paid_as_they_are(game_of):
    assert result_of(game_of, [2, 8], out=[1]).payoffs == {1: 2, 2: 8}


def test_a_lone_player_who_is_out_is_paid_less_than_nothing(game_of):
    assert result_of(game_of, [9], out=[1]).payoffs == {1: -1}


@pytest.mark.parametrize("seed", range(40))
def test_a_better_place_is_never_paid_less(game_of, seed):
    chance = random.Random(seed)
    scores, out = [chance.randint(-3, 3) for _ in range(4)], chance.sample([1, 2, 3, 4], chance.randint(0, 4))
    result = result_of(game_of, scores, out, chance.choice(["highest", "lowest"]), chance.choice(["", "teams: [a, b]"]))
    for one, other in permutations(result.places, 2):
        assert (result.places[one] < result.places[other]) == (result.payoffs[one] > result.payoffs[other])


@pytest.mark.parametrize(("reached", "outcome", "payoff"), [("saved", "win", 1), ("sunk", "loss", -1)])
def test_the_whole_table_wins_or_loses_as_one_side(game_of, reached, outcome, payoff):
    rules = f"""
        phases: {{only: {{do: end {reached}}}}}
        endings: {{saved: {{outcome: win}}, sunk: {{outcome: loss}}}}
    """
    game = game_of(rules, players=3)
    result = game.start(1).result
    assert (result.outcome, result.payoffs) == (outcome, dict.fromkeys([1, 2, 3], payoff))
    assert ("everyone wins" in str(result)) == (outcome == "win")
    assert checked_of(game).ruleset.side_of == (0, 0, 0)
