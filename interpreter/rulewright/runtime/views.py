"""The one filter between the true state and a viewer."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rulewright.language import slots
from rulewright.language.builtins.ordering import in_order_of
from rulewright.language.lazy import lazy
from rulewright.language.slots import Slots
from rulewright.language.types import FEATURE, PLAYER, STEPS, Type
from rulewright.model import ir
from rulewright.model.ruleset import Counter, SortOrder, Stored, Zone
from rulewright.problems import RuleError
from rulewright.runtime.engine import Engine
from rulewright.runtime.faces import FaceReader
from rulewright.runtime.fact_wording import FactWording, told_of_one
from rulewright.runtime.facts import Fact
from rulewright.runtime.glances import UNREADABLE, Glances
from rulewright.runtime.in_view import InView
from rulewright.runtime.texts import Disclosure, text_for
from rulewright.runtime.wording import Readable, hidden_last
from rulewright.spelling import capital

Json = dict[str, Any]
_LAST = [2]  # the sort key of a piece that the viewer can't read
_PLAIN = ("number", "flag", "text")  # the kinds of value that a view holds as they are


def view(engine: Engine, s: Slots, viewer: int) -> Json:
    """What a player (counting from 0), the onlooker or the referee may know, as JSON-ready data."""
    engine.witnessed.catch_up(s)
    return _ViewBuilder(engine, s, viewer).table_view()


def _seat(player: int | None) -> int | None:
    return None if player is None else player + 1


def _copied(fields: Json) -> Json:
    """Each view gets its own, which its caller may change."""
    if list not in map(type, fields.values()):
        return fields.copy()
    return {name: _copied_value(value) for name, value in fields.items()}


def _copied_value(value: Any) -> Any:
    return [_copied_value(item) for item in value] if type(value) is list else value


class _ViewBuilder:
    """Builds one viewer's view of one state."""

    def __init__(self, engine: Engine, s: Slots, viewer: int) -> None:
        self.engine, self.s, self.viewer = engine, s, viewer
        self.table, self.ruleset = engine.checked.table, engine.checked.ruleset
        self.disclosure = Disclosure.between_moves(engine.checked, s, viewer)
        self.in_view = InView(engine.checked, s)
        self._headings, self._printed = engine.checked.headings_in_views, engine.checked.printed_in_views
        self._scratch = s[:]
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
        engine, s, ruleset, in_view = self.engine, self.s, self.ruleset, self.in_view.slots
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
            "zones": [self._zone(zone, slot) for zone in ruleset.zones for slot in in_view(zone)],
            "counters": [self._counter(counter, slot) for counter in counters for slot in in_view(counter)],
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

    def _heading(self, stored: Stored, slot: int) -> Json:
        whose = {"name": stored.name, "of": stored.per and self._value(stored.per, slot - stored.base)}
        return self._headings.setdefault(slot, whose)

    def _zone(self, zone: Zone, slot: int) -> Json:
        heading = self._headings.get(slot) or self._heading(zone, slot)
        return {**heading, "pieces": self._pieces(slot, 0) if self.s[slot] else []}

    def _counter(self, counter: Counter, slot: int) -> Json:
        heading = self._headings.get(slot) or self._heading(counter, slot)
        if not self.table.sees_counter(self.viewer, counter, slot - counter.base):
            return {**heading, "hidden": True}
        return {**heading, "value": self._held(counter, slot)}

    def _held(self, counter: Counter, slot: int) -> Any:
        value = self.s[slot]
        if value is None or counter.type.kind in _PLAIN:
            return value
        return self._value(counter.type, value, self.disclosure.readable_in(counter, value))

    def _value(self, type_: Type, value: Any, readable: Readable | None = None) -> Any:
        if value is None or type_.kind in _PLAIN:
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

    def _pieces(self, slot: int, depth: int) -> list[Json]:
        pieces = self.s[slot]
        shown = {piece: self._piece(piece, depth) for piece in pieces}
        if len(pieces) > 1 and not self.table.ordered[slot]:
            pieces = self._by_look(shown)
        if order := self.ruleset.sort_orders.get(self.table.zone_at[slot]):
            keys = [_LAST if "hidden" in shown[piece] else self._sort_key(order, piece) for piece in pieces]
            pieces = in_order_of(pieces, keys)
        return [shown[piece] for piece in pieces]

    def _by_look(self, shown: dict[int, Json]) -> list[int]:
        """The true order follows the faces, and must not show. Known faces come first, and then what is hidden."""
        faces = self.table.faces
        rank = {piece: len(faces) if "hidden" in look else faces[piece] for piece, look in shown.items()}
        pieces = sorted(shown, key=rank.__getitem__)
        if any(rank[one] == rank[other] and shown[one] != shown[other] for one, other in pairwise(pieces)):
            pieces.sort(key=lambda piece: (rank[piece], repr(shown[piece])))
        return pieces

    @lazy
    def _sorting(self) -> Glances:
        orders = self.ruleset.sort_orders.items()
        values = sum(len(self.s[slot]) * len(order.keys) for zone, order in orders for slot in zone.slots)
        return Glances(self.engine.evaluator, self.s, self.disclosure, values)

    def _sort_key(self, order: SortOrder, piece: int) -> list[Any]:
        """A piece goes last if the viewer can't read it, or one of its keys."""
        if not self.disclosure.placed(piece):
            return _LAST
        bound = {order.piece: piece, ir.ME: self.faces.whose(piece)}
        keys = [self._sorting.value(key, bound) for key in order.keys]
        is_secret = UNREADABLE in keys or any(map(self._names_a_secret, order.keys, keys))
        return [1] if is_secret else [0, *keys]

    def _names_a_secret(self, key: ir.Expr, value: Any) -> bool:
        """Pieces sort by their faces, so a hidden one in a key would show in the order."""
        if value is None or key.type.kind in _PLAIN:
            return False
        leaves = self.engine.checked.wording.leaves(key.type, value)
        return any(
            type_.kind == "piece" and one is not None and not self.disclosure.placed(one) for type_, one in leaves
        )

    def _side(self, local: ir.Local, side: ir.Expr, piece: int) -> Any:
        reads: list[int] = []
        try:
            value = self.engine.evaluator.evaluate(side, self.s, {local: piece}, reads, scratch=self._scratch)
        except RuleError:
            return None  # it is only a hint, and needn't hold for pieces that are out of play
        is_open = all(read >= 0 and self.engine.checked.can_read(self.s, self.viewer, read) for read in reads)
        return self._value(side.type, value) if is_open else None

    def _piece(self, number: int, depth: int) -> Json:
        s, table, ruleset = self.s, self.table, self.ruleset
        component, face_up = ruleset.pieces[number].component, table.is_face_up(s, number)
        is_seen = face_up or table.sees(s, self.viewer, number)
        if is_known := is_seen or self.disclosure.known.knows(number):
            printed = self._printed.get(number) or self._word_printed(number)
            shown = {"type": component, "face_up": face_up, **printed, "fields": _copied(printed["fields"])}
            if not is_seen:
                shown["remembered"] = True
        else:
            shown = {"type": component, "face_up": face_up, "hidden": True}
        if facts := self.facts_by_piece.get(number):
            shown["told"], shown["could_be"] = map(list, told_of_one(self.engine.checked.wording, tuple(facts)))
        readable = is_seen or (is_known and self.engine.checked.can_read(s, self.viewer, number))
        if readable and component in ruleset.sides:
            shown["belongs_to"] = self._side(*ruleset.sides[component], number)
        if readable and component in ruleset.faces:
            shown["face"] = self.faces.face_of(number)
        if not table.is_bare[number]:
            self._add_what_it_carries(shown, number, readable, depth)
        if readable and ruleset.tiles and component == ruleset.tiles.component and depth < 20:
            shown["features"] = [self._feature(one, depth + 1) for one in ruleset.tiles.tiling.features_of[number]]
        return shown

    def _add_what_it_carries(self, shown: Json, number: int, readable: bool, depth: int) -> None:
        counters, zones = self.table.counters_on[shown["type"]], self.table.zones_on[shown["type"]]
        if values := {c.name: self._held(c, c.base + number) for c in counters if readable or c.seen_by == "everyone"}:
            shown["counters"] = values
        if filled := zones and [zone for zone in zones if self.s[zone.base + number] and depth < 20]:
            shown["zones"] = {zone.name: self._pieces(zone.base + number, depth + 1) for zone in filled}

    def _word_printed(self, number: int) -> Json:
        piece = self.ruleset.pieces[number]
        fields = (field for field in self.ruleset.components[piece.component].fields.values() if field.type != STEPS)
        values = {field.name: self._value(field.type, field.values[number]) for field in fields}
        printed = {"label": piece.row, "owner": self._value(PLAYER, piece.owner), "fields": values}
        return self._printed.setdefault(number, printed)

    def _feature(self, feature: int, depth: int) -> Json:
        ruleset = self.ruleset
        zones = (zone for zone in ruleset.zones if zone.per == FEATURE and self.s[zone.base + feature])
        counters = (one for one in ruleset.counters if one.per == FEATURE and one.seen_by == "everyone")
        return {
            "name": self._value(FEATURE, feature),
            "zones": {zone.name: self._pieces(zone.base + feature, depth) for zone in zones},
            "counters": {counter.name: self._held(counter, counter.base + feature) for counter in counters},
        }
