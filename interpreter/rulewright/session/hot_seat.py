"""People who share one screen: whose view it has, and when it must be covered for the next of them."""

from __future__ import annotations

import time

from rulewright.language import slots
from rulewright.problems import IllegalMove, RuleError
from rulewright.records.record import PlayerNote
from rulewright.runtime.faults import concealed
from rulewright.runtime.interface import checked_of, engine_of, slots_of
from rulewright.runtime.secrecy import has_private_secrets
from rulewright.runtime.wording import HIDDEN
from rulewright.session.debugger import prompt_at
from rulewright.session.decision import Decision
from rulewright.session.events import LogEvent, events_of, sees_everything
from rulewright.session.hints import RatedMove
from rulewright.session.scene import Scene
from rulewright.session.seats import HUMAN, BotTurn
from rulewright.session.session import Session


class HotSeat:
    """A session as one shared screen shows it. A front end that gives each seat its own screen needs none."""

    def __init__(self, session: Session, keeps_time: bool = False) -> None:
        """With `keeps_time`, the saved game has how long each person's move took."""
        self.session, self._keeps_time = session, keeps_time
        self._asked_in, self._asked_at = -1, 0.0  # the revision of the last decision that was shown, and when
        self.at_keyboard = session.humans[0] if len(session.humans) == 1 else None
        self._for_next_person = ""

    # What the screen shows

    @property
    def viewer(self) -> int:
        """With only bots playing, there is nobody to keep a secret from."""
        table = checked_of(self.session.game).table
        if not self.session.humans or self._shows_all:
            return table.referee
        return table.onlooker if self.at_keyboard is None else self.at_keyboard - 1

    @property
    def _shows_all(self) -> bool:
        return bool(self.session.debugger and self.session.debugger.shows_all)

    def scene(self) -> Scene:
        state = self.session.state
        scene = Scene(state, self.viewer)
        if self._shows_all and state.seat in self.session.humans:
            scene.prompt = prompt_at(state)  # the referee's view has none
        return scene

    def decision(self) -> Decision:
        """The one that is open. Show it only once the keyboard has been passed to the seat that is asked."""
        if self._asked_in != self.session.revision:
            self._asked_in, self._asked_at = self.session.revision, time.monotonic()
        return Decision(self.session.state, self.session.revision, self.readable)

    def events(self, start: int = 0) -> list[LogEvent]:
        return events_of(self.session.match, self.viewer, start)

    def news_from(self) -> int:
        """The first moment that the person at the keyboard hasn't seen: the one after their last decision."""
        steps = self.session.match.steps
        own = (at + 1 for at in reversed(range(len(steps))) if steps[at].seat == self.at_keyboard)
        return next(own, 0) if self.at_keyboard else 0

    def name_of(self, seat: int) -> str:
        name = self.session.seats[seat - 1]
        if name == HUMAN:
            name = "you" if seat == self.at_keyboard else ""
        return f"Seat {seat} ({name})" if name else f"Seat {seat}"

    @property
    def hides_faults(self) -> bool:
        """A fault's values and chain are for a designer, unless there is no secret that they could tell."""
        session = self.session
        return not (session.debugger or session.trace or sees_everything(session.game, self.viewer))

    def readable(self, fault: RuleError) -> RuleError:
        """The fault as those at the screen may read it."""
        return concealed(fault) if self.hides_faults else fault

    # Passing the keyboard

    def needs_curtain(self) -> bool:
        """Hands the keyboard to the person who is asked, unless they must first take it from someone else."""
        state, humans = self.session.state, self.session.humans
        if state.over and len(humans) > 1:
            self.at_keyboard = None  # everyone looks at the result
        if state.seat not in humans or state.seat == self.at_keyboard:
            return False
        if not self._shows_all and self._has_secrets:
            self.at_keyboard = None
            return True
        self.lift_curtain()
        return False

    def lift_curtain(self) -> str:
        """Gives what the person who now has the keyboard must be told, if anything."""
        news, self._for_next_person, self.at_keyboard = self._for_next_person, "", self.session.state.seat
        return news

    @property
    def _has_secrets(self) -> bool:
        """Between the people. A position or a step by hand can show a piece to one of them in any game."""
        players = [seat - 1 for seat in self.session.humans]
        unknown = {slots_of(self.session.state)[slots.KNOWN][player].hidden for player in players}
        return len(unknown) > 1 or has_private_secrets(engine_of(self.session.game), players)

    # Requests

    def play(self, decision: Decision, move: int) -> None:
        """A person's move, as for `Session.play`."""
        seconds = round(time.monotonic() - self._asked_at, 1) if self._keeps_time else None
        self.session.play(decision.seat, move, decision.revision, seconds)

    def add_note(self, text: str) -> None:
        """It is from whoever has the keyboard or, when all are looking on, from the first person."""
        session = self.session
        seat = self.at_keyboard or next(iter(session.humans), 1)
        session.match.write(PlayerNote(seat, len(session.match.steps), text).as_json())

    def hint(self, turn: BotTurn) -> list[RatedMove]:
        """A move's id. A fault that only a bot meets, such as one in `standing`, must not end a person's game."""
        try:
            return turn.hint()
        except RuleError as error:
            raise IllegalMove(f"There is no hint, because a rule failed: {self.readable(error)}") from None

    def undo(self, may_peek: bool = False) -> str:
        """Says what was taken back. If that was another person's move, they are told too when their turn comes."""
        session = self.session
        step, is_peek = session.undo(session.revision, may_peek)
        # Another person's move may hold a secret, and so may a step by hand.
        is_own = step.seat in (self.at_keyboard, None)
        is_readable = step.seat or session.debugger or sees_everything(session.game, self.viewer)
        what = f"`{step.text if is_readable else HIDDEN}`" if is_own else f"Seat {step.seat}'s move"
        news = f"Took back {what}. The record notes the peek." if is_peek else f"Took back {what}."
        self._for_next_person = "" if is_own else news
        return news
