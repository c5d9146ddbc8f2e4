"""All that `validate` checks of one ruleset: its files at each size of table, its positions, and some playouts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.checking.box_order import unshuffled_piles
from rulewright.problems import Problem, Problems, RuleError, RulesetError
from rulewright.runtime.game import Game, build, load
from rulewright.runtime.interface import check_invariants, checked_of, engine_of, start_witnessed, with_decks
from rulewright.runtime.positions import PathLike, yaml_files
from rulewright.runtime.setting_aside import with_cards_for, with_whole_pool
from rulewright.source.decks import GivenDeck

if TYPE_CHECKING:
    from rulewright.checking.playouts import PlayoutFinding

# The warnings that mean that the game is not the one that was written. The others can wait for `validate`.
_NOT_AS_WRITTEN = {
    *("doubtful-number", "split-at-space", "cut-by-comment", "cell-error", "twin-words"),  # values that are misread
    *("stray-row", "misses-rows", "csv-row"),  # rows that miss
    *("never-runs", "order-decides", "shared-start", "double-path", "needless-prefer"),  # parts that clash
    *("no-decks", "set-aside"),  # decks that aren't the ones meant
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
        seats: Sequence[str] = (),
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
                playouts = Playouts(table, on_decision, seats).run(games, seed, len(self.tables), partial(tell, at))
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
    decks: Sequence[GivenDeck] = (),
) -> Validation:
    """The static checks. With no number of players, they are made for every number that the game allows."""
    found: list[Problem] = []
    tables: list[Game] = []
    try:
        tables.append(game := load(ruleset, house_rules, options, players, prefer=prefer, decks=decks))
        checked = checked_of(game)
        for count in () if players or len(decks) > 1 else checked.ruleset.player_counts[1:]:
            tables.append(build(checked.assembly, Problems(), count, checked.settings))
        # A card that is in no deck has no rules in play, and its faults would wait for whoever first brought it.
        found += (warning for table in tables for warning in with_whole_pool(table).warnings)
        found += game.warnings
        others = [] if decks else _with_other_ready_decks(game)
    except RulesetError as error:
        return Validation(merged([*error.problems, *(warning for table in tables for warning in table.warnings)]))
    folder = checked_of(tables[0]).assembly.layers[-1].folder
    for path in yaml_files(folder, "positions") if folder and not players else ():
        found += _position_problems(tables, path)
    return Validation(merged(found), tables=[*tables, *others])


def _with_other_ready_decks(game: Game) -> list[Game]:
    """Enough tables for each ready deck to be played. If any is illegal, this raises what is wrong with them all."""
    checked = checked_of(game)
    if not (decks := checked.ruleset.decks):
        return []
    seated = {deck.name for deck in decks.seated}
    waiting = [name for name in checked.assembly.document.map("decks").map("ready").entries if name not in seated]
    tables, problems = [], list[Problem]()
    for first in range(0, len(waiting), game.players):
        try:
            tables.append(with_decks(game, list(islice(cycle([*waiting[first:], *decks.ready]), game.players))))
        except RulesetError as error:
            problems += (problem for problem in error.problems if problem.severity == "error")
    if problems:
        raise RulesetError(problems)
    return tables


def warnings_for_play(game: Game, position: PathLike | None = None) -> list[Problem]:
    """What whoever plays or simulates a game should hear first, as nothing in play would show it."""
    found = [warning for warning in game.warnings if warning.code in _NOT_AS_WRITTEN]
    return found if position is None else found + _position_warnings(game, position)


def _position_warnings(game: Game, name: PathLike) -> list[Problem]:
    position = engine_of(game).positions.load(name)
    return position.warnings + unshuffled_piles(game, position)


def merged(problems: Iterable[Problem]) -> list[Problem]:
    """Those of several runs in file order, each once."""
    found: dict[object, Problem] = {}
    for problem in problems:
        # A ready deck's fault is a warning at tables that don't play it, and that message only adds to the error's.
        what = problem.message.partition(" So the ready deck")[0] if problem.code == "illegal-deck" else None
        key = problem.file, problem.span.start, problem.code, what or problem.span.end or problem.message
        found.setdefault(key, problem)
    return sorted(found.values(), key=lambda problem: (problem.span.file.layer, problem.file, problem.span.start))


def _position_problems(tables: Sequence[Game], path: Path) -> list[Problem]:
    """A position may be meant for one number of players, so it need only fit some table."""
    failures = []
    for table in tables:
        try:
            table = with_cards_for(table, path)
            state, _ = start_witnessed(table, 1, engine_of(table).positions.load(path))
            if not state.over:
                check_invariants(state)
        except RulesetError as error:
            failures.append(error.problems)
        except RuleError as fault:
            failures.append([replace(fault.problem, message=f"{fault.problem.message} It stops `{path.name}`.")])
        else:
            return _position_warnings(table, path)
    return min(failures, key=len)
