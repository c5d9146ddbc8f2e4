"""Tracks, through a game that keeps a log, what each viewer couldn't follow on the way to a `show ... to`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import or_
from typing import Any

from rulewright.language.slots import CHANCE, FUEL, MIXES, OBSERVER, WITNESS, Slots
from rulewright.model import ir
from rulewright.model.taint import LEFT, Spread
from rulewright.problems import RuleError
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.texts import SECRET, Disclosure

# By viewer, the pieces whose faces went into something unseen by them, or SECRET if it was more than faces.
Taint = tuple[int, ...]


class TaintTracker:
    """Carries out the ruleset's taint plan: for each tracked value, the secrets that went into it, by viewer."""

    def __init__(
        self,
        evaluator: Evaluator,
        carried: dict[int, Taint],
        disclosure: Callable[[Slots, int], Disclosure],
        allowance: Allowance,
    ) -> None:
        self.evaluator, self.compiled, self.disclosure = evaluator, evaluator.compiled, disclosure
        self.plan, self.referee = self.compiled.lowering.taint_plan, evaluator.checked.table.referee
        self.viewers = range(self.referee + 1)
        self.clean: Taint = (0,) * len(self.viewers)
        self._taints, self._allowance = dict(carried), allowance

    def spread(self, s: Slots, spread: Spread, values: Sequence[Any]) -> None:
        bound = dict(zip(spread.free, values, strict=True))
        self._allowance.spend(1 + len(spread.inherits) + len(spread.reads) + len(spread.adds_to))
        taint = self.clean
        for other in (*map(self._of, spread.inherits), *(self._read(s, expr, bound) for expr in spread.reads)):
            taint = self._joined(taint, other)
        for key in spread.sets:
            self._taints[key] = taint
        for key in spread.adds_to:
            self._taints[key] = self._joined(taint, self._of(key))

    def _joined(self, one: Taint, other: Taint) -> Taint:
        return one if other == self.clean else tuple(map(or_, one, other))

    def _of(self, key: int) -> Taint:
        return self._taints.get(key, self.clean)

    def _read(self, s: Slots, expr: ir.Expr, bound: dict[ir.Local, Any]) -> Taint:
        reads: list[int] = []
        # To put these back is quicker than to copy a large state. The expression may use chance.
        held = s[FUEL], s[WITNESS], s[OBSERVER], s[CHANCE], s[MIXES]
        try:
            self.evaluator.evaluate(expr, s, bound, reads, allowance=self._allowance, scratch=s)
        except RuleError:
            return self._secret_from(None)  # if the rules do work it out, they will meet the fault themselves
        finally:
            s[FUEL], s[WITNESS], s[OBSERVER], s[CHANCE], s[MIXES] = held
        self._allowance.handle(len(reads) * len(self.viewers))
        return tuple(self.disclosure(s, viewer).unread(expr, reads) for viewer in self.viewers) if reads else self.clean

    def _secret_from(self, chooser: int | None) -> Taint:
        return tuple(0 if viewer in (chooser, self.referee) else SECRET for viewer in self.viewers)

    def chose(self, player: int, move: tuple[Any, ...]) -> None:
        action = self.compiled.actions[move[0]]
        for key in self.plan.cleared_by(action.name):
            self._taints.pop(key, None)
        for choice in action.choices:
            if (chosen := self.plan.key_of(choice.local)) is not None:
                self._taints[chosen] = self._secret_from(player) if choice.secret else self.clean

    def take(self, key: int) -> Taint:
        return self._taints.pop(key, self.clean)

    def to_carry(self, seen: Sequence[int]) -> dict[int, Taint]:
        """For the next move. A face that didn't show in this one may be shuffled away before it does."""
        self._taints.pop(LEFT, None)
        left = {
            key: tuple(SECRET if unread & ~shown else 0 for unread, shown in zip(taint, seen, strict=True))
            for key, taint in self._taints.items()
            if any(taint)
        }
        return {key: taint for key, taint in left.items() if any(taint)}
