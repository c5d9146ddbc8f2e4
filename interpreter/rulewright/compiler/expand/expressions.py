"""Expands expressions. docs/evaluation.md says which lists are gone through one item at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from rulewright import limits
from rulewright.compiler import hosts
from rulewright.compiler import lowered as low
from rulewright.compiler.expand.context import Context
from rulewright.compiler.expand.groups import narrowed
from rulewright.compiler.expand.payments import SHORT, paid, paid_once_made
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import SKIP, branch, const, get, naming, seq
from rulewright.compiler.lir.nodes import Instr, Op, Variable
from rulewright.compiler.lir.subset import Walk
from rulewright.compiler.lir.types import ANY, FLAG, INT, NOTHING, OBJECT, list_type, lowered_type
from rulewright.language import builtins, slots
from rulewright.language.builtins import lists
from rulewright.language.definitions import Items, definition_of
from rulewright.model import ir

Consumer = Callable[[Instr], Instr]  # what is done with an item
_IS_IN = definition_of(lists.is_in)
_SUPPOSING = 400  # simple operations, beside the copying of the state


def value(expr: ir.Expr, context: Context) -> Instr:
    unit = context.unit
    expr = unit.lowering.guarded(expr)
    type_ = lowered_type(expr.type)
    match expr:
        case ir.Const() if low.BY_PLACE in unit.probes:
            return const(expr.value, type_)
        case ir.Const():  # to find a piece by its name is to read its face
            return _seen(expr, const(expr.value, type_), context)
        case ir.Var():
            return context.local(expr.local)
        case ir.Lookup():
            is_named = low.BY_PLACE in unit.probes and unit.facts.is_named(expr.index)
            index = value(expr.index, context) if is_named else _face(expr.index, context)
            return build.item(const(expr.table, list_type(type_)), index, context.at(expr))
        case ir.Address(index=None):
            return const(expr.base)
        case ir.Address(index=ir.Expr() as index):
            return build.arithmetic(Op.ADD, const(expr.base), value(index, context), context.at(expr))
        case ir.Read():
            return _read(expr, context)
        case ir.Apply():
            return _apply(narrowed(expr, context), context)
        case ir.Logic():
            join = build.both if expr.operator == "and" else build.either
            return join(value(expr.left, context), value(expr.right, context))
        case ir.IfElse():
            return branch(*(value(part, context) for part in (expr.condition, expr.then, expr.otherwise)))
        case ir.StillIn() if not unit.layout.out:
            return value(expr.players, context)
        case ir.Each() | ir.StillIn():
            return _whole(expr, context)
        case ir.Let():
            unit.facts.drawn_from[expr.local] = expr.value
            return context.binding(expr.local, value(expr.value, context), lambda inner: value(expr.body, inner))
        case ir.Use():
            return context.call(unit.formula(expr), [value(arg, context) for arg in (expr.me, *expr.args)], expr)
        case ir.Can():
            return _can(expr, context)
        case ir.Supposing():
            return _supposing(expr, context)
        case low.Probe():
            return _probe(expr, context)
        case low.MakeRecord():
            return build.record(*(value(field, context) for field in expr.fields))
        case low.RecordField():
            return Instr(Op.FIELD, type_, [value(expr.record, context)], expr.at)
    raise AssertionError(expr)


def _read(expr: ir.Read, context: Context) -> Instr:
    slot = value(expr.address, context)
    if build.is_const(slot, slots.SEEK) and low.SEEKING not in context.unit.probes:
        return const(0)
    if expr.secret and context.unit.is_watching:
        slot = context.library(hosts.SEE_SLOT, [slot], type_=INT)
    return build.load(slot, lowered_type(expr.type))


def _face(expr: ir.Expr, context: Context) -> Instr:
    """A value that is about to be told apart from others, which for a piece means reading its face."""
    return value(expr, context) if expr.type.is_many else _seen(expr, value(expr, context), context)


def _seen(pieces: ir.Expr, instr: Instr, context: Context) -> Instr:
    if context.unit.is_watching and pieces.type.leaf.kind == "piece":
        return context.library(hosts.SEE, [instr], type_=instr.type)
    return instr


def _apply(expr: ir.Apply, context: Context) -> Instr:
    function, type_ = expr.function, lowered_type(expr.type)
    if function is builtins.LIST:
        return Instr(Op.LIST, type_, [value(arg, context) for arg in expr.args])
    reads_zones = context.unit.is_watching and low.BY_ITSELF not in context.unit.probes
    if function is _IS_IN and ir.is_zone(zone := expr.args[1]) and not reads_zones:
        return _is_in_zone(_face(expr.args[0], context), value(zone.address, context))
    if function is builtins.FLAT and context.unit.facts.longest(expr) <= SHORT:
        function = definition_of(lists.flat_short)
    args: list[Instr | Walk] = []
    work = 0
    for arg in expr.args:
        if function.walks and arg is expr.args[-1] and context.unit.facts.is_walked(arg, through_formulas=True):
            args.append(_walk_of(arg, context))
            continue
        given = _face(arg, context) if function.reads_faces else value(arg, context)
        if function.reads_faces and function.items is Items.REORDERED:
            given = _seen(arg, given, context)
        given, unpaid = paid(arg, given, function.work, context, function.is_shallow)
        args.append(given)
        work += unpaid
    if isinstance(expr, low.DistinctSets):
        chooser = value(expr.chooser, context) if expr.type.leaf.kind == "piece" else build.NONE
        function, args = hosts.DISTINCT_SETS, [*args, chooser, value(expr.earlier, context)]
    result = context.library(function, args, expr, NOTHING if expr.type == low.NOTHING else type_, work)
    if function.makes_long_lists:
        result = paid_once_made(expr, result, context)
    return Instr(Op.BOUNDED, INT, [result], None, context.at(expr)) if function.grows else result


def _is_in_zone(piece: Instr, zone: Instr) -> Instr:
    """Every piece knows its zone, so no list need be searched."""

    def test(piece: Instr, zone: Instr) -> Instr:
        where = build.load(build.arithmetic(Op.ADD, const(slots.WHERE), piece), INT)
        return build.both(build.negated(build.is_none(piece)), build.compare(Op.EQ, where, zone))

    return naming(piece, lambda piece: naming(zone, lambda zone: test(piece, zone)))


def _can(expr: ir.Can, context: Context) -> Instr:
    def tests(given: list[Instr]) -> Instr:
        calls = [context.call(context.unit.can(offered.action), given, expr) for offered in expr.offered]
        return reduce(build.either, calls) if calls else build.FALSE

    handed = (expr.me, *(expr.offered[0].args if expr.offered else ()))
    return build.naming_all([value(arg, context) for arg in handed], tests)


def _supposing(expr: ir.Supposing, context: Context) -> Instr:
    unit = context.unit
    work = _SUPPOSING + unit.lowering.ruleset.size // 2
    copy = context.library(hosts.SUPPOSE, [value(expr.effect.me, context)], expr, ANY, work)
    body = seq(unit.expand_steps(unit.lowering.supposed(expr), context), value(expr.value, context))
    return Instr(Op.SUPPOSE, body.type, [copy, body])


def _probe(probe: low.Probe, context: Context) -> Instr:
    probes = context.unit.probes
    found = value(probe.value, context) if probe.value else None
    if probe.kind not in probes:
        return found or SKIP
    shows_locals = low.LOCALS.kind in probes
    shown = Instr(Op.LIST, list_type(ANY), [context.local(local) for local in probe.shows if shows_locals])
    args = [const(probe), found or build.NONE, const(low.LOCALS if shows_locals else None, OBJECT), shown]
    return context.library(hosts.OBSERVE, args, type_=found.type if found else NOTHING)


# Lists


def _whole(expr: ir.Each | ir.StillIn, context: Context) -> Instr:
    found = Variable("list", lowered_type(expr.type), is_mutable=True)
    loop = _through(expr, context, False, lambda item: build.assign(found, item, Op.PUSH))
    return build.let(found, Instr(Op.LIST, found.type, []), seq(loop, get(found)))


def _walk_of(source: ir.Expr, context: Context) -> Walk:
    return Walk(lowered_type(source.type.item), lambda consume: walk(source, context, True, consume))


def walk(source: ir.Expr, context: Context, through_formulas: bool, consume: Consumer) -> Instr:
    """One loop over a list, and over all that it is made from item by item."""
    facts = context.unit.facts
    if facts.is_walked(source, through_formulas):
        assert isinstance(source, ir.Each | ir.StillIn | ir.Use)
        return _through(source, context, through_formulas, consume)
    return for_each(source, context, "item", lambda item: consume(get(item)))


def for_each(source: ir.Expr, context: Context, name: str, body: Callable[[Variable], Instr]) -> Instr:
    facts = context.unit.facts
    item = context.variable(name, source.type.item, is_sure=facts.holds_no_none(source))
    items = value(source, context)
    return build.for_each(item, items, body(item), min(facts.longest(source), limits.LIST_LENGTH), context.at())


def _through(
    source: ir.Each | ir.StillIn | ir.Use, context: Context, through_formulas: bool, consume: Consumer
) -> Instr:
    unit = context.unit
    if isinstance(source, ir.Use):
        params = (ir.ME, *unit.lowering.ruleset.formulas[source.formula].takes)

        def in_formula(given: list[Instr]) -> Instr:
            inner = context.inside(f"formula `{source.formula}`", context.at(source))
            inner = inner._replace(scope=dict(zip(params, given, strict=True)))
            return walk(unit.lowering.body_of(source), inner, True, consume)

        return build.naming_all([value(arg, context) for arg in (source.me, *source.args)], in_formula)
    if isinstance(source, ir.StillIn):

        def if_still_in(player: Instr) -> Instr:
            is_out = build.load(build.arithmetic(Op.ADD, const(unit.layout.out), player, context.at()), FLAG)
            return branch(build.negated(is_out), consume(player))

        return walk(source.players, context, through_formulas, lambda player: naming(player, if_still_in))

    def if_kept(inner: Context) -> Instr:
        condition = value(source.condition, inner) if source.condition else build.TRUE
        item = value(source.item, inner)
        if not ir.is_var(source.item, source.local):  # or lists of shared lists could be vast for nothing
            item, _ = paid(source.item, item, 2, inner)
        return branch(condition, consume(item))

    unit.facts.note_item(source.local, source.source)
    return walk(source.source, context, through_formulas, lambda item: context.binding(source.local, item, if_kept))
