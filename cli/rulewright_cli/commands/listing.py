"""`rulewright list`: the bundled and installed rulesets, each with its house rules."""

import textwrap
from typing import TYPE_CHECKING

from rulewright.spelling import capital
from rulewright_cli import output, progress
from rulewright_cli.options import Json

if TYPE_CHECKING:
    from rulewright.problems import Problem
    from rulewright.source.catalog import Entry


def run(as_json: Json = False) -> None:
    """List the bundled and installed rulesets and house rules.

    Each game is shown with its players, its kind and its mechanisms.
    """
    from rulewright.source.catalog import game_under, listing

    with progress.doing("Looking for rulesets"):
        entries = listing()
    games = [entry for entry in entries if not entry.extends]
    game_of = {entry: game_under(entry, entries) for entry in entries if entry.extends}
    own = {game: [entry for entry in game_of if game_of[entry] == game.id] for game in games}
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
    for game in games:
        _say(game, "", "1 player" if game.players == "1" else f"{game.players} players")
        for entry in own[game]:
            others = " and ".join(base for base in entry.extends if base != game.id)
            _say(entry, "  + ", f"a house rule on top of {others}" if others else "a house rule")
            if entry in unfit:
                why = f"`{output.command_line('validate', entry.id)}` says why."
                output.say("      ", output.styled(f"It no longer fits {game.id} {game.version}.", "red"), f" {why}")
    for entry in game_of:
        if game_of[entry] is None:
            _say(entry, "", f"a house rule that can't be played without {' and '.join(entry.extends)}")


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
    built_of = ": ".join(filter(None, [capital(entry.kind), ", ".join(entry.mechanisms)]))
    for line in textwrap.wrap(built_of, output.width() - 7):
        output.say(f"      {line}")
    for line in textwrap.wrap(entry.text, output.width() - 7, max_lines=2, placeholder=" ..."):
        output.say(output.styled(f"      {line}", dim=True))
