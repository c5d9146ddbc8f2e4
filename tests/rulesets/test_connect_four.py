"""Steps connect-four beside OpenSpiel's."""

import random

import pytest

import rulewright
from support.peers import same_moves

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize(("columns", "rows", "games"), [(7, 6, 150), (4, 4, 60)])
def test_it_agrees_at_every_decision(columns, rows, games):
    game = rulewright.load("connect-four", options={"columns": columns, "rows": rows})
    peer, chooser = pyspiel.load_game("connect_four", {"columns": columns, "rows": rows}), random.Random(1)
    results = set()
    for _ in range(games):
        ours, theirs = game.start(), peer.new_initial_state()

        def text_of(column, theirs=theirs):
            return f"drop {'abcdefg'[column]}{theirs.history().count(column) + 1}"

        while pairs := same_moves(ours, theirs, text_of):
            move, action = chooser.choice(pairs)
            ours.play(move)
            theirs.apply_action(action)
        assert list(ours.result.payoffs.values()) == theirs.returns()
        results.add(theirs.returns()[0])
    assert results >= ({1, -1} if columns == 7 else {1, 0, -1})
