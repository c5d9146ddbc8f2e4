"""What can be told about a list before play: how long it can be, whether it repeats, and where its pieces lie."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from rulewright import limits
from rulewright.compiler import lowered as low
from rulewright.compiler.lowering import Lowering
from rulewright.language import builtins
from rulewright.language.values import distinct
from rulewright.model import ir
from rulewright.model.names import Names
from rulewright.model.ruleset import Zone

_FEW_ZONES = 64
_SHRINKS = {"without", "sorted", "reversed", "distinct", "shuffled", "first", "last", "top", "bottom"}
_SHRINKS |= {low.MIXED.name, low.ONE_OF_EACH.name}
_DISTINCT = ("to", "line", "between", "lines")
Place = tuple[Zone, ir.Expr | None]  # a zone, and whose it is if that is known


class ListFacts:
    def __init__(self, lowering: Lowering, names: Names) -> None:
        self.lowering, self.ruleset, self.names = lowering, lowering.ruleset, names
        self.is_circular: Callable[[str], bool] = cache(lambda name: lowering.reach.is_circular(("formula", name)))
        self.longest: Callable[[ir.Expr], int] = cache(self._longest)
        self.is_distinct: Callable[[ir.Expr], bool] = cache(self._is_distinct)
        self.places: Callable[[ir.Expr], frozenset[Place] | None] = cache(self._places)
        self.drawn_from: dict[ir.Local, ir.Expr] = {}  # locals that hold some or all of a list's items
        self._set_sizes: dict[ir.Local, int] = {}
        self._extents: dict[int, tuple[int, list[Any]]] = {}
        self._by_value: dict[int, tuple[dict[Any, set[int]], list[Any]]] = {}

    def note_item(self, local: ir.Local, source: ir.Expr) -> None:
        """The local takes each item of the list in turn. If those are sets of one size, that is its length."""
        sets: ir.Expr | None = source
        while sets and local.type.kind == "list":
            match sets:
                case ir.Apply(args=(ir.Const(value=int() as size), _)) if sets.function.name == "of":
                    self._set_sizes[local] = max(size, 0)
            sets = self._whole(sets)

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
                return self.lowering.formula(items.formula)
            case ir.Apply() if items.function.name in _SHRINKS and items.args[0].type == items.type:
                return items.args[0]
        return None

    def _longest(self, items: ir.Expr) -> int:
        """No list that the expression gives is longer. `LIST_LENGTH` means that nothing is known."""
        if whole := self._whole(items):
            return self.longest(whole)
        match items:
            case ir.Const(value=list() as value):
                return len(value)
            case ir.Var() if items.local in self._set_sizes:
                return self._set_sizes[items.local]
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
            case ir.Apply(function=builtins.LIST):
                return len(items.args)
            case ir.Apply(args=(ir.Const(value=int() as dice), *_)) if items.function.name == "roll":
                return max(dice, 0)
        return limits.LIST_LENGTH

    def extent(self, table: list[Any]) -> int:
        """The longest list or the largest number in a table. A big sheet's rows read the same few tables."""
        if id(table) not in self._extents:
            sizes = (len(value) if isinstance(value, list) else abs(value) for value in table if value)
            self._extents[id(table)] = max(sizes, default=0), table  # kept, so that its id stays its own
        return self._extents[id(table)][0]

    def _is_distinct(self, items: ir.Expr) -> bool:
        """Whether it is sure that the list never holds a value twice."""
        if isinstance(items, ir.Apply) and items.function.name == "distinct":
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
            case ir.Apply(args=(sizes, among)) if items.function.name == "of":
                return (sizes.type.kind == "number" or self.is_distinct(sizes)) and self.is_distinct(among)
            case ir.Apply():
                return items.function.name in _DISTINCT or (items.function is builtins.LIST and len(items.args) < 2)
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
            case ir.Apply(args=(_, among)) if pieces.function.name == "of":
                return self.places(among)
        return None

    def _zones_at(self, zone: ir.Expr) -> frozenset[Place] | None:
        if isinstance(zone, ir.IfElse):
            return _both(self._zones_at(zone.then), self._zones_at(zone.otherwise))
        if isinstance(zone, ir.Address) and zone.type.kind == "zone":
            return frozenset([(self.names.zones[zone.name], zone.index)])
        return None

    def fixed_items(self, source: ir.Expr) -> list[Any] | None:
        if isinstance(source, ir.StillIn) and not self.ruleset.out_base:
            source = source.players
        return source.value if isinstance(source, ir.Const) and isinstance(source.value, list) else None

    def slots_read(self, each: ir.Each) -> range | None:
        """The neighbouring slots that the list is made of, as `players.gold` and `players.hand` are."""
        if each.condition or not isinstance(each.item, ir.Read) or each.item.secret:
            return None
        each, address = _zone_walk(each, each.item.address)
        match address, self.fixed_items(each.source):
            case ir.Address(base=base, index=ir.Var(local=each.local)), [int() as first, *_] as values:
                if not each.condition and values == list(range(first, first + len(values))):
                    return range(base + first, base + first + len(values))
        return None

    def zones_joined(self, pieces: ir.Expr) -> range | None:
        """The slots of a few neighbouring zones, if the list is all that they hold, as `players.hand` is."""
        match pieces:
            case ir.Apply(args=(ir.Each() as each,)) if _is_flat(pieces):
                read = self.slots_read(each)
                if read and len(read) <= _FEW_ZONES and any(read[0] in zone.slots for zone in self.ruleset.zones):
                    return read
        return None

    def by_field(self, fields: ir.Expr) -> tuple[dict[Any, set[int]], ir.Expr] | None:
        """For a printed field of a zone, such as `me.hand.suit`: the pieces that have each value, and the zone."""
        match fields:
            case ir.Each(source=ir.Read() as zone, condition=None, item=ir.Lookup(index=ir.Var() as index) as field):
                if ir.is_zone(zone) and index.local is fields.local and not field.type.is_many:
                    if id(field.table) not in self._by_value:
                        having: dict[Any, set[int]] = {}
                        for piece in self.ruleset.components[index.type.name].pieces:
                            having.setdefault(field.table[piece], set()).add(piece)
                        self._by_value[id(field.table)] = having, field.table
                    return self._by_value[id(field.table)][0], zone
        return None


def _is_flat(items: ir.Apply) -> bool:
    return items.function.name == "flat"


def _zone_walk(each: ir.Each, zone: ir.Expr) -> tuple[ir.Each, ir.Expr]:
    """`players.hand` lists the zones, and then reads each. This gives the first of those walks, and its zone."""
    if ir.is_var(zone, each.local) and isinstance(each.source, ir.Each):
        return each.source, each.source.item
    return each, zone


def _both(one: frozenset[Place] | None, other: frozenset[Place] | None) -> frozenset[Place] | None:
    return one | other if one and other else None
