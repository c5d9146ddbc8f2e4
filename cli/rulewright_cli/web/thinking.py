"""The processes in which bots think."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import sys
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.context import SpawnContext, SpawnProcess

from rulewright.lab.workers import begin_working, cores, starting_processes
from rulewright.session import BotTurn

_FEWEST, _MOST = 6, 32  # more than the cores, so that a quick bot needn't wait behind slow ones
_NICENESS = 10  # more than the server's


class _NiceProcess(SpawnProcess):
    """It gives way from the start. If it did so itself, its imports would first take the cores from the server."""

    def start(self) -> None:
        super().start()
        if sys.platform != "win32" and self.pid:
            with suppress(ProcessLookupError):  # the pool will hear that it has gone
                os.setpriority(os.PRIO_PROCESS, self.pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)


class _NiceContext(SpawnContext):
    Process = _NiceProcess


class BotPool:
    """Its processes start when they are first needed, and give way to the server."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, turn: BotTurn) -> str:
        """The text of the bot's move."""
        return (await self.hint(turn))[0][0]

    async def hint(self, turn: BotTurn) -> list[tuple[str, str]]:
        """The texts of the best few moves, each with its rating."""
        moves = turn.state.moves()
        if len(moves) == 1:
            return [(str(moves[0]), "")]
        try:
            return await self._think(turn)
        except BrokenExecutor:  # a process was killed, perhaps for another table's bot
            return await self._think(turn)

    async def _think(self, turn: BotTurn) -> list[tuple[str, str]]:
        with starting_processes():
            if not self._pool:
                count = min(max(cores(), _FEWEST), _MOST)
                self._pool = ProcessPoolExecutor(count, _NiceContext(), begin_working)
            pool = self._pool
        try:
            with starting_processes():
                future = pool.submit(_rated_texts, turn)
            return await asyncio.wrap_future(future)
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for process in multiprocessing.active_children():
                process.terminate()  # or it would finish its thought first


def _rated_texts(turn: BotTurn) -> list[tuple[str, str]]:
    return [(str(turn.state.moves()[move]), rating) for move, rating in turn.hint()]
