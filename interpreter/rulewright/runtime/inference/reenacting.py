"""Watches a move that is made again in a guessed world, and notes all that one seat would have seen of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from rulewright.language import slots
from rulewright.language.chance import Script
from rulewright.language.slots import WHERE, Slots
from rulewright.language.values import frozen
from rulewright.model import ir
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.scripted_chance import ScriptedChance

Observation = Counter[Hashable]
_NOT_PRINTED = ("piece", "zone", "due")  # in a text, these may come out as `?`


class CannotTell(Exception):
    """What happens in this world hangs on something else that the seat doesn't know."""


class ChanceIntervenes(Exception):
    """From here on, what happens no longer follows from the faces."""


class Reenactor(ScriptedChance):
    """Stands in the WITNESS slot. The first few outcomes of chance, which came before any hidden face was read, are
    scripted. Until they are over, all must go as it truly went, but for the renaming of the pieces.
    """

    def __init__(
        self, checked: CheckedGame, s: Slots, viewer: int, script: Script, chances: int, reads: list[int]
    ) -> None:
        super().__init__(checked, script)
        self.s, self._first, self._viewer, self._chances, self._reads = s, s[:], viewer, chances, reads
        self.early: list[list[int]] = []  # the pieces of each move, until then
        self.early_counters: Observation = Counter()
        self.events: list[Hashable] = []

    def observation(self, is_whole: bool) -> Observation:
        s, found = self.s, self._counters(is_whole)
        found.update(enumerate(self.events))
        found[(s[slots.SEAT], s[slots.FRAME] and s[slots.FRAME][0], frozen(s[slots.RESULT])) if is_whole else None] = 1
        return found

    def _counters(self, is_whole: bool) -> Observation:
        """Those that have changed. In the middle of a move, only those that the log tells of."""
        s, first, table, found = self.s, self._first, self.table, Observation()
        for counter in table.ruleset.counters:
            span = slice(counter.slots.start, counter.slots.stop)
            if counter.type.leaf.kind in _NOT_PRINTED or (counter.layout == "hidden" and not is_whole):
                continue
            if counter.seen_by == "everyone" and s[span] == first[span]:
                continue
            is_on_piece = counter.per and counter.per.kind == "piece"
            for slot in (slot for slot in counter.slots if s[slot] is not first[slot]):
                subject = slot - counter.base
                if not is_on_piece:
                    place, is_seen = (slot, 0), table.sees_counter(self._viewer, counter, subject)
                else:
                    place = self._place(s, subject)
                    is_seen = counter.seen_by == "everyone" or table.sees(s, self._viewer, subject)
                if is_seen and s[slot] != first[slot]:
                    found[counter.base, place, frozen(s[slot])] += 1
        return found

    def _zone(self, s: Slots, piece: int) -> int:
        """One that is on a piece is known only by its name."""
        slot: int = s[WHERE + piece]
        return slot - (self.table.host[slot] or 0)

    def _place(self, s: Slots, piece: int) -> tuple[int, int]:
        slot = s[WHERE + piece]
        return self._zone(s, piece), s[slot].index(piece) if self.table.ordered[slot] else 0

    def _face(self, piece: int) -> int:
        self._reads.append(piece)
        return self.table.faces[piece]

    def _uses_chance(self, is_of_pieces: bool) -> None:
        if not self._chances:
            raise ChanceIntervenes
        if not is_of_pieces:  # nobody need have seen what came of it
            raise CannotTell
        self._chances -= 1
        if not self._chances:
            self.early_counters = self._counters(True)

    def rolled(self, s: Slots, dice: list[int], sides: int, piece: int | None = None) -> list[int]:
        if piece is not None and not self.table.sees(s, self._viewer, piece):
            raise CannotTell if self._chances else ChanceIntervenes
        self.events.append((len(dice), sides))
        return super().rolled(s, dice, sides, piece)

    def moved(self, before: Slots, s: Slots, pieces: Sequence[int], drawn: bool) -> None:
        table, viewer = self.table, self._viewer
        if self._chances:
            self.early.append(list(pieces))
            return
        seen = []
        for piece in pieces:
            is_turned = table.is_face_up(before, piece) != table.is_face_up(s, piece)
            if before[WHERE + piece] != s[WHERE + piece] or is_turned or table.ordered[s[WHERE + piece]]:
                shows = table.sees(before, viewer, piece) or table.sees(s, viewer, piece)
                seen.append((self._zone(before, piece), self._zone(s, piece), self._face(piece) if shows else -1))
        if seen:
            self.events.append(tuple(sorted(seen)))

    def turned(self, before: Slots, s: Slots, pieces: Sequence[int], face_up: bool) -> None:
        self.moved(before, s, [piece for piece in pieces if self.table.is_face_up(before, piece) != face_up], False)

    def shown(self, s: Slots, pieces: Sequence[int], to: Sequence[int] | None) -> None:
        if pieces and not self._chances and (to is None or self._viewer in to):
            self.events.append(frozenset(Counter([(self._zone(s, one), self._face(one)) for one in pieces]).items()))

    def say(self, s: Slots, text: ir.Template, values: list[Any], to: Sequence[int] | None) -> None:
        """Its words, and the locals that it prints, whatever they were worked out from."""
        if not self._chances and (to is None or self._viewer in to):
            bound = dict(zip(text.free, values, strict=True))
            locals_ = [one for one in text.pieces if isinstance(one, ir.Var) and one.type.leaf.kind not in _NOT_PRINTED]
            words = "".join(one for one in text.pieces if isinstance(one, str))
            self.events.append((words, frozen([bound[one.local] for one in locals_])))

    def shuffled(self, *_: object) -> None:
        pass

    tell = hush = spread = announce = all_announced = won_roll_off = shuffled
