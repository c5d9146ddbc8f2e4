"""The engine plays as the naive interpreter does. `run.py` is the same at length."""

from collections import Counter

import pytest

from oracle import run
from oracle.adapter import Compiled
from oracle.comparison import Comparison, Disagreement
from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import Op
from rulewright.compiler.passes import PASSES
from support import MOSTLY_GAMES, write_ruleset

BATCH = 6


@pytest.mark.parametrize("first", range(0, 4 * BATCH, BATCH))
def test_generated_rulesets_play_as_the_manual_says(tmp_path, first):
    tally = sum((run.compare(seed, tmp_path) for seed in range(first, first + BATCH)), Counter())
    assert tally["loaded"] >= BATCH - 1
    assert tally["moves"] >= 5 * BATCH


@pytest.mark.parametrize("ruleset", MOSTLY_GAMES)
def test_a_bundled_game_plays_as_the_manual_says(ruleset):
    comparison = Comparison(ruleset, most_effort=2_000_000)
    comparison.play(seed=1, most_moves=20)
    assert comparison.tally.keys() <= {"moves", "still going", "win", "draw", "loss"}
    assert comparison.tally["moves"] > 1


RULES = """
components: {card: {copies: 5}}
zones: {deck: {holds: card, starts_with: every card}}
counters: {pot: {start: 1}, lack: {type: number or none}}
phases: {main: {turns: forever, offer: bet}}
actions:
  bet:
    choose: {size: 1 to 3}
    do: [shuffle deck, pot += size, {if: pot > 9, then: [pot = 1 + lack]}]
endings: {rich: {when: pot > 99, outcome: draw}}
"""


@pytest.mark.parametrize(
    ("right", "wrong", "noticed"),
    [
        ("pot += size", "pot -= size", "pot"),
        ("shuffle deck", "show deck", "deck|chance"),
        ("1 to 3", "1 to 2", "moves: .* is missing"),
        ("1 to 3", "1 to 4", "moves: .* is not legal"),
        ("1 to 3", "reversed(1 to 3)", "moves: .* out of order"),
        ("1 + lack", "1 + (lack + 0)", "fault"),
        ("pot > 99", "pot > 2", "result"),
    ],
)
def test_an_engine_that_goes_wrong_is_noticed(tmp_path, right, wrong, noticed):
    comparison = Comparison(write_ruleset(tmp_path, RULES))
    comparison.play(seed=1, most_moves=10)
    assert comparison.tally["fault none-used"] == 1
    comparison.compiled = Compiled(write_ruleset(tmp_path, RULES.replace(right, wrong)))
    with pytest.raises(Disagreement, match=f"^({noticed})"):
        comparison.play(seed=1, most_moves=10)


def _drops_stores_of_sums(function):
    def visit(instr):
        return build.SKIP if instr.op is Op.STORE and instr.args[0].op is Op.BOUNDED else instr.mapped(visit)

    return visit(function.body)


def _takes_sums_for_differences(function):
    def visit(instr):
        instr = instr.mapped(visit)
        if instr.op is Op.BOUNDED and (inner := instr.args[0]).op is Op.SUB:
            return instr.with_args([build.arithmetic(Op.ADD, *inner.args, inner.location)])
        return instr

    return visit(function.body)


@pytest.mark.parametrize("bug", [_drops_stores_of_sums, _takes_sums_for_differences])
def test_a_bug_planted_in_a_pass_fails_the_seeded_run(tmp_path, monkeypatch, bug):
    monkeypatch.setitem(PASSES, "dead_stores", bug)
    with pytest.raises(Disagreement):
        for seed in range(4 * BATCH):
            run.compare(seed, tmp_path)
