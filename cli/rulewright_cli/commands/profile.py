"""`rulewright profile`: which lines of a ruleset cost the time."""

import math
import secrets
from typing import Annotated

import typer
from typer import Option

from rulewright_cli import output, progress
from rulewright_cli.options import Decks, HouseRules, Json, Players, Prefer, Ruleset, Settings
from rulewright_cli.problems import HAS_ERRORS, INTERRUPTED, show_problems
from rulewright_cli.report.options import Bots, Options, StartingPosition

_USUAL_GAMES, _USUAL_SECONDS = 1000, 5.0


def run(
    ruleset: Ruleset,
    games: Annotated[
        int | None, Option("--games", metavar="N", min=1, max=10**9, help="Stop after so many games.")
    ] = None,
    seconds: Annotated[
        float | None,
        Option("--seconds", metavar="N", help="Stop after so long. With neither limit, 5 seconds or 1,000 games."),
    ] = None,
    seats: Bots = None,
    seed: Annotated[int | None, Option("--seed", metavar="N", help="The same seed gives the same games.")] = None,
    position: StartingPosition = None,
    top: Annotated[int, Option("--top", metavar="N", min=1, help="How many lines to list. The default is 10.")] = 10,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    decks: Decks = None,
    as_json: Json = False,
) -> None:
    """Time some games, and list the conditions, formulas and steps that cost the most."""
    from rulewright.checking.validation import warnings_for_play
    from rulewright.profiling import Profile, Profiler, Stop
    from rulewright_cli.report.of_profile import ProfileReport
    from rulewright_cli.report.playtest import seated_game, title_of

    if seconds is not None and not 0 < seconds < math.inf:
        raise typer.BadParameter("give a number above 0.", param_hint="--seconds")
    if games is None and seconds is None:
        games, seconds = _USUAL_GAMES, _USUAL_SECONDS
    bots = Options(seats=seats).bots
    game = seated_game(ruleset, house_rules, settings, players, bots, prefer=prefer, decks=decks, position=position)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with progress.doing(f"Compiling {game.name}"):
        profiler = Profiler(game, bots, seed, position)
    show_problems(warnings_for_play(game, position))
    with progress.doing(f"Timing {game.name}") as task:

        def tell(so_far: Profile, gone: float) -> None:
            share = max((so_far.games - 1) / games if games else 0, gone / seconds if seconds else 0)
            task.update(output.counted(so_far.decisions, "decision"), share)

        profile = profiler.run(games, seconds, tell)

    given = {"--with": house_rules or (), "--prefer": prefer or (), "--set": settings or ()}
    given |= {"--players": [str(players)] if players else (), "--decks": [decks] if decks else ()}
    given |= {"--seats": [seats] if seats else (), "--from": [position] if position else (), "--seed": [str(seed)]}
    words = [ruleset, *(word for flag, values in given.items() for value in values for word in (flag, value))]
    report = ProfileReport(profile, profiler.plan, title_of(game, settings), words)
    if profile.stop is Stop.INTERRUPTED:
        output.tell("Stopped. These are the results so far.")
    if as_json:
        output.say_json(report.as_json())
    else:
        report.show(top)
    if profile.stop is Stop.INTERRUPTED or profile.faults:
        raise typer.Exit(INTERRUPTED if profile.stop is Stop.INTERRUPTED else HAS_ERRORS)
