"""Cards that are in no deck cost nothing in play: a state has no room for them, and a move takes no more fuel."""

import rulewright
from benchmarks.large_pool import pool
from rulewright.language.slots import FUEL
from rulewright.runtime.interface import slots_of
from support import random_play, shipped


def course(game):
    state = game.start(seed=3)
    return [(str(move), len(slots_of(state)), slots_of(state)[FUEL]) for move in random_play(state, 3, 100)]


def test_a_larger_pool_plays_the_same_game_with_the_same_work():
    alone = course(shipped("card-duel"))
    assert len({fuel for *_, fuel in alone}) > 20
    assert course(rulewright.load(pool(160))) == alone
