"""`rulewright simulate`: playtests a ruleset with bots."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli.options import Ruleset
from rulewright_cli.report.options import Options, with_options


@with_options
def run(
    ruleset: Ruleset,
    options: Options,
    number: Annotated[
        int | None, typer.Option("--game", metavar="N", min=1, help="Play only game N of the run, and print it.")
    ] = None,
    save: Annotated[Path | None, typer.Option("--save", metavar="FILE", help="Save that game, for replay.")] = None,
) -> None:
    """Playtest with bots: who wins, how long it takes, and what is never used."""
    from rulewright.lab import simulate
    from rulewright_cli.report.of_simulation import describe
    from rulewright_cli.report.playtest import Playtest, title_of

    if number is None and save:
        raise typer.BadParameter("say which game to save, with --game N.", param_hint="--save")
    if number is not None and options.seed is None:
        raise typer.BadParameter(
            f"give the run's --seed too. For {number} new games, write --games.", param_hint="--game"
        )
    if number is not None and (options.report or options.csv or options.cluster):
        raise typer.BadParameter("one game takes no --report, --csv or --cluster.", param_hint="--game")
    test = Playtest(options)
    plan = test.plan(ruleset, options.house_rules, options.settings)
    if number is None:
        test.run(partial(simulate, plan), partial(describe, title_of(plan.game, options.settings)))
    else:
        from rulewright_cli.report.one_game import show_game

        show_game(plan, number, options, save)
