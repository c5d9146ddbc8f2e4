"""`rulewright new`: a small working game, one round a card list, a copy of another, or a house rule, to start from."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright.spelling import listing
from rulewright_cli import output, progress
from rulewright_cli.options import HouseRules, Players, Prefer, Settings, load_game
from rulewright_cli.problems import show_problems


def run(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make. Its name is the id.")],
    extends: Annotated[
        str | None, typer.Option("--extends", metavar="RULESET", help="Start a house rule for this ruleset.")
    ] = None,
    like: Annotated[
        str | None, typer.Option("--like", metavar="ID", help="Start from a copy of this bundled or installed game.")
    ] = None,
    cards: Annotated[
        list[str] | None,
        typer.Option(
            "--cards", metavar="FILE", help="Start from a card list: CSV, .xlsx or .ods, or `FILE#SHEET`. Repeatable."
        ),
    ] = None,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
) -> None:
    """Start a small working game, or a house rule, with a test.

    --cards makes a first game that can be played with your cards, and guesses the type of each column. --like copies
    a whole game, with its scenarios and house rules, for you to change freely. With --extends, what
    --with, --prefer, --set and --players give is written into the house rule.
    """
    from rulewright.starter import write_copy, write_starter

    if sum(start is not None for start in (cards, like, extends)) > 1:
        kinds = "--cards starts from a card list, --like copies a game, and --extends starts a house rule for one."
        raise typer.BadParameter(f"{kinds} Give only one.")
    if extends is None and (house_rules or prefer or settings or players is not None):
        raise typer.BadParameter("--with, --prefer, --set and --players go into a house rule, so they need --extends.")
    base = None if extends is None else load_game(extends, house_rules, settings, players, prefer=prefer)
    if cards is not None:
        rules, *others = _from_cards(folder, cards)
    else:
        with progress.doing(f"Writing {folder}"):
            rules, *others = write_starter(folder, base, players) if like is None else write_copy(folder, like)
    more = f"{len(others)} more files" if len(others) > 1 else "".join(map(str, others))
    output.say(f"Wrote {rules}{f' and {more}' if more else ''}. Open them in any text editor, and try:")
    for command in ("validate", "test", "rules", "play", "serve", "playtest"):
        output.say(f"  {output.command_line(command, str(folder))}")


def _from_cards(folder: Path, cards: list[str]) -> list[Path]:
    """Writes the game, and says what was made of the list. Gives the files of text."""
    from rulewright.starter import write_from_cards

    with progress.doing(f"Reading {', '.join(cards)}"):
        made = write_from_cards(folder, cards)
    show_problems(made.warnings)
    fields = made.found.fields
    output.say(f"Found {output.counted(made.cards, 'card')}, with {output.counted(len(fields), 'field')}.")
    for field in fields:
        output.say(f"  {field.name}: {field.type}{f', as {field.note}' * bool(field.note)}")
    for key, result in (("name", "the cards are numbered"), ("copies", "each row is one card")):
        if key not in made.found.keys:
            output.say(f"No column seems to give the {key}, so {result}. If one does, name it under `headings`.")
    price = f"costs its `{made.cost}`" if made.cost else "is free to play"
    output.say(f"A card {price}, and scores {f'its `{made.points}`' if made.points else '1'}.")
    numbers = [field.name for field in fields if field.type == "number" and not field.is_hidden]
    if not made.points and (others := [name for name in numbers if name != made.cost]):
        output.say(f"To score its `{others[0]}` instead, make the formula `tally` `sum(player.played.{others[0]})`.")
    output.say(f"The game reads its cards from {listing([str(folder / sheet) for sheet in made.sheets])}.")
    for copy in (folder / path for path in made.contents if path.suffix != ".yaml"):
        output.say(f"{copy} is a copy. Edit it from now on, and not the original.")
    return [folder / path for path in made.contents if path.suffix == ".yaml"]
