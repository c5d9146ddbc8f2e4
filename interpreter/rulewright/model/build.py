"""Short ways to write the typed expressions and steps that a form of the language stands for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, TypeVar

from rulewright.language import builtins, slots
from rulewright.language.builtins import lists, numbers, picking
from rulewright.language.definitions import definition_of
from rulewright.language.types import FLAG, NUMBER, Type, list_of
from rulewright.model import ir
from rulewright.problems import NOWHERE

T = TypeVar("T")
NUMBERS = list_of(NUMBER)


def const(value: Any, type_: Type = NUMBER) -> ir.Const:
    return ir.Const(NOWHERE, type_, value)


def get(local: ir.Local) -> ir.Var:
    return ir.var(local, NOWHERE)


def put(target: ir.Local | ir.Read, value: ir.Expr) -> ir.Assign:
    return ir.Assign(NOWHERE, get(target) if isinstance(target, ir.Local) else target, value)


def op(body: Callable[..., Any], type_: Type, *args: ir.Expr) -> ir.Expr:
    """A built-in, named by its definition."""
    return ir.Apply(NOWHERE, type_, definition_of(body), args)


def listed(item: Type, items: Iterable[ir.Expr]) -> ir.Expr:
    args = tuple(items)
    return ir.Apply(NOWHERE, list_of(item), builtins.LIST, args) if args else const([], list_of(item))


def table(values: list[Any], type_: Type, index: ir.Expr) -> ir.Expr:
    return ir.Lookup(NOWHERE, type_, values, index)


def place(piece: ir.Expr) -> ir.Expr:
    """The slot of the zone that the piece is in."""
    return ir.Read(NOWHERE, NUMBER, ir.Address(NOWHERE, NUMBER, slots.WHERE, piece))


def equal(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    return op(numbers.equal, FLAG, left, right)


def unequal(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    return op(numbers.unequal, FLAG, left, right)


def exists(value: ir.Expr) -> ir.Expr:
    return unequal(value, const(None, value.type))


def negated(flag: ir.Expr) -> ir.Expr:
    return op(numbers.opposite, FLAG, flag)


def all_of(*flags: ir.Expr | None) -> ir.Expr:
    return _joined("and", [flag for flag in flags if flag]) or const(True, FLAG)


def any_of(*flags: ir.Expr) -> ir.Expr:
    return _joined("or", flags) or const(False, FLAG)


def _joined(operator: str, flags: Sequence[ir.Expr]) -> ir.Expr | None:
    return reduce(lambda left, right: ir.Logic(NOWHERE, FLAG, operator, left, right), flags) if flags else None


def added(*parts: ir.Expr) -> ir.Expr:
    return reduce(lambda left, right: op(numbers.add, NUMBER, left, right), parts) if parts else const(0)


def joined(*parts: ir.Expr) -> ir.Expr:
    return reduce(lambda left, right: op(lists.joined, left.type, left, right), parts)


def either(condition: ir.Expr, then: ir.Expr, otherwise: ir.Expr) -> ir.Expr:
    return ir.IfElse(NOWHERE, otherwise.type, condition, then, otherwise)


def letting(bindings: Sequence[tuple[ir.Local, ir.Expr]], body: ir.Expr) -> ir.Expr:
    for local, value in reversed(bindings):
        if local in body.free:
            body = ir.Let(NOWHERE, body.type, local, value, body)
    return body


def mapped(source: ir.Expr, item: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    local = ir.Local("", source.type.item)
    each = item(get(local))
    return ir.Each(NOWHERE, list_of(each.type), source, local, None, each)


def filtered(source: ir.Expr, test: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    local = ir.Local("", source.type.item)
    return ir.Each(NOWHERE, source.type, source, local, test(get(local)), get(local))


def count(items: ir.Expr) -> ir.Expr:
    return op(lists.count, NUMBER, items)


def some(items: ir.Expr) -> ir.Expr:
    """Whether the list has an item."""
    return op(lists.some, FLAG, items)


def any_true(flags: ir.Expr) -> ir.Expr:
    return op(lists.some_true, FLAG, flags)


def total(items: ir.Expr) -> ir.Expr:
    return op(lists.total_of, NUMBER, items)


def item_at(items: ir.Expr, at: ir.Expr | int) -> ir.Expr:
    """Counting from 1."""
    return op(picking.item_at, items.type.item, items, const(at) if isinstance(at, int) else at)


def one_to(last: ir.Expr) -> ir.Expr:
    return op(numbers.numbers, NUMBERS, const(1), last)


def is_among(item: ir.Expr, items: ir.Expr) -> ir.Expr:
    """The same as `in`, but a `where` is tested on that item alone."""
    match items:
        case ir.Each() if items.condition and ir.is_var(items.item, items.local):
            return all_of(is_among(item, items.source), letting([(items.local, item)], items.condition))
        case ir.Apply(function=builtins.FLAT, args=(ir.Each(condition=None) as each,)):
            return any_true(replace(each, span=NOWHERE, type=list_of(FLAG), item=is_among(item, each.item)))
        case ir.Apply(function=builtins.JOIN):
            return any_of(*(is_among(item, part) for part in items.args))
    return op(lists.is_in, FLAG, item, items)


def when(condition: ir.Expr, *steps: ir.Step, otherwise: ir.Steps = ()) -> ir.Steps:
    if isinstance(condition, ir.Const):
        return steps if condition.value else otherwise
    return (ir.If(NOWHERE, condition, steps, otherwise),) if steps or otherwise else ()


def invoke(effect: str, *args: ir.Expr) -> ir.Invoke:
    return ir.Invoke(NOWHERE, effect, get(ir.ME), args)


def switch(number: ir.Expr, cases: Sequence[tuple[int, T]], fork: Callable[[ir.Expr, T, T], T]) -> T:
    """The case for a number that is sure to have one, found by halving. The cases are in rising order."""
    if len(cases) == 1:
        return cases[0][1]
    half = len(cases) // 2
    below = op(numbers.less, FLAG, number, const(cases[half][0]))
    return fork(below, switch(number, cases[:half], fork), switch(number, cases[half:], fork))


def fork_steps(condition: ir.Expr, then: ir.Steps, otherwise: ir.Steps) -> ir.Steps:
    return (ir.If(NOWHERE, condition, then, otherwise),)


def locals_in(*parts: ir.Part | None) -> dict[ir.Local, None]:
    """Every local that is read or set anywhere inside, in order."""
    return dict.fromkeys(part.local for part in ir.walk(*parts) if isinstance(part, ir.Var))
