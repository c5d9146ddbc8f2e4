"""`rulewright review`: what people's saved games show."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.commands.resume import open_record
from rulewright_cli.options import Force, Json, check_ending
from rulewright_cli.problems import INTERRUPTED
from rulewright_cli.report.options import ReportFile

if TYPE_CHECKING:
    from rulewright.records import Record

_SAVES = "Saved games, or folders of them. By default, the game that was last started or resumed."
_PLAYOUTS = "The most for each moment. More give steadier chances, and take longer."


def run(
    saves: Annotated[list[Path] | None, typer.Argument(metavar="[SAVE...]", help=_SAVES)] = None,
    playouts: Annotated[int, typer.Option("--playouts", metavar="N", min=8, max=10_000, help=_PLAYOUTS)] = 400,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="For the playouts and the bot.")] = 0,
    report: ReportFile = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show each player's chances move by move, the turning points, and what people thought, noted and never used.

    Like `replay`, it hides nothing.
    """
    from rulewright.lab.review import ReviewSettings, review
    from rulewright_cli.destinations import Destination
    from rulewright_cli.documents import OutputKind
    from rulewright_cli.report.of_review import describe, say_review

    if report:
        check_ending(report, ".html", option="--report")
    records = _records(saves)
    page = report and Destination(report, OutputKind.REPORT, force, option="--report")
    if page and page.target.exists() and any(page.target.samefile(record.path) for record in records):
        page.refuse(f"`{report}` is one of the saved games. Give a file of its own.")
    with progress.doing(f"Reviewing {output.counted(len(records), 'game')}") as task:
        settings = ReviewSettings(playouts, seed, lambda done, total: task.update("", done / total), output.warn)
        results = review(records, settings)
    if results["stopped"]:
        output.tell(f"Stopped after {len(results['games'])} of {len(records)} games. These are the results so far.")
    try:
        if as_json:
            output.say_json(results)
        else:
            say_review(results)
    finally:  # the file is wanted even if the printing is cut short
        if page:
            from rulewright_cli.report.page import page_of

            with progress.doing("Drawing the report"):
                page.save(page_of(describe(results)))
    if results["stopped"]:
        raise typer.Exit(INTERRUPTED)


def _records(saves: list[Path] | None) -> "list[Record]":
    """A game that is named twice counts once."""
    from rulewright.problems import refuse

    if not saves:
        return [open_record(None)]
    files: dict[str, Path] = {}
    for path in saves:
        found = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
        if not found:
            refuse("not-found", f"There are no saved games in `{path}`.", "Their names end in .jsonl.")
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return [open_record(file) for file in files.values()]
