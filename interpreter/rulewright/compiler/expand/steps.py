"""Expands lowered steps, and the jumps between blocks."""

from __future__ import annotations

from rulewright.compiler import hosts
from rulewright.compiler import lowered as low
from rulewright.compiler.expand.context import Context
from rulewright.compiler.expand.expressions import for_each, value
from rulewright.compiler.expand.pieces import handle_pieces
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import SKIP, branch, const, get, seq, store
from rulewright.compiler.lir.nodes import Instr, Op
from rulewright.compiler.lir.types import ANY, NOTHING, OBJECT, list_type
from rulewright.language import slots
from rulewright.language.builtins import flow
from rulewright.model import ir
from rulewright.problems import NOWHERE


def expand_steps(steps: ir.Steps, context: Context) -> Instr:
    done, outer = [], context.span
    for step in steps:
        context = context._replace(span=outer if step.span is NOWHERE else step.span)
        done.append(_step(step, context))
        if (local := local_set_by(step)) and local not in context.scope:
            context = context.knowing(local, get(context.assigned[local]))
    return seq(*done, SKIP)


def local_set_by(step: ir.Part) -> ir.Local | None:
    match step:
        case ir.Assign(target=ir.Var(local=local)) | ir.Draw(keep_as=ir.Local() as local):
            return local
    return None


def _step(step: ir.Step, context: Context) -> Instr:
    match step:
        case ir.Assign(target=ir.Var(local=local)):
            return build.assign(context.assigned[local], value(step.value, context))
        case ir.Assign(target=ir.Read(address=address)):
            found, slot = value(step.value, context), value(address, context)
            is_unused = build.is_const(slot, slots.SEEK) and low.SEEKING not in context.unit.probes
            return SKIP if is_unused else store(slot, found)
        case low.Fill():
            values = const([step.value] * len(step.slots), list_type(ANY))
            return context.library(flow.fill, [const(step.slots.start), values], work=len(step.slots) // 2)
        case low.Do():
            return value(step.operation, context)
        case low.Finish():
            outcome = value(step.outcome, context) if step.outcome else const([])
            return seq(context.library(flow.finish, [const(step.ending), outcome], step), build.END)
        case ir.If():
            ways = (expand_steps(steps, context) for steps in (step.then, step.otherwise))
            return branch(value(step.condition, context), *ways)
        case ir.For():
            return for_each(
                step.source,
                context,
                step.local.name,
                lambda item: expand_steps(step.body, context.knowing(step.local, get(item))),
            )
        case low.Loop():
            return Instr(Op.LOOP, NOTHING, [expand_steps(step.body, context)], None, context.at())
        case low.Break():
            return build.BREAK
        case low.Return():
            return build.returning(context.caller or SKIP)
        case low.Goto():
            return Instr(
                Op.JUMP, NOTHING, _held_by(step.block, context), context.unit.block(step.block), None, step.is_rare
            )
        case low.CallRoutine():
            return _call(step, context)
        case low.Decide(then=low.Block() as block):
            return _decide(step.site, block, context)
        case ir.Hush():
            return _tell("hush", [const(step.begins)], context)
        case low.Tell():
            return _tell(step.method, [value(arg, context) for arg in step.args], context)
        case ir.Say():
            return _say(step, context)
        case ir.TellFact():
            return _tell_fact(step, context)
    return handle_pieces(step, context)


def _tell(method: str, told: list[Instr], context: Context) -> Instr:
    is_watched = build.negated(build.is_none(build.load(slots.WITNESS, OBJECT)))
    return branch(is_watched, context.library(hosts.TELL, [const(method), *told], type_=NOTHING))


def _say(step: ir.Say, context: Context) -> Instr:
    """Its hearers are worked out even when nobody watches, so that a fault there is the same either way."""
    values = Instr(Op.LIST, list_type(ANY), [context.local(local) for local in step.text.free])
    hearers = value(step.to, context) if step.to else build.NONE
    return build.naming(hearers, lambda to: _tell("say", [const(step.text), values, to], context))


def _tell_fact(step: ir.TellFact, context: Context) -> Instr:
    """Only the witness asks the question. All else is worked out whether or not anybody watches."""
    values = Instr(Op.LIST, list_type(ANY), [context.local(local) for local in step.given])

    def told(parts: list[ir.Expr | None], found: list[Instr]) -> Instr:
        if not parts:
            return _tell("tell", [const(step), values, *found], context)
        first = value(parts[0], context) if parts[0] else build.NONE
        return build.naming(first, lambda named: told(parts[1:], [*found, named]))

    return told([step.to, step.question.source, step.at_least], [])


def _held_by(block: low.Block, context: Context) -> list[Instr]:
    assert context.caller
    return [context.caller, *map(context.local, block.saved)]


def _frame(block: low.Block, context: Context) -> Instr:
    context.unit.block(block)
    return build.record(const(block.number), *_held_by(block, context))


def _call(step: low.CallRoutine, context: Context) -> Instr:
    function, args = context.unit.routine(step.routine), [value(arg, context) for arg in step.args]
    if not function.waits:
        return context.call(function, args, step)
    onward = _frame(step.then, context) if step.then else context.caller
    assert onward
    return build.returning(context.call(function, [onward, *args], step))


def _decide(site: low.Site, block: low.Block, context: Context) -> Instr:
    me = context.local(site.me)

    def keep(moves: Instr) -> Instr:
        is_stuck = build.compare(Op.EQ, build.length(moves), const(0))
        return seq(store(slots.MOVES, moves), branch(is_stuck, context.library(hosts.STUCK, [], type_=NOTHING)))

    return seq(
        context.library(flow.check_asked, [me]),
        store(slots.FRAME, _frame(block, context)),
        store(slots.SEAT, me),
        build.naming(context.call(context.unit.lister(block), _held_by(block, context)[1:]), keep, "moves"),
        build.returning(build.NONE),
    )
