"""`--watch`: brings an edit of the rules to the running tables. What is wrong with it is told to the host alone."""

from __future__ import annotations

import asyncio
from functools import partial
from pathlib import Path
from weakref import WeakSet

from rulewright.problems import IllegalMove, RuleError, RulesetError
from rulewright.runtime.game import Game
from rulewright_cli.watching import stamps_in
from rulewright_cli.web.loading import folders_of, load_rules
from rulewright_cli.web.room import Room
from rulewright_cli.web.rooms import Rooms
from rulewright_cli.web.threads import in_thread

_POLL_SECONDS = 0.4


async def reload_room(room: Room, may_cut: bool = False) -> Game | None:
    """The rules as they now stand, if they can be read."""
    table, game = room.table, None
    try:
        game = await in_thread(load_rules, table.source())
        await room.change(partial(table.follow_rules, game, may_cut))
    except RuleError as fault:
        table.tell_host(f"The edited rules can't begin this game. {table.session.readable(fault, None)}")
    except (RulesetError, IllegalMove, OSError) as error:
        table.tell_host(str(error))
    return game


async def follow_edits(rooms: Rooms) -> None:
    """A table that comes into memory is brought up to date too, as the edit may have been made while it was away."""
    checked: WeakSet[Room] = WeakSet()
    folders: set[Path] = set()
    stamps: dict[str, tuple[int, int]] = {}
    while True:
        if (now := await in_thread(stamps_in, folders)) != stamps:
            stamps = now
            checked.clear()
        for room in list(rooms.in_memory.values()):
            if room not in checked and not room.table.entry.result:
                checked.add(room)
                game, named = await reload_room(room), Path(room.table.entry.source["ruleset"])
                # Rules that can't be read must be watched all the same, to see them mended.
                own = {named if named.is_dir() else named.parent} if named.is_absolute() else set()
                folders |= folders_of(game) if game else own
        await asyncio.sleep(_POLL_SECONDS)
