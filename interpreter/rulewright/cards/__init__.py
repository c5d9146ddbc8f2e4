"""Lays a game's pieces out as sheets of poker-size cards, to print and cut for a paper playtest."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.language.types import FLAG, NUMBER, TEXT
from rulewright.model.ruleset import Component, Row
from rulewright.problems import suggest
from rulewright.rulebook.english import title
from rulewright.rulebook.equipment import Equipment
from rulewright.rulebook.page import render
from rulewright.runtime.game import Game
from rulewright.source.archive import refuse

Paper = Literal["a4", "letter"]
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres, as all lengths here are
CARD = (63.5, 88.9)
ACROSS = 3  # and as many down
_TEXT_WIDTH = 55
_POINT = 25.4 / 72
_SIZES = (11, 10, 9, 8, 7, 6, 5)


@dataclass(frozen=True)
class Card:
    name: str
    index: str  # the symbol in its corners, if it has one
    ink: str
    numbers: Sequence[tuple[str, str]]
    traits: Sequence[str]
    text: Sequence[str]  # in paragraphs
    text_size: int  # in points
    fits: bool
    mark: str
    back: str
    owner: str = ""


def cards_of(game: Game, only: Sequence[str] = (), changed: bool = False) -> list[Card]:
    """One for each piece but the dice. `only` names components or rows; `changed` keeps what house rules touched."""
    engine = game._engine
    components = engine.ruleset.components
    known = [*components, *(row for component in components.values() for row in component.rows)]
    for name in only:
        if name not in known:
            refuse("bad-setting", f"There is no component or piece called `{name}`.", suggest(name, known))
    equipment = Equipment(engine)
    cards = []
    for component in components.values():
        rows = [row for row in component.rows.values() if row.name in only or component.name in only]
        rows = rows if only or component.sides else [*component.rows.values()]
        faces = [(_face(equipment, component, row), row.copies) for row in rows]
        for owner in [f"Seat {seat + 1}" for seat in range(game.players)] if component.per_player else [""]:
            for face, copies in faces:
                cards += [replace(face, owner=owner)] * copies if face.mark or not changed else []
    return cards


def as_html(game: Game, cards: Sequence[Card], paper: Paper = "a4", backs: bool = False) -> str:
    """With `backs`, each sheet is followed by its mirror image, for printing on both sides."""
    sheets = [cards[at : at + ACROSS**2] for at in range(0, len(cards), ACROSS**2)]
    layout = {"page": PAPERS[paper], "size": CARD, "across": ACROSS, "paper": paper.capitalize()}
    return render(__name__, "sheets.html.jinja", game=game, sheets=sheets, count=len(cards), backs=backs, **layout)


def _face(equipment: Equipment, component: Component, row: Row) -> Card:
    facts = equipment.facts(component, row)
    facts = {name: value for name, value in facts.items() if component.fields[name].layout != "hidden"}
    types = {name: component.fields[name].type for name in facts}
    numbers = [(title(name), value) for name, value in facts.items() if types[name] == NUMBER]
    traits = list(
        _traits({name: value for name, value in facts.items() if types[name] not in (NUMBER, TEXT)}, component)
    )
    said = [equipment.words(component, row), *equipment.own_rules(component, row)]
    text = [*filter(None, [*said, *(facts[name] for name in facts if types[name] == TEXT)])]
    if not text and len(component.rows) == 1 and component.text:
        text = [component.text]
    # What the name, the numbers, the traits and the foot leave for the text.
    room = 62 - 13 * math.ceil(len(numbers) / 4) - 4 * math.ceil(len(" ".join(traits)) / 30) - 6 * (len(row.name) > 14)
    size = next((size for size in _SIZES if sum(_height(line, size) + 1.5 for line in text) <= room), None)
    mark = equipment.written.mark(("components", component.name, "table", row.name))
    return Card(
        name=title(row.name),
        index=row.symbol if row.symbol != row.name else "",
        ink=row.ink if re.fullmatch(r"[a-zA-Z]+|#[0-9a-fA-F]{3,6}", row.ink) and row.ink != "white" else "",
        numbers=numbers,
        traits=traits,
        text=text,
        text_size=size or _SIZES[-1],
        fits=size is not None,
        mark=mark or equipment.written.mark(("components", component.name)),
        back=component.back or equipment.written.assembly.layers[0].name,
    )


def _traits(facts: dict[str, str], component: Component) -> Iterator[str]:
    for name, value in facts.items():
        yield title(name.removeprefix("is_")) if component.fields[name].type == FLAG else f"{title(name)}: {value}"


def _height(text: str, size: int) -> float:
    """A cautious guess, since the page carries no script to measure with."""
    ems = sum(1.05 if unicodedata.east_asian_width(c) in "WF" else 0.75 if c.isupper() else 0.62 for c in text)
    return math.ceil(ems * size * _POINT / _TEXT_WIDTH) * size * _POINT * 1.25
