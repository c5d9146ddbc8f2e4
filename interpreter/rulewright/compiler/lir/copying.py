"""Copies code, and follows a location in copied code back to the rules."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rulewright.compiler.lir.build import get
from rulewright.compiler.lir.nodes import CHANGING, Inlining, Instr, Location, Op, Variable
from rulewright.model import ir
from rulewright.problems import Span

_NAMING = (Op.GET, Op.ONCE, Op.LET, Op.FOR, *CHANGING)


def copied(
    body: Instr, own: Iterable[Variable], title: str = "", call: Location | None = None
) -> tuple[Instr, Inlining]:
    """A copy with variables of its own: for those that it binds, and for those given."""
    inlining = Inlining(title, call, {variable: _fresh(variable) for variable in own})
    renamed = inlining.renamed

    def copy(instr: Instr) -> Instr:
        if instr.op is Op.CONST:
            return instr
        for variable in instr.bound:
            renamed[variable] = _fresh(variable)
        data, location = instr.data, instr.location
        if instr.op in _NAMING:
            data = renamed.get(data, data)
        elif instr.op is Op.KEEP:
            data = [renamed[variable] for variable in data]
        if location:
            location = Location(location.span, location.part, location.scope, (*location.inlinings, inlining))
        return Instr(instr.op, instr.type, [copy(arg) for arg in instr.args], data, location, instr.weight)

    return copy(body), inlining


def _fresh(variable: Variable) -> Variable:
    return Variable(variable.name, variable.type, variable.is_mutable, variable.values, variable.is_sure)


class Activation(NamedTuple):
    """One of the calls that a location is inside, whether or not it has been copied into its caller."""

    title: str
    span: Span
    values: dict[ir.Local, Instr]  # each a constant or a variable


def activations(location: Location, title: str) -> list[Activation]:
    """Outermost first. `title` is that of the function in which the location now is."""
    found = [Activation(title, location.span, location.scope)]
    for inlining in location.inlinings:
        found = [_renamed(one, inlining.renamed) for one in found]
        if inlining.call:
            found = [*activations(inlining.call, title), found[0]._replace(title=inlining.title), *found[1:]]
    return [_renamed(one, {}) for one in found]


def _renamed(activation: Activation, renamed: dict[Variable, Variable]) -> Activation:
    def now(value: Instr) -> Instr:
        while value.op is Op.GET and value.data not in renamed and value.data.alias:
            value = value.data.alias
        return get(renamed[value.data]) if value.op is Op.GET and value.data in renamed else value

    return activation._replace(values={local: now(value) for local, value in activation.values.items()})
