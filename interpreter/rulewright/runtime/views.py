"""The one filter between the true state and a viewer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rulewright.language import slots
from rulewright.language.builtins.ordering import in_order_of
from rulewright.language.slots import Slots
from rulewright.language.types import FEATURE, PLAYER, STEPS, Type
from rulewright.model import ir
from rulewright.model.ruleset import Counter, SortOrder, Stored, Zone
from rulewright.problems import RuleError
from rulewright.runtime.engine import Engine
from rulewright.runtime.faces import FaceReader
from rulewright.runtime.fact_wording import FactWording
from rulewright.runtime.facts import Fact
from rulewright.runtime.glances import UNREADABLE, Glances
from rulewright.runtime.in_view import InView
from rulewright.runtime.texts import Disclosure, text_for
from rulewright.runtime.wording import Readable, hidden_last
from rulewright.spelling import capital

Json = dict[str, Any]


def view(engine: Engine, s: Slots, viewer: int) -> Json:
    """What a player (counting from 0), the onlooker or the referee may know, as JSON-ready data."""
    engine.witnessed.catch_up(s)
    return _ViewBuilder(engine, s, viewer).table_view()


def _seat(player: int | None) -> int | None:
    return None if player is None else player + 1


def _copied(items: list[Any]) -> list[Any]:
    return [_copied(item) if type(item) is list else item for item in items]


class _ViewBuilder:
    """Builds one viewer's view of one state."""

    def __init__(self, engine: Engine, s: Slots, viewer: int) -> None:
        self.engine, self.s, self.viewer = engine, s, viewer
        self.table, self.ruleset = engine.checked.table, engine.checked.ruleset
        self.disclosure = Disclosure.between_moves(engine.checked, s, viewer)
        self.in_view = InView(engine.checked, s)
        self.faces = FaceReader(engine.evaluator, s, self.disclosure)
        self.fact_wording = FactWording(engine.checked.wording, s, viewer)
        self.facts, self.facts_by_piece = self._facts()

    def _facts(self) -> tuple[list[Fact], dict[int, list[Fact]]]:
        """Those about several places, and the others by piece. One who sees a piece gets what all were told of it."""
        s, table = self.s, self.table
        own = s[slots.KNOWN][min(self.viewer, table.onlooker)].facts
        public = (fact for fact in s[slots.KNOWN][table.onlooker].facts if fact.places.bit_count() == 1)
        several: list[Fact] = []
        by_piece: dict[int, list[Fact]] = {}
        for fact in dict.fromkeys([*own, *public]):
            piece = fact.places.bit_length() - 1
            if fact.places == 1 << piece and table.ordered[s[slots.WHERE + piece]]:
                by_piece.setdefault(piece, []).append(fact)
            elif fact in own:
                several.append(fact)
        return several, by_piece

    def table_view(self) -> Json:
        engine, s, ruleset = self.engine, self.s, self.ruleset
        result = engine.checked.result(s)
        prompt = engine.compiled.site(s).prompt if s[slots.SEAT] == self.viewer else None
        counters = [counter for counter in ruleset.counters if not counter.built_in]
        return {
            "seat": self.viewer + 1 if self.viewer < ruleset.seats else None,
            "phase": engine.checked.phase_name(s),
            "turn": s[slots.TURNS] - self.disclosure.known.unseen_turns,
            "active": _seat(s[slots.ACTIVE]),
            "asked": _seat(s[slots.SEAT]),
            "prompt": prompt and text_for(engine.evaluator, self.viewer, prompt, s, engine.compiled.locals_at(s)),
            "out": [seat + 1 for seat in range(ruleset.seats) if ruleset.out_base and s[ruleset.out_base + seat]],
            "zones": [self._zone(zone, slot) for zone, slot in self._on_table(ruleset.zones)],
            "counters": [self._counter(counter, slot) for counter, slot in self._on_table(counters)],
            "result": result and {"outcome": result.outcome, "ending": result.ending, "winners": result.winners},
            **({"formulas": list(self._formulas())} if ruleset.shown else {}),
            **({"facts": self._sentences(self.facts)} if self.facts else {}),
        }

    def _sentences(self, facts: list[Fact]) -> list[str]:
        return list(dict.fromkeys(f"{capital(self.fact_wording.clause(fact))}." for fact in facts))

    def _formulas(self) -> Iterator[Json]:
        """Those that are shown to the viewer."""
        s, all_shown = self.s, self.ruleset.shown
        glances = Glances(self.engine.evaluator, s, self.disclosure, sum(len(one.subjects) for one in all_shown))
        for shown in all_shown:
            for subject in self.in_view.cells.get(shown.per, shown.subjects):
                if not self.table.sees_counter(self.viewer, shown, subject):
                    continue
                bound = {shown.subject: subject} if shown.subject else {}
                value = glances.value(shown.value, bound | {ir.ME: subject if shown.per == PLAYER else s[slots.ACTIVE]})
                whose = {"name": shown.name, "of": shown.per and self._value(shown.per, subject)}
                if value is UNREADABLE:
                    yield whose | {"hidden": True}
                else:
                    readable = None if value is None else self.disclosure.readable_in(shown.value, value)
                    yield whose | {"value": self._value(shown.type, value, readable)}

    def _on_table(self, things: Any) -> list[tuple[Any, int]]:
        return [(thing, slot) for thing in things for slot in self.in_view.slots(thing)]

    def _whose(self, stored: Stored, slot: int) -> Json:
        return {"name": stored.name, "of": stored.per and self._value(stored.per, slot - stored.base)}

    def _zone(self, zone: Zone, slot: int) -> Json:
        return self._whose(zone, slot) | {"pieces": self._pieces(slot, 0) if self.s[slot] else []}

    def _counter(self, counter: Counter, slot: int) -> Json:
        if not self.table.sees_counter(self.viewer, counter, slot - counter.base):
            return self._whose(counter, slot) | {"hidden": True}
        return self._whose(counter, slot) | {"value": self._held(counter, slot)}

    def _held(self, counter: Counter, slot: int) -> Any:
        return self._value(counter.type, self.s[slot], self.disclosure.readable_in(counter, self.s[slot]))

    def _value(self, type_: Type, value: Any, readable: Readable | None = None) -> Any:
        if value is None or type_.kind in ("number", "flag", "text"):
            return value
        if type_.per:
            entries = self.engine.checked.names.entries(type_, value)
            return {name: self._value(type_.item, entry) for name, entry in entries.items()}
        if type_.kind == "list":
            items = [self._value(type_.item, item, readable) for item in value]
            return hidden_last(items) if type_.leaf.kind == "piece" else items
        if type_ == PLAYER:
            return self.engine.checked.wording.player(value)
        return self.engine.checked.wording.value(self.s, type_, value, readable or self.disclosure.placed)

    def _knows(self, piece: int) -> bool:
        return self.viewer == self.table.referee or self.s[slots.KNOWN][self.viewer].knows(piece)

    def _pieces(self, slot: int, depth: int) -> list[Json]:
        pieces = [(piece, self._piece(piece, depth)) for piece in self.s[slot]]
        if len(pieces) > 1 and not self.table.ordered[slot]:  # the true order follows the faces, and must not show
            faces = self.table.faces
            pieces.sort(
                key=lambda one: (1, 0, repr(one[1])) if one[1].get("hidden") else (0, faces[one[0]], repr(one[1]))
            )
        if order := self.ruleset.sort_orders.get(self.table.zone_at[slot]):
            pieces = in_order_of(pieces, [self._sort_key(order, piece) for piece, _ in pieces])
        return [shown for _, shown in pieces]

    @cached_property
    def _sorting(self) -> Glances:
        orders = self.ruleset.sort_orders.items()
        values = sum(len(self.s[slot]) * len(order.keys) for zone, order in orders for slot in zone.slots)
        return Glances(self.engine.evaluator, self.s, self.disclosure, values)

    def _sort_key(self, order: SortOrder, piece: int) -> list[Any]:
        """A piece goes last if the viewer can't read it, or one of its keys."""
        if not self.disclosure.placed(piece):
            return [2]
        bound = {order.piece: piece, ir.ME: self.faces.whose(piece)}
        keys = [self._sorting.value(key, bound) for key in order.keys]
        is_secret = UNREADABLE in keys or any(self._names_a_secret(*one) for one in zip(order.keys, keys, strict=True))
        return [1] if is_secret else [0, *keys]

    def _names_a_secret(self, key: ir.Expr, value: Any) -> bool:
        """Pieces sort by their faces, so a hidden one in a key would show in the order."""
        leaves = self.engine.checked.wording.leaves(key.type, value) if value is not None else []
        return any(
            type_.kind == "piece" and one is not None and not self.disclosure.placed(one) for type_, one in leaves
        )

    def _side(self, local: ir.Local, side: ir.Expr, piece: int) -> Any:
        reads: list[int] = []
        try:
            value = self.engine.evaluator.evaluate(side, self.s, {local: piece}, reads)
        except RuleError:
            return None  # it is only a hint, and needn't hold for pieces that are out of play
        is_open = all(read >= 0 and self.engine.checked.can_read(self.s, self.viewer, read) for read in reads)
        return self._value(side.type, value) if is_open else None

    def _piece(self, number: int, depth: int) -> Json:
        s, table, piece = self.s, self.table, self.ruleset.pieces[number]
        shown: Json = {"type": piece.component, "face_up": table.is_face_up(s, number)}
        is_seen = table.sees(s, self.viewer, number)
        if is_known := is_seen or self._knows(number):
            shown |= {"label": piece.row, "owner": self._value(PLAYER, piece.owner), "fields": self._printed(number)}
            if not is_seen:
                shown["remembered"] = True
        else:
            shown["hidden"] = True
        if facts := self.facts_by_piece.get(number):
            shown["told"] = self.fact_wording.notes(facts)
            rows = (self.ruleset.pieces[other].row for other in self.fact_wording.could_be(facts))
            shown["could_be"] = list(dict.fromkeys(rows))
        readable = is_seen or (is_known and self.engine.checked.can_read(s, self.viewer, number))
        if readable and (side := self.ruleset.sides.get(piece.component)):
            shown["belongs_to"] = self._side(*side, number)
        if readable and piece.component in self.ruleset.faces:
            shown["face"] = self.faces.face_of(number)
        counters = [c for c in table.counters_on[piece.component] if readable or c.seen_by == "everyone"]
        if counters:
            shown["counters"] = {counter.name: self._held(counter, counter.base + number) for counter in counters}
        zones = [zone for zone in table.zones_on[piece.component] if s[zone.base + number] and depth < 20]
        if zones:
            shown["zones"] = {zone.name: self._pieces(zone.base + number, depth + 1) for zone in zones}
        if readable and self.ruleset.tiles and piece.component == self.ruleset.tiles.component and depth < 20:
            shown["features"] = [self._feature(one, depth + 1) for one in self.ruleset.tiles.tiling.features_of[number]]
        return shown

    def _printed(self, number: int) -> Json:
        """A piece's printed fields are worded once. Each view gets a copy, which its caller may change."""
        worded = self.engine.checked.printed_in_views
        if number not in worded:
            fields = self.ruleset.components[self.ruleset.pieces[number].component].fields.values()
            printed = (field for field in fields if field.type != STEPS)
            worded[number] = {field.name: self._value(field.type, field.values[number]) for field in printed}
        return {name: _copied(value) if type(value) is list else value for name, value in worded[number].items()}

    def _feature(self, feature: int, depth: int) -> Json:
        ruleset = self.ruleset
        zones = (zone for zone in ruleset.zones if zone.per == FEATURE and self.s[zone.base + feature])
        counters = (one for one in ruleset.counters if one.per == FEATURE and one.seen_by == "everyone")
        return {
            "name": self._value(FEATURE, feature),
            "zones": {zone.name: self._pieces(zone.base + feature, depth) for zone in zones},
            "counters": {counter.name: self._held(counter, counter.base + feature) for counter in counters},
        }
