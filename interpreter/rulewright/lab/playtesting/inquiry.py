"""What every question of a check-up shares: the games so far, the form of a question, and of what it concludes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import shake_128
from math import inf, sqrt
from typing import Any, TypeVar

from rulewright.lab.playtesting.estimates import Estimate, Mean
from rulewright.lab.playtesting.experiments import Experiment
from rulewright.lab.playtesting.games import RANDOM, GameNotes
from rulewright.lab.playtesting.lineups import Lineup
from rulewright.lab.playtesting.survey import Survey
from rulewright.lab.statistics import Sums
from rulewright.lab.wording import amount
from rulewright.problems import Problem, Span

_SEEDS = 10**11  # as `simulate` has them
_PLACE_KEYS = ("file", "line", "sheet", "cell")
T = TypeVar("T")


class Testbed:
    """The lineups of a check-up, its players, and the games that all its questions may draw on."""

    def __init__(
        self, lineups: Sequence[Lineup], survey: Survey, seed: int, skilled: str, deeper: Sequence[str]
    ) -> None:
        self.lineups, self.survey, self.seed, self.skilled = lineups, survey, seed, skilled
        self.deeper, self.expert = deeper, deeper[0]  # the searches above the skilled player
        self.ruleset, self.sides = lineups[0].ruleset, len(lineups[0].sides)
        self.main = self.lineups_for(self.ruleset.seats)
        self.fair = 1 / self.sides
        # With no rivals and nothing but a score, everyone always wins, so effects are measured on the score.
        kinds = {ending.kind for ending in self.ruleset.endings.values()}
        self.is_for_score = self.sides == 1 and kinds <= {"highest", "lowest"}
        self.free_games: list[list[GameNotes]] = []  # by seed: those of like players under no orders
        self._scores = Sums()

    def kind_of(self, bot: str) -> str:
        """Such as `skilled players`."""
        if bot in (RANDOM, self.skilled):
            return f"{'random' if bot == RANDOM else 'skilled'} players"
        return f"strong players (`{bot}`)"

    def lineups_for(self, seats: int) -> list[int]:
        return [at for at, lineup in enumerate(self.lineups) if lineup.ruleset.seats == seats]

    def add_free_games(self, games: list[GameNotes]) -> None:
        self.free_games.append(games)
        for game in games:
            if game.score is not None and game.fixture.players[0] == self.skilled:
                self._scores.add(game.score)

    @property
    def scale(self) -> float:
        """What stands for a whole win: a win or a loss is two standard deviations of an even game."""
        return max(1.0, 2 * sqrt(self._scores.variance)) if self.is_for_score and self._scores.count else 1.0

    def worth(self, game: GameNotes, side: int) -> float:
        """The side's share of the win. With no rivals it is 1 or 0, or else the score."""
        if self.is_for_score:
            return self._scores.lowest if game.score is None else game.score
        if self.sides == 1 or game.winners:
            return (side in game.winners) / max(len(game.winners), 1)
        return 1 / len(game.fixture.players)

    @property
    def bounds(self) -> tuple[float, ...]:
        """Of a difference of worth. A score has none."""
        return () if self.is_for_score else (-1, 1)

    def size(self, value: float, signed: bool = False) -> str:
        """A difference of worth, as a bare number."""
        text = amount(value, False, True) if self.is_for_score else f"{round(100 * value):+}"
        return text if signed else text.removeprefix("+")

    def sized(self, effect: Estimate) -> str:
        """Such as `12 points of win rate (95% interval 8 to 16)`."""
        low, high = effect.interval(*self.bounds) or (0, 0)
        unit = "in score" if self.is_for_score else "points of win rate"
        return f"{self.size(effect.value)} {unit} (95% interval {self.size(low)} to {self.size(high)})"


def rate_of(share: Estimate, of_what: str = "") -> str:
    """Such as `61% of games (95% interval 57% to 65%)`."""
    low, high = share.interval(0, 1) or (0, 1)
    return f"{min(max(share.value, 0), 1):.0%}{of_what and ' '}{of_what} (95% interval {low:.0%} to {high:.0%})"


