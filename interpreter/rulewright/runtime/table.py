"""What is fixed about each zone's slot, and who can see which piece.

A viewer is a player, counting from 0. After the players come an onlooker, who sees only what is public, and
a referee, who sees everything. A set of viewers, like a set of pieces, is a mask of bits.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import PLAYER, TEAM
from rulewright.language.values import frozen
from rulewright.model.ruleset import Counter, Ruleset, ShownFormula, Stored, Zone


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def numbers_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Table:
    """A ruleset's zones and counters by slot, and the rules of sight that follow from them."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.onlooker, self.referee = ruleset.seats, ruleset.seats + 1
        self.everyone = (1 << self.referee + 1) - 1
        self.facing, self.looking = ruleset.facing_base, ruleset.looking_base
        self.boxes = {zone.base for zone in ruleset.boxes.values()}
        zones = (*ruleset.zones, *ruleset.boxes.values())
        self.zone_at: dict[int, Zone] = {slot: zone for zone in zones for slot in zone.slots}
        self.counter_at: dict[int, Counter] = {slot: c for c in ruleset.counters for slot in c.slots}
        self.ordered = [False] * ruleset.size
        self.arrives_up = [False] * ruleset.size
        self.host: list[int | None] = [None] * ruleset.size
        self.player_at: list[int | None] = [None] * ruleset.size
        self.sight_by_slot = [0] * ruleset.size  # of a face-down piece
        for slot, zone in self.zone_at.items():
            self.ordered[slot], self.arrives_up[slot] = zone.ordered, zone.seen_by == "everyone"
            if zone.per and zone.per.kind == "piece":
                self.host[slot] = slot - zone.base
            elif zone.per == PLAYER:
                self.player_at[slot] = slot - zone.base
            self.sight_by_slot[slot] = self.seers(zone, self.holders(zone, slot - zone.base))
        self.counters_on = {name: self._on(name, ruleset.counters) for name in ruleset.components}
        self.zones_on = {name: self._on(name, ruleset.zones) for name in ruleset.components}
        self.is_bare = [not (self.counters_on[p.component] or self.zones_on[p.component]) for p in ruleset.pieces]
        self.can_hide = bool(self.facing or ruleset.decks) or any(
            one.seen_by != "everyone" for one in (*ruleset.zones, *ruleset.counters)
        )
        self.naming_pieces = [slot for slot, c in self.counter_at.items() if c.type.leaf.kind == "piece"]
        self.faces = [piece.face for piece in ruleset.pieces]
        self.cards_of = [0] * ruleset.seats  # by seat, its pieces of the component that decks are made of
        for number in ruleset.components[ruleset.decks.component].pieces if ruleset.decks else ():
            self.cards_of[ruleset.pieces[number].owner or 0] |= 1 << number
        self.twins: dict[int, int] = {}  # by face
        for number, face in enumerate(self.faces):
            self.twins[face] = self.twins.get(face, 0) | 1 << number

    @staticmethod
    def _on(component: str, things: Iterable[Any]) -> list[Any]:
        return [thing for thing in things if thing.per and thing.per[:2] == ("piece", component)]

    def holders(self, stored: Stored | ShownFormula, subject: int) -> list[int]:
        """The players whose zone or counter it is."""
        if stored.per == TEAM and self.ruleset.teams:
            return [seat for seat, team in enumerate(self.ruleset.teams) if team == subject]
        owner = subject if stored.per == PLAYER else self.ruleset.owner_of(stored.per, subject)
        return [] if owner is None else [owner]

    def seers(self, stored: Stored | ShownFormula, holders: list[int]) -> int:
        """Who sees what is face down there, or the value of a secret counter."""
        seats, teams = range(self.ruleset.seats), self.ruleset.teams
        holders = [holder for holder in holders if holder in seats]  # an automaton is no viewer
        if stored.seen_by == "team" and teams:
            holders = [seat for seat in seats if any(teams[seat] == teams[holder] for holder in holders)]
        elif stored.seen_by == "others":
            holders = [seat for seat in seats if seat not in holders]
        elif stored.seen_by in ("everyone", "nobody"):
            holders = []
        return mask_of(holders) | 1 << self.referee

    def holder(self, s: Slots, piece: int) -> int | None:
        slot = s[WHERE + piece]
        for _ in self.faces:  # pieces can be attached to each other in a circle
            host = None if slot is None else self.host[slot]
            if host is None:
                return None if slot is None else self.player_at[slot]
            slot = s[WHERE + host]
        return None

    def is_face_up(self, s: Slots, piece: int) -> bool:
        return bool(s[self.facing + piece]) if self.facing else self.arrives_up[s[WHERE + piece]]

    def sight(self, s: Slots, piece: int) -> int:
        """The viewers who see the piece's face where it lies."""
        slot: int = s[WHERE + piece]
        if s[self.facing + piece] if self.facing else self.arrives_up[slot]:
            return self.everyone
        looker: int = 1 << s[self.looking + 1] if self.looking and piece in s[self.looking] else 0
        if self.host[slot] is None:
            return self.sight_by_slot[slot] | looker
        holder = self.holder(s, piece)
        return self.seers(self.zone_at[slot], [] if holder is None else [holder]) | looker

    def sees(self, s: Slots, viewer: int, piece: int) -> bool:
        return bool(self.sight(s, piece) >> viewer & 1)

    def sees_counter(self, viewer: int, counter: Counter | ShownFormula, subject: int) -> bool:
        """For a counter that is not on a piece."""
        return counter.seen_by == "everyone" or bool(self.seers(counter, self.holders(counter, subject)) >> viewer & 1)

    def rolled_base(self, component: str) -> int:
        """Add a die to this, for the slot of the number that it shows."""
        return int(self.counters_on[component][0].base)

    def attachments(self, s: Slots, piece: int) -> list[int]:
        zones = self.zones_on[self.ruleset.pieces[piece].component]
        return [other for zone in zones for other in s[zone.base + piece]]

    def marks(self, s: Slots, piece: int, public_only: bool = False) -> tuple[Any, ...]:
        """The values of the piece's counters."""
        counters = self.counters_on[self.ruleset.pieces[piece].component]
        return tuple([frozen(s[c.base + piece]) for c in counters if not public_only or c.seen_by == "everyone"])

    def identity(self, s: Slots, viewer: int, piece: int) -> tuple[Any, ...]:
        """Equal for two pieces that the viewer can't tell apart. It starts with None if the pick is blind."""
        slot = s[WHERE + piece]
        is_bare = self.is_bare[piece]
        own = piece if not is_bare and self.attachments(s, piece) else None
        if self.sight(s, piece) >> viewer & 1:
            return self.faces[piece], slot, self.facing and s[self.facing + piece], own, is_bare or self.marks(s, piece)
        if self.ordered[slot]:
            return -1, slot, s[slot].index(piece)
        return None, slot, own, self.marks(s, piece, public_only=True)
