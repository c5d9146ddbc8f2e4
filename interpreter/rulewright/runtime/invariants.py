"""Tests what a ruleset says must always hold at a decision: its invariants, and its counters' ranges."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.language.builtins import LIST, builtin
from rulewright.language.slots import Slots
from rulewright.language.types import FLAG, list_of
from rulewright.model import ir
from rulewright.model.ruleset import Counter, Invariant
from rulewright.problems import Problem, RuleError
from rulewright.runtime.evaluator import Evaluator


class Invariants:
    """Checks a state against them. `opening` gives the first table, as a counter may start outside its range."""

    def __init__(self, evaluator: Evaluator, opening: Callable[[], Slots]) -> None:
        self.evaluator, self.checked, self._opening = evaluator, evaluator.checked, opening
        ruleset = self.checked.ruleset
        self.ranged = [counter for counter in ruleset.counters if counter.range]
        tests = tuple(map(_as_one_test, ruleset.invariants.values()))
        self.all_tests = ir.Apply(ruleset.span, list_of(FLAG), LIST, tests) if tests else None

    def check(self, s: Slots) -> None:
        """Raise RuleError if one is broken."""
        for counter in self.ranged:
            self._check_range(s, counter)
        if self.all_tests and not all(self.evaluator.evaluate(self.all_tests, s)):
            for invariant in self.checked.ruleset.invariants.values():
                self._check_one(s, invariant)

    def _check_range(self, s: Slots, counter: Counter) -> None:
        opening = self._opening()
        for slot in counter.slots:
            if (value := s[slot]) not in (None, opening[slot]) and value not in counter.range:
                shown = self.checked.names.show(counter.type, value)
                message = f"`{counter.name}` is {shown}, which is outside its `range`."
                raise RuleError(Problem(counter.span, "broken-invariant", message, "Widen the range."))

    def _check_one(self, s: Slots, invariant: Invariant) -> None:
        evaluator, each = self.evaluator, invariant.each
        for item in evaluator.evaluate(each.among, s) if each else [None]:
            if not evaluator.evaluate(invariant.condition, s, {each.local: item} if each else {}):
                message = f"The invariant `{invariant.name}` should always hold, but here it doesn't."
                hint = f'It says: "{invariant.text}" ' * bool(invariant.text) + "Mend the rule that broke it."
                problem = Problem(invariant.condition.span, "broken-invariant", message, hint)
                values = [(each.local.name, self.checked.wording.value(s, each.local.type, item))] if each else []
                raise RuleError(problem, [f"phase `{self.checked.phase_name(s)}`"], values)


def _as_one_test(invariant: Invariant) -> ir.Expr:
    if not (each := invariant.each):
        return invariant.condition
    holds = ir.Each(invariant.span, list_of(FLAG), each.among, each.local, None, invariant.condition)
    return ir.Apply(invariant.span, FLAG, builtin("all"), (holds,))
