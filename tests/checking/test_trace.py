"""The trace says what was considered, whether it held, and what changed."""

import pytest
from checking.sample import STEP, edited

import rulewright
from rulewright.checking.trace import Tracer
from rulewright.language.chance import Script
from rulewright.runtime.interface import start_witnessed


def traced(folder, move, *edits):
    game = rulewright.load(edited(folder, *edits))
    tracer = Tracer(game)
    script = Script(shuffles=[["hearts_1", "hearts_4"]])
    state, _ = start_witnessed(game, 1, None, False, script, tracer, tracer.probes)
    tracer.take()
    try:
        state.play(move)
    except rulewright.RuleError:
        assert not state.moves()
    return tracer.take()


def test_a_rule_that_applies(tmp_path):
    assert traced(tmp_path, "play hearts_4") == [
        "rules.yaml:37  action play: card is hearts_4",
        "rules.yaml:43    move card to discards",
        "                   => hearts_4: Seat 1's hand -> the discards",
        "rules.yaml:44    me.gold += worth(card)",
        "                   => Seat 1's gold: 0 -> 4",
        "rules.yaml:52    rule bonus applies (`card.value == 4` is true; card.value is 4)",
        "rules.yaml:48      effect earn: amount is 2",
        "rules.yaml:50        me.gold += amount",
        "                       => Seat 1's gold: 4 -> 6",
        "rules.yaml:33  turn 2 of main: Seat 2",
    ]


@pytest.mark.parametrize(
    ("edits", "line"),
    [
        ((), "rule bonus doesn't apply (`card.value == 4` is false; card.value is 1)"),
        (("if: card.value == 4", "if: card.value < 4 and pot > 0"), "(`pot > 0` is false; pot is 0)"),
        (("if: card.value == 4", "during: deal"), "rule bonus doesn't apply (the phase is main)"),
        (("if: card.value == 4", "timing: when_settled"), "rule bonus runs, now that things have settled"),
        (("rules:", "rules:\n  double: {adjusts: worth, to: so_far * 2}"), "rule double adjusts `worth`: 1 of 1 times"),
        ((STEP, "{if: card.value > 2, then: pot = 1}"), "if card.value > 2: no (card.value is 1)"),
        ((STEP, "{if: sum(roll(1)) > 6, then: pot = 1}"), "if sum(roll(1)) > 6: no"),
        ((STEP, "turn card face_up"), "=> hearts_1 is face up"),
        (("it.gold >= 10", "it.gold >= 1"), "ending rich"),
    ],
)
def test_what_is_told(tmp_path, edits, line):
    assert any(told.endswith(line) for told in traced(tmp_path, "play hearts_1", *edits))


def test_a_long_loop_is_cut_short(tmp_path):
    lines = traced(tmp_path, "rest", "do: earn(1)", "do: {for: n in 1 to 5000, do: pot = n}")
    assert len(lines) < 2100
    assert lines[-1].endswith(" more")
