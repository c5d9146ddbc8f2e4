"""Running totals over games. Their size depends on the ruleset, and not on the number of games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

from rulewright.lab.figures import DECISIONS, ERRORS, TURNS, Figure, MoveElement, PlayedGame
from rulewright.lab.statistics import Sums


class FailedGames(NamedTuple):
    """The games that failed at one place in the rules."""

    game: int  # the first of them
    games: int
    problem: dict[str, Any]


class FigureSums(defaultdict[Figure, Sums]):
    """The sums of each figure. One that no game has had is empty."""

    def __init__(self, *_: object) -> None:  # pickle hands the factory back
        super().__init__(Sums)

    def add(self, values: Mapping[Figure, int]) -> None:
        for figure, value in values.items():
            self[figure].add(value)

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
    first: dict[str, int] = field(default_factory=dict)  # the first game with each outcome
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

    @property
    def played(self) -> int:
        """The games in which no rule failed."""
        return self.games - self.figures[ERRORS].total

    def add(self, played: PlayedGame) -> None:
        """Games are added, and tallies merged, in the order of their numbers."""
        self.games += 1
        self.figures.add(played.figures)
        if played.error:
            problem = played.error.problem
            place = problem.file, problem.line, problem.column, problem.code
            self._fail([(place, FailedGames(played.number, 1, problem.as_json()))])
            return
        assert played.result
        self.first.setdefault(played.result.outcome, played.number)
        length = played.figures.get(TURNS, played.figures[DECISIONS])
        self.lengths[length] += 1
        if played.winning:
            self.win_lengths[length] += 1
            self.shortest_win = min(filter(None, (self.shortest_win, (length, played.number))))
        self.side_wins.update(played.winning)
        if len(played.winning) > 1:
            self.sides_won_together.update(combinations(played.winning, 2))
            self.players_won_together.update(combinations(sorted(played.winning_players), 2))
        self.margins.add(played.margins)
        self._add_holders(played)
        self.chosen.update(played.chosen)
        self.chosen_games.update(played.chosen.keys())
        for element, times in played.weighed.items():
            self.weighed[element] += times
            self.weighed_games[element] += 1
            self.preferred[element] += played.preferred[element]
            self.never_declined_games[element] += played.preferred[element] == times
            self.by_luck[element] += played.by_luck[element]

    def _add_holders(self, played: PlayedGame) -> None:
        for at, elements in enumerate(played.held):
            self.held.update([(element, at) for element in elements])
            if at in played.winning:
                self.held_and_won.update(elements)
        for one, other in combinations(range(len(played.held)), 2):
            if shared := played.held[one] & played.held[other]:
                winners = (one in played.winning) + (other in played.winning)
                self.held_together.update([(element, one, other, winners) for element in shared])

    def merge(self, later: Tally) -> None:
        self.games += later.games
        self.figures.merge(later.figures)
        self.margins.merge(later.margins)
        self._fail(later.failures.items())
        self.first = later.first | self.first
        self.shortest_win = min(filter(None, (self.shortest_win, later.shortest_win)), default=None)
        for name, counts in vars(later).items():
            if isinstance(counts, Counter):
                getattr(self, name).update(counts)

    def _fail(self, failures: Iterable[tuple[tuple[Any, ...], FailedGames]]) -> None:
        for place, failure in failures:
            known = self.failures.get(place)
            self.failures[place] = known._replace(games=known.games + failure.games) if known else failure
