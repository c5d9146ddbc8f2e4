"""Plays one game of a run again, and tells it with nothing hidden."""

from dataclasses import asdict
from pathlib import Path

import typer

from rulewright import RuleError
from rulewright.lab import Plan
from rulewright.records import Match
from rulewright_cli import output


def show_game(plan: Plan, number: int, options: dict[str, str], save: Path | None, as_json: bool) -> None:
    """A rule that failed in the run fails here too, once the moves that led to it are told."""
    seed, bots = plan.seed_of(number), plan.bots(number)
    players = [bot.name for bot in bots]
    match = Match.begin(plan.game, seed, plan.position_name, options)
    if save:
        match.save_to(save, players)
    failure = None
    try:
        while (seat := match.state.seat) is not None:
            match.play(bots[seat - 1].choose(match.state))
    except RuleError as error:
        failure = error
    referee = plan.game._engine.table.referee
    entries = (entry for at in range(len(match.states)) for entry in match.told(at))
    log = [text for entry in entries if (text := entry.texts[referee]) is not None]
    if as_json:
        result = match.state.result
        document = {"game": number, "seed": seed, "seats": players, "moves": [step.text for step in match.steps]}
        document |= {"log": log, "result": result and asdict(result), "fault": failure and failure.problem.as_json()}
        output.say_json(document)
    else:
        output.say(output.styled(f"Game {number} of seed {plan.seed}", bold=True), f": {', '.join(players)}")
        for line in log:
            output.say(line)
    if save:
        output.tell(f"Wrote {save}. Step through it with `rulewright replay`.")
    if failure:
        raise typer.Exit(1) if as_json else failure
