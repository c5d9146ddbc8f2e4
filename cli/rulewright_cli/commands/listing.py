"""`rulewright list`: the bundled and installed rulesets, each with its house rules."""

import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING

from rulewright_cli import output
from rulewright_cli.options import Json

if TYPE_CHECKING:
    from rulewright.source.catalog import Entry


def run(as_json: Json = False) -> None:
    """List the bundled and installed rulesets and house rules."""
    from rulewright.source.catalog import game_under, listing

    entries = listing()
    games = [entry for entry in entries if not entry.extends]
    house_rules = {entry: game_under(entry, entries) for entry in entries if entry.extends}
    if as_json:
        own = {game: [entry.id for entry in house_rules if house_rules[entry] == game.id] for game in games}
        output.say_json(
            {
                "rulesets": [_facts(game) | {"house_rules": own[game]} for game in games],
                "house_rules": [_facts(entry) | {"game": game} for entry, game in house_rules.items()],
            }
        )
        return
    for game in games:
        _say(game, "", f"{game.players} player{'' if game.players == '1' else 's'}")
        for entry in house_rules:
            if house_rules[entry] == game.id:
                others = [base for base in entry.extends if base != game.id]
                _say(entry, "  + ", "a house rule" + f" on top of {' and '.join(others)}" * bool(others))
    for entry in house_rules:
        if house_rules[entry] is None:
            _say(entry, "", f"a house rule that can't be played without {' and '.join(entry.extends)}")


def _facts(entry: "Entry") -> dict[str, object]:
    return asdict(entry) | {"path": str(entry.path)}


def _say(entry: "Entry", lead: str, detail: str) -> None:
    origin = f"installed from {entry.source}" if entry.source else entry.origin
    output.say(lead, output.styled(entry.id, "cyan"), f"  {entry.name} {entry.version}, {detail}, {origin}")
    for line in textwrap.wrap(entry.text, output.width() - 7, max_lines=2, placeholder=" ..."):
        output.say(output.styled(f"      {line}", dim=True))
