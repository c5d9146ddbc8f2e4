"""`rulewright sweep`: plays one or two options over a range."""

from functools import partial
from itertools import product
from math import prod
from typing import Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import Ruleset, parse_settings
from rulewright_cli.ranges import bad_vary, parse_vary
from rulewright_cli.report.options import Options, with_options

_MOST_SETTINGS = 400


@with_options
def run(
    ruleset: Ruleset,
    vary: Annotated[
        list[str],
        typer.Option(
            "--vary",
            metavar="OPTION=3..8",
            help="An option, a dotted path or `players`, with a range or a list of values. Once or twice.",
        ),
    ],
    options: Options,
) -> None:
    """Playtest at each value of one or two options.

    --games is for each setting.
    """
    from rulewright.lab import sweep
    from rulewright.lab.wording import spelt
    from rulewright_cli.report.of_sweep import describe
    from rulewright_cli.report.playtest import Playtest, title_of

    ranges, given = dict(parse_vary(text, _MOST_SETTINGS) for text in vary), parse_settings(options.settings)
    if len(vary) > 2 or len(ranges) < len(vary):
        raise bad_vary("vary one option, or two different ones")
    if fixed := [name for name in ranges if name in given or (name == "players" and options.players)]:
        raise bad_vary(f"`{fixed[0]}` can't be both set and varied")
    if prod(map(len, ranges.values())) > _MOST_SETTINGS:
        raise bad_vary(f"that is more than {_MOST_SETTINGS} settings. Take larger steps, as in 10..50:5")
    if not all(type(count) is int for count in ranges.get("players", ())):
        raise bad_vary("`players` takes numbers")
    _check_overlaps(given, ranges)
    test, points = Playtest(options), []
    with progress.doing(f"Reading {ruleset}") as task:
        for values in product(*ranges.values()):
            setting = dict(zip(ranges, values, strict=True))
            changes = [f"{name}={spelt(value)}" for name, value in setting.items() if name != "players"]
            count = int(setting["players"]) if "players" in setting else None
            plan = test.plan(ruleset, options.house_rules, [*(options.settings or ()), *changes], count)
            points.append((setting, plan))
            task.count(len(points), prod(map(len, ranges.values())), "setting")
    test.run(partial(sweep, points), partial(describe, title_of(plan.game, options.settings)), len(points))


def _check_overlaps(given: dict[str, str], ranges: dict[str, list[int | str]]) -> None:
    """A varied value that lost to another setting would label games that were not played with it."""
    from rulewright.source.settings import overlaps

    varied = {name: values for name, values in ranges.items() if name != "players"}
    beaten = {}
    for values in product(*varied.values()):
        for overlap in overlaps([*given.items(), *zip(varied, values, strict=True)]):
            loser, winner = overlap.loser, overlap.winner
            if loser.name in varied:
                raise bad_vary(f"`{loser.name}` can't be varied, because `{winner.name}` sets the same thing")
            if winner.name in varied:
                beaten[loser] = winner.name
    for setting, name in beaten.items():
        output.warn(f"`{setting}` and `--vary {name}` set the same thing, and --vary wins.")
