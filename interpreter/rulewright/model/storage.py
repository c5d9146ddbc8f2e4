"""Reads the zones and counters, and gives each its slots in a state."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from typing import Any

from rulewright import limits
from rulewright.language import builtins, slots, syntax
from rulewright.language.builtins.counters import held_within
from rulewright.language.types import DIRECTION, FLAG, NONE, NUMBER, PLAYER, TEAM, UNKNOWN, Type, entries_of, list_of
from rulewright.model import counters, fields, ir
from rulewright.model.allotment import Allotment
from rulewright.model.checking import BUILT_IN_NAMES, as_list
from rulewright.model.expressions import FIXED
from rulewright.model.names import Scope
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import fatal_error
from rulewright.model.repeats import read_position_hash
from rulewright.model.ruleset import Component, Counter, Start, Zone
from rulewright.model.steps import StepChecker
from rulewright.problems import NOWHERE, Problems, Span
from rulewright.source.nodes import Map, Scalar, as_map

_HOLDERS_TURN = "holders_next_turn"


class Storage:
    """Declares the zones and counters, and lays their slots out."""

    def __init__(
        self, checker: StepChecker, document: Map, components: dict[str, Component], allotment: Allotment
    ) -> None:
        self.checker, self.names = checker, checker.names
        self.components = components
        self.counters: list[Counter] = []
        self._bodies: list[tuple[Zone | Counter, Map]] = []
        self.names.size = slots.WHERE + len(self.names.pieces)
        self.out = self._built_in("out", PLAYER, FLAG, "everyone")
        for component in components.values():
            if component.sides:
                self._built_in("rolled", Type("piece", component.name), NUMBER, "holder")
            if allotment.has_box(component.name):
                self._box(component)
        self._headings = self._heading(components[self.names.tile]) if self.names.tile else []
        for key, node in document.map("zones").pairs():
            self._zone(key, as_map(node))
        for key, node in document.map("counters").pairs():
            if "times_seen" not in as_map(node):
                self._counter(key, as_map(node))
        for key, node in document.map("counters").pairs():
            if "times_seen" in as_map(node):
                self._history(key, as_map(node))

    def starts(self) -> tuple[Start, ...]:
        """What each starts with. This may use formulas, so it is checked after they are declared."""
        found = [*self._headings]
        for stored, body in self._bodies:
            if isinstance(stored, Counter):
                found.append(self._counter_start(stored, body))
                continue
            self._check_refill(stored, body)
            holder = ir.Local("holder", stored.per) if stored.per else None
            scope = Scope().bind(*filter(None, [holder]))
            if tree := self.checker.syntax_in(body.get("starts_with"), scope):
                pieces = self.checker.one_or_many(tree, scope, stored.holds)
                found.append(Start(stored, holder, as_list(pieces)))
        placed = {start.stored.holds.name for start in found if isinstance(start.stored, Zone)}
        for component in self.components.values():
            is_used = not all(self.names.pieces[piece].is_boxed for piece in component.pieces)
            is_placed = component.name in placed or component.name == self.names.box.pool
            if is_used and not is_placed and not self.checker.problems.has_errors:
                message = f"The pieces of `{component.name}` don't start anywhere."
                hint = f"Add `starts_with: every {component.name}` to the zone that they begin in."
                self.checker.problems.error(component.span, "unplaced-pieces", message, hint)
        return tuple(found)

    def _allocate(self, per: Type | None, span: Span) -> tuple[int, range]:
        values = self.names.all_values(per) if per else [0]
        taken = range(self.names.size, self.names.size + len(values))
        if taken.stop > limits.STATE_SLOTS:
            message = f"The game has more than {limits.STATE_SLOTS:,} zones and counters in all."
            fatal_error(self.checker.problems, span, "limit", message, "Have fewer of them for each piece or cell.")
            taken = taken[:0]
        self.names.size += len(taken)
        return taken.start - (values[0] if values else 0), taken

    def _built_in(self, name: str, per: Type, type_: Type, seen_by: str) -> Counter:
        counter = Counter(name, "", NOWHERE, per, *self._allocate(per, NOWHERE), seen_by, "", type_, built_in=True)
        self.names.domains[per].members[name] = counter
        self.counters.append(counter)
        return counter

    def _heading(self, tiles: Component) -> list[Start]:
        """The counter for the way that a tile is turned. The tables draw it, so it isn't listed."""
        if DIRECTION not in self.names.domains:
            return []
        per, span = Type("piece", tiles.name), tiles.span
        text = "Which way the side that is printed first points."
        counter = Counter("heading", text, span, per, *self._allocate(per, span), "holder", "hidden", DIRECTION)
        self.counters.append(counter)
        self.names.add_member(per, Scalar(counter.name, span), counter)
        return [Start(counter, ir.Local("it", per), ir.Const(span, DIRECTION, 0))]

    def _box(self, component: Component) -> None:
        """It is ordered, so that a piece that comes out of it is not confused with those that stay."""
        place = self._allocate(None, component.span)
        holds = Type("piece", component.name)
        self.names.box.zones[component.name] = Zone(
            "the box", "", component.span, None, *place, "nobody", "hidden", holds, True, None, None, False
        )

    def _type(self, node: Scalar | None, kinds: tuple[str, ...], what: str) -> Type:
        known = [name for name, type_ in self.names.types.items() if type_.kind in kinds]
        return self.names.types[node.text] if node and self.names.find(node, known, what, Namespace.TYPE) else UNKNOWN

    def _per(self, body: Map) -> Type | None:
        kinds = ("player", "piece", "cell", "word")
        first = next(body.scalars("per"), None)
        return self._type(first, kinds, "player, component, board or word") if "per" in body else None

    def _with_entries(self, body: Map, per: Type | None, type_: Type) -> Type:
        """The type of what the first of two things keeps: an entry for each of the second."""
        things = list(body.scalars("per"))
        if len(things) < 2 or per is None or UNKNOWN in (per, type_):
            return type_
        second = self._type(things[1], ("player", "piece", "cell", "word"), "player, board or word")
        code, span = "bad-value", things[-1].span
        if len(things) > 2:
            message, hint = "A counter is kept per one thing, or per two.", "Use several counters."
        elif second.kind == "piece":
            message = "A component can only be the first of the two."
            hint = (
                "Use a set of words." if per.kind == "piece" else f"Write `per: [{things[1].text}, {things[0].text}]`."
            )
        elif type_.kind not in ("number", "flag", "word", "player"):
            message = f"A counter per two things holds a number, a flag, a word or a player, and not {type_.phrase}."
            code, hint = "wrong-type", "Keep it per one thing."
        elif second == UNKNOWN:
            return UNKNOWN
        elif len(self.names.all_values(per)) * len(self.names.all_values(second)) > limits.STATE_SLOTS:
            code, message, hint = "limit", f"This is more than {limits.STATE_SLOTS:,} counters.", "Use a list instead."
        else:
            return entries_of(type_, things[1].text, has_gaps=body.text("type").endswith("or none"))
        self.checker.problems.error(span, code, message, hint)
        return UNKNOWN

    def _bounds(self, body: Map, type_: Type) -> tuple[int | None, int | None]:
        low, high = (self.checker.fixed(body.get(end), NUMBER) for end in ("min", "max"))
        for end in (body.keys[end] for end in ("min", "max") if end in body and type_ != NUMBER):
            hint = "To limit goods, write `stock = min(stock, most)`." if type_.is_goods else "Remove it."
            message = f"Only a number has a `{end.text}`, but this counter is {type_.phrase}."
            self.checker.problems.error(end.span, "bad-value", message, hint)
            low = high = None
        if low is not None and high is not None and low > high:
            self.checker.problems.error(body.keys["max"].span, "bad-value", "`max` is below `min`.", "Swap them.")
            low = high = None
        return low, high

    def _guesses(self, key: Scalar, stored: Type, possible: list[Any]) -> list[Any]:
        """What a secret counter can hold, given what each of its entries can."""
        if not (stored.per and possible):
            return possible
        entries = len(self.names.all_values(self.names.types[stored.per]))
        if len(possible) ** entries > limits.LIST_LENGTH:
            message = f"`{key.text}` can be filled in more than {limits.LIST_LENGTH:,} ways, too many to guess among."
            self.checker.problems.error(key.span, "limit", message, "Use a smaller `range`, or hidden pieces.")
            return []
        return list(map(list, product(possible, repeat=entries)))

    def _seen_by(self, body: Map, per: Type | None, usual: str) -> str:
        seen_by = body.text("seen_by", usual)
        has_holder = per is not None and (
            per in (PLAYER, TEAM) or per.kind == "piece" or bool(self.names.owned_cell(per, 0))
        )
        if seen_by in ("holder", "team", "others") and not has_holder:
            message = f"`seen_by: {seen_by}` needs a holder, but this belongs to no player."
            hint = "Add `per: player`, or write `everyone` or `nobody`."
            self.checker.problems.error(body.entries["seen_by"].span, "bad-value", message, hint)
        return seen_by

    def _declare(self, key: Scalar, stored: Zone | Counter, body: Map) -> None:
        self._bodies.append((stored, body))
        if stored.per:
            self.names.add_member(stored.per, key, stored)
        else:
            self.names.add_value(key, stored)

    def _zone(self, key: Scalar, body: Map) -> None:
        per, holds = self._per(body), self._type(next(body.scalars("holds"), None), ("piece",), "component")
        if UNKNOWN in (per, holds):
            self.names.broken.add(key.text)
            return
        capacity = self.checker.number(body.get("capacity"), 0, limits.PIECES, "The capacity", -1)
        zone = self.names.zones[key.text] = Zone(
            key.text,
            self.checker.text(body),
            key.span,
            per,
            *self._allocate(per, key.span),
            seen_by=self._seen_by(body, per, "everyone"),
            layout=body.text("layout"),
            holds=holds,
            ordered=body.flag("ordered", True),
            capacity=None if capacity < 0 else capacity,
            refill_from=body.text("refill_from") or None,
            may_come_short=body.text("when_short") == "take_what_is_there",
        )
        self._declare(key, zone, body)

    def _check_refill(self, zone: Zone, body: Map) -> None:
        name = body.scalar("refill_from")
        if name and self.names.find(name, self.names.zones, "zone"):
            source = self.names.zones[name.text]
            self.names.recorder.refer(name, Namespace.MEMBER if source.per else Namespace.VALUE, source.per)
            if source is zone or source.holds != zone.holds or source.per not in (None, zone.per):
                message = f"`{zone.name}` can't be refilled from `{source.name}`."
                hint = "Name another zone with the same `holds`, and the same `per` or none."
                self.checker.problems.error(name.span, "wrong-type", message, hint)

    def _counter(self, key: Scalar, body: Map) -> None:
        per = self._per(body)
        type_ = self.names.read_type(body.get("type")) if "type" in body else self._type_shown(body, per)
        if type_.leaf.kind == "zone":
            message = "A counter can't hold a zone."
            self.checker.problems.error(body.entries["type"].span, "wrong-type", message, "Write `list of` instead.")
        stored = self._with_entries(body, per, type_)
        if UNKNOWN in (per, stored) or type_.leaf.kind == "zone":
            self.names.broken.add(key.text)
            return
        on_piece = per is not None and per.kind == "piece"
        seen_by = self._seen_by(body, per, "holder" if on_piece else "everyone")
        if on_piece and seen_by not in ("holder", "everyone"):
            message = "A piece's counter is seen by whoever sees the piece's face, or else by everyone."
            self.checker.problems.error(body.entries["seen_by"].span, "bad-value", message, "Remove `seen_by`.")
        possible = self.checker.fixed(body.get("range"), list_of(type_))
        if possible == []:
            hint = "Write the lower number first, as in `0 to 10`."
            self.checker.problems.error(body.entries["range"].span, "bad-value", "This range is empty.", hint)
        low, high = self._bounds(body, type_)
        if not possible and seen_by != "everyone" and not on_piece:
            if type_ == FLAG or type_.kind in ("word", "cell", "player"):
                possible = [False, True] if type_ == FLAG else self.names.domains[type_].values
            elif low is not None and high is not None and high - low < limits.LIST_LENGTH:
                possible = list(range(low, high + 1))
            elif "range" not in body:
                message = f"`{key.text}` is secret, so it needs a `range` for bots to guess in."
                hint = "Add one, such as `range: 0 to 10`." if type_ == NUMBER else "Use a hidden zone instead."
                if type_.is_goods:
                    hint = f"Add one, such as `range: 0 to 5 of 5 * every {type_.item}`, or use cards in a hand."
                self.checker.problems.error(key.span, "secret-needs-range", message, hint)
        text, layout = self.checker.text(body), body.text("layout")
        place = self._allocate(per, key.span)
        guesses = tuple(self._guesses(key, stored, possible or []))
        counter = Counter(key.text, text, key.span, per, *place, seen_by, layout, stored, guesses, low=low, high=high)
        out_of, has_gaps = self.checker.fixed(body.get("out_of"), NUMBER), body.text("type").endswith("or none")
        self.counters.append(replace(counter, out_of=out_of, has_gaps=has_gaps))
        self._declare(key, self.counters[-1], body)

    def _history(self, key: Scalar, body: Map) -> None:
        per = self._per(body)
        if per == UNKNOWN:
            self.names.broken.add(key.text)
            return
        position = read_position_hash(self.names, body, per, self.counters)
        text, place = self.checker.text(body), self._allocate(per, key.span)
        kept = Counter(key.text, text, key.span, per, *place, "everyone", "hidden", list_of(NUMBER))
        kept = replace(kept, built_in=True, position=position)
        self.counters.append(kept)
        self._declare(key, kept, body)

    def _type_shown(self, body: Map, per: Type | None) -> Type:
        start = body.scalar("start")
        if start and start.flag is not None:
            return FLAG
        with self.names.reporting_to(Problems()) as found:
            type_ = self.checker.read(body.get("start"), FIXED).type
        if type_ == UNKNOWN and per == PLAYER and any(board.per_player for board in self.names.boards.values()):
            with self.names.reporting_to(Problems()):  # such as `it.ladder(1)`
                own = self.checker.read(body.get("start"), FIXED.bind(ir.Local("it", per))).type
            type_ = own if own.leaf.kind == "cell" else type_
        known = {*self.names.in_play, *BUILT_IN_NAMES, "it", *(thing.text for thing in body.scalars("per"))}
        slips = [p for p in found.in_order() if p.code != "not-fixed" and p.span.text not in known]
        for slip in slips:
            self.names.problems.add(slip)
        return UNKNOWN if slips else NUMBER if type_.leaf in (UNKNOWN, NONE) else type_

    def _counter_start(self, counter: Counter, body: Map) -> Start:
        subject = ir.Local("it", counter.per) if counter.per else None
        given = body.scalar("start")
        second = ir.Local(counter.type.per, self.names.types[counter.type.per]) if counter.type.per else None
        type_ = counter.type.item if second else counter.type
        plain: Any = blank(type_, may_be_none=body.text("type").endswith("or none"))
        value: ir.Expr = ir.Const(counter.span, type_, held_within(plain, counter.low, counter.high))
        if given and type_ == FLAG and given.flag is not None:
            value = ir.Const(given.span, FLAG, given.flag)
        elif given and type_ == NUMBER and given.number is not None:
            value = ir.Const(given.span, NUMBER, self.checker.fixed(given, NUMBER))
        elif "start" in body:
            value = self.checker.read(body.get("start"), Scope().bind(*filter(None, [subject, second])), type_)
        value = counters.held_within(self.checker, counter, value)
        if second and isinstance(value, ir.Const):
            value = ir.Const(value.span, counter.type, [value.value] * len(self.names.all_values(second.type)))
        elif second:
            every = ir.Const(value.span, list_of(second.type), self.names.all_values(second.type))
            value = ir.Each(value.span, counter.type, every, second, None, value)
        moments = ["turn", _HOLDERS_TURN, *self.names.phases]
        resets = tuple(
            key.text for key in body.scalars("resets") if self.names.find(key, moments, "phase", Namespace.PHASE)
        )
        own = next((key for key in body.scalars("resets") if key.text == _HOLDERS_TURN), None)
        is_mine = self._is_mine(subject, own.span) if own and _HOLDERS_TURN not in self.names.phases else None
        return Start(counter, subject, value, resets, is_mine)

    def _is_mine(self, subject: ir.Local | None, span: Span) -> ir.Expr | None:
        """A piece that nobody holds, such as one on a board, goes by its owner."""
        if subject is None or not (subject.type in (PLAYER, TEAM) or subject.type.kind == "piece"):
            message = f"`{_HOLDERS_TURN}` needs a holder, but this counter belongs to no player, team or piece."
            self.checker.problems.error(span, "bad-value", message, "Add `per: player`, or write `resets: turn`.")
            return None

        def field(of: ir.Expr, name: str) -> ir.Expr:
            return fields.field(self.checker, of, syntax.Name(span, name), span)

        def equal(left: ir.Expr, right: ir.Expr) -> ir.Expr:
            return ir.Apply(span, FLAG, builtins.builtin("=="), (left, right))

        it, me = ir.var(subject, span), ir.var(ir.ME, span)
        if subject.type.kind != "piece":
            return equal(it, me if subject.type == PLAYER else field(me, "team"))
        holder = ir.Apply(span, PLAYER, builtins.HOLDER, (it,))
        owners = ir.Lookup(span, PLAYER, [piece.owner for piece in self.names.pieces], it)
        return equal(ir.IfElse(span, PLAYER, equal(holder, ir.Const(span, PLAYER, None)), owners, holder), me)


def blank(type_: Type, may_be_none: bool = False) -> Any:
    """What a counter holds before anything is put in it."""
    if type_.is_many:
        return []
    return False if type_ == FLAG else 0 if type_ == NUMBER and not may_be_none else None
