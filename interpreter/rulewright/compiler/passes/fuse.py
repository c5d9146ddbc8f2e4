"""Loop fusion: a list that is built only to be gone through is not built, and each item is used as it is found."""

from __future__ import annotations

from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import BREAKS, EFFECTS, READS, WRITES, Function, Instr, Op, Variable, holding
from rulewright.compiler.lir.types import NOTHING
from rulewright.compiler.passes.inline import fits_at, nesting_of

_PUSHES = holding(Op.PUSH)


def fuse_loops(function: Function) -> Instr:
    return _visit(function.body, 0)


def built_by(items: Instr) -> tuple[Variable, Instr] | None:
    """The list's variable and the loop, if the list starts empty and one loop fills it."""
    match items:
        case Instr(
            op=Op.LET, args=[Instr(op=Op.LIST, args=[]), Instr(op=Op.SEQ, args=[loop, Instr(op=Op.GET) as last])]
        ):
            if loop.op is Op.FOR and last.data is items.data:
                return items.data, loop
    return None


def _visit(instr: Instr, depth: int) -> Instr:
    if not instr.bits & _PUSHES:
        return instr
    inner = depth + nesting_of(instr.op)
    instr = instr.mapped(lambda arg: _visit(arg, inner))
    fused = _fused(instr) if instr.op is Op.FOR else None
    return fused if fused and fits_at(depth, fused) else instr


def _fused(consumer: Instr) -> Instr | None:
    source, using = consumer.args
    if not (built := built_by(source)):
        if source.op not in (Op.LET, Op.KEEP) or not (inner := _fused(consumer.with_args([source.args[-1], using]))):
            return None
        return Instr(source.op, NOTHING, [*source.args[:-1], inner], source.data)
    items, producer = built
    if items in producer.args[0].free or not _may_take_turns(producer, using, items):
        return None
    body = _with_push_replaced(producer.args[1], items, consumer)
    return body and producer.with_args([producer.args[0], body])


def _may_take_turns(producer: Instr, using: Instr, items: Variable) -> bool:
    """Whether nothing could tell that the two loops' rounds are interleaved, or that the first is cut short."""
    making = producer.args[1]
    if making.bits & EFFECTS & ~READS or making.changed != {items}:
        return False
    return not (making.bits & READS and using.bits & WRITES) and using.changed.isdisjoint(producer.free)


def _with_push_replaced(instr: Instr, items: Variable, consumer: Instr) -> Instr | None:
    """The consumer's body goes where the item was added, if that is the list's only use."""
    places = [at for at, arg in enumerate(instr.args) if items in arg.free]
    if instr.op is Op.PUSH and not places:
        return build.let(consumer.data, instr.args[0], build.seq(consumer.args[1], build.SKIP))
    may_hold_it = instr.op in (Op.IF, Op.LET, Op.SEQ) or (instr.op is Op.FOR and not consumer.args[1].bits & BREAKS)
    if not may_hold_it or len(places) != 1:
        return None
    at = places[0]
    replaced = _with_push_replaced(instr.args[at], items, consumer)
    return replaced and instr.with_args([*instr.args[:at], replaced, *instr.args[at + 1 :]])
