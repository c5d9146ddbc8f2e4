"""A loop that keeps items by `GENERAL or PARTICULAR` tests the general part once, and sifts only if that fails."""

from __future__ import annotations

from functools import reduce

from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import branch, get, seq
from rulewright.compiler.lir.copying import copied
from rulewright.compiler.lir.nodes import BREAKS, RETURNS, WRITES, Function, Instr, Op, Variable, holding

_LOOPS = holding(Op.FOR)


def unswitch(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _LOOPS:
        return instr
    instr = instr.mapped(_visit)
    if instr.op is not Op.FOR or instr.args[1].bits & (WRITES | BREAKS | RETURNS):
        return instr
    varying = instr.args[1].changed | {instr.data}
    tests: list[list[Instr]] = []
    bodies = [instr.args[1]]
    while (body := bodies[-1]).op is Op.IF and build.is_skip(body.args[2]) and body.args[0].is_idle:
        if not body.args[0].free.isdisjoint(instr.args[1].changed):
            break
        tests.append(_alternatives(body.args[0]))
        bodies.append(body.args[1])
    while tests and not any(part.free.isdisjoint(varying) for part in tests[-1]):
        tests.pop()
    if not tests:
        return instr
    left = Variable("left", instr.args[0].type, is_mutable=True)
    siftings = [_sifting(left, instr, parts, varying) for parts in tests]
    return build.let(left, instr.args[0], seq(*siftings, instr.with_args([get(left), bodies[len(tests)]])))


def _alternatives(condition: Instr) -> list[Instr]:
    if condition.op is Op.IF and build.is_const(condition.args[1], True):
        return [*_alternatives(condition.args[0]), *_alternatives(condition.args[2])]
    return [condition]


def _sifting(left: Variable, loop: Instr, parts: list[Instr], varying: frozenset[Variable]) -> Instr:
    general = [part for part in parts if part.free.isdisjoint(varying)]
    particular = reduce(build.either, [part for part in parts if part not in general] or [build.FALSE])
    test, inlining = copied(particular, [loop.data])
    item, kept = inlining.renamed[loop.data], Variable("kept", left.type, is_mutable=True)
    sift = build.for_each(item, get(left), branch(test, build.assign(kept, get(item), Op.PUSH)), loop.weight, None)
    narrowed = build.let(kept, Instr(Op.LIST, left.type, []), seq(sift, build.assign(left, get(kept))))
    return branch(build.negated(reduce(build.either, general)), narrowed) if general else narrowed
