"""Plays one game of a run again, and tells it with nothing hidden."""

from dataclasses import asdict
from pathlib import Path

import typer

from rulewright import RuleError
from rulewright.lab import Plan
from rulewright.lab.simulator import Simulator
from rulewright.records import Match, NotSaved
from rulewright.runtime.interface import checked_of
from rulewright.session.events import events_of
from rulewright_cli import output, progress
from rulewright_cli.options import parse_settings
from rulewright_cli.report.options import Options


def show_game(plan: Plan, number: int, options: Options, save: Path | None) -> None:
    """The run's own referee plays it, so whatever failed in the run fails here too: an invariant or a measure, say."""
    with progress.doing(f"Playing game {number}"):
        played, seed = Simulator(plan).play(number), plan.seed_of(number)
    players, failure = [plan.players[who] for who in plan.seating(number)], played.error
    match = Match.begin(plan.game, seed, plan.position_name, parse_settings(options.settings))
    unsaved: OSError | None = None
    try:
        if save:
            match.save_to(save, players)
    except FileExistsError:
        raise
    except OSError as error:
        unsaved = error
    try:
        for pick in played.picks:
            move = match.state.moves()[pick]
            try:
                match.play(move)
            except NotSaved as error:  # the game is still told, and half of it is not kept
                unsaved, match.file = error, None
                Path(error.filename).unlink(missing_ok=True)
                match.play(move)
    except RuleError as error:
        failure = error
    all_seeing = checked_of(plan.game).table.referee
    log = [event.for_programs if options.as_json else event.text for event in events_of(match, all_seeing)]
    if options.as_json:
        result = match.state.result
        output.say_json(
            {
                "game": number,
                "seed": seed,
                "seats": players,
                "moves": [step.text for step in match.steps],
                "log": log,
                "result": result and asdict(result),
                "fault": failure and failure.problem.as_json(),
            }
        )
    else:
        output.say(output.styled(f"Game {number} of seed {plan.seed}", bold=True), f": {', '.join(players)}")
        for line in log:
            output.say(line)
    if unsaved:
        raise unsaved
    if save:
        output.tell(f"Wrote {save}. To step through it: {output.command_line('replay', str(save))}")
    if failure:
        raise typer.Exit(1) if options.as_json else failure
