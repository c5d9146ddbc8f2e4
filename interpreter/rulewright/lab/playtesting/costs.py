"""Which field of a component is its cost, and which actions do the same kind of thing."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.language.types import NUMBER
from rulewright.model import ir
from rulewright.model.ruleset import Action, Component, Printed, Ruleset


def cost_field(ruleset: Ruleset, component: Component) -> Printed | None:
    """One that is called so, or else the one that decides whether a piece may be chosen and is then paid."""
    amounts = [
        one for one in component.fields.values() if not one.built_in and (one.type == NUMBER or one.type.is_goods)
    ]
    named = [one for one in amounts if {"cost", "price"} & set(one.name.lower().split("_"))]
    if named:
        return named[0]
    for action in ruleset.actions.values():
        if any(choice.local.type.leaf.name == component.name for choice in action.choices):
            tested, paid = (
                {id(part.table) for part in _within(ruleset, parts) if isinstance(part, ir.Lookup)}
                for parts in (action.conditions, action.steps)
            )
            if found := [one for one in amounts if id(one.values) in tested & paid]:
                return found[0]
    return None


def costs_of(component: Component, field: Printed) -> dict[str, float]:
    """By row. Goods count as so many things."""
    values = {name: row.values.get(field.name) for name, row in component.rows.items()}
    return {name: len(value) if isinstance(value, list | tuple) else value or 0 for name, value in values.items()}


def footprint(ruleset: Ruleset, action: Action) -> frozenset[str]:
    """The counters that it changes, and the zones that it puts pieces in."""
    targets: list[ir.Expr] = []
    for part in _within(ruleset, action.steps):
        if isinstance(part, ir.Assign) and isinstance(part.target, ir.Read):
            targets.append(part.target.address)
        elif isinstance(part, ir.Move | ir.Draw):
            targets.append(part.zone)
    return frozenset(target.name for target in targets if isinstance(target, ir.Address))


def only_throws_away(ruleset: Ruleset, action: Action) -> bool:
    """All that it does is to put pieces on a pile that is nobody's, and no rule makes more of that."""
    piles = [step.zone for step in action.steps if isinstance(step, ir.Move)]
    are_common = all(isinstance(pile, ir.Address) and pile.index is None for pile in piles)
    is_hooked = any(action.name in rule.targets for rule in ruleset.rules.values())
    return len(piles) == len(action.steps) and are_common and not is_hooked


def _within(ruleset: Ruleset, roots: tuple[ir.Part, ...]) -> Iterator[ir.Part]:
    """With the effects and formulas that they use."""
    waiting, seen = list(roots), set[tuple[str, str]]()
    while waiting:
        for part in ir.walk(waiting.pop()):
            yield part
            if isinstance(part, ir.Invoke) and part.effect in ruleset.effects and ("do", part.effect) not in seen:
                seen.add(("do", part.effect))
                waiting += ruleset.effects[part.effect].steps
            elif isinstance(part, ir.Use) and part.formula in ruleset.formulas and ("is", part.formula) not in seen:
                seen.add(("is", part.formula))
                waiting.append(ruleset.formulas[part.formula].value)
