"""The forward model and the information set play the same game as the public API, on bare slots."""

from rulewright.language import chance
from rulewright.runtime.interface import engine_of, index_of, slots_of
from support import random_play, shipped


def test_it_plays_the_game_that_a_state_plays():
    game = shipped("hearts")
    model, state = engine_of(game).forward_model(), game.start(5)
    s = model.opening(chance.seeded(5))
    model.apply(s, None)
    for move in random_play(state):
        assert (model.player(s) + 1, len(model.legal_moves(s))) == (state.seat, len(state.moves()))
        assert model.result(s) is None
        model.apply(s, model.legal_moves(s)[index_of(move)])
    assert (model.player(s), model.result(s)) == (None, state.result)


def test_a_move_in_a_copy_leaves_the_original_alone():
    state = shipped("tic-tac-toe").start(1)
    model, before = engine_of(state).forward_model(), repr(slots_of(state))
    copy = model.copy(slots_of(state))
    model.apply(copy, model.legal_moves(copy)[0])
    assert (repr(slots_of(state)), len(model.legal_moves(copy))) == (before, 8)
