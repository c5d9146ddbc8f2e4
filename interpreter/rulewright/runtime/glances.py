"""Works out what is only shown on the table, as one viewer may read it. Nothing that goes wrong in it stops a game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulewright import limits
from rulewright.language.slots import Slots
from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.problems import RuleError
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.texts import Disclosure

UNREADABLE = object()  # in place of a value that is secret, or can't be worked out
_MOST_FUEL = 20_000  # for one value
_SLOTS_COPIED_IN_A_STEP = 256
_ABSENT = "none-used"  # the fault of reckoning with what is not there


class Glances:
    """So many values, which share the fuel of one move.

    Each has an even share. From a common store, one that read a secret would tell it by what it left.
    """

    def __init__(self, evaluator: Evaluator, s: Slots, disclosure: Disclosure, values: int) -> None:
        self.evaluator, self.s, self.disclosure = evaluator, s, disclosure
        self._scratch = s[:]
        self.fuel = min(_MOST_FUEL, limits.STEPS // max(1, values) - len(s) // _SLOTS_COPIED_IN_A_STEP)

    def value(self, expr: ir.Expr, bound: Mapping[ir.Local, Any]) -> Any:
        """What is worked out from `none` is `none`."""
        if self.fuel <= 0:
            return UNREADABLE
        reads: list[int] = []
        try:
            value = self.evaluator.evaluate(expr, self.s, bound, reads, fuel=self.fuel, scratch=self._scratch)
            if isinstance(value, list):
                Allowance(self.fuel).put_in_words(value)
        except (RuleError, Fault) as fault:
            if not (isinstance(fault, RuleError) and fault.problem.code == _ABSENT):
                return UNREADABLE
            value = None
        return UNREADABLE if reads and self.disclosure.unread(expr, reads) else value
