"""Go, stepped beside OpenSpiel's."""

import random

import pytest

import rulewright

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize(("size", "games", "least_cycles"), [(4, 150, 1), (9, 6, 0), (19, 1, 0)])
def test_it_has_the_same_moves_and_results_as_open_spiel(size, games, least_cycles):
    """Positions seldom repeat but on a board that is smaller than the ruleset allows."""
    ours = rulewright.load("go", options={"size": size, "options.size.min": "4"})
    theirs = pyspiel.load_game("go", {"board_size": size, "komi": 7.5, "max_game_length": 5000})
    texts = [f"place {chr(ord('a') + at % size)}{at // size + 1}" for at in range(size * size)] + ["pass"]
    endings = []
    for seed in range(games):
        state, peer, chooser = ours.start(seed), theirs.new_initial_state(), random.Random(seed)
        while not state.over:
            moves, actions = {str(move): move for move in state.moves()}, peer.legal_actions()
            assert moves.keys() == {texts[action] for action in actions}
            assert state.seat == peer.current_player() + 1
            action = chooser.choice(actions)
            state.play(moves[texts[action]])
            peer.apply_action(action)
        if state.result.outcome != "unfinished":
            assert peer.is_terminal()
            assert list(state.result.payoffs.values()) == peer.returns()
            endings.append(state.result.ending)
    assert len(endings) >= 0.9 * games
    assert endings.count("cycle") >= least_cycles
