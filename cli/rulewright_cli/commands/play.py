"""`rulewright play`: starts a game, at the table or at the plain prompt."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli.options import (
    DealSeed,
    Decks,
    HouseRules,
    Players,
    Prefer,
    Settings,
    parse_decks,
    parse_seats,
    parse_settings,
)

Plain = Annotated[bool, typer.Option("--plain", help="Use the line prompt, not the full-screen table.")]
Debug = Annotated[bool, typer.Option("--debug", help="The debugger: see all, evaluate, run steps, reload.")]
Traced = Annotated[bool, typer.Option("--trace", help="Show each rule as it runs. This tells secrets.")]
Pace = Annotated[
    float,
    typer.Option("--pace", metavar="SECONDS", min=0, max=60, help="The least time for a bot's move at the table."),
]
DEFAULT_PACE = 0.8
_SEATS = "Who sits where: human, easy, normal, hard, random, greedy, mcts:N or a persona. By default, you and bots."


def run(
    ruleset: Annotated[
        str | None,
        typer.Argument(metavar="[RULESET]", help="An id, a folder, a file or a package. Leave it out for a list."),
    ] = None,
    seats: Annotated[str | None, typer.Option("--seats", metavar="human,mcts", help=_SEATS)] = None,
    seed: DealSeed = None,
    position: Annotated[str | None, typer.Option("--from", metavar="POSITION", help="Start from a position.")] = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save here, not in your data folder.")
    ] = None,
    plain: Plain = False,
    pace: Pace = DEFAULT_PACE,
    debug: Debug = False,
    traced: Traced = False,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    decks: Decks = None,
) -> None:
    """Play a game. It is saved as it goes."""
    from dataclasses import replace

    from rulewright.checking.validation import warnings_for_play
    from rulewright.problems import RuleError
    from rulewright.records.saving import fresh_seed
    from rulewright.runtime.faults import concealed
    from rulewright.runtime.interface import engine_of
    from rulewright.runtime.secrecy import hides_anything
    from rulewright.runtime.setting_aside import with_cards_for
    from rulewright.session import HUMAN, Session
    from rulewright.session.debugger import Debugger, RulesSource
    from rulewright.session.seats import default_seats
    from rulewright_cli import output, progress
    from rulewright_cli.playing.game_list import choose_game
    from rulewright_cli.playing.launching import has_screen, run_front_end
    from rulewright_cli.problems import show_problems

    names = parse_seats(seats, players)
    with progress.hidden():
        ruleset = ruleset or choose_game(has_screen(plain))
    if ruleset is None:
        return
    source = RulesSource(
        ruleset,
        house_rules or (),
        {**parse_settings(settings)},
        len(names) or players,
        prefer=prefer or (),
        decks=parse_decks(decks),
    )
    with progress.doing(f"Reading {ruleset}"):
        game = with_cards_for(source.load(), position)
    show_problems(warnings_for_play(game, position))
    debugger = Debugger(replace(source, players=game.players)) if debug else None
    seed = fresh_seed() if seed is None else seed
    try:
        with progress.doing(f"Setting up {game.name}"):
            players_by_seat = names or default_seats(game)
            session = Session.begin(game, players_by_seat, seed, position, source.options, debugger, traced)
    except RuleError as error:
        if debug or traced or (names and HUMAN not in names) or not hides_anything(engine_of(game)):
            output.tell(f"A rule failed before the first move. `--seed {seed}` shows it again.")
            raise
        output.tell(f"A rule failed before the first move. `--seed {seed} --trace` shows it again, with its values.")
        raise concealed(error) from None
    try:
        session.save(save)
    except FileExistsError as error:
        resume = output.command_line("resume", str(error.filename))
        error.strerror = f"{error.strerror}. Give another name or, if it is a saved game, run `{resume}`"
        raise
    run_front_end(session, plain, pace)
