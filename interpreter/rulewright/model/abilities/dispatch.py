"""Finds the pieces and the entries of the ledger whose abilities bear on one event or formula.

Abilities that hold in the same zones share one pass over those zones, in which a table gives each piece's own case. So
the cost doesn't grow with the number of rows. One that is only about its own piece needs no pass at all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from rulewright.language.types import FLAG, NUMBER, PLAYER
from rulewright.model import build, ir, whereabouts
from rulewright.model.abilities.ledger import LedgerEntry
from rulewright.model.ability_registry import Lasting, Printing
from rulewright.model.build import const, get
from rulewright.model.names import Names

A = TypeVar("A")  # a reaction, an adjustment or an activation
T = TypeVar("T")
Bindings = list[tuple[ir.Local, ir.Expr]]


class PieceStage(Generic[A]):
    """Abilities of rows, or of one keyword, that hold in the same zones."""

    def __init__(self, names: Names, members: Sequence[tuple[Printing, A]], about: ir.Local | None) -> None:
        self.names, self.about = names, about
        self.component, self.zones, self.keyword = members[0][0].component, members[0][0].zones, members[0][0].keyword
        by_row: dict[str, list[tuple[Printing, A]]] = {}
        for member in members:
            by_row.setdefault(member[0].row, []).append(member)
        self.cases = list(by_row.values())
        numbers, component = {row: at for at, row in enumerate(by_row, 1)}, self.component.type.name
        self._case = [numbers.get(piece.row, 0) * (piece.component == component) for piece in names.pieces]

    def has(self, piece: ir.Expr) -> ir.Expr:
        """Whether a piece of the component has one of the abilities."""
        if self.keyword:
            return whereabouts.has_keyword(self.component, self.keyword, piece, get(ir.ME))
        return build.unequal(build.table(self._case, NUMBER, piece), const(0))

    def is_in_zone(self, piece: ir.Expr) -> ir.Expr:
        return whereabouts.is_one_of(self.names, self.zones, build.place(piece))

    def holder(self, piece: ir.Expr, slot: ir.Expr | None = None) -> ir.Expr:
        return whereabouts.holder(self.names, piece, self.zones, slot)

    def works(self, piece: ir.Expr, me: ir.Expr) -> ir.Expr | None:
        """A keyword has tested that already, unless it was granted."""
        return None if self.keyword else whereabouts.works(self.component, piece, me)

    def pieces(self, players: ir.Expr, of_all: bool = True) -> ir.Expr:
        """Those in the zones that have one of the abilities."""
        if self.about:
            about = build.listed(self.about.type, [get(self.about)])
            return build.filtered(
                about, lambda one: build.all_of(build.exists(one), self.is_in_zone(one), self.has(one))
            )
        piles = (whereabouts.pieces_in(self.names, zone, players, of_all) for zone in self.zones)
        return build.joined(*(build.filtered(pile, self.has) for pile in piles))

    def switch(
        self,
        piece: ir.Expr,
        me: ir.Expr,
        case: Callable[[list[tuple[Bindings, A]]], T],
        fork: Callable[[ir.Expr, T, T], T],
    ) -> T:
        """`case` is given one row's abilities, each with the values of its `self` and `me`."""
        cases = [
            (at, case([([(source.piece, piece), (source.me, me)], ability) for source, ability in members]))
            for at, members in enumerate(self.cases, 1)
        ]
        return build.switch(build.table(self._case, NUMBER, piece), cases, fork)

    def combined(
        self, value: Callable[[ir.Expr, ir.Expr], ir.Expr], nothing: ir.Expr, over: Callable[[ir.Expr], ir.Expr]
    ) -> list[ir.Expr]:
        """Parts that add up to `over` the values for each piece and its holder, with no list being made."""

        def of(piece: ir.Expr, me: ir.Expr | None = None) -> ir.Expr:
            return build.either(self.has(piece), value(piece, me or self.holder(piece)), nothing)

        def of_seat(pile: Callable[[ir.Expr], ir.Expr]) -> Callable[[ir.Expr], ir.Expr]:
            return lambda seat: over(build.mapped(pile(seat), lambda piece: of(piece, seat)))

        if self.about:
            piece = get(self.about)
            return [build.either(build.all_of(build.exists(piece), self.is_in_zone(piece)), of(piece), nothing)]
        seats = whereabouts.all_seats(self.names)
        return [
            over(build.mapped(seats, of_seat(partial(whereabouts.pile, zone))))
            if zone.per == PLAYER
            else over(build.mapped(whereabouts.pieces_in(self.names, zone, seats), of))
            for zone in self.zones
        ]


class LedgerStage(Generic[A]):
    """Abilities that steps have started."""

    def __init__(self, names: Names, members: Sequence[tuple[Lasting, A]]) -> None:
        by_site: dict[Lasting, list[A]] = {}
        for site, ability in members:
            by_site.setdefault(site, []).append(ability)
        self.cases = sorted(by_site.items(), key=lambda case: case[0].number)
        numbers = {site.number for site in by_site}
        self._has = [number in numbers for number in range(names.abilities.lasting_steps + 1)]

    def has(self, numbers: ir.Expr) -> ir.Expr:
        """Whether the entry with these numbers has one of the abilities."""
        return build.table(self._has, FLAG, build.item_at(numbers, 1))

    def has_any(self, entries: LedgerEntry) -> ir.Expr:
        """Mostly none has, and this tells so with no list being made."""
        return build.any_true(build.mapped(entries.numbers, self.has))

    def indexes(self, entries: LedgerEntry) -> ir.Expr:
        return build.filtered(entries.indexes, lambda at: self.has(entries.at(at).numbers))

    def switch(
        self, entry: LedgerEntry, case: Callable[[list[tuple[Bindings, A]]], T], fork: Callable[[ir.Expr, T, T], T]
    ) -> T:
        cases = [
            (site.number, case([(entry.unpacked(site.captured), ability) for ability in abilities]))
            for site, abilities in self.cases
        ]
        return build.switch(build.item_at(entry.numbers, 1), cases, fork)


def stages_of(
    names: Names, members: Iterable[tuple[Printing | Lasting, A]], one_each: bool = False
) -> list[PieceStage[A] | LedgerStage[A]]:
    """In an order that doesn't depend on which rows are in play: a piece's own first, and the ledger's last.

    With `one_each`, a row that has several of the abilities has each in a stage of its own.
    """
    components = list(names.abilities.components.values())
    printed: dict[tuple[Any, ...], tuple[ir.Local | None, list[tuple[Printing, A]]]] = {}
    lasting: list[tuple[Lasting, A]] = []
    seen: dict[object, int] = {}
    for source, ability in members:
        if isinstance(source, Lasting):
            lasting.append((source, ability))
            continue
        about: ir.Local | None = getattr(ability, "about", None)
        zones = tuple(zone.base for zone in source.zones)
        key = about is None, about.name if about else "", components.index(source.component), zones, source.keyword
        seen[key, source.row] = nth = seen.get((key, source.row), 0) + one_each
        printed.setdefault((*key, nth), (about, []))[1].append((source, ability))
    found: list[PieceStage[A] | LedgerStage[A]] = [
        PieceStage(names, printed[key][1], printed[key][0]) for key in sorted(printed)
    ]
    return [*found, LedgerStage(names, lasting)] if lasting else found
