"""The Python back end: code that is optimised in the middle of a game, and errors that are not the rules' doing."""

import gc
from unittest.mock import patch

import pytest

import rulewright
from rulewright.backends.python import program
from rulewright.compiler import passes
from rulewright.language.slots import WHERE
from rulewright.runtime.interface import compiled_of, engine_of, slots_of, start_witnessed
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


@pytest.mark.parametrize("collects", [True, False])
def test_optimising_leaves_the_collector_as_it_was(monkeypatch, collects):
    monkeypatch.setattr(program, "HOT_AFTER", 2)
    state = rulewright.load("tic-tac-toe").start(seed=4)
    plain = compiled_of(state).compiler.program().source
    if not collects:
        gc.disable()
    try:
        list(random_play(state, most=4))
        assert gc.isenabled() == collects
    finally:
        gc.enable()
    assert compiled_of(state).compiler.program().source != plain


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


@pytest.mark.parametrize("pick", ["max", "min"])
def test_the_best_by_a_field_is_the_same_once_optimised_and_so_is_its_fault(game_of, monkeypatch, pick):
    rules = f"""
        components:
          card:
            fields: {{rank: number}}
            table: {{a: {{rank: 2}}, b: {{rank: -1}}, c: {{rank: 6}}, d: {{rank: 6}}, e: {{rank: -1}}}}
        zones: {{deck: {{holds: card, starts_with: every card}}, taken: {{holds: card, ordered: true}}}}
        phases: {{main: {{turns: forever, offer: take}}}}
        actions: {{take: {{do: ["move {pick}(deck by it.rank) to taken"]}}}}
        endings: {{done: {{when: false, outcome: draw}}}}
        """
    found = []
    for hot_after in 0, 10_000:
        monkeypatch.setattr(program, "HOT_AFTER", hot_after)
        state = game_of(rules).start(seed=1)
        for _ in range(5):
            state.play("take")
        with pytest.raises(rulewright.RuleError) as raised:
            state.play("take")
        found.append((slots_of(state)[WHERE:], raised.value.problem.message, raised.value.values))
    assert found[0] == found[1]


def test_the_steps_of_a_position_are_compiled_once():
    game = rulewright.load("noble-petition")
    position = engine_of(game).positions.load("unfair-deal")
    with patch.object(program.Routine, "__init__", autospec=True, side_effect=program.Routine.__init__) as made:
        start_witnessed(game, 1, position)
        first = made.call_count
        start_witnessed(game, 2, position)
    assert made.call_count == first > 0


def test_a_game_with_a_log_never_waits_for_the_optimiser(monkeypatch):
    monkeypatch.setattr(program, "HOT_AFTER", 2)
    state = rulewright.load("tic-tac-toe").start(seed=4, log=True)
    plain = compiled_of(state).compiler.program().source
    list(random_play(state, most=4))
    assert compiled_of(state).compiler.program().source == plain
