"""Writes some settings of a game out as a house rule."""

import re
from collections.abc import Mapping
from pathlib import Path

from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.source.writer import quoted
from rulewright.starter.house_rule import template_values
from rulewright.starter.templates import filled


def tuned_house_rule(game: Game, path: Path, text: str, remarks: list[str], was: Mapping[str, str]) -> str:
    """One for the file at `path`, with all that `game` was loaded with. `was` has old values, by dotted path."""
    stem = path.absolute().parent.name if path.stem == "rules" else path.stem
    id_ = "-".join(re.findall(r"\w+", stem)) or "tuned"
    while id_ in (layer.id for layer in checked_of(game).assembly.layers):
        id_ += "-tuned"
    values = template_values(game, path.absolute().parent, None)
    values |= {"id": quoted(id_), "name": quoted(f"{game.name}, tuned"), "text": quoted(text)}
    comments = {place: _one_line(value) for place, value in was.items()}
    return filled("tuned.yaml.jinja", values | {"remarks": map(_one_line, remarks), "was": comments, "quoted": quoted})


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
