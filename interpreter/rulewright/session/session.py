"""People and bots round one match: whose eyes the screen has, and what they may do besides moving."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rulewright.bots import bot_names, make_bot
from rulewright.language import slots
from rulewright.problems import IllegalMove, RuleError, refuse, suggest
from rulewright.records import Match
from rulewright.records.match import UNWATCHED
from rulewright.records.peeking import peek_in
from rulewright.runtime.faults import concealed
from rulewright.runtime.game import Game
from rulewright.runtime.interface import check_invariants, checked_of, engine_of, slots_of
from rulewright.runtime.moves import Move
from rulewright.runtime.secrecy import has_private_secrets, hides_anything
from rulewright.runtime.state import State
from rulewright.runtime.wording import HIDDEN
from rulewright.session.debugger import Debugger, RuleTrace, prompt_at
from rulewright.session.scene import Scene

HUMAN = "human"
DEFAULT_BOT = "mcts"


class LogEvent(NamedTuple):
    """A line of the log."""

    kind: str
    text: str
    at: int  # the number of steps made when it was told
    seat: int | None  # who made the move


class Peek(IllegalMove):
    """An undo that must be asked for by name."""


def told(match: Match, viewer: int, start: int = 0, stop: int | None = None) -> list[LogEvent]:
    """What the viewer was told on the way to each of `states[start:stop]`."""
    lines = []
    for at in range(len(match.states))[start:stop]:
        if at and match.steps[at - 1].seat is None:
            lines.append(LogEvent("bench", f"By hand: {step_by_hand(match, at - 1, viewer)}", at, None))
        for kind, texts, player in match.told(at):
            if (text := texts[viewer]) is not None:
                lines.append(LogEvent(kind, text, at, None if player is None else player + 1))
    return lines


def sees_everything(game: Game, viewer: int) -> bool:
    return viewer == checked_of(game).table.referee or not hides_anything(engine_of(game))


def step_by_hand(match: Match, at: int, viewer: int) -> str:
    """Its text may name any secret."""
    return match.steps[at].text if sees_everything(match.game, viewer) else HIDDEN


def broken_invariant(state: State) -> RuleError | None:
    """Invariants hold at decisions, so a game that is over breaks none."""
    try:
        if not state.over:
            check_invariants(state)
    except RuleError as fault:
        return fault
    return None


def _check_seats(seats: Sequence[str], game: Game) -> None:
    """A wrong name is refused now, and not at its first turn."""
    known = [HUMAN, *bot_names(game)]
    for name in seats:
        if name not in known and not name.startswith("mcts:"):
            message = f"`{name}` can't take a seat."
            refuse("bad-setting", message, suggest(name, known))
        if name != HUMAN:
            make_bot(name, game)


class Session:
    def __init__(
        self, match: Match, seats: Sequence[str], debugger: Debugger | None = None, trace: RuleTrace | None = None
    ) -> None:
        self.match, self.seats, self.debugger, self.trace = match, list(seats), debugger, trace
        self.humans = [seat for seat, name in enumerate(seats, 1) if name == HUMAN]
        self.at_keyboard = self.humans[0] if len(self.humans) == 1 else None
        self._for_next_person = ""
        self.has_failed_move = False
        _check_seats(seats, match.game)

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def path(self) -> Path | None:
        return self.match.file.path if self.match.file else None

    @property
    def is_bots_move(self) -> bool:
        return not self.state.over and self.state.seat not in self.humans

    @property
    def viewer(self) -> int:
        """With only bots playing, there is nobody to keep a secret from."""
        table = checked_of(self.match.game).table
        if not self.humans or (self.debugger and self.debugger.shows_all):
            return table.referee
        return table.onlooker if self.at_keyboard is None else self.at_keyboard - 1

    @property
    def hides_faults(self) -> bool:
        """A fault's values and chain are for a designer, unless there is no secret that they could tell."""
        return not (self.debugger or self.trace or sees_everything(self.match.game, self.viewer))

    def readable(self, fault: RuleError) -> RuleError:
        """The fault as those at the table may read it."""
        return concealed(fault) if self.hides_faults else fault

    def scene(self) -> Scene:
        scene = Scene(self.state, self.viewer)
        if self.debugger and self.debugger.shows_all and self.state.seat in self.humans:
            scene.prompt = prompt_at(self.state)  # the referee's view has none
        return scene

    def name_of(self, seat: int) -> str:
        name = self.seats[seat - 1]
        if name == HUMAN:
            name = "you" if seat == self.at_keyboard else ""
        return f"Seat {seat} ({name})" if name else f"Seat {seat}"

    def news_from(self) -> int:
        """The first moment that the person at the keyboard hasn't seen: the one after their last decision."""
        steps = self.match.steps
        own = (at + 1 for at in reversed(range(len(steps))) if steps[at].seat == self.at_keyboard)
        return next(own, 0) if self.at_keyboard else 0

    def play(self, move: Move) -> None:
        """Raises RuleError if a rule fails, and then nothing changes; or, once it is made, if it broke an invariant.

        Only the move that breaks one is blamed, so a game that is resumed can go on.
        """
        before = self.state
        try:
            self.match.play(move)
            if (fault := broken_invariant(self.state)) and not broken_invariant(before):
                raise fault
        except RuleError:
            self.has_failed_move = True
            raise

    # Passing the keyboard

    def needs_curtain(self) -> bool:
        """Hands the keyboard to the person who is asked, unless they must first take it from someone else."""
        if self.state.over and len(self.humans) > 1:
            self.at_keyboard = None  # everyone looks at the result
        if self.state.seat not in self.humans or self.state.seat == self.at_keyboard:
            return False
        if self.viewer != checked_of(self.match.game).table.referee and self._has_secrets:
            self.at_keyboard = None
            return True
        self.lift_curtain()
        return False

    def lift_curtain(self) -> str:
        """Gives what the person who now has the keyboard must be told, if anything."""
        news, self._for_next_person, self.at_keyboard = self._for_next_person, "", self.state.seat
        return news

    @property
    def _has_secrets(self) -> bool:
        """Between the people. A position or a step by hand can show a piece to one of them in any game."""
        players = [seat - 1 for seat in self.humans]
        unknown = {slots_of(self.state)[slots.KNOWN][player].hidden for player in players}
        return len(unknown) > 1 or has_private_secrets(engine_of(self.match.game), players)

    # Bots

    def thought(self, state: State) -> Move:
        """The move of the seat's bot, or for a person the usual bot's. It changes nothing, so any thread may ask.

        Each decision has a seed of its own, so a game that is resumed goes on as it would have.
        """
        assert state.seat
        name, seed = self.seats[state.seat - 1], self.match.setup.seed
        seed = None if seed is None else seed * 1_000_003 + slots_of(state)[slots.DECISIONS]
        return make_bot(DEFAULT_BOT if name == HUMAN else name, self.match.game, seed).choose(state.copy())

    def hint(self, state: State) -> Move:
        """A fault that only a bot meets, such as one in `standing`, must not end a person's game."""
        try:
            return self.thought(state)
        except RuleError as error:
            raise IllegalMove(f"There is no hint, because a rule failed: {self.readable(error)}") from None

    # Changing the past

    def undo(self, may_peek: bool = False) -> str:
        """Goes back to the last decision that a person made, and says what was taken back."""
        steps = self.match.steps
        to = next((at for at in reversed(range(len(steps))) if steps[at].seat in (*self.humans, None)), None)
        if to is None:
            raise IllegalMove("There is no move of yours to take back.")
        peek = peek_in(self.match, to, self.humans)
        if peek and not may_peek:
            raise Peek(f"Taking that back is a peek, since {peek}.")
        step = steps[to]
        text = step.text if step.seat or self.debugger else step_by_hand(self.match, to, self.viewer)
        self.match.undo(to, bool(peek))
        # Another person's move may hold a secret.
        is_own = step.seat in (self.at_keyboard, None)
        what = f"`{text}`" if is_own else f"Seat {step.seat}'s move"
        news = f"Took back {what}. The record notes the peek." if peek else f"Took back {what}."
        self._for_next_person = "" if is_own else news
        return news

    def reload(self, may_cut: bool = False) -> str:
        """Plays the game so far again under the rules as they now stand. On any error, nothing changes."""
        assert self.debugger
        old, source = self.match, self.debugger.source
        game = source.load()
        if game.players != old.game.players:
            raise IllegalMove(f"The edited rules are for {game.players} seats, and this game has {old.game.players}.")
        trace = self.trace and RuleTrace(game)
        new, divergence = old.under(game, source.options, trace.watcher if trace else UNWATCHED)
        if divergence and not may_cut:
            raise IllegalMove(
                f"The edited rules can't follow step {divergence.at + 1}, `{old.steps[divergence.at].text}`: "
                f"{divergence.reason} Nothing has changed. `reload anyway` goes on from just before that step."
            )
        _check_seats(self.seats, game)  # a persona may have gone
        new.take_over(old)
        self.match, self.trace = new, trace
        if trace:
            trace.take()
        return f"Reloaded the rules, and kept {len(new.steps)} of the {len(old.steps)} steps so far."
