"""`rulewright pack`: one file that others can install."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import Force, HouseRules, Players, Prefer, Ruleset, Settings, load_game
from rulewright_cli.problems import show_problems


def run(
    ruleset: Ruleset,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="The file to write. By default, ID-VERSION.zip.")
    ] = None,
    force: Force = False,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
) -> None:
    """Check and test a ruleset, and pack it into one file.

    It is packed as it is written: --with, --prefer, --set and --players only check that it works with them.
    """
    from rulewright.packages import pack

    if house_rules or prefer or settings or players is not None:
        load_game(ruleset, house_rules, settings, players, prefer=prefer)
        output.warn(
            "--with, --prefer, --set and --players fit, but are not packed. To publish them, give them to "
            "`rulewright new DIR --extends RULESET`, and pack the house rule that it writes."
        )
    with progress.doing(f"Checking, testing and packing {ruleset}"):
        packed = pack(ruleset, out, force=force)
    show_problems(packed.warnings)
    if not packed.has_licence:
        output.warn("It has no `licence`, so others won't know what they may do with it.")
    passed = output.counted(packed.scenarios, "scenario")
    output.say(f"Packed {packed.id} {packed.version} into {packed.path}. {passed} passed.")
    for name in packed.files:
        output.say(f"  {name}")
