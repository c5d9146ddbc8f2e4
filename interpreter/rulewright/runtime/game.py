"""A loaded ruleset, from which games are started."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rulewright.compiler.lowered import SEEKING, Probe
from rulewright.language import chance, slots
from rulewright.language.chance import Outcomes, Script
from rulewright.language.editions import LATEST, Edition
from rulewright.language.slots import Slots
from rulewright.model.positions import Position, read_position
from rulewright.model.rule_lints import warn_of_clashes
from rulewright.problems import Problem, Problems, RulesetError, refuse, suggest
from rulewright.runtime.engine import Engine
from rulewright.runtime.setup import arrange
from rulewright.runtime.state import State
from rulewright.source import Assembly, assemble, check_schema, read_documents
from rulewright.source.nodes import Node, as_map
from rulewright.source.settings import as_yaml, overlaps

PathLike = str | os.PathLike[str]
Observer = Callable[[Slots, Probe, Any], None]


class Game:
    """A ruleset with its house rules, options and number of players settled."""

    def __init__(self, engine: Engine, warnings: Sequence[Problem] = ()) -> None:
        self._engine = engine
        self._positions: dict[PathLike, Position] = {}
        self.warnings = list(warnings)
        self.id, self.name, self.version = engine.ruleset.id, engine.ruleset.name, engine.ruleset.version
        self.players = engine.ruleset.seats

    def start(self, seed: int | None = None, position: PathLike | None = None, log: bool = False) -> State:
        """A new game. `position` is a file, or the name of one in the ruleset's `positions` folder."""
        if position is not None or log:
            return self._start(seed, None if position is None else self._position(position), log)[0]
        return self._start_unwitnessed(seed)

    def __repr__(self) -> str:
        return f"<Game {self.id} {self.version} for {self.players}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._engine, self.warnings)

    # The rest is for the package's own tools, and may change.

    def _start_unwitnessed(
        self, seed: int | None, observer: Observer | None = None, probes: frozenset[str] = frozenset()
    ) -> State:
        """Start from the beginning, working out no knowledge until someone asks for it."""
        engine = self._engine
        s = engine.opening[:]
        s[slots.CHANCE], s[slots.OBSERVER] = chance.seeded(seed), observer
        s[slots.TRAIL] = None, s[:]
        program = engine.compiler.program(probes)
        engine.run(s, None, program)
        return State(engine, s, program)

    def _start(
        self,
        seed: int | None = None,
        position: Position | None = None,
        log: bool = False,
        script: Script | None = None,
        observer: Observer | None = None,
        probes: frozenset[str] = frozenset(),
    ) -> tuple[State, Outcomes]:
        """Start with a witness. The observer is told of each probe of the given kinds, in copies of the state too."""
        engine = self._engine
        s = engine.opening[:]
        s[slots.CHANCE], s[slots.LOG], s[slots.OBSERVER] = chance.seeded(seed), () if log else None, observer
        program = engine.compiler.program(probes | {SEEKING} if position else probes)
        outcomes = arrange(engine, s, position, script, probes) if position else Outcomes()
        if s[slots.RESULT] is None:
            for kind, more in vars(engine.run_witnessed(s, None, program, script)).items():
                vars(outcomes)[kind] += more
        s[slots.SEEK] = 0
        # A game that is told keeps the slightly slower program, which saves compiling another.
        return State(engine, s, program if log else engine.compiler.program(probes)), outcomes

    def _in_edition(self, edition: Edition) -> Game:
        """The same rules with the meaning that they have in that edition."""
        engine = self._engine
        return (
            self
            if engine.edition == edition
            else build(engine.assembly, Problems(), self.players, engine.settings, edition)
        )

    def _position(self, name: PathLike) -> Position:
        if name not in self._positions:
            problems = Problems()
            documents = read_documents(self._position_file(name), problems)
            for extra in documents[1:]:
                problems.error(extra.span, "several-documents", "A position is one document.", "Remove this one.")
            problems.raise_errors()
            check_schema(documents[0], "position", problems)
            self._positions[name] = self._read_position(documents[0], problems)
        return self._positions[name]

    def _read_position(self, node: Node, problems: Problems) -> Position:
        with self._engine.names.reporting_to(problems):
            position = read_position(self._engine.checker, as_map(node))
        problems.raise_errors()
        return position

    def _position_files(self) -> dict[str, Path]:
        folders = [layer.folder for layer in self._engine.assembly.layers if layer.folder]
        return {path.stem: path for folder in folders for path in yaml_files(folder, "positions")}

    def _position_file(self, name: PathLike) -> Path:
        shipped = self._position_files()
        if os.fspath(name) in shipped or os.path.isfile(name):
            return shipped.get(os.fspath(name), Path(name))
        hint = suggest(os.fspath(name), shipped) or "This game comes with none. Give the path of a position file."
        refuse("not-found", f"There is no position `{os.fspath(name)}`.", hint)


def yaml_files(folder: Path, name: str) -> list[Path]:
    """The YAML files under one of a ruleset's folders, but no hidden ones, and none that a link leads outside it."""
    found = (path for path in (folder / name).rglob("[!.]*") if path.suffix.lower() in (".yaml", ".yml"))
    return sorted(path for path in found if path.is_file() and path.resolve().is_relative_to(folder.resolve()))


def load(
    ruleset: PathLike,
    house_rules: Sequence[PathLike] = (),
    options: Mapping[str, object] | None = None,
    players: int | None = None,
) -> Game:
    """Read and check a ruleset: an id, a folder or a file. A key of `options` may also be a dotted path."""
    problems = Problems()
    for overlap in overlaps((options or {}).items()):
        problems.add(overlap.as_problem())
    paths = {key: as_yaml(value) for key, value in (options or {}).items() if "." in key}
    laid_on = [house_rules] if isinstance(house_rules, str | os.PathLike) else house_rules or ()
    assembly = assemble(ruleset, problems, laid_on, paths)
    return build(assembly, problems, players, {key: value for key, value in (options or {}).items() if "." not in key})


def build(
    assembly: Assembly,
    problems: Problems,
    players: int | None,
    options: Mapping[str, object],
    edition: Edition = LATEST,
) -> Game:
    """The game for rules that have been read already."""
    engine = Engine(assembly, problems, players, options, edition)
    try:
        engine.opening  # noqa: B018 - laying the table out finds what else is wrong with it
    except RulesetError as error:
        raise RulesetError([*problems.in_order(), *error.problems]) from None
    warn_of_clashes(engine.ruleset, assembly, problems)
    return Game(engine, problems.in_order())
