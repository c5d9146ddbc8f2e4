"""Lays a game's pieces out as sheets of poker-size cards, to print and cut for a paper playtest."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulewright.cards.selection import RowCopies, paragraphs_of, rows_to_print
from rulewright.language.types import FLAG, NUMBER, TEXT
from rulewright.language.types import PLAYER as PLAYER
from rulewright.model.ruleset import Component as Component
from rulewright.model.ruleset import Row as Row
from rulewright.problems import NOWHERE as NOWHERE
from rulewright.problems import Problem as Problem
from rulewright.problems import RulesetError as RulesetError
from rulewright.rulebook.book import run_on as run_on
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.page import render
from rulewright.rulebook.play import Play as Play
from rulewright.rulebook.words import heading
from rulewright.rulebook.words import title as title
from rulewright.runtime.checked import CheckedGame as CheckedGame
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of as checked_of

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres, as all lengths here are
_CARD = (63.5, 88.9)
_ACROSS = 3  # and as many down
_TEXT_WIDTH = 55
_POINT = 25.4 / 72
_SIZES = (11, 10, 9, 8, 7, 6, 5)
# An ink goes into a style, so it may be nothing more than a colour.
_COLOUR = re.compile(r"[a-zA-Z]+|#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}")
_INVISIBLE = ("white", "#fff", "#ffffff", "transparent")


@dataclass(frozen=True)
class Card:
    """What is printed on one card."""

    name: str
    symbol: str  # if it has one besides its name
    shows_name: bool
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
    """One for each piece that `rows_to_print` gives. Dice are left out unless `only` names them."""
    contents = Contents(game)
    return cards_from(
        contents, (one for one in rows_to_print(contents, only, changed) if only or not one.component.sides)
    )


def cards_from(contents: Contents, rows: Iterable[RowCopies]) -> list[Card]:
    return [card for copies in rows for card in [_face(contents, copies)] * copies.count]


def sheets_of(cards: Sequence[Card]) -> list[Sequence[Card]]:
    return [cards[at : at + _ACROSS**2] for at in range(0, len(cards), _ACROSS**2)]


def as_html(game: Game, cards: Sequence[Card], paper: str = "a4", backs: bool = False) -> str:
    """`paper` is one of PAPERS. With `backs`, each sheet is followed by its mirror image, to print on both sides."""
    layout = {"page": PAPERS[paper], "size": _CARD, "across": _ACROSS, "paper": paper.capitalize(), "backs": backs}
    return render(__name__, "sheets.html.jinja", game=game, sheets=sheets_of(cards), count=len(cards), **layout)


def _face(contents: Contents, copies: RowCopies) -> Card:
    component, row = copies.component, copies.row
    numbers, traits, notes = [], [], []
    for name, value in contents.equipment.facts(component, row).items():
        field = component.fields[name]
        if field.layout == "hidden":
            continue
        if field.type == NUMBER:
            numbers.append((heading(name), value))
        elif field.type == TEXT:
            notes.append(f"{heading(name)}: {value}")
        else:
            traits.append(heading(name) if field.type == FLAG else f"{heading(name)}: {value}")
    text = [*paragraphs_of(contents, component, row), *notes]

    room = _room_for_text(row.title, len(numbers), traits)
    size = next((size for size in _SIZES if sum(_height(line, size) + 1.5 for line in text) <= room), None)
    symbol = row.symbol if row.symbol != row.name else ""
    # A label such as `QH` says nothing that its symbol doesn't.
    is_label = symbol[:1] == row.name[0] and len(row.name) <= 3 and not any(map(str.islower, row.name))
    return Card(
        name=row.heading,
        symbol=symbol,
        shows_name=not is_label,
        ink=row.ink if _COLOUR.fullmatch(row.ink) and row.ink.lower() not in _INVISIBLE else "",
        numbers=numbers,
        traits=traits,
        text=text,
        text_size=size or _SIZES[-1],
        fits=size is not None,
        mark=copies.mark,
        owner=copies.owner,
        back=component.back or contents.written.assembly.layers[0].name,
    )


def _room_for_text(name: str, numbers: int, traits: list[str]) -> float:
    """The height that is left by the heading, the boxes of numbers, the line of traits and the foot."""
    heading_lines = math.ceil(len(name) / 14)
    return 68 - 6 * heading_lines - 13 * math.ceil(numbers / 4) - 4 * math.ceil(len(" · ".join(traits)) / 30)


def _height(text: str, size: int) -> float:
    """A cautious guess, since the page carries no script to measure with."""
    ems = (
        sum(1.05 if unicodedata.east_asian_width(c) in "WF" else 0.75 if c.isupper() else 0.62 for c in line)
        for line in text.split("\n")
    )
    return sum(max(1, math.ceil(width * size * _POINT / _TEXT_WIDTH)) for width in ems) * size * _POINT * 1.25
