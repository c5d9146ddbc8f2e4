"""Checks the uses of counters that have bounds, or that are kept per two things."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.language import builtins, syntax
from rulewright.language.builtins import counters
from rulewright.language.definitions import definition_of
from rulewright.language.types import NUMBER, Type, list_of
from rulewright.model import ir
from rulewright.model.checking import Checking, unknown
from rulewright.model.fields import entry_of, field
from rulewright.model.names import Names, Scope
from rulewright.model.ruleset import Counter
from rulewright.problems import Span


def counter_of(names: Names, place: ir.Expr) -> Counter | None:
    """The counter that the expression reads, or reads an entry of."""
    match place:
        case ir.Apply() if is_entry(place):
            return counter_of(names, place.args[0])
        case ir.Read(address=ir.Address(name=name, index=index)):
            domain = names.domains.get(index.type) if index else None
            found = domain.members.get(name) if domain else names.values.get(name)
            return found if isinstance(found, Counter) else None
    return None


def is_entry(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Apply) and expr.function is builtins.ENTRY


def call(checker: Checking, tree: syntax.Call, scope: Scope) -> ir.Expr | None:
    """`town.rot(red)`, or None if what is called is no counter per two things."""
    target, names = tree.target, checker.names
    if not isinstance(target, syntax.Field):
        return None
    members = (domain.members.get(target.name.text) for domain in names.domains.values())
    if not any(isinstance(one, Counter) and one.type.per for one in members):
        return None
    base = checker.check(target.base, scope)
    if base.type.leaf.kind == "unknown":
        return unknown(tree.span)
    each = ir.Local("it", base.type.item)
    owner = ir.var(each, base.span) if base.type.kind == "list" else base
    entries = field(checker, owner, target.name, target.span)
    if entries.type.kind == "unknown" or not entries.type.per:
        return entries if entries.type.kind == "unknown" else None
    names.recorder.expression(target.span, scope, entries.type, None)
    second = names.types[entries.type.per]
    if len(tree.args) != 1 or tree.by:
        message = f"`{target.name.text}` has a value for each {second}, so it needs one in the brackets."
        checker.problems.error(tree.span, "wrong-arguments", message, f"Write `{target.span.text}({second})`.")
        return unknown(tree.span)
    entry = entry_of(entries, checker.want(tree.args[0], scope, second), tree.span)
    return entry if owner is base else ir.Each(tree.span, list_of(entry.type), base, each, None, entry)


def assignment(checker: Checking, place: ir.Expr, operator: str, given: ir.Expr, span: Span) -> ir.Assign:
    """`=`, `+=` or `-=` on a counter with bounds, or on an entry. The counter is read only once."""
    counter = counter_of(checker.names, place)
    assert counter
    bounds = [ir.Const(span, NUMBER, bound) for bound in (counter.low, counter.high)]
    target, *at = place.args if isinstance(place, ir.Apply) else (place,)
    assert isinstance(target, ir.Read)

    def apply(function: Callable[..., Any], type_: Type, *args: ir.Expr) -> ir.Expr:
        return checker.apply(definition_of(function), type_, span, *args)

    if operator == "=":
        check_bounds(checker, counter, given)
        value = apply(counters.held_within, NUMBER, given, *bounds) if counter.has_bounds else given
        return ir.Assign(span, target, apply(counters.with_entry, target.type, target, *at, value) if at else value)
    more = given if operator == "+=" else checker.apply(builtins.builtin("-", "number"), NUMBER, span, given)
    adding = counters.with_entry_added if at else counters.added_within
    return ir.Assign(span, target, apply(adding, target.type, target, *at, more, *bounds))


def check_bounds(checker: Checking, counter: Counter, given: ir.Expr) -> None:
    """A plain number that would not be kept is a slip."""
    values = (given.value if given.type.is_many else [given.value]) if isinstance(given, ir.Const) else []
    for value in values if counter.has_bounds else ():
        if counters.held_within(value, counter.low, counter.high) != value:
            is_low = counter.low is not None and value < counter.low
            bound = f"`min` of {counter.low}" if is_low else f"`max` of {counter.high}"
            message = f"`{counter.name}` can't be {value}, which is past its {bound}."
            checker.problems.error(given.span, "bad-value", message, "Change this number, or the bound.")
            return


def held_within(checker: Checking, counter: Counter, value: ir.Expr) -> ir.Expr:
    """For a value that a counter starts with."""
    check_bounds(checker, counter, value)
    if isinstance(value, ir.Const) or not counter.has_bounds:
        return value
    bounds = (ir.Const(value.span, NUMBER, bound) for bound in (counter.low, counter.high))
    return checker.apply(definition_of(counters.held_within), NUMBER, value.span, value, *bounds)
