"""`rulewright pack`: one file that others can install."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli import output
from rulewright_cli.options import Ruleset
from rulewright_cli.problems import show_problems


def run(
    ruleset: Ruleset,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="The file to write. By default, ID-VERSION.zip.")
    ] = None,
    # Every other command takes these with a ruleset, so they get a reason and not just "no such option".
    house_rules: Annotated[list[str] | None, typer.Option("--with", hidden=True)] = None,
    settings: Annotated[list[str] | None, typer.Option("--set", hidden=True)] = None,
    players: Annotated[int | None, typer.Option("--players", hidden=True)] = None,
) -> None:
    """Check and test a ruleset, and pack it into one file."""
    from rulewright.packages import pack

    if house_rules or settings or players is not None:
        raise typer.BadParameter(
            "a package holds a ruleset as it is written, so --with, --set and --players would be lost. "
            "Give them to `rulewright new DIR --extends RULESET`, and pack the house rule that it writes."
        )
    packed = pack(ruleset, out)
    show_problems(packed.warnings)
    if not packed.has_licence:
        output.warn("It has no `licence`, so others won't know what they may do with it.")
    passed = output.counted(packed.scenarios, "scenario")
    output.say(f"Packed {packed.id} {packed.version} into {packed.path}. {passed} passed.")
    for name in packed.files:
        output.say(f"  {name}")
