"""The way from a public Game, State or Move to the parts behind it, for the library's own tools and front ends.

These are functions, and not methods, so that the public classes hold only what docs/python.md promises.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.language.chance import Outcomes, Script
from rulewright.language.editions import Edition
from rulewright.language.slots import Slots
from rulewright.model import ir
from rulewright.model.positions import Position
from rulewright.problems import Problems
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.compiled import CompiledGame, Probes
from rulewright.runtime.engine import Engine
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.forward_model import ForwardModel
from rulewright.runtime.game import Game, Observer, build
from rulewright.runtime.moves import Move, Moves
from rulewright.runtime.naming import Naming
from rulewright.runtime.refusals import Refusal
from rulewright.runtime.state import State
from rulewright.source.decks import GivenDeck, bring

# The parts of a game


def engine_of(owner: Game | State | Moves) -> Engine:
    return owner._engine


def checked_of(owner: Game | State | Moves) -> CheckedGame:
    return owner._engine.checked


def compiled_of(owner: Game | State | Moves) -> CompiledGame:
    return owner._engine.compiled


def evaluator_of(owner: Game | State | Moves) -> Evaluator:
    return owner._engine.evaluator


def in_edition(game: Game, edition: Edition) -> Game:
    """The same rules with the meaning that they have in that edition."""
    checked = checked_of(game)
    if checked.edition == edition:
        return game
    return build(checked.assembly, Problems(), game.players, checked.settings, edition)


def with_decks(game: Game, decks: Sequence[GivenDeck]) -> Game:
    """The same rules and table, with other decks."""
    checked, problems = checked_of(game), Problems()
    return build(bring(checked.assembly, decks, problems), problems, game.players, checked.settings, checked.edition)


# Looking at a state


def slots_of(state: State) -> Slots:
    """The true table, secrets and all. Copies of the state share the list, so copy it to change it."""
    return state._slots


def forward_model_of(state: State) -> ForwardModel:
    """The one that the state plays with, which has the probes that it was started with."""
    return state._model


def naming_of(moves: Moves) -> Naming:
    """The moves' texts, and the values that each names."""
    return moves._naming


def index_of(move: Move) -> int:
    """Where a move stands in the list that it came from."""
    return move._at


def find_move(state: State, move: Move | str, prefixes: bool = False) -> int:
    """Where a move or its text stands in this state's list, or IllegalMove. `prefixes` lets words be cut short."""
    return state._find(move, prefixes)


def why_not(moves: Moves, text: str) -> Refusal:
    """For a text that is none of the moves. An action's bare name asks why it has none."""
    return moves._engine.refusals.why_not(moves._naming, text)


def check_invariants(state: State) -> None:
    """Raise RuleError if one is broken."""
    state._engine.invariants.check(state._slots)


# Playing with an observer or a script


def start_unwitnessed(
    game: Game, seed: int | None, observer: Observer | None = None, probes: Probes = frozenset()
) -> State:
    """Start from the beginning, working out no knowledge until someone asks for it."""
    return game._start_unwitnessed(seed, observer, probes)


def start_witnessed(
    game: Game,
    seed: int | None = None,
    position: Position | None = None,
    log: bool = False,
    script: Script | None = None,
    observer: Observer | None = None,
    probes: Probes = frozenset(),
) -> tuple[State, Outcomes]:
    """Start, and return what chance gave too. The observer is told of probes in copies of the state as well."""
    return game._start(seed, position, log, script, observer, probes)


def play_witnessed(state: State, move: Move | str, script: Script | None = None) -> Outcomes:
    """Make a move with chance fed from a script, and return what chance gave."""
    return state._play_witnessed(move, script)


def run_steps(state: State, steps: ir.Steps, script: Script | None = None) -> Outcomes:
    """Change the table from outside the flow. If that fails, or leaves no legal move, nothing changes."""
    return state._run_steps(steps, script)
