"""Works out single expressions in a state, from outside the flow."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from rulewright import limits
from rulewright.backends.python.failures import FAILURES
from rulewright.language.slots import ACTIVE, FUEL, OBSERVER, SEAT, WITNESS, Slots
from rulewright.model import ir
from rulewright.model.ruleset import Rating
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.compiled import CompiledGame, Probes

Bound = Mapping[ir.Local, Any]


def me_in(s: Slots) -> int | None:
    """Whom `me` means from outside the flow: the player who is asked, or else the one whose turn it is."""
    seat: int | None = s[SEAT]
    return s[ACTIVE] if seat is None else seat


class Evaluator:
    """Evaluates checked expressions, compiling each once. It changes no state, and a fault is a RuleError."""

    def __init__(self, compiled: CompiledGame) -> None:
        self.compiled, self.checked = compiled, compiled.checked

    def evaluate(
        self,
        expr: ir.Expr,
        s: Slots,
        bound: Bound | None = None,
        reads: list[int] | None = None,
        probes: Probes = frozenset(),
        allowance: Allowance | None = None,
        fuel: int | None = None,
        scratch: Slots | None = None,
    ) -> Any:
        """An expression's value. `reads` gathers the pieces whose faces it read, and its secret slots, negated.

        Each has all the fuel of a move, unless less is given. A caller that evaluates many gives an allowance to pay
        for what they use, and may give one copy of the slots as `scratch` for them all.
        """
        scratch = scratch or s[:]
        fuel = limits.STEPS if fuel is None else fuel
        scratch[FUEL], scratch[WITNESS] = fuel, None
        scratch[OBSERVER] = s[OBSERVER] if probes else reads
        values = bound if bound and ir.ME in bound else {ir.ME: me_in(s), **(bound or {})}
        function = self.compiled.compiler.expression(expr, reads is not None, probes)
        try:
            return function(scratch, *map(values.__getitem__, expr.free))
        except FAILURES as error:
            raise self.compiled.fault(error, s) from None
        finally:
            if allowance and scratch[FUEL] >= 0:
                allowance.copy(len(s))
                allowance.handle(fuel - scratch[FUEL])

    def rate(self, rating: Rating, s: Slots, player: int) -> int:
        return self.evaluate(rating.value, s, {rating.player: player}) or 0

    def rater(self, rating: Rating) -> Callable[[Slots], list[int]]:
        """A function that rates every seat at once. A search waits on it, so all that can be is done beforehand."""
        compiled = self.compiled
        function = compiled.compiler.expression(rating.value)
        # In a standing, `me` is the player too.
        arguments = [(seat,) * len(rating.value.free) for seat in range(self.checked.ruleset.seats)]

        def rate(s: Slots) -> list[int]:
            scratch = s[:]
            scratch[FUEL], scratch[WITNESS], scratch[OBSERVER] = limits.STEPS, None, None
            try:
                return [function(scratch, *given) or 0 for given in arguments]
            except FAILURES as error:
                raise compiled.fault(error, s) from None

        return rate
