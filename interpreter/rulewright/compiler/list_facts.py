"""What can be told about a list before play: how long it can be, whether it repeats, and where its pieces lie."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from rulewright import limits
from rulewright.compiler import lowered as low
from rulewright.compiler.lowering import Lowering
from rulewright.language import builtins
from rulewright.language.builtins import dice, lists
from rulewright.language.builtins.lists import distinct
from rulewright.language.definitions import Items, definition_of
from rulewright.model import ir
from rulewright.model.names import Names
from rulewright.model.origins import is_groups, is_sets
from rulewright.model.reach import Key, all_roots
from rulewright.model.ruleset import Zone

_FEW_SLOTS = 4  # more than so many neighbouring slots are quicker to copy than to go through
_DISTINCT, _ROLLS = definition_of(lists.distinct), (definition_of(dice.roll_six), definition_of(dice.roll))
Place = tuple[Zone, ir.Expr | None]  # a zone, and whose it is if that is known


class ListFacts:
    """The answers for one ruleset, each worked out once."""

    def __init__(self, lowering: Lowering, names: Names) -> None:
        self.lowering, self.ruleset, self.names = lowering, lowering.ruleset, names
        self.is_circular: Callable[[str], bool] = cache(lambda name: lowering.reach.is_circular(("formula", name)))
        self.longest: Callable[[ir.Expr], int] = cache(self._longest)
        self.is_distinct: Callable[[ir.Expr], bool] = cache(self._is_distinct)
        self.places: Callable[[ir.Expr], frozenset[Place] | None] = cache(self._places)
        self.holds_no_none: Callable[[ir.Expr], bool] = cache(self._holds_no_none)
        self.uses_chance: Callable[[ir.Part], bool] = cache(self._uses_chance)
        self._has_chance: Callable[[Key], bool] = cache(lambda key: any(map(ir.is_chance, lowering.reach.parts(key))))
        self.drawn_from: dict[ir.Local, ir.Expr] = {}  # locals that hold some or all of a list's items
        self._sets_from: dict[ir.Local, ir.Apply] = {}  # locals that take each set of an `of`
        self._named: set[ir.Local] = set()  # locals that take each item of a constant
        self._extents: dict[int, tuple[int, list[Any]]] = {}

    @cached_property
    def _set_once(self) -> dict[ir.Local, ir.Expr]:
        """The value of each list that a `let` names, if nothing else sets it."""
        ruleset, values = self.ruleset, dict[ir.Local, list[ir.Expr]]()
        takers = (*ruleset.actions.values(), *ruleset.effects.values(), *ruleset.hooks)
        given = {local for taker in takers for local in taker.takes}  # type: ignore[attr-defined]
        for part in ir.walk(*all_roots(ruleset)):
            match part:
                case ir.Assign(target=ir.Var(local=local)):
                    values.setdefault(local, []).append(part.value)
                case ir.For(local=local) | ir.Choice(local=local) | ir.Draw(keep_as=ir.Local() as local):
                    given.add(local)
        return {
            local: found[0]
            for local, found in values.items()
            if len(found) == 1 and local not in given and local not in found[0].free
        }

    def note_item(self, local: ir.Local, source: ir.Expr) -> None:
        """The local takes each item of the list in turn. If those are sets, that tells something of it."""
        sets: ir.Expr | None = source
        if isinstance(source, ir.Const):
            self._named.add(local)
        while sets and local.type.kind == "list":
            if isinstance(sets, ir.Apply) and is_sets(sets):
                self._sets_from[local] = sets
            sets = self._whole(sets)

    def is_named(self, item: ir.Expr) -> bool:
        """Whether it comes from the rules' own text, and not from the table."""
        return isinstance(item, ir.Const) or (isinstance(item, ir.Var) and item.local in self._named)

    def _whole(self, items: ir.Expr) -> ir.Expr | None:
        """A list of which this one is all or a part, in some order."""
        match items:
            case ir.Each(item=ir.Var(local=local)) if local is items.local:
                return items.source
            case ir.StillIn(players=inner) | low.Probe(value=ir.Expr() as inner):
                return inner
            case ir.Let():
                self.drawn_from[items.local] = items.value
                return items.body
            case ir.Var():
                return self.drawn_from.get(items.local)
            case ir.Use() if not self.is_circular(items.formula):
                return self.lowering.body_of(items)
            case ir.Apply() if items.function.items in (Items.IN_ORDER, Items.REORDERED):
                return items.args[0]
        return None

    def _longest(self, items: ir.Expr) -> int:
        """No list that the expression gives is longer. `LIST_LENGTH` means that nothing is known."""
        if whole := self._whole(items):
            return self.longest(whole)
        match items:
            case ir.Const(value=list() as value):
                return len(value)
            case ir.Var() if items.local in self._sets_from:
                size, among = self._sets_from[items.local].args
                return (
                    max(size.value, 0)
                    if isinstance(size, ir.Const) and type(size.value) is int
                    else self.longest(among)
                )
            case ir.Var() if items.local in self._set_once:
                return self.longest(self._set_once[items.local])
            case ir.Lookup():
                return self.extent(items.table)
            case ir.Read() if ir.is_zone(items):
                return len(self.ruleset.components[items.type.item.name].pieces)
            case ir.Each():
                return self.longest(items.source)
            case ir.IfElse():
                return max(self.longest(items.then), self.longest(items.otherwise))
            case ir.Apply(args=(ir.Each(item=ir.Read() as zone),)) if _is_flat(items) and self.is_distinct(items):
                return self.longest(zone)
            case ir.Apply(function=builtins.FLAT, args=(ir.Each() as each,)):
                self.note_item(each.local, each.source)
                return min(self.longest(each.source) * self.longest(each.item), limits.LIST_LENGTH)
            case ir.Apply(function=builtins.JOIN | builtins.WITH_ITEM, args=(first, second)):
                more = self.longest(second) if items.function is builtins.JOIN else 1
                return min(self.longest(first) + more, limits.LIST_LENGTH)
            case ir.Apply(function=builtins.LIST):
                return len(items.args)
            case ir.Apply(args=(ir.Const(value=int() as count), *_)) if items.function in _ROLLS:
                return max(count, 0)
        return limits.LIST_LENGTH

    def extent(self, table: list[Any]) -> int:
        """The longest list or the largest number in a table. A big sheet's rows read the same few tables."""
        if id(table) not in self._extents:
            sizes = (len(value) if isinstance(value, list) else abs(value) for value in table if value)
            self._extents[id(table)] = max(sizes, default=0), table  # kept, so that its id stays its own
        return self._extents[id(table)][0]

    def _is_distinct(self, items: ir.Expr) -> bool:
        """Whether it is sure that the list never holds a value twice."""
        if isinstance(items, ir.Apply) and items.function is _DISTINCT:
            return True
        if whole := self._whole(items):
            return self.is_distinct(whole)
        match items:
            case ir.Const(value=list() as value):
                return len(distinct(value)) == len(value)
            case ir.Lookup():
                return all(len(distinct(value)) == len(value) for value in items.table if value)
            case ir.Read():
                return ir.is_zone(items)
            case ir.Each(item=ir.Apply(function=builtins.TOP | builtins.BOTTOM, args=(ir.Read(address=zone),))):
                return self._differs_by_item(items, zone)
            case ir.IfElse():
                return self.is_distinct(items.then) and self.is_distinct(items.otherwise)
            case ir.Apply(args=(ir.Each(item=ir.Read(address=zone)) as each,)) if _is_flat(items):
                return self._differs_by_item(each, zone)
            case ir.Apply(args=(sizes, among)) if is_sets(items):
                is_merged = isinstance(items, low.DistinctSets) and items.type.leaf.kind != "piece"
                no_repeats = (is_merged and self.lowering.is_corrected) or self.is_distinct(among)
                return no_repeats and (sizes.type.kind == "number" or self.is_distinct(sizes))
            case ir.Apply():
                return items.function.items is Items.DISTINCT or (
                    items.function is builtins.LIST and len(items.args) < 2
                )
        return False

    def _differs_by_item(self, each: ir.Each, zone: ir.Expr) -> bool:
        """Whether each item of the walk has another zone."""
        each, zone = _zone_walk(each, zone)
        index = zone.index if isinstance(zone, ir.Address) and zone.type.kind == "zone" else None
        return ir.is_var(index, each.local) and self.is_distinct(each.source)

    def _places(self, pieces: ir.Expr) -> frozenset[Place] | None:
        """The zones that all the pieces are in, or None if they could be anywhere."""
        if whole := self._whole(pieces):
            places = self.places(whole)
            is_for_another = isinstance(pieces, ir.Use) and not ir.is_var(pieces.me, ir.ME)
            return frozenset((zone, None) for zone, _ in places) if places and is_for_another else places
        match pieces:
            case ir.Read(address=zone):
                return self._zones_at(zone)
            case ir.IfElse():
                return _both(self.places(pieces.then), self.places(pieces.otherwise))
            case ir.Each(item=ir.Apply(function=builtins.TOP | builtins.BOTTOM, args=(ir.Read(address=zone),))):
                return self._zones_at(_zone_walk(pieces, zone)[1])
            case ir.Apply(args=(ir.Each(item=ir.Read(address=zone)) as each,)) if _is_flat(pieces):
                return self._zones_at(_zone_walk(each, zone)[1])
            case ir.Apply(args=(_, among)) if is_sets(pieces):
                return self.places(among)
            case ir.Apply(args=(among, *_)) if is_groups(pieces):
                return self.places(among)
        return None

    def _zones_at(self, zone: ir.Expr) -> frozenset[Place] | None:
        if isinstance(zone, ir.IfElse):
            return _both(self._zones_at(zone.then), self._zones_at(zone.otherwise))
        if isinstance(zone, ir.Address) and zone.type.kind == "zone":
            return frozenset([(self.names.zones[zone.name], zone.index)])
        return None

    def is_walked(self, source: ir.Expr, through_formulas: bool) -> bool:
        """Whether the list is made one item at a time. docs/evaluation.md has the rule."""
        match source:
            case ir.Use() if through_formulas and not self.is_circular(source.formula):
                body = self.lowering.body_of(source)
                # Nobody could tell how a list that can't fault is made, and a whole one can be kept and used again.
                return self.is_walked(body, through_formulas) and not self._ends_of_zones(body)
            case ir.StillIn():
                return self.ruleset.out_base is not None
            case ir.Each() if not self._is_many_slots(source):
                return not any(self.uses_chance(part) for part in source.parts if part is not source.source)
        return False

    def _ends_of_zones(self, pieces: ir.Expr) -> bool:
        """Whether it is the top or the bottom of each of some zones that isn't empty."""
        match pieces:
            case ir.Each(item=ir.Apply(function=builtins.TOP | builtins.BOTTOM, args=(ir.Read(address=zone),))):
                sifted = pieces
                if not pieces.condition and isinstance(pieces.source, ir.Each):
                    sifted = pieces.source
                match sifted.condition, zone:
                    case ir.Apply(
                        function=builtins.SOME, args=(ir.Read(address=ir.Address() as tested),)
                    ), ir.Address():
                        is_same = tested.base == zone.base and ir.is_var(tested.index, sifted.local)
                        is_same &= ir.is_var(zone.index, pieces.local)
                        is_same &= sifted is pieces or ir.is_var(sifted.item, sifted.local)
                        return is_same and isinstance(sifted.source, ir.Const) and self.holds_no_none(sifted.source)
        return False

    def _is_many_slots(self, each: ir.Each) -> bool:
        """Such as `players.gold` at a big table, which can't fault."""
        match each:
            case ir.Each(condition=None, item=ir.Read(address=ir.Address(index=ir.Var(local=each.local)))):
                source = each.source
                source = source.players if isinstance(source, ir.StillIn) and not self.ruleset.out_base else source
                return isinstance(source, ir.Const) and len(source.value) > _FEW_SLOTS and None not in source.value
        return False

    def _uses_chance(self, part: ir.Part) -> bool:
        if isinstance(part, ir.Use):
            keys = self.lowering.reach.closure([("formula", part.formula)])
            if any(map(self._has_chance, keys)):
                return True
        return ir.is_chance(part) or any(map(self.uses_chance, part.parts))

    def _holds_no_none(self, items: ir.Expr) -> bool:
        if whole := self._whole(items):
            return self.holds_no_none(whole)
        match items:
            case ir.Const(value=list() as value):
                return None not in value
            case ir.Lookup():
                return not any(value and None in value for value in items.table)
            case ir.Var() if items.local in self._sets_from:
                return self.holds_no_none(self._sets_from[items.local].args[1])
            case ir.Each(item=ir.Apply(function=builtins.TOP | builtins.BOTTOM, args=(zone,))):
                return ir.is_zone(zone)
            case ir.Each(item=ir.Address()):
                return True
            case ir.Apply(function=builtins.FLAT, args=(ir.Each(item=zone),)):
                return ir.is_zone(zone)
            case ir.IfElse():
                return self.holds_no_none(items.then) and self.holds_no_none(items.otherwise)
            case ir.Apply():
                return items.function.items is Items.DISTINCT
        return ir.is_zone(items)

    def largest_size(self, items: ir.Expr) -> int:
        """The most items that the list can hold, with those of the lists inside it."""
        if items.type.item.kind != "list":
            return self.longest(items)
        if whole := self._whole(items):
            return self.largest_size(whole)
        match items:
            case ir.Const(value=list() as value):
                return _size_of(value)
            case ir.Each():
                self.note_item(items.local, items.source)
                return self.longest(items.source) * (1 + self.largest_size(items.item))
            case ir.Apply(function=builtins.LIST):
                return sum(1 + self.largest_size(arg) for arg in items.args)
        return limits.LIST_LENGTH


def _size_of(items: list[Any]) -> int:
    """It stops counting once that is over the length of any one list."""
    size, waiting = 0, [items]
    while waiting and size <= limits.LIST_LENGTH:
        size += len(inner := waiting.pop())
        waiting += (item for item in inner if isinstance(item, list))
    return size


def _is_flat(items: ir.Apply) -> bool:
    return items.function is builtins.FLAT


def _zone_walk(each: ir.Each, zone: ir.Expr) -> tuple[ir.Each, ir.Expr]:
    """`players.hand` lists the zones, and then reads each. This gives the first of those walks, and its zone."""
    if ir.is_var(zone, each.local) and isinstance(each.source, ir.Each):
        return each.source, each.source.item
    return each, zone


def _both(one: frozenset[Place] | None, other: frozenset[Place] | None) -> frozenset[Place] | None:
    return one | other if one and other else None
