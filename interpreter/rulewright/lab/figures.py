"""What is noted of one game. Every figure is a whole number, so sums come out the same in any order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.problems import RuleError
from rulewright.runtime.results import Result

THOUSANDTHS = 1000  # the unit of a figure that is a ratio
# In the order of a report.
KINDS = ("wins", "outcome", "ending", "score", "pace", "measure", "action", "offered", "rule")


class Figure(NamedTuple):
    kind: str
    name: str = ""
    by: str = ""  # if there is one for each seat: "seat", or "player" if it follows a player round the table
    seat: int = 0  # counting from 1; a player is known by their seat in the first game

    @property
    def unit(self) -> int:
        return THOUSANDTHS if self in RATIOS else 1


class Thing(NamedTuple):
    """Something that a move can involve: an action, a row of a component, or a word."""

    type: str  # empty for an action
    name: str


OUTCOMES = tuple(Figure("outcome", name) for name in ("draws", "losses", "unfinished", "errors"))
DRAWS, LOSSES, UNFINISHED, ERRORS = OUTCOMES
TURNS, DECISIONS = Figure("pace", "turns"), Figure("pace", "decisions")
CHOICES_A_TURN, MOVES_A_DECISION = RATIOS = Figure("pace", "choices_a_turn"), Figure("pace", "moves_a_decision")
LEAD_CHANGES, COMEBACKS = Figure("pace", "lead_changes"), Figure("pace", "comebacks")


def wins(by: str, seat: int) -> Figure:
    return Figure("wins", "", by, seat)


def score(by: str, seat: int) -> Figure:
    return Figure("score", "", by, seat)


@dataclass
class Played:
    """One game. A figure that doesn't apply to it is left out."""

    number: int
    picks: list[int] = field(default_factory=list)  # each move's place among those that were legal
    result: Result | None = None
    winning: list[int] = field(default_factory=list)  # sides
    winning_players: list[int] = field(default_factory=list)  # if they rotate: each by their seat in the first game
    error: RuleError | None = None
    figures: dict[Figure, int] = field(default_factory=dict)
    margins: dict[Figure, int] = field(default_factory=dict)  # each score less the mean, times the number of seats
    chosen: Counter[Thing] = field(default_factory=Counter)  # pieces and words
    held: list[set[Thing]] = field(default_factory=list)  # by side, when play began
    # The rest is of decisions at which a bot that weighs its moves could take the thing or leave it.
    weighed: Counter[Thing] = field(default_factory=Counter)
    preferred: Counter[Thing] = field(default_factory=Counter)
    by_luck: Counter[Thing] = field(default_factory=Counter)  # times that random play would take it, in thousandths
