"""Which code is quicker to run needlessly than to jump over, as a processor can't foresee a random game."""

from __future__ import annotations

from rulewright.compiler.lir.nodes import Instr, Op
from rulewright.compiler.lir.types import FLAG

_LARGEST = 16  # instructions
_PURE = {Op.ADD, Op.SUB, Op.MUL, Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR, Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.LENGTH}
_PURE |= {Op.EQ, Op.LT, Op.LE, Op.NOT, Op.IF}


def is_harmless(instr: Instr) -> bool:
    """Whether it is cheap, and can't fail even where what guards it doesn't hold."""
    if instr.is_atom:
        return True
    if instr.location or instr.size > _LARGEST:
        return False
    if instr.op is Op.LOAD:
        slot = instr.args[0]
        return all(map(_is_in_range, slot.args)) if slot.op is Op.ADD and not slot.location else _is_in_range(slot)
    if instr.op is Op.ITEM:
        return instr.args[0].op is Op.CONST and instr.args[1].op is Op.GET and _is_in_range(instr.args[1])
    return instr.op in _PURE and all(map(is_harmless, instr.args))


def is_branchless(flag: Instr) -> bool:
    """For an `and` or an `or`: whether to work out both sides."""
    return flag.op is Op.IF and flag.type is FLAG and is_harmless(flag)


def _is_in_range(index: Instr) -> bool:
    if index.op is Op.CONST:
        return isinstance(index.data, int) and index.data >= 0
    return index.op is Op.GET and bool(index.data.is_sure and index.data.values)
