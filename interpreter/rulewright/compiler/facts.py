"""What can be told about an expression before play, to make its code faster."""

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
from rulewright.model.folding import FAILURES, Folder, NotFixed
from rulewright.model.names import Names
from rulewright.model.ruleset import Zone

_SMALL_FORMULA = 120  # parts, with those of the formulas that it uses
_FEW_ZONES = 64
_SMALL_DOMAIN = 400
_SHRINKS = ("without", "sorted", "reversed", "distinct", "shuffled", "first", "last", "top", "bottom")
_TOTAL = ("==", "!=", "in", "not", "same", "empty", "some", "count")
_DISTINCT = ("to", "line", "between", "lines")


class Facts:
    def __init__(self, lowering: Lowering, names: Names) -> None:
        self.lowering, self.ruleset, self.names = lowering, lowering.ruleset, names
        self.uses_chance: Callable[[ir.Part], bool] = cache(self._uses_chance)
        self.is_costly: Callable[[ir.Part], bool] = cache(self._is_costly)
        self.tabulated: Callable[[ir.Expr], tuple[ir.Local, list[Any]] | None] = cache(self._tabulated)
        self.is_circular: Callable[[str], bool] = cache(lambda name: lowering.reach.is_circular(("formula", name)))
        self.lengths: dict[ir.Local, int] = {}  # of the lists that formulas name with `let`
        self.longest: Callable[[ir.Expr], int] = cache(self._longest)
        self._extents: dict[int, tuple[int, list[Any]]] = {}
        self._by_value: dict[int, tuple[dict[Any, set[int]], list[Any]]] = {}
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

    def _longest(self, items: ir.Expr) -> int:
        """No list that the expression gives is longer."""
        match items:
            case ir.Const(value=list() as value):
                return len(value)
            case ir.Lookup():
                return self._extent(items.table)
            case ir.Read() if items.address.type.kind == "zone":
                return len(self.ruleset.components[items.type.item.name].pieces)
            case ir.Each(source=inner) | ir.StillIn(players=inner) | ir.Let(body=inner):
                return self.longest(inner)
            case low.Probe(value=ir.Expr() as inner):
                return self.longest(inner)
            case ir.IfElse():
                return max(self.longest(items.then), self.longest(items.otherwise))
            case ir.Use() if not self.is_circular(items.formula):
                return self.longest(self.lowering.formula(items.formula))
            case ir.Apply() if items.function.name in _SHRINKS and items.args[0].type == items.type:
                return self.longest(items.args[0])
            case ir.Apply(args=(ir.Each(item=ir.Read() as zone),)) if (
                items.function.name == "flat" and self.is_distinct(items)
            ):
                return self.longest(zone)
            case ir.Var() if items.local in self.lengths:
                return self.lengths[items.local]
            case ir.Apply() if items.function.name == "list":
                return len(items.args)
        return limits.LIST_LENGTH

    def _extent(self, table: list[Any]) -> int:
        """The longest list or the largest number in a table. A big sheet's rows read the same few tables."""
        if id(table) not in self._extents:
            sizes = (len(value) if isinstance(value, list) else abs(value) for value in table if value)
            self._extents[id(table)] = max(sizes, default=0), table  # kept, so that its id stays its own
        return self._extents[id(table)][0]

    def largest(self, number: ir.Expr) -> int:
        """No number that the expression gives is further from 0, before it is tested for overflow."""

        def checked(inner: ir.Expr) -> int:
            return min(self.largest(inner), -limits.NUMBER_MIN)

        match number:
            case ir.Const(value=int() as value):
                return abs(value)
            case ir.Lookup():
                return self._extent(number.table)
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
                    return self.longest(args[0]) * each
        return -limits.NUMBER_MIN

    def _only_printed(self, part: ir.Part) -> bool:
        if isinstance(part, ir.Apply):
            plain = part.function.run is not None
        elif isinstance(part, ir.StillIn):
            plain = self.ruleset.out_base is None
        else:
            plain = isinstance(part, ir.Const | ir.Var | ir.Lookup | ir.Logic | ir.IfElse | ir.Each)
        return plain and all(map(self._is_printed, part.parts))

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

    def is_distinct(self, items: ir.Expr) -> bool:
        """Whether it is sure that the list never holds a value twice."""
        match items:
            case ir.Const(value=list() as value):
                return len(distinct(value)) == len(value)
            case ir.Lookup():
                return all(len(distinct(value)) == len(value) for value in items.table if value)
            case ir.Read():
                return items.address.type.kind == "zone"
            case ir.Each(item=ir.Var(local=local)) if local is items.local:
                return self.is_distinct(items.source)
            case ir.Each(item=ir.Apply(function=builtins.TOP | builtins.BOTTOM, args=(ir.Read(address=zone),))):
                return self._differs_by_item(items, zone)
            case ir.StillIn(players=inner) | ir.Let(body=inner) | low.Probe(value=ir.Expr() as inner):
                return self.is_distinct(inner)
            case ir.IfElse():
                return self.is_distinct(items.then) and self.is_distinct(items.otherwise)
            case ir.Use() if not self.is_circular(items.formula):
                return self.is_distinct(self.lowering.formula(items.formula))
            case ir.Apply(function=function, args=args):
                if function.name == "flat" and isinstance(args[0], ir.Each) and isinstance(args[0].item, ir.Read):
                    return self._differs_by_item(args[0], args[0].item.address)
                if function.name == "of":
                    return (args[0].type.kind == "number" or self.is_distinct(args[0])) and self.is_distinct(args[1])
                if function.name in _SHRINKS and args[0].type == items.type:
                    return self.is_distinct(args[0]) or function.name == "distinct"
                return function.name in _DISTINCT or (function.name == "list" and len(args) < 2)
        return False

    def _differs_by_item(self, each: ir.Each, zone: ir.Expr) -> bool:
        """Whether each item of the walk has another zone."""
        if isinstance(zone, ir.Var) and zone.local is each.local and isinstance(each.source, ir.Each):
            return self._differs_by_item(each.source, each.source.item)
        index = zone.index if isinstance(zone, ir.Address) and zone.type.kind == "zone" else None
        return isinstance(index, ir.Var) and index.local is each.local and self.is_distinct(each.source)

    def zone_of(self, pieces: ir.Expr) -> tuple[Zone, ir.Expr | None] | None:
        """The zone that all the pieces are in, and whose it is."""
        match pieces:
            case ir.Read(address=ir.Address(name=name, index=index) as address) if address.type.kind == "zone":
                return self.names.zones[name], index
            case ir.Each(item=ir.Var(local=local)) if local is pieces.local:
                return self.zone_of(pieces.source)
            case ir.Apply() if pieces.function.name == "of":
                return self.zone_of(pieces.args[1])
            case ir.Apply() if pieces.function.name in _SHRINKS:
                return self.zone_of(pieces.args[0])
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

    def slots_read(self, each: ir.Each) -> range | None:
        """The neighbouring slots that the list is made of, as `players.gold` and `players.hand` are."""
        item, source = each.item, each.source
        if each.condition or not isinstance(item, ir.Read) or item.secret:
            return None
        address, local = item.address, each.local
        if (
            isinstance(address, ir.Var)
            and address.local is local
            and isinstance(source, ir.Each)
            and not source.condition
        ):
            address, local, source = source.item, source.local, source.source
        if isinstance(source, ir.StillIn) and not self.ruleset.out_base:
            source = source.players
        match address, source:
            case ir.Address(base=base, index=ir.Var(local=index)), ir.Const(value=[int() as first, *_] as values):
                if index is local and values == list(range(first, first + len(values))):
                    return range(base + first, base + first + len(values))
        return None

    def by_field(self, fields: ir.Expr) -> tuple[dict[Any, set[int]], ir.Expr] | None:
        """For a printed field of a zone, such as `me.hand.suit`: the pieces that have each value, and the zone."""
        match fields:
            case ir.Each(source=ir.Read() as zone, condition=None, item=ir.Lookup(index=ir.Var() as index) as field):
                if zone.address.type.kind == "zone" and index.local is fields.local and not field.type.is_many:
                    if id(field.table) not in self._by_value:
                        having: dict[Any, set[int]] = {}
                        for piece in self.ruleset.components[index.type.name].pieces:
                            having.setdefault(field.table[piece], set()).add(piece)
                        self._by_value[id(field.table)] = having, field.table
                    return self._by_value[id(field.table)][0], zone
        return None

    def is_few_zones(self, lists: ir.Expr) -> bool:
        """Whether adding the lists up one by one is the quickest way to run them together."""
        read = self.slots_read(lists) if isinstance(lists, ir.Each) else None
        return (
            read is not None and len(read) <= _FEW_ZONES and any(read[0] in zone.slots for zone in self.ruleset.zones)
        )

    def cannot_fail(self, expr: ir.Expr, never_none: frozenset[ir.Local] = frozenset([ir.ME])) -> bool:
        """Whether it is safe to work out early. `me` is a player wherever moves are listed."""
        match expr:
            case ir.Lookup(index=index) | ir.Address(index=ir.Expr() as index):
                return isinstance(index, ir.Var) and index.local in never_none
            case ir.Each(source=ir.Read() as source) if source.address.type.kind == "zone":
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
