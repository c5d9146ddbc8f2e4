"""Finds a ruleset's scenarios and runs them, each under the options that it asks for."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile
from pathlib import Path

from rulewright.model.scenario_names import check_scenario, check_settings
from rulewright.problems import NOWHERE, Problem, Problems, RuleError, RulesetError, Span
from rulewright.runtime.game import Game, Observer, load
from rulewright.runtime.interface import checked_of
from rulewright.runtime.positions import PathLike, yaml_files
from rulewright.runtime.setting_aside import SharedGames
from rulewright.scenarios.runner import Mismatch, ScenarioRunner
from rulewright.source import check_schema, read_documents
from rulewright.source.deck_lists import folded
from rulewright.source.decks import GivenDeck
from rulewright.source.former_names import FilesRead, FormerNames, Respelling, former_names
from rulewright.source.nodes import Map, Node, Seq, as_map
from rulewright.source.settings import laid_over, overlaps, overridden
from rulewright.source.trees import plain

_SETTINGS = ("players", "options", "with", "prefer", "decks")


@dataclass(frozen=True)
class Scenario:
    """One document of a ruleset's `tests` folder."""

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
        return next(
            (self.body.keys[key].span for key in ("options", "players", "with", "decks") if key in self.body), self.span
        )

    @property
    def settings_key(self) -> str:
        """The same for scenarios that ask for the same game."""
        asked = {key: plain(self.body.entries[key]) for key in _SETTINGS if key in self.body}
        return repr((asked, self.folder if "with" in asked else None))

    @property
    def written(self) -> str:
        span = self.body.span
        return span.file.text[span.start : span.end]

    @property
    def options(self) -> dict[str, object]:
        return {key.text: _plain(node) for key, node in self.body.map("options").pairs()}

    @property
    def covers(self) -> list[str]:
        return [rule.text for rule in self.body.scalars("covers")]


@dataclass(frozen=True)
class ScenarioResult:
    """Whether a scenario passed, and if not, where and why."""

    scenario: Scenario
    problems: tuple[Problem, ...] = ()  # none if it passed
    fault: RuleError | None = None  # the rule that failed under it, if one did
    trace: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()  # of former names in the words that it looks for


