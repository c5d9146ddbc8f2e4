"""`x in zone.field` asks a table for the pieces that have that value, and not each piece for its value."""

from __future__ import annotations

from typing import Any

from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import Function, Instr, Op, holding
from rulewright.compiler.lir.types import FLAG
from rulewright.language.builtins import lists
from rulewright.language.definitions import definition_of

_BREAKS = holding(Op.BREAK)
_MOST_PIECES = 400
_HAS_ANY = definition_of(lists.has_any)


def look_up_membership(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _BREAKS:
        return instr
    match instr:
        case Instr(
            op=Op.LET, args=[Instr(op=Op.CONST, data=False), Instr(op=Op.SEQ, args=[loop, Instr(op=Op.GET) as last])]
        ):
            if loop.op is Op.FOR and last.data is instr.data and (found := _search(loop, instr)):
                return found
    return instr.mapped(_visit)


def _search(loop: Instr, flag: Instr) -> Instr | None:
    match loop.args[1]:
        case Instr(
            op=Op.IF, args=[test, Instr(op=Op.SEQ, args=[Instr(op=Op.SET) as found, Instr(op=Op.BREAK)]), other]
        ):
            if found.data is flag.data and build.is_const(found.args[0], True) and build.is_skip(other):
                return _by_table(loop, test)
    return None


def _by_table(loop: Instr, test: Instr) -> Instr | None:
    look_up, sought = test.args if test.op is Op.EQ else (test, build.TRUE)
    piece = loop.data
    match look_up:
        case Instr(op=Op.ITEM, location=None, args=[Instr(op=Op.CONST, data=table), Instr(op=Op.GET) as index]):
            is_plain = sought.is_atom and piece not in sought.free and not look_up.type.item
            if is_plain and index.data is piece and piece.values and len(piece.values) <= _MOST_PIECES:
                having: dict[Any, set[int]] = {}
                for value in piece.values:
                    having.setdefault(table[value], set()).add(value)
                args = [loop.args[0], build.const(table), sought, build.const(having)]
                return Instr(Op.LIBRARY, FLAG, args, _HAS_ANY, None, loop.weight)
    return None
