"""`rulewright schema`: a JSON Schema, for editors."""

import json
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from rulewright_cli import output
from rulewright_cli.options import Force

_HELP = "ruleset, house-rule, scenario or position; ruleset-part or house-rule-part for an included file."


def run(
    kind: Annotated[str, typer.Argument(metavar="[KIND]", help=_HELP)] = "ruleset",
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write it to this file, in UTF-8.")] = None,
    force: Force = False,
) -> None:
    """Print a JSON Schema, for editors."""
    from rulewright.source.schemas import Kind, standalone
    from rulewright_cli import documents
    from rulewright_cli.destinations import Destination

    if kind not in get_args(Kind):
        raise typer.BadParameter(f"choose from {', '.join(get_args(Kind))}.", param_hint="KIND")
    schema = standalone(cast(Kind, kind))
    if out:
        Destination(out, documents.OutputKind.SCHEMA, force).save(json.dumps(schema, indent=2) + "\n")
    else:
        output.say_json(schema)
