"""Drops a store of a plain value to a slot that is stored to again before anything could look."""

from __future__ import annotations

from rulewright.compiler.lir.nodes import EFFECTS, Function, Instr, Op, holding

_STORES = holding(Op.STORE)


def remove_dead_stores(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _STORES:
        return instr
    instr = instr.mapped(_visit)
    if instr.op is not Op.SEQ:
        return instr
    kept: list[Instr] = []
    overwritten: set[int] = set()
    for one in reversed(instr.args):
        if one.op is Op.STORE and one.args[1].op is Op.CONST and one.args[0].is_atom:
            if one.args[1].data not in overwritten:
                kept.append(one)
            overwritten.add(one.args[1].data)
            continue
        if one.bits & EFFECTS:
            overwritten.clear()
        kept.append(one)
    return instr if len(kept) == len(instr.args) else instr.with_args(kept[::-1])
