"""A game in progress."""

from __future__ import annotations

from numbers import Integral
from typing import Any

from rulewright.language import slots
from rulewright.language.builtins.flow import close
from rulewright.language.chance import Outcomes, Script
from rulewright.language.slots import LOG, MOVES, SEAT, TRAIL, Slots
from rulewright.model import ir
from rulewright.problems import IllegalMove, RuleError
from rulewright.runtime import views
from rulewright.runtime.engine import Engine
from rulewright.runtime.forward_model import ForwardModel
from rulewright.runtime.log import LogEntry, log_entries
from rulewright.runtime.matching import matches
from rulewright.runtime.moves import Move, Moves, moves_of
from rulewright.runtime.results import Result
from rulewright.runtime.sampling import Sampler
from rulewright.spelling import listing


class State:
    """A game at a decision, or at its end. Seats count from 1.

    A move makes a new list of slots and leaves the old one alone. So a copy shares the list, a move's text
    can be worked out later, and a rule that fails leaves nothing half done.
    """

    __slots__ = ("_engine", "_failure", "_model", "_moves", "_slots", "over", "seat")
    over: bool
    seat: int | None  # whose decision it is

    def __init__(self, engine: Engine, s: Slots, model: ForwardModel | None = None) -> None:
        self._engine = engine
        self._model = model or engine.forward_model()
        self._failure: RuleError | None = None
        self._set(s)

    def _set(self, s: Slots) -> None:
        self._slots = s
        self._moves = moves_of(self._engine, s)
        player = s[SEAT]
        self.over = player is None
        self.seat = None if player is None else player + 1

    def moves(self) -> Moves:
        """The legal moves, in a stable order. There is always one until the game is over."""
        return self._moves

    def play(self, move: Move | str) -> None:
        """Make a move, given as itself or as its text."""
        moves = self._moves
        at = move._at if type(move) is Move and move._moves is moves else self._find(move)
        old = self._slots
        if old[LOG] is not None:
            self._play_witnessed(moves[at])
            return
        raw = moves._raw[at]
        s = old.copy()
        s[TRAIL] = raw, old[TRAIL] or old
        try:
            self._model.apply(s, raw)
        except RuleError as error:
            self._fail(error)
            raise
        # This is `_set`, written out because every playout waits on it.
        self._slots = s
        self._moves = moves = Moves()
        moves._engine = self._engine
        moves._slots = s
        moves._raw = s[MOVES]
        player = s[SEAT]
        if player is None:
            self.over, self.seat = True, None
        else:
            self.seat = player + 1

    @property
    def result(self) -> Result | None:
        """How the game came out, or None while it goes on."""
        if self._failure:
            raise self._failure
        return self._engine.checked.result(self._slots)

    def copy(self) -> State:
        other = object.__new__(State)
        other._engine = self._engine
        other._model = self._model
        other._failure = self._failure
        other._slots = self._slots
        other._moves = self._moves
        other.over = self.over
        other.seat = self.seat
        return other

    def view(self, seat: int) -> dict[str, Any]:
        """What the seat may know now, as JSON-ready data."""
        return views.view(self._engine, self._slots, self._player(seat))

    def sample(self, seat: int, seed: int | None = None) -> State:
        """A full state that the seat can't tell from this one."""
        sampler = Sampler(self._engine, self._slots, self._player(seat))
        return State(self._engine, sampler.sample(seed))

    def log(self, seat: int) -> list[str]:
        """The lines that the seat has seen."""
        viewer = self._player(seat)
        if self._slots[LOG] is None:
            raise ValueError("This game keeps no log. Start it with log=True.")
        return [text for entry in log_entries(self._slots) if (text := entry.texts[viewer]) is not None]

    def __repr__(self) -> str:
        now = self._failure or self.result or f"Seat {self.seat} to move"
        return f"<State of {self._engine.checked.ruleset.id}: {now}>"

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        self._engine.witnessed.catch_up(self._slots)
        s = self._slots[:]
        log = None if s[LOG] is None else log_entries(s)  # flat, as pickle recurses
        s[LOG] = s[slots.OBSERVER] = None
        s[slots.PAST] = s[slots.PAST] and s[slots.PAST]._replace(inherited=None)
        return _unpickled, (self._engine, s, log, self._failure and self._failure.with_traceback(None))

    # The library's own tools reach the rest through interface.py.

    def _player(self, seat: int) -> int:
        if not isinstance(seat, Integral) or not 1 <= seat <= self._engine.checked.ruleset.seats:
            raise ValueError(f"There is no seat {seat!r}. Seats run from 1 to {self._engine.checked.ruleset.seats}.")
        return int(seat) - 1

    def _find(self, move: Move | str, prefixes: bool = False) -> int:
        """Where a move stands in the list."""
        if self._failure:
            raise self._failure
        if not isinstance(move, Move | str):
            raise IllegalMove(f"A move is one of `moves()`, or its text, but this is {move!r}.")
        naming = self._moves._naming
        found = matches(naming, str(move), prefixes)
        if len(found) == 1:
            return found[0]
        if not found:
            refusal = self._engine.refusals.why_not(naming, str(move))
            raise IllegalMove(refusal.reason, refusal)
        texts = [f"`{(naming.titled_texts if prefixes else naming.texts)[at]}`" for at in found]  # people abbreviate
        raise IllegalMove(f"That could be {listing(texts if len(texts) <= 6 else [*texts[:5], 'others'], 'or')}.")

    def _play_witnessed(self, move: Move | str, script: Script | None = None) -> Outcomes:
        """Make a move with chance fed from a script, and return what chance gave."""
        moves = self._moves
        at = move._at if type(move) is Move and move._moves is moves else self._find(move)
        self._engine.witnessed.catch_up(self._slots)
        s = self._slots[:]
        text = "" if s[LOG] is None else moves._naming.texts[at]
        try:
            outcomes = self._engine.witnessed.apply(s, moves._raw[at], self._model, script, text)
        except RuleError as error:
            self._fail(error)
            raise
        self._set(s)
        return outcomes

    def _run_steps(self, steps: ir.Steps, script: Script | None = None) -> Outcomes:
        """Change the table from outside the flow. If that fails, or leaves no legal move, nothing changes."""
        engine = self._engine
        engine.witnessed.catch_up(self._slots)
        s = self._slots[:]
        outcomes = engine.witnessed.run_steps(s, steps, script, self._model.probes)
        if s[slots.FRAME]:
            s[MOVES] = self._model.list_moves(s, s[slots.FRAME])
            engine.refusals.require_moves(s)
        self._set(s)
        return outcomes

    def _fail(self, error: RuleError) -> None:
        """The table stays as it was before the move, and the game can't go on."""
        self._engine.witnessed.catch_up(self._slots)
        s = self._slots[:]
        close(s)
        self._set(s)
        self._failure = error


def _unpickled(engine: Engine, s: Slots, log: list[LogEntry] | None, failure: RuleError | None) -> State:
    s[LOG] = None if log is None else ()
    for entry in log or ():
        s[LOG] = entry, s[LOG]
    state = State(engine, s)
    state._failure = failure
    return state
