"""Who is ahead as a game goes on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rulewright.lab.playtesting.lineups import Lineup
from rulewright.language.slots import Slots
from rulewright.language.types import NUMBER, PLAYER
from rulewright.problems import RuleError

CHECKPOINTS = (1 / 6, 1 / 3, 1 / 2, 2 / 3, 5 / 6)  # of the game's length
EARLY, HALFWAY = 1, 2  # among those
_FEWEST_ROUNDS = 3


class LeadMeasure(NamedTuple):
    """What says who is ahead: the `standing`, the score of an ending, or a counter."""

    section: str
    name: str = ""
    sign: int = 1

    @property
    def text(self) -> str:
        return "the score" if self.section == "endings" else f"`{self.name or self.section}`"


class Lead(NamedTuple):
    side: int | None  # None for a tie, or in a game that is too short to have this stage
    size: float = 0.0  # over the mean of the others
    final_size: float = 0.0  # of that side's, at the end


def lead_measures(lineup: Lineup) -> Iterator[LeadMeasure]:
    """Those that may serve, with the likeliest first."""
    ruleset = lineup.ruleset
    if ruleset.standing:
        yield LeadMeasure("standing")
    for name, ending in ruleset.endings.items():
        if ending.kind in ("highest", "lowest"):
            yield LeadMeasure("endings", name, 1 if ending.kind == "highest" else -1)
    for counter in ruleset.counters:
        if counter.per == PLAYER and counter.type == NUMBER:
            yield from (LeadMeasure("counters", counter.name, sign) for sign in (1, -1))


def rater_of(lineup: Lineup, measure: LeadMeasure) -> Callable[[Slots], list[float]]:
    """Gives each side's mean, turned so that higher is better."""
    ruleset, evaluator = lineup.ruleset, lineup.engine.evaluator
    by_standing = evaluator.rater(ruleset.standing) if ruleset.standing else None
    base = next((counter.base for counter in ruleset.counters if counter.name == measure.name), 0)

    def by_seat(s: Slots) -> list[int]:
        if measure.section == "standing" and by_standing:
            return by_standing(s)
        if measure.section == "counters":
            return s[base : base + ruleset.seats]
        scores = ruleset.endings[measure.name].value
        assert scores
        try:
            return [with_tie_breaks[0] for with_tie_breaks in evaluator.evaluate(scores, s)]
        except RuleError:  # a score need make sense only at the end
            return [0] * ruleset.seats

    def rate(s: Slots) -> list[float]:
        values = by_seat(s)
        return [measure.sign * sum(values[seat - 1] or 0 for seat in side) / len(side) for side in lineup.sides]

    return rate


def final_rater(lineup: Lineup, lead: LeadMeasure) -> Callable[[Slots], list[float]]:
    """By the score, where the game has only one."""
    scores = [one for one in lead_measures(lineup) if one.section == "endings"]
    return rater_of(lineup, scores[0] if len(scores) == len(lineup.ruleset.endings) == 1 else lead)


def leader_of(ratings: list[float]) -> int | None:
    best = max(ratings)
    return ratings.index(best) if ratings.count(best) == 1 else None


class LeadTracker:
    """Rates the sides between rounds, when all have had as many turns."""

    def __init__(self, lineup: Lineup, measure: LeadMeasure | None) -> None:
        self._rate, self._seats = measure and rater_of(lineup, measure), lineup.ruleset.seats
        self._first_tick: int | None = None
        self._rounds: list[list[float]] = []  # the ratings as each began

    def note(self, s: Slots, tick: int) -> None:
        if self._rate:
            self._first_tick = tick if self._first_tick is None else self._first_tick
            if (tick - self._first_tick) // self._seats >= len(self._rounds):
                self._rounds.append(self._rate(s))

    def at_checkpoints(self, end: Slots) -> list[Lead]:
        if not self._rate or len(self._rounds) < _FEWEST_ROUNDS:
            return []
        final, leads = self._rate(end), []
        for share in CHECKPOINTS:
            done = min(int(share * len(self._rounds) + 0.4), len(self._rounds) - 1)
            side = leader_of(self._rounds[done])
            leads.append(
                Lead(None) if side is None else Lead(side, gap_of(self._rounds[done], side), gap_of(final, side))
            )
        return leads


def gap_of(ratings: list[float], side: int) -> float:
    return ratings[side] - (sum(ratings) - ratings[side]) / (len(ratings) - 1)
