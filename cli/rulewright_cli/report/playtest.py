"""What a playtest command does besides choosing its games: seats, files, progress, output and exit status."""

import os
import secrets
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

import typer

from rulewright import Game, RulesetError
from rulewright.checking.validation import warnings_for_play
from rulewright.lab import Plan, RunSettings
from rulewright.lab.summary import Json
from rulewright.runtime.interface import checked_of
from rulewright.runtime.setting_aside import with_cards_for
from rulewright_cli import output, progress
from rulewright_cli.destinations import Destination
from rulewright_cli.documents import OutputKind
from rulewright_cli.options import load_game
from rulewright_cli.problems import HAS_ERRORS, INTERRUPTED, file_trouble, show_problems
from rulewright_cli.report.document import Document
from rulewright_cli.report.games_file import GamesFile
from rulewright_cli.report.options import Options
from rulewright_cli.report.titling import with_titles


class Playtest:
    """One command's run: `plan` each version of the game, and then `run` them."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.seed = secrets.randbelow(1_000_000) if options.seed is None else options.seed
        self._games: list[Game] = []
        self._has_failed = False
        self._warned: set[str] = set()

    def plan(
        self,
        ruleset: str,
        house_rules: Sequence[str] | None = None,
        settings: Sequence[str] | None = None,
        players: int | None = None,
        *,
        is_unchanged: bool = False,
    ) -> Plan:
        """The game that a change is compared with `is_unchanged`, even by `--prefer`."""
        options = self.options
        prefer = None if is_unchanged else options.prefer
        count = options.players if players is None else players
        game = seated_game(
            ruleset,
            house_rules,
            settings,
            count,
            options.bots,
            prefer=prefer,
            decks=options.decks,
            position=options.position,
        )
        self._games.append(game)
        with progress.doing(f"Setting up {game.name}"):
            plan = Plan(game, options.bots, self.seed, options.position, options.rotate)
        self._warn(game)
        return plan

    def _warn(self, game: Game) -> None:
        """Each warning once, however many versions of the game have it."""
        warnings = [one for one in warnings_for_play(game, self.options.position) if str(one) not in self._warned]
        self._warned.update(map(str, warnings))
        show_problems(warnings)

    def run(self, play: Callable[[RunSettings], Json], describe: Callable[[Json], Document], plans: int = 1) -> None:
        options = self.options
        report, table = self._destinations()  # now, and not after an hour of play
        with ExitStack() as stack:
            rows = stack.enter_context(GamesFile(table)) if table else None
            results = self._play(play, rows, plans)
            if rows:
                rows.flush()  # they may be going where the results go
            stopped = results["games"] < options.games
            if stopped:
                done = f"{results['games']:,} of {options.games:,}"
                output.tell(f"Stopped after {done} games. These are the results so far.")
            try:
                if options.as_json:
                    output.say_json(results)
                else:
                    from rulewright_cli.report.terminal import say_document

                    say_document(describe(with_titles(results, self._games)))
            finally:  # the files are wanted even if the printing is cut short
                if rows:
                    self._attempt(rows.save)
                if report:
                    from rulewright_cli.report.page import page_of

                    with progress.doing("Drawing the report"):
                        self._attempt(partial(report.save, page_of(describe(with_titles(results, self._games)))))
        if stopped and not self._has_failed:
            raise typer.Exit(INTERRUPTED)
        if self._has_failed or any(finding["kind"] == "rule_error" for finding in results["findings"]):
            raise typer.Exit(HAS_ERRORS)

    def _play(self, play: Callable[[RunSettings], Json], rows: GamesFile | None, plans: int) -> Json:
        options = self.options
        # Rows that go to the screen would be written over a bar.
        with progress.doing("Playing", in_whole_lines=bool(rows and rows.destination.path.is_char_device())) as task:

            def tell(done: int) -> None:
                task.count(done * plans, options.games * plans, "game")

            tell(0)
            where = options.games, options.jobs, options.cluster
            return play(RunSettings(*where, rows, tell, output.warn, self._fail, output.warn))

    def _destinations(self) -> tuple[Destination | None, Destination | None]:
        options = self.options
        report = table = None
        sources = [checked_of(game).assembly for game in self._games]
        if options.report:
            report = Destination(options.report, OutputKind.REPORT, options.force, sources, "--report")
        if options.csv:
            table = Destination(options.csv, OutputKind.GAMES, options.force, sources, "--csv")
        if report and table and table.clashes_with(report):
            table.refuse("the report goes there. Give a file of its own, such as `games.csv`.")
        check_not_printed_to(report, table)
        return report, table

    def _attempt(self, save: Callable[[], None]) -> None:
        """One file that can't be written doesn't cost the other."""
        try:
            save()
        except (OSError, typer.BadParameter) as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._has_failed = True
        output.complain(file_trouble(error) if isinstance(error, OSError) else str(error))


def seated_game(
    ruleset: str,
    house_rules: Sequence[str] | None,
    settings: Sequence[str] | None,
    players: int | None,
    bots: list[str],
    *,
    prefer: Sequence[str] | None = None,
    decks: str | None = None,
    position: str | None = None,
) -> Game:
    """The game for so many players, or else with a seat for each bot."""

    def load(count: int | None) -> Game:
        return with_cards_for(load_game(ruleset, house_rules, settings, count, prefer=prefer, decks=decks), position)

    if players is not None or not bots:
        return load(players)
    try:
        return load(len(bots))
    except RulesetError as error:
        usual = load(None).players  # raises if the number of seats is not what is wrong
        more = f"--seats names a bot for each seat, as in `{','.join(islice(cycle(bots), usual))}`."
        raise RulesetError([replace(one, hint=f"{one.hint} {more}".strip()) for one in error.problems]) from None


def check_not_printed_to(*files: Destination | None) -> None:
    for file in files:
        if file and not file.is_stream and _is_standard_output(file):
            file.refuse("the printed results go there. Give a file of its own.")


def _is_standard_output(file: Destination) -> bool:
    with suppress(OSError):
        return os.path.samestat(file.target.stat(), os.fstat(sys.stdout.fileno()))
    return False


def title_of(game: Game, settings: Sequence[str] | None = None) -> str:
    """Such as `GAME with HOUSE RULE, OPTION=5`."""
    names = [layer.name for layer in checked_of(game).assembly.layers if layer.path] or [game.name]
    preferred = (f"preferring {id_}" for id_ in checked_of(game).assembly.preferred)
    changes = ", ".join([*names[1:], *preferred, *(settings or ())])
    return f"{names[0]} with {changes}" if changes else names[0]
