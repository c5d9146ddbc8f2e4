"""`rulewright list`: the bundled and installed rulesets and house rules."""

import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING

from rulewright_cli import output
from rulewright_cli.options import Json

if TYPE_CHECKING:
    from rulewright.source.catalog import Entry


def run(as_json: Json = False) -> None:
    """List the bundled and installed rulesets and house rules."""
    from rulewright.source.catalog import listing

    entries = listing()
    groups = {
        "rulesets": [entry for entry in entries if not entry.extends],
        "house_rules": [entry for entry in entries if entry.extends],
    }
    if as_json:
        output.say_json({key: [asdict(e) | {"path": str(e.path)} for e in group] for key, group in groups.items()})
        return
    output.say(output.styled("Rulesets", bold=True))
    for entry in groups["rulesets"]:
        _say(entry, f"{entry.players} player{'' if entry.players == '1' else 's'}")
    if groups["house_rules"]:
        output.say("\n", output.styled("House rules", bold=True))
    for entry in sorted(groups["house_rules"], key=lambda entry: entry.extends):
        _say(entry, f"for {' and '.join(entry.extends)}")


def _say(entry: "Entry", detail: str) -> None:
    mark = ", installed" if entry.origin == "installed" else ""
    output.say("  ", output.styled(entry.id, "cyan"), f"  {entry.name} {entry.version}, {detail}{mark}")
    for line in textwrap.wrap(entry.text, output.width() - 7, max_lines=2, placeholder=" ..."):
        output.say(output.styled(f"      {line}", dim=True))
