"""Makes a first ruleset round a designer's card list."""

import tempfile
from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rulewright.problems import Problem, Problems, refuse
from rulewright.runtime.game import Game, load
from rulewright.runtime.interface import checked_of
from rulewright.source.archive import read_limited
from rulewright.source.files import give_up, is_inside
from rulewright.source.headings import with_row_ends
from rulewright.source.renaming import named_as, renamed
from rulewright.source.sections import SECTIONS_IN_ROWS
from rulewright.source.workbooks import read_as_csv, sheet_path
from rulewright.source.writer import quoted
from rulewright.starter.card_list import CardList, card_list, has_names
from rulewright.starter.templates import filled

_ROW_KEYS = ("name", "copies", "text", "title", "symbol", "ink", *SECTIONS_IN_ROWS)
_TYPES = ("card", "good", "number", "flag", "player")  # a field of words would make another type of its name
_COSTS = ("cost", "price", "mana_cost", "mana", "coin_cost", "gold_cost", "energy")
_POINTS = (
    "points",
    "vp",
    "vps",
    "victory_points",
    "score",
    *("prestige", "fame", "glory", "renown", "honour", "honor", "reputation", "influence", "stars"),
    "value",
    "worth",
    "power",
    "strength",
    "attack",
    "atk",
    "rank",
)


class FirstRules(NamedTuple):
    """A game that has yet to be written."""

    contents: dict[Path, bytes]  # by the path in its folder, the main file first
    found: CardList
    sheets: list[str]  # as the ruleset names them
    cards: int
    cost: str | None  # the field that is paid
    points: str | None  # the field that scores
    warnings: list[Problem]


def first_rules(cards: Sequence[str], folder: Path, names: dict[str, object]) -> FirstRules:
    """It is loaded once, so that a fault in a list is told before anything is written."""
    problems, places = Problems(), list(map(sheet_path, cards))
    files = [with_row_ends(read_as_csv(place, problems, fits=has_names) or give_up(problems)) for place in places]
    found = card_list(files, (*_ROW_KEYS, *_TYPES))
    copies = {place.path: _place_of_copy(place.path, folder) for place in places}
    if len({copy.as_posix().casefold() for copy in copies.values()}) < len({path.resolve() for path in copies}):
        refuse("already-there", "Two of these files have one name.", "Rename one, as they go into one folder.")
    numbers = {one.name: one.median for one in found.fields if one.type.startswith("number")}
    cost, points = _first_of(_COSTS, numbers) or _named_cost(numbers), _first_of(_POINTS, numbers)
    read = zip(places, files, strict=True)
    sheets = [copies[place.path].as_posix() + f"#{file.sheet}" * bool(file.sheet) for place, file in read]
    values = names | {"sheets": sheets, "found": found, "cost": cost, "points": points, "quoted": quoted}
    values["income"] = max(numbers.get(cost or "", 0), 1)
    contents = {Path("rules.yaml"): filled("cards.yaml.jinja", values).encode()}
    contents |= {copy: read_limited(path) for path, copy in copies.items()}
    game, warnings = _loaded(contents, copies, folder)
    rows = checked_of(game).ruleset.components["card"].rows.values()
    if row := next((row for row in rows if row.copies), None):
        price, worth = row.values[cost] if cost else 0, row.values[points] if points else 1
        values |= {"label": row.name, "price": max(price, 0), "worth": worth}
        contents[Path("tests", "first.yaml")] = filled("cards-test.yaml.jinja", values).encode()
    for copy in {copy for path, copy in copies.items() if is_inside(path, folder)}:
        del contents[copy]
    return FirstRules(contents, found, sheets, sum(row.copies for row in rows), cost, points, warnings)


def _place_of_copy(path: Path, folder: Path) -> Path:
    return path.resolve().relative_to(folder.resolve()) if is_inside(path, folder) else Path(path.name)


def _first_of(usual: Sequence[str], fields: Collection[str]) -> str | None:
    """Or else one that starts so, as `cost_gold` does. `power_cost` is a designer's sum, and no power."""
    longer = (name for one in usual for name in fields if name.startswith(f"{one}_") and not name.endswith("_cost"))
    return next(chain((name for name in usual if name in fields), longer), None)


def _named_cost(fields: Collection[str]) -> str | None:
    """Such as `food_cost`. One that is named after another field, as `power_cost` may be, is a designer's sum."""
    costs = (name for name in fields if name.endswith(("_cost", "_price")))
    return next((name for name in costs if not any(name.startswith(f"{other}_") for other in fields)), None)


def _loaded(contents: dict[Path, bytes], copies: dict[Path, Path], folder: Path) -> tuple[Game, list[Problem]]:
    """With its warnings. Errors point at the designer's own lists, and warnings at the copies that will be written."""
    with tempfile.TemporaryDirectory() as scratch:
        for path, data in contents.items():
            (scratch / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / path).write_bytes(data)
        with named_as({scratch / copy: str(path) for path, copy in copies.items()}):
            game = load(scratch)
        written = {scratch / copy: str(folder / copy) for copy in copies.values()}
        return game, [renamed(warning, written) for warning in game.warnings]
