"""A saved game to look through: under its own rules or edited ones, from one seat or with everything shown."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from rulewright.problems import NOWHERE, IllegalMove, Problem, RuleError, RulesetError
from rulewright.records import Divergence, Match, Record, RecordedStep
from rulewright.records.comparing import Comparison, compare
from rulewright.records.record import fingerprint
from rulewright.runtime.faults import concealed
from rulewright.runtime.interface import checked_of, engine_of
from rulewright.runtime.secrecy import hides_anything
from rulewright.runtime.wording import HIDDEN
from rulewright.session.debugger import RulesSource
from rulewright.session.events import EventKind, LogEvent, events_of, sees_everything
from rulewright.session.scene import Scene
from rulewright.session.session import broken_invariant
from rulewright.spelling import counted


class Replay:
    """`match` is the game as far as it can be shown, which under edited rules depends on the seat."""

    def __init__(self, record: Record, seat: int | None = None, edited: RulesSource | None = None) -> None:
        self.record, self.is_edited = record, edited is not None
        self.original = self._played = Match.of(record)
        self._stopped: Divergence | None = None
        if edited:
            try:
                game = edited.load()
            except RulesetError as error:
                raise error if seat is None else _without_lists(error) from None
            try:
                self._played, self._stopped = self.original.under(game, edited.options)
            except (RuleError, RulesetError) as error:
                raise error if seat is None or not hides_anything(engine_of(game)) else _for_a_seat(error) from None
        self.look_from(seat)

    def look_from(self, seat: int | None) -> None:
        self.seat = seat
        shown = Comparison(self.original, None, None)
        if self.is_edited:
            shown = compare(self.original, self._played, self._stopped, seat)
        self.match, self.divergence, self.difference, self._is_cut_short = shown

    @property
    def hides_secrets(self) -> bool:
        return not all(sees_everything(match.game, self.viewer) for match in (self.original, self._played))

    @property
    def viewer(self) -> int:
        return checked_of(self.match.game).table.referee if self.seat is None else self.seat - 1

    def name_of(self, seat: int) -> str:
        return f"Seat {seat} ({self.record.seats[seat - 1]})"

    def scene(self, at: int) -> Scene:
        return Scene(self.match.states[at], self.viewer)

    def events(self, at: int) -> list[LogEvent]:
        """The log up to that moment."""
        return events_of(self.match, self.viewer, stop=at + 1)

    def fault(self, at: int) -> RuleError | None:
        """The fault with which the game stopped, if it did and `at` is its last moment."""
        fault = None if at < len(self.match.steps) or self._is_cut_short else self._last_fault()
        return fault and self.readable(fault)

    def readable(self, fault: RuleError) -> RuleError:
        return concealed(fault) if self.hides_secrets else fault

    def _last_fault(self) -> RuleError | None:
        if self.record.failed and not self.divergence:
            try:
                self.match.state.copy().play(self.record.failed.text)
            except RuleError as error:
                return error
            except IllegalMove:
                pass  # edited rules needn't allow it
        return broken_invariant(self.match.state)

    def notes(self) -> Iterator[str]:
        """What a reader should know besides the moves."""
        record = self.record
        if record.undos:
            peeks = counted(record.peeks, "peek")
            yield f"This game had {counted(record.undos, 'undo')}, with {peeks}."
        if record.debugged:
            yield "This game was played with --debug or --trace."
        for note in record.notes:
            if self.seat in (None, note.seat):  # a note may speak of its writer's hand
                about = f"after move {note.at}" if note.rating is None else f"gave the game {note.rating} of 5"
                yield f"Seat {note.seat}, {about}: {' '.join(note.text.split()) or 'no comment'}"
        if self.difference:
            at = self.difference.at
            yield f"The edited rules first differ {f'after move {at}' if at else 'before the first move'}:"
            yield from (f"  {fact}" for fact in self.difference.facts)
        elif self.is_edited:
            yield f"The edited rules make no difference to {self._what_is_shown()}."
        if self.divergence and self._is_cut_short:
            at, reason = self.divergence
            if self.match.game is self.original.game:
                yield f"Only the saved game's own opening is shown. {reason}"
            else:
                yield f"The replay stops before move {at + 1}. {reason}"
        elif self.divergence:
            at, reason = self.divergence
            yield f"They can't follow move {at + 1}, `{self._text_of(self.original, at)}`: {reason}"

    def _what_is_shown(self) -> str:
        return f"what Seat {self.seat} saw of this game" if self.hides_secrets else "this game"

    def _text_of(self, match: Match, at: int) -> str:
        """A step as the reader saw it."""
        step = match.steps[at]
        if step.seat is None:
            return HIDDEN if self.hides_secrets else step.text
        if self.seat in (None, step.seat):
            return step.text
        lines = events_of(match, self.viewer, at + 1, at + 2)
        return next((one.for_programs for one in lines if one.kind is EventKind.MOVE), "").partition(": ")[2] or HIDDEN

    def title(self) -> str:
        game = self._played.game
        layers = checked_of(game).assembly.layers
        own = [layer.id for layer in layers].index(game.id)
        laid_on = ", ".join(layer.name for layer in layers[own + 1 :])
        return f"{game.name} {game.version} with {laid_on}" if laid_on else f"{game.name} {game.version}"

    def as_json(self, at: int) -> dict[str, Any]:
        match, record, result = self.match, self.record, self.match.states[at].result
        played, fault = self._played, self.fault(at)
        steps = [self._step(number) for number in range(1, at + 1)]
        document = {
            "game": played.game.id,
            "version": played.game.version,
            "hash": fingerprint(played.setup.frozen["rules"]),
            "seats": record.seats,
            "options": played.setup.options,
            "opening": [line.for_programs for line in events_of(match, self.viewer, stop=1)],
            "moves": [step for step in steps if "move" in step],
            "by_hand": [step for step in steps if "do" in step],
            "result": result and asdict(result),
            "undos": record.undos,
            "peeks": record.peeks,
            "debug": record.debugged,
            "fault": fault and fault.problem.as_json(),
        }
        if self.is_edited:
            first, last = self.difference, self.divergence
            document["difference"] = first and {"after": first.at, "facts": first.facts}
            document["stopped"] = last and {"number": last.at + 1, "reason": last.reason}
        return document

    def _step(self, number: int) -> dict[str, Any]:
        step, lines = self.match.steps[number - 1], events_of(self.match, self.viewer, number, number + 1)
        shown = step.as_json()
        if self.seat is not None:
            shown = RecordedStep(step.seat, self._text_of(self.match, number - 1)).as_json()
        return {"number": number, **shown, "log": [line.for_programs for line in lines]}


def _without_lists(error: RulesetError) -> RulesetError:
    """What edited rules find wrong with a seat's deck would name its cards."""
    kept = [problem for problem in error.problems if problem.code not in ("illegal-deck", "unknown-card")]
    if len(kept) < len(error.problems):
        hint = "Without --seat, the reason is shown."
        kept.append(Problem(NOWHERE, "illegal-deck", "The edited rules don't allow one of the decks.", hint))
    return RulesetError(kept)


def _for_a_seat(error: RuleError | RulesetError) -> RuleError | RulesetError:
    """Why edited rules can't even begin the game. What they find wrong with its position would quote the position."""
    if isinstance(error, RuleError):
        return concealed(error)
    hint = "Without --seat, the reason is shown."
    return RulesetError([Problem(NOWHERE, error.problems[0].code, "The edited rules can't set this game up.", hint)])
