"""The unit of work: a stretch of game numbers, played under every plan of a run."""

from __future__ import annotations

import pickle
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import sub

from rulewright.backends.choice import Backend
from rulewright.lab.columns import ABSENT, PlayedGames
from rulewright.lab.figures import FigureKind
from rulewright.lab.plan import Plan
from rulewright.lab.rows import Row, rows_of
from rulewright.lab.simulator import Simulator
from rulewright.lab.tally import FigureSums, Tally

# An ending, action or rule that only one of two rulesets has happens no times in the other.
COUNTED_IN_BOTH = (FigureKind.ENDING, FigureKind.ACTION, FigureKind.OFFERED, FigureKind.RULE)

# Adds figures that take the same games of every plan to work out. It is sent to workers.
Joint = Callable[[FigureSums, Sequence[PlayedGames]], None]

_MOST_CELLS = 1 << 19
_ONE_AT_A_TIME = threading.Lock()


@dataclass
class Batch:
    """What a stretch of games gave."""

    tallies: list[Tally]  # by plan
    differences: FigureSums = field(default_factory=FigureSums)  # the second plan less the first, game by game
    rows: list[tuple[int, Row]] = field(default_factory=list)  # each with the place of its plan
    seconds: float = 0.0
    joint: FigureSums = field(default_factory=FigureSums)

    @property
    def games(self) -> int:
        return self.tallies[0].games

    def merge(self, later: Batch) -> None:
        """Rows are not kept."""
        for tally, more in zip(self.tallies, later.tallies, strict=True):
            tally.merge(more)
        self.differences.merge(later.differences)
        self.joint.merge(later.joint)


@dataclass
class Work:
    """The plans of a run, as they are sent to a worker."""

    plans: Sequence[Plan]
    paired: bool = False
    with_rows: bool = False
    backend: Backend = Backend.PYTHON
    joint: Joint | None = None

    def __post_init__(self) -> None:
        self.simulators = [Simulator(plan, self.backend) for plan in self.plans]

    def empty(self) -> Batch:
        return Batch([Tally() for _ in self.plans])

    def play(self, numbers: range) -> Batch:
        batch, began = self.empty(), time.perf_counter()
        # A stretch is kept whole in memory, so a game with very many figures has short ones.
        size = max(1, _MOST_CELLS // sum(simulator.columns.width for simulator in self.simulators))
        for start in range(0, len(numbers), size):
            stretches = [simulator.play_stretch(numbers[start : start + size]) for simulator in self.simulators]
            for tally, stretch in zip(batch.tallies, stretches, strict=True):
                tally.add(stretch)
            if self.with_rows:
                by_plan = [rows_of(plan, stretch) for plan, stretch in zip(self.plans, stretches, strict=True)]
                batch.rows += (row for game in zip(*by_plan, strict=True) for row in enumerate(game))
            if self.paired:
                _add_differences(batch.differences, *stretches)
            if self.joint:
                self.joint(batch.joint, stretches)
        batch.seconds = time.perf_counter() - began
        return batch

    def packed(self) -> bytes:
        """All that a worker needs, the rules included."""
        return zlib.compress(pickle.dumps((self.plans, self.paired, self.with_rows, self.backend, self.joint)), 1)


def _add_differences(sums: FigureSums, old: PlayedGames, new: PlayedGames) -> None:
    failed = [old.numbers.index(number) for number in old.errors | new.errors]
    for figure in old.columns.of_figure | new.columns.of_figure:
        is_shared = figure in old.columns.of_figure and figure in new.columns.of_figure
        if is_shared or figure.kind in COUNTED_IN_BOTH:
            before, after = (one.values(figure) for one in (old, new))
            if not is_shared and figure.kind != FigureKind.ENDING:  # a failed game has no counts
                for at in failed:
                    before[at] = ABSENT
            if ABSENT in before or ABSENT in after:
                sums.add(figure, Counter(b - a for a, b in zip(before, after, strict=True) if ABSENT not in (a, b)))
            else:
                sums.add(figure, Counter(map(sub, after, before)))


def play_packed(packed: bytes, numbers: range) -> Batch:
    """What a worker runs. A Dask worker's threads share one compiler, and would gain nothing from running at once."""
    with _ONE_AT_A_TIME:
        return _unpacked(packed).play(numbers)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Work:
    return Work(*pickle.loads(zlib.decompress(packed)))
