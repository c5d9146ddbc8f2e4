"""Warnings of `count`, `some`, `all` and `empty` where a list of flags makes them mean something else.

The first three look at which flags are true, and `empty` only at how many there are.
"""

from __future__ import annotations

from collections import Counter

from rulewright.language.builtins import Builtin, lists
from rulewright.language.definitions import definition_of
from rulewright.language.types import FLAG
from rulewright.model import ir
from rulewright.model.conditions import Conditions, both
from rulewright.model.folding import FAILURES, Budget, Folder, NotFixed
from rulewright.model.ruleset import Ruleset
from rulewright.model.traits import Trait, has
from rulewright.problems import Problems

_COUNT, _SOME, _ALL, _EMPTY = map(definition_of, (lists.count_true, lists.some_true, lists.all_true, lists.empty))
_MEANINGS = {
    _COUNT: "counts only the true ones",
    _SOME: "asks whether one is true",
    _ALL: "asks whether all that are left are true",
}
_MOST_FOLLOWED = 20  # names for a list, as a formula may call itself


def warn_of_flag_lists(ruleset: Ruleset, everything: list[ir.Part], problems: Problems) -> None:
    values, budget = _values_of_locals(everything), Budget()
    for call in everything:
        if not (isinstance(call, ir.Apply) and call.function in (*_MEANINGS, _EMPTY)):
            continue
        if call.args[0].type.item == FLAG:
            flags, form = _origin(ruleset, values, call.args[0]), call.function
            if form is _EMPTY:
                _check_empty(call, flags, problems)
            elif meant := _form_meant(ruleset, form, flags, budget):
                message = f"`{call.args[0].span.text}` is a list of true and false, so `{form.name}` {_MEANINGS[form]}."
                problems.warning(call.span, "counts-only-true", message, meant)


def _values_of_locals(everything: list[ir.Part]) -> dict[ir.Local, ir.Expr]:
    """Of those that are set only once."""
    given = [(part.local, part.value) for part in everything if isinstance(part, ir.Let)]
    for part in everything:
        if isinstance(part, ir.Assign) and isinstance(part.target, ir.Var):
            given.append((part.target.local, part.value))
    times = Counter(local for local, _ in given)
    return {local: value for local, value in given if times[local] == 1}


def _origin(ruleset: Ruleset, values: dict[ir.Local, ir.Expr], flags: ir.Expr) -> ir.Expr:
    """The expression that makes a list, behind any names for it and anything that keeps all of its items."""
    for _ in range(_MOST_FOLLOWED):
        match flags:
            case ir.Var() if flags.local in values:
                flags = values[flags.local]
            case ir.Use():
                flags = ruleset.formulas[flags.formula].value
            case ir.Let():
                flags = flags.body
            case ir.Each(condition=None) if ir.is_var(flags.item, flags.local):
                flags = flags.source
            case ir.Apply() if has(flags.function, Trait.REORDERS):
                flags = flags.args[0]
            case _:
                break
    return flags


def _check_empty(call: ir.Apply, flags: ir.Expr, problems: Problems) -> None:
    if isinstance(flags, ir.Each) and flags.condition is None:
        text = call.args[0].span.text
        message = f"This looks only at how long the list `{text}` is, and not at which of its items are true."
        problems.warning(call.span, "ignores-values", message, f"To ask if none is true, write `not some({text})`.")


def _form_meant(ruleset: Ruleset, form: Builtin, flags: ir.Expr, budget: Budget) -> str:
    """A hint, if the list was made for its length, or with the right items picked out already."""
    name = form.name
    match flags:
        case ir.Each(condition=ir.Expr() as test) if flags.local in test.free:
            if form is _ALL or _may_keep_false(test, flags.local, budget):
                item = next(part.span.text for part in ir.walk(test) if ir.is_var(part, flags.local))
                return f"Put the test first: `{name}({test.span.text} for {item} in {flags.source.span.text})`."
        case ir.Each(source=ir.Each(condition=ir.Expr() as test) as kept) if form is not _ALL:
            conditions = Conditions(ruleset, {flags.local: "item", kept.local: "item"})
            passes, is_true = conditions.cases(test), conditions.cases(flags.item)
            if passes and is_true and not both(passes, is_true):
                return f"The `where` keeps none that is true. Write `{name}(... where {test.span.text})` of the things."
        case ir.Apply(args=(source, ir.Const(value=True | [True]))) if has(flags.function, Trait.LEAVES_OUT):
            return f"For the false ones, write `{name}(not it for it in {source.span.text})`."
        case ir.Apply(args=(source,)) if has(flags.function, Trait.DROPS_REPEATS) and form is _COUNT:
            return f"To ask if they are all alike, write `same({source.span.text})`."
    return ""


def _may_keep_false(test: ir.Expr, item: ir.Local, budget: Budget) -> bool:
    try:
        return bool(Folder({item: False}, budget).value(test))
    except (NotFixed, *FAILURES):
        return True
