"""Offers the games that are bundled or installed, when `play` is given none."""

from __future__ import annotations

import sys

from rulewright.problems import suggest
from rulewright.source.catalog import Entry, listing
from rulewright_cli import output


def caption(entry: Entry) -> str:
    if entry.extends:
        return f"a house rule for {' and '.join(entry.extends)}"
    return f"{entry.players} player{'' if entry.players == '1' else 's'}"


def choose_game(on_screen: bool) -> str | None:
    """An id, or None if the player leaves without choosing."""
    entries = sorted(listing(), key=lambda entry: bool(entry.extends))
    if on_screen:
        from rulewright_cli.table.dialogs import GamePicker

        return GamePicker(entries, [caption(entry) for entry in entries]).run()
    ids = [entry.id for entry in entries]
    for number, entry in enumerate(entries, 1):
        output.say(f"{number:>4}. {entry.name} ({entry.id}), {caption(entry)}")
    by_answer = {str(number): id_ for number, id_ in enumerate(ids, 1)} | dict(zip(ids, ids, strict=True))
    while True:
        output.say("Which game? Type its number or id.")
        line = sys.stdin.readline(1_000) if sys.stdin else ""
        if not line or (answer := line.strip().casefold()) in ("quit", "q"):
            return None
        if answer in by_answer:
            return by_answer[answer]
        output.say(f"That is not on the list. {suggest(answer, ids, 'Try again.')}")
