"""Narrows what is chosen among to one of each kind, so that the limits count moves and not their identical copies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from rulewright.compiler import hosts
from rulewright.compiler import lowered as low
from rulewright.language import builtins
from rulewright.language.types import NONE, list_of
from rulewright.model import ir
from rulewright.model.origins import is_sets
from rulewright.model.reach import Reach
from rulewright.model.ruleset import Action, Ruleset
from rulewright.problems import NOWHERE

_MANY_COPIES = 10  # with fewer, listing every move and merging them is quicker


class Choices:
    """Narrows the choices of one ruleset."""

    def __init__(self, ruleset: Ruleset, reach: Reach, body_of: Callable[[ir.Use], ir.Expr]) -> None:
        self.ruleset, self.reach, self.body_of = ruleset, reach, body_of
        self._copies: Counter[str] = Counter()  # by component, of its commonest face
        for face, count in Counter(piece.face for piece in ruleset.pieces).items():
            component = ruleset.pieces[face].component
            self._copies[component] = max(count, self._copies[component])

    def narrowed(self, action: Action, me: ir.Local) -> Action:
        """The same action, with the same moves once identical ones are merged."""
        choices, earlier = [], list(action.takes)
        for choice in action.choices:
            type_, among = choice.local.type, choice.among
            held = tuple(low.get(local) for local in earlier if local.type.leaf == type_.leaf)
            held = held if type_.leaf.kind == "piece" else ()
            context = low.get(me), ir.Apply(NOWHERE, list_of(NONE), builtins.LIST, held)
            if type_.kind == "list" and (type_.leaf.kind != "piece" or self._copies[type_.item.name] > 1):
                among = self._distinct_sets(among, me, context)
            elif type_.kind == "piece" and len(action.choices) > 1 and self._copies[type_.name] >= _MANY_COPIES:
                among = low.op(hosts.ONE_OF_EACH, among.type, among, *context, span=among.span)
            choices.append(replace(choice, among=among))
            earlier.append(choice.local)
        return replace(action, choices=tuple(choices))

    def _distinct_sets(self, sets: ir.Expr, me: ir.Local, context: tuple[ir.Expr, ir.Expr]) -> ir.Expr:
        """It is the very same object if no `of` is found in it."""

        def inner(expr: ir.Expr) -> ir.Expr:
            return self._distinct_sets(expr, me, context)

        def rebuilt(**parts: ir.Expr) -> ir.Expr:
            changed = {name: new for name, old in parts.items() if (new := inner(old)) is not old}
            return replace(sets, **changed) if changed else sets  # type: ignore[arg-type]

        match sets:
            case ir.Apply() if is_sets(sets):
                return low.DistinctSets(sets.span, sets.type, sets.function, sets.args, *context)
            case ir.Apply(args=(left, right)) if sets.function is builtins.JOIN:
                return replace(sets, args=args) if (args := (inner(left), inner(right))) != sets.args else sets
            case ir.Each() if ir.is_var(sets.item, sets.local):
                return rebuilt(source=sets.source)
            case ir.IfElse():
                return rebuilt(then=sets.then, otherwise=sets.otherwise)
            case ir.Let():
                return rebuilt(body=sets.body)
            case low.Probe(value=ir.Expr() as value):
                return rebuilt(value=value)
            case low.UseSoFar():
                return sets
            case ir.Use() if not self.reach.is_circular(("formula", sets.formula)):
                return self._in_formula(sets, inner)
        return sets

    def _in_formula(self, use: ir.Use, inner: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
        """Others may count the formula's sets, so the choice gets a copy of its own."""
        body = inner(self.body_of(use))
        if body is self.body_of(use):
            return use
        params = (ir.ME, *self.ruleset.formulas[use.formula].takes)
        for local, arg in zip(params, (use.me, *use.args), strict=True):
            if not ir.is_var(arg, local):
                body = ir.Let(use.span, use.type, local, arg, body)
        return body
