"""Where a value can have come from: a data-flow analysis that takes no account of the order of steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from rulewright.language import builtins, slots
from rulewright.model import ir
from rulewright.model.reach import Reach, all_roots
from rulewright.model.ruleset import Ruleset, Zone
from rulewright.model.traits import Trait, applies, has
from rulewright.problems import NOWHERE

Place = ir.Local | tuple[str, int]  # a local, or a counter's name and base
Onward = Callable[[ir.Expr], Iterable[ir.Expr]]


class Origins:
    """Follows a value back through locals, counters and calls to the expressions that can have made it."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset

    def of(self, expr: ir.Expr, onward: Onward = lambda _: ()) -> list[ir.Expr]:
        """The expressions that can have made the value, looking through names, branches and calls.

        `onward` gives what else to look through. The name of a loop's item leads to the whole list.
        """
        return [one for one, sources in self._walk(expr, onward) if not sources]

    def is_secret(self, local: ir.Local) -> bool:
        """Whether a local can hold what a player chose in secret."""
        met = (one.local for one, _ in self._walk(ir.var(local, NOWHERE), _inner_lists) if isinstance(one, ir.Var))
        return not self._secret_choices.isdisjoint(met)

    def zones(self, zone: ir.Expr) -> list[Zone]:
        """The zones that an expression can name."""
        found = self.of(zone, _items)
        names = {one.name for one in found if isinstance(one, ir.Address)}
        is_known = all(isinstance(one, ir.Address) for one in found)
        return [one for one in self.ruleset.zones if (one.name in names if is_known else one.holds == zone.type.item)]

    def follows_hidden_faces(self, pieces: ir.Expr) -> bool:
        """Whether a list can be in the order of a hidden zone that has none. Such a zone is kept sorted by face."""
        if pieces.type.kind != "list" or pieces.type.item.kind != "piece" or not self._heaps:
            return False
        return any(
            self._is_heap(one) or (isinstance(one, ir.Each) and self._sifts_out_a_heap(one))
            for one, _ in self._walk(pieces, _in_the_order_of)
        )

    def _is_heap(self, part: ir.Part) -> bool:
        return ir.is_zone(part) and any(zone in self._heaps for zone in self.zones(part.address))

    def _sifts_out_a_heap(self, each: ir.Each) -> bool:
        """Whether it is such as `every card where it in hand`, which has the zone's pieces in the same order."""
        component = self.ruleset.components.get(each.local.type.name)
        if not (component and isinstance(each.source, ir.Const) and each.source.value == list(component.pieces)):
            return False
        return any(self._is_heap(part) or _asks_where(part) for part in Reach(self.ruleset).reached([each.condition]))

    def may_differ_by_face(self, pieces: ir.Expr) -> bool:
        """The same, for a zone that is never in plain sight and a list that isn't narrowed to copies of one piece."""

        def onward(expr: ir.Expr) -> list[ir.Expr]:
            return [] if isinstance(expr, ir.Each) and self._keeps_one_row(expr) else _in_the_order_of(expr)

        read = [one for one in self.of(pieces, onward) if ir.is_zone(one)] if self.follows_hidden_faces(pieces) else []
        zones = (zone for one in read for zone in self.zones(one.address) if zone in self._heaps)
        return any(
            zone.seen_by != "everyone" and len(self.ruleset.components[zone.holds.name].rows) > 1 for zone in zones
        )

    def _keeps_one_row(self, each: ir.Each) -> bool:
        """Whether it is such as `hand where it.rank == A and it.suit == led`: no two rows can pass it together."""
        component = self.ruleset.components.get(each.local.type.name)
        fixed = _fields_fixed_by(each.condition, each.local)
        if not (component and fixed):
            return False
        by_row = {
            self.ruleset.pieces[piece].row: repr([field.table[piece] for field, _ in fixed])
            for piece in component.pieces
            if all(field.table[piece] == value.value for field, value in fixed if isinstance(value, ir.Const))
        }
        return len(set(by_row.values())) == len(by_row)

    def holds_sets(self, local: ir.Local) -> bool:
        """Whether a local's lists all come from `of`, `sets` or the like, so that their order means nothing."""
        found = self.of(ir.var(local, NOWHERE), _inner_lists)
        return all(isinstance(one, ir.Sets) or is_sets(one) or is_groups(one) or _is_short(one) for one in found)

    def _walk(self, expr: ir.Expr, onward: Onward) -> Iterator[tuple[ir.Expr, list[ir.Expr]]]:
        seen, queue = {expr}, [expr]
        for one in queue:
            sources = [*self._copied_from(one), *onward(one)]
            yield one, sources
            queue += (source for source in sources if source not in seen)
            seen.update(sources)

    def _copied_from(self, expr: ir.Expr) -> list[ir.Expr]:
        match expr:
            case ir.Var():
                return self._given.get(expr.local, [])
            case ir.Read(address=ir.Address(name=name, base=base)) if name and expr.type.is_many:
                return self._given.get((name, base), [])
            case ir.Use():
                return self._results[expr.formula]
            case ir.IfElse():
                return [expr.then, expr.otherwise]
            case ir.Let():
                return [expr.body]
            case ir.Supposing():
                return [expr.value]
        return []

    @cached_property
    def _heaps(self) -> list[Zone]:
        can_hide = self.ruleset.facing_base is not None
        return [zone for zone in self.ruleset.zones if not zone.ordered and (can_hide or zone.seen_by != "everyone")]

    @cached_property
    def _secret_choices(self) -> set[ir.Local]:
        return {choice.local for action in self.ruleset.actions.values() for choice in action.choices if choice.secret}

    @cached_property
    def _results(self) -> dict[str, list[ir.Expr]]:
        results = {name: [formula.value] for name, formula in self.ruleset.formulas.items()}
        for hook in self.ruleset.hooks:
            if hook.value:
                results[hook.target].append(hook.value)
        return results

    @cached_property
    def _given(self) -> dict[Place, list[ir.Expr]]:
        given = defaultdict(list)
        for place, value in self._assignments():
            if place is not ir.ME:  # every definition shares it
                given[place].append(value)
        return dict(given)

    def _assignments(self) -> Iterator[tuple[Place, ir.Expr]]:
        ruleset = self.ruleset
        for start in ruleset.starts:
            if not isinstance(start.stored, Zone):
                yield (start.stored.name, start.stored.base), start.value
        for hook in ruleset.hooks:
            if hook.so_far:
                yield from ((hook.so_far, result) for result in self._results[hook.target])
            for part in ir.walk(*hook.steps) if hook.kind == "instead_of" else ():
                if isinstance(part, ir.Proceed):
                    yield from zip(hook.takes, part.args, strict=False)
        for part in ir.walk(*all_roots(ruleset)):
            match part:
                case ir.Assign(target=ir.Var(local=local)) | ir.Let(local=local):
                    yield local, part.value
                case ir.Assign(target=ir.Read(address=ir.Address(name=name, base=base))):
                    yield (name, base), part.value
                case ir.Each() | ir.For():
                    yield part.local, part.source
                case ir.Choice():
                    yield part.local, part.among
                case ir.Use():
                    yield from zip(ruleset.formulas[part.formula].takes, part.args, strict=True)
                case ir.Invoke():
                    yield from zip(ruleset.effects[part.effect].takes, part.args, strict=True)
                case ir.Offered():
                    yield from zip(ruleset.actions[part.action].takes, part.args, strict=True)


