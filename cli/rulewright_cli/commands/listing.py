"""`rulewright list`: the bundled and installed rulesets, each with its house rules."""

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright.spelling import capital
from rulewright_cli import output, progress
from rulewright_cli.options import Json

if TYPE_CHECKING:
    from rulewright.problems import Problem
    from rulewright.source.catalog import Entry


def run(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help="Describe in full the games that these words fit, such as `dice`."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the bundled and installed rulesets and house rules."""
    from rulewright.source.catalog import game_under, listing

    with progress.doing("Looking for rulesets"):
        entries = listing()
    games = [entry for entry in entries if not entry.extends]
    game_of = {entry: game_under(entry, entries) for entry in entries if entry.extends}
    own = {game: [entry for entry in game_of if game_of[entry] == game.id] for game in games}
    if words:
        games = [game for game in games if all(word.casefold() in _about(game, own[game]) for word in words)]
        game_of = {entry: game_of[entry] for game in games for entry in own[game]}
        if not (games or as_json):
            output.complain(f"No game has {' and '.join(words)} in its description. `rulewright list` shows them all.")
            raise typer.Exit(1)
    with progress.doing("Checking the installed house rules"):
        unfit = {entry: error for entry in game_of if entry.origin == "installed" and (error := _error_in(entry))}
    if as_json:
        output.say_json(
            {
                "rulesets": [_game_facts(game, own[game]) for game in games],
                "house_rules": [
                    _facts(one)
                    | {"extends": one.extends, "game": game_of[one], "fits": one not in unfit}
                    | {"problem": unfit[one].as_json() if one in unfit else None}
                    for one in game_of
                ],
            }
        )
        return
    bundled = [] if words else [game for game in games if game.origin == "bundled"]
    _say_briefly(bundled, own)
    for game in games:
        in_full = [one for one in own[game] if game not in bundled or one.origin != "bundled"]
        if in_full or game not in bundled:
            _say(game, "", _players(game))
        for entry in in_full:
            others = " and ".join(base for base in entry.extends if base != game.id)
            _say(entry, "  + ", f"a house rule on top of {others}" if others else "a house rule")
            if entry in unfit:
                why = f"`{output.command_line('validate', entry.id)}` says why."
                output.say("      ", output.styled(f"It no longer fits {game.id} {game.version}.", "red"), f" {why}")
    for entry in game_of:
        if game_of[entry] is None:
            _say(entry, "", f"a house rule that can't be played without {' and '.join(entry.extends)}")


def _about(game: "Entry", house_rules: list["Entry"]) -> str:
    parts = [game.id, game.name, game.kind, game.text, *game.mechanisms, *(one.id for one in house_rules)]
    return "\n".join(parts).casefold()


def _players(game: "Entry") -> str:
    return "1 player" if game.players == "1" else f"{game.players} players"


def _say_briefly(games: list["Entry"], own: dict["Entry", list["Entry"]]) -> None:
    """With only the ids of their house rules. What the user has installed follows them, in full."""
    if not games:
        return
    ids, players = max(len(game.id) for game in games), max(map(len, map(_players, games)))
    for game in games:
        built_of = textwrap.shorten(_built_of(game), max(20, output.width() - ids - players - 5), placeholder=" ...")
        output.say(output.styled(f"{game.id:<{ids}}", "cyan"), f"  {_players(game):<{players}}  {built_of}")
        house_rules = ", ".join(one.id for one in own[game] if one.origin == "bundled")
        for line in textwrap.wrap(house_rules, output.width() - 5, break_on_hyphens=False):
            output.say(output.styled(f"  + {line}", dim=True))
    output.say("`rulewright list NAME` describes a game and its house rules (+).")


def _built_of(entry: "Entry") -> str:
    return ": ".join(filter(None, [capital(entry.kind), ", ".join(entry.mechanisms)]))


def _error_in(house_rule: "Entry") -> "Problem | None":
    from rulewright.packages.misfits import first_error

    return first_error(house_rule.path)


def _facts(entry: "Entry") -> dict[str, object]:
    return {
        "id": entry.id,
        "name": entry.name,
        "version": entry.version,
        "text": entry.text,
        "kind": entry.kind or None,
        "mechanisms": list(entry.mechanisms),
        "path": str(entry.path),
        "origin": entry.origin,
        "source": entry.source or None,
    }


def _game_facts(game: "Entry", house_rules: list["Entry"]) -> dict[str, object]:
    from rulewright.model.options import player_counts
    from rulewright.problems import Problems
    from rulewright.source.catalog import header

    top = header(game.path)
    players = player_counts(top, Problems()) if top else ()
    return _facts(game) | {"players": players, "house_rules": [entry.id for entry in house_rules]}


def _say(entry: "Entry", lead: str, detail: str) -> None:
    origin = f"installed from {entry.source}" if entry.source else entry.origin
    output.say(lead, output.styled(entry.id, "cyan"), f"  {entry.name} {entry.version}, {detail}, {origin}")
    for line in textwrap.wrap(_built_of(entry), output.width() - 7):
        output.say(f"      {line}")
    for line in textwrap.wrap(entry.text, output.width() - 7, max_lines=2, placeholder=" ..."):
        output.say(output.styled(f"      {line}", dim=True))
