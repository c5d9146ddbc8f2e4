"""`rulewright schema`: a JSON Schema, for editors."""

from typing import Annotated, cast, get_args

import typer

from rulewright_cli import output

_HELP = "ruleset, house-rule, scenario or position; ruleset-part or house-rule-part for an included file."


def run(kind: Annotated[str, typer.Argument(metavar="[KIND]", help=_HELP)] = "ruleset") -> None:
    """Print a JSON Schema, for editors."""
    from rulewright.source.schemas import Kind, standalone

    if kind not in get_args(Kind):
        raise typer.BadParameter(f"choose from {', '.join(get_args(Kind))}.", param_hint="KIND")
    output.say_json(standalone(cast(Kind, kind)))
