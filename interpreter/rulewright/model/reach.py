"""What each part of a ruleset can lead to, through calls, offers and the rules that hook them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from rulewright.model import ir
from rulewright.model.ruleset import Hook, Ruleset

# A formula is a "formula", an action's moves are a "list", and steps are "run" or, with fewer rules, "supposed".
Key = tuple[str, str]


class Reach:
    """The ruleset's call graph."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.hooks: dict[str, list[Hook]] = {}
        for hook in ruleset.hooks:
            self.hooks.setdefault(hook.target, []).append(hook)
        self._parts: dict[Key, list[ir.Part]] = {}
        self._callees: dict[Key, list[Key]] = {}

    def parts(self, key: Key) -> list[ir.Part]:
        """Every expression and step of a definition and of the rules on it."""
        if key not in self._parts:
            kind, name = key
            ruleset = self.ruleset
            roots: list[ir.Part | None] = []
            if kind == "list":
                action = ruleset.actions[name]
                roots += [*action.choices, *(requirement.condition for requirement in action.requirements)]
            else:
                if kind == "formula":
                    roots.append(ruleset.formulas[name].value)
                elif definition := ruleset.effects.get(name) or ruleset.actions.get(name):
                    roots += definition.steps
                for hook in self.hooks.get(name, ()):
                    if kind != "supposed" or hook.kind == "instead_of":
                        roots += [hook.condition, hook.value, *hook.steps]
            self._parts[key] = list(ir.walk(*roots))
        return self._parts[key]

    def callees(self, key: Key) -> list[Key]:
        if key not in self._callees:
            self._callees[key] = list(dict.fromkeys(calls(self.parts(key), key[0] == "supposed")))
        return self._callees[key]

    def closure(self, keys: Iterable[Key]) -> list[Key]:
        found = dict.fromkeys(keys)
        queue = list(found)
        for key in queue:
            for callee in self.callees(key):
                if callee not in found:
                    found[callee] = None
                    queue.append(callee)
        return queue

    def reached(self, roots: Iterable[ir.Part | None]) -> list[ir.Part]:
        """Every part of the roots, and of anything that they lead to."""
        parts = list(ir.walk(*roots))
        for key in self.closure(calls(parts)):
            parts += self.parts(key)
        return parts

    def find(self, roots: Iterable[ir.Part | None], test: Callable[[ir.Part], bool]) -> ir.Part | None:
        return next(filter(test, self.reached(roots)), None)

    def is_circular(self, key: Key) -> bool:
        return key in self.closure(self.callees(key))


def calls(parts: list[ir.Part], supposed: bool = False) -> Iterator[Key]:
    suppositions = {part.effect for part in parts if isinstance(part, ir.Supposing)}
    for part in parts:
        if isinstance(part, ir.Use):
            yield "formula", part.formula
        elif isinstance(part, ir.Invoke):
            yield "supposed" if supposed or part in suppositions else "run", part.effect
        elif isinstance(part, ir.Offered):
            yield "list", part.action
        elif isinstance(part, ir.Offer):
            yield from (("run", offered.action) for offered in part.offered)


def all_roots(ruleset: Ruleset) -> Iterator[ir.Part | None]:
    """Every expression and step that is not inside another."""
    for action in ruleset.actions.values():
        yield from (*action.conditions, *action.steps)
    for hook in ruleset.hooks:
        yield from (hook.condition, hook.value, *hook.steps)
    for phase in ruleset.phases.values():
        yield from (phase.condition, *phase.steps)
        for loop in filter(None, (phase.repeat, phase.turns)):
            yield from vars(loop).values()
    for effect in ruleset.effects.values():
        yield from effect.steps
    yield from (formula.value for formula in ruleset.formulas.values())
    yield from (ending.value for ending in ruleset.endings.values())
    yield from looked_at(ruleset)


def looked_at(ruleset: Ruleset) -> Iterator[ir.Part | None]:
    """Those that are worked out outside the flow of play."""
    yield from (part for start in ruleset.starts for part in (start.value, start.is_mine))
    yield from (ending.when for ending in ruleset.endings.values())
    yield from (measure.value for measure in ruleset.measures.values())
    ratings = [ruleset.standing, *(persona.standing for persona in ruleset.personas.values())]
    yield from (rating.value for rating in ratings if rating)
    for invariant in ruleset.invariants.values():
        yield from (invariant.each, invariant.condition)
