"""Lists every legal move, with none merged."""

from typing import NamedTuple

from oracle.naive import expressions
from oracle.naive.reading import is_safe
from rulewright.model import ir


class Move(NamedTuple):
    action: str
    values: tuple  # its choices, and then what it takes


class Decision(NamedTuple):
    player: int
    moves: list[Move]
    types: dict  # by action, the types of its choices


def of_action(world, name, player, args, is_for_can=False):
    action = world.ruleset.actions[name]
    names = {ir.ME: player, **dict(zip(action.takes, args, strict=True))}
    for chosen in ways(world, action.choices, action.requirements, names, is_for_can):
        yield Move(name, (*chosen, *args))


def can(world, test, names):
    player = expressions.value(world, test.me, names)
    for offered in test.offered:
        args = [expressions.value(world, arg, names) for arg in offered.args]
        if any(of_action(world, offered.action, player, args, is_for_can=True)):
            return True
    return False


def ways(world, choices, requirements, names, is_for_can=False, made=0):
    """Each way to make the choices after the first `made`, and to meet the requirements."""
    requirements, to_make = list(requirements), [choice.local for choice in choices[made:]]
    while requirements and not any(local in requirements[0].condition.free for local in to_make):
        if not _is_met(world, requirements.pop(0).condition, choices, names):
            return
    if not to_make:
        yield tuple(names[choice.local] for choice in choices)
        return
    for item in expressions.items(world, choices[made].among, names, through_formulas=is_for_can):
        world.effort.spend()
        yield from ways(world, choices, requirements, names | {to_make[0]: item}, is_for_can, made + 1)


def _is_met(world, condition, choices, names):
    parts, used = _alternatives(condition), [choice.local for choice in choices if choice.local in condition.free]
    early = [part for part in parts if used and used[-1] not in part.free and is_safe(part)]
    return any(expressions.value(world, part, names) for part in (*early, *parts))


def _alternatives(condition):
    if isinstance(condition, ir.Logic) and condition.operator == "or":
        return _alternatives(condition.left) + _alternatives(condition.right)
    return [condition]
