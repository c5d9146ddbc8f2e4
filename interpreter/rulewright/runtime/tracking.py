"""Keeps up, through one move, which pieces each viewer can follow inside a zone that has no order.

Such a zone gives a piece no place. A viewer follows one that was singled out in their sight, until the rules or a
player single one out unseen: that might be the same piece, and to name it would tell them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.language import slots
from rulewright.language.slots import WHERE, Slots
from rulewright.model import ir
from rulewright.model.provenance import Reference
from rulewright.model.ruleset import Counter
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.compiled import CompiledGame
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.table import mask_of


class PieceTracker:
    """Updates, during one move, the `followed` and `picks` of each viewer's knowledge."""

    def __init__(self, compiled: CompiledGame, known: list[Knowledge], allowance: Allowance) -> None:
        self.compiled, self.checked = compiled, compiled.checked
        self.table, self.provenance = self.checked.table, self.checked.wording.provenance
        self.known = known  # the witness's own list
        self._allowance = allowance
        self._chosen = self._chosen_openly = self._arrived = 0

    def chose(self, s: Slots, move: tuple[Any, ...]) -> None:
        table = self.table
        for choice, value in zip(self.compiled.actions[move[0]].choices, move[1:], strict=False):
            pieces = self._pieces_in(choice.local, value)
            self._chosen |= mask_of(pieces)
            self._chosen_openly |= 0 if choice.secret else mask_of(pieces)
            for viewer, known in enumerate(self.known):
                if known.followed or known.picks:
                    zones = {s[WHERE + piece] for piece in pieces if not table.sees(s, viewer, piece)}
                    self.known[viewer] = known.lose(self._could_be(s, {z for z in zones if not table.ordered[z]}))

    def _could_be(self, s: Slots, heaps: set[int]) -> int:
        """The pieces of those zones. Nobody is told which of a player's zones a choice was made in."""
        table = self.table
        holders = {table.player_at[heap] for heap in heaps} - {None}
        zones = heaps | {slot for slot in table.zone_at if table.player_at[slot] in holders} if holders else heaps
        return mask_of(piece for zone in zones for piece in s[zone])

    def picked_among(self, pieces: Sequence[int]) -> None:
        """Chance is about to pick one of them."""
        mask = mask_of(piece for piece in pieces if piece is not None)
        self.known[:] = [known.lose_picks(mask) for known in self.known]

    def leave_sight(self, before: Slots, s: Slots, pieces: Sequence[int]) -> None:
        """The pieces have been moved or turned."""
        table = self.table
        for piece in pieces:
            if table.ordered[s[WHERE + piece]]:
                continue
            self._arrived |= 1 << piece
            saw, has_place = table.sight(before, piece), table.ordered[before[WHERE + piece]]
            for viewer, known in enumerate(self.known):
                if saw >> viewer & 1 or (has_place and known.knows(piece)):
                    self.known[viewer] = known.follow(1 << piece)
        if any(known.picks for known in self.known):
            # A counter may now be worked out afresh, from other pieces, and come out the same.
            heap = self._mask_of_zone(s, s[WHERE + pieces[0]])
            counters = {at for at, reference in enumerate(self.provenance.picking) if isinstance(reference, Counter)}
            self.known[:] = [known.lose_picks(heap, counters) for known in self.known]

    def shown(self, s: Slots, pieces: Sequence[int], sight: int) -> None:
        mask = mask_of(pieces)
        singled_out = picked = 0
        for zone in {s[WHERE + piece] for piece in pieces}:
            if self.table.ordered[zone]:
                continue
            heap = self._mask_of_zone(s, zone)
            if heap & ~mask or len(s[zone]) == 1:
                singled_out |= heap & mask
                picked |= heap & mask & ~self._chosen
            else:  # to see a whole hand is not to learn which card of it was chosen in secret
                singled_out |= heap & (self._chosen_openly | self._arrived)
                picked |= heap
        picks = {
            (origin, piece)
            for origin, reference in enumerate(self.provenance.picking)
            for piece in (self._held(s, reference) if isinstance(reference, Counter) else pieces)
            if picked >> piece & 1
        }
        for viewer, known in enumerate(self.known):
            if sight >> viewer & 1:
                self.known[viewer] = known.follow(singled_out, picks)

    def _mask_of_zone(self, s: Slots, zone: int) -> int:
        self._allowance.handle(len(s[zone]) // 4)
        return mask_of(s[zone])

    def finish(self, s: Slots) -> None:
        """A pick is followed only for as long as something still names it."""
        if any(known.picks for known in self.known):
            held = {
                (origin, piece)
                for reference, pieces in self._references(s)
                for origin in self.provenance.held_by(reference)
                for piece in pieces
            }
            self.known[:] = [known._replace(picks=known.picks & held) for known in self.known]

    def _references(self, s: Slots) -> Iterator[tuple[Reference, list[int]]]:
        for counter in self.provenance.counters:
            yield counter, self._held(s, counter)
        frame = s[slots.FRAME]
        while frame:
            for local, value in zip(self.compiled.blocks[frame[0]].saved, frame[2:], strict=True):
                yield local, self._pieces_in(local, value)
            frame = frame[1]

    def _held(self, s: Slots, counter: Counter) -> list[int]:
        self._allowance.handle(len(counter.slots))
        return [piece for slot in counter.slots for piece in self._pieces_in(counter, s[slot])]

    def _pieces_in(self, reference: ir.Local | Counter, value: Any) -> list[int]:
        if reference.type.leaf.kind != "piece":
            return []
        return [piece for _, piece in self.checked.wording.leaves(reference.type, value) if piece is not None]
