"""Plays the games that a search asks for on the lab's processes, until they are done or the time is up."""

from __future__ import annotations

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import NamedTuple

from rulewright.backends.choice import Backend
from rulewright.lab.batches import Work
from rulewright.lab.plan import Plan
from rulewright.lab.tally import Tally
from rulewright.lab.tuning.candidates import TriedSetting
from rulewright.lab.workers import Submit, interrupts_held, process_pool, result_of

_BATCH_SECONDS = 0.4
_KEPT = 32  # versions of the rules that a process keeps ready


class TrialBatch(NamedTuple):
    tally: Tally
    seconds: float  # without the compiling
    why_not_native: str | None


class _TrialsOver(Exception):
    """Leaves the pool without waiting for a game that is under way, which can take minutes."""


class TrialRunner:
    """`plan_of` gives None for a setting with which the rules can't be loaded."""

    def __init__(self, submit: Submit, workers: int, plan_of: Callable[[TriedSetting], Plan | None]) -> None:
        self._submit, self.workers, self._backend = submit, workers, Backend.wanted()
        self._packed = lru_cache(_KEPT)(lambda setting: (plan := plan_of(setting)) and pickle.dumps(plan))
        self._size = 1
        self.games = 0
        self.paces: list[float] = []  # each batch's seconds a game
        self.why_not_native: str | None = None

    def play(self, targets: Mapping[TriedSetting, int], deadline: float, on_progress: Callable[[], None]) -> bool:
        """Brings each setting up to so many games, all in step. Says whether there was time."""
        asked = {setting: setting.games for setting in targets if not setting.refusal}
        waiting: dict[TriedSetting, deque[Future[TrialBatch]]] = {setting: deque() for setting in asked}
        busy: set[Future[TrialBatch]] = set()
        while (left := deadline - time.monotonic()) > 0:
            short = [setting for setting, games in asked.items() if games < targets[setting]]
            if short and len(busy) <= self.workers:
                setting = min(short, key=lambda one: asked[one] / targets[one])
                if not (packed := self._packed(setting)):
                    del asked[setting]
                    continue
                numbers = range(asked[setting] + 1, min(asked[setting] + self._size, targets[setting]) + 1)
                asked[setting] += len(numbers)
                waiting[setting].append(future := self._submit(_play_trial, packed, self._backend, numbers))
                busy.add(future)
            elif not busy:
                return True
            else:
                # With no time limit, Windows wouldn't hear Ctrl-C.
                done, busy = wait(busy, min(left, 0.5), FIRST_COMPLETED)
                for future in done:
                    self._time(result_of(future))
                # Games are taken in by number, or a run that is cut short would lean to the short ones.
                for setting, futures in waiting.items():
                    while futures and futures[0] not in busy:
                        self._take_in(setting, futures.popleft().result())
                on_progress()
        return False

    def _time(self, batch: TrialBatch) -> None:
        self.paces.append(pace := max(batch.seconds, 1e-6) / batch.tally.games)
        self._size = max(1, min(max(16 * batch.tally.games, self._size), int(_BATCH_SECONDS / pace)))
        self.why_not_native = self.why_not_native or batch.why_not_native

    def _take_in(self, setting: TriedSetting, batch: TrialBatch) -> None:
        with interrupts_held():  # half a batch must not be counted
            setting.tally.merge(batch.tally)
            self.games += batch.tally.games


@contextmanager
def trial_runner(workers: int, plan_of: Callable[[TriedSetting], Plan | None]) -> Iterator[TrialRunner]:
    with suppress(_TrialsOver), process_pool(workers) as submit:
        yield TrialRunner(submit, workers, plan_of)
        raise _TrialsOver


def _play_trial(packed: bytes, backend: Backend, numbers: range) -> TrialBatch:
    work = _work_of(packed, backend)
    why_not_native = work.simulators[0].prepare()
    batch = work.play(numbers)
    return TrialBatch(batch.tallies[0], batch.seconds, why_not_native)


@lru_cache(maxsize=_KEPT)
def _work_of(packed: bytes, backend: Backend) -> Work:
    return Work([pickle.loads(packed)], backend=backend)
