"""Common subexpressions: a function that changes nothing works out each loop that it has in several places once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator

from rulewright.compiler.lir.nodes import EFFECTS, FAULTS, READS, WRITES, Function, Instr, Op, Variable, holding
from rulewright.compiler.lir.types import NOTHING

_LOOPS = holding(Op.FOR)
_BARRED = EFFECTS & ~(READS | FAULTS) | holding(Op.SUPPOSE)  # if it faults, it does so where it is first needed
_LARGEST = 200  # instructions


def share_common_loops(function: Function) -> Instr:
    body = function.body
    if body.bits & WRITES:
        return body
    steady = frozenset(function.params) - body.changed
    found = [(instr, _shape(instr, {})) for instr in _candidates(body, steady)]
    counts = Counter(shape for _, shape in found)
    shapes = {instr: shape for instr, shape in found if counts[shape] > 1}
    kept: dict[Hashable, Variable] = {}

    def visit(instr: Instr, shared_already: int) -> Instr:
        """A part of what is shared is kept on its own only if it comes in more places than the whole."""
        if not instr.bits & _LOOPS or instr.op is Op.SUPPOSE:
            return instr
        places = counts[shapes.get(instr)]
        inner = instr.mapped(lambda arg: visit(arg, max(places, shared_already)))
        if places <= shared_already:
            return inner
        return Instr(Op.ONCE, instr.type, [inner], kept.setdefault(shapes[instr], Variable("kept", instr.type)))

    return Instr(Op.KEEP, body.type, [visit(body, 1)], list(kept.values())) if shapes else body


def _candidates(instr: Instr, steady: frozenset[Variable]) -> Iterator[Instr]:
    """The values that take a loop, and are the same wherever in the function they are worked out."""
    if instr.bits & _LOOPS and instr.op is not Op.SUPPOSE:
        if instr.type is not NOTHING and instr.size <= _LARGEST and not instr.bits & _BARRED and instr.free <= steady:
            yield instr
        for arg in instr.args:
            yield from _candidates(arg, steady)


def _shape(instr: Instr, numbers: dict[Variable, int]) -> Hashable:
    """Equal for two that differ only in their own variables, and in where they were written."""
    for variable in instr.bound:
        numbers[variable] = len(numbers)
    data = instr.data
    if instr.op is Op.CONST:
        data = (type(data), data) if data is None or isinstance(data, int) else id(data)
    elif instr.op is Op.KEEP:
        data = len(data)
    elif isinstance(data, Variable):
        data = numbers.get(data, data)
    return instr.op, instr.type, data, *(_shape(arg, numbers) for arg in instr.args)
