"""Fields with `is`, which are worked out before play from the other fields of the same row or cell."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulewright.language.types import NONE, UNKNOWN, Type
from rulewright.model.expressions import FIXED
from rulewright.model.ir import Local
from rulewright.model.printed import FieldSpec, left_out
from rulewright.model.steps import StepChecker
from rulewright.problems import Problems

_PRINTABLE = ("number", "flag", "word", "cell", "text", "unknown")


def computed(checker: StepChecker, spec: FieldSpec, it: Type, rows: Mapping[int, str]) -> tuple[Type, dict[int, Any]]:
    """The field's type, and its value for each of those values of `it`, which come with their names."""
    local, names = Local("it", it), checker.names
    expr = checker.read(spec.body.get("is"), FIXED.bind(local), spec.type if "type" in spec.body else None)
    type_ = spec.type if "type" in spec.body else expr.type
    if type_.leaf.kind not in _PRINTABLE:
        hint = "Give it a `type`." if type_.leaf == NONE else "Write a formula instead."
        checker.problems.error(expr.span, "wrong-type", f"A field can't be {type_.phrase}.", hint)
        return UNKNOWN, {}
    values = {}
    for number, name in rows.items():
        with names.reporting_to(Problems()) as found:
            values[number] = checker.evaluate(expr, left_out(type_), {local: number})
        for problem in found.in_order():
            is_about_row = problem.code == "bad-value"
            message = f"This can't be worked out for `{name}`." if is_about_row else problem.message
            hint = "For what changes in play, write a formula." if problem.code == "not-fixed" else problem.hint
            names.problems.error(problem.span, problem.code, message, hint)
        if found.has_errors:
            return UNKNOWN, {}
    return type_, values
