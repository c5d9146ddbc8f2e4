"""A kept value that is asked for in one place, and in no loop, needn't be kept."""

from __future__ import annotations

from collections import Counter

from rulewright.compiler.lir.nodes import Function, Instr, Op, Variable, holding

_KEEPS, _ONCES = holding(Op.KEEP), holding(Op.ONCE)


def remove_needless_keeps(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _KEEPS:
        return instr
    instr = instr.mapped(_visit)
    if instr.op is not Op.KEEP:
        return instr
    uses: Counter[Variable] = Counter()
    _count(instr.args[0], 1, uses)
    kept = [variable for variable in instr.data if uses[variable] > 1]
    body = _unwrapped(instr.args[0], frozenset(instr.data).difference(kept))
    return Instr(Op.KEEP, instr.type, [body], kept) if kept else body


def _count(instr: Instr, times: int, uses: Counter[Variable]) -> None:
    """What is in a loop counts twice."""
    if instr.op is Op.ONCE:
        uses[instr.data] += times
    for at, arg in enumerate(instr.args, 1):
        if arg.bits & _ONCES:
            _count(arg, 2 if instr.op in (Op.FOR, Op.LOOP) and at == len(instr.args) else times, uses)


def _unwrapped(instr: Instr, needless: frozenset[Variable]) -> Instr:
    if instr.free.isdisjoint(needless):
        return instr
    instr = instr.mapped(lambda arg: _unwrapped(arg, needless))
    return instr.args[0] if instr.op is Op.ONCE and instr.data in needless else instr
