"""The Python back end: code that is optimised in the middle of a game, and errors that are not the rules' doing."""

import pytest

import rulewright
from rulewright.backends.python import program
from rulewright.compiler import passes
from rulewright.runtime.interface import compiled_of, slots_of
from support import random_play


@pytest.mark.parametrize("ruleset", ["hearts", "market-day"])
def test_a_game_goes_on_the_same_once_its_program_is_optimised(monkeypatch, ruleset):
    monkeypatch.setattr(passes, "VERIFY", True)
    games, sources = [], []
    for hot_after in 10, 10_000:
        monkeypatch.setattr(program, "HOT_AFTER", hot_after)
        state = rulewright.load(ruleset).start(seed=4)
        games.append([repr(slots_of(state)[:18]) + str(move) for move in random_play(state, most=60)])
        sources.append(compiled_of(state).compiler.program().source)
    assert games[0] == games[1]
    assert sources[0] != sources[1]


def test_an_error_of_ours_is_not_blamed_on_the_rules(game_of):
    game = game_of(
        """
        phases: {main: {turns: forever, offer: pick}}
        actions: {pick: {choose: {n: "[1, 1, count(players where it == me)]"}}}
        endings: {done: {when: false, outcome: draw}}
        """
    )
    compiled_of(game).compiler.helpers["tidy"] = lambda *_: [][0]
    with pytest.raises(IndexError) as raised:
        game.start()
    assert "bug in Rulewright" in raised.value.__notes__[0]
