"""Watches one move: keeps what each viewer knows up to date, notes what chance gave, and writes the log."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from rulewright.language import slots
from rulewright.language.chance import Script
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import Type
from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.model.taint import Spread
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.fact_keeping import FactKeeper
from rulewright.runtime.journal import Confused, Journal, Seen, Told
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.log import LogWriter
from rulewright.runtime.scripted_chance import ScriptedChance
from rulewright.runtime.table import Table, mask_of
from rulewright.runtime.texts import Disclosure
from rulewright.runtime.tracking import PieceTracker

_PIECES_IN_A_SHORT_MASK = 8_000  # with more, the time goes on the arithmetic


class Witness(ScriptedChance):
    """Stands in a state's WITNESS slot for one move. Compiled code tells it of all that happens, and of chance."""

    def __init__(
        self, evaluator: Evaluator, s: Slots, script: Script | None = None, journal: Journal | None = None
    ) -> None:
        super().__init__(evaluator.checked, script)
        self.compiled, self.journal = evaluator.compiled, journal
        self.known: list[Knowledge] = list(s[slots.KNOWN])
        self._tracker = PieceTracker(self.compiled, self.known, self._allowance)
        self._facts = FactKeeper(evaluator, self.known, self._allowance)
        self.log = LogWriter(evaluator, s, self.disclosure, self._allowance) if s[slots.LOG] is not None else None
        self._glimpsed = [0] * len(self.known)  # by viewer, the pieces seen during this move
        self._turns = s[slots.TURNS]
        self._moved = 0
        self._lost = 0  # pieces that have since gone where nobody could follow them
        self._just_passed: int | None = None  # pieces that have arrived while answers given together are made

    def finish(self, s: Slots) -> None:
        self._tracker.finish(s)
        if self.journal:
            self.journal.take_in_reads(self.known)
        if s[slots.TURNS] > self._turns and self.compiled.lowering.taint_plan.has_unseen_turns:
            unseen = s[slots.TURNS] - self._turns - (s[slots.ACTIVE] is not None)  # all but the one under way
            self.known[:] = [known._replace(unseen_turns=known.unseen_turns + unseen) for known in self.known]
        s[slots.KNOWN], s[slots.WITNESS] = tuple(self.known), None
        if self.log:
            self.log.finish(s, self._glimpsed)
            # It refers back to this witness, and that circle would keep the old state until the collector ran.
            self.log = None

    def disclosure(self, s: Slots, viewer: int) -> Disclosure:
        known = Knowledge() if viewer == self.table.referee else self.known[viewer]
        return Disclosure(self.checked, s, viewer, known, partial(self.can_read, s, viewer))

    def can_read(self, s: Slots, viewer: int, piece: int) -> bool:
        if viewer == self.table.referee or self.table.sees(s, viewer, piece):
            return True
        followed = self.table.ordered[s[WHERE + piece]] or self._glimpsed[viewer] >> piece & 1
        return bool(followed) and self.known[viewer].knows(piece)

    def _seated(self, players: Sequence[int] | None) -> list[int] | None:
        """Without the automata, whose numbers would be taken for those of the other viewers."""
        return None if players is None else [one for one in dict.fromkeys(players) if one in range(self.table.onlooker)]

    # What happens to pieces

    def _concealed(self, s: Slots, slot: int) -> list[int]:
        """By viewer, the pieces of a zone that are out of sight."""
        table, pieces = self.table, s[slot]
        self._allowance.handle(len(pieces) * (1 + len(table.faces) // _PIECES_IN_A_SHORT_MASK) // 2)
        by_sight: dict[int, int] = {}
        if pieces and not table.facing:  # then they all lie alike
            by_sight[table.sight(s, pieces[0])] = mask_of(pieces)
        else:
            for piece in pieces:
                sight = table.sight(s, piece)
                by_sight[sight] = by_sight.get(sight, 0) | 1 << piece
        viewers = range(len(self.known))
        return [sum([mask for sight, mask in by_sight.items() if not sight >> viewer & 1]) for viewer in viewers]

    def _reveal(self, before: Slots, pieces: Sequence[int], sights: Sequence[int], onward: int | None = None) -> None:
        """Each piece shows to its viewers. With `onward`, all of them have left for that zone."""
        table = self.table
        self._allowance.spend((1 + len(pieces)) * len(self.known))
        self._allowance.copy(8 * len(pieces) * sum([len(known.pools) for known in self.known]))
        by_source: dict[int, list[tuple[int, int]]] = {}
        for piece, sight in zip(pieces, sights, strict=True):
            by_source.setdefault(before[WHERE + piece], []).append((piece, sight))
        for source, here in by_source.items():
            concealed = None if table.ordered[source] else self._concealed(before, source)
            for viewer, known in enumerate(self.known):
                among = concealed[viewer] & ~(self._just_passed or 0) if concealed else 0
                unseen = 0
                for piece, sight in here:
                    if sight >> viewer & 1:
                        twins, knew, could_be = table.twins[table.faces[piece]], known, among
                        known = known.see_among(piece, twins, among) if among else known
                        known = known.meet(piece, twins) if known.unmet else known
                        known, among = known.learn(1 << piece), among & ~(1 << piece)
                        self._glimpsed[viewer] |= 1 << piece & ~self._lost
                        if self.journal and (knew.hidden | could_be) >> piece & 1:
                            self.journal.note(viewer, knew, Seen(piece, could_be, knew, known))
                    elif concealed:
                        unseen |= concealed[viewer] & 1 << piece
                if onward and unseen and (unseen != among or (table.ordered[onward] and unseen & unseen - 1)):
                    known = self._confuse(viewer, known, among | unseen, pieces, unseen)
                self.known[viewer] = known

    def _confuse(self, viewer: int, known: Knowledge, among: int, pieces: Sequence[int], placed: int) -> Knowledge:
        """Of the pieces, those in the mask `placed` then have places of their own."""
        if self.journal and among:
            self.journal.note(viewer, known, Confused([one for one in pieces if placed >> one & 1], among))
        return known.confuse(among)

    def moved(self, before: Slots, s: Slots, pieces: list[int], drawn: bool) -> None:
        table = self.table
        pieces = [piece for piece in pieces if not self._stays(before, s, piece)]
        if not pieces:
            return
        self._tracker.leave_sight(before, s, pieces)
        mask = mask_of(pieces)
        from_heap = mask_of(piece for piece in pieces if not table.ordered[before[WHERE + piece]])
        self._lost |= from_heap & (mask if drawn else self._moved)
        self._moved |= mask
        sights = [table.sight(s, piece) for piece in pieces]
        self._reveal(before, pieces, sights, s[WHERE + pieces[0]])
        if self._just_passed is not None:
            self._just_passed |= mask
        carried, met = list(pieces), set(pieces)  # a new holder sees what is attached
        for piece in carried:
            more = [other for other in table.attachments(s, piece) if other not in met]
            carried += more
            met.update(more)
        if attached := carried[len(pieces) :]:
            self._reveal(s, attached, [table.sight(s, piece) for piece in attached])
        self._facts.changed(before, s, pieces)
        if self.log:
            self.log.moved(before, s, pieces, drawn)

    def _stays(self, before: Slots, s: Slots, piece: int) -> bool:
        """Whether it was put back as it was, in a zone that has no order. Nobody at a table would see that."""
        table, zone = self.table, s[WHERE + piece]
        is_same = before[WHERE + piece] == zone and table.is_face_up(before, piece) == table.is_face_up(s, piece)
        return is_same and not table.ordered[zone]

    def shuffled(self, s: Slots, zone: int) -> None:
        if len(s[zone]) > 1:
            self._lost |= mask_of(s[zone])
            for viewer, concealed in enumerate(self._concealed(s, zone)):
                self.known[viewer] = self._confuse(viewer, self.known[viewer], concealed, s[zone], concealed)
            self._facts.shuffled(s, zone)
            if self.log:
                self.log.shuffled(s, zone)

    def turned(self, before: Slots, s: Slots, pieces: Sequence[int], face_up: bool) -> None:
        # To count those that already lay so would tell what the rules had looked for.
        pieces = [piece for piece in dict.fromkeys(pieces) if self.table.is_face_up(before, piece) != face_up]
        if not pieces:
            return
        self._tracker.leave_sight(before, s, pieces)
        self._reveal(before, pieces, [self.table.sight(s, piece) for piece in pieces])
        self._facts.changed(before, s, pieces)
        if self.log:
            self.log.turned(before, s, pieces, face_up)

    def shown(self, s: Slots, pieces: Sequence[int], to: Sequence[int] | None) -> None:
        to = self._seated(to)
        sight = self.table.everyone if to is None else mask_of(to) | 1 << self.table.referee
        pieces = list(dict.fromkeys(pieces))
        self._reveal(s, pieces, [sight] * len(pieces))
        self._tracker.shown(s, pieces, sight)
        self._facts.shown(s)
        if self.log:
            self.log.shown(s, pieces, to, sight)

    # Chance

    def _uses_chance(self, is_of_pieces: bool) -> None:
        if self.journal:
            self.journal.take_in_reads(self.known)
            self.journal.chances += 1

    def rolled(self, s: Slots, dice: list[int], sides: int, piece: int | None = None) -> list[int]:
        dice = super().rolled(s, dice, sides, piece)
        sight = self.table.everyone if piece is None else self.table.sight(s, piece)
        for viewer, known in enumerate(self.known):
            if piece is not None and not sight >> viewer & 1:
                self.known[viewer] = self._confuse(viewer, known, 1 << piece, [piece], 1 << piece)
        if self.log:
            self.log.rolled(s, dice, piece, sight)
        return dice

    def picked(self, at: int, values: Sequence[Any], type_: Type) -> int:
        if type_.kind == "piece":
            self._tracker.picked_among(values)
        return super().picked(at, values, type_)

    def take(self, s: Slots, pieces: list[int], count: int, type_: Type) -> list[int]:
        if count:
            self._tracker.picked_among(pieces)
        return super().take(s, pieces, count, type_)

    # Words

    def say(self, s: Slots, text: ir.Template, values: list[Any], to: Sequence[int] | None) -> None:
        if self.log:
            self.log.say(s, text, dict(zip(text.free, values, strict=True)), self._seated(to))

    def tell(
        self,
        s: Slots,
        step: ir.TellFact,
        values: list[Any],
        to: Sequence[int] | None,
        pieces: Sequence[int],
        at_least: int | None,
    ) -> None:
        telling = self._facts.ask(s, step, dict(zip(step.given, values, strict=True)), pieces, at_least)
        hearers = self._seated(to)
        knew = self.known[:]
        self._facts.told(s, telling, range(len(self.known)) if hearers is None else hearers)
        for viewer, known in enumerate(knew if self.journal else ()):
            if self.journal and (news := [fact for fact in self.known[viewer].facts if fact not in known.facts]):
                self.journal.note(viewer, known, Told(news))
        if self.log:
            self.log.told(s, telling, hearers)

    def won_roll_off(self, s: Slots, player: int) -> None:
        if self.log:
            self.log.won_roll_off(s, player)

    def hush(self, s: Slots, begins: bool) -> None:
        if self.log:
            self.log.hush(s, begins)

    def spread(self, s: Slots, spread: Spread, *values: Any) -> None:
        if self.log:
            self.log.taints.spread(s, spread, values)

    def played(self, s: Slots, move: tuple[Any, ...], text: str) -> None:
        """The player who was asked has answered. An answer given together with others waits to be announced."""
        in_secret = self.compiled.site(s).together
        if self.journal:
            self.journal.made = move
        if not in_secret:
            self._tracker.chose(s, move)
        if self.log:
            self.log.played(s, s[slots.SEAT], move, text, in_secret)

    def announce(self, s: Slots, player: int, move: tuple[Any, ...]) -> None:
        self._just_passed = self._just_passed or 0
        self._tracker.chose(s, move)
        if self.log:
            self.log.announce(s, player, move)

    def all_announced(self, s: Slots) -> None:
        self._just_passed = None


class Supposition:
    """Stands in for the witness on the copy that `supposing` works on, to keep secrets and chance out of it."""

    def __init__(self, table: Table, viewer: int | None) -> None:
        self.table, self.viewer = table, table.onlooker if viewer is None else viewer

    def moved(self, before: Slots, s: Slots, pieces: Sequence[int], drawn: bool) -> None:
        if not all(self.table.sees(before, self.viewer, piece) for piece in pieces):
            self.take()

    def turned(self, before: Slots, s: Slots, pieces: Sequence[int], face_up: bool) -> None:
        self.moved(before, s, pieces, False)

    def take(self, *_: object) -> NoReturn:
        message = "An effect under `supposing` can't move a hidden piece or use chance."
        raise Fault("cannot-suppose", message, "Suppose only the part of the effect that is in plain sight.")

    order = take

    def mix(self, heap: list[int], by_seed: list[int]) -> list[int]:
        return by_seed

    def say(self, *_: object) -> None:
        pass

    shown = hush = spread = tell = say
