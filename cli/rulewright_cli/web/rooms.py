"""All of a server's tables, by their links. A table is read from the disk when it is wanted, and put away when idle."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.problems import IllegalMove
from rulewright.runtime.game import Game
from rulewright.session.debugger import RulesSource
from rulewright_cli.web import limits
from rulewright_cli.web.room import Room
from rulewright_cli.web.rules import keep_pictures, source_json
from rulewright_cli.web.store import TableEntry, TableStore
from rulewright_cli.web.table import ServedTable, new_entry
from rulewright_cli.web.thinking import BotPool
from rulewright_cli.web.threads import in_thread

_IDLE_SECONDS = 600


class TableLink(NamedTuple):
    """What a link opens. An onlooker's has no seat."""

    entry: TableEntry
    seat: int | None


class Rooms:
    """Use it only from the event loop."""

    def __init__(self, store: TableStore) -> None:
        self.store, self.bots = store, BotPool()
        self.entries: dict[str, TableEntry] = {}
        self.links: dict[str, TableLink] = {}
        self.in_memory: dict[str, Room] = {}
        self._reading: dict[str, asyncio.Task[Room]] = {}
        self._rematching = asyncio.Lock()
        for entry in sorted(store.entries(), key=lambda entry: entry.opened):
            self._list(entry)

    def _list(self, entry: TableEntry) -> None:
        self.entries[entry.id] = entry
        self.links[entry.watch] = TableLink(entry, None)
        self.links |= {token: TableLink(entry, seat) for seat, token in enumerate(entry.tokens, 1) if token}

    @property
    def page_count(self) -> int:
        return sum(len(room.pages) for room in self.in_memory.values())

    async def room(self, entry: TableEntry) -> Room:
        if room := self.in_memory.get(entry.id):
            room.used_at = time.monotonic()
            return room
        if entry.id not in self._reading:
            self._reading[entry.id] = asyncio.create_task(self._read(entry))
        return await asyncio.shield(self._reading[entry.id])

    async def _read(self, entry: TableEntry) -> Room:
        try:
            return self._admit(await in_thread(ServedTable.reopen, self.store, entry))
        finally:
            del self._reading[entry.id]

    def _admit(self, table: ServedTable) -> Room:
        room = self.in_memory[table.entry.id] = Room(table, self.bots)
        return room

    async def open(
        self, game: Game, source: RulesSource, seats: Sequence[str], seed: int | None = None, command: str = ""
    ) -> Room:
        pictures = await in_thread(keep_pictures, game, self.store)
        entry = new_entry(game, seats, source_json(source, game.players), pictures, picks_decks=not source.decks)
        entry.command = command
        return await self._begin(game, entry, seed)

    async def _begin(self, game: Game, entry: TableEntry, seed: int | None) -> Room:
        if sum(not other.result for other in self.entries.values()) >= limits.OPEN_TABLES:
            raise limits.RequestRefused(
                f"There are {limits.OPEN_TABLES:,} unfinished tables already. The host can close some."
            )
        table = await in_thread(ServedTable.begin, self.store, game, entry, seed)
        self._list(entry)
        return self._admit(table)

    async def rematch(self, room: Room) -> TableEntry:
        """The table that follows a finished one. It is opened by whoever asks first."""
        table = room.table
        async with self._rematching:
            if not table.entry.result:
                raise IllegalMove("Finish this game first.")
            if table.entry.rematch not in self.entries:
                following = await self._begin(table.session.game, table.rematch_entry(), None)
                table.entry.rematch = following.table.entry.id
                await room.change(lambda: self.store.save(table.entry))
        return self.entries[table.entry.rematch]

    def close(self, entry: TableEntry) -> None:
        """Its links stop working. Its saved game stays."""
        self.store.forget(entry)
        del self.entries[entry.id]
        for token in filter(None, [entry.watch, *entry.tokens]):
            del self.links[token]
        if room := self.in_memory.pop(entry.id, None):
            room.close()

    async def keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(_IDLE_SECONDS / 10)
            for id_, room in list(self.in_memory.items()):
                if not room.is_busy and time.monotonic() - room.used_at > _IDLE_SECONDS:
                    del self.in_memory[id_]

    def shut_down(self) -> None:
        for room in self.in_memory.values():
            room.close()
        self.bots.close()
