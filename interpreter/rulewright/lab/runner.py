"""Plays the games of a run in batches, and takes them in by number, so that workers make no difference."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass
from typing import TextIO

from rulewright.backends.choice import Backend
from rulewright.lab.batches import Batch, Joint, Work
from rulewright.lab.cluster import cluster
from rulewright.lab.plan import Plan
from rulewright.lab.rows import RowWriter
from rulewright.lab.workers import WorkerError, Workers, cores, interrupts_held, processes

_BATCH_SECONDS, _BATCH_GAMES = 0.25, 20_000
_TRIAL_SECONDS, _WORTH_WORKERS = 0.1, 2.0
_MOST_WAITING = 32  # batches for each worker that may be done while an earlier one is not


@dataclass(frozen=True)
class RunSettings:
    """How many games to play, and where. Only `games` has any bearing on the results."""

    games: int = 1000
    jobs: int | None = 1  # processes; None for every core, if the run is long enough to gain by them
    cluster: str | None = None  # a Dask scheduler's address
    csv: TextIO | None = None
    progress: Callable[[int], None] | None = None  # told how many games are done
    on_wait: Callable[[str], None] | None = None  # told why the run is held up
    on_failure: Callable[[WorkerError], None] | None = None  # with this, lost workers give the results so far
    on_notice: Callable[[str], None] | None = None  # told, once, if native code should play but can't


def play(
    plans: Sequence[Plan],
    run: RunSettings,
    labels: Sequence[Mapping[str, str | float]] = ({},),
    paired: bool = False,
    joint: Joint | None = None,
) -> tuple[Work, Batch]:
    """The totals for each plan. After Ctrl-C they are those of a shorter run, unless no game was finished."""
    if run.games < 1:
        raise ValueError("A run has at least one game.")
    work = Work(plans, paired, with_rows=run.csv is not None, backend=Backend.wanted(), joint=joint)
    # Before any worker starts, so that each finds the native code in the cache.
    reasons = [reason for simulator in work.simulators if (reason := simulator.prepare())]
    if reasons and run.on_notice:
        run.on_notice(f"{reasons[0]} Python plays instead, with the same results but more slowly.")
    sheet = RowWriter(run.csv, work.simulators, labels) if run.csv is not None else None
    total = work.empty()
    try:
        with closing(_Batcher(work, run).batches()) as batches:
            for batch in batches:
                with interrupts_held():  # half a batch must not be counted
                    total.merge(batch)
                    if sheet:
                        sheet.write(batch.rows)
                if run.progress:
                    run.progress(total.games)
    except KeyboardInterrupt:
        if not total.games:
            raise
    except WorkerError as error:
        if not total.games or not run.on_failure:
            raise
        run.on_failure(error)
    return work, total


class _Batcher:
    """Cuts the game numbers into batches, of a size that follows the speed of play."""

    def __init__(self, work: Work, run: RunSettings) -> None:
        self.work, self.run = work, run
        self.left = range(1, run.games + 1)
        self.size = 1
        self.seconds_a_game = 0.0

    def batches(self) -> Generator[Batch, None, None]:
        run = self.run
        if run.cluster is not None:
            with cluster(self.work.packed(), run.cluster, run.on_wait) as workers:
                yield from self._shared(workers)
            return
        jobs = min(run.jobs or cores(), run.games)
        # Starting workers takes longer than a small run does. A search, though, is never quick.
        on_trial = run.jobs is None and not any(bot.style.searches for plan in self.work.plans for bot in plan.bots(1))
        began = time.perf_counter()
        while self.left and (jobs == 1 or on_trial):
            batch = self.work.play(self._take(1))
            self._timed(batch)
            yield batch
            tried = time.perf_counter() - began > _TRIAL_SECONDS and self.left.start > 2  # the first game compiles
            on_trial = on_trial and not (tried and self.seconds_a_game * len(self.left) > _WORTH_WORKERS)
        if self.left:
            with processes(self.work.packed(), jobs) as workers:
                yield from self._shared(workers)

    def _take(self, parts: int) -> range:
        """Batches shrink toward the end, so that the workers finish together."""
        size = max(1, min(self.size, len(self.left) // parts))
        numbers, self.left = self.left[:size], self.left[size:]
        return numbers

    def _timed(self, batch: Batch) -> None:
        self.seconds_a_game = max(batch.seconds, 1e-6) / batch.games
        self.size = min(4 * batch.games, _BATCH_GAMES, int(_BATCH_SECONDS / self.seconds_a_game))

    def _shared(self, workers: Workers) -> Iterator[Batch]:
        waiting: deque[Future[Batch]] = deque()
        busy: set[Future[Batch]] = set()
        while self.left or waiting:
            count = max(1, workers.size())
            while self.left and len(busy) < 2 * count and len(waiting) < _MOST_WAITING * count:
                waiting.append(workers.submit(self._take(2 * count)))
                busy.add(waiting[-1])
            # With no time limit, Windows wouldn't hear Ctrl-C.
            done, busy = wait(busy, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in done:
                self._timed(workers.result(future))
            while waiting and waiting[0] not in busy:
                yield workers.result(waiting.popleft())
