"""Works a `standing` out for every seat at once. A search waits on this, so all that can be is done beforehand."""

from __future__ import annotations

from collections.abc import Callable

from rulewright import limits
from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.model.ruleset import Rating
from rulewright.runtime.engine import Engine
from rulewright.runtime.faults import FAILURES


def rater(engine: Engine, standing: Rating) -> Callable[[Slots], list[int]]:
    function = engine.compiler.expression(standing.value)
    seats = range(engine.ruleset.seats)
    # In a standing, `me` is the player too.
    arguments = [(seat,) * len(standing.value.free) for seat in seats]

    def rate(s: Slots) -> list[int]:
        scratch = s[:]
        scratch[slots.FUEL], scratch[slots.WITNESS], scratch[slots.OBSERVER] = limits.STEPS, None, None
        try:
            return [function(scratch, *given) or 0 for given in arguments]
        except FAILURES as error:
            raise engine.fault(error, s) from None

    return rate
