"""Takes out the checks that can't fail: for `none`, for a place in a table, for a divisor of 0 and for overflow."""

from __future__ import annotations

from rulewright import limits
from rulewright.compiler.lir.nodes import FAULTS, Function, Instr, Op

_ARITHMETIC = (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD)
_ANY_NUMBER = -limits.NUMBER_MIN  # how far from 0 a value can be that has been checked already


def remove_checks(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & FAULTS:
        return instr
    if instr.op is Op.LET and not instr.data.is_mutable and _is_sure(instr.args[0]):
        instr.data.is_sure = True
    instr = instr.mapped(_visit)
    if instr.op is Op.BOUNDED and _largest(instr.args[0]) <= limits.NUMBER_MAX:
        return instr.args[0]
    return Instr(instr.op, instr.type, instr.args) if instr.location and _cannot_fail(instr) else instr


def _cannot_fail(instr: Instr) -> bool:
    if instr.op in (Op.ADD, Op.SUB, Op.MUL, Op.LT, Op.LE):
        return all(map(_is_sure, instr.args))
    if instr.op in (Op.DIV, Op.MOD):
        return _is_sure(instr.args[0]) and instr.args[1].op is Op.CONST and bool(instr.args[1].data)
    return instr.op is Op.ITEM and bool(_entries(instr)) and _is_sure(instr.args[1])


def _entries(look_up: Instr) -> list[object]:
    """All that a look-up in a table can give, if that is known and few."""
    table, index = look_up.args
    values = index.data.values if index.op is Op.GET else None
    is_within = table.op is Op.CONST and values and len(values) <= 400 and values.stop <= len(table.data)
    return table.data[values.start : values.stop] if values and is_within else []


def _is_sure(instr: Instr) -> bool:
    """Never to be `none`."""
    match instr.op:
        case Op.CONST:
            return instr.data is not None
        case Op.GET:
            return bool(instr.data.is_sure)
        case Op.ITEM:
            return bool(entries := _entries(instr)) and None not in entries
        case Op.IF:
            return all(map(_is_sure, instr.args[1:]))
    return instr.op in (*_ARITHMETIC, Op.LENGTH, Op.BOUNDED)


def _largest(number: Instr) -> int:
    """No value that it gives is further from 0. A running total could be anything."""
    sizes = [min(_largest(arg), _ANY_NUMBER) for arg in number.args] if number.op in (*_ARITHMETIC, Op.IF) else []
    match number.op:
        case Op.CONST:
            return abs(number.data or 0)
        case Op.GET if number.data.values:
            return int(number.data.values.stop)
        case Op.ITEM if entries := _entries(number):
            return max(abs(entry) if isinstance(entry, int) else 0 for entry in entries)
        case Op.LENGTH:
            return limits.MOVES
        case Op.ADD | Op.SUB:
            return sizes[0] + sizes[1]
        case Op.MUL:
            return sizes[0] * sizes[1]
        case Op.DIV:
            return sizes[0]
        case Op.MOD:
            return sizes[1]
        case Op.IF:
            return max(sizes[1:])
    return _ANY_NUMBER + 1
