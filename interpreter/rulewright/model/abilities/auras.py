"""Works auras and lasting changes into the formulas that they change.

For a flag, false beats true. Otherwise come first those that set a new value, then those that add to a number, and last
those that work from the value so far.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rulewright.language.builtins import numbers, picking
from rulewright.language.types import FLAG, NUMBER
from rulewright.model import build, ir, whereabouts
from rulewright.model.abilities.dispatch import Bindings, LedgerStage, PieceStage, stages_of
from rulewright.model.abilities.ledger import Ledger
from rulewright.model.ability_registry import Adjustment, BoundName, Guard, Lasting, Printing
from rulewright.model.build import const, get
from rulewright.model.names import Names
from rulewright.model.ruleset import Formula
from rulewright.problems import NOWHERE

Members = list[tuple[Printing | Lasting, Adjustment]]
Case = list[tuple[Bindings, Adjustment]]
Over = Callable[[ir.Expr], ir.Expr]


class AuraWeaver:
    """Changes one formula. `helpers` are the further formulas that it then uses."""

    def __init__(self, names: Names, formula: Formula) -> None:
        self.names, self.formula = names, formula
        self.helpers: list[Formula] = []

    def woven(self, members: Members) -> Formula:
        value = self.formula.value
        from_so_far = [one for one in members if one[1].so_far in one[1].value.free]
        plain = [one for one in members if one[1].so_far not in one[1].value.free]
        if members[0][1].so_far.type == FLAG:
            grants, removals = (
                self._parts(_giving(plain, flag), const(False, FLAG), build.any_true) for flag in (True, False)
            )
            value = build.any_of(value, *grants)
            value = build.all_of(value, build.negated(build.any_of(*removals))) if removals else value
        else:
            value = self._in_turn([one for one in plain if not one[1].adds], value)
            value = build.added(value, *self._parts([one for one in plain if one[1].adds], const(0), build.total))
        return replace(self.formula, value=self._in_turn(from_so_far, value))

    def _parts(self, members: Members, nothing: ir.Expr, over: Over) -> list[ir.Expr]:
        """Numbers to add up, or flags of which any may hold."""
        join = build.any_of if nothing.type == FLAG else build.added

        def case(abilities: Case, works: ir.Expr | None = None) -> ir.Expr:
            def each(loop: BoundName, inner: ir.Expr) -> ir.Expr:
                return over(build.mapped(loop.value, lambda item: build.letting([(loop.local, item)], inner)))

            return join(*(_guarded(bound, one, works, one.value, nothing, each) for bound, one in abilities))

        def of_piece(stage: PieceStage[Adjustment]) -> Callable[[ir.Expr, ir.Expr], ir.Expr]:
            return lambda piece, me: stage.switch(
                piece, me, lambda all_: case(all_, stage.works(piece, me)), build.either
            )

        def of_ledger(stage: LedgerStage[Adjustment]) -> ir.Expr:
            entries = Ledger(self.names).entries()
            each = build.mapped(stage.indexes(entries), lambda at: stage.switch(entries.at(at), case, build.either))
            return build.either(stage.has_any(entries), over(each), nothing)

        parts = []
        for stage in stages_of(self.names, members):
            parts += (
                stage.combined(of_piece(stage), nothing, over) if isinstance(stage, PieceStage) else [of_ledger(stage)]
            )
        return parts

    def _in_turn(self, members: Members, value: ir.Expr) -> ir.Expr:
        for stage in stages_of(self.names, members):
            value = self._folded(stage, value, ir.Local("", members[0][1].so_far.type))
        return value

    def _folded(
        self, stage: PieceStage[Adjustment] | LedgerStage[Adjustment], start: ir.Expr, so_far: ir.Local
    ) -> ir.Expr:
        """Each source works on what the last one left, by way of a formula that calls itself."""
        entries = Ledger(self.names).entries()
        sources = (
            stage.pieces(whereabouts.all_seats(self.names)) if isinstance(stage, PieceStage) else stage.indexes(entries)
        )
        listed, at, source = ir.Local("", sources.type), ir.Local("", NUMBER), ir.Local("", sources.type.item)

        def case(abilities: Case, works: ir.Expr | None = None) -> ir.Expr:
            value: ir.Expr = get(so_far)
            for bound, one in abilities:
                value = build.letting(
                    [(one.so_far, value)], _guarded(bound, one, works, one.value, get(one.so_far), _last(one))
                )
            return value

        if isinstance(stage, PieceStage):
            me = stage.holder(get(source))
            works = stage.works(get(source), me)
            step = stage.switch(get(source), me, lambda abilities: case(abilities, works), build.either)
        else:
            step = stage.switch(entries.at(get(source)), case, build.either)
        name, takes = f"{self.formula.name}.{len(self.helpers) + 1}", self.formula.takes

        def use(*args: ir.Expr) -> ir.Expr:
            return ir.Use(NOWHERE, so_far.type, name, get(ir.ME), (*map(get, takes), get(listed), *args))

        step = build.letting([(source, build.item_at(get(listed), get(at)))], step)
        is_done = build.op(numbers.greater, FLAG, get(at), build.count(get(listed)))
        body = build.either(is_done, get(so_far), use(build.added(get(at), const(1)), step))
        self.helpers.append(Formula(name, "", self.formula.span, (*takes, listed, at, so_far), body))
        before, found = ir.Local("", so_far.type), ir.Local("", sources.type)
        call = ir.Use(NOWHERE, so_far.type, name, get(ir.ME), (*map(get, takes), get(found), const(1), get(before)))
        return build.letting(
            [(before, start), (found, sources)], build.either(build.some(get(found)), call, get(before))
        )


def _giving(members: Members, flag: bool) -> Members:
    """The changes that may give this flag, each with a value that holds when it does."""
    found: Members = []
    for source, one in members:
        if not isinstance(one.value, ir.Const):
            found.append((source, one if flag else replace(one, value=build.negated(one.value))))
        elif one.value.value == flag:
            found.append((source, replace(one, value=const(True, FLAG))))
    return found


def _last(adjustment: Adjustment) -> Callable[[BoundName, ir.Expr], ir.Expr]:
    def each(loop: BoundName, inner: ir.Expr) -> ir.Expr:
        last = build.op(picking.last, loop.local.type, loop.value)
        return build.either(build.some(loop.value), build.letting([(loop.local, last)], inner), get(adjustment.so_far))

    return each


def _guarded(
    bound: Bindings,
    adjustment: Adjustment,
    works: ir.Expr | None,
    value: ir.Expr,
    nothing: ir.Expr,
    each: Callable[[BoundName, ir.Expr], ir.Expr],
) -> ir.Expr:
    # Whether the source works may hang on this same formula, so that is asked last.
    guards: list[Guard] = [*adjustment.guards, *filter(None, [works])]
    for guard in reversed(guards):
        if not isinstance(guard, BoundName):
            value = build.either(guard, value, nothing)
        else:
            value = each(guard, value) if guard.is_loop else build.letting([(guard.local, guard.value)], value)
    return build.letting(bound, value)
