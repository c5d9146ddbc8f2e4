"""Works out, before play, what doesn't depend on play.

Time and memory are counted in list items, against a budget for the whole ruleset: a limit on each expression alone
would let many of them add up to any amount.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from rulewright import limits
from rulewright.language.builtins import BOTTOM, LIST, TOP, builtin
from rulewright.language.geometry import Geometry
from rulewright.language.values import Fault, bounded
from rulewright.model import ir
from rulewright.model.traits import Trait, applies
from rulewright.problems import Span

FAILURES = (Fault, ArithmeticError, LookupError, TypeError, ValueError)

_STEP = 10  # one part of an expression takes about as long as this many items
_LIST = 8  # a list takes about as much memory as this many of its items
# These take the same time however long their lists are.
_TAKE_NO_TIME = {
    *(builtin(name, "list of T") for name in ("count", "empty", "some", "first", "last")),
    *(builtin("item"), LIST, TOP, BOTTOM),
}


class OverBudget(Fault):
    """A budget has run out."""

    def __init__(self) -> None:
        super().__init__("limit", "This takes too many steps to work out.")


@dataclass
class Budget:
    """What is left to spend, in list items."""

    work: int = 50_000_000
    memory: int = 5_000_000  # for the results that are kept

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise OverBudget

    def spend_on(self, value: Any) -> int:
        """Pays for going through a value, and gives its size. Lists can share their items, and so be far bigger
        than their memory: this pays as it goes, so that measuring one is bounded too.
        """
        if isinstance(value, Geometry):
            size = len(value.neighbours)
        elif not isinstance(value, list):
            return 0
        elif not (value and isinstance(value[-1], list)):
            size = _LIST + len(value)
        elif value[-1] and not isinstance(value[-1][0], list):  # such as sets, of which there can be many
            size = _LIST * (1 + len(value)) + sum(map(len, value))
        else:
            self.spend(_LIST)
            return _LIST + sum(map(self.spend_on, value))
        self.spend(size)
        return size

    def keep(self, value: Any) -> None:
        size = self.spend_on(value)
        if size > self.memory:
            raise OverBudget
        self.memory -= size


@dataclass
class Budgets:
    """Those of one ruleset. Folding only saves time in play, so it never uses up what options and rows need."""

    required: Budget = field(default_factory=Budget)
    optional: Budget = field(default_factory=lambda: Budget(work=5_000_000, memory=500_000))


class NotFixed(Exception):
    """The part at `span` depends on play."""

    def __init__(self, span: Span) -> None:
        self.span = span


class Folder:
    """Evaluates a fixed expression. Raises NotFixed, or one of FAILURES."""

    def __init__(self, bound: dict[ir.Local, Any] | None = None, budget: Budget | None = None) -> None:
        self.bound = bound or {}
        self.budget = budget or Budget()
        self.fuel = limits.STEPS // 10  # for this expression alone

    def kept_value(self, expr: ir.Expr) -> Any:
        """The value, paid for as something that stays in memory."""
        value = expr.value if isinstance(expr, ir.Const) else self.value(expr)
        self.budget.keep(value)
        return value

    def value(self, expr: ir.Expr) -> Any:
        self.fuel -= 1
        if self.fuel < 0:
            raise Fault("limit", "This takes too many steps to work out.")
        self.budget.spend(_STEP)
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
                args, takes_time = list(map(self.value, expr.args)), expr.function not in _TAKE_NO_TIME
                for arg in args if takes_time else ():
                    self.budget.spend_on(arg)
                result = expr.function.run(*args)
                if takes_time:
                    self.budget.spend_on(result)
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


def folded(expr: ir.Expr, budget: Budget) -> ir.Expr:
    """The expression, made simpler if its parts are constants. What would fail, or is too big, is left to play."""
    match expr:
        case ir.IfElse(condition=ir.Const(value=holds)) if expr.then.type == expr.otherwise.type:
            return expr.then if holds else expr.otherwise
        case ir.Logic(left=ir.Const(value=holds)):
            return expr.left if holds == (expr.operator == "or") else expr.right
        case ir.Apply() | ir.Lookup() if all(isinstance(part, ir.Const) for part in expr.parts):
            try:
                value = Folder().value(expr) if _is_free(expr) else Folder(budget=budget).kept_value(expr)
                return (ir.Sets if _gives_sets(expr) else ir.Const)(expr.span, expr.type, value)
            except (NotFixed, *FAILURES):
                pass
    return expr


def _is_free(expr: ir.Apply | ir.Lookup) -> bool:
    """Whether it takes no more time and memory than reading its text did."""
    if isinstance(expr, ir.Lookup):
        return True
    if any(arg.type.kind in ("list", "board") for arg in expr.args):
        return False
    return expr.function is LIST or not expr.type.is_many


def _gives_sets(expr: ir.Expr) -> bool:
    joins_sets = applies(expr, Trait.ADDS) and all(isinstance(part, ir.Sets) for part in expr.parts)
    return joins_sets or applies(expr, Trait.MAKES_SETS)
