"""Shares the time out in rounds, among the questions that are still open.

What a round plays follows from the seed and the rounds before it, and results are taken in the order in which they
were asked for. So the clock and the workers decide only how far a check-up gets.
"""

from __future__ import annotations

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from typing import NamedTuple

from rulewright.lab.cluster import cluster_pool
from rulewright.lab.playtesting.experiments import Experiment, Laboratory, run_packed
from rulewright.lab.playtesting.games import GameNotes
from rulewright.lab.playtesting.inquiry import Inquiry
from rulewright.lab.workers import process_pool, result_of

_FIRST_ROUND, _GROWTH = 1.5, 1.2  # in seconds of one core
_HEAD_START = 3.0  # seconds more, for the questions that go first
_MOST_ASKED = 30_000  # by one question
_BATCH_SECONDS = 0.3
_POLL_SECONDS = 0.2


class OutOfTime(Exception):
    """The minutes are spent."""


class Clock:
    """Runs from when it is made."""

    def __init__(self, minutes: float, now: Callable[[], float] = time.monotonic) -> None:
        self.seconds, self._now, self._began = 60 * minutes, now, now()

    @property
    def spent(self) -> float:
        return self._now() - self._began

    def check(self) -> None:
        if self.spent > self.seconds:
            raise OutOfTime


class Assignment(NamedTuple):
    inquiry: Inquiry
    experiment: Experiment
    cost: float  # as a guess


class Rounds:
    """Each question earns its share of a round, and spends that on experiments. What is left, or owed, carries over."""

    def __init__(self, inquiries: Sequence[Inquiry], guess: Callable[[Experiment], float]) -> None:
        self._inquiries, self._guess, self._size = inquiries, guess, _FIRST_ROUND
        self._credit = dict.fromkeys(inquiries, 0.0)
        self._costs: dict[object, tuple[float, int]] = {}

    def next_round(self) -> list[Assignment] | None:
        """None once no question is open. They are mixed, so that a round that is cut short has served them all."""
        asking = [one for one in self._inquiries if one.urgency and one.asked < _MOST_ASKED]
        if not asking:
            return None
        if first := [one for one in asking if one.goes_first and not one.asked]:
            asking = first
            self._credit |= {one: _HEAD_START / len(first) for one in first}
        urgency, timed = sum(one.urgency for one in asking), []
        for inquiry in asking:
            self._credit[inquiry] += self._size * inquiry.urgency / urgency
            own: list[Assignment] = []
            # A question that costs little would be answered many times over before it was looked at again.
            most = min(max(100, inquiry.asked), _MOST_ASKED - inquiry.asked)
            while self._credit[inquiry] > 0 and len(own) < most:
                experiment = inquiry.next_experiment()
                total, count = self._costs.get(_kind(inquiry, experiment)) or (self._guess(experiment), 1)
                own.append(Assignment(inquiry, experiment, total / count))
                self._credit[inquiry] -= total / count
            self._credit[inquiry] = min(self._credit[inquiry], 0)
            timed += [(at / len(own), one) for at, one in enumerate(own)]
        self._size *= _GROWTH
        return [one for _, one in sorted(timed, key=lambda pair: pair[0])]

    def note_cost(self, assignment: Assignment, games: Sequence[GameNotes]) -> None:
        key, cost = _kind(assignment.inquiry, assignment.experiment), sum(game.cost for game in games)
        total, count = self._costs.get(key, (0.0, 0))
        self._costs[key] = total + cost, count + 1
        self._credit[assignment.inquiry] += assignment.cost - cost


def _kind(inquiry: Inquiry, experiment: Experiment) -> object:
    challenger = getattr(experiment, "challenger", None)
    return inquiry, type(experiment), experiment.bot, isinstance(challenger, str) and challenger


Results = list[list[GameNotes]]
RunRound = Callable[[Sequence[Assignment]], Iterator[list[GameNotes]]]


@contextmanager
def running(
    laboratory: Laboratory, clock: Clock, jobs: int, cluster: str | None, on_wait: Callable[[str], None] | None
) -> Iterator[RunRound]:
    """Gives a function that runs a round, here or on workers, and raises OutOfTime. An exception ends the workers."""
    if cluster is not None:
        with cluster_pool(cluster, on_wait) as pool:
            yield _Sharer(laboratory.packed(), clock, pool.submit, pool.size, pool.result).run
    elif jobs > 1:
        with process_pool(jobs) as submit:
            yield _Sharer(laboratory.packed(), clock, submit, lambda: jobs, result_of).run
    else:
        yield lambda assignments: (laboratory.run(one.experiment) for one in assignments)


class _Sharer(NamedTuple):
    packed: bytes
    clock: Clock
    submit: Callable[..., Future[Results]]
    size: Callable[[], int]
    result: Callable[[Future[Results]], Results]

    def run(self, assignments: Sequence[Assignment]) -> Iterator[list[GameNotes]]:
        left, waiting, busy = deque(assignments), deque[Future[Results]](), set[Future[Results]]()
        cost_left = sum(one.cost for one in assignments)
        while left or waiting:
            self.clock.check()
            count = max(1, self.size())
            while left and len(busy) < 2 * count:
                # Batches shrink toward the end, so that the workers finish together.
                room, batch = min(_BATCH_SECONDS, max(cost_left / (3 * count), _BATCH_SECONDS / 10)), []
                while left and room > 0:
                    room, cost_left = room - left[0].cost, cost_left - left[0].cost
                    batch.append(left.popleft().experiment)
                waiting.append(self.submit(run_packed, self.packed, pickle.dumps(batch)))
                busy.add(waiting[-1])
            _, busy = wait(busy, _POLL_SECONDS, FIRST_COMPLETED)
            while waiting and waiting[0] not in busy:
                yield from self.result(waiting.popleft())
