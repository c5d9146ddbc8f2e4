"""Running totals over games. Their size depends on the ruleset, and not on the number of games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations, compress, starmap
from operator import mul
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.lab.columns import ABSENT, PlayedGames
from rulewright.lab.figures import ERRORS, Figure, MoveElement, Preferences
from rulewright.lab.statistics import Sums
from rulewright.problems import RuleError
from rulewright.runtime.table import numbers_in


class FailedGames(NamedTuple):
    """The games that failed at one place in the rules."""

    game: int  # the first of them
    games: int
    problem: dict[str, Any]


class FigureSums(defaultdict[Figure, Sums]):
    """The sums of each figure. One that no game has had is empty."""

    def __init__(self, *_: object) -> None:  # pickle hands the factory back
        super().__init__(Sums)

    def add(self, figure: Figure, counts: Counter[int]) -> None:
        for value, times in counts.items():
            if value != ABSENT:
                self[figure].add(value, times)

    def merge(self, other: FigureSums) -> None:
        for figure, sums in other.items():
            self[figure].merge(sums)


@dataclass
class Tally:
    """The totals of one plan. Where a game gives several trials, pairs of them are counted too, for the variance."""

    games: int = 0
    figures: FigureSums = field(default_factory=FigureSums)
    margins: FigureSums = field(default_factory=FigureSums)
    failures: dict[tuple[Any, ...], FailedGames] = field(default_factory=dict)
    first_unfinished: int | None = None  # its number
    shortest_win: tuple[int, int] | None = None  # its length and its number
    lengths: Counter[int] = field(default_factory=Counter)  # in turns, or in decisions if the game has no turns
    win_lengths: Counter[int] = field(default_factory=Counter)
    side_wins: Counter[int] = field(default_factory=Counter)
    sides_won_together: Counter[tuple[int, int]] = field(default_factory=Counter)
    players_won_together: Counter[tuple[int, int]] = field(default_factory=Counter)
    held: Counter[tuple[MoveElement, int]] = field(default_factory=Counter)  # by side
    held_and_won: Counter[MoveElement] = field(default_factory=Counter)
    # By a pair of sides that both held it, and how many of the two won.
    held_together: Counter[tuple[MoveElement, int, int, int]] = field(default_factory=Counter)
    chosen: Counter[MoveElement] = field(default_factory=Counter)
    chosen_games: Counter[MoveElement] = field(default_factory=Counter)
    weighed: Counter[MoveElement] = field(default_factory=Counter)
    weighed_games: Counter[MoveElement] = field(default_factory=Counter)
    preferred: Counter[MoveElement] = field(default_factory=Counter)
    never_declined_games: Counter[MoveElement] = field(default_factory=Counter)
    by_luck: Counter[MoveElement] = field(default_factory=Counter)
    sampling: Counter[str] = field(default_factory=Counter)

    @property
    def played(self) -> int:
        """The games in which no rule failed."""
        return self.games - self.figures[ERRORS].total

    def add(self, games: PlayedGames) -> None:
        """Stretches are added, and tallies merged, in the order of their numbers."""
        columns = games.columns
        self.games += len(games.numbers)
        for figure, column in columns.of_figure.items():
            self.figures.add(figure, games.counts(column))
        for figure, column in columns.of_margin.items():
            self.margins.add(figure, games.counts(column))
        self._fail(_failure(number, error) for number, error in games.errors.items())
        self.sampling.update(games.sampling)
        self._add_results(games)
        for element, column in columns.of_choice.items():
            self.chosen[element] += sum(starmap(mul, games.counts(column).items()))
            self.chosen_games[element] += games.done - games.counts(column)[0]
        for element, column in columns.of_holding.items():
            self._add_holders(element, games.counts(column))
        for preferences in games.preferences:
            self._add_preferences(preferences)

    def _add_results(self, games: PlayedGames) -> None:
        columns = games.columns
        lengths, winning = games.column(columns.length), games.column(columns.winning_sides)
        if not self.first_unfinished and 1 in (unfinished := games.column(columns.unfinished)):
            self.first_unfinished = games.numbers[unfinished.index(1)]
        self.lengths.update(
            {length: count for length, count in games.counts(columns.length).items() if length != ABSENT}
        )
        if won_in := list(compress(lengths, winning)):
            self.win_lengths.update(won_in)
            number = list(compress(games.numbers, winning))[won_in.index(shortest := min(won_in))]
            self.shortest_win = min(filter(None, (self.shortest_win, (shortest, number))))
        for mask, count in games.counts(columns.winning_sides).items():
            self.side_wins.update(dict.fromkeys(numbers_in(mask), count))
            self.sides_won_together.update(dict.fromkeys(combinations(numbers_in(mask), 2), count))
        for mask, count in games.counts(columns.players_together).items():
            self.players_won_together.update(dict.fromkeys(combinations(numbers_in(mask << 1), 2), count))

    def _add_holders(self, element: MoveElement, holdings: Counter[int]) -> None:
        by_holders: dict[int, int] = {}
        wins = 0
        for holding, count in holdings.items():
            winning, holders = divmod(holding, 1 << limits.SEATS)
            by_holders[holders] = by_holders.get(holders, 0) + count
            wins += count * (holders & winning).bit_count()
            for one, other in combinations(numbers_in(holders), 2) if holders.bit_count() > 1 else ():
                self.held_together[element, one, other, (winning >> one & 1) + (winning >> other & 1)] += count
        self.held_and_won[element] += wins
        for holders, count in by_holders.items():
            for side in numbers_in(holders):
                self.held[element, side] += count

    def _add_preferences(self, game: Preferences) -> None:
        for element, times in game.weighed.items():
            self.weighed[element] += times
            self.weighed_games[element] += 1
            self.preferred[element] += game.preferred[element]
            self.never_declined_games[element] += game.preferred[element] == times
            self.by_luck[element] += game.by_luck[element]

    def merge(self, later: Tally) -> None:
        self.games += later.games
        self.figures.merge(later.figures)
        self.margins.merge(later.margins)
        self._fail(later.failures.items())
        self.first_unfinished = self.first_unfinished or later.first_unfinished
        self.shortest_win = min(filter(None, (self.shortest_win, later.shortest_win)), default=None)
        for name, counts in vars(later).items():
            if isinstance(counts, Counter):
                getattr(self, name).update(counts)

    def _fail(self, failures: Iterable[tuple[tuple[Any, ...], FailedGames]]) -> None:
        for place, failure in failures:
            known = self.failures.get(place)
            self.failures[place] = known._replace(games=known.games + failure.games) if known else failure


def _failure(number: int, error: RuleError) -> tuple[tuple[Any, ...], FailedGames]:
    problem = error.problem
    return (problem.file, problem.line, problem.column, problem.code), FailedGames(number, 1, problem.as_json())
