"""The work of the log and of knowledge is bounded, and is counted apart from the rules' own fuel."""

import pytest

from rulewright import RuleError, limits
from rulewright.language.chance import Script
from rulewright.runtime.interface import play_witnessed
from support import play, said, zone

RULES = """
components:
  bead: {fields: {size: number}, product: {size: 1 to 600}}
zones:
  bag: {holds: bead, seen_by: nobody, ordered: false, starts_with: every bead}
  tray: {holds: bead, per: player, seen_by: holder, ordered: false}
counters:
  rounds: {start: 300}
phases: {play: {turns: forever, offer: go}}
actions:
  go:
    do: STEPS
endings: {never: {when: false, outcome: draw}}
"""
STEPS_LINE = 16


@pytest.fixture
def game_doing(game_of, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 20_000)
    return lambda steps: game_of(RULES.replace("STEPS", steps))


@pytest.mark.parametrize(
    "steps",
    [
        "{for: n in 1 to rounds, do: {say: '${1 to 900}'}}",
        "{for: n in 1 to rounds, do: {say: '${n} " + "la " * 900 + "'}}",
        "{for: n in 1 to rounds, do: {say: '${count((1 to 9000) where it * n > 77)}'}}",
        "{for: one in bag, do: move one to me.tray}",
        "{for: n in 1 to 20, do: show bag to me}",
    ],
    ids=["long lists", "long texts", "costly holes", "one piece at a time", "showing"],
)
def test_too_much_to_tell_is_a_fault_at_its_step(game_doing, steps):
    game = game_doing(steps)
    assert play(game.start(1), "go").seat == 2
    with pytest.raises(RuleError, match="too much here to tell") as raised:
        game.start(1, log=True).play("go")
    assert (raised.value.problem.code, raised.value.line) == ("limit", STEPS_LINE)


def test_knowledge_that_is_worked_out_later_is_bounded_too(game_doing):
    state = play(game_doing("{for: one in bag, do: move one to me.tray}").start(1), "go")
    with pytest.raises(RuleError, match="too much here to tell"):
        state.view(1)


def test_each_move_has_a_new_allowance(game_doing):
    state = play(game_doing("{for: n in 1 to 5, do: {say: '${1 to 900}'}}").start(1, log=True), *["go"] * 10)
    assert len(said(state)) == 50


def test_a_prompt_is_bounded(game_doing):
    state = game_doing("{ask: me, choose: {n: 1 to 2}, text: '" + "${1 to 9000} " * 10 + "'}").start(1)
    with pytest.raises(RuleError, match="too much here to tell"):
        play(state, "go").view(1)


def test_a_large_draw_costs_in_proportion_to_its_size_and_so_does_its_replay(game_doing):
    game = game_doing("draw 599 from bag to me.tray")
    first, again, otherwise = game.start(1, log=True), game.start(1, log=True), game.start(2, log=True)
    picks = play_witnessed(first, "go").picks
    play_witnessed(again, "go", Script(picks=picks[:]))
    assert zone(again, 1, "tray", 1) == zone(first, 1, "tray", 1) and len(picks) == 599
    assert play_witnessed(otherwise, "go", Script(picks=picks[:5])).picks[:5] == picks[:5]
