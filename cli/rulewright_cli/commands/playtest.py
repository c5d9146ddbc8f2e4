"""`rulewright playtest`: the whole check-up, with skilled players."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from rulewright.problems import RulesetError
from rulewright_cli import output, progress
from rulewright_cli.options import Force, HouseRules, Json, Players, Prefer, Ruleset, Settings
from rulewright_cli.problems import HAS_ERRORS, INTERRUPTED, file_trouble, show_problems
from rulewright_cli.report.options import Jobs, Minutes, Options, ReportFile

if TYPE_CHECKING:
    from collections.abc import Callable

    from rulewright import Game

_DECKS = "The deck lists to play against each other. By default, the ready decks."
_BOT = "The skilled player. By default, a search of the size that the game can afford."
_GAMES = "Stop after about so many games. With --seed, that gives the same results on any machine."
_SAVES = "Where to save the games that show each finding."


def run(
    ruleset: Ruleset,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    decks: Annotated[str | None, Option("--decks", metavar="FILE,FILE", help=_DECKS)] = None,
    minutes: Minutes = 2,
    games: Annotated[int | None, Option("--games", metavar="N", min=1, max=10**9, help=_GAMES)] = None,
    bot: Annotated[str | None, Option("--bot", metavar="BOT", help=_BOT)] = None,
    seed: Annotated[int | None, Option("--seed", metavar="N", help="The same seed plays the same games.")] = None,
    jobs: Jobs = None,
    cluster: Annotated[str | None, Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")] = None,
    report: ReportFile = None,
    saves: Annotated[Path | None, Option("--saves", metavar="FOLDER", help=_SAVES)] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find what is wrong with a game: seats, skill, cards, strategies and pace.

    Without --players, the seats are tested at every number of players.
    """
    from rulewright.checking.validation import warnings_for_play
    from rulewright.lab.playtesting.checkup import CheckupSettings, playtest
    from rulewright.lab.playtesting.schedule import Clock
    from rulewright.runtime.interface import checked_of
    from rulewright.source.catalog import home_folder
    from rulewright_cli.destinations import Destination
    from rulewright_cli.documents import OutputKind
    from rulewright_cli.options import load_game, parse_decks, parse_settings
    from rulewright_cli.report.of_playtest import describe
    from rulewright_cli.report.playtest import check_not_printed_to, title_of
    from rulewright_cli.report.titling import with_titles

    clock = Clock(minutes)
    Options(jobs=jobs, cluster=cluster, report=report)  # refuses those that don't go together
    if saves and saves.exists() and not saves.is_dir():
        raise typer.BadParameter(f"`{output.safe(str(saves))}` is a file. Give a folder.", param_hint="--saves")
    lists = parse_decks(decks)

    def load(count: int | None) -> "Game":
        return load_game(ruleset, house_rules, settings, count, prefer=prefer, decks=lists[0] if lists else None)

    game = load(players)
    show_problems(warnings_for_play(game, None))
    page = Destination(report, OutputKind.REPORT, force, [checked_of(game).assembly], "--report") if report else None
    check_not_printed_to(page)
    counts = [count for count in checked_of(game).ruleset.player_counts if players is None and count != game.players]
    others, failures = _other_tables(load, counts), list[OSError]()
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with progress.doing(f"Playtesting {game.name}") as task:
        how = CheckupSettings(
            *(seed, bot, lists, others, games, jobs, cluster),
            saves=saves or home_folder() / "playtests" / game.id[:80],
            options=parse_settings(settings),
            progress=lambda played, share: task.update(output.counted(played, "game"), share),
            on_wait=output.warn,
            on_failure=failures.append,
        )
        results = playtest(game, clock, how)
    for failure in failures:
        output.complain(file_trouble(failure))
    if results["stopped"] in ("interrupted", "workers"):
        output.tell(f"Stopped after {output.counted(results['games'], 'game')}. These are the results so far.")
    title = title_of(game, settings)
    try:
        if as_json:
            output.say_json(results)
        else:
            from rulewright_cli.report.terminal import say_document

            say_document(describe(title, with_titles(results, [game])))
    finally:  # the page is wanted even if the printing is cut short
        if page:
            from rulewright_cli.report.page import page_of

            with progress.doing("Drawing the report"):
                page.save(page_of(describe(title, with_titles(results, [game]))))
    if failures or any(finding["kind"] == "rule_error" for finding in results["findings"]):
        raise typer.Exit(HAS_ERRORS)
    if results["stopped"] == "interrupted":
        raise typer.Exit(INTERRUPTED)


def _other_tables(load: "Callable[[int], Game]", counts: list[int]) -> "list[Game]":
    """A setting may suit only some numbers of players."""
    games = []
    for count in counts:
        try:
            games.append(load(count))
        except RulesetError as error:
            output.warn(f"The game is not tested for {count}. {error.problems[0]}")
    return games
