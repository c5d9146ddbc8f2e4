"""A local of the rules that is only ever set to one constant is that constant, as it is never read before it is set."""

from __future__ import annotations

from collections import Counter

from rulewright.compiler.lir.build import SKIP
from rulewright.compiler.lir.nodes import CHANGING, Function, Instr, Op, Variable


def replace_constant_locals(function: Function) -> Instr:
    own = function.body.changed.difference(function.params)
    if not own:
        return function.body
    changes = [instr for instr in function.body.walk() if instr.op in CHANGING and instr.data in own]
    counts = Counter(change.data for change in changes)
    known: dict[Variable, Instr] = {
        change.data: change.args[0]
        for change in changes
        if counts[change.data] == 1 and change.op is Op.SET and change.args[0].op is Op.CONST
    }

    def visit(instr: Instr) -> Instr:
        if instr.free.isdisjoint(known):
            return instr
        if instr.op is Op.GET or (instr.op is Op.SET and instr.data in known):
            return known[instr.data] if instr.op is Op.GET else SKIP
        return instr.mapped(visit)

    for variable, value in known.items():
        variable.alias = value
    return visit(function.body)
