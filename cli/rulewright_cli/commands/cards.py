"""`rulewright cards`: sheets of cards for a paper playtest."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import (
    Decks,
    Force,
    HouseRules,
    Players,
    Prefer,
    Ruleset,
    Settings,
    check_ending,
    load_game,
)


def run(
    ruleset: Ruleset,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE.html", help="The page to write. By default, ID-cards.html.")
    ] = None,
    force: Force = False,
    paper: Annotated[str, typer.Option("--paper", metavar="SIZE", help="a4 or letter.")] = "a4",
    only: Annotated[
        list[str] | None, typer.Option("--only", metavar="NAME", help="Just this component or piece. Repeatable.")
    ] = None,
    changed: Annotated[bool, typer.Option("--changed", help="Just what house rules or --set add or change.")] = False,
    backs: Annotated[bool, typer.Option("--backs", help="Add the backs, for printing on both sides.")] = False,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    decks: Decks = None,
) -> None:
    """Lay the pieces out as poker-size cards to print and cut."""
    from rulewright import cards
    from rulewright.runtime.interface import checked_of
    from rulewright_cli.destinations import Destination
    from rulewright_cli.documents import OutputKind

    paper = paper.lower()
    if paper not in cards.PAPERS:
        raise typer.BadParameter(f"choose {' or '.join(cards.PAPERS)}.", param_hint="--paper")
    if out:
        check_ending(out, ".html")
    game = load_game(ruleset, house_rules, settings, players, prefer=prefer, decks=decks)
    page = Destination(out or Path(f"{game.id}-cards.html"), OutputKind.CARDS, force, [checked_of(game).assembly])
    with progress.doing("Wording the cards"):
        deck = cards.cards_of(game, only or (), changed)
    if not deck:
        if changed:
            reason = f"no piece{' that you named' if only else ''} is added or changed"
        else:
            reason = "the pieces that you named have no copies" if only else "the game has no pieces, or only dice"
        output.complain(f"There is nothing to print: {reason}.")
        raise typer.Exit(1)
    for name in dict.fromkeys(card.name for card in deck if not card.fits):
        output.warn(f"The text of {name} may be cut off. Shorten it.")
    with progress.doing("Laying out the cards"):
        page.save(cards.as_html(game, deck, paper, backs))
    sheets = output.counted(len(cards.sheets_of(deck)), "sheet")
    output.say(f"{output.counted(len(deck), 'card')} on {sheets}. Open the file in a browser, and print it at 100%.")
