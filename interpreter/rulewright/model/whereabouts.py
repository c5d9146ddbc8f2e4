"""Expressions for where pieces are: in which zones, whose those are, and whether their abilities work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulewright.language import builtins, slots
from rulewright.language.types import FLAG, NUMBER, PLAYER, list_of
from rulewright.model import build, ir
from rulewright.model.ability_registry import PieceRules
from rulewright.model.build import const, get
from rulewright.model.checking import contents, flattened
from rulewright.model.lookup import stored
from rulewright.model.names import Names
from rulewright.model.ruleset import Zone
from rulewright.problems import NOWHERE


def by_slot(names: Names, what: str, zones: Sequence[Zone], value: Callable[[Zone, int], Any], blank: Any) -> list[Any]:
    """A table as long as a state, so all of its uses share one. `value` is given a zone, and whose it is."""
    key = "abilities", what, *zones
    if key not in names.tables:
        table = names.tables[key] = [blank] * names.size
        for zone in zones:
            table[zone.slots.start : zone.slots.stop] = [value(zone, slot - zone.base) for slot in zone.slots]
    return names.tables[key]


def is_one_of(names: Names, zones: Sequence[Zone], slot: ir.Expr) -> ir.Expr:
    return build.table(by_slot(names, "in", zones, lambda *_: True, False), FLAG, slot)


def holder(names: Names, piece: ir.Expr, zones: Sequence[Zone], slot: ir.Expr | None = None) -> ir.Expr:
    """Whose a piece in one of the zones is. Where it is nobody's, its owner's, or else the acting player's."""
    own = [zone for zone in zones if zone.per == PLAYER]
    found = build.table(by_slot(names, "holder", own, lambda _, seat: seat, None), PLAYER, slot or build.place(piece))
    if len(own) == len(zones):
        return found
    others: list[ir.Expr] = [found]
    if any(zone.per and zone.per.kind == "piece" for zone in zones):
        others.append(ir.Apply(NOWHERE, PLAYER, builtins.HOLDER, (piece,)))
    others.append(build.table(names.tables.setdefault("owners", [one.owner for one in names.pieces]), PLAYER, piece))
    return first_player(*others, get(ir.ME))


def first_player(*players: ir.Expr) -> ir.Expr:
    """The first that is not `none`."""
    if len(players) == 1:
        return players[0]
    local = ir.Local("", PLAYER)
    return build.letting(
        [(local, players[0])], build.either(build.exists(get(local)), get(local), first_player(*players[1:]))
    )


def works(component: PieceRules, piece: ir.Expr, me: ir.Expr) -> ir.Expr | None:
    return ir.Use(NOWHERE, FLAG, f"{component.type}.works_if", me, (piece,)) if component.has_works_if else None


def has_keyword(component: PieceRules, keyword: str, piece: ir.Expr, me: ir.Expr) -> ir.Expr:
    value = ir.Use(NOWHERE, component.keywords[keyword], keyword, me, (piece,))
    return build.unequal(value, const(0)) if value.type == NUMBER else value


def all_seats(names: Names) -> ir.Expr:
    return const(list(range(names.seats)), list_of(PLAYER))


def seats_from_active(names: Names) -> ir.Expr:
    seats, active = list(range(names.seats)), ir.slot(slots.ACTIVE, PLAYER, NOWHERE)
    rounds = build.table([seats[seat:] + seats[:seat] for seat in seats], list_of(PLAYER), active)
    return build.either(build.exists(active), rounds, all_seats(names))


def pile(zone: Zone, whose: ir.Expr | None = None) -> ir.Expr:
    return contents(stored(zone, whose, NOWHERE))


def pieces_in(names: Names, zone: Zone, players: ir.Expr, of_all: bool = True) -> ir.Expr:
    """Those of a player or a list of players. Unless they are `of_all`, a zone that is no player's is sifted too."""
    if zone.per == PLAYER:
        return (
            flattened(build.mapped(players, lambda one: pile(zone, one)))
            if players.type.is_many
            else pile(zone, players)
        )
    found = pile(zone)
    if zone.per:  # there may be such a zone on every piece, so it is quicker to ask each piece where it is
        everything = const(names.all_values(zone.holds), list_of(zone.holds))
        found = build.filtered(everything, lambda piece: is_one_of(names, [zone], build.place(piece)))
    if of_all:
        return found
    theirs = build.is_among if players.type.is_many else build.equal
    return build.filtered(found, lambda piece: theirs(holder(names, piece, [zone]), players))
