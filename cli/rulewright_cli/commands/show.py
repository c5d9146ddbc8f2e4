"""`rulewright show`: the merged rules, with each part's origin."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import Force, HouseRules, Players, Prefer, Ruleset, Settings, check_ending, load_assembly


def run(
    ruleset: Ruleset,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE.yaml", help="Write them to this file, in UTF-8.")
    ] = None,
    force: Force = False,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
) -> None:
    """Print the merged rules as one YAML file, with each part's origin."""
    from rulewright.source.writer import write_assembly
    from rulewright_cli.destinations import Destination
    from rulewright_cli.documents import OutputKind, sealed

    if out:
        check_ending(out, ".yaml", ".yml")
    assembly = load_assembly(ruleset, house_rules, settings, players, prefer=prefer)
    with progress.doing("Writing the rules out"):
        text = write_assembly(assembly)
    if out:
        Destination(out, OutputKind.MERGED_RULES, force, [assembly]).save(sealed(f"{text}\n"))
        return
    for line in text.split("\n"):
        output.say(line)
