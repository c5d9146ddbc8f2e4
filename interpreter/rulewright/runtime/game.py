"""A loaded ruleset, from which games are started."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Protocol

from rulewright.compiler.lowered import SEEKING, Probe
from rulewright.language import chance, slots
from rulewright.language.chance import Outcomes, Script
from rulewright.language.editions import LATEST, Edition
from rulewright.language.slots import Slots
from rulewright.model.picture_lints import check_pictures
from rulewright.model.positions import Position
from rulewright.model.rule_lints import warn_of_clashes
from rulewright.problems import Problem, Problems, RulesetError
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.compiled import Probes
from rulewright.runtime.engine import Engine
from rulewright.runtime.moves import Move
from rulewright.runtime.positions import PathLike
from rulewright.runtime.setup import arrange
from rulewright.runtime.state import State
from rulewright.source import Assembly, assemble
from rulewright.source.changed_bases import changed_bases
from rulewright.source.decks import GivenDeck, bring
from rulewright.source.former_names import FilesRead, Respelling, former_names
from rulewright.source.settings import as_yaml, overlaps

Observer = Callable[[Slots, Probe, Any], None]


class MoveMaker(Protocol):
    """What the public interface has of a bot."""

    def choose(self, state: State) -> Move:
        """One of `state.moves()`, by what the seat that is asked may know. The state is left as it was."""


class Game:
    """A ruleset with its house rules, options and number of players settled."""

    # Bots are built on this package, so the top of the library says where they come from.
    _make_bot: ClassVar[Callable[[Game, str, int | None], MoveMaker]]

    def __init__(self, engine: Engine, warnings: Sequence[Problem] = ()) -> None:
        self._engine = engine
        self.warnings = list(warnings)
        ruleset = engine.checked.ruleset
        self.id, self.name, self.version, self.players = ruleset.id, ruleset.name, ruleset.version, ruleset.seats

    def start(self, seed: int | None = None, position: PathLike | None = None, log: bool = False) -> State:
        """A new game. `position` is a file, or the name of one in the ruleset's `positions` folder."""
        if position is not None or log:
            return self._start(seed, None if position is None else self._engine.positions.load(position), log)[0]
        return self._start_unwitnessed(seed)

    def bot(self, name: str = "mcts", seed: int | None = None) -> MoveMaker:
        """A bot, by any name that `--seats` takes. The same seed gives the same choices."""
        return self._make_bot(name, seed)

    def __repr__(self) -> str:
        return f"<Game {self.id} {self.version} for {self.players}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._engine, self.warnings)

    # The library's own tools reach the rest through interface.py.

    def _start_unwitnessed(
        self, seed: int | None, observer: Observer | None = None, probes: Probes = frozenset()
    ) -> State:
        """Start from the beginning, working out no knowledge until someone asks for it."""
        model = self._engine.forward_model(probes)
        s = model.opening(chance.seeded(seed))
        s[slots.OBSERVER] = observer
        s[slots.TRAIL] = None, s[:]
        model.apply(s, None)
        return State(self._engine, s, model)

    def _start(
        self,
        seed: int | None = None,
        position: Position | None = None,
        log: bool = False,
        script: Script | None = None,
        observer: Observer | None = None,
        probes: Probes = frozenset(),
    ) -> tuple[State, Outcomes]:
        """Start with a witness. The observer is told of each probe of the given kinds, in copies of the state too."""
        engine = self._engine
        model = engine.forward_model(probes | {SEEKING} if position else probes)
        s = model.opening(chance.seeded(seed))
        s[slots.LOG], s[slots.OBSERVER] = () if log else None, observer
        outcomes = arrange(engine.checked, engine.witnessed, s, position, script, probes) if position else Outcomes()
        if s[slots.RESULT] is None:
            for kind, more in vars(engine.witnessed.apply(s, None, model, script)).items():
                vars(outcomes)[kind] += more
        s[slots.SEEK] = 0
        # A game that is told keeps the slightly slower program, which saves compiling another.
        return State(engine, s, model if log else engine.forward_model(probes)), outcomes


def load(
    ruleset: PathLike,
    house_rules: Sequence[PathLike] = (),
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    *,
    prefer: Sequence[PathLike] = (),
    decks: GivenDeck | Sequence[GivenDeck] | None = None,
) -> Game:
    """Read and check a ruleset: an id, a folder or a file. A key of `options` may also be a dotted path.

    `prefer` names the house rules that win where two clash. `decks` has one for each seat, or one for all: a ready
    deck's name, a file, counts by name, or a list of lines.
    """
    given = options or {}
    settings = {key: as_yaml(value) for key, value in given.items()}

    def attempt() -> FilesRead[Game]:
        problems = Problems()
        for overlap in overlaps(given.items()):
            problems.add(overlap.as_problem())
        assembly = assemble(ruleset, problems, _one_or_more(house_rules), settings, _one_or_more(prefer))
        former = former_names(assembly.document)
        try:
            by_name = {key: value for key, value in given.items() if "." not in key}
            game = build(bring(assembly, decks, problems), problems, players, by_name)
        except RulesetError as error:
            return FilesRead(None, [*error.problems, *changed_bases(assembly, error.problems)], former)
        return FilesRead(game, game.warnings, former)

    reading = Respelling().read(attempt)
    game = reading.or_raise()
    game.warnings = reading.problems
    return game


def _one_or_more(given: Sequence[PathLike] | PathLike | None) -> Sequence[PathLike]:
    return [given] if isinstance(given, str | os.PathLike) else given or ()


def build(
    assembly: Assembly,
    problems: Problems,
    players: int | None,
    options: Mapping[str, object],
    edition: Edition = LATEST,
) -> Game:
    """The game for rules that have been read already."""
    engine = Engine(CheckedGame(assembly, problems, players, options, edition))
    try:
        engine.opening  # noqa: B018 - laying the table out finds what else is wrong with it
    except RulesetError as error:
        raise RulesetError([*problems.in_order(), *error.problems]) from None
    warn_of_clashes(engine.checked.ruleset, assembly, problems)
    check_pictures(engine.checked.ruleset, assembly, problems)
    problems.raise_errors()
    return Game(engine, problems.in_order())
