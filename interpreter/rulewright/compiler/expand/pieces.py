"""Expands the steps that handle pieces, each to a use of its definition."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.compiler.expand.context import Context
from rulewright.compiler.expand.expressions import value
from rulewright.compiler.expand.payments import paid
from rulewright.compiler.fuel import OPERATIONS_A_UNIT
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import const, get, seq
from rulewright.compiler.lir.nodes import Instr, Op, Variable
from rulewright.compiler.lir.types import INT, list_type
from rulewright.language.builtins import FLAT, pieces
from rulewright.language.definitions import definition_of
from rulewright.model import ir

_FACINGS = {None: pieces.AS_THE_ZONE_HAS_IT, True: pieces.FACE_UP, False: pieces.FACE_DOWN}
_HANDLING = 150  # simple operations, beside those for each piece


def handle_pieces(step: ir.Step, context: Context) -> Instr:
    def use(definition: Callable[..., object], moved: ir.Expr, *more: Instr) -> Instr:
        given, work = paid(moved, value(moved, context), definition_of(definition).work, context)
        return context.library(definition, [given, *more], step, work=_HANDLING + work)

    match step:
        case ir.Move():
            how = const(_FACINGS[step.face_up]), const(step.under)
            if zones := _whole_zones(step.pieces, context):
                moving = context.library(
                    pieces.move_zones, [zones, value(step.zone, context), *how], step, work=_HANDLING
                )
            elif step.pieces.type.is_many:
                moving = use(pieces.move_pieces, step.pieces, value(step.zone, context), *how, build.FALSE)
            else:
                moving = _move_piece(step, how, context)
            return seq(_for_copying(context), moving)
        case ir.Draw():
            return seq(_for_copying(context), _draw(step, context))
        case ir.Shuffle(piles=ir.Expr() as piles):
            args = [value(step.zone, context), value(piles, context)]
            return context.library(pieces.shuffle_piles, args, step, work=_HANDLING)
        case ir.Shuffle():
            return context.library(pieces.shuffle_zone, [value(step.zone, context)], step, work=_HANDLING)
        case ir.Turn():
            return use(pieces.turn_over, step.pieces, const(step.face_up))
        case ir.Show():
            to_all = not step.to.type.is_many
            return use(pieces.show, step.pieces, const([]) if to_all else value(step.to, context), const(to_all))
        case ir.Roll():
            return use(pieces.roll_pieces, step.dice)
    raise AssertionError(step)


def _for_copying(context: Context) -> Instr:
    """A zone's list is copied whenever it changes, which counts in a game of many pieces."""
    fuel = context.unit.layout.pieces // (2 * OPERATIONS_A_UNIT)
    return build.spend(const(fuel), context.at()) if fuel else build.SKIP


def _whole_zones(moved: ir.Expr, context: Context) -> Instr | None:
    """The zones, if the pieces are all that some zones hold."""
    match moved:
        case ir.Read() if ir.is_zone(moved):
            return Instr(Op.LIST, list_type(INT), [value(moved.address, context)])
        case ir.Apply(args=(ir.Each(condition=None, item=ir.Read(address=zone)) as each,)) if moved.function is FLAT:
            if each.source.type.item.kind == "zone" and ir.is_var(zone, each.local):
                return value(each.source, context)
    return None


def _in_zone(zone: ir.Expr, context: Context, body: Callable[[Instr], Instr]) -> Instr:
    """Names a zone, with the slots that it can be, so that a pass can tell what is fixed about it."""
    slot = value(zone, context)
    if build.is_steady(slot) or not isinstance(zone, ir.Address):
        return build.naming(slot, body)
    variable = Variable("zone", INT, values=context.unit.facts.names.zones[zone.name].slots, is_sure=True)
    return build.let(variable, slot, body(get(variable)))


def _move_piece(step: ir.Move, how: tuple[Instr, Instr], context: Context) -> Instr:
    def move(piece: Instr) -> Instr:
        return _in_zone(step.zone, context, lambda zone: context.library(pieces.move_piece, [piece, zone, *how], step))

    return build.naming(value(step.pieces, context), move, "piece")


def _draw(step: ir.Draw, context: Context) -> Instr:
    count, facing = value(step.count, context), const(_FACINGS[step.face_up])
    if build.is_const(count, 1) and not step.keep_as:

        def draw_from(source: Instr) -> Instr:
            return _in_zone(
                step.zone, context, lambda to: context.library(pieces.draw_piece, [source, to, facing], step)
            )

        return _in_zone(step.source, context, draw_from)
    args = [count, value(step.source, context), value(step.zone, context), facing]
    drawn = context.library(pieces.draw, args, step, work=2 * _HANDLING)
    return build.assign(context.assigned[step.keep_as], drawn) if step.keep_as else drawn
