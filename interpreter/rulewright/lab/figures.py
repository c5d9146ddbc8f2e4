"""What is noted of one game. Every figure is a whole number, so sums come out the same in any order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from rulewright.problems import RuleError
from rulewright.runtime.results import Result

THOUSANDTHS = 1000  # the unit of a figure that is a ratio


class FigureKind(StrEnum):
    """In the order of a report."""

    WINS = auto()
    OUTCOME = auto()
    ENDING = auto()
    SCORE = auto()
    PACE = auto()
    MEASURE = auto()
    ACTION = auto()
    OFFERED = auto()
    RULE = auto()


class CountedBy(StrEnum):
    """Whose a figure is, if there is one for each seat."""

    GAME = ""
    SEAT = "seat"
    PLAYER = "player"  # it follows a player round the table


class Figure(NamedTuple):
    """Names one number that is noted of each game, such as the wins of seat 2."""

    kind: FigureKind
    name: str = ""
    by: CountedBy = CountedBy.GAME
    seat: int = 0  # counting from 1; a player is known by their seat in the first game

    @property
    def unit(self) -> int:
        return THOUSANDTHS if self in RATIOS else 1


class MoveElement(NamedTuple):
    """Something that a move can involve: an action, a row of a component, or a word."""

    type: str  # empty for an action
    name: str


OUTCOMES = tuple(Figure(FigureKind.OUTCOME, name) for name in ("draws", "losses", "unfinished", "errors"))
DRAWS, LOSSES, UNFINISHED, ERRORS = OUTCOMES
TURNS, DECISIONS = Figure(FigureKind.PACE, "turns"), Figure(FigureKind.PACE, "decisions")
MOVES_A_DECISION = Figure(FigureKind.PACE, "moves_a_decision")
RATIOS = (Figure(FigureKind.PACE, "choices_a_turn"), MOVES_A_DECISION)
LEAD_CHANGES, COMEBACKS = Figure(FigureKind.PACE, "lead_changes"), Figure(FigureKind.PACE, "comebacks")


def wins(by: CountedBy, seat: int) -> Figure:
    return Figure(FigureKind.WINS, "", by, seat)


def score(by: CountedBy, seat: int) -> Figure:
    return Figure(FigureKind.SCORE, "", by, seat)


@dataclass
class Preferences:
    """Of the decisions in one game at which a bot that weighs its moves could take a thing or leave it."""

    weighed: Counter[MoveElement] = field(default_factory=Counter)
    preferred: Counter[MoveElement] = field(default_factory=Counter)
    by_luck: Counter[MoveElement] = field(default_factory=Counter)  # times that random play would, in thousandths


@dataclass
class PlayedGame:
    """One game, as Python played it."""

    number: int
    row: list[int] = field(default_factory=list)  # by column
    picks: list[int] = field(default_factory=list)  # each move's place among those that were legal
    result: Result | None = None
    error: RuleError | None = None
    preferences: Preferences | None = None
    # The `decisions` that bots thought about, and the `misfits`: those at which a guess didn't fit all they knew.
    sampling: Counter[str] = field(default_factory=Counter)
