"""Short ways to make instructions. They do no more than keep the tree tidy."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulewright.compiler.lir.nodes import Instr, Location, Op, Variable
from rulewright.compiler.lir.types import ANY, FLAG, INT, NOTHING, RECORD, LowType, shared_type, type_of

STATE = Instr(Op.STATE, ANY)
SKIP = Instr(Op.SEQ, NOTHING, [])
BREAK = Instr(Op.BREAK, NOTHING)
END = Instr(Op.END, NOTHING)


def const(value: Any, type_: LowType | None = None) -> Instr:
    return Instr(Op.CONST, type_ or type_of(value), [], value)


NONE, TRUE, FALSE = const(None), const(True), const(False)


def is_const(instr: Instr, value: Any) -> bool:
    return instr.op is Op.CONST and type(instr.data) is type(value) and instr.data == value


def get(variable: Variable) -> Instr:
    return Instr(Op.GET, variable.type, [], variable)


def assign(variable: Variable, value: Instr, op: Op = Op.SET) -> Instr:
    return Instr(op, NOTHING, [value], variable)


def let(variable: Variable, value: Instr, body: Instr) -> Instr:
    return Instr(Op.LET, body.type, [value, body], variable)


def is_steady(instr: Instr) -> bool:
    """Whether it can be written twice, and is sure to be the same both times."""
    return instr.is_atom and not (instr.op is Op.GET and instr.data.is_mutable)


def naming(value: Instr, body: Callable[[Instr], Instr], name: str = "") -> Instr:
    """The body, which may use the value any number of times, though it is worked out once."""
    if is_steady(value):
        return body(value)
    variable = Variable(name, value.type)
    return let(variable, value, body(get(variable)))


def naming_all(values: Sequence[Instr], body: Callable[[list[Instr]], Instr]) -> Instr:
    """The same for several values, which are worked out in order."""
    if not values:
        return body([])
    return naming(values[0], lambda first: naming_all(values[1:], lambda rest: body([first, *rest])))


def load(slot: int | Instr, type_: LowType) -> Instr:
    return Instr(Op.LOAD, type_, [const(slot) if isinstance(slot, int) else slot])


def store(slot: int | Instr, value: Instr) -> Instr:
    return Instr(Op.STORE, NOTHING, [value, const(slot) if isinstance(slot, int) else slot])


def arithmetic(op: Op, a: Instr, b: Instr, location: Location | None = None) -> Instr:
    return Instr(op, b.type if a.type is ANY else a.type, [a, b], None, location)


def compare(op: Op, a: Instr, b: Instr, location: Location | None = None) -> Instr:
    return Instr(op, FLAG, [a, b], None, None if op is Op.EQ else location)


def negated(flag: Instr) -> Instr:
    if flag.op is Op.CONST:
        return FALSE if flag.data else TRUE
    return flag.args[0] if flag.op is Op.NOT else Instr(Op.NOT, FLAG, [flag])


def is_none(value: Instr) -> Instr:
    return compare(Op.EQ, value, NONE)


def length(items: Instr) -> Instr:
    return Instr(Op.LENGTH, INT, [items])


def item(items: Instr, at: Instr, location: Location | None = None, type_: LowType | None = None) -> Instr:
    return Instr(Op.ITEM, type_ or items.type.item or ANY, [items, at], None, location)


def record(*fields: Instr) -> Instr:
    return Instr(Op.RECORD, RECORD, [*fields])


def branch(condition: Instr, then: Instr, otherwise: Instr = SKIP) -> Instr:
    if condition.op is Op.CONST:
        return then if condition.data else otherwise
    type_ = NOTHING if NOTHING in (then.type, otherwise.type) else shared_type(then.type, otherwise.type) or NOTHING
    return Instr(Op.IF, type_, [condition, then, otherwise])


def both(a: Instr, b: Instr) -> Instr:
    return branch(a, b, FALSE)


def either(a: Instr, b: Instr) -> Instr:
    return branch(a, TRUE, b)


def seq(*instrs: Instr) -> Instr:
    flat: list[Instr] = []
    for instr in instrs:
        flat += instr.args if instr.op is Op.SEQ else [instr]
    type_ = instrs[-1].type if instrs else NOTHING
    return flat[0] if len(flat) == 1 and flat[0].type == type_ else Instr(Op.SEQ, type_, flat)


def is_skip(instr: Instr) -> bool:
    return instr.op is Op.SEQ and not instr.args


def for_each(variable: Variable, items: Instr, body: Instr, most: int, location: Location | None) -> Instr:
    return Instr(Op.FOR, NOTHING, [items, body], variable, location, most)


def returning(value: Instr) -> Instr:
    return Instr(Op.RETURN, NOTHING, [value])


def spend(fuel: Instr, location: Location | None) -> Instr:
    return Instr(Op.SPEND, NOTHING, [fuel], None, location)
