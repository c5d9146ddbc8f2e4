"""Counters with `times_seen`. Each keeps a hash of the position at the start of every turn, and reads as a count."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.language.builtins import repeats
from rulewright.language.definitions import definition_of
from rulewright.language.types import FLAG, NUMBER, PLAYER, Type, list_of, zone_of
from rulewright.model import ir
from rulewright.model.names import Names
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Counter, Zone
from rulewright.problems import Span
from rulewright.source.nodes import Map, Scalar

_OTHER_KEYS = ("times_seen", "per", "resets", "text", "layout")


def read_position_hash(names: Names, body: Map, per: Type | None, counters: Sequence[Counter]) -> ir.Expr:
    """The hash of the zones and counters that `times_seen` names."""
    for key in body.keys.values():
        if key.text not in _OTHER_KEYS and not key.text.startswith("x-"):
            message = f"A counter with `times_seen` counts by itself, so it can't have `{key.text}`."
            names.problems.error(key.span, "bad-value", message, "Remove it.")
    if per not in (None, PLAYER):
        hint = "Write `per: player` to count each player's own turns, or leave `per` out to count all of them."
        names.problems.error(body.entries["per"].span, "bad-value", "`times_seen` counts turns.", hint)
    span = body.keys["times_seen"].span
    if not body.list("times_seen"):
        names.problems.error(span, "bad-value", "`times_seen` names nothing.", "List some zones or counters.")
    everything: list[Zone | Counter] = [*names.zones.values(), *(one for one in counters if not one.position)]
    found: ir.Expr = ir.Const(span, NUMBER, -1)
    for name in body.scalars("times_seen"):
        if names.find(name, [one.name for one in everything], "zone or counter"):
            for stored in (one for one in everything if one.name == name.text):
                names.recorder.refer(name, Namespace.MEMBER if stored.per else Namespace.VALUE, stored.per)
                _check_watched(names, name, stored)
                found = _with_values(names, found, stored, name.span)
    return found


def _check_watched(names: Names, name: Scalar, stored: Zone | Counter) -> None:
    if stored.seen_by != "everyone":
        message = f"Not everyone sees `{name.text}`, and a count of its repeats would give it away."
        names.problems.error(name.span, "bad-value", message, "Leave it out, or give it `seen_by: everyone`.")
    elif isinstance(stored, Counter) and stored.type.is_many and stored.type.item.is_many:
        message = f"`{name.text}` is {stored.type.phrase}, which `times_seen` can't compare."
        names.problems.error(name.span, "wrong-type", message, "Leave it out, or keep it as a plain list.")


def _with_values(names: Names, so_far: ir.Expr, stored: Zone | Counter, span: Span) -> ir.Expr:
    type_ = list_of(stored.holds) if isinstance(stored, Zone) else stored.type
    kept = zone_of(stored.holds) if isinstance(stored, Zone) else stored.type
    subject = ir.Local("it", stored.per or NUMBER)
    subjects = ir.Const(span, list_of(subject.type), [slot - stored.base for slot in stored.slots])
    value = ir.Read(span, type_, ir.Address(span, kept, stored.base, ir.var(subject, span), stored.name))
    values = ir.Each(span, list_of(type_), subjects, subject, None, value)
    if isinstance(stored, Zone):
        faces = ir.Const(span, Type("table"), [piece.face for piece in names.pieces])
        return ir.Apply(span, NUMBER, definition_of(repeats.with_zones), (so_far, values, faces))
    stir = repeats.with_lists if type_.is_many else repeats.with_flags if type_ == FLAG else repeats.with_numbers
    return ir.Apply(span, NUMBER, definition_of(stir), (so_far, values))