def mean_of(values: Sequence[float], surprise: float = 0.5) -> Estimate:
    mean = Mean()
    for value in values:
        mean.add(value)
    return mean.estimate(surprise)


def against_rivals(by_side: Mapping[tuple[int, T], float], sides: int) -> Iterator[tuple[int, dict[T, float]]]:
    """For each side, what it had of each cause, less the mean of what its rivals had. Of two, one says it all."""
    for side in range(sides if sides != 2 else 1):
        causes: dict[T, float] = {}
        for (whose, key), value in by_side.items():
            causes[key] = causes.get(key, 0.0) + (value if whose == side else -value / (sides - 1))
        yield side, causes


def place_of(span: Span) -> dict[str, Any]:
    found = Problem(span, "", "").as_json()
    return {key: found[key] for key in _PLACE_KEYS if key in found}


@dataclass
class Remark:
    """A finding, or a question that is still open."""

    kind: str
    message: str
    evidence: dict[str, Any]
    weight: float = 0.0  # how much it matters; about the points of win rate that are at stake
    examples: Sequence[GameNotes] = ()  # a game that shows it, and perhaps its twin
    more: float = inf  # of an open question: how many times as many games would tell


@dataclass
class Conclusions:
    findings: list[Remark] = field(default_factory=list)
    doubts: list[Remark] = field(default_factory=list)
    answers: list[Remark] = field(default_factory=list)  # what was looked into, and is sound
    figures: dict[str, Any] = field(default_factory=dict)

    def find(
        self, kind: str, message: str, weight: float, span: Span, examples: Sequence[GameNotes], **evidence: Any
    ) -> None:
        self.findings.append(Remark(kind, message, evidence | place_of(span), weight, examples))

    def doubt(self, kind: str, message: str, error: float, needed: float, **evidence: Any) -> None:
        """It would take a standard error of `needed` to tell."""
        more = (error / needed) ** 2 if needed > 0 else inf
        self.doubts.append(Remark(kind, message, evidence, more=max(more, 1.5)))

    def answer(self, topic: str, message: str) -> None:
        self.answers.append(Remark(topic, message, {}))


class Inquiry(ABC):
    """One line of questioning. It asks for experiments for as long as it has an `urgency`."""

    def __init__(self, testbed: Testbed, name: str, urgency: float) -> None:
        self.testbed, self.name = testbed, name
        self.urgency = self.usual_urgency = urgency  # its share of the time, beside the others'
        self.asked = 0
        self.goes_first = False  # it costs so little that it has the first round, before any slow game can hold it up
        self._read = 0

    def next_experiment(self) -> Experiment:
        self.asked += 1
        key = f"{self.name} {self.asked} of {self.testbed.seed}"
        return self.experiment(int.from_bytes(shake_128(key.encode()).digest(8)) % _SEEDS)

    def in_turn(self, options: Sequence[T], every: int = 1) -> T:
        return options[self.asked // every % len(options)]

    def unread(self, bot: str | None, lineups: Sequence[int]) -> list[list[GameNotes]]:
        """The free games that have come since this was last called, less those in which a rule failed."""
        news, self._read = self.testbed.free_games[self._read :], len(self.testbed.free_games)
        wanted = (one for one in news if one[0].fixture.lineup in lineups and bot in (None, one[0].fixture.players[0]))
        return [sound for games in wanted if (sound := [game for game in games if not game.problem])]

    def stay_open(self, is_open: bool, boost: float = 1.0) -> None:
        self.urgency = self.usual_urgency * boost if is_open else 0.0

    @abstractmethod
    def experiment(self, seed: int) -> Experiment: ...

    def take(self, experiment: Experiment, games: list[GameNotes]) -> None:  # noqa: B027
        """The result of one of its own experiments, in which no rule failed. Free games come by `unread`."""

    @abstractmethod
    def conclude(self, said: Conclusions) -> None:
        """Says what the games so far show, and sets its urgency."""
