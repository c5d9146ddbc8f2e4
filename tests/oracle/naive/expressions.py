"""Works out expressions. `names` holds the value of each local in scope."""

from contextlib import contextmanager

from oracle.naive import functions, moves, steps
from oracle.naive.stops import Fault, Undecided, given
from rulewright.language.types import FLAG
from rulewright.model import ir

_NOBODY = object()  # whoever's turn it is when it is nobody's: it equals nothing
_DEEPEST = 30


@contextmanager
def one_deeper(world):
    world.depth += 1
    if world.depth > _DEEPEST:
        raise Undecided
    try:
        yield
    finally:
        world.depth -= 1


def value(world, expr, names):
    try:
        found = _value(world, expr, names)
    except Fault as fault:
        fault.place(expr)
        raise
    world.effort.spend(1 + (len(found) // 4 if isinstance(found, list) else 0))
    return found


def _value(world, expr, names):
    match expr:
        case ir.Const():
            return expr.value
        case ir.Var():
            return names[expr.local]
        case ir.Lookup():
            given(index := value(world, expr.index, names))
            return expr.table[index]
        case ir.Address():
            given(index := value(world, expr.index, names) if expr.index else 0)
            return expr.base + index
        case ir.Read():
            return world.memory[value(world, expr.address, names)]
        case ir.Apply():
            return _apply(world, expr, names)
        case ir.Logic(operator="and"):
            return value(world, expr.left, names) and value(world, expr.right, names)
        case ir.Logic():
            return value(world, expr.left, names) or value(world, expr.right, names)
        case ir.IfElse():
            return value(world, expr.then if value(world, expr.condition, names) else expr.otherwise, names)
        case ir.Each():
            return list(_each(world, expr, names, through_formulas=False, needs_items=True))
        case ir.Let():
            return value(world, expr.body, names | {expr.local: value(world, expr.value, names)})
        case ir.StillIn():
            return [player for player in value(world, expr.players, names) if not world.is_out(player)]
        case ir.Use():
            handed = _handed(world, expr, names)
            with one_deeper(world):
                return _adjusted(world, expr.formula, world.reading.hooks(expr.formula, "adjusts"), handed)
        case ir.Can():
            return moves.can(world, expr, names)
        case ir.Supposing():
            supposed = world.supposed(value(world, expr.effect.me, names))
            decisions = list(steps.run(supposed, [expr.effect], names, steps.Place(steps.Within.SUPPOSING)))
            assert not decisions
            return value(supposed, expr.value, names)
    raise AssertionError(expr)


def _apply(world, call, names):
    name = call.function.name
    if name in functions.ONE_AT_A_TIME and (name, len(call.args)) != ("count", 2):
        *sought, source = call.args
        args = [value(world, arg, names) for arg in sought]
        needs_items = name not in ("count", "some", "empty") or source.type.item == FLAG
        args.append(items(world, source, names, through_formulas=True, needs_items=needs_items))
    else:
        args = [value(world, arg, names) for arg in call.args]
    if None in args and (at := world.reading.turn_operand(call)) is not None and args[at] is None:
        args[at] = _NOBODY
    return functions.apply(world, call.function, args)


def items(world, source, names, through_formulas, needs_items=True):
    """The items of a list, made one at a time where docs/evaluation.md says so."""
    reading = world.reading
    if isinstance(source, ir.Each) and not (reading.uses_chance(source.condition) or reading.uses_chance(source.item)):
        return _each(world, source, names, through_formulas, needs_items)
    if isinstance(source, ir.Use) and through_formulas and reading.is_just_a_list(source.formula):
        body = world.ruleset.formulas[source.formula].value
        return items(world, body, _handed(world, source, names), through_formulas, needs_items)
    return iter(value(world, source, names))


def _each(world, each, names, through_formulas, needs_items):
    for item in items(world, each.source, names, through_formulas):
        world.effort.spend()
        inside = names | {each.local: item}
        if each.condition is None or value(world, each.condition, inside):
            yield value(world, each.item, inside) if needs_items else None


def _handed(world, use, names):
    takes = ir.ME, *world.ruleset.formulas[use.formula].takes
    return dict(zip(takes, [value(world, arg, names) for arg in (use.me, *use.args)], strict=True))


def _adjusted(world, formula, hooks, names):
    if not hooks:
        return value(world, world.ruleset.formulas[formula].value, names)
    *earlier, hook = hooks
    if any(hook.so_far in part.free for part in (hook.condition, hook.value) if part):
        names = names | {hook.so_far: _adjusted(world, formula, earlier, names)}
        return value(world, hook.value, names) if holds(world, hook.condition, names) else names[hook.so_far]
    if holds(world, hook.condition, names):
        return value(world, hook.value, names)
    return _adjusted(world, formula, earlier, names)


def holds(world, condition, names):
    """Whether a condition holds. One that is left out does."""
    return condition is None or value(world, condition, names)
