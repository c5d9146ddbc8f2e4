"""`rulewright new`: a small working game, a copy of another, or a house rule, to start from."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import HouseRules, Players, Prefer, Settings, load_game


def run(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make. Its name is the id.")],
    extends: Annotated[
        str | None, typer.Option("--extends", metavar="RULESET", help="Start a house rule for this ruleset.")
    ] = None,
    like: Annotated[
        str | None, typer.Option("--like", metavar="ID", help="Start from a copy of this bundled or installed game.")
    ] = None,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
) -> None:
    """Start a small working game, or a house rule, with a test.

    --like copies a whole game, with its scenarios and house rules, for you to change freely. With --extends, what
    --with, --prefer, --set and --players give is written into the house rule.
    """
    from rulewright.starter import write_copy, write_starter

    if like is not None and extends is not None:
        raise typer.BadParameter("--like copies a game, and --extends starts a house rule for one. Give only one.")
    if extends is None and (house_rules or prefer or settings or players is not None):
        raise typer.BadParameter("--with, --prefer, --set and --players go into a house rule, so they need --extends.")
    base = None if extends is None else load_game(extends, house_rules, settings, players, prefer=prefer)
    with progress.doing(f"Writing {folder}"):
        rules, *others = write_starter(folder, base, players) if like is None else write_copy(folder, like)
    more = f"{len(others)} more files" if len(others) > 1 else "".join(map(str, others))
    output.say(f"Wrote {rules}{f' and {more}' if more else ''}. Open them in any text editor, and try:")
    for command in ("validate", "test", "rules", "play"):
        output.say(f"  {output.command_line(command, str(folder))}")
