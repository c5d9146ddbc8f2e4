"""A game with its whole past. Every change goes to its file first, and takes effect only once it is there."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rulewright.language.chance import Script
from rulewright.model import ir
from rulewright.model.names import Scope
from rulewright.model.positions import Position
from rulewright.problems import IllegalMove, Problems, RuleError, RulesetError
from rulewright.records.history import History
from rulewright.records.reading import damaged
from rulewright.records.record import Json, Record, RecordedStep, Setup, script_of
from rulewright.records.saving import NotSaved, RecordFile, as_line
from rulewright.runtime.game import Game, Observer, build
from rulewright.runtime.interface import (
    checked_of,
    engine_of,
    find_move,
    in_edition,
    play_witnessed,
    run_steps,
    start_witnessed,
)
from rulewright.runtime.log import LogEntry
from rulewright.runtime.moves import Move
from rulewright.runtime.setting_aside import with_cards_for
from rulewright.runtime.state import State
from rulewright.source import check_schema, freeze, parse_text, thaw
from rulewright.source.decks import with_lists
from rulewright.source.formats import if_newer
from rulewright.source.nodes import Map


class Divergence(NamedTuple):
    """Where other rules can't follow a game: the number of steps that they did follow, and why not the next."""

    at: int
    reason: str


class Watcher(NamedTuple):
    """An observer of a match, such as a trace, and the kinds of probe that it is told of."""

    observer: Observer | None = None
    probes: frozenset[str] = frozenset()


UNWATCHED = Watcher()


