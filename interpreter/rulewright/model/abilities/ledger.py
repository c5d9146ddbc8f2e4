"""The ledger: hidden counters that hold the changes that last and the triggers that wait.

An entry is a list of numbers and a list of pieces, at one place in two counters, so that samples and the merging of
moves know which values are pieces. Its numbers start with that of the step that made it. Its pieces start with two
*anchors*, each of which may be `none`: it ends when one of them leaves play. The values that it keeps come after.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rulewright.language.builtins import lists, numbers, picking
from rulewright.language.types import FLAG, NUMBER, Type, list_of
from rulewright.model import build, ir, whereabouts
from rulewright.model.build import NUMBERS, const, get, op, put, when
from rulewright.model.looking import declare_hidden, hidden_counter
from rulewright.model.names import Names
from rulewright.model.ruleset import Counter, Effect
from rulewright.problems import Span

ADD, DROP, TIDY, END = "lasting.add", "lasting.drop", "lasting.tidy", "lasting.end"
_ANCHORS = 2


class LedgerEntry(NamedTuple):
    """Expressions for one entry, or for a list of them."""

    numbers: ir.Expr
    pieces: ir.Expr

    def at(self, index: ir.Expr) -> LedgerEntry:
        return LedgerEntry(build.item_at(self.numbers, index), build.item_at(self.pieces, index))

    @property
    def indexes(self) -> ir.Expr:
        return build.one_to(build.count(self.numbers))

    def unpacked(self, kept: Sequence[ir.Local]) -> list[tuple[ir.Local, ir.Expr]]:
        found = []
        next_number, next_piece = 2, _ANCHORS + 1
        for local in sorted(kept, key=lambda local: is_pile(local.type)):
            if is_pile(local.type):
                size = build.added(build.count(self.pieces), const(1 - next_piece))
                found.append((local, op(picking.last_few, local.type, self.pieces, size)))
            elif local.type.kind == "piece":
                found.append((local, op(picking.item_at, local.type, self.pieces, const(next_piece))))
                next_piece += 1
            else:
                value = op(
                    picking.item_at, NUMBER if local.type == FLAG else local.type, self.numbers, const(next_number)
                )
                found.append((local, build.equal(value, const(1)) if local.type == FLAG else value))
                next_number += 1
        return found


def can_keep(type_: Type) -> bool:
    return type_.kind in ("number", "flag", "player", "team", "piece", "cell", "word", "unknown")


def is_pile(type_: Type) -> bool:
    """An entry can keep one list of pieces too, after all its others."""
    return type_.kind == "list" and type_.item.kind == "piece"


def declare(names: Names, counters: list[Counter]) -> None:
    """`gathered` holds the calls of an effect that was handed a list, until they are all done."""
    piece = next(iter(names.abilities.components.values())).type  # any will do, as all are numbered together
    types = {"numbers": list_of(NUMBERS), "pieces": list_of(list_of(piece))}
    wanted = {f"{book}.{name}": type_ for book in ("lasting", "gathered") for name, type_ in types.items()}
    for name, type_ in (wanted | {"lasting.anchors": NUMBERS, "gathered.event": NUMBER}).items():
        declare_hidden(names, counters, name, type_)


class Ledger:
    """Writes the expressions and steps that use the ledger."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.piece = names.abilities.counters["lasting.pieces"].type.leaf

    def counter(self, name: str) -> ir.Read:
        return hidden_counter(self.names, name)

    def entries(self, book: str = "lasting") -> LedgerEntry:
        return LedgerEntry(self.counter(f"{book}.numbers"), self.counter(f"{book}.pieces"))

    def copy_of(self, entries: LedgerEntry) -> tuple[ir.Steps, LedgerEntry]:
        """Locals that hold them as they are now."""
        kept = [ir.Local("", one.type) for one in entries]
        return tuple(map(put, kept, entries)), LedgerEntry(*map(get, kept))

    def packed(
        self, number: int, kept: Sequence[ir.Local], anchors: Sequence[ir.Expr | None] = (None, None)
    ) -> LedgerEntry:
        plain = (get(local) for local in kept if local.type.leaf.kind != "piece")
        values = (build.either(value, const(1), const(0)) if value.type == FLAG else value for value in plain)
        piles = (get(local) for local in kept if is_pile(local.type))
        pieces = [anchor or const(None, self.piece) for anchor in anchors]
        pieces += (get(local) for local in kept if local.type.kind == "piece")
        return LedgerEntry(
            build.listed(NUMBER, [const(number), *values]), build.joined(build.listed(self.piece, pieces), *piles)
        )

    def appended(self, book: str, entry: LedgerEntry) -> ir.Steps:
        counters = self.counter(f"{book}.numbers"), self.counter(f"{book}.pieces")
        return tuple(
            put(one, op(lists.with_item, one.type, one, new)) for one, new in zip(counters, entry, strict=True)
        )

    def places_of(self, entry: LedgerEntry) -> ir.Expr:
        def matches(index: ir.Expr) -> ir.Expr:
            return build.all_of(*map(build.equal, self.entries().at(index), entry))

        return build.filtered(self.entries().indexes, matches)

    def holds(self, entry: LedgerEntry) -> ir.Expr:
        return build.some(self.places_of(entry))

    def effects(self, span: Span) -> Iterator[Effect]:
        given = ir.Local("", NUMBERS), ir.Local("", list_of(self.piece))
        entry, entries, anchors = LedgerEntry(*map(get, given)), self.entries(), self.counter("lasting.anchors")
        note = put(anchors, op(lists.with_item, NUMBERS, anchors, self._standing(entry.pieces)))
        yield Effect(ADD, "", span, given, (*self.appended("lasting", entry), note))

        found = ir.Local("", NUMBERS)
        others = op(lists.without_item, NUMBERS, entries.indexes, build.item_at(get(found), 1))
        yield Effect(
            DROP,
            "",
            span,
            given,
            (put(found, self.places_of(entry)), *when(build.some(get(found)), *self._keep(others))),
        )

        def compared(test: Callable[[int, int], bool]) -> ir.Expr:
            def holds(index: ir.Expr) -> ir.Expr:
                now = self._standing(build.item_at(entries.pieces, index))
                return op(test, FLAG, now, build.item_at(anchors, index))

            return build.filtered(entries.indexes, holds)

        tidy = when(build.some(compared(numbers.unequal)), *self._keep(compared(numbers.at_least)))
        yield Effect(TIDY, "", span, (), when(build.some(anchors), *tidy) if self.names.abilities.has_anchors else ())
        if self.names.abilities.ends_changes:
            pieces = ir.Local("", list_of(self.piece))
            yield Effect(END, "", span, (pieces,), self._keep(self._all_but_changes_to(get(pieces))))

    def _all_but_changes_to(self, pieces: ir.Expr) -> ir.Expr:
        """An entry is a change to its first anchor, or if it has only the second, to that."""

        def stays(index: ir.Expr) -> ir.Expr:
            entry = self.entries().at(index)
            first, second = (build.item_at(entry.pieces, at + 1) for at in range(_ANCHORS))
            anchor = build.either(build.exists(first), first, second)
            is_theirs = build.all_of(build.exists(anchor), build.is_among(anchor, pieces))
            is_use = build.is_among(build.item_at(entry.numbers, 1), const(self.names.abilities.once_steps, NUMBERS))
            return build.any_of(build.negated(is_theirs), is_use)

        return build.filtered(self.entries().indexes, stays)

    def _keep(self, indexes: ir.Expr) -> ir.Steps:
        kept = ir.Local("", NUMBERS)
        counters = self.counter("lasting.numbers"), self.counter("lasting.pieces")
        return (
            put(kept, indexes),
            *(put(one, build.mapped(get(kept), partial(build.item_at, one))) for one in counters),
            put(self.counter("lasting.anchors"), build.mapped(counters[1], self._standing)),
        )

    def _standing(self, pieces: ir.Expr) -> ir.Expr:
        """A number that falls when one of an entry's anchors leaves play, or the game."""
        names = self.names
        in_play = {zone for one in names.abilities.components.values() for zone in one.in_play}
        table = whereabouts.by_slot(names, "standing", list(names.zones.values()), lambda z, _: 1 + (z in in_play), 0)

        def of(anchor: ir.Expr) -> ir.Expr:
            return build.either(build.exists(anchor), build.table(table, NUMBER, build.place(anchor)), const(0))

        return build.added(*(of(build.item_at(pieces, at + 1)) for at in range(_ANCHORS)))
