"""The hand-written Noble Petition and the ruleset are the same game, so their speeds can be compared."""

import random
from collections import Counter
from functools import partial
from statistics import fmean, variance

import pytest

import rulewright
from benchmarks.baseline import Petition

FIGURES = ("play", "draw", "place", "moves offered", "empty_hand", "pile_empty", "won by [1]", "won by [2]")


def tallies(start, games):
    choice = random.Random(1).choice
    for seed in range(games):
        state, tally = start(seed), Counter()
        while not state.over:
            moves = state.moves()
            move = choice(moves)
            tally[move.action] += 1
            tally["moves offered"] += len(moves)
            state.play(move)
        tally.update([state.result.ending, f"won by {state.result.winners}"])
        yield tally


def disagreements(first, second, games):
    """The figures whose means are more than 3.5 standard errors apart."""
    sides = [list(tallies(start, games)) for start in (first, second)]
    found = []
    for figure in FIGURES:
        a, b = ([tally[figure] for tally in side] for side in sides)
        if abs(fmean(a) - fmean(b)) > 3.5 * ((variance(a) + variance(b)) / games) ** 0.5:
            found.append(figure)
    return found


@pytest.mark.parametrize(
    ("options", "games"), [({}, 800), ({"hand_size": 20, "draw_to_end": False}, 300), ({"play_it_out": True}, 200)]
)
def test_they_agree_on_wins_endings_and_how_often_each_action_is_taken(options, games):
    game = rulewright.load("noble-petition", options=options)
    assert disagreements(game.start, partial(Petition, **options), games) == []


def test_one_card_more_in_each_hand_would_be_noticed():
    assert "play" in disagreements(Petition, partial(Petition, hand_size=8), 300)
