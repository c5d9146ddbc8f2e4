"""Notices, while moves are listed, whether some may be alike. Only then are they handed over to be merged."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from rulewright.compiler.expand.context import Context
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import SKIP, branch, const, get, seq
from rulewright.compiler.lir.nodes import Instr, Op, Variable
from rulewright.compiler.lir.types import FLAG, INT
from rulewright.compiler.list_facts import ListFacts
from rulewright.language import slots
from rulewright.language.types import PLAYER, Type
from rulewright.model import ir
from rulewright.model.ruleset import Action, Zone

_BITS = 62  # faces or cells beyond these share bits, which at worst has moves handed over for nothing


class Lookalikes:
    """What is fixed about the choices whose values might be one move: twins, hidden pieces, or a value listed twice."""

    def __init__(self, facts: ListFacts) -> None:
        self.facts, self.ruleset = facts, facts.ruleset
        self.twin_bits: Callable[[Type], list[int]] = cache(self._twin_bits)
        self.cell_bits: Callable[[Type], list[int]] = cache(self._cell_bits)
        self.blind_spots: Callable[[Type], list[list[bool]]] = cache(self._blind_spots)

    def watch(self, action: Action, me: ir.Local) -> Watch | None:
        watched = [
            choice
            for choice in action.choices
            if self.twin_bits(choice.local.type.leaf) or self.may_be_blind(choice, me) or self.may_repeat(choice)
        ]
        return Watch(self, me, watched) if watched else None

    def may_repeat(self, choice: ir.Choice) -> bool:
        return not self.facts.is_distinct(choice.among)

    def may_be_blind(self, choice: ir.Choice, me: ir.Local) -> bool:
        if not self.blind_spots(choice.local.type.leaf):
            return False
        places = self.facts.places(choice.among)
        return places is None or not all(self._is_told_apart(*place, me) for place in places)

    def _is_told_apart(self, zone: Zone, holder: ir.Expr | None, me: ir.Local) -> bool:
        is_mine = ir.is_var(holder, me) and zone.seen_by in ("holder", "team")
        is_open = zone.seen_by == "everyone" and self.ruleset.facing_base is None
        return zone.ordered or is_mine or is_open

    def _twin_bits(self, type_: Type) -> list[int]:
        """By piece, a bit that it shares with the pieces identical to it. Empty if none of the type has a twin."""
        pieces = self.ruleset.pieces
        numbers = self.ruleset.components[type_.name].pieces if type_.kind == "piece" else ()
        faces = dict.fromkeys(pieces[piece].face for piece in numbers if pieces[piece].face != piece)
        bits = {face: 1 << at % _BITS for at, face in enumerate(faces)}
        return [bits.get(piece.face, 0) for piece in pieces] if bits else []

    def _cell_bits(self, type_: Type) -> list[int]:
        return [1 << cell % _BITS for cell in self.facts.names.domains[type_].values]

    def _blind_spots(self, type_: Type) -> list[list[bool]]:
        """By player and slot, the zones with no order in which a piece may be hidden. Empty if there are none."""
        ruleset = self.ruleset
        can_hide = ruleset.facing_base is not None
        zones = [
            z for z in ruleset.zones if z.holds == type_ and not z.ordered and (can_hide or z.seen_by != "everyone")
        ]
        spots = [[False] * ruleset.size for _ in range(ruleset.seats if zones else 0)]
        for zone in zones:
            own = zone.per == PLAYER and zone.seen_by in ("holder", "team")
            for player, row in enumerate(spots):
                for slot in zone.slots:
                    row[slot] = not (own and slot == zone.base + player)
        return spots if any(map(any, spots)) else []


class Watch:
    """The code that does the noticing for one action."""

    def __init__(self, alike: Lookalikes, me: ir.Local, choices: list[ir.Choice]) -> None:
        self.alike, self.me = alike, me
        self.is_needed = Variable("alike", FLAG, is_mutable=True)
        self._seen = {choice: Variable("seen", INT, is_mutable=True) for choice in choices}  # the bits met so far

    def around(self, choice: ir.Choice, loop: Instr) -> Instr:
        seen = self._seen.get(choice)
        return build.let(seen, const(0), loop) if seen and seen in loop.free else loop

    def notice(self, choice: ir.Choice, context: Context) -> Instr:
        """Once a value has been chosen, and has met its requirements."""
        type_, chosen = choice.local.type, context.local(choice.local)
        if choice not in self._seen:
            return SKIP
        if type_.kind == "cell":  # so it is watched only as it might be listed twice
            bit = build.item(const(self.alike.cell_bits(type_)), chosen)
            once = build.naming(bit, lambda bit: self._note(choice, bit), "bit")
            return branch(build.is_none(chosen), build.assign(self.is_needed, build.TRUE), once)
        if self.alike.may_repeat(choice) or "piece" not in (type_.kind, type_.item.kind):
            return build.assign(self.is_needed, build.TRUE)
        if type_.kind == "piece":
            return self._notice_piece(choice, chosen, context)
        piece = context.variable("piece", type_.item)
        most = context.unit.facts.longest(ir.var(choice.local, choice.span))
        return build.for_each(piece, chosen, self._notice_piece(choice, get(piece), context), most, context.at())

    def _note(self, choice: ir.Choice, bit: Instr) -> Instr:
        seen = self._seen[choice]
        is_new = build.compare(Op.EQ, build.arithmetic(Op.BIT_AND, get(seen), bit), const(0))
        noted = build.assign(seen, build.arithmetic(Op.BIT_OR, get(seen), bit))
        return branch(is_new, noted, build.assign(self.is_needed, build.TRUE))

    def _notice_piece(self, choice: ir.Choice, piece: Instr, context: Context) -> Instr:
        type_, needed = choice.local.type.leaf, build.assign(self.is_needed, build.TRUE)
        location, found = context.at(choice), []

        def note(bit: Instr) -> Instr:
            return branch(build.negated(build.compare(Op.EQ, bit, const(0))), self._note(choice, bit))

        if bits := self.alike.twin_bits(type_):
            found.append(build.naming(build.item(const(bits), piece, location), note, "bit"))
        if self.alike.may_be_blind(choice, self.me):
            zone = build.load(build.arithmetic(Op.ADD, const(slots.WHERE), piece, location), INT)
            is_blind = build.item(build.item(const(self.alike.blind_spots(type_)), context.local(self.me)), zone)
            if facing := context.unit.layout.facing:
                is_up = build.load(build.arithmetic(Op.ADD, const(facing), piece, location), FLAG)
                is_blind = build.both(build.negated(is_up), is_blind)
            found.append(branch(is_blind, needed))
        return seq(*found, SKIP)
