"""The unit of work: a stretch of game numbers, played under every plan of a run."""

from __future__ import annotations

import pickle
import threading
import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rulewright.lab.figures import Figure, FigureKind, PlayedGame
from rulewright.lab.plan import Plan
from rulewright.lab.rows import Row, row_of
from rulewright.lab.simulator import Simulator
from rulewright.lab.tally import FigureSums, Tally

# An ending, action or rule that only one of two rulesets has happens no times in the other.
COUNTED_IN_BOTH = (FigureKind.ENDING, FigureKind.ACTION, FigureKind.OFFERED, FigureKind.RULE)

_ONE_AT_A_TIME = threading.Lock()


@dataclass
class Batch:
    """What a stretch of games gave."""

    tallies: list[Tally]  # by plan
    differences: FigureSums = field(default_factory=FigureSums)  # the second plan less the first, game by game
    rows: list[tuple[int, Row]] = field(default_factory=list)  # each with the place of its plan
    seconds: float = 0.0

    @property
    def games(self) -> int:
        return self.tallies[0].games

    def merge(self, later: Batch) -> None:
        """Rows are not kept."""
        for tally, more in zip(self.tallies, later.tallies, strict=True):
            tally.merge(more)
        self.differences.merge(later.differences)


@dataclass
class Work:
    """The plans of a run, as they are sent to a worker."""

    plans: Sequence[Plan]
    paired: bool = False
    with_rows: bool = False

    def __post_init__(self) -> None:
        self.simulators = [Simulator(plan) for plan in self.plans]

    def empty(self) -> Batch:
        return Batch([Tally() for _ in self.plans])

    def play(self, numbers: range) -> Batch:
        batch, began = self.empty(), time.perf_counter()
        for number in numbers:
            games = [simulator.play(number) for simulator in self.simulators]
            for at, (simulator, played) in enumerate(zip(self.simulators, games, strict=True)):
                batch.tallies[at].add(played)
                if self.with_rows:
                    batch.rows.append((at, row_of(simulator.plan, played)))
            if self.paired:
                batch.differences.add(_differences(*games))
        batch.seconds = time.perf_counter() - began
        return batch

    def packed(self) -> bytes:
        """All that a worker needs, the rules included."""
        return zlib.compress(pickle.dumps((self.plans, self.paired, self.with_rows)), 1)


def _differences(old: PlayedGame, new: PlayedGame) -> dict[Figure, int]:
    zero_filled = (FigureKind.ENDING,) if old.error or new.error else COUNTED_IN_BOTH  # a failed game has no counts
    return {
        figure: new.figures.get(figure, 0) - old.figures.get(figure, 0)
        for figure in old.figures | new.figures
        if figure.kind in zero_filled or (figure in old.figures and figure in new.figures)
    }


def play_packed(packed: bytes, numbers: range) -> Batch:
    """What a worker runs. A Dask worker's threads share one compiler, and would gain nothing from running at once."""
    with _ONE_AT_A_TIME:
        return _unpacked(packed).play(numbers)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Work:
    return Work(*pickle.loads(zlib.decompress(packed)))
