"""Makes a first ruleset round a designer's card list."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from rulewright.problems import Problem, Problems
from rulewright.runtime.game import Game, load
from rulewright.runtime.interface import checked_of
from rulewright.source.archive import read_limited
from rulewright.source.files import give_up, is_inside
from rulewright.source.headings import with_row_ends
from rulewright.source.renaming import named_as, renamed
from rulewright.source.sections import SECTIONS_IN_ROWS
from rulewright.source.workbooks import read_as_csv, sheet_path
from rulewright.source.writer import quoted
from rulewright.starter.card_list import CardField, card_list
from rulewright.starter.templates import filled

_ROW_KEYS = ("name", "copies", "text", "title", "symbol", "ink", *SECTIONS_IN_ROWS)
_TYPES = ("card", "good", "number", "flag", "player")  # a field of words would make another type of its name
_COSTS = ("cost", "price", "mana_cost", "mana", "coin_cost", "gold_cost", "energy")
_POINTS = ("points", "vp", "vps", "victory_points", "score", "value", "worth", "power", "strength", "attack", "rank")


class FirstRules(NamedTuple):
    """A game that has yet to be written."""

    contents: dict[Path, bytes]  # by the path in its folder, the main file first
    fields: list[CardField]
    cards: int
    warnings: list[Problem]


def first_rules(cards: str, folder: Path, names: dict[str, object]) -> FirstRules:
    """It is loaded once, so that a fault in the list is told before anything is written."""
    problems, place = Problems(), sheet_path(cards)
    file = read_as_csv(place, problems) or give_up(problems)
    found = card_list(with_row_ends(file), (*_ROW_KEYS, *_TYPES))
    is_there = is_inside(place.path, folder)
    copy = place.path.resolve().relative_to(folder.resolve()) if is_there else Path(place.path.name)
    numbers = {one.name: one.median for one in found.fields if one.type == "number"}
    cost, points = (next((name for name in usual if name in numbers), None) for usual in (_COSTS, _POINTS))
    sheet = copy.as_posix() + f"#{file.sheet}" * bool(file.sheet)
    values = names | {"sheet": quoted(sheet), "found": found, "cost": cost, "points": points, "quoted": quoted}
    values["income"] = max(numbers.get(cost or "", 0), 1)
    contents = {Path("rules.yaml"): filled("cards.yaml.jinja", values).encode(), copy: read_limited(place.path)}
    game, warnings = _loaded(contents, copy, str(place.path), str(folder / copy))
    rows = checked_of(game).ruleset.components["card"].rows.values()
    if row := next((row for row in rows if row.copies), None):
        price, worth = row.values[cost] if cost else 0, row.values[points] if points else 1
        values |= {"label": row.name, "price": max(price, 0), "worth": worth}
        contents[Path("tests", "first.yaml")] = filled("cards-test.yaml.jinja", values).encode()
    if is_there:
        del contents[copy]
    return FirstRules(contents, found.fields, sum(row.copies for row in rows), warnings)


def _loaded(contents: dict[Path, bytes], sheet: Path, original: str, copy: str) -> tuple[Game, list[Problem]]:
    """With its warnings. Errors point at the `original` list, and warnings at the `copy` that will be written."""
    with tempfile.TemporaryDirectory() as scratch:
        for path, data in contents.items():
            (scratch / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / path).write_bytes(data)
        with named_as({scratch / sheet: original}):
            game = load(scratch)
        return game, [renamed(warning, {scratch / sheet: copy}) for warning in game.warnings]
