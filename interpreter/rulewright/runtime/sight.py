"""Who sees a piece where it lies, for portable code."""

from __future__ import annotations

from rulewright.language.builtins.pieces import holder
from rulewright.language.layout import StateLayout
from rulewright.language.portable import portable
from rulewright.language.slots import WHERE, Slots
from rulewright.runtime.table import Table


class Sight:
    """A `Table`'s rules of sight, as lists. Each entry is a mask of the viewers who see what is face down."""

    def __init__(self, table: Table, layout: StateLayout) -> None:
        self.layout, self.onlooker = layout, table.onlooker
        self.by_slot, self.looking = table.sight_by_slot, table.looking or 0
        holders = [[], *([player] for player in table.ruleset.all_players)]
        rows = {zone: [table.seers(zone, some) for some in holders] for zone in table.ruleset.zones}
        # For a zone that is attached to a piece: with no holder, and then by holder.
        self.by_holder = [[] if host is None else rows[table.zone_at[slot]] for slot, host in enumerate(layout.host)]


@portable
def is_face_up(s: Slots, sight: Sight, piece: int) -> bool:
    is_up: bool = (
        s[sight.layout.facing + piece] if sight.layout.facing != 0 else sight.layout.arrives_up[s[WHERE + piece]]
    )
    return is_up


@portable
def sees(s: Slots, sight: Sight, viewer: int, piece: int) -> bool:
    if is_face_up(s, sight, piece):
        return True
    if sight.looking != 0 and s[sight.looking + 1] == viewer:
        looked_at: list[int] = s[sight.looking]
        if piece in looked_at:
            return True
    slot: int = s[WHERE + piece]
    if sight.layout.host[slot] is None:
        return sight.by_slot[slot] >> viewer & 1 == 1
    player = holder(s, sight.layout, piece)
    seers: int = sight.by_holder[slot][0 if player is None else player + 1]
    return seers >> viewer & 1 == 1


@portable
def place_in_pile(s: Slots, piece: int) -> int:
    pile: list[int] = s[s[WHERE + piece]]
    at = 0
    while pile[at] != piece:
        at += 1
    return at
