"""Writes a short loop over a fixed list out item by item, so that each copy can be folded."""

from __future__ import annotations

from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import SKIP, seq
from rulewright.compiler.lir.copying import copied
from rulewright.compiler.lir.nodes import BREAKS, WRITES, Function, Instr, Op, holding
from rulewright.compiler.lir.types import NOTHING

_MOST_ROUNDS = 12
_MOST_COPIED, _MOST_COPIED_STEPS = 1_200, 200  # instructions in all the copies; steps gain less from it
_LOOPS = holding(Op.FOR)


def unroll(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _LOOPS:
        return instr
    instr = instr.mapped(_visit)
    items = _items(instr.args[0]) if instr.op is Op.FOR else []
    body = instr.args[-1]
    most = _MOST_COPIED_STEPS if body.bits & WRITES else _MOST_COPIED
    if not 0 < len(items) <= _MOST_ROUNDS or (len(items) > 1 and len(items) * body.size > most):
        return instr
    if not all(item.free.isdisjoint(body.changed) for item in items):
        return instr
    rounds = []
    for item in items:
        copy, inlining = copied(body, [instr.data])
        rounds.append(build.let(inlining.renamed[instr.data], item, copy))
    if body.bits & BREAKS:  # a loop that goes round once gives them something to break out of
        return Instr(Op.LOOP, NOTHING, [seq(*rounds, build.BREAK)])
    return seq(*rounds, SKIP)


def _items(items: Instr) -> list[Instr]:
    if items.op is Op.CONST and len(items.data) <= _MOST_ROUNDS:
        return [build.const(item, items.type.item) for item in items.data]
    return list(items.args) if items.op is Op.LIST and all(item.is_atom for item in items.args) else []
