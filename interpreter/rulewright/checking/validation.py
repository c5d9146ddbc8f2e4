"""All that `validate` checks of one ruleset: its files at each size of table, its positions, and some playouts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.checking.box_order import unshuffled_piles
from rulewright.problems import Problem, Problems, RuleError, RulesetError
from rulewright.runtime.game import Game, build, load
from rulewright.runtime.interface import check_invariants, checked_of, engine_of, start_witnessed
from rulewright.runtime.positions import PathLike, yaml_files

if TYPE_CHECKING:
    from rulewright.checking.playouts import PlayoutFinding

# The warnings that mean that the game is not the one that was written. The others can wait for `validate`.
_NOT_AS_WRITTEN = {
    *("doubtful-number", "split-at-space", "cut-by-comment"),  # values that are misread
    *("stray-row", "misses-rows", "csv-row"),  # rows that miss
    *("never-runs", "order-decides", "shared-start", "double-path", "needless-prefer"),  # parts that clash
}


@dataclass
class Validation:
    """What `validate` found in one ruleset."""

    problems: list[Problem] = field(default_factory=list)  # the findings' too
    findings: list[PlayoutFinding] = field(default_factory=list)
    tables: list[Game] = field(default_factory=list)  # one for each number of players, if the rules have no errors
    games: int = 0

    def play(
        self,
        games: int | None = None,
        seed: int = 1,
        on_decision: Callable[[str, list[str]], None] | None = None,
        progress: Callable[[int, float], None] | None = None,
    ) -> None:
        """Add what playouts find. A fault is told once, for the first table that shows it.

        After each game, `progress` is told how many have been played, and what share of the work that is.
        """
        from rulewright.checking.playouts import Playouts

        found: dict[tuple[str, int, str], PlayoutFinding] = {}

        def tell(tables_done: int, played: int, share: float) -> None:
            if progress:
                progress(self.games + played, (tables_done + share) / len(self.tables))

        for at, table in enumerate(self.tables):
            try:
                playouts = Playouts(table, on_decision).run(games, seed, len(self.tables), partial(tell, at))
            except RulesetError as error:  # the rules are compiled only now
                self.problems += error.problems
                break
            self.games += playouts.games
            for finding in playouts.findings:
                found.setdefault((finding.problem.file, finding.problem.span.start, finding.problem.code), finding)
        self.findings = list(found.values())
        self.problems += (finding.problem for finding in self.findings)


def validate(
    ruleset: PathLike,
    house_rules: Sequence[PathLike] = (),
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    *,
    prefer: Sequence[PathLike] = (),
) -> Validation:
    """The static checks. With no number of players, they are made for every number that the game allows."""
    found: list[Problem] = []
    tables: list[Game] = []
    try:
        tables.append(game := load(ruleset, house_rules, options, players, prefer=prefer))
        checked = checked_of(game)
        for count in () if players else checked.ruleset.player_counts[1:]:
            tables.append(build(checked.assembly, Problems(), count, checked.settings))
    except RulesetError as error:
        return Validation(merged([*error.problems, *(warning for table in tables for warning in table.warnings)]))
    found += (warning for table in tables for warning in table.warnings)
    folder = checked_of(tables[0]).assembly.layers[-1].folder
    for path in yaml_files(folder, "positions") if folder and not players else ():
        found += _position_problems(tables, path)
    return Validation(merged(found), tables=tables)


def warnings_for_play(game: Game, position: PathLike | None = None) -> list[Problem]:
    """What whoever plays or simulates a game should hear first, as nothing in play would show it."""
    found = [warning for warning in game.warnings if warning.code in _NOT_AS_WRITTEN]
    return found if position is None else found + unshuffled_piles(game, engine_of(game).positions.load(position))


def merged(problems: Iterable[Problem]) -> list[Problem]:
    """Those of several runs in file order, each once."""
    found: dict[object, Problem] = {}
    for problem in problems:
        found.setdefault((problem.file, problem.span.start, problem.code, problem.span.end or problem.message), problem)
    return sorted(found.values(), key=lambda problem: (problem.span.file.layer, problem.file, problem.span.start))


def _position_problems(tables: Sequence[Game], path: Path) -> list[Problem]:
    """A position may be meant for one number of players, so it need only fit some table."""
    failures = []
    for table in tables:
        try:
            state, _ = start_witnessed(table, 1, engine_of(table).positions.load(path))
            if not state.over:
                check_invariants(state)
        except RulesetError as error:
            failures.append(error.problems)
        except RuleError as fault:
            failures.append([replace(fault.problem, message=f"{fault.problem.message} It stops `{path.name}`.")])
        else:
            return unshuffled_piles(table, engine_of(table).positions.load(path))
    return min(failures, key=len)
