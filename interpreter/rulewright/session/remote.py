"""People who each have a screen of their own: they choose at once where the rules allow, and must agree to an undo."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from rulewright.problems import IllegalMove, RuleError
from rulewright.records import Record, RecordedStep
from rulewright.records.record import Json, PlayerNote
from rulewright.runtime import views
from rulewright.runtime.interface import engine_of, find_move, slots_of, why_not
from rulewright.runtime.state import State
from rulewright.session.decision import Decision, reason_with_values
from rulewright.session.events import events_of
from rulewright.session.seats import BotTurn
from rulewright.session.session import Session, StaleRevision
from rulewright.session.together import answers_given, open_decisions


class NotAsked(IllegalMove):
    """A move from a seat that has no decision open."""


@dataclass
class UndoRequest:
    """A seat's wish to take back its last move, and the people who have yet to agree."""

    seat: int
    waiting_for: list[int]


class RemotePlay:
    """A session as separate screens play it. Use it from one thread at a time.

    A seat that answers before the rules ask it gives an *early answer*, which is saved and then made in its turn. It
    makes a revision too, so these revisions run ahead of the session's.
    """

    def __init__(self, session: Session, record: Record | None = None) -> None:
        """`record` is what the session was resumed from."""
        self.session = session
        self.notes = list(record.notes) if record else []
        self.undo_request: UndoRequest | None = None
        self._early = dict(record.early) if record else {}
        self._early_changes = record.early_changes if record else 0
        self._decisions: dict[int, State] = {}
        self._logs: dict[int, tuple[int, list[list[str]]]] = {}  # by viewer: a revision, and each step's lines
        self._asked_in, self._asked_at = 0, 0.0  # the revision and the time at which those were opened
        self._open(afresh=True)

    @property
    def revision(self) -> int:
        return self.session.revision + self._early_changes

    @property
    def thinking(self) -> list[int]:
        """The seats that may move now."""
        return [seat for seat in self._decisions if seat not in self._early]

    # What a seat may know. With None for a seat, it is what an onlooker may know.

    def scene_json(self, seat: int | None) -> Json:
        scene = self.session.scene_json(seat, self._state_for(seat))
        if seat not in self.thinking:
            scene |= {"decision": None, "prompt": ""}
        early = self._early.get(seat or 0)
        return scene | {"revision": self.revision, "thinking": self.thinking, "chosen": early and early.text}

    def past_json(self, seat: int | None, at: int) -> Json:
        """The table after so many steps."""
        if not 0 <= at < len(self.session.match.states):
            raise IllegalMove("The game has no such move.")
        scene = self.session.scene_json(seat, self.session.match.states[at])
        return scene | {"revision": self.revision, "decision": None, "prompt": "", "thinking": [], "chosen": None}

    def state_json(self, seat: int | None) -> Json:
        """For a program: the view, the moves' texts and the lines of the log."""
        state, viewer = self._state_for(seat), self.session.viewer(seat)
        try:
            view = views.view(engine_of(state), slots_of(state), viewer)
        except RuleError as fault:
            raise self.session.readable(fault, seat) from None
        moves = [str(move) for move in state.moves()] if seat in self.thinking else []
        return {"revision": self.revision, "view": view, "moves": moves, "log": self._log_for(viewer)}

    def _log_for(self, viewer: int) -> list[str]:
        """A program is sent the whole log each time, so only what has changed is worded."""
        match = self.session.match
        revision, by_step = self._logs.get(viewer, (-1, []))
        by_step = by_step[: match.first_change_since(revision)]
        for at in range(len(by_step), len(match.states)):
            by_step.append([event.text for event in events_of(match, viewer, at, at + 1)])
        self._logs[viewer] = match.revision, by_step
        return list(chain.from_iterable(by_step))

    def barred_json(self, seat: int) -> list[Json]:
        """Why each of the decision's barred actions is. That is slow to work out, and seldom read."""
        decision = Decision(self._decision_of(seat), self.revision, partial(self.session.readable, seat=seat))
        return [{"action": name, "reason": reason} for name, reason in decision.barred_actions().items()]

    def why_not(self, seat: int, begun: Sequence[str]) -> str | None:
        """The reason of the first requirement that one of these starts of a move fails."""
        moves = self._decision_of(seat).moves()
        for text in begun:
            with suppress(RuleError):  # nobody's move depends on the reason, so a fault in it needn't be told
                if (refusal := why_not(moves, text)).requirement:
                    return reason_with_values(refusal)
        return None

    def _state_for(self, seat: int | None) -> State:
        return self._decisions[seat] if seat and seat in self.thinking else self.session.state

    def _decision_of(self, seat: int) -> State:
        if seat not in self.thinking:
            raise NotAsked("The game is over." if self.session.state.over else "It is not your decision.")
        return self._decisions[seat]

    # Moves

    def play(self, seat: int, text: str, revision: int) -> None:
        """Like `Session.play`. While several choose together, any revision since they were asked will do."""
        if not self._asked_in <= revision <= self.revision:
            raise StaleRevision("The game has moved on since then. Look at it again.")
        state = self._decision_of(seat)
        move, seconds = find_move(state, text), round(time.monotonic() - self._asked_at, 1)
        if seat == self.session.state.seat:
            self._make(move, seconds)
        else:
            self._keep_early(seat, RecordedStep(seat, str(state.moves()[move]), seconds=seconds))
        if seat in self.session.humans:
            self.undo_request = None
        self.make_early_answers()

    def make_early_answers(self) -> None:
        """Those whose turn has come. Call it after resuming too, as a kill may have come just before one."""
        while (seat := self.session.state.seat) and (answer := self._early.get(seat)):
            try:
                self._make(find_move(self.session.state, answer.text), answer.seconds)
            except (IllegalMove, RuleError):
                if seat in self._early:  # it wasn't made, so the seat is asked again
                    self._keep_early(seat, None)
                raise

    def bot_turn(self, seat: int) -> BotTurn:
        """The seat's open decision, for its bot or for a hint."""
        return replace(self.session.bot_turn(self._decision_of(seat)), revision=self.revision)

    def _make(self, move: int, seconds: float | None) -> None:
        session, seat, revision = self.session, self.session.state.seat, self.session.revision
        assert seat
        try:
            session.play(seat, move, revision, seconds)
        finally:
            if session.revision != revision:  # one that breaks an invariant is made all the same
                self._early.pop(seat, None)
                self._open(afresh=not answers_given(session.state))

    def _keep_early(self, seat: int, answer: RecordedStep | None) -> None:
        entry = {"early": answer.text, "seconds": answer.seconds} if answer else {"early": None}
        self.session.match.write(entry | {"by": seat})
        self._early_changes += 1
        if answer:
            self._early[seat] = answer
        else:
            del self._early[seat]
            self._asked_in = self.revision  # or the answer, sent twice, would be given again

    def _open(self, afresh: bool) -> None:
        self._decisions = open_decisions(self.session.state)
        if afresh:
            self._asked_in, self._asked_at = self.revision, time.monotonic()

    def start_afresh(self) -> None:
        """After the session's past has been changed, all that answered the old game is void."""
        self._early.clear()
        self.undo_request = None
        self._open(afresh=True)

    # Undo by consent. Bots always agree.

    def can_undo(self, seat: int) -> bool:
        has_moved = seat in self._early or any(step.seat == seat for step in reversed(self.session.match.steps))
        return has_moved and not self.session.state.over

    def ask_to_undo(self, seat: int, revision: int) -> None:
        """An early answer has had no effect yet, and needs nobody's consent."""
        if revision != self.revision:
            raise StaleRevision("The game has moved on since then. Look at it again.")
        if not self.can_undo(seat):
            raise IllegalMove("There is no move of yours to take back.")
        if seat in self._early:
            self._keep_early(seat, None)
            return
        self.undo_request = UndoRequest(seat, list(self.session.humans))
        self.answer_undo(seat, agrees=True)

    def answer_undo(self, seat: int, agrees: bool) -> None:
        """One no ends the request, and so does a person's move. The record notes whether the undo was a peek."""
        if not (request := self.undo_request):
            raise IllegalMove("Nobody is asking to take a move back.")
        if not agrees:
            self.undo_request = None
        elif request.waiting_for == [seat]:
            self.session.undo(self.session.revision, may_peek=True, seat=request.seat)
            self.start_afresh()
        elif seat in request.waiting_for:
            request.waiting_for.remove(seat)

    def add_note(self, seat: int, text: str, rating: int | None = None) -> None:
        note = PlayerNote(seat, len(self.session.match.steps), text, rating)
        self.session.match.write(note.as_json())
        self.notes.append(note)