class Match:
    """`states[n]` is the game after n steps. `revision` counts the changes, so an undo raises it as a move does."""

    def __init__(self, game: Game, setup: Setup, script: Script | None = None, watcher: Watcher = UNWATCHED) -> None:
        state, outcomes = start_witnessed(game, setup.seed, _position(game, setup.position), True, script, *watcher)
        self.game, self.setup = game, replace(setup, chance=outcomes.as_json())
        self.states = History(state)
        self.revision = 0
        self.made_in = [0]  # for each state, the revision that brought it
        self.file: RecordFile | None = None

    @classmethod
    def begin(
        cls,
        game: Game,
        seed: int | None = None,
        position: str | None = None,
        options: Mapping[str, object] | None = None,
        watcher: Watcher = UNWATCHED,
        script: Script | None = None,
    ) -> Match:
        """`position` is a name or a file. `options` are those that the game was loaded with."""
        text = None if position is None else engine_of(game).positions.load(position).span.file.text
        return cls(game, _setup(game, options, seed, text), script, watcher)

    @staticmethod
    def game_of(record: Record) -> Game:
        """The rules that the record carries."""
        problems, setup = Problems(), record.setup
        problems.explain(*if_newer(setup.release, "This saved game"))
        assembly = thaw(setup.frozen, problems)
        problems.raise_errors()
        options = {name: value for name, value in setup.options.items() if "." not in name}
        return build(assembly, problems, setup.players, options, setup.edition)

    @classmethod
    def of(cls, record: Record, game: Game | None = None, watcher: Watcher = UNWATCHED) -> Match:
        """Play a record through under its own rules. Raises RulesetError at a line that doesn't fit them."""
        game, span = game or cls.game_of(record), record.setup.span
        try:
            match = cls(game, record.setup, script_of(record.setup.chance), watcher)
            _check_chance(match.setup.chance, record.setup.chance)
            for step in record.steps:
                span = step.span
                _check_chance(match.repeat(step).chance, step.chance)
            match._start_at_revision(record.revision)
            return match
        except IllegalMove as error:
            reason = str(error)
        except RuleError as error:
            reason = error.problem.message
        except RulesetError as error:
            reason = error.problems[0].message
        problems = damaged(span, f"this line can't be played. {reason}").problems
        raise RulesetError([*problems, *if_newer(record.setup.release, "This saved game")])

    def under(
        self, game: Game, options: Mapping[str, object] | None = None, watcher: Watcher = UNWATCHED
    ) -> tuple[Match, Divergence | None]:
        """The same steps and, where it fits, the same chance under other rules, for as long as they allow."""
        game = in_edition(game, self.setup.edition)
        if self.setup.position is not None:
            game = with_cards_for(game, parse_text("the saved position", self.setup.position, Problems()))
        setup = _setup(game, options, self.setup.seed, self.setup.position)
        other = Match(game, setup, script_of(self.setup.chance, lenient=True), watcher)
        for at, step in enumerate(self.steps):
            try:
                other.repeat(step, lenient=True)
            except (IllegalMove, RuleError, RulesetError) as error:
                return other, Divergence(at, str(error))
        return other, None

    @property
    def state(self) -> State:
        return self.states.latest

    @property
    def steps(self) -> list[RecordedStep]:
        return self.states.steps

    def told(self, at: int) -> list[LogEntry]:
        """What the log gained on the way to `states[at]`."""
        return self.states.told(at)

    def first_change_since(self, revision: int) -> int:
        """How many of the states are as they were in that revision."""
        return bisect_right(self.made_in, revision) if revision <= self.revision else 0

    def up_to(self, at: int) -> Match:
        """Another match, with no file, which ends after that many steps."""
        other = copy(self)
        other.states, other.made_in, other.file = copy(self.states), self.made_in[: at + 1], None
        other.states.truncate(at)
        return other

    # Changes

    def play(self, move: Move | str, script: Script | None = None, seconds: float | None = None) -> RecordedStep:
        """If a rule fails, the match stays where it was, and the file notes the move so that it can be seen again."""
        state, seat = self.state.copy(), self.state.seat
        place = find_move(state, move)
        move = state.moves()[place]
        try:
            outcomes = play_witnessed(state, move, script)
        except RuleError as error:
            with suppress(NotSaved):
                self.write(RecordedStep(seat, str(move)).as_json() | {"failed": error.problem.message})
            raise
        return self._keep(RecordedStep(seat, str(move), outcomes.as_json(), seconds=seconds), place, state)

    def do(self, statement: str, script: Script | None = None) -> RecordedStep:
        """Run a step of the language, or a YAML list of them."""
        state, checked = self.state.copy(), checked_of(self.game)
        if state.over:
            raise IllegalMove("The game is over.")
        with checked.names.reporting_to(Problems()) as problems:
            node = parse_text("typed", statement, problems)
            problems.raise_errors()
            body = Map({"do": node}, node.span)
            check_schema(body, "position", problems)
            problems.raise_errors()
            steps = checked.checker.steps(body.list("do"), Scope())
        problems.raise_errors()
        return self._keep(RecordedStep(None, statement, run_steps(state, steps, script).as_json()), steps, state)

    def repeat(self, step: RecordedStep, lenient: bool = False) -> RecordedStep:
        script = script_of(step.chance, lenient)
        if step.seat is None:
            return self.do(step.text, script)
        if not self.state.over and step.seat != self.state.seat:
            raise IllegalMove(f"It is Seat {self.state.seat}'s decision, not Seat {step.seat}'s.")
        return self.play(step.text, script, step.seconds)

    def undo(self, to: int, peek: bool) -> None:
        self.write({"undo": len(self.steps) - to, "peek": peek})
        self.states.truncate(to)
        del self.made_in[to + 1 :]
        self.revision += 1

    def take_over(self, old: Match) -> None:
        """Go on in the file of the match that this one was made from by `under`."""
        old.write({"reload": self.setup.as_json(), "steps": [step.as_json() for step in self.steps]})
        self.file = old.file
        self._start_at_revision(old.revision + 1)

    def save_to(self, path: Path, seats: Sequence[str]) -> None:
        """Go on in a new file. It gets all that the old one holds, undos included."""
        self.file = RecordFile.create(path, self.file.lines if self.file else self.lines(seats))

    def lines(self, seats: Sequence[str]) -> list[str]:
        """Those of a record of the steps that stand."""
        header = {"rulewright_record": int(self.setup.edition), "game": self.game.id, "seats": list(seats)}
        header |= self.setup.as_json()
        entries = ({"n": n} | step.as_json() for n, step in enumerate(self.steps, 1))
        return [as_line(entry) for entry in (header, *entries)]

    def write(self, entry: Json) -> None:
        if self.file:
            self.file.append(entry)

    def _keep(self, step: RecordedStep, made: int | ir.Steps, state: State) -> RecordedStep:
        self.write(step.as_json())
        self.states.append(step, made, state)
        self.revision += 1
        self.made_in.append(self.revision)
        return step

    def _start_at_revision(self, revision: int) -> None:
        """What earlier revisions held is not known, so every state counts as new."""
        self.revision, self.made_in = revision, [revision] * len(self.states)


def _check_chance(used: Json, written: Json) -> None:
    if used != written:
        raise IllegalMove("The chance on this line is not what the rules call for.")


def _setup(game: Game, options: Mapping[str, object] | None, seed: int | None, position: str | None) -> Setup:
    checked = checked_of(game)
    settings = {**checked.settings, **(options or {})}
    assembly = checked.assembly
    if decks := checked.ruleset.decks:  # a ready deck may be edited, and a player's file holds their name and notes
        assembly = with_lists(assembly, [(deck.name, deck.cards) for deck in decks.seated])
    return Setup(freeze(assembly), game.players, settings, seed, position, edition=checked.edition)


def _position(game: Game, text: str | None) -> Position | None:
    if text is None:
        return None
    problems = Problems()
    node = parse_text("the saved position", text, problems)
    problems.raise_errors()
    check_schema(node, "position", problems)
    return engine_of(game).positions.read(node, problems)
