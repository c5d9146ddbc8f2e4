"""A table with the pages that have it open. Its work is done in threads, one piece at a time, so no table waits."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import msgspec

from rulewright.problems import IllegalMove, RuleError
from rulewright.records.record import Json
from rulewright.session import HUMAN, StaleRevision
from rulewright.session.remote import NotAsked
from rulewright_cli.web import limits
from rulewright_cli.web.table import ServedTable
from rulewright_cli.web.thinking import BotPool
from rulewright_cli.web.threads import in_thread

T = TypeVar("T")
_PACE_OF_BOTS_ALONE = 0.8  # seconds. With people at the table, their pages set the pace
_RETRY_SECONDS = 5


def as_text(message: Json) -> str:
    return msgspec.json.encode(message).decode()


@dataclass(eq=False)
class OpenPage:
    """One connection. It has its own queue, so that one which stops reading holds up nobody."""

    seat: int | None
    outbox: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(limits.UNREAD_UPDATES))
    dropped: asyncio.Event = field(default_factory=asyncio.Event)
    generation: int = 0  # the table's, when it was last sent the legend
    revision: int | None = None  # the session's, when it was last sent the log

    def send(self, text: str) -> None:
        try:
            self.outbox.put_nowait(text)
        except asyncio.QueueFull:
            self.dropped.set()  # if it is still there, it will connect again and get the table as it then is


class Room:
    """Use it only from the event loop."""

    def __init__(self, table: ServedTable, bots: BotPool) -> None:
        self.table, self.bots = table, bots
        self.pages: list[OpenPage] = []
        self.used_at = time.monotonic()
        self._lock = asyncio.Lock()
        self._bot_turns: dict[int, asyncio.Task[None]] = {}
        self._states: dict[int | None, bytes] = {}  # by seat, until the next change
        self._is_closed = False
        self._wake_bots()

    @property
    def present(self) -> list[int]:
        return sorted({page.seat for page in self.pages if page.seat})

    @property
    def is_busy(self) -> bool:
        return bool(self.pages or self._bot_turns or self._lock.locked())

    async def read(self, look: Callable[[], T]) -> T:
        # Shielded, since a thread goes on when its caller has left, and must keep the lock until it ends.
        return await asyncio.shield(self._locked(look, tells=False))

    async def change(self, act: Callable[[], T]) -> T:
        """Does it, and then sends each page the table."""
        return await asyncio.shield(self._locked(act, tells=True))

    async def state(self, seat: int | None) -> bytes:
        """What a program is sent. Programs poll, and so mostly get what they got before."""
        return self._states.get(seat) or await self.read(partial(self._state, seat))

    async def move(self, seat: int, text: str, revision: int) -> bytes:
        """Makes a program's move, and gives its new state."""

        def move() -> bytes:
            self.table.move(seat, text, revision)
            return self._state(seat)

        return await self.change(move)

    def _state(self, seat: int | None) -> bytes:
        if seat not in self._states:
            self._states[seat] = msgspec.json.encode(self.table.state_json(seat))
        return self._states[seat]

    async def _locked(self, act: Callable[[], T], tells: bool) -> T:
        async with self._lock:
            self.used_at = time.monotonic()
            pages, table = list(self.pages) if tells else [], self.table
            updates: list[tuple[OpenPage, str]] = []
            if tells:
                self._states.clear()

            def work() -> T:
                try:
                    answer = act()
                except RuleError:
                    updates.extend(self._updates(pages))  # they tell of the trouble
                    raise
                updates.extend(self._updates(pages))
                return answer

            try:
                return await in_thread(work)
            finally:
                for page, text in updates:
                    page.send(text)
                if tells and not table.trouble:
                    self._wake_bots()

    def _updates(self, pages: list[OpenPage]) -> list[tuple[OpenPage, str]]:
        table, updates = self.table, []
        made: dict[tuple[int | None, int | None], str] = {}
        for page in pages:
            if page.generation != table.generation:
                page.generation, page.revision = table.generation, None
                updates.append((page, as_text({"type": "legend", "legend": table.legend_json()})))
            if (key := (page.seat, page.revision)) not in made:
                try:
                    made[key] = as_text(table.update_json(*key))
                except RuleError as fault:  # such as one in the prompt
                    table.report(fault)
                    updates.append((page, as_text({"type": "refused", "reason": table.trouble})))
                    continue
            page.revision = None if table.is_picking else table.session.revision
            updates.append((page, made[key]))
        return updates

    # Pages

    async def join(self, page: OpenPage) -> None:
        most = limits.PAGES_AT_A_SEAT if page.seat else limits.ONLOOKERS
        if sum(other.seat == page.seat for other in self.pages) >= most:
            raise limits.RequestRefused(f"This link is open in {most} pages already. Close one.")
        self.pages.append(page)
        async with self._lock:
            for _, text in await in_thread(self._updates, [page]):
                page.send(text)
            self._wake_bots()  # one that met a fault gets another try
        self._tell_who_is_present()

    def leave(self, page: OpenPage) -> None:
        if page in self.pages:
            self.pages.remove(page)
            self.used_at = time.monotonic()
            self._tell_who_is_present()

    def _tell_who_is_present(self) -> None:
        text = as_text({"type": "present", "seats": self.present})
        for page in self.pages:
            page.send(text)

    def close(self) -> None:
        self._is_closed = True
        for task in self._bot_turns.values():
            task.cancel()
        for page in self.pages:
            page.dropped.set()

    # Bots

    def _wake_bots(self) -> None:
        table = self.table
        for seat in () if table.is_picking or self._is_closed else table.play.thinking:
            if table.entry.seats[seat - 1] != HUMAN and seat not in self._bot_turns:
                self._bot_turns[seat] = asyncio.create_task(self._play_bot(seat))

    async def _play_bot(self, seat: int) -> None:
        try:
            await self._bot_move(seat)
        finally:
            del self._bot_turns[seat]
        async with self._lock:
            if not self.table.trouble:
                self._wake_bots()

    async def _bot_move(self, seat: int) -> None:
        table = self.table
        try:
            turn = await self.read(lambda: table.play.bot_turn(seat))
            pause = asyncio.sleep(0 if table.session.humans else _PACE_OF_BOTS_ALONE)
            try:
                text, _ = await asyncio.gather(self.bots.choose(turn), pause)
            except RuleError as fault:
                await self.change(partial(table.report, fault))
                return
            await self.change(lambda: table.move(seat, text, turn.revision))
        except (StaleRevision, NotAsked, RuleError):
            pass  # the game was changed while it thought, or the table has told of the fault
        except (OSError, BrokenExecutor, IllegalMove) as error:
            table.tell_host(f"Seat {seat}'s bot could not move, and will try again. {error}")
            await asyncio.sleep(_RETRY_SECONDS)
