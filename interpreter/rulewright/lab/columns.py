"""What is noted of a game is one row of whole numbers. This says which column holds what."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from rulewright.lab import figures as f
from rulewright.lab.elements import MoveElements
from rulewright.lab.figures import CountedBy, Figure, FigureKind, PlayedGame, Preferences
from rulewright.lab.plan import Plan
from rulewright.language.builtins.flow import DECISION_LIMIT, TURN_LIMIT
from rulewright.problems import RuleError

K = TypeVar("K")
ABSENT = -(1 << 62)  # in the column of a figure that doesn't apply to the game
_OF_THE_RESULT = (FigureKind.WINS, FigureKind.OUTCOME, FigureKind.ENDING)
_COUNTS = (FigureKind.ACTION, FigureKind.OFFERED, FigureKind.RULE)


class Columns:
    """Where there is a column for each seat they stand together, and then those for each player, if players rotate."""

    def __init__(self, plan: Plan, figures: Sequence[Figure], elements: MoveElements) -> None:
        numbers = count()

        def numbered(keys: Iterable[K]) -> dict[K, int]:
            return {key: next(numbers) for key in dict.fromkeys(keys)}

        self.of_figure = numbered(figures)
        # Each score less the mean, times the number of seats.
        self.of_margin = numbered(one for one in figures if one.kind == FigureKind.SCORE and one.by == CountedBy.SEAT)
        self.of_choice = numbered(elements.choosable)  # how often a move picked it
        # A mask of the sides that held and could see it as play began, and above `limits.SEATS` of those that won.
        self.of_holding = numbered(elements.rows)
        self.ending = next(numbers)  # its place among `ending_names`
        self.winning_sides = next(numbers)  # a mask
        self.players_together = next(numbers)  # a mask of those who won, if they rotate and several sides did
        self.width = next(numbers)

        self.ending_names = [*elements.checked.ruleset.endings, TURN_LIMIT, DECISION_LIMIT]
        self.wins, self.scores = self.at(f.wins(CountedBy.SEAT, 1)), self.at(f.score(CountedBy.SEAT, 1))
        self.margins = min(self.of_margin.values(), default=-1)
        self.draws, self.losses, self.unfinished, errors = map(self.at, f.OUTCOMES)
        self.turns, self.decisions = self.at(f.TURNS), self.at(f.DECISIONS)
        self.length = self.turns if self.turns >= 0 else self.decisions
        self.choices_a_turn, self.moves_a_decision = map(self.at, f.RATIOS)
        self.lead_changes, self.comebacks = self.at(f.LEAD_CHANGES), self.at(f.COMEBACKS)
        self.first_row, self.failed_row = self._row((*_OF_THE_RESULT, *_COUNTS)), self._row(_OF_THE_RESULT)
        self.failed_row[errors] = 1

    def at(self, figure: Figure) -> int:
        """-1 if no game of the plan has it."""
        return self.of_figure.get(figure, -1)

    def _row(self, at_zero: Sequence[FigureKind]) -> list[int]:
        row = [0 if figure.kind in at_zero else ABSENT for figure in self.of_figure] + [ABSENT] * len(self.of_margin)
        return row + [0] * (self.width - len(row))


class PlayedGames:
    """The rows of some games of one plan, one after another, with what only Python can note of them."""

    def __init__(self, columns: Columns, numbers: range) -> None:
        self.columns, self.numbers = columns, numbers
        self.cells = array("q")
        self._counts: list[Counter[int]] = [Counter() for _ in range(columns.width)]
        self._uncounted = array("q")
        self.errors: dict[int, RuleError] = {}  # by a game's number
        self.preferences: list[Preferences] = []
        self.sampling: Counter[str] = Counter()

    @property
    def done(self) -> int:
        return len(self.cells) // self.columns.width

    def add(self, played: PlayedGame) -> None:
        self.add_rows(array("q", played.row))
        self.sampling.update(played.sampling)
        if played.error:
            self.errors[played.number] = played.error
        if played.preferences:
            self.preferences.append(played.preferences)

    def add_rows(self, cells: array[int], counts: Iterable[tuple[int, int, int]] | None = None) -> None:
        """`counts` has each column with each of its values and how often that comes, if they have been counted."""
        self.cells += cells
        if counts is None:
            self._uncounted += cells
        for column, value, times in counts or ():
            counted = self._counts[column]
            counted[value] = counted.get(value, 0) + times

    def counts(self, at: int) -> Counter[int]:
        """By each value that a column has, in how many games."""
        if self._uncounted:
            for column, counted in enumerate(self._counts):
                counted.update(self._uncounted[column :: self.columns.width])
            del self._uncounted[:]
        return self._counts[at]

    def column(self, at: int) -> array[int]:
        return self.cells[at :: self.columns.width]

    def values(self, figure: Figure) -> array[int]:
        """0 in every game, if the plan has no such figure."""
        return self.column(at) if (at := self.columns.at(figure)) >= 0 else array("q", [0]) * self.done

    def rows(self) -> Iterator[array[int]]:
        width = self.columns.width
        return (self.cells[start : start + width] for start in range(0, len(self.cells), width))
