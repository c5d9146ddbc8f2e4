"""What `X.name` means: a printed field, a zone, a counter, or something that every piece or zone has."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.language import builtins, slots, syntax
from rulewright.language.types import FLAG, NUMBER, PLAYER, STEPS, UNKNOWN, Type, list_of
from rulewright.model import cell_names, ir
from rulewright.model.checking import Checking, contents, flattened, unknown
from rulewright.model.lookup import row_named_after, stored
from rulewright.model.names import Names, Scope
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Board, Printed, Stored, Zone
from rulewright.model.traits import Trait, has
from rulewright.problems import NOWHERE, Span, suggest
from rulewright.spelling import nearest

_OF_ZONES = {"top": builtins.TOP, "bottom": builtins.BOTTOM}
_OF_PIECES = ("face_up", "face_down", "holder", "cell", "attached_to")


def field(checker: Checking, base: ir.Expr, name: syntax.Name, span: Span) -> ir.Expr:
    names, type_ = checker.names, base.type
    if type_.leaf == UNKNOWN:
        return unknown(span)
    if type_.kind == "zone" and name.text in _OF_ZONES:
        names.recorder.refer(name, Namespace.MEMBER, Type("zone"))
        return _end_of_zone(checker, base, name, span)
    if type_.per and name.text in (second := names.domains[names.types[type_.per]]).by_name:
        names.recorder.refer(name, Namespace.ITEM, second.type)
        return entry_of(base, ir.Const(name.span, second.type, second.by_name[name.text]), span)
    if type_.per and not _has(names, type_.item, name.text):
        return _no_such_field(checker, type_, name, list(names.domains[names.types[type_.per]].by_name))
    if type_.is_goods and name.text in names.domains[type_.item].by_name:
        names.recorder.refer(name, Namespace.ITEM, type_.item)
        good = ir.Const(name.span, type_.item, names.domains[type_.item].by_name[name.text])
        return checker.apply(builtins.builtin("count", "list of T", "T"), NUMBER, span, base, good)
    if type_.is_goods and not _has(names, type_.item, name.text):
        return _no_such_field(checker, type_, name, list(names.domains[type_.item].by_name))
    if (board := cell_names.whole_copy(names, base)) and not _has(names, type_.item, name.text):
        if name.text not in board.cells:
            return _no_such_field(checker, type_.item, name, list(board.cells))
        return cell_names.cell_named(checker, board, base, name, span)
    if type_.is_many:
        source = base if type_.kind == "list" else contents(base)
        local = ir.Local("it", source.type.item)
        if type_.kind == "zone" and not _has(names, local.type, name.text):
            return _no_such_field(checker, local.type, name, list(_OF_ZONES))
        item = field(checker, ir.var(local, base.span), name, span)
        mapped = ir.Each(span, list_of(item.type), source, local, None, item)
        if item.type.is_goods:
            return checker.as_goods(mapped, item.type.item)
        return item if item.type == UNKNOWN else flattened(mapped) if item.type.kind == "list" else mapped
    names.recorder.refer(name, Namespace.MEMBER, type_)
    if name.text in _keywords(names, type_) and name.text not in names.domains[type_].members:
        return ir.Use(span, _keywords(names, type_)[name.text], name.text, ir.var(ir.ME, NOWHERE), (base,))
    if not _has(names, type_, name.text):
        return _no_such_field(checker, type_, name, [])
    member = names.domains[type_].members.get(name.text)
    if member is None:
        return _whereabouts(checker, base, name, span)
    if not isinstance(member, Printed):
        return stored(member, base, span)
    if member.type == STEPS:
        message = f"`{name.text}` holds steps, which give no value."
        hint = f"Run them with the step `{span.text}()`."
        if f"{type_}.{name.text}" in names.abilities.fields:
            message = f"`{name.text}` holds abilities, which give no value."
            hint = f"To test for a keyword, write `KEYWORD({base.span.text})`."
        checker.problems.error(name.span, "wrong-type", message, hint)
        return unknown(span)
    return checker.folded(ir.Lookup(span, member.type, member.values, base))


def piece_meant(names: Names, tree: syntax.Field, scope: Scope) -> Type | None:
    """A row of `one_for_each` has the name of its word or cell. In `blue.rolled`, only the piece has the field."""
    piece = row_named_after(names, tree.base, scope)
    namesakes = (one.type for one in names.domains.values() if tree.base.span.text in one.by_name)
    return piece if piece and [one for one in namesakes if _has(names, one, tree.name.text)] == [piece] else None


def _keywords(names: Names, type_: Type) -> dict[str, Type]:
    component = names.abilities.components.get(type_.name) if type_.kind == "piece" else None
    return component.keywords if component else {}


def entry_of(entries: ir.Expr, which: ir.Expr, span: Span) -> ir.Expr:
    """One value of a counter per two things."""
    return ir.Apply(span, entries.type.item, builtins.ENTRY, (entries, which))


def _has(names: Names, type_: Type, name: str) -> bool:
    if name in _keywords(names, type_):
        return True
    domain = names.domains.get(type_)
    return domain is not None and (name in domain.members or (type_.kind == "piece" and name in _OF_PIECES))


def _no_such_field(checker: Checking, type_: Type, name: syntax.Name, more: list[str]) -> ir.Expr:
    names = checker.names
    if name.text not in names.broken:
        known = [*more, *(names.domains[type_].members if type_ in names.domains else ())]
        known += _OF_PIECES if type_.kind == "piece" else ()
        hint = suggest(name.text, known) or "Only players, pieces, cells, words and zones have fields."
        if name.text in _OF_ZONES:
            hint = "Only a zone has one. For a list, write `first(...)` or `last(...)`."
        elif type_.kind == "cell" and (about_part := names.hint_of_missing_part(name.text, type_.name)):
            hint = about_part
        elif name.text in names.values:
            thing = names.values[name.text]
            can_be_theirs = isinstance(thing, Stored) or (isinstance(thing, Board) and type_ == PLAYER)
            hint = f"There is only one `{name.text}`, so write it with nothing before it"
            hint += f", or give it `per: {type_}`." if can_be_theirs else "."
        elif more and (function := _measure_like(name.text)):
            hint = f"Write `{function}(...)`, with the zone in the brackets."
        elif owner := next((other.type for other in names.domains.values() if name.text in other.members), None):
            own = " To give each player one, declare a counter with `per: player`." * (type_ == PLAYER)
            hint = suggest(name.text, known, f"That is something that {owner.phrase} has.{own}")
        elif name.text in names.signatures and names.signatures[name.text].takes:
            hint = f"Write `{name.text}(...)`, with the value in the brackets."
        message = f"{type_.phrase.capitalize()} has no `{name.text}`."
        checker.problems.error(name.span, "unknown-field", message, hint)
    return unknown(name.span)


def _measure_like(name: str) -> str:
    """The built-in that was meant by a field such as `hand.size`, if there is one."""
    function = nearest(name, builtins.OVERLOADS) or name
    return function if any(has(form, Trait.MEASURES) for form in builtins.OVERLOADS.get(function, ())) else ""


def _end_of_zone(checker: Checking, zone: ir.Expr, name: syntax.Name, span: Span) -> ir.Expr:
    declared = checker.names.zones.get(zone.name) if isinstance(zone, ir.Address) else None
    if declared and not declared.ordered:
        message = f"`{declared.name}` is not ordered, so it has no {name.text}."
        checker.problems.error(name.span, "not-ordered", message, "Draw from it, or use `random(...)`.")
    return ir.Apply(span, zone.type.item, _OF_ZONES[name.text], (contents(zone),))


def _whereabouts(checker: Checking, piece: ir.Expr, name: syntax.Name, span: Span) -> ir.Expr:
    names = checker.names
    zones = [zone for zone in names.zones.values() if zone.holds == piece.type]
    where = ir.Read(span, NUMBER, ir.Address(span, NUMBER, slots.WHERE, piece))
    if name.text in ("face_up", "face_down"):
        up: ir.Expr = ir.Read(span, FLAG, ir.Address(span, FLAG, names.size, piece))
        if names.sealed and not names.turns_pieces:
            table = _by_slot(names, "face_up", zones, lambda zone: [zone.seen_by == "everyone"] * len(zone.slots))
            up = ir.Lookup(span, FLAG, table, where)
        else:
            names.turns_pieces = True
        return up if name.text == "face_up" else checker.apply(builtins.builtin("not"), FLAG, span, up)
    if name.text == "holder" and any(zone.per and zone.per.kind == "piece" for zone in zones):
        return ir.Apply(span, PLAYER, builtins.HOLDER, (piece,))
    kind = {"holder": "player", "cell": "cell", "attached_to": "piece"}[name.text]
    zones = [zone for zone in zones if zone.per and zone.per.kind == kind]
    types = {zone.per for zone in zones if zone.per} or ({PLAYER} if kind == "player" else set())
    if len(types) != 1:
        if not names.broken:
            message = f"`{name.text}` needs {piece.type.phrase} to have zones on exactly one type of {kind}."
            checker.problems.error(name.span, "unknown-field", message, "Test for a zone with `in` instead.")
        return unknown(span)
    table = _by_slot(names, kind, zones, lambda zone: [slot - zone.base for slot in zone.slots])
    return ir.Lookup(span, types.pop(), table, where)


def _by_slot(names: Names, what: str, zones: list[Zone], values: Callable[[Zone], list[Any]]) -> list[Any]:
    """A table as long as a state, so all of its uses share one."""
    key = what, names.size, *zones
    if key not in names.tables:
        table = names.tables[key] = [None] * names.size
        for zone in zones:
            table[zone.slots.start : zone.slots.stop] = values(zone)
    return names.tables[key]
