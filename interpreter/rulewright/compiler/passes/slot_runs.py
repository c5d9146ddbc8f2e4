"""A list of neighbouring slots, such as `players.gold`, is copied from the state in one piece."""

from __future__ import annotations

from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import Function, Instr, Op, holding
from rulewright.language.builtins import lists
from rulewright.language.definitions import definition_of

_PUSHES = holding(Op.PUSH)
_COPIED = definition_of(lists.copied_run)


def copy_slot_runs(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _PUSHES:
        return instr
    match instr:
        case Instr(
            op=Op.LET, args=[Instr(op=Op.LIST, args=[]), Instr(op=Op.SEQ, args=[loop, Instr(op=Op.GET) as last])]
        ):
            if last.data is instr.data and (run := _slots_pushed(loop, instr)):
                return Instr(
                    Op.LIBRARY, instr.type, [build.STATE, build.const(run.start), build.const(run.stop)], _COPIED
                )
    return instr.mapped(_visit)


def _slots_pushed(loop: Instr, listing: Instr) -> range | None:
    if loop.op is not Op.FOR or loop.args[0].op is not Op.CONST or not loop.args[0].data:
        return None
    values, body, slot = loop.args[0].data, loop.args[1], None
    match body:
        case Instr(
            op=Op.LET, args=[address, Instr(op=Op.PUSH, args=[Instr(op=Op.LOAD, args=[Instr(op=Op.GET) as named])])]
        ):
            slot, body = address if named.data is body.data else None, body.args[1]
        case Instr(op=Op.PUSH, args=[Instr(op=Op.LOAD, args=[address])]):
            slot = address
    match slot:
        case Instr(op=Op.ADD, args=[Instr(op=Op.CONST, data=base), Instr(op=Op.GET) as index]):
            is_run = isinstance(values[0], int) and values == list(range(values[0], values[0] + len(values)))
            if is_run and index.data is loop.data and body.data is listing.data:
                return range(base + values[0], base + values[0] + len(values))
    return None
