"""`rulewright resume`: goes on with a saved game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.commands.play import DEFAULT_PACE, Debug, Pace, Plain, Traced
from rulewright_cli.options import HouseRules, Prefer

if TYPE_CHECKING:
    from rulewright.records import Record

SavedGame = Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A saved game. By default, the last one.")]


def run(
    file: SavedGame = None,
    plain: Plain = False,
    pace: Pace = DEFAULT_PACE,
    debug: Debug = False,
    traced: Traced = False,
    rules: Annotated[
        str | None,
        typer.Option("--rules", metavar="RULESET", help="With --debug, where `reload` finds the rules."),
    ] = None,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
) -> None:
    """Go on with a saved game, under the rules that it was saved with."""
    from rulewright.session import Session
    from rulewright.session.debugger import Debugger, RulesSource
    from rulewright_cli.playing.launching import run_front_end

    if (rules or house_rules or prefer) and not debug:
        flag = "--rules" if rules else "--with" if house_rules else "--prefer"
        raise typer.BadParameter("it is for `reload`, so it needs --debug.", param_hint=flag)
    record = open_record(file)
    debugger = Debugger(RulesSource.of(record.setup, rules, house_rules, prefer)) if debug else None
    with progress.doing("Playing the saved moves again"):
        session = Session.resume(record, debugger, traced)
    run_front_end(session, plain, pace)


def open_record(file: Path | None) -> "Record":
    from rulewright.problems import refuse
    from rulewright.records import read_record
    from rulewright.records.saving import last_game

    if (path := file or last_game()) is None:
        hint = "Start one with `rulewright play`, or give a file."
        refuse("not-found", "There is no saved game yet.", hint)
    with progress.doing(f"Reading {path.name}"):
        record = read_record(path)
    if record.cut_off:
        output.tell("The last line of this saved game was cut off, and is left out.")
    return record