def is_sets(expr: ir.Expr) -> bool:
    return applies(expr, Trait.MAKES_SETS)


def is_groups(expr: ir.Expr) -> bool:
    return applies(expr, Trait.MAKES_GROUPS, Trait.MAKES_RUNS)


def _fields_fixed_by(test: ir.Expr | None, item: ir.Local) -> list[tuple[ir.Lookup, ir.Expr]]:
    """The printed fields that have one value in all the items that pass, each with that value."""
    if isinstance(test, ir.Logic) and test.operator == "and":
        return _fields_fixed_by(test.left, item) + _fields_fixed_by(test.right, item)
    if applies(test, Trait.EQUATES):
        for field, value in (test.args, test.args[::-1]):
            if isinstance(field, ir.Lookup) and ir.is_var(field.index, item) and item not in value.free:
                return [(field, value)]
    return []


def _asks_where(part: ir.Part) -> bool:
    """Such as a piece's `holder` or `cell`."""
    if isinstance(part, ir.Apply):
        return part.function is builtins.HOLDER
    return isinstance(part, ir.Address) and part.base == slots.WHERE


def _is_short(expr: ir.Expr) -> bool:
    """Such as `[]` and `[[]]`, which have only one order."""
    return isinstance(expr, ir.Const) and expr.value in ([], [[]])


def _items(expr: ir.Expr) -> list[ir.Expr]:
    return [expr.item] if isinstance(expr, ir.Each) else []


def _inner_lists(expr: ir.Expr) -> list[ir.Expr]:
    """The lists whose order this one keeps, at its innermost level."""
    if isinstance(expr, ir.Each):
        return [expr.item] if expr.item.type.is_many or ir.is_var(expr.item, expr.local) else []
    if isinstance(expr, ir.Apply) and expr.type.is_many:
        sorts_only_outer = has(expr.function, Trait.REORDERS) and expr.type.item.is_many
        if has(expr.function, Trait.KEEPS_ORDER) or sorts_only_outer:
            return [expr.args[0]]
        if has(expr.function, Trait.PICKS_GROUPS):
            return [expr.args[1]]
        if has(expr.function, Trait.ADDS) or (expr.function is builtins.LIST and expr.type.item.is_many):
            return [arg for arg in expr.args if arg.type.is_many]
    return []


def _in_the_order_of(expr: ir.Expr) -> list[ir.Expr]:
    if applies(expr, Trait.FOLLOWS_ORDER):
        return [expr.args[-1]]
    if applies(expr, Trait.MAKES_GROUPS):
        return [expr.args[0]]
    return _inner_lists(expr)
