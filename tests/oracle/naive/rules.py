"""The rules around an effect, an action, a phase or a turn, and those that wait until things have settled."""

from contextlib import suppress
from functools import partial

from oracle.naive import endings, expressions, functions, steps
from oracle.naive.moves import Decision, Move
from oracle.naive.stops import Leaving
from rulewright.language.types import DUE
from rulewright.model import ir


def perform(world, target, body, handed, within):
    """An effect or an action. `handed` holds `me` and all that it takes or chooses."""
    with expressions.one_deeper(world):
        yield from fire(world, target, "before", handed, within)
        original = partial(steps.run, world, body, place=steps.Place(within))
        yield from replaced(world, world.reading.hooks(target, "instead_of"), original, within, handed)
        yield from fire(world, target, "after", handed, within)


def replaced(world, hooks, original, within, handed):
    """The last of the `instead_of` rules that applies, or else the original."""
    with suppress(Leaving):
        for at, hook in reversed(list(enumerate(hooks))):
            if expressions.holds(world, hook.condition, handed):
                place = steps.Place(within, partial(replaced, world, hooks[:at], original, within), hook.takes)
                yield from steps.run(world, hook.steps, dict(handed), place)
                return
        yield from original(dict(handed))


def fire(world, target, kind, handed, within):
    for hook in [] if within == steps.Within.SUPPOSING else world.reading.hooks(target, kind):
        if not expressions.holds(world, hook.condition, handed):
            continue
        if hook.when_settled:
            number = world.ruleset.waiting_hooks.index(hook)
            world.due.append((number, *(handed[local] for local in (ir.ME, *hook.takes))))
        else:
            place = steps.Place(steps.Within.RULE if within == steps.Within.PHASE else within)
            yield from steps.run(world, hook.steps, dict(handed), place)


def settle(world, me):
    """Run the waiting rules. Those that one causes run before the older ones."""
    waiting, world.due = world.due, []
    while ready := [due for due in waiting if expressions.holds(world, _hook(world, due).condition, _kept(world, due))]:
        chosen, different = min(ready, key=lambda due: due[0]), functions.distinct(ready)
        if world.ruleset.active_player_picks and world.active is not None and len(different) > 1:
            move = yield Decision(world.active, [Move("resolve", (due,)) for due in different], {"resolve": [DUE]})
            (chosen,) = move.values
        waiting.remove(chosen)
        with expressions.one_deeper(world):
            yield from steps.run(
                world, _hook(world, chosen).steps, _kept(world, chosen), steps.Place(steps.Within.RULE)
            )
            endings.test(world, me)
            yield from settle(world, me)


def _hook(world, due):
    return world.ruleset.waiting_hooks[due[0]]


def _kept(world, due):
    return dict(zip((ir.ME, *_hook(world, due).takes), due[1:], strict=True))
