"""Copies a small block to where it is jumped to, which saves making its frame and going round by the runtime."""

from __future__ import annotations

from rulewright.compiler.lir.nodes import Function, Instr, Op, holding
from rulewright.compiler.passes.inline import fits_at, nesting_of, written_out

_SMALL_BLOCK, _SMALL_EXIT = 600, 160  # instructions; an exit from a loop is taken less often
_MOST_GROWTH = 1_500
_JUMPS = holding(Op.JUMP)


def inline_jumps(function: Function) -> Instr:
    room = _MOST_GROWTH

    def visit(instr: Instr, depth: int, inside: tuple[Function, ...]) -> Instr:
        nonlocal room
        if not instr.bits & _JUMPS:
            return instr
        if instr.op is not Op.JUMP:
            inner = depth + nesting_of(instr.op)
            return instr.mapped(lambda arg: visit(arg, inner, inside))
        block: Function = instr.data
        is_small = block.body.size <= min(room, _SMALL_EXIT if instr.weight else _SMALL_BLOCK)
        if block in inside or not is_small or block.title != function.title or not fits_at(depth, block.body):
            return instr
        room -= block.body.size
        return visit(written_out(block, instr.args, None), depth, (*inside, block))

    return visit(function.body, 0, (function,))
