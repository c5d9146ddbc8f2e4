"""`rulewright cards`: a game's pieces and boards, to print or to import."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import (
    Decks,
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

if TYPE_CHECKING:
    from rulewright.cards import Card
    from rulewright.model.sizes import PrintSize
    from rulewright.runtime.game import Game
    from rulewright_cli.destinations import Destination

_MOST_BLEED = 10


def run(
    ruleset: Ruleset,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", metavar="FILE", help="A .pdf to write, or a plain .html page. By default, ID-cards.html."
        ),
    ] = None,
    images: Annotated[
        Path | None,
        typer.Option("--images", metavar="FOLDER", help="Write a PNG a face, and sheets for Tabletop Simulator."),
    ] = None,
    force: Force = False,
    paper: Paper = "a4",
    size: Annotated[
        str | None,
        typer.Option("--size", metavar="NAME", help="Of cards: poker, bridge, mini, tarot, square, 44x68 or 2x3in."),
    ] = None,
    bleed: Annotated[
        float, typer.Option("--bleed", metavar="MM", help="Carry the colour this far beyond each cut.")
    ] = 0,
    low_ink: Annotated[bool, typer.Option("--low-ink", help="Leave out the art and the areas of colour.")] = False,
    backs: Annotated[bool, typer.Option("--backs", help="Add the backs, for printing on both sides.")] = False,
    only: Annotated[
        list[str] | None,
        typer.Option("--only", metavar="NAME", help="Just this component, piece or board. Repeatable."),
    ] = None,
    changed: Annotated[bool, typer.Option("--changed", help="Just what house rules or --set add or change.")] = False,
    since: Annotated[
        str | None, typer.Option("--since", metavar="RULESET", help="Just what differs from this other version.")
    ] = None,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    decks: Decks = None,
) -> None:
    """Lay out the cards, tokens, tiles, dice and boards, to print and cut."""
    from rulewright import cards
    from rulewright.printing.kit import Kit
    from rulewright.runtime.interface import checked_of
    from rulewright_cli.destinations import Destination
    from rulewright_cli.documents import OutputKind

    paper, card_size = check_paper(paper), _card_size(size)
    if not 0 <= bleed <= _MOST_BLEED:
        raise typer.BadParameter(f"give from 0 to {_MOST_BLEED} millimetres. 3 is usual.", param_hint="--bleed")
    is_typeset = bool(images or card_size or bleed or low_ink)
    ending = check_ending(out, ".pdf", ".html") if out else ".pdf" if is_typeset else ".html"
    if ending == ".html" and is_typeset:
        raise typer.BadParameter("--images, --size, --bleed and --low-ink go with a .pdf.", param_hint="--out")
    game = load_game(ruleset, house_rules, settings, players, prefer=prefer, decks=decks)
    path = out or (None if images else Path(f"{game.id}-cards{ending}"))
    file = Destination(path, OutputKind.CARDS, force, [checked_of(game).assembly]) if path else None
    only = only or []
    if file and ending == ".html" and not since:
        with progress.doing("Wording the cards"):
            deck = cards.cards_of(game, only, changed)
        _write_page(game, deck or _nothing_to_print(only, changed, since), file, paper, backs)
        return

    with progress.doing("Wording the cards"):
        kit = Kit(game, only, changed, card_size, low_ink)
    if since:
        old = load_game(since, players=players)
        with progress.doing(f"Comparing with {since}"):
            gone = kit.keep_what_differs_from(Kit(old, card_size=card_size, low_ink=low_ink), backs)
        if gone and not (only or changed):
            output.say(f"No longer in the game: {', '.join(gone)}.")
    if file and ending == ".html":
        rows = (replace(item.source, count=item.count) for item in kit.items if item.source and item.noun != "die")
        deck = cards.cards_from(kit.contents, rows)
        _write_page(game, deck or _nothing_to_print(only, changed, since), file, paper, backs)
    elif kit.items:
        from rulewright_cli.print_files import write_kit

        write_kit(kit, file, images, paper, bleed, backs, force)
    else:
        _nothing_to_print(only, changed, since)


def _card_size(size: str | None) -> "PrintSize | None":
    from rulewright.model.sizes import parse_size

    try:
        return None if size is None else parse_size(size)
    except ValueError as error:
        raise typer.BadParameter(output.safe(" ".join(error.args)), param_hint="--size") from None


def _nothing_to_print(only: list[str], changed: bool, since: str | None) -> NoReturn:
    if changed or since:
        reason = f"no piece{' that you named' if only else ''} is added or changed"
    else:
        reason = "the pieces that you named have no copies" if only else "the game has no pieces for this kind of file"
    output.complain(f"There is nothing to print: {reason}.")
    raise typer.Exit(1)


def _write_page(game: "Game", deck: "list[Card]", file: "Destination", paper: str, backs: bool) -> None:
    from rulewright import cards

    for name in dict.fromkeys(card.name for card in deck if not card.fits):
        output.warn(f"The text of {name} may be cut off. Shorten it.")
    with progress.doing("Laying out the cards"):
        file.save(cards.as_html(game, deck, paper, backs))
    sheets = output.counted(len(cards.sheets_of(deck)), "sheet")
    output.say(f"{output.counted(len(deck), 'card')} on {sheets}. Open the file in a browser, and print it at 100%.")
