"""Rules that can never run are found, and no rule that can is taken for one."""

import random

import pytest
from checking.sample import edited

import rulewright
from rulewright.model.shadowing import shadowed_hooks
from rulewright.runtime.interface import checked_of, evaluator_of, slots_of
from support import SHIPPED, shipped, write_ruleset

REPLACE = "instead_of: play, do: pot += 1"
ADJUST = "adjusts: worth, to: 7"


def shadowed_rules(ruleset):
    """Those that are hidden at all their targets."""
    hidden = shadowed_hooks(ruleset)
    alive = {hook.rule for hook in ruleset.hooks if hook not in hidden}
    return {hook.rule: hider.rule for hook, hider in hidden.items() if hook.rule not in alive}


def with_rules(folder, *bodies):
    rules = "".join(f"  {name}: {{{body}}}\n" for name, body in zip("abcd", bodies, strict=False))
    formula = "formulas:\n  lucky: {takes: {card: card}, is: card.value == 1}\n"
    return rulewright.load(edited(folder, "rules:\n", f"rules:\n{rules}", "formulas:\n", formula))


def when(body, *conditions):
    return [f"{body}, if: '{condition}'" if condition else body for condition in conditions]


@pytest.mark.parametrize(
    ("bodies", "hidden"),
    [
        ([REPLACE, REPLACE], {"a": "b"}),
        ([REPLACE] * 3, {"a": "c", "b": "c"}),
        (when(REPLACE, "pot > 1", ""), {"a": "b"}),
        (when(REPLACE, "pot > 1", "(1 < pot)"), {"a": "b"}),
        (when(REPLACE, "pot > 3 and me.gold == 1", "pot >= 2"), {"a": "b"}),
        (when(REPLACE, "card == hearts_2", "card.value in [1, 2]"), {"a": "b"}),
        (when(REPLACE, "some(c.value > 1 for c in deck)", "some(d.value > 1 for d in deck)"), {"a": "b"}),
        (when(REPLACE, "", "card.suit == hearts", "card.suit == clubs"), {"a": "c"}),
        (when(REPLACE, "", "empty(opponent.hand)", "some(opponent.hand)"), {"a": "c"}),
        (when(REPLACE, "", "pot < me.gold", "me.gold <= pot"), {"a": "c"}),
        ([f"{REPLACE}, during: main, if: pot > 1", f"{REPLACE}, during: main"], {"a": "b"}),
        ([REPLACE, "instead_of: play, do: play()", REPLACE], {"a": "c", "b": "c"}),
        (["adjusts: worth, to: so_far + 1", ADJUST], {"a": "b"}),
        (["adjusts: lucky, if: card.value == 2, to: true", "adjusts: lucky, to: card.suit == clubs"], {"a": "b"}),
        # These all have their turn.
        (when(REPLACE, "", "pot > 1"), {}),
        (when(REPLACE, "pot >= 1", "pot > 1"), {}),
        (when(REPLACE, "sum(roll(1)) > 3", "sum(roll(1)) > 3"), {}),
        ([REPLACE, "instead_of: play, do: [pot += 1, play()]"], {}),
        ([REPLACE, f"{REPLACE}, during: main"], {}),
        ([f"{REPLACE}, if: pot > 0", "instead_of: play, do: [pot += 1, play()]", f"{REPLACE}, if: pot > 0"], {}),
        (["instead_of: [play, rest], do: pot += 2", REPLACE], {}),
        ([ADJUST, "adjusts: worth, to: so_far * 2"], {}),
        ([ADJUST, "adjusts: worth, if: so_far > 3, to: 3"], {}),
        (["after: play, do: pot += 1", REPLACE], {}),
        # What these say stays true.
        (when(ADJUST, "pot > 1", ""), {}),
        (["adjusts: lucky, if: card.value == 2, to: true", "adjusts: lucky, to: pot > 1 or card.value < 3"], {}),
    ],
)
def test_which_rules_can_never_run(tmp_path, bodies, hidden):
    assert shadowed_rules(checked_of(with_rules(tmp_path, *bodies)).ruleset) == hidden


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_every_bundled_rule_can_run(ruleset):
    assert shadowed_rules(checked_of(shipped(ruleset)).ruleset) == {}


def some_condition(chooser, depth=2):
    if not depth or chooser.random() < 0.4:
        return f"{chooser.choice('xy')} {chooser.choice(['<', '<=', '==', '!=', '>', '>='])} {chooser.randint(1, 3)}"
    left, right = some_condition(chooser, depth - 1), some_condition(chooser, depth - 1)
    return chooser.choice([f"({left} and {right})", f"({left} or {right})", f"(not {left})"])


def test_the_rules_called_hidden_are_exactly_those_that_no_move_runs(tmp_path):
    chooser, hidden_in_all = random.Random(1), 0
    for _ in range(25):
        rules = [f"  r{n}: {{instead_of: pick, if: {some_condition(chooser)}, do: note(r{n})}}" for n in range(4)]
        text = "\n".join(
            [
                "words: {rule: [r0, r1, r2, r3]}",
                "counters: {ran: {type: rule or none}}",
                "effects: {note: {takes: {name: rule}, do: ran = name}}",
                "phases: {main: {turns: forever, offer: pick}}",
                "actions: {pick: {choose: {x: 0 to 4, y: 0 to 4}}}",
                "rules:",
                *rules,
            ]
        )
        game = rulewright.load(write_ruleset(tmp_path, text))
        ruleset, start, ran = checked_of(game).ruleset, game.start(1), set()
        for move in start.moves():
            (state := start.copy()).play(str(move))
            ran.add(f"r{slots_of(state)[ruleset.counters[-1].base]}")
        applies = {
            hook.rule
            for hook in ruleset.hooks
            for x in range(5)
            for y in range(5)
            if evaluator_of(game).evaluate(hook.condition, slots_of(start), dict(zip(hook.takes, (x, y), strict=True)))
        }
        assert set(shadowed_rules(ruleset)) == applies - ran, text
        hidden_in_all += len(applies - ran)
    assert hidden_in_all > 10
