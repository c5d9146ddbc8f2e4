"""Has a list that may be long paid for by its real length. Loops and calls are charged later, by `fuel.py`."""

from __future__ import annotations

from rulewright.compiler.expand.context import Context
from rulewright.compiler.fuel import OPERATIONS_A_UNIT
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import const, naming, seq
from rulewright.compiler.lir.nodes import Instr, Op
from rulewright.language.builtins import flow
from rulewright.model import ir

SHORT = 256  # a list that is sure to be no longer counts as the longest that it can be
_FEW = 16  # one that turns out to be no longer counts as that many
_MAKING = 32  # simple operations for each item of a list that is made from nothing


def paid(expr: ir.Expr, items: Instr, work: int, context: Context, is_shallow: bool = False) -> tuple[Instr, int]:
    """A value that is about to be gone through, and the simple operations that are left for the caller to count."""
    if expr.type.kind != "list" or not work:
        return items, 0
    facts = context.unit.facts
    size = facts.longest(expr) if is_shallow else facts.largest_size(expr)
    if size <= SHORT:
        return items, size * work
    if expr.type.item.kind == "list" and not is_shallow:
        rates = [const(work), const(expr.type.depth)]
        return naming(items, lambda it: seq(context.library(flow.pay_for_lists, [it, *rates]), it)), 0
    return _by_length(items, work, context), _FEW * work


def paid_once_made(expr: ir.Apply, items: Instr, context: Context) -> Instr:
    if expr.function.is_shallow:  # it only copies
        return _by_length(items, expr.function.work, context)
    if context.unit.facts.largest_size(expr) <= _FEW:
        return items
    if expr.type.item.kind != "list":
        return _by_length(items, _MAKING, context)

    def pay(sets: Instr) -> Instr:
        longest = build.arithmetic(Op.ADD, build.length(build.item(sets, const(-1))), const(4))
        words = build.arithmetic(Op.MUL, build.length(sets), longest)
        fee = build.spend(build.arithmetic(Op.DIV, words, const(16)), context.at())
        return seq(build.branch(build.compare(Op.LT, const(3), build.length(sets)), fee), sets)

    return naming(items, pay)


def _by_length(items: Instr, work: int, context: Context) -> Instr:
    def pay(items: Instr) -> Instr:
        operations = build.arithmetic(Op.MUL, build.length(items), const(work))
        fuel = build.arithmetic(Op.DIV, operations, const(OPERATIONS_A_UNIT))
        is_long = build.compare(Op.LT, const(_FEW), build.length(items))
        return seq(build.branch(is_long, build.spend(fuel, context.at())), items)

    return naming(items, pay)
