"""What a playtest command does besides choosing its games: seats, files, progress, output and exit status."""

import errno
import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

import typer

from rulewright import Game, RulesetError
from rulewright.lab import Plan, Run
from rulewright.lab.summary import Json
from rulewright_cli import output
from rulewright_cli.options import check_ending, load_game
from rulewright_cli.report.document import Document
from rulewright_cli.report.progress import progress_bar

HAS_ERRORS, INTERRUPTED = 1, 130
_RULES_FILES = (".yaml", ".yml")


@dataclass
class Playtest:
    games: int
    seats: str | None
    players: int | None
    rotate: bool
    given_seed: int | None
    position: str | None
    jobs: int | None
    cluster: str | None
    report: Path | None
    csv: Path | None
    as_json: bool
    seed: int = field(init=False)

    def __post_init__(self) -> None:
        self.seed = secrets.randbelow(1_000_000) if self.given_seed is None else self.given_seed
        self.bots = None if self.seats is None else [name.strip() for name in self.seats.split(",")]
        if self.bots and "human" in self.bots:
            raise typer.BadParameter("a playtest is for bots. To take a seat, use `play`.", param_hint="--seats")
        if self.bots and not all(self.bots):
            raise typer.BadParameter("name a bot for each seat, as in `mcts,random`.", param_hint="--seats")
        if self.cluster is not None and self.jobs:
            raise typer.BadParameter("a cluster has its own workers, so leave this out.", param_hint="--jobs")
        if self.cluster is not None and not self.cluster.strip():
            raise typer.BadParameter("give a Dask scheduler's address.", param_hint="--cluster")
        if self.report:
            check_ending(self.report, ".html", option="--report")
        if self.csv and (self.csv.suffix.lower() in _RULES_FILES or self.csv == self.report):
            raise typer.BadParameter("give a file of its own, such as `games.csv`.", param_hint="--csv")

    def load(
        self,
        ruleset: str,
        house_rules: Sequence[str] | None = None,
        settings: Sequence[str] | None = None,
        players: int | None = None,
    ) -> Game:
        count = self.players if players is None else players
        if count is not None or not self.bots:
            return load_game(ruleset, house_rules, settings, count)
        try:
            return load_game(ruleset, house_rules, settings, len(self.bots))
        except RulesetError as error:
            load_game(ruleset, house_rules, settings)  # raises if the number of seats is not what is wrong
            more = "--seats names a bot for each seat, as in `mcts,random`."
            raise RulesetError([replace(one, hint=f"{one.hint} {more}".strip()) for one in error.problems]) from None

    def plan(self, game: Game) -> Plan:
        return Plan(game, self.bots, self.seed, self.position, self.rotate)

    def run(self, play: Callable[[Run], Json], describe: Callable[[Json], Document], plans: int = 1) -> None:
        if self.report:
            _check_writable(self.report)  # now, and not after an hour of play
        with ExitStack() as stack:
            file = None
            if self.csv:
                self.csv.parent.mkdir(parents=True, exist_ok=True)
                file = stack.enter_context(self.csv.open("w", encoding="utf-8", errors="replace", newline=""))
            results = play(
                Run(self.games, self.jobs, self.cluster, file, stack.enter_context(progress_bar(self.games, plans)))
            )
        stopped = results["games"] < self.games
        if stopped:
            output.tell(f"Stopped after {results['games']:,} of {self.games:,} games. These are the results so far.")
        if self.as_json:
            output.say_json(results)
        else:
            from rulewright_cli.report.terminal import say_document

            say_document(describe(results))
        if self.csv:
            output.tell(f"Wrote {self.csv}.")
        if self.report:
            from rulewright_cli.report.page import page_of

            output.save(self.report, page_of(describe(results)))
        if stopped:
            raise typer.Exit(INTERRUPTED)
        if any(finding["kind"] == "rule_error" for finding in results["findings"]):
            raise typer.Exit(HAS_ERRORS)


def _check_writable(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def title_of(game: Game, settings: Sequence[str] | None = None) -> str:
    """Such as `GAME with HOUSE RULE, OPTION=5`."""
    names = [layer.name for layer in game._engine.assembly.layers if layer.path] or [game.name]
    changes = ", ".join([*names[1:], *(settings or ())])
    return f"{names[0]} with {changes}" if changes else names[0]
