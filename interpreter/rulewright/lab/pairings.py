"""Seats every deck against every other, and scores each seed across all of those tables at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from math import lcm

from rulewright.lab.columns import PlayedGames
from rulewright.lab.figures import CountedBy, Figure, FigureKind
from rulewright.lab.tally import FigureSums

Seating = tuple[int, ...]  # for each side, the number of its deck
WIN = 2  # points; a game that neither deck wins alone gives each half of them


def of_pair(deck: int, other: int) -> Figure:
    return Figure(FigureKind.WINS, f"deck {deck} against {other}")


def of_deck(deck: int) -> Figure:
    return Figure(FigureKind.WINS, f"deck {deck}")


def of_side(side: int) -> Figure:
    return Figure(FigureKind.WINS, "mirror games", CountedBy.SEAT, side + 1)


def at_table(deck: int, table: int) -> Figure:
    return Figure(FigureKind.WINS, f"deck {deck} at table {table}")


@dataclass(frozen=True)
class Pairings:
    """The tables of a run. With more than two sides, one deck takes each side in turn and the other takes the rest."""

    decks: int
    sides: int

    @cached_property
    def tables(self) -> list[Seating]:
        """First each deck against itself, where only the seats differ."""
        mirrors = [(deck,) * self.sides for deck in range(self.decks)]
        pairs = permutations(range(self.decks), 2)
        return list(
            dict.fromkeys([*mirrors, *(self.alone(*pair, side) for pair in pairs for side in range(self.sides))])
        )

    def alone(self, deck: int, other: int, side: int) -> Seating:
        return tuple(deck if at == side else other for at in range(self.sides))

    def meetings(self, deck: int, other: int) -> list[int]:
        """The places among `tables` of those at which two decks meet."""
        return [at for at, seating in enumerate(self.tables) if set(seating) == {deck, other}]

    @property
    def whole_game(self) -> int:
        """So many parts can be shared evenly among any number of winners."""
        return lcm(*range(1, self.sides + 1))

    def __call__(self, sums: FigureSums, stretches: Sequence[PlayedGames]) -> None:
        """The games of one seed hang together, so each seed gives each figure one value."""
        winners = [games.column(games.columns.winning_sides) for games in stretches]
        for deck in range(self.decks):
            against_each = []
            for other in (other for other in range(self.decks) if other != deck):
                points = {at: self._points(deck, self.tables[at], winners[at]) for at in self.meetings(deck, other)}
                for at, column in points.items():
                    _add(sums, at_table(deck, at), [column])
                against_each.append(_add(sums, of_pair(deck, other), points.values()))
            _add(sums, of_deck(deck), against_each)
        for side in range(self.sides):
            _add(sums, of_side(side), (self._parts(side, column) for column in winners[: self.decks]))

    def _points(self, deck: int, seating: Seating, winners: Sequence[int]) -> list[int]:
        own = sum(1 << side for side, seated in enumerate(seating) if seated == deck)
        points = {mask: WIN // 2 + bool(mask & own) - bool(mask & ~own) for mask in set(winners)}
        return list(map(points.__getitem__, winners))

    def _parts(self, side: int, winners: Sequence[int]) -> list[int]:
        """A game that nobody wins is shared by all."""
        sharing = {mask: mask or (1 << self.sides) - 1 for mask in set(winners)}
        parts = {mask: (among >> side & 1) * self.whole_game // among.bit_count() for mask, among in sharing.items()}
        return list(map(parts.__getitem__, winners))


def _add(sums: FigureSums, figure: Figure, columns: Iterable[Sequence[int]]) -> list[int]:
    """Adds each seed's total, and gives the totals."""
    totals = list(map(sum, zip(*columns, strict=True)))
    for value, times in Counter(totals).items():
        sums[figure].add(value, times)
    return totals
