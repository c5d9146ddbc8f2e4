"""Finds a ruleset's scenarios and runs them, each under the options that it asks for."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.problems import Problem, Problems, RuleError, RulesetError, Span
from rulewright.runtime.game import Game, Observer, PathLike, load, yaml_files
from rulewright.scenarios.playing import Mismatch, Playing
from rulewright.source import check_schema, read_documents
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map


@dataclass(frozen=True)
class Scenario:
    body: Map
    folder: Path  # of the ruleset or house rule that it belongs to

    @property
    def name(self) -> str:
        return self.body.text("name")

    @property
    def span(self) -> Span:
        return self.body.entries["name"].span

    @property
    def settings_span(self) -> Span:
        """The place for a problem with the game that it asks for."""
        return next((self.body.keys[key].span for key in ("options", "players", "with") if key in self.body), self.span)

    @property
    def covers(self) -> list[str]:
        return [rule.text for rule in self.body.scalars("covers")]


@dataclass(frozen=True)
class Verdict:
    scenario: Scenario
    problems: tuple[Problem, ...] = ()  # none if it passed
    fault: RuleError | None = None  # the rule that failed under it, if one did
    trace: tuple[str, ...] = ()


class Suite:
    """The scenarios of a ruleset, and of any house rules laid on it by the caller."""

    def __init__(
        self,
        ruleset: PathLike,
        house_rules: Sequence[PathLike] = (),
        options: Mapping[str, object] | None = None,
        players: int | None = None,
    ) -> None:
        """Raises RulesetError if the ruleset or a scenario file can't be read."""
        self.ruleset, self.house_rules = ruleset, [*house_rules]
        self.options, self.players = options or {}, players
        self.game = load(ruleset, house_rules, options, players)
        self._games: dict[str, Game] = {}
        layers = self.game._engine.assembly.layers
        self.first_layer = own = next(at for at, layer in enumerate(layers) if layer.id == self.game.id)
        problems = Problems()
        self.scenarios = [
            scenario for layer in layers[own:] if layer.folder for scenario in _read(layer.folder, problems)
        ]
        problems.raise_errors()
        self.warnings = problems.in_order()

    def game_for(self, scenario: Scenario) -> Game:
        body = scenario.body
        players = body.scalar("players")
        options = {key.text: _plain(node) for key, node in body.map("options").pairs()}
        laid_on = [_house_rule(name, scenario.folder) for name in body.scalars("with")]
        if not (players or options or laid_on):
            return self.game
        seats = players.number if players else self.players
        settings = [*self.house_rules, *laid_on], {**self.options, **options}, seats
        if repr(settings) not in self._games:
            self._games[repr(settings)] = load(self.ruleset, *settings)
        return self._games[repr(settings)]

    def run(
        self,
        scenario: Scenario,
        observer: Observer | None = None,
        probes: frozenset[str] = frozenset(),
        on_step: Callable[[str], None] = lambda _: None,
    ) -> Verdict:
        """`on_step` is told of each move and each `do`, just before it is made."""
        playing = Playing(scenario.body, on_step)
        try:
            playing.play(self.game_for(scenario), observer, probes)
        except Mismatch as mismatch:
            return Verdict(scenario, (Problem(playing.at, "scenario-failed", *mismatch.args),))
        except RuleError as fault:
            message = f"A rule failed here, at {fault.problem.span}: {fault.problem.message}"
            return Verdict(scenario, (Problem(playing.at, "scenario-failed", message, fault.problem.hint),), fault)
        except RulesetError as error:
            placed = (
                problem
                if problem.file
                else Problem(scenario.settings_span, "scenario-failed", problem.message, problem.hint)
                for problem in error.problems
                if problem.severity == "error"
            )
            return Verdict(scenario, tuple(placed))
        return Verdict(scenario)


def _read(folder: Path, problems: Problems) -> list[Scenario]:
    scenarios = []
    for path in yaml_files(folder, "tests"):
        for node in read_documents(path, problems):
            check_schema(node, "scenario", problems)
            scenarios.append(Scenario(as_map(node), folder))
    return scenarios


def _plain(node: Node) -> object:
    return [_plain(item) for item in node.items] if isinstance(node, Seq) else getattr(node, "text", "")


def _house_rule(name: Scalar, folder: Path) -> PathLike:
    """An id, or a path from the ruleset's folder that stays inside it."""
    if not any(mark in name.text for mark in "./\\:"):
        return name.text
    path = folder / name.text
    if not path.resolve().is_relative_to(folder.resolve()):
        message = f"`{name.text}` is outside the ruleset's folder."
        raise RulesetError([Problem(name.span, "outside-folder", message, "Name the house rule by its id.")])
    return path
