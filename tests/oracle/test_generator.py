"""Between them, the generated rulesets use the whole language."""

from contextlib import suppress
from dataclasses import fields

import pytest

from oracle.adapter import Compiled
from oracle.generator import ruleset_text
from rulewright import RulesetError
from rulewright.language import builtins
from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.model.ruleset import Repeat, Turns

EVERYTHING = {
    *(form for forms in builtins.OVERLOADS.values() for form in forms),
    *(one for one in vars(builtins).values() if isinstance(one, builtins.Builtin)),
    *(kind for base in (ir.Expr, ir.Step) for kind in base.__subclasses__() if kind.__module__ == ir.__name__),
    *(key.name for keys in (Turns, Repeat) for key in fields(keys)),
    *("before", "after", "instead_of", "adjusts", "when_settled", "together", "free"),
    *("winners", "highest", "lowest", "draw", "loss"),
    *("ring", "grid", "hex", "graph"),
}


def used_by(ruleset):
    for part in ir.walk(*all_roots(ruleset)):
        yield type(part)
        yield isinstance(part, ir.Apply) and part.function
        yield isinstance(part, ir.Offer) and part.together and "together"
    for keys in (keys for phase in ruleset.phases.values() for keys in (phase.turns, phase.repeat) if keys):
        yield from (key for key, value in vars(keys).items() if value)
    yield from ("when_settled" if hook.when_settled else hook.kind for hook in ruleset.hooks)
    yield from ("free" for action in ruleset.actions.values() if action.free)
    yield from (ending.kind for ending in ruleset.endings.values())
    yield from (board.shape for board in ruleset.boards.values())


def test_every_built_in_step_rule_key_and_ending_is_generated(tmp_path):
    unused, path = set(EVERYTHING), tmp_path / "rules.yaml"
    for seed in range(200):
        path.write_text(ruleset_text(seed), encoding="utf-8")
        with suppress(RulesetError):
            unused -= set(used_by(Compiled(path).ruleset))
        if not unused:
            return
    names = sorted(f"{one.name}: {one.signature}" if isinstance(one, builtins.Builtin) else str(one) for one in unused)
    hint = "A new built-in needs a form in generator/forms.py, and a meaning in naive/functions.py."
    pytest.fail(f"No generated ruleset uses {names}. {hint}")


def test_a_seed_always_gives_the_same_ruleset():
    assert ruleset_text(7) == ruleset_text(7) != ruleset_text(8)
