"""What happened in a match, as one viewer was told it."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from rulewright.records import Match
from rulewright.records.record import Json
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, engine_of
from rulewright.runtime.secrecy import hides_anything
from rulewright.runtime.wording import HIDDEN


class EventKind(StrEnum):
    """What a line tells of: each `LogKind` of the rules, and then those that a session or a front end adds."""

    MOVE = "move"
    SAY = "say"  # the ruleset's own words
    EVENT = "event"  # what happened to pieces or counters
    DICE = "dice"
    PHASE = "phase"
    END = "end"
    BY_HAND = "by_hand"  # a step that was run in the debugger
    TRACE = "trace"
    NOTICE = "notice"


class LogEvent(NamedTuple):
    """A line of the log."""

    kind: EventKind
    text: str
    at: int  # the number of steps made when it was told
    seat: int | None  # who made the move
    short_form: str | None = None  # the line that programs read, if `text` is its rewording for people

    @property
    def for_programs(self) -> str:
        return self.short_form or self.text

    def as_json(self) -> Json:
        return {"kind": self.kind.value, "text": self.text, "at": self.at, "seat": self.seat}


def events_of(match: Match, viewer: int, start: int = 0, stop: int | None = None) -> list[LogEvent]:
    """What the viewer was told on the way to each of `states[start:stop]`."""
    events, speech = [], checked_of(match.game).speech
    for at in range(len(match.states))[start:stop]:
        if at and match.steps[at - 1].seat is None:
            events.append(LogEvent(EventKind.BY_HAND, f"By hand: {step_by_hand(match, at - 1, viewer)}", at, None))
        for entry in match.told(at):
            if (sentence := entry.sentences[viewer]) is not None:
                text, seat = speech.without_underscores(sentence), None if entry.player is None else entry.player + 1
                events.append(LogEvent(EventKind(entry.kind), text, at, seat, entry.texts[viewer]))
    return events


def sees_everything(game: Game, viewer: int) -> bool:
    return viewer == checked_of(game).table.referee or not hides_anything(engine_of(game))


def step_by_hand(match: Match, at: int, viewer: int) -> str:
    """The text of a step that was run in the debugger, which may name any secret."""
    return match.steps[at].text if sees_everything(match.game, viewer) else HIDDEN
