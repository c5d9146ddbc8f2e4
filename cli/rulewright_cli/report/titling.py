"""Puts rows' titles in the results that a report is made from. What `--json` prints keeps the labels."""

from collections.abc import Sequence
from typing import Any

from rulewright import Game
from rulewright.lab.summary import Json
from rulewright.runtime.interface import checked_of
from rulewright.runtime.titles import Titles

_SENTENCES = ("message", "notes", "policy")
_NAMES = ("name", "names", "untested")  # of rows, in an entry that has a `type` or is within one that has
_NOT_OF_ROWS = ("action", "deck", "ending", "")


def with_titles(results: Json, games: Sequence[Game]) -> Json:
    """`games` are the versions that were played, each of which may have rows of its own."""
    for titles in {repr(checked_of(game).titles.by_label): checked_of(game).titles for game in games}.values():
        results = _titled(results, titles) if titles.by_label else results
    return results


def _titled(value: Any, titles: Titles, key: str = "", type_: str = "") -> Any:
    if isinstance(value, list):
        return [_titled(item, titles, key, type_) for item in value]
    if isinstance(value, str):
        if key in _SENTENCES:
            return titles.in_quotes(value)
        return titles.of(value) if key in _NAMES and type_ not in _NOT_OF_ROWS else value
    if not isinstance(value, dict) or key == "problem":
        return value
    if key == "usage":  # counts by type and name
        return {
            of: {_titled(name, titles, "name", of): count for name, count in counts.items()}
            for of, counts in value.items()
        }
    if value.get("kind") == "rule_error":  # it quotes the rules, which are written with labels
        return value
    return {name: _titled(item, titles, name, value.get("type", type_)) for name, item in value.items()}
