"""The log: what happened in one move, in sentences, as each viewer saw it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.language.types import Type
from rulewright.model import ir, slots
from rulewright.model.slots import WHERE, Slots
from rulewright.runtime.texts import FilledText
from rulewright.runtime.wording import HIDDEN, Readable, some, spaced
from rulewright.spelling import capital, listing

if TYPE_CHECKING:
    from rulewright.runtime.engine import Engine


class Entry(NamedTuple):
    kind: str  # move, say, event, dice, phase or end
    texts: tuple[str | None, ...]  # by viewer; None for one who is told nothing
    player: int | None = None  # who made the move


class _Made(NamedTuple):
    """A move whose line must wait, since the rest of the move may show what it chose."""

    s: Slots
    player: int
    move: tuple[Any, ...]
    own_text: str | None


def entries(s: Slots) -> list[Entry]:
    found, link = [], s[slots.LOG]
    while link:
        entry, link = link
        found.append(entry)
    return found[::-1]


class Story:
    def __init__(self, engine: Engine, s: Slots, can_read: Callable[[Slots, int, int], bool]) -> None:
        self.engine, self.table, self.wording, self.can_read = engine, engine.table, engine.wording, can_read
        self.viewers = range(self.table.referee + 1)
        self.before = s[:]
        self.phase = s[slots.PHASE]
        self.entries: list[Entry | _Made] = []
        self.quiet = 0  # how many `quiet` definitions are under way
        self.chosen: set[int] = set()
        self.has_spoken = False
        self.numbers = {slot: s[slot] for slot in self.wording.told_slots}  # as the log last had them

    def finish(self, s: Slots, glimpsed: list[int]) -> None:
        self.note_numbers(s)
        if result := self.engine.result(s):
            self.entries.append(Entry("end", (str(result),) * len(self.viewers)))
        else:
            self._note_phase(s)
        for entry in self.entries:
            s[slots.LOG] = (
                self._move_line(entry, glimpsed) if isinstance(entry, _Made) else entry,
                s[slots.LOG],
            )

    def note_numbers(self, s: Slots) -> None:
        """Tell of the public numbers that have changed, unless the ruleset is telling this move in its own words."""
        for slot, old in self.numbers.items():
            if s[slot] != old:
                self.numbers[slot] = s[slot]
                if not (self.quiet or self.has_spoken):
                    self.entries.append(Entry("event", (self.wording.change(s, slot, old),) * len(self.viewers)))

    def _note_phase(self, s: Slots) -> None:
        if s[slots.PHASE] not in (self.phase, 0):
            self.phase = s[slots.PHASE]
            title = spaced(self.engine.phase_name(s) or "").capitalize()
            self.entries.append(Entry("phase", (f"-- {title} --",) * len(self.viewers)))

    def _tell(self, s: Slots, kind: str, text_for: Callable[[int], str | None]) -> None:
        self.note_numbers(s)
        self._note_phase(s)
        if kind in ("dice", "say"):
            self.chosen.clear()  # what happens from here on is a consequence, which the move's line doesn't tell
        if not (self.quiet and kind == "event"):
            self.entries.append(Entry(kind, tuple(map(text_for, self.viewers))))

    def played(self, s: Slots, player: int, move: tuple[Any, ...], text: str, in_secret: bool) -> None:
        if not in_secret:
            self.announce(s, player, move, text)
            return
        lines = [f"Seat {player + 1} has chosen."] * len(self.viewers)
        lines[player] = f"Seat {player + 1}: {text}"
        self.entries.append(Entry("move", tuple(lines), player))

    def announce(self, s: Slots, player: int, move: tuple[Any, ...], own_text: str | None = None) -> None:
        self.entries.append(_Made(s[:], player, move, own_text))
        for choice, value in zip(self.engine.actions[move[0]].choices, move[1:], strict=False):
            self.chosen.update(v for type_, v in self.wording.leaves(choice.local.type, value) if type_.kind == "piece")

    def _move_line(self, made: _Made, glimpsed: list[int]) -> Entry:
        action = self.engine.actions[made.move[0]]

        def text_for(viewer: int) -> str | None:
            if viewer == made.player:
                return made.own_text and f"Seat {made.player + 1}: {made.own_text}"
            words = [action.name]
            for choice, value in zip(action.choices, made.move[1:], strict=False):
                if choice.secret and viewer != self.table.referee:
                    words.append(HIDDEN)
                    continue
                seen = glimpsed[viewer] if viewer < len(glimpsed) else -1
                leaves = self.wording.leaves(choice.local.type, value)
                tokens = [self._token(made.s, viewer, seen, type_, leaf) for type_, leaf in leaves]
                words += sorted(tokens, key=lambda token: token == HIDDEN) or ["none"]
            return f"Seat {made.player + 1}: {' '.join(words)}"

        return Entry("move", tuple(map(text_for, self.viewers)), made.player)

    def _token(self, s: Slots, viewer: int, glimpsed: int, type_: Type, value: Any) -> str:
        table, wording = self.table, self.wording
        if type_.kind != "piece" or value is None:
            return wording.token(type_, value)
        slot = s[WHERE + value]
        if not (glimpsed >> value & 1 or self.engine.can_read(self.before, viewer, value)):
            return wording.hidden_piece(s, value, viewer) if table.ordered[slot] else HIDDEN
        label, zone = wording.label(value), table.zone_at[slot]
        if zone.per and zone.per.kind == "cell":
            elsewhere = (other for at in zone.slots if at != slot for other in s[at])
            if any(wording.label(other) == label and table.sees(s, viewer, other) for other in elsewhere):
                return f"{label}@{wording.place(s, slot, viewer)}"
        return label

    def moved(self, before: Slots, s: Slots, pieces: list[int], drawn: bool) -> None:
        table, wording = self.table, self.wording
        zone, sources = s[WHERE + pieces[0]], {before[WHERE + piece] for piece in pieces}
        played = self.chosen.issuperset(pieces) and not drawn and all(self._told(before, piece) for piece in pieces)
        self.chosen -= set(pieces)
        per = table.zone_at[zone].per
        if played and not (per and per.kind == "cell" and wording.subject(s, table.zone_at[zone], zone).isdigit()):
            return  # the move's own line says it, unless all that it gives for the place is a number

        def text_for(viewer: int) -> str:
            def readable(piece: int) -> bool:
                followed = table.ordered[before[WHERE + piece]] and self.can_read(s, viewer, piece)
                return table.sees(before, viewer, piece) or table.sees(s, viewer, piece) or followed

            what = wording.pieces(pieces, readable)
            origin = f" from {wording.zone(before, min(sources), viewer)}" if len(sources) == 1 and not played else ""
            if drawn and (player := table.player_at[zone]) is not None:
                origin = origin.replace(f"Seat {player + 1}'s", "their")
                return f"Seat {player + 1} draws {what}{origin}."
            verb = "goes" if len(pieces) == 1 else "go"
            return _sentence(f"{what} {verb}{origin} to {wording.zone(s, zone, viewer)}.")

        self._tell(s, "event", text_for)

    def _told(self, before: Slots, piece: int) -> bool:
        """Whether the piece is leaving its chooser's own zone, so that the move's line covers it."""
        made = next(entry for entry in reversed(self.entries) if isinstance(entry, _Made))
        return self.table.holder(before, piece) == made.player

    def shuffled(self, s: Slots, zone: int) -> None:
        self._tell(s, "event", lambda viewer: f"Shuffled {self.wording.zone(s, zone, viewer)}.")

    def _faces(self, s: Slots, pieces: Sequence[int], readable: Readable) -> str:
        """The pieces, and if they are dice, what they show."""
        name = self.table.ruleset.pieces[pieces[0]].component
        if not self.table.ruleset.components[name].sides or not all(map(readable, pieces)):
            return self.wording.pieces(pieces, readable)
        rolled = sorted(s[self.table.rolled_base(name) + piece] for piece in pieces)
        return f"{some(len(pieces), name)} ({', '.join(map(str, rolled))})"

    def turned(self, s: Slots, pieces: Sequence[int], face_up: bool) -> None:
        def text_for(viewer: int) -> str:
            what = self._faces(s, pieces, partial(self.can_read, s, viewer))
            return _sentence(f"{what} {'is' if len(pieces) == 1 else 'are'} turned face {'up' if face_up else 'down'}.")

        self._tell(s, "event", text_for)

    def shown(self, s: Slots, pieces: Sequence[int], to: Sequence[int] | None, sight: int) -> None:
        def text_for(viewer: int) -> str:
            what = self._faces(s, pieces, lambda piece: bool(sight >> viewer & 1) or self.table.sees(s, viewer, piece))
            whom = "everyone" if to is None else listing([f"Seat {player + 1}" for player in to]) or "nobody"
            return _sentence(f"{what} {'is' if len(pieces) == 1 else 'are'} shown to {whom}.")

        self._tell(s, "event", text_for)

    def rolled(self, s: Slots, dice: list[int], piece: int | None, sight: int) -> None:
        faces = listing([str(die) for die in dice])
        if len(dice) > 8:
            faces = listing([f"{dice.count(face)} x {face}" for face in sorted(set(dice))][:20])
        text = f"The {'die shows' if len(dice) == 1 else 'dice show'} {faces}."
        if piece is not None:
            text = f"{self.wording.label(piece)} is rolled, and shows {faces}."
        self._tell(s, "dice", lambda viewer: text if sight >> viewer & 1 else "A die is rolled out of sight.")

    def won_roll_off(self, s: Slots, player: int) -> None:
        self._tell(s, "dice", lambda _: f"Seat {player + 1} wins the roll-off.")

    def say(self, s: Slots, text: ir.Template, bound: dict[ir.Local, Any], to: Sequence[int] | None) -> None:
        filled = FilledText(self.engine, text, s, bound)

        def text_for(viewer: int) -> str | None:
            told = to is None or viewer in to or viewer == self.table.referee
            return filled.worded(viewer, partial(self.can_read, s, viewer)) if told else None

        self.has_spoken |= to is None
        self._tell(s, "say", text_for)


def _sentence(text: str) -> str:
    """Capitalises an article, and leaves a piece's label as it is."""
    return capital(text) if text.startswith(("a ", "an ", "the ")) else text
