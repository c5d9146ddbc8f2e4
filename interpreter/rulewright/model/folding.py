"""Works out, before play, what doesn't depend on play."""

from __future__ import annotations

from typing import Any

from rulewright import limits
from rulewright.language.builtins import Builtin
from rulewright.language.types import Type
from rulewright.language.values import Fault, bounded
from rulewright.model import ir
from rulewright.problems import Span

FAILURES = (Fault, ArithmeticError, LookupError, TypeError, ValueError)


class NotFixed(Exception):
    """The part at `span` depends on play."""

    def __init__(self, span: Span) -> None:
        self.span = span


class Folder:
    """Evaluates a fixed expression. Raises NotFixed, or one of FAILURES."""

    def __init__(self, bound: dict[ir.Local, Any] | None = None) -> None:
        self.bound = bound or {}
        self.fuel = limits.STEPS // 10

    def value(self, expr: ir.Expr) -> Any:
        self.fuel -= 1
        if self.fuel < 0:
            raise Fault("limit", "This takes too many steps to work out.")
        match expr:
            case ir.Const():
                return expr.value
            case ir.Var() if expr.local in self.bound:
                return self.bound[expr.local]
            case ir.Lookup():
                return expr.table[self.value(expr.index)]
            case ir.StillIn():
                return self.value(expr.players)
            case ir.Apply() if expr.function.run:
                result = expr.function.run(*map(self.value, expr.args))
                self.fuel -= len(result) // 10 if isinstance(result, list) else 0
                return bounded(result) if expr.function.grows else result
            case ir.Logic():
                left = self.value(expr.left)
                return left if left == (expr.operator == "or") else self.value(expr.right)
            case ir.IfElse():
                return self.value(expr.then if self.value(expr.condition) else expr.otherwise)
            case ir.Let():
                self.bound[expr.local] = self.value(expr.value)
                return self.value(expr.body)
            case ir.Each():
                items = []
                for item in self.value(expr.source):
                    self.bound[expr.local] = item
                    if expr.condition is None or self.value(expr.condition):
                        items.append(self.value(expr.item))
                return items
        raise NotFixed(expr.span)


def folded(expr: ir.Expr) -> ir.Expr:
    """The expression, made simpler if its parts are constants. What would fail is left to fail in play."""
    match expr:
        case ir.IfElse(condition=ir.Const(value=holds)) if expr.then.type == expr.otherwise.type:
            return expr.then if holds else expr.otherwise
        case ir.Logic(left=ir.Const(value=holds)):
            return expr.left if holds == (expr.operator == "or") else expr.right
        case ir.Apply() | ir.Lookup() if all(isinstance(part, ir.Const) for part in expr.parts):
            try:
                return (ir.Sets if _gives_sets(expr) else ir.Const)(expr.span, expr.type, Folder().value(expr))
            except (NotFixed, *FAILURES):
                pass
    return expr


def _gives_sets(expr: ir.Expr) -> bool:
    name = expr.function.name if isinstance(expr, ir.Apply) else ""
    return name == "of" or (name == "+" and all(isinstance(part, ir.Sets) for part in expr.parts))


def apply(function: Builtin, type_: Type, span: Span, *args: ir.Expr) -> ir.Expr:
    return folded(ir.Apply(span, type_, function, args))
