"""The log: what happened in one move, in sentences, as each viewer saw it.

A line that only some viewers get must leave no trace in the others' logs: no heading, and no break in their news.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from rulewright.language import slots
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import PLAYER
from rulewright.model import ir
from rulewright.model.taint import AUDIENCE, HOW_MANY, WHICH
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.changes import CounterChanges, CounterLine
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.fact_keeping import Telling
from rulewright.runtime.fact_wording import FactWording
from rulewright.runtime.move_lines import MoveLine, PendingMoveLine
from rulewright.runtime.move_sentences import MoveSentence
from rulewright.runtime.speech import PARTICIPLE, Speech
from rulewright.runtime.taints import Taint, TaintTracker
from rulewright.runtime.texts import Disclosure, FilledText
from rulewright.runtime.wording import Readable, Wording, some, spaced
from rulewright.spelling import capital, is_plural, listing

_MOST_NAMED_AGAIN = 13


class LogKind(StrEnum):
    MOVE = auto()
    SAY = auto()  # the ruleset's own words
    EVENT = auto()  # what happened to pieces or counters
    DICE = auto()
    PHASE = auto()
    END = auto()


class LogEntry(NamedTuple):
    """One line of the log, for each viewer. Programs and scenarios rely on `texts`, and people read `sentences`."""

    kind: LogKind
    texts: tuple[str | None, ...]  # by viewer; None for one who is told nothing
    player: int | None = None  # who made the move
    rewordings: tuple[str | None, ...] = ()  # by viewer, if the texts aren't sentences already

    @property
    def sentences(self) -> tuple[str | None, ...]:
        return self.rewordings or self.texts


class _LastLogEntry(LogEntry):
    """The last entry of a move, if the log of the next one has taints to start from."""

    taints: dict[int, Taint]


class _PendingShowLine(NamedTuple):
    """A `show ... to` whose line must wait, since the rest of the move may show the faces that decided it."""

    text_for: Callable[[Wording, int, int], str | None]  # given a viewer, and the pieces that they saw during the move


def log_entries(s: Slots) -> list[LogEntry]:
    """The whole log, oldest first."""
    found, link = [], s[slots.LOG]
    while link:
        entry, link = link
        found.append(entry)
    return found[::-1]


class LogWriter:
    """Is told by the witness what happens in one move, and adds the entries for it to the state's log."""

    def __init__(
        self, evaluator: Evaluator, s: Slots, disclosure: Callable[[Slots, int], Disclosure], allowance: Allowance
    ) -> None:
        self.evaluator, self.compiled, self.checked = evaluator, evaluator.compiled, evaluator.checked
        self.table, self.wording, self.disclosure = self.checked.table, self.checked.wording, disclosure
        self.viewers = range(self.table.referee + 1)
        self.before, self._allowance = s[:], allowance
        self.entries: list[LogEntry | PendingMoveLine | _PendingShowLine] = []
        last = s[slots.LOG][0] if s[slots.LOG] else None
        self.taints = TaintTracker(
            evaluator, last.taints if isinstance(last, _LastLogEntry) else {}, disclosure, allowance
        )
        self._changes = CounterChanges(self.checked, s, disclosure, allowance)
        self._phases = [s[slots.PHASE]] * len(self.viewers)  # as each viewer's log last had it
        self._quiet = 0  # how many `quiet` definitions are under way
        self._owed: dict[int, Slots] = {}  # the table when the quiet began, for those not yet told up to there
        self._chosen: set[int] = set()
        self._chosen_in_secret: set[int] = set()
        self._has_spoken = False

    def finish(self, s: Slots, glimpsed: list[int]) -> None:
        self._note_changes(s, self.viewers)
        if result := self.checked.result(s):
            self.entries.append(LogEntry(LogKind.END, (str(result),) * len(self.viewers)))
        else:
            self._note_phase(s, self.viewers)
        seen = [*glimpsed, -1]  # the referee sees everything
        worded = [self._worded(entry, seen) for entry in self.entries]
        if worded and (taints := self.taints.to_carry(seen)):
            last = worded[-1] = _LastLogEntry(*worded[-1])
            last.taints = taints
        for entry in worded:
            s[slots.LOG] = entry, s[slots.LOG]

    def _worded(self, entry: LogEntry | PendingMoveLine | _PendingShowLine, seen: list[int]) -> LogEntry:
        if isinstance(entry, PendingMoveLine):
            texts, sentences = (
                tuple(form(self.compiled, self.before, entry, viewer, seen[viewer]).text() for viewer in self.viewers)
                for form in (MoveLine, MoveSentence)
            )
            return LogEntry(LogKind.MOVE, texts, entry.player, sentences)
        if isinstance(entry, _PendingShowLine):
            texts, sentences = (
                tuple(map(partial(entry.text_for, wording), self.viewers, seen))
                for wording in (self.wording, self.checked.speech)
            )
            return LogEntry(LogKind.EVENT, texts, None, sentences)
        return entry

    # What comes before a line

    def hush(self, s: Slots, begins: bool) -> None:
        if begins and not self._quiet:
            self._allowance.copy(len(s))
            self._owed = dict.fromkeys(self.viewers, s[:])
        elif not begins and self._quiet == 1:
            owed = self._owed
            self._note_changes(s, [v for v in self.viewers if v not in owed or self._changes.would_tell(owed[v], s, v)])
            self._owed = {}
        self._quiet = max(0, self._quiet + (1 if begins else -1))

    def _note_changes(self, s: Slots, viewers: Iterable[int]) -> None:
        """Tell of the counters that have changed, unless the ruleset is telling this move in its own words."""
        lines: list[list[CounterLine]] = [[] for _ in self.viewers]
        for viewer in viewers:
            up_to = self._owed.pop(viewer, None) if self._quiet else s
            if up_to and not self._has_spoken:
                lines[viewer] = self._changes.take(up_to, viewer)
                for line in lines[viewer]:
                    self._allowance.keep_text(line.text)
            if self._quiet or self._has_spoken:
                self._changes.skip(s, viewer)
        for changes in zip_longest(*lines, fillvalue=(None, None)):
            texts, sentences = zip(*changes, strict=True)
            self.entries.append(LogEntry(LogKind.EVENT, texts, None, sentences))

    def _note_phase(self, s: Slots, viewers: Iterable[int]) -> None:
        if behind := [viewer for viewer in viewers if s[slots.PHASE] not in (self._phases[viewer], 0)]:
            title = f"-- {spaced(self.checked.phase_name(s) or '').capitalize()} --"
            self.entries.append(LogEntry(LogKind.PHASE, tuple(title if v in behind else None for v in self.viewers)))
            for viewer in behind:
                self._phases[viewer] = s[slots.PHASE]

    def _lead_up(self, s: Slots, viewers: Sequence[int]) -> None:
        self._note_changes(s, viewers)
        self._note_phase(s, viewers)

    def _tell_of_pieces(self, s: Slots, text_for: Callable[[Wording, int], str | None]) -> None:
        self._tell(s, LogKind.EVENT, partial(text_for, self.wording), partial(text_for, self.checked.speech))

    def _tell(
        self,
        s: Slots,
        kind: LogKind,
        text_for: Callable[[int], str | None],
        sentence_for: Callable[[int], str | None] | None = None,
    ) -> None:
        if self._quiet and kind == LogKind.EVENT:
            self._lead_up(s, self.viewers)
            return
        texts = tuple(map(text_for, self.viewers))
        for text in texts:
            self._allowance.keep_text(text)
        self._lead_up(s, [viewer for viewer in self.viewers if texts[viewer] is not None])
        sentences = tuple(map(sentence_for, self.viewers)) if sentence_for else ()
        self.entries.append(LogEntry(kind, texts, None, () if sentences == texts else sentences))

    # Moves

    def played(self, s: Slots, player: int, move: tuple[Any, ...], text: str, in_secret: bool) -> None:
        if not in_secret:
            self.announce(s, player, move, text)
            return
        lines = [f"Seat {player + 1} has chosen."] * len(self.viewers)
        sentences: list[str | None] = [*lines]
        lines[player] = f"Seat {player + 1}: {text}"
        sentences[player] = MoveSentence(self.compiled, s, PendingMoveLine(s, player, move, text), player, 0).text()
        self.entries.append(LogEntry(LogKind.MOVE, tuple(lines), player, tuple(sentences)))

    def announce(self, s: Slots, player: int, move: tuple[Any, ...], own_text: str | None = None) -> None:
        self.entries.append(PendingMoveLine(s[:], player, move, own_text))
        self.taints.chose(player, move)
        named = []
        for choice, value in zip(self.compiled.actions[move[0]].choices, move[1:], strict=False):
            leaves = self.wording.leaves(choice.local.type, value)
            pieces = {leaf for type_, leaf in leaves if type_.kind == "piece"}
            self._chosen |= pieces
            if choice.secret:
                self._chosen_in_secret |= pieces
            else:
                named += leaves
        self._changes.played(player, named)

    # Pieces

    def moved(self, before: Slots, s: Slots, pieces: list[int], drawn: bool) -> None:
        table, wording = self.table, self.wording
        zone, sources = s[WHERE + pieces[0]], {before[WHERE + piece] for piece in pieces}
        played = self._chosen.issuperset(pieces) and not drawn and all(self._told(before, piece) for piece in pieces)
        self._chosen -= set(pieces)
        if zone in table.boxes or sources <= table.boxes:
            self._boxed_or_created(before, s, pieces)
            return
        per = table.zone_at[zone].per
        # The move's own line says it, unless all that it gives for the place is a number, or for the piece a `?`.
        is_numbered = per and per.kind == "cell" and wording.subject(s, table.zone_at[zone], zone).isdigit()
        comes_out = any(
            table.sight(s, p) & ~table.sight(before, p) for p in self._chosen_in_secret.intersection(pieces)
        )
        if played and not (is_numbered or comes_out):
            self._changes.skip_unseen(before)
            return

        def text_for(wording: Wording, viewer: int) -> str:
            placed = self.disclosure(s, viewer).placed

            def readable(piece: int) -> bool:
                followed = table.ordered[before[WHERE + piece]] and placed(piece)
                return table.sees(before, viewer, piece) or table.sees(s, viewer, piece) or followed

            what = wording.pieces(pieces, readable)
            if self._is_old_news(before, s, pieces, viewer):
                what = some(len(pieces), table.ruleset.pieces[pieces[0]].component)
            origin = f" from {wording.zone(before, min(sources), viewer)}" if len(sources) == 1 and not played else ""
            player, is_spoken = table.player_at[zone], isinstance(wording, Speech)
            kinds = {(table.player_at[source], table.zone_at[source].seen_by) for source in sources}
            is_taken_in_hand = kinds == {(player, "nobody")} and table.zone_at[zone].seen_by == "holder"
            if player is not None and (drawn or (is_spoken and is_taken_in_hand)):
                name = wording.names.show(PLAYER, player)
                origin = origin.replace(f"{name}'s", "their")
                return f"{name} draws {what}{origin}."
            verb = "goes" if len(pieces) == 1 else "go"
            if sources == {zone} and table.ordered[zone] and is_spoken:
                end = "top" if s[zone][-1] in pieces else "bottom"
                return _sentence(f"{what} {verb} to the {end} of {wording.zone(s, zone, viewer)}.")
            goal = wording.zone(s, zone, viewer)
            if is_spoken and player is not None and origin.startswith(f" from Seat {player + 1}'s "):
                goal = goal.replace(f"Seat {player + 1}'s", "their")
            return _sentence(f"{what} {verb}{origin} to {goal}.")

        self._tell_of_pieces(before, text_for)

    def _boxed_or_created(self, before: Slots, s: Slots, pieces: list[int]) -> None:
        table, zone = self.table, s[WHERE + pieces[0]]
        if zone in table.boxes and not (pieces := [p for p in pieces if before[WHERE + p] != zone]):
            return

        def text_for(wording: Wording, viewer: int) -> str:
            what = wording.pieces(pieces, lambda p: table.sees(before, viewer, p) or table.sees(s, viewer, p))
            if zone in table.boxes:
                return _sentence(f"{what} {_is(pieces)} removed from the game.")
            return _sentence(f"{what} {_is(pieces)} created in {wording.zone(s, zone, viewer)}.")

        self._tell_of_pieces(before, text_for)

    def _is_old_news(self, before: Slots, s: Slots, pieces: list[int], viewer: int) -> bool:
        """Whether many pieces are swept up, zone by whole zone, and the viewer has already seen any that they see."""
        sees = self.table.sees
        seen = [piece for piece in pieces if sees(before, viewer, piece)]
        return (
            len(set(map(self.wording.label, seen))) > _MOST_NAMED_AGAIN
            and not any(s[before[WHERE + piece]] for piece in pieces)
            and not any(sees(s, viewer, piece) for piece in set(pieces).difference(seen))
        )

    def _told(self, before: Slots, piece: int) -> bool:
        """Whether the piece is leaving its chooser's own zone, so that the move's line covers it."""
        has_abilities = self.table.ruleset.pieces[piece].component in self.checked.names.abilities.components
        if has_abilities and self.table.zone_at[before[WHERE + piece]].seen_by == "everyone":
            return False  # an attacker or a target may go anywhere, as other cards decide
        made = next(entry for entry in reversed(self.entries) if isinstance(entry, PendingMoveLine))
        return self.table.holder(before, piece) == made.player

    def shuffled(self, s: Slots, zone: int) -> None:
        def sentence_for(viewer: int) -> str:
            name, own_name = self.checked.speech.zone(s, zone, viewer), self.table.zone_at[zone].name
            verb = "are" if is_plural(own_name) or (PARTICIPLE.fullmatch(own_name) and is_plural(name)) else "is"
            return capital(f"{name} {verb} shuffled.")

        self._tell(s, LogKind.EVENT, lambda viewer: f"Shuffled {self.wording.zone(s, zone, viewer)}.", sentence_for)

    def _faces(self, wording: Wording, s: Slots, pieces: Sequence[int], readable: Readable) -> str:
        """The pieces, and if they are dice, what they show."""
        name = self.table.ruleset.pieces[pieces[0]].component
        component = self.table.ruleset.components[name]
        if not component.sides or not all(map(readable, pieces)):
            return wording.pieces(pieces, readable)
        rolled = sorted((self.wording.label(piece), s[self.table.rolled_base(name) + piece]) for piece in pieces)
        shows = (f"{label} {number}" if len(component.rows) > 1 else str(number) for label, number in rolled)
        return f"{some(len(pieces), name)} ({', '.join(shows)})"

    def turned(self, before: Slots, s: Slots, pieces: Sequence[int], face_up: bool) -> None:
        def text_for(wording: Wording, viewer: int) -> str:
            placed = self.disclosure(s, viewer).placed
            what = self._faces(wording, s, pieces, lambda one: placed(one) or self.table.sees(before, viewer, one))
            return _sentence(f"{what} {_is(pieces)} turned face {'up' if face_up else 'down'}.")

        self._tell_of_pieces(before, text_for)

    def shown(self, s: Slots, pieces: Sequence[int], to: Sequence[int] | None, sight: int) -> None:
        """Of a `show ... to`, a viewer is told only as much as was decided by what they can see."""
        audience, how_many, which = map(self.taints.take, (AUDIENCE, HOW_MANY, WHICH))
        whom = "everyone" if to is None else listing([f"Seat {p + 1}" for p in dict.fromkeys(to)]) or "nobody"
        s = self._allowance.keep_table(s)

        def text_for(wording: Wording, viewer: int, seen: int) -> str | None:
            is_shown = bool(sight >> viewer & 1)
            if audience[viewer] & ~seen:
                if not (is_shown and pieces):
                    return None
                what = self._faces(wording, s, pieces, lambda _: True)
                return _sentence(f"{what} {_is(pieces)} shown to Seat {viewer + 1} in secret.")
            if how_many[viewer] & ~seen and not is_shown:
                return f"What the rules call for, if anything, is shown to {whom}."
            if not pieces:
                return None
            can_point = not which[viewer] & ~seen
            what = self._faces(wording, s, pieces, lambda p: is_shown or (can_point and self.table.sees(s, viewer, p)))
            return _sentence(f"{what} {_is(pieces)} shown to {whom}.")

        self._lead_up(s, [viewer for viewer in self.viewers if text_for(self.wording, viewer, 0) is not None])
        if not self._quiet:
            self.entries.append(_PendingShowLine(text_for))

    # Chance and words

    def rolled(self, s: Slots, dice: list[int], piece: int | None, sight: int) -> None:
        def text_for(wording: Wording, viewer: int) -> str:
            if not sight >> viewer & 1:
                return "A die is rolled out of sight."
            faces = wording.dice(dice)
            if piece is not None:
                return f"{wording.label(piece)} is rolled, and shows {faces}."
            return f"The {'die shows' if len(dice) == 1 else 'dice show'} {faces}."

        self._chosen.clear()  # what happens from here on is a consequence, which the move's line doesn't tell
        self._tell(s, LogKind.DICE, partial(text_for, self.wording), partial(text_for, self.checked.speech))
        if piece is not None:
            self._changes.rolled(self.table.rolled_base(self.table.ruleset.pieces[piece].component) + piece, dice[0])

    def won_roll_off(self, s: Slots, player: int | None) -> None:
        winner = "Nobody" if player is None else self.wording.names.show(PLAYER, player)
        self._tell(s, LogKind.DICE, lambda _: f"{winner} wins the roll-off.")

    def say(self, s: Slots, text: ir.Template, bound: dict[ir.Local, Any], to: Sequence[int] | None) -> None:
        filled = FilledText(self.evaluator, text, s, bound, self._allowance)

        def text_for(wording: Wording, viewer: int) -> str | None:
            if not (to is None or viewer in to or viewer == self.table.referee):
                return None
            disclosure = self.disclosure(s, viewer)
            return filled.worded(wording, viewer, disclosure.placed, disclosure.known)

        if to is None:
            if self._quiet:
                self._note_changes(s, self.viewers)
            self._has_spoken = True
            self._chosen.clear()
        spoken = partial(text_for, self.checked.speech) if self.checked.titles.has_one_word_label else None
        self._tell(s, LogKind.SAY, partial(text_for, self.wording), spoken)

    def told(self, s: Slots, telling: Telling, to: Sequence[int] | None) -> None:
        """Of a `tell` for some players, none of them learns who else heard it."""

        def text_for(viewer: int) -> str | None:
            hearers = [seat for seat in to or () if viewer in (seat, self.table.referee)]
            if not (to is None or hearers) or not (clause := FactWording(self.wording, s, viewer).telling(telling)):
                return None
            whom = listing([f"Seat {seat + 1}" for seat in hearers]) or "Everyone"
            return f"{whom} {'are' if len(hearers) > 1 else 'is'} told that {clause}."

        self._tell(s, LogKind.SAY, text_for)


def _is(pieces: Sequence[int]) -> str:
    return "is" if len(pieces) == 1 else "are"


def _sentence(text: str) -> str:
    """Capitalises an article, and leaves a piece's label as it is."""
    return capital(text) if text.startswith(("a ", "an ", "the ")) else text
