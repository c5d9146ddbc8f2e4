"""Writes a filter over a fixed list out item by item, if that leaves its test with no check.

A test with a check in it must branch, and a processor can't foresee which cells of a board a filter keeps. For one
known cell, such as in `next(it, south).disc`, the check folds away, and native code can keep items without branching.
"""

from __future__ import annotations

from rulewright.compiler.lir import build
from rulewright.compiler.lir.copying import copied
from rulewright.compiler.lir.nodes import FAULTS, Function, Instr, Op, Variable, holding
from rulewright.compiler.lir.types import INT
from rulewright.compiler.passes.simplify import simplified

_MOST_ITEMS, _LARGEST_TEST = 64, 24
_LOOPS = holding(Op.FOR)
_BARRED = holding(Op.FOR, Op.LOOP, Op.CALL, Op.LIBRARY, Op.ONCE, Op.SUPPOSE)


def straighten_filters(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _LOOPS:
        return instr
    match instr:
        case Instr(op=Op.FOR, args=[Instr(op=Op.CONST) as items, Instr(op=Op.IF, args=[test, keep, other]) as body]):
            is_filter = keep.op is Op.PUSH and keep.args[0].is_atom and build.is_skip(other)
            is_small = len(items.data) <= _MOST_ITEMS and test.size <= _LARGEST_TEST and not test.bits & _BARRED
            if is_filter and is_small and test.bits & FAULTS:
                return _written_out(instr.data, items, body) or instr
    return instr.mapped(_visit)


def _written_out(variable: Variable, items: Instr, body: Instr) -> Instr | None:
    rounds = []
    for item in items.data:
        copy, inlining = copied(body, [variable])
        rounds.append(simplified(build.let(inlining.renamed[variable], build.const(item, items.type.item), copy)))
        if rounds[-1].bits & FAULTS:
            return None
    # A loop of one round stays, as it is on entering a loop that native code makes room for all that it can add.
    return build.for_each(Variable("once", INT), build.const([0]), build.seq(*rounds, build.SKIP), 1, None)
