"""`rulewright simulate`: playtests a ruleset with bots."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli.options import HouseRules, Json, Players, Ruleset, Settings, parse_settings
from rulewright_cli.report import options as lab


def run(
    ruleset: Ruleset,
    house_rules: HouseRules = None,
    settings: Settings = None,
    players: Players = None,
    games: lab.Games = lab.GAMES,
    seats: lab.Seats = None,
    rotate: lab.Rotate = False,
    seed: lab.Seed = None,
    position: lab.From = None,
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    report: lab.Report = None,
    csv: lab.Csv = None,
    number: Annotated[
        int | None, typer.Option("--game", metavar="N", min=1, help="Play only game N of the run, and print it.")
    ] = None,
    save: Annotated[Path | None, typer.Option("--save", metavar="FILE", help="Save that game, for replay.")] = None,
    as_json: Json = False,
) -> None:
    """Playtest with bots: who wins, how long it takes, and what is never used."""
    from rulewright.lab import simulate
    from rulewright_cli.report.of_simulation import describe
    from rulewright_cli.report.playtest import Playtest, title_of

    if number is None and save:
        raise typer.BadParameter("say which game to save, with --game N.", param_hint="--save")
    if number is not None and seed is None:
        raise typer.BadParameter(
            f"give the run's --seed too. For {number} new games, write --games.", param_hint="--game"
        )
    if number is not None and (report or csv or cluster):
        raise typer.BadParameter("one game takes no --report, --csv or --cluster.", param_hint="--game")
    test = Playtest(games, seats, players, rotate, seed, position, jobs, cluster, report, csv, as_json)
    plan = test.plan(test.load(ruleset, house_rules, settings))
    if number is None:
        test.run(partial(simulate, plan), partial(describe, title_of(plan.game, settings)))
    else:
        from rulewright_cli.report.one_game import show_game

        show_game(plan, number, parse_settings(settings), save, as_json)
