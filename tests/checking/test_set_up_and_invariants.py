"""Faults that come before the first decision, and that only an invariant shows."""

from rulewright.checking.playouts import Playouts
from rulewright.lab import Plan, RunSettings, simulate

RULES = """
components: {card: {table: {ant: , bee: , cat: }}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
counters: {kept: {type: card}, turns: }
phases:
  deal: {do: [STEPS]}
  play: {turns: forever, offer: wait}
actions: {wait: {do: turns += 1}}
endings: {done: {when: turns == 3, outcome: draw}}
"""


def test_a_piece_that_set_up_follows_through_a_shuffle_is_found(game_of):
    def codes(steps, on_decision=None):
        playouts = Playouts(game_of(RULES.replace("STEPS", steps)), on_decision).run(2)
        return [finding.problem.code for finding in playouts.findings]

    assert codes("kept = deck.top, shuffle deck") == ["follows-shuffle"]
    assert codes("kept = deck.top, shuffle deck", on_decision=lambda move, trace: None) == ["follows-shuffle"]
    assert codes("shuffle deck, kept = deck.top") == []


def test_a_simulation_counts_a_broken_invariant_as_an_error(game_of):
    game = game_of(RULES.replace("STEPS", "shuffle deck") + "invariants: {early: turns < 2}")
    results = simulate(Plan(game, ["random", "random"], 1), RunSettings(4, 1))
    assert (results["errors"], results["draws"]) == (4, 0)
