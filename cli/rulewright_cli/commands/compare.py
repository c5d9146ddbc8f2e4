"""`rulewright compare`: what a change does to play."""

from functools import partial
from typing import Annotated

import typer

from rulewright_cli.options import HouseRules, Json, Players, Ruleset, Settings
from rulewright_cli.report import options as lab


def run(
    ruleset: Ruleset,
    other: Annotated[str | None, typer.Argument(metavar="[OTHER]", help="A ruleset to set against it.")] = None,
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
    as_json: Json = False,
) -> None:
    """Play two versions on the same seeds, and say what changed.

    With one ruleset, --with and --set are the change. With two, they are laid on both.
    """
    from rulewright.lab import compare
    from rulewright_cli.report.of_comparison import describe
    from rulewright_cli.report.playtest import Playtest, title_of

    if other is None and not house_rules and not settings:
        raise typer.BadParameter("give a second ruleset, or --with or --set.", param_hint="OTHER")
    test = Playtest(games, seats, players, rotate, seed, position, jobs, cluster, report, csv, as_json)
    changed = test.load(other or ruleset, house_rules, settings)
    base = test.load(ruleset, house_rules, settings) if other else test.load(ruleset)
    titles = [title_of(base, settings if other else None), title_of(changed, settings)]
    if other and titles[0] == titles[1]:
        titles = [f"{title} ({source})" for title, source in zip(titles, (ruleset, other), strict=True)]
    test.run(partial(compare, test.plan(base), test.plan(changed)), partial(describe, titles[0], titles[1]), plans=2)
