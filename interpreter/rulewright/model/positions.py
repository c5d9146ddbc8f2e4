"""Reads a position: where named pieces lie, what counters hold, and where play starts."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from rulewright.language import syntax
from rulewright.language.types import FLAG, PLAYER, UNKNOWN, Type
from rulewright.model import counters, fields, ir
from rulewright.model.names import Scope
from rulewright.model.recorder import Namespace
from rulewright.model.steps import StepChecker
from rulewright.problems import Problem, Span, suggest
from rulewright.source.nodes import Map, Node, Scalar, Seq

_KEYS = ("text", "phase", "active", "rest", "do")
_PIECE = re.compile(r"(\S+)(?:\s+of\s+seat\s*(?P<seat>[0-9]{1,3}))?(?:\s+(?P<facing>face_up|face_down))?")
_NUMBERED = re.compile(r"(\S+) +([0-9]+)")


@dataclass(frozen=True)
class Placed:
    """A piece that a position names."""

    span: Span
    piece: int
    face_up: bool | None
    says_whose: bool


@dataclass
class Position:
    """A checked position: a table to start from in place of the usual opening."""

    span: Span
    text: str = ""
    phase: int = 0
    active: int | None = None
    zones: list[tuple[int, Span, list[Placed]]] = field(default_factory=list)  # by slot
    counters: list[ir.Assign] = field(default_factory=list)
    rest: list[tuple[int, int]] = field(default_factory=list)
    steps: ir.Steps = ()
    scope: Scope = field(default_factory=Scope)
    warnings: list[Problem] = field(default_factory=list)  # of the former names in its file


def read_position(checker: StepChecker, body: Map, scope: Scope | None = None) -> Position:
    """With a `scope`, this describes a table to compare with, so a label stands for any of its copies."""
    reader = _PositionReader(
        checker, Position(body.span, body.text("text"), scope=scope or Scope()), placing=scope is None
    )
    return reader.read(body)


class _PositionReader:
    """Fills a `Position` in from its zones and counters as written."""

    def __init__(self, checker: StepChecker, position: Position, placing: bool) -> None:
        self.checker, self.names, self.position, self.placing = checker, checker.names, position, placing
        self.taken: set[int] = set()
        self.values: list[tuple[ir.Expr, Node]] = []

    def read(self, body: Map) -> Position:
        checker, position = self.checker, self.position
        if (phase := body.scalar("phase")) and self.names.find(phase, self.names.phases, "phase", Namespace.PHASE):
            position.phase = self.names.phases[phase.text].start
        if "active" in body:
            position.active = checker.number(body.get("active"), 1, self.names.seats, "The seat", 1) - 1
        for key, node in body.pairs():
            if key.text not in _KEYS:
                self._entry(self._place(key), node)
        for place, node in self.values:  # after all placing, so that labels have their copies
            self._set(place, node)
        for key, node in body.map("rest").pairs():
            source = self._place(key)
            zone = checker.read(node, position.scope, source.type)
            if (start := self._slot(source)) and (end := self._slot(zone)):
                position.rest.append((start, end))
        position.steps = checker.steps(body.list("do"), position.scope)
        return position

    def _set(self, place: ir.Expr, node: Node) -> None:
        checker, counter = self.checker, counters.counter_of(self.names, place)
        target = place if counters.is_entry(place) else checker.assignable(place)
        if target is None:
            return
        value: ir.Expr
        if isinstance(node, Scalar) and target.type == FLAG and node.flag is not None:
            value = ir.Const(node.span, FLAG, node.flag)
        elif (marked := self._marked(target.type, node)) is not None:
            value = ir.Const(node.span, target.type, marked)
        else:
            value = checker.read(node, self.position.scope, target.type)
        if (per := target.type.per) and value.type != UNKNOWN:
            entries = len(self.names.all_values(self.names.types[per]))
            if not (isinstance(value, ir.Const) and len(value.value) == entries):
                message = f"`{place.span.text}` needs a value for each {per}."
                checker.problems.error(node.span, "bad-value", message, f"List {entries}, or give each under its name.")
        if counter and isinstance(target, ir.Apply):
            self.position.counters.append(counters.assignment(checker, target, "=", value, node.span))
        elif isinstance(target, ir.Var | ir.Read):
            if counter:
                counters.check_bounds(checker, counter, value)
            self.position.counters.append(ir.Assign(node.span, target, value))

    def _marked(self, type_: Type, node: Node) -> list[bool] | None:
        """A flag per two things, given as the table lists it: by the names of those that are set."""
        if not (type_.per and type_.item == FLAG and isinstance(node, Seq)):
            return None
        second = self.names.domains[self.names.types[type_.per]]
        listed = [
            one for one in node.items if isinstance(one, Scalar) and one.flag is None and one.text in second.by_name
        ]
        if len(listed) < len(node.items):
            return None
        for one in listed:
            self.names.recorder.refer(one, Namespace.ITEM, second.type)
        chosen = {second.by_name[one.text] for one in listed}
        return [value in chosen for value in second.labels]

    def _place(self, key: Scalar) -> ir.Expr:
        tree: syntax.Syntax | None
        if numbered := _NUMBERED.fullmatch(key.text):
            kind, number = (syntax.Name(key.part(*numbered.span(at)), numbered[at]) for at in (1, 2))
            tree = syntax.Call(key.span, kind, (number,))
        else:
            tree = self.checker.syntax_of(key)
        return self.checker.check(tree, self.position.scope) if tree else ir.Const(key.span, UNKNOWN, None)

    def _entry(self, place: ir.Expr, node: Node) -> None:
        if isinstance(node, Map) and place.type.per == "player":
            for key, inner in node.pairs():
                seat = self.checker.fitted(self._place(key), PLAYER)
                self._entry(fields.entry_of(place, seat, key.span), inner)
        elif isinstance(node, Map) and not place.type.is_goods:
            for key, inner in node.pairs():
                self._entry(fields.field(self.checker, place, syntax.Name(key.span, key.text), key.span), inner)
        elif place.type.kind != "zone":
            self.values.append((place, node))
        elif slot := self._slot(place):
            labels = Map({"": node}, node.span).scalars("")
            placed = [self._piece(label, place.type.item, slot) for label in labels]
            self.position.zones.append((slot, place.span, [piece for piece in placed if piece]))

    def _slot(self, zone: ir.Expr) -> int | None:
        if isinstance(zone, ir.Address):
            index = self.checker.evaluate(zone.index) if zone.index else 0
            return None if index is None else zone.base + index
        if zone.type != UNKNOWN:
            message = f"`{zone.span.text}` doesn't name one zone."
            self.checker.problems.error(zone.span, "wrong-type", message, "Name it as in `seat(1).hand`.")
        return None

    def _piece(self, label: Scalar, type_: Type, slot: int) -> Placed | None:
        names, domain = self.names, self.names.domains[type_]
        written = _PIECE.fullmatch(label.text.strip())
        name = written[1] if written else label.text
        copies = [piece for piece in names.copies.get(name, ()) if piece in domain.labels]
        if not copies and name in domain.by_name:
            copies = [domain.by_name[name]]
        row = domain.labels[copies[0]] if copies else name
        names.recorder.refer(Scalar(row, label.part(0, len(row))), Namespace.ITEM, type_)
        free = [piece for piece in copies if piece not in self.taken]
        if not copies and type_.name == names.box.pool and name in names.box.cards:
            hint = f"Put it in a deck, or load the game with the option `decks.set_aside` as `{{{name}: 1}}`."
            self.checker.problems.error(label.span, "unknown-name", f"No seat's deck has `{name}`.", hint)
            return None
        if not copies:
            known = names.box.cards if type_.name == names.box.pool else domain.labels.values()
            hint = suggest(name, known, "Write a piece's name, then its facing if you wish.")
            self.checker.problems.error(label.span, "unknown-name", f"There is no {type_} called `{name}`.", hint)
            return None
        if not free:
            message = f"Every `{name}` is placed already."
            self.checker.problems.error(label.span, "placed-twice", message, "A piece can be in only one zone.")
            return None
        holder = int(written["seat"]) - 1 if written and written["seat"] else self._holder(slot)
        if written and written["seat"] and all(names.pieces[piece].owner != holder for piece in free):
            message = f"Seat {written['seat']} has no `{name}` that is still to be placed."
            hint = "Only the pieces of a component with `per: player` belong to a seat."
            is_owned = names.pieces[copies[0]].owner is not None
            hint = "Check the seat's number, and how many copies each player has." if is_owned else hint
            self.checker.problems.error(label.span, "unknown-name", message, hint)
            return None
        piece = min(free, key=lambda piece: names.pieces[piece].owner != holder)
        self.taken.add(piece)
        if self.placing and len(copies) > 1:
            aliases = {key: value for key, value in self.position.scope.aliases.items() if key != name}
            aliases |= {name: piece} if len(free) == len(copies) else {}
            self.position.scope = replace(self.position.scope, aliases=aliases)
        face_up = written["facing"] == "face_up" if written and written["facing"] else None
        return Placed(label.span, piece, self.checker.facing(face_up, label.span), bool(written and written["seat"]))

    def _holder(self, slot: int) -> int | None:
        zone = next(zone for zone in self.names.zones.values() if slot in zone.slots)
        if zone.per and zone.per.kind == "piece":
            return self.names.pieces[slot - zone.base].owner
        if owned := self.names.owned_cell(zone.per, slot - zone.base):
            return owned.owner
        return slot - zone.base if zone.per and zone.per.kind == "player" else None
