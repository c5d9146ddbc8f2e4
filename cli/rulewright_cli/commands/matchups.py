"""`rulewright matchups`: every deck against every other, from each seat."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from rulewright_cli import progress
from rulewright_cli.options import Ruleset, parse_decks
from rulewright_cli.report.options import Options, with_options

_DECKS = "Deck lists, or the names of ready decks. By default, all the ready decks."


@with_options
def run(
    ruleset: Ruleset,
    lists: Annotated[list[str] | None, typer.Argument(metavar="[DECK...]", help=_DECKS)] = None,
    *,
    options: Options,
) -> None:
    """Play every deck against every other from each seat, on the same seeds.

    --games is for each seating of each pair. Decks that --decks names are entered too.
    """
    from rulewright.lab.matchups import DeckTrial, matchups
    from rulewright_cli.report.of_matchups import describe
    from rulewright_cli.report.playtest import Playtest, title_of

    test = Playtest(replace(options, decks=None))
    plan = test.plan(ruleset, options.house_rules, options.settings)
    with progress.doing("Laying out the tables") as task:
        decks = [*(lists or ()), *parse_decks(options.decks)]
        trial = DeckTrial(plan, decks, lambda done, tables: task.count(done, tables, "table"))
    test.run(partial(matchups, trial), partial(describe, title_of(plan.game, options.settings)), len(trial.plans))
