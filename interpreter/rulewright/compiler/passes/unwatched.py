"""For a program that never has a witness: the slot for one is `none`, unless something is being supposed."""

from __future__ import annotations

from rulewright.compiler.lir.build import NONE, is_const
from rulewright.compiler.lir.nodes import Function, Instr, Op, holding
from rulewright.language.slots import WITNESS

_LOADS = holding(Op.LOAD)


def assume_no_witness(function: Function) -> Instr:
    return function.body if function.may_be_supposed else _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _LOADS or instr.op is Op.SUPPOSE:
        return instr
    return NONE if instr.op is Op.LOAD and is_const(instr.args[0], WITNESS) else instr.mapped(_visit)
