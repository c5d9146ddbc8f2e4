"""`rulewright rules`: a rulebook for the rules in force."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import (
    Force,
    HouseRules,
    Paper,
    Players,
    Prefer,
    Ruleset,
    Settings,
    check_ending,
    check_paper,
    load_game,
)

_WIDEST = 100


def run(
    ruleset: Ruleset,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Write a .pdf, .md, .html or .txt file.")
    ] = None,
    force: Force = False,
    paper: Paper = "a4",
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
) -> None:
    """Write a rulebook for the rules in force."""
    from rulewright import rulebook
    from rulewright.runtime.interface import checked_of
    from rulewright_cli.destinations import Destination
    from rulewright_cli.documents import OutputKind

    forms = {".md": rulebook.as_markdown, ".html": rulebook.as_html, ".txt": rulebook.as_text}
    ending = check_ending(out, ".pdf", *forms) if out else ""
    paper = check_paper(paper)
    game = load_game(ruleset, house_rules, settings, players, prefer=prefer)
    with progress.doing("Writing the rulebook"):
        if out:
            file = Destination(out, OutputKind.RULEBOOK, force, [checked_of(game).assembly])
            if ending == ".pdf":
                from rulewright_cli.print_files import write_rulebook

                write_rulebook(game, paper, file)
            else:
                file.save(forms[ending](game))
            return
        lines = rulebook.as_text(game, min(output.width(), _WIDEST)).splitlines()
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        is_heading = below and not below.strip("=-")
        output.say(output.styled(line, bold=True) if is_heading else line)
