"""What is noted of one game. Every figure is a whole number, so sums come out the same in any order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.problems import RuleError
from rulewright.runtime.results import Result

THOUSANDTHS = 1000  # the unit of a figure that is a ratio


class Figure(NamedTuple):
    """Kinds: seat, player, outcome, ending, length, choices, lead, action, offered, rule, measure, player_measure."""

    kind: str
    name: str = ""
    who: int = 0  # a seat or a player, counting from 1

    @property
    def unit(self) -> int:
        return THOUSANDTHS if self.kind == "choices" else 1


class Thing(NamedTuple):
    """Something that a move can involve: an action, a row of a component, or a word."""

    type: str  # empty for an action
    name: str


DRAWS, LOSSES, UNFINISHED, ERRORS = (Figure("outcome", name) for name in ("draws", "losses", "unfinished", "errors"))
TURNS, DECISIONS = Figure("length", "turns"), Figure("length", "decisions")
CHOICES_A_TURN, MOVES_A_DECISION = Figure("choices", "choices_a_turn"), Figure("choices", "moves_a_decision")
LEAD_CHANGES, COMEBACKS = Figure("lead", "lead_changes"), Figure("lead", "comebacks")


@dataclass
class Played:
    """One game. A figure that doesn't apply to it is left out."""

    number: int
    result: Result | None = None
    error: RuleError | None = None
    figures: dict[Figure, int] = field(default_factory=dict)
    chosen: Counter[Thing] = field(default_factory=Counter)  # pieces and words
    held: list[set[Thing]] = field(default_factory=list)  # by side, when play began
    # The rest is of decisions at which a bot that weighs its moves could take the thing or leave it.
    weighed: Counter[Thing] = field(default_factory=Counter)
    preferred: Counter[Thing] = field(default_factory=Counter)
    by_luck: Counter[Thing] = field(default_factory=Counter)  # times that random play would take it, in thousandths
