"""Sets a search going, on one back end or the other. Both come to the same verdict, so it is only a matter of time."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from math import isqrt
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from rulewright.backends.choice import Backend, NoNativeCode, require_wasmtime
from rulewright.bots import search
from rulewright.bots.evaluation import Scales
from rulewright.bots.sweeps import SearchRequest
from rulewright.bots.verdicts import Verdict
from rulewright.language.slots import SEAT, Slots
from rulewright.language.streams import fresh_seed
from rulewright.runtime.engine import Engine
from rulewright.runtime.imagined import imagined_in_python
from rulewright.runtime.information_set import InformationSet
from rulewright.runtime.move_hashes import move_hashes
from rulewright.runtime.plain_pools import PlainPools

if TYPE_CHECKING:
    from rulewright.bots.native_search import NativeSearches

_NO_LIMIT = 1 << 40
_WORTH_COMPILING = 200_000  # work, done or asked for in one game's searches: about a third of a second of Python's
_WORK_A_PLAYOUT = 200  # as a guess
_WORK_A_CALL, _WORK_A_TIMED_CALL = 4_000_000, 2_000  # only between calls is Ctrl-C heard, or the clock read
_PLAYOUTS_A_SECOND = 250_000  # more than any game makes
_MOST_DRAWN = 24  # worlds, where Python has to draw them


class Effort(NamedTuple):
    """How much a bot thinks. With no playouts and no seconds, it looks one move ahead."""

    playouts: int = 0
    seconds: float = 0.0
    most_work: int = _NO_LIMIT
    infers: bool = True


class Thinker:
    """Searches in one game. It starts in Python, and compiles once that is worth the wait."""

    def __init__(self, engine: Engine, backend: Backend) -> None:
        self._engine, self._game = engine, imagined_in_python(engine)
        self._may_compile, self._work = backend is Backend.NATIVE, 0
        self._native: NativeSearches | None = None
        self._compiling = Lock()
        self._why_not_native: str | None = None

    def prepare(self) -> str | None:
        """Compiles now. If it should but can't, this says why."""
        with self._compiling:
            if self._may_compile:
                try:
                    require_wasmtime()
                    from rulewright.bots.native_search import NativeSearches

                    self._native = NativeSearches(self._engine)
                except NoNativeCode as reason:
                    self._why_not_native = str(reason)
                self._may_compile = False
        return self._why_not_native

    def verdict(
        self,
        s: Slots,
        candidates: Sequence[int],
        scales: Scales,
        effort: Effort,
        streams: list[int],
    ) -> Verdict:
        playouts = round(effort.seconds * _PLAYOUTS_A_SECOND) or effort.playouts
        if self._work + playouts * _WORK_A_PLAYOUT >= _WORTH_COMPILING:
            self.prepare()
        began = time.perf_counter()
        known = (InformationSet if effort.infers else PlainPools)(self._engine, s, s[SEAT], rewinds=True)
        keys = move_hashes(s, self._game.hashing) if known.may_move_otherwise else []
        deals = known.deals(streams, min(3 + isqrt(playouts) // 3, _MOST_DRAWN))
        is_open = not (deals.template.places or deals.template.guesses or deals.template.restarts)
        request = SearchRequest(
            deals,
            scales,
            s[SEAT],
            fresh_seed(streams, 0),
            list(candidates),
            [keys[at] for at in candidates] if keys else [],
            playouts,
            effort.most_work,
            is_open,
        )
        verdict = self._searched(
            request, partial(_until, began, effort.seconds, playouts) if effort.seconds else partial(_for, playouts)
        )
        self._work += verdict.work
        return verdict

    def _searched(self, request: SearchRequest, drive: Callable[[Think], Verdict]) -> Verdict:
        if self._native:
            from rulewright.backends.native.machine import GaveUp

            with suppress(GaveUp, NoNativeCode), self._native.begun(request) as think:
                return drive(think)
        s = Slots()
        return drive(partial(search.think, s, self._game, search.begin(s, self._game, request)))


Think = Callable[[int, int], Sequence[int]]


def _for(playouts: int, think: Think) -> Verdict:
    while (verdict := Verdict.read(think(playouts, _WORK_A_CALL))).stages_left:
        pass
    return verdict


def _until(began: float, seconds: float, most: int, think: Think) -> Verdict:
    """Keeps telling the search how many playouts there will be time for."""
    playouts, work = max(most // 16, 2), _WORK_A_TIMED_CALL
    first, end = time.perf_counter(), began + 0.9 * seconds  # the rest is for its last look
    while (verdict := Verdict.read(think(playouts, work))).stages_left:
        now = time.perf_counter()
        if verdict.playouts:
            playouts = verdict.playouts + int(max(end - now, 0) * verdict.playouts / (now - first))
        work = max(1, min(int(verdict.work / (now - first) * seconds / 16), _WORK_A_CALL))
    return verdict


@lru_cache(maxsize=16)
def thinker_of(engine: Engine, backend: Backend) -> Thinker:
    return Thinker(engine, backend)
