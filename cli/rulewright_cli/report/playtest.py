"""What a playtest command does besides choosing its games: seats, files, progress, output and exit status."""

import errno
import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import typer

from rulewright import Game, RulesetError
from rulewright.lab import Plan, Run
from rulewright.lab.summary import Json
from rulewright_cli import output
from rulewright_cli.options import load_game
from rulewright_cli.problems import HAS_ERRORS, INTERRUPTED
from rulewright_cli.report.document import Document
from rulewright_cli.report.options import Options
from rulewright_cli.report.progress import progress_bar


class Playtest:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.seed = secrets.randbelow(1_000_000) if options.seed is None else options.seed

    def plan(
        self,
        ruleset: str,
        house_rules: Sequence[str] | None = None,
        settings: Sequence[str] | None = None,
        players: int | None = None,
    ) -> Plan:
        options = self.options
        load = partial(load_game, ruleset, house_rules, settings)
        count = options.players if players is None else players
        game = _seated(load, options.bots) if count is None and options.bots else load(count)
        if options.csv and _holds_pieces(options.csv, game):
            raise typer.BadParameter("that file holds the game's pieces. Give one of its own.", param_hint="--csv")
        return Plan(game, options.bots, self.seed, options.position, options.rotate)

    def run(self, play: Callable[[Run], Json], describe: Callable[[Json], Document], plans: int = 1) -> None:
        options = self.options
        if options.report:
            _check_writable(options.report)  # now, and not after an hour of play
        with ExitStack() as stack:
            file = None
            if options.csv:
                options.csv.parent.mkdir(parents=True, exist_ok=True)
                file = stack.enter_context(options.csv.open("w", encoding="utf-8", errors="replace", newline=""))
            progress = stack.enter_context(progress_bar(options.games, plans))
            results = play(Run(options.games, options.jobs, options.cluster, file, progress))
        stopped = results["games"] < options.games
        if stopped:
            done = f"{results['games']:,} of {options.games:,}"
            output.tell(f"Stopped after {done} games. These are the results so far.")
        try:
            if options.as_json:
                output.say_json(results)
            else:
                from rulewright_cli.report.terminal import say_document

                say_document(describe(results))
        finally:  # the reader of a pipe may have left, and the page is wanted all the same
            if options.csv:
                output.tell(f"Wrote {options.csv}.")
            if options.report:
                from rulewright_cli.report.page import page_of

                output.save(options.report, page_of(describe(results)))
        if stopped:
            raise typer.Exit(INTERRUPTED)
        if any(finding["kind"] == "rule_error" for finding in results["findings"]):
            raise typer.Exit(HAS_ERRORS)


def _seated(load: Callable[[int | None], Game], bots: list[str]) -> Game:
    """The game with a seat for each bot."""
    try:
        return load(len(bots))
    except RulesetError as error:
        usual = load(None).players  # raises if the number of seats is not what is wrong
        more = f"--seats names a bot for each seat, as in `{','.join(islice(cycle(bots), usual))}`."
        raise RulesetError([replace(one, hint=f"{one.hint} {more}".strip()) for one in error.problems]) from None


def _holds_pieces(path: Path, game: Game) -> bool:
    components = game._engine.ruleset.components.values()
    names = {row.span.file.name for component in components for row in component.rows.values()}
    return path.exists() and any(os.path.exists(name) and path.samefile(name) for name in names)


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
