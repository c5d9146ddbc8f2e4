"""`rulewright uninstall`: takes an installed ruleset away."""

from typing import Annotated

import typer

from rulewright_cli import output


def run(id_: Annotated[str, typer.Argument(metavar="ID", help="An installed ruleset or house rule.")]) -> None:
    """Remove an installed ruleset or house rule."""
    from rulewright.packages import uninstall

    done = uninstall(id_)
    output.say(f"Uninstalled {done.entry.id} {done.entry.version}".rstrip(), ".")
    for other in done.dependants:
        output.warn(f"`{other.id}` depends on `{done.entry.id}`, and can't be played until that is installed again.")
