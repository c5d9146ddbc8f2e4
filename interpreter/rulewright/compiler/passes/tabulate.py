"""What depends only on one piece, cell, player or word, and on what is printed, becomes a table."""

from __future__ import annotations

from rulewright.compiler.invariants import is_costly
from rulewright.compiler.lir import build
from rulewright.compiler.lir.evaluate import ConstantEvaluator, Unevaluated, is_fixed
from rulewright.compiler.lir.nodes import Function, Instr, Op, Variable
from rulewright.compiler.lir.types import NOTHING, list_type

_MOST_VALUES = 400
_LEAST_WORTH = 4  # instructions; a look-up in a table is three


def tabulate(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if instr.size < _LEAST_WORTH:
        return instr
    if instr.type is not NOTHING and is_fixed(instr) and instr.op is not Op.RECORD:
        try:
            return _worked_out(instr)
        except Unevaluated:
            pass
    return instr.mapped(_visit)


def _worked_out(instr: Instr) -> Instr:
    if not instr.free and is_costly(instr):
        return build.const(ConstantEvaluator().value(instr), instr.type)
    if len(instr.free) != 1:
        raise Unevaluated
    (index,) = instr.free
    if not index.values or len(index.values) > _MOST_VALUES:
        raise Unevaluated
    check = None if index.is_sure else _failing_for_none(instr, index).location
    evaluator, table = ConstantEvaluator(), [None] * index.values.start
    for value in index.values:
        evaluator.values[index] = value
        table.append(evaluator.value(instr))
    return build.item(build.const(table, list_type(instr.type)), build.get(index), check)


def _failing_for_none(instr: Instr, index: Variable) -> Instr:
    """A table has no entry for `none`, so that must be a fault, which the look-up then makes in the same place."""
    evaluator = ConstantEvaluator()
    evaluator.values[index] = None
    try:
        evaluator.value(instr)
    except Unevaluated as stop:
        if stop.failed and stop.for_none:
            return stop.failed
    raise Unevaluated