class Suite:
    """The scenarios of a ruleset, and of any house rules laid on it by the caller."""

    def __init__(
        self,
        ruleset: PathLike,
        house_rules: Sequence[PathLike] = (),
        options: Mapping[str, object] | None = None,
        players: int | None = None,
        *,
        prefer: Sequence[PathLike] = (),
        decks: Sequence[GivenDeck] = (),
    ) -> None:
        """Raises RulesetError if the ruleset or a scenario file can't be read."""
        self.ruleset, self.house_rules, self.prefer = ruleset, [*house_rules], [*prefer]
        self.options, self.players, self.decks = options or {}, players, decks
        self.game = load(ruleset, house_rules, options, players, prefer=prefer, decks=decks)
        self._games: dict[str, SharedGames] = {}
        layers = checked_of(self.game).assembly.layers
        self.first_layer = own = next(at for at, layer in enumerate(layers) if layer.id == self.game.id)
        problems = Problems()
        self.scenarios: list[Scenario] = []
        for folder in filter(None, (layer.folder for layer in layers[own:])):
            for path in yaml_files(folder, "tests"):
                reading = Respelling().read(partial(self._read, path, folder))
                self.scenarios += reading.value or ()
                for problem in reading.problems:
                    problems.add(problem)
        problems.raise_errors()
        for scenario in self.scenarios:
            self._check_settings(scenario, problems)
        self.warnings = problems.in_order()

    def _read(self, path: Path, folder: Path) -> FilesRead[list[Scenario]]:
        problems, checked = Problems(), checked_of(self.game)
        nodes = read_documents(path, problems)
        for node in nodes:
            check_schema(node, "scenario", problems)
        scenarios = [Scenario(as_map(node), folder) for node in nodes]
        former, found = former_names(checked.assembly.document), Problems()
        for scenario in scenarios if former and not problems.has_errors else ():
            text = folded(scenario.written)
            if any(folded(name) in text for name in former):
                with suppress(RulesetError):  # running it will say what is wrong
                    self._check_names(scenario, former, found)
        return FilesRead(scenarios, problems.in_order(), former, found.in_order())

    def _check_names(self, scenario: Scenario, former: FormerNames, problems: Problems) -> None:
        checked = checked_of(self.game)
        with checked.names.reporting_to(problems):
            check_settings(checked.checker, checked.assembly.document, former, scenario.body)
        checked = checked_of(self.game_for(scenario))
        with checked.names.reporting_to(problems):
            check_scenario(checked.checker, checked.assembly.document, former, scenario.body)

    def _check_settings(self, scenario: Scenario, problems: Problems) -> None:
        """A scenario's own settings win over the caller's, so it doesn't test what the caller asked for."""
        body = scenario.body
        for overlap in overlaps(scenario.options.items()):
            problems.add(overlap.as_problem(body.map("options").keys[overlap.loser.name].span))
        hint = "Take it out of the scenario, if that is to be run under other settings too."
        for overlap in overridden(self.options, scenario.options):
            message = f"This scenario has its own `{overlap.winner}`, so it is not run with `{overlap.loser}`."
            problems.warning(body.map("options").keys[overlap.winner.name].span, "set-twice", message, hint)
        if (players := body.scalar("players")) and self.players not in (None, players.number):
            message = f"This scenario has its own number of players, so it is not run with {self.players}."
            problems.warning(players.span, "set-twice", message, hint)
        if "decks" in body and self.decks:
            message = "This scenario has its own decks, so it is not run with those that were given."
            problems.warning(body.keys["decks"].span, "set-twice", message, hint)

    def game_for(self, scenario: Scenario) -> Game:
        key, body = scenario.settings_key, scenario.body
        if key not in self._games:
            self._games[key] = SharedGames(self._with_settings(scenario))
        following = dropwhile(lambda other: other is not scenario, self.scenarios)
        later = (other.body.get("given") for other in following if other.settings_key == key)
        return self._games[key].game_for(body.get("given"), scenario.written, later)

    def _with_settings(self, scenario: Scenario) -> Game:
        body = scenario.body
        players = body.scalar("players")
        options = scenario.options
        laid_on = [house_rule_named(name.text, scenario.folder, name.span) for name in body.scalars("with")]
        prefer = [name.text for name in body.scalars("prefer")]
        decks = body.list("decks")
        if not (players or options or laid_on or prefer or decks):
            return self.game
        seats = players.number if players else self.players
        settings = [*self.house_rules, *laid_on], laid_over(self.options, options), seats
        return load(self.ruleset, *settings, prefer=[*self.prefer, *prefer], decks=decks or self.decks)

    def run(
        self,
        scenario: Scenario,
        observer: Observer | None = None,
        probes: frozenset[str] = frozenset(),
        on_step: Callable[[str], None] = lambda _: None,
        former: FormerNames | None = None,
    ) -> ScenarioResult:
        """`on_step` is told of each move and each `do`, just before it is made. `former` adds to the rules' list."""
        runner = ScenarioRunner(scenario.body, on_step, former or {})
        try:
            runner.play(self.game_for(scenario), observer, probes)
        except Mismatch as mismatch:
            return ScenarioResult(scenario, (Problem(runner.at, "scenario-failed", *mismatch.args),))
        except RuleError as fault:
            message = f"A rule failed here, at {fault.problem.span}: {fault.problem.message}"
            return ScenarioResult(
                scenario, (Problem(runner.at, "scenario-failed", message, fault.problem.hint),), fault
            )
        except RulesetError as error:
            placed = (
                problem
                if problem.file
                else Problem(scenario.settings_span, "scenario-failed", problem.message, problem.hint)
                for problem in error.problems
                if problem.severity == "error"
            )
            return ScenarioResult(scenario, tuple(placed))
        return ScenarioResult(scenario, warnings=tuple(runner.warnings))


def _plain(node: Node) -> object:
    return [_plain(item) for item in node.items] if isinstance(node, Seq) else getattr(node, "text", "")


def house_rule_named(name: str, folder: Path, span: Span = NOWHERE) -> PathLike:
    """An id, or a path from the ruleset's folder that stays inside it."""
    if not any(mark in name for mark in "./\\:"):
        return name
    path = folder / name
    if not path.resolve().is_relative_to(folder.resolve()):
        message = f"`{name}` is outside the ruleset's folder."
        raise RulesetError([Problem(span, "outside-folder", message, "Name the house rule by its id.")])
    return path
