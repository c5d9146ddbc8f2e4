"""Runs steps. Each function here is a generator, which yields a decision and is sent the move that was made."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from oracle.naive import asking, endings, expressions, functions, mixing, pieces, rules, turns
from oracle.naive.stops import Fault, Leaving, given
from rulewright.language import slots
from rulewright.model import ir


class Within(Enum):
    PHASE = auto()  # a phase's own steps and their effects: an offer is outermost, and `leave` acts at once
    RULE = auto()  # a rule outside any action: an offer is outermost, and `leave` waits
    ACTION = auto()
    SUPPOSING = auto()


class Place(NamedTuple):
    """Where steps run. In an `instead_of` rule, `original` runs what the rule stands in for."""

    within: Within
    original: Callable | None = None
    takes: tuple = ()


def run(world, steps, names, place):
    for step in steps:
        world.effort.spend()
        try:
            yield from _step(world, step, names, place)
        except Fault as fault:
            fault.place(step)
            raise


def stop_if_leaving(world, step, place):
    if world.leaving and place.within == Within.PHASE and world.reading.may_leave(step):
        raise Leaving


def _step(world, step, names, place):
    def value(expr):
        return expressions.value(world, expr, names)

    match step:
        case ir.Assign():
            _assign(world, step, names)
        case ir.Move():
            pieces.move(world, mixing.moved(world, step, names), value(step.zone), step.face_up, step.under)
        case ir.Draw():
            drawn = pieces.draw(world, value(step.count), value(step.source), value(step.zone), step.face_up)
            names[step.keep_as] = drawn
        case ir.Shuffle(piles=ir.Expr()):
            pieces.shuffle_piles(world, value(step.zone), value(step.piles))
        case ir.Shuffle():
            pieces.shuffle(world, value(step.zone))
        case ir.Turn():
            pieces.turn(world, value(step.pieces), step.face_up)
        case ir.Show():
            given(*value(step.pieces), *(value(step.to) or ()))
        case ir.Roll():
            pieces.roll(world, value(step.dice))
        case ir.Say():
            _say(world, step, names)
        case ir.TellFact():
            for part in filter(None, (step.to, step.question.source, step.at_least)):
                value(part)
        case ir.Hush():
            pass
        case ir.If():
            yield from run(world, step.then if value(step.condition) else step.otherwise, names, place)
        case ir.For():
            for item in mixing.gone_through(world, step.source, names):
                names[step.local] = item
                if step.until and value(step.until):
                    break
                yield from run(world, step.body, names, place)
        case ir.While():
            while value(step.condition):
                world.effort.spend(10)
                yield from run(world, step.body, names, place)
        case ir.Invoke():
            effect = world.ruleset.effects[step.effect]
            handed = dict(zip((ir.ME, *effect.takes), map(value, (step.me, *step.args)), strict=True))
            yield from rules.perform(world, step.effect, effect.steps, handed, place.within)
            stop_if_leaving(world, step, place)
        case ir.Proceed():
            me, args = value(step.me), [value(arg) for arg in step.args] or [names[local] for local in place.takes]
            yield from place.original({ir.ME: me, **dict(zip(place.takes, args, strict=True))})
            if world.leaving and place.within == Within.PHASE:
                raise Leaving
        case ir.Leave():
            turns.leave(world, step.phase)
            stop_if_leaving(world, step, place)
        case ir.End():
            endings.end(world, world.ruleset.endings[step.ending], value(step.me))
        case ir.Offer():
            yield from asking.offer(world, step, names, place)
        case ir.Ask():
            yield from asking.ask(world, step, names)
        case _:
            raise AssertionError(step)


def _say(world, step, names):
    if step.to:
        expressions.value(world, step.to, names)
    for hole in step.text.parts:
        try:
            expressions.value(world, hole, names)
        except Fault as fault:
            world.faults_if_told.append(fault)


def _assign(world, step, names):
    target, new = step.target, step.value
    if isinstance(target, ir.Var):
        names[target.local] = expressions.value(world, new, names)
        return
    if isinstance(new, ir.Apply) and new.args and new.args[0] is target:  # `+=` or `-=`
        slot = expressions.value(world, target.address, names)
        more = [expressions.value(world, arg, names) for arg in new.args[1:]]
        found = functions.apply(world, new.function, [world.memory[slot], *more])
    else:
        found = expressions.value(world, new, names)
        slot = expressions.value(world, target.address, names)
    if slot == slots.ORDER:
        turns.reorder(world, found)
    else:
        world.memory[slot] = found
