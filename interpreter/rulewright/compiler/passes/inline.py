"""Copies small functions into their callers."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.compiler.lir import build
from rulewright.compiler.lir.copying import copied
from rulewright.compiler.lir.nodes import Function, Instr, Location, Op, holding
from rulewright.compiler.lir.types import NOTHING

_SMALL_VALUE, _SMALL_STEPS = 220, 260  # instructions
_MOST_GROWTH = 3_000
_DEEPEST = 24  # branches and loops inside each other; a back end can bear only so many
_CALLS, _RETURNS = holding(Op.CALL), holding(Op.RETURN)


def inline_calls(function: Function) -> Instr:
    room = _MOST_GROWTH

    def visit(instr: Instr, depth: int) -> Instr:
        nonlocal room
        if not instr.bits & _CALLS:
            return instr
        inner = depth + nesting_of(instr.op)
        instr = instr.mapped(lambda arg: visit(arg, inner))
        # A function that can wait is only ever called last, so its returns serve as its caller's.
        call = instr.args[0] if instr.op is Op.RETURN else instr
        if call.op is not Op.CALL or call.data.waits != (instr.op is Op.RETURN):
            return instr
        callee: Function = call.data
        most = min(room, _SMALL_STEPS if callee.result is NOTHING or callee.waits else _SMALL_VALUE)
        can_return = callee.waits or not callee.body.bits & _RETURNS
        if not (callee.may_be_copied and can_return and callee.body.size <= most and fits_at(depth, callee.body)):
            return instr
        room -= callee.body.size
        return written_out(callee, call.args, call.location)

    return visit(function.body, 0)


def written_out(callee: Function, args: Sequence[Instr], call: Location | None) -> Instr:
    """A function's body, with its parameters bound to the arguments."""
    body, inlining = copied(callee.body, callee.body.free.union(callee.params), callee.title, call)
    for param, arg in reversed(list(zip(callee.params, args, strict=True))):
        body = build.let(inlining.renamed[param], arg, body)
    return body


def nesting_of(op: Op) -> int:
    return 1 if op is Op.IF else 3 if op is Op.FOR or op is Op.LOOP else 0


def fits_at(depth: int, body: Instr) -> bool:
    inner = depth + nesting_of(body.op)
    return depth + body.size // 3 <= _DEEPEST or (inner <= _DEEPEST and all(fits_at(inner, arg) for arg in body.args))
