"""What can be told about an expression before play, to make its code faster."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.compiler import lowered as low
from rulewright.compiler.list_facts import ListFacts
from rulewright.compiler.lowering import Lowering
from rulewright.language.types import FLAG, PLAYER
from rulewright.model import ir
from rulewright.model.folding import FAILURES, Folder, NotFixed
from rulewright.model.names import Names

_SMALL_FORMULA = 120  # parts, with those of the formulas that it uses
_SMALL_DOMAIN = 400
_FEW_ITEMS, _FEW_TESTED = 4, 12
_MOST_UNROLLED = 400  # parts, in all the copies
_TRUE = low.const(True, FLAG)
_TOTAL = ("==", "!=", "in", "not", "same", "empty", "some", "count")


class Few(NamedTuple):
    items: list[Any]
    local: ir.Local
    condition: ir.Expr


class Facts(ListFacts):
    def __init__(self, lowering: Lowering, names: Names) -> None:
        super().__init__(lowering, names)
        self.uses_chance: Callable[[ir.Part], bool] = cache(self._uses_chance)
        self.is_costly: Callable[[ir.Part], bool] = cache(self._is_costly)
        self.tabulated: Callable[[ir.Expr], tuple[ir.Local, list[Any]] | None] = cache(self._tabulated)
        self.worked_out: Callable[[ir.Expr], ir.Const | None] = cache(self._worked_out)
        self._size: Callable[[ir.Part], int] = cache(self._size_of)
        self._is_printed: Callable[[ir.Part], bool] = cache(self._only_printed)

    def _uses_chance(self, part: ir.Part) -> bool:
        if isinstance(part, ir.Use):
            return self.lowering.reach.find([part], ir.is_chance) is not None
        return ir.is_chance(part) or any(map(self.uses_chance, part.parts))

    def _is_costly(self, part: ir.Part) -> bool:
        """Whether it is worth keeping rather than working out again."""
        if isinstance(part, ir.Use):
            if not self.is_small(part.formula) or self.is_costly(self.lowering.formula(part.formula)):
                return True
        elif isinstance(part, ir.Each | ir.Can | ir.Supposing) or (
            isinstance(part, ir.Apply) and not part.function.code
        ):
            return True
        return any(map(self.is_costly, part.parts))

    def is_small(self, formula: str) -> bool:
        return not self.is_circular(formula) and self._size(self.lowering.formula(formula)) <= _SMALL_FORMULA

    def _size_of(self, part: ir.Part) -> int:
        inlined = isinstance(part, ir.Use) and self.is_small(part.formula)
        own = self._size(self.lowering.formula(part.formula)) if inlined and isinstance(part, ir.Use) else 1
        return own + sum(map(self._size, part.parts))

    def is_walked(self, source: ir.Expr) -> bool:
        """Whether the list is made item by item, from nothing but the table."""
        if isinstance(source, ir.Use):
            return not self.is_circular(source.formula) and self.is_walked(self.lowering.formula(source.formula))
        if isinstance(source, ir.StillIn):
            return self.ruleset.out_base is not None
        if not isinstance(source, ir.Each) or self.tabulated(source) or self.slots_read(source):
            return False
        return not any(self.uses_chance(part) for part in source.parts if part is not source.source)

    def unrolled(self, each: ir.Each, body: ir.Expr) -> list[ir.Expr]:
        """The body for each item, if the items are fixed and so few that a loop would cost more than it saves."""
        items = self.fixed_items(each.source) or ()
        is_light = len(items) <= _FEW_ITEMS and len(items) * self._size(body) <= _SMALL_FORMULA
        # Facts about a local hold for all of its values, and each item must take its turn at chance.
        if not is_light or each.local.type.is_many or self._has_loop(body) or self.uses_chance(body):
            return []
        return [ir.Let(body.span, body.type, each.local, low.const(item, each.local.type), body) for item in items]

    def few_items(self, source: ir.Expr, tests: Sequence[ir.Expr] = ()) -> Few | None:
        """The same for a list that keeps some of a few fixed items, and perhaps tests them further."""
        local = ir.Local("", source.type.item)
        if isinstance(source, ir.Each) and source.condition and ir.is_var(source.item, source.local):
            local, tests = source.local, [source.condition, *tests]
            source = source.source
        items = self.fixed_items(source) or []
        condition = reduce(lambda rest, test: ir.Logic(test.span, FLAG, "and", test, rest), tests[::-1] or [_TRUE])
        is_light = 0 < len(items) <= _FEW_TESTED and len(items) * self._size(condition) <= _MOST_UNROLLED
        return Few(items, local, condition) if is_light else None

    def _has_loop(self, part: ir.Part) -> bool:
        if (
            isinstance(part, ir.Use)
            and self.is_small(part.formula)
            and self._has_loop(self.lowering.formula(part.formula))
        ):
            return True
        return isinstance(part, ir.Each) or any(map(self._has_loop, part.parts))

    def used_again(self, roots: Iterable[ir.Part]) -> set[str]:
        """The costly formulas that these use in more than one place."""
        uses: Counter[str] = Counter()
        waiting = list(roots)
        for root in waiting:
            for use in (part for part in ir.walk(root) if isinstance(part, ir.Use)):
                uses[use.formula] += 1
                if uses[use.formula] == 1 and self.is_small(use.formula):
                    waiting.append(self.lowering.formula(use.formula))
        return {name for name, count in uses.items() if count > 1 and self.is_costly(self.lowering.formula(name))}

    def largest(self, number: ir.Expr) -> int:
        """No number that the expression gives is further from 0, before it is tested for overflow."""

        def checked(inner: ir.Expr) -> int:
            return min(self.largest(inner), -limits.NUMBER_MIN)

        match number:
            case ir.Const(value=int() as value):
                return abs(value)
            case ir.Lookup():
                return self.extent(number.table)
            case ir.IfElse():
                return max(checked(number.then), checked(number.otherwise))
            case ir.Apply(function=function, args=args):
                if function.name in ("+", "-", "abs"):
                    return sum(map(checked, args))
                if function.name == "*":
                    return checked(args[0]) * checked(args[1])
                if function.name == "/":
                    return checked(args[0])
                if function.name == "count":
                    return limits.MOVES
                if function.name == "sum":
                    each = checked(args[0].item) if isinstance(args[0], ir.Each) else -limits.NUMBER_MIN
                    length = self.longest(args[0])
                    return each * (length if length < limits.LIST_LENGTH else limits.MOVES)
        return -limits.NUMBER_MIN

    def _only_printed(self, part: ir.Part) -> bool:
        if isinstance(part, ir.Apply):
            plain = part.function.run is not None
        elif isinstance(part, ir.StillIn):
            plain = self.ruleset.out_base is None
        else:
            plain = isinstance(part, ir.Const | ir.Var | ir.Lookup | ir.Logic | ir.IfElse | ir.Each)
        return plain and all(map(self._is_printed, part.parts))

    def _worked_out(self, expr: ir.Expr) -> ir.Const | None:
        """The value of something costly that depends on nothing but what is printed."""
        if expr.free or not self.is_costly(expr) or not self._is_printed(expr):
            return None
        try:
            return low.const(Folder().value(expr), expr.type)
        except (NotFixed, *FAILURES):
            return None

    def _tabulated(self, expr: ir.Expr) -> tuple[ir.Local, list[Any]] | None:
        """A table of the results, if they depend only on what is printed on one piece, cell, player or word."""
        if len(expr.free) != 1 or self._size(expr) < 3 or not self._is_printed(expr):
            return None
        (local,) = expr.free
        domain = self.names.domains.get(local.type)
        if domain is None or not 0 < len(domain.labels) <= _SMALL_DOMAIN:
            return None
        try:
            Folder({local: None}).value(expr)
            return None  # it has a value for `none`, which a table can't
        except (NotFixed, *FAILURES):
            pass
        folder, table = Folder(), [None] * min(domain.labels)
        try:
            for folder.bound[local] in domain.labels:
                table.append(folder.value(expr))
        except (NotFixed, *FAILURES):
            return None
        return local, table

    def seats_after(self, expr: ir.Apply) -> list[int] | None:
        """For `next(player)` at a table whose order never changes, the answer for each seat."""
        ruleset = self.ruleset
        if expr.function.name != "next" or expr.type != PLAYER or ruleset.reorders_turns or ruleset.out_base:
            return None
        match expr.args[1:] or (low.const(1),):
            case (ir.Const(value=int() as steps),):
                return [(seat + steps) % ruleset.seats for seat in range(ruleset.seats)]
        return None

    def weight(self, target: low.Block | low.Routine) -> int:
        return sum(map(self._size, target.steps))

    def locals_set(self, routine: low.Routine) -> list[ir.Local]:
        found = []
        for step in ir.walk(*routine.steps):
            match step:
                case ir.Assign(target=ir.Var(local=local)) | ir.For(local=local) | ir.Draw(keep_as=ir.Local() as local):
                    found.append(local)
        return found

    def is_straight(self, routine: low.Routine) -> bool:
        """Whether it runs to its end and leaves what it is given alone, so that it can be copied into its caller."""
        returns = any(isinstance(step, low.Return) for step in ir.walk(*routine.steps))
        return not returns and set(routine.params).isdisjoint(self.locals_set(routine))

    def cannot_fail(self, expr: ir.Expr, never_none: frozenset[ir.Local] = frozenset([ir.ME])) -> bool:
        """Whether it is safe to work out early. `me` is a player wherever moves are listed."""
        match expr:
            case ir.Lookup(index=index) | ir.Address(index=ir.Expr() as index):
                return isinstance(index, ir.Var) and index.local in never_none
            case ir.Each(source=ir.Read() as source) if ir.is_zone(source):
                return all(
                    self.cannot_fail(part, never_none | {expr.local})
                    for part in expr.parts
                    if isinstance(part, ir.Expr)
                )
            case ir.Apply() if expr.function.name not in _TOTAL:
                return False
            case ir.Apply() | ir.Logic() | ir.Read() | ir.Address() | ir.Const() | ir.Var():
                return all(self.cannot_fail(part, never_none) for part in expr.parts if isinstance(part, ir.Expr))
        return False
