"""One match with its seats: whose turn it is, and every way in which those who sit there can change the game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rulewright.language import slots
from rulewright.problems import IllegalMove, RuleError
from rulewright.records import Match, Record, RecordedStep, RecordFile
from rulewright.records.match import UNWATCHED
from rulewright.records.peeking import peek_in
from rulewright.records.record import Json
from rulewright.records.saving import fresh_path
from rulewright.runtime.faults import concealed
from rulewright.runtime.game import Game
from rulewright.runtime.interface import check_invariants, checked_of, slots_of
from rulewright.runtime.state import State
from rulewright.session.debugger import Debugger, RuleTrace
from rulewright.session.decision import Decision
from rulewright.session.events import events_of, sees_everything
from rulewright.session.scene import Scene
from rulewright.session.seats import HUMAN, BotTurn, check_seats
from rulewright.session.serialising import decision_json, result_json, table_json


class StaleRevision(IllegalMove):
    """A move or an undo that answers a game which has changed since."""


class Peek(IllegalMove):
    """An undo that would let someone choose again knowing more, and so must be asked for by name."""


class TakenBack(NamedTuple):
    """What an undo went back to: the decision that is now open again. Its text may hold its maker's secrets."""

    step: RecordedStep
    is_peek: bool


class Session:
    """Seats count from 1, and each holds `human` or a bot's name. Use it from one thread; only a `BotTurn` may leave.

    Each change makes a new revision. A move or an undo names the one that it answers, so it is never made twice, nor
    in a game that its maker hasn't seen.
    """

    def __init__(
        self, match: Match, seats: Sequence[str], debugger: Debugger | None = None, trace: RuleTrace | None = None
    ) -> None:
        check_seats(seats, match.game)
        self.match, self.seats, self.debugger, self.trace = match, list(seats), debugger, trace
        self.humans = [seat for seat, name in enumerate(seats, 1) if name == HUMAN]
        self.has_failed_move = False

    @classmethod
    def begin(
        cls,
        game: Game,
        seats: Sequence[str],
        seed: int | None = None,
        position: str | None = None,
        options: Mapping[str, object] | None = None,
        debugger: Debugger | None = None,
        traced: bool = False,
    ) -> Session:
        """A new game, which is not yet saved. `options` are those that the game was loaded with."""
        trace = RuleTrace(game) if traced else None
        match = Match.begin(game, seed, position, options, trace.watcher if trace else UNWATCHED)
        if not debugger and (fault := broken_invariant(match.state)):
            raise fault
        return cls(match, seats, debugger, trace)

    @classmethod
    def resume(
        cls, record: Record, debugger: Debugger | None = None, traced: bool = False, game: Game | None = None
    ) -> Session:
        """Goes on with a saved game, in its own file and at its own revision. `game` saves loading its rules."""
        game = game or Match.game_of(record)
        trace = RuleTrace(game) if traced else None
        match = Match.of(record, game, trace.watcher if trace else UNWATCHED)
        if trace:
            trace.take()
        session = cls(match, record.seats, debugger, trace)
        match.file = RecordFile.reopen(record)
        session._note_debugging()
        return session

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def state(self) -> State:
        """The true state, secrets and all."""
        return self.match.state

    @property
    def revision(self) -> int:
        return self.match.revision

    @property
    def is_bots_move(self) -> bool:
        return not self.state.over and self.state.seat not in self.humans

    # What a seat may know. With None for a seat, it is what an onlooker may know.

    def scene_json(self, seat: int | None, state: State | None = None) -> Json:
        """The table now or in another state of this game, and the seat's moves if the decision is its own."""
        readable, state = partial(self.readable, seat=seat), state or self.state
        try:
            scene = Scene(state, self.viewer(seat))
        except RuleError as fault:
            raise readable(fault) from None
        is_asked = seat is not None and seat == state.seat
        return {
            "revision": self.revision,
            **table_json(scene, self.seats),
            "decision": decision_json(Decision(state, self.revision, readable)) if is_asked else None,
            "result": result_json(result) if (result := state.result) else None,
        }

    def events_json(self, seat: int | None, since: int | None = None) -> Json:
        """What brings the log of revision `since` up to date: drop the events at `from` or later, and add these."""
        start = 0 if since is None else self.match.first_change_since(since)
        events = events_of(self.match, self.viewer(seat), start)
        return {"revision": self.revision, "from": start, "events": [event.as_json() for event in events]}

    def readable(self, fault: RuleError, seat: int | None) -> RuleError:
        """A fault as the seat may read it. Its values and its chain of rules may tell secrets."""
        return fault if sees_everything(self.game, self.viewer(seat)) else concealed(fault)

    def viewer(self, seat: int | None) -> int:
        # The numbers just past the seats are other viewers, and one of those sees everything.
        if seat is not None and not (type(seat) is int and 1 <= seat <= len(self.seats)):
            raise ValueError(f"There is no seat {seat!r}. Seats run from 1 to {len(self.seats)}.")
        return checked_of(self.game).table.onlooker if seat is None else seat - 1

    # Moves

    def play(self, seat: int, move: int, revision: int, seconds: float | None = None) -> None:
        """Makes the move with that id. It is on the disk before it takes effect; if it can't be, NotSaved is raised.

        Raises RuleError if a rule fails, and then nothing changes; or, once the move is made, if it broke an
        invariant. Show that to a seat only through `readable`.
        """
        self._require(revision)
        before = self.state
        if seat != before.seat or before.over:
            raise IllegalMove("The game is over." if before.over else "It is not your decision.")
        if type(move) is not int or not 0 <= move < len(before.moves()):
            raise IllegalMove("There is no move with that id.")
        try:
            self.match.play(before.moves()[move], seconds=seconds)
            # Only the move that breaks an invariant is blamed, so that a game that is resumed can go on.
            if (fault := broken_invariant(self.state)) and not broken_invariant(before):
                raise fault
        except RuleError:
            self.has_failed_move = True
            raise

    def bot_turn(self, state: State | None = None) -> BotTurn:
        """The open decision, or that of another state of this game, for the seat's bot or for a hint.

        Each decision has a seed of its own, so a game that is resumed goes on as it would have.
        """
        state, seed = state or self.state, self.match.setup.seed
        if state.seat is None:
            raise IllegalMove("The game is over.")
        seed = None if seed is None else seed * 1_000_003 + slots_of(state)[slots.DECISIONS]
        return BotTurn(state.seat, self.revision, self.seats[state.seat - 1], self.game, state, seed)

    def play_bot(self) -> None:
        """Thinks and moves in one go, for a front end that has nothing else to do meanwhile."""
        if self.state.seat in self.humans:
            raise IllegalMove("It is not a bot's decision.")
        turn = self.bot_turn()
        self.play(turn.seat, turn.choose(), turn.revision)

    def _require(self, revision: int) -> None:
        if revision != self.revision:
            raise StaleRevision("The game has moved on since then. Look at it again.")

    # Changing the past

    def undo(self, revision: int, may_peek: bool = False, seat: int | None = None) -> TakenBack:
        """Goes back to the seat's last decision. With no seat, to any person's, or to a step that was run by hand."""
        self._require(revision)
        steps, makers = self.match.steps, (seat,) if seat else (*self.humans, None)
        to = next((at for at in reversed(range(len(steps))) if steps[at].seat in makers), None)
        if to is None:
            raise IllegalMove("There is no move of yours to take back.")
        peek = peek_in(self.match, to, self.humans)
        if peek and not may_peek:
            raise Peek(f"Taking that back is a peek, since {peek}.")
        taken_back = TakenBack(steps[to], bool(peek))
        self.match.undo(to, taken_back.is_peek)
        return taken_back

    def reload(self, may_cut: bool = False) -> str:
        """Plays the game so far again under the rules as they now stand. On any error, nothing changes."""
        assert self.debugger
        return self.follow(self.debugger.source.load(), self.debugger.source.options, may_cut)

    def follow(self, game: Game, options: Mapping[str, object], may_cut: bool = False) -> str:
        """The same, under rules that have been loaded already with those options."""
        old = self.match
        if game.players != old.game.players:
            raise IllegalMove(f"The edited rules are for {game.players} seats, and this game has {old.game.players}.")
        trace = self.trace and RuleTrace(game)
        new, divergence = old.under(game, options, trace.watcher if trace else UNWATCHED)
        if divergence and not may_cut:
            raise IllegalMove(
                f"The edited rules can't follow step {divergence.at + 1}, `{old.steps[divergence.at].text}`: "
                f"{divergence.reason} Nothing has changed. `reload anyway` goes on from just before that step."
            )
        check_seats(self.seats, game)  # a persona may have gone
        new.take_over(old)
        self.match, self.trace = new, trace
        if trace:
            trace.take()
        return f"Reloaded the rules, and kept {len(new.steps)} of the {len(old.steps)} steps so far."

    # Saving

    @property
    def path(self) -> Path | None:
        """The file that every change is written to."""
        return self.match.file.path if self.match.file else None

    def save(self, path: Path | None = None) -> None:
        """Goes on in that file, or in a new one in the data folder. Raises FileExistsError if one is in the way."""
        old, path = self.path, path or fresh_path(self.game.id)
        if old is None or path.resolve() != old.resolve():
            self.match.save_to(path, self.seats)
        if old is None:
            self._note_debugging()

    def _note_debugging(self) -> None:
        if self.debugger or self.trace:  # a trace tells secrets too
            self.match.write({"debug": True})


def broken_invariant(state: State) -> RuleError | None:
    """Invariants hold at decisions, so a game that is over breaks none."""
    try:
        if not state.over:
            check_invariants(state)
    except RuleError as fault:
        return fault
    return None
