"""`rulewright replay`: steps through a saved game, or prints it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.commands.play import DEFAULT_PACE
from rulewright_cli.commands.resume import SavedGame, open_record
from rulewright_cli.options import HouseRules, Json, Players, Prefer, Settings, check_ending, parse_settings

if TYPE_CHECKING:
    from rulewright.session.replay import Replay


def run(
    file: SavedGame = None,
    seat: Annotated[int | None, typer.Option("--seat", metavar="N", help="Show only what this seat saw.")] = None,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="RULESET", help="Replay under these rules, and compare.")
    ] = None,
    at: Annotated[int | None, typer.Option("--at", metavar="N", help="The moment after move N.")] = None,
    scenario: Annotated[
        Path | None, typer.Option("--scenario", metavar="FILE.yaml", help="Write that moment as a scenario test.")
    ] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Print the game, and don't step through it.")] = False,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    as_json: Json = False,
) -> None:
    """Step through a saved game or print it, under its own rules or edited ones."""
    from dataclasses import replace

    from rulewright.problems import RuleError
    from rulewright.session.debugger import RulesSource
    from rulewright.session.replay import Replay
    from rulewright.source.settings import laid_over

    if scenario:
        check_ending(scenario, ".yaml", ".yml", option="--scenario")
    record = open_record(file)
    seats = record.setup.players
    if seat is not None and not 1 <= seat <= seats:
        raise typer.BadParameter(f"this game's seats run from 1 to {seats}.", param_hint="--seat")
    if players not in (None, seats):
        raise typer.BadParameter(f"this game was played by {seats}.", param_hint="--players")
    edited = None
    if rules or house_rules or prefer or settings:
        edited = RulesSource.of(record.setup, rules, house_rules, prefer)
        edited = replace(edited, options=laid_over(edited.options, parse_settings(settings)))
    with progress.doing("Playing the saved moves again"):
        replay = Replay(record, seat, edited)
    if scenario and replay.hides_secrets:
        raise typer.BadParameter("a scenario holds every secret, so leave out --seat.", param_hint="--scenario")
    try:
        _show(replay, at, scenario, plain, as_json)
    except RuleError as fault:
        raise replay.readable(fault) from None


def _show(replay: "Replay", at: int | None, scenario: Path | None, plain: bool, as_json: bool) -> None:
    from rulewright_cli.playing.launching import has_screen
    from rulewright_cli.playing.printing import say_replay

    last = len(replay.match.steps)
    if at is not None and not 0 <= at <= last:
        raise typer.BadParameter(f"this game's moments run from 0 to {last}.", param_hint="--at")
    moment = last if at is None else at
    if scenario:
        from rulewright.records.scenario import write_scenario

        write_scenario(replay.match, moment, scenario)
        output.tell(f"Wrote {scenario}.")
    if as_json:
        output.say_json(replay.as_json(moment))
        raise typer.Exit(1 if replay.fault(moment) else 0)
    if scenario:
        return
    if has_screen(plain):
        from rulewright_cli.table.replay_app import ReplayApp

        start = replay.difference.at if replay.difference else 0
        app = ReplayApp(replay, start if at is None else at, DEFAULT_PACE)
        with progress.hidden():
            app.run()
        if app.failure:
            raise app.failure
        if app.return_code:
            raise typer.Exit(app.return_code)
    else:
        say_replay(replay, moment)
    if fault := replay.fault(moment):
        raise fault
