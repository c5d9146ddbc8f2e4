"""Lays a game's pieces out as sheets of poker-size cards, to print and cut for a paper playtest."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from rulewright.language.types import FLAG, NUMBER, PLAYER, TEXT
from rulewright.model.ruleset import Component, Row
from rulewright.problems import NOWHERE as NOWHERE
from rulewright.problems import Problem as Problem
from rulewright.problems import RulesetError as RulesetError
from rulewright.problems import refuse, suggest
from rulewright.rulebook.book import run_on
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.page import render
from rulewright.rulebook.play import Play
from rulewright.rulebook.words import heading, title
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of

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
    """One for each piece but the dice. `only` names components or rows; `changed` keeps what house rules touched.

    If decks were brought, it is just those and what they create. If none were, it is one of each card of the pool.
    """
    contents = Contents(game)
    components = contents.ruleset.components
    known = [*components, *(row for component in components.values() for row in component.rows)]
    for name in only:
        if name not in known:
            message = f"There is no component or piece called `{name}`."
            refuse("bad-setting", message, suggest(name, known))
    cards, face_of = [], cache(partial(_face, contents))
    for component in components.values():
        if only:
            rows = [row for row in component.rows.values() if row.name in only or component.name in only]
        else:
            rows = [] if component.sides else list(component.rows.values())
        for owner, counts in _sets_of(checked_of(game), component, is_wanted=bool(only)):
            for row in (row for row in rows if counts.get(row.name)):
                face = face_of(component, row)
                if face.mark or not changed:
                    cards += [replace(face, owner=owner)] * counts[row.name]
    return cards


def _sets_of(checked: CheckedGame, component: Component, is_wanted: bool) -> list[tuple[str, dict[str, int]]]:
    """Whose each set is, and how many of each row it has."""
    box, decks = checked.names.box, checked.ruleset.decks
    brought = len(checked.assembly.document.map("decks").list("brought"))
    owner = 0 if component.per_player else None
    tokens = {
        row: len(box.spares(component.name, row, owner))
        for row in component.rows
        if not brought or (component.name, row) in box.rows_at_table
    }
    if decks and component.name == decks.component:
        if not brought:
            return [("", {row: max(tokens[row], 1) for row in component.rows})]
        return [(title(deck.name), Counter(deck.cards) + Counter(tokens)) for deck in decks.seated[:brought]]
    counts = {
        row.name: tokens.get(row.name, 0) + (row.copies if is_wanted or not brought else 0)
        for row in component.rows.values()
    }
    seats = range(brought) if brought else checked.ruleset.all_players
    return [(_name_of(checked, seat), counts) for seat in seats] if component.per_player else [("", counts)]


def sheets_of(cards: Sequence[Card]) -> list[Sequence[Card]]:
    return [cards[at : at + _ACROSS**2] for at in range(0, len(cards), _ACROSS**2)]


def as_html(game: Game, cards: Sequence[Card], paper: str = "a4", backs: bool = False) -> str:
    """`paper` is one of PAPERS. With `backs`, each sheet is followed by its mirror image, to print on both sides."""
    layout = {"page": PAPERS[paper], "size": _CARD, "across": _ACROSS, "paper": paper.capitalize(), "backs": backs}
    return render(__name__, "sheets.html.jinja", game=game, sheets=sheets_of(cards), count=len(cards), **layout)


def _face(contents: Contents, component: Component, row: Row) -> Card:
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
    said = [contents.equipment.words(component, row), *_abilities(contents.play, component, row), *notes]
    text = [paragraph for paragraph in said if paragraph]
    if not text and len(component.rows) == 1 and component.text:
        text = [component.text]

    room = _room_for_text(row.title, len(numbers), traits)
    size = next((size for size in _SIZES if sum(_height(line, size) + 1.5 for line in text) <= room), None)
    symbol = row.symbol if row.symbol != row.name else ""
    # A label such as `QH` says nothing that its symbol doesn't.
    is_label = symbol[:1] == row.name[0] and len(row.name) <= 3 and not any(map(str.islower, row.name))
    path = ("components", component.name)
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
        mark=contents.written.mark((*path, "table", row.name)) or contents.written.mark(path),
        back=component.back or contents.written.assembly.layers[0].name,
    )


def _abilities(play: Play, component: Component, row: Row) -> Iterator[str]:
    """The row's own actions and rules, in the designer's words where those serve."""
    for section, thing in play.of_row(component.name, row.name):
        if play.needs_spelling_out(section, thing):
            entry = play.ability(thing)
            yield f"{entry.text or entry.title + ':'} {run_on(entry.points)}".rstrip(": ")
        else:
            yield thing.text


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


def _name_of(checked: CheckedGame, player: int) -> str:
    """There may be more decks to print than seats."""
    return checked.names.domains[PLAYER].labels.get(player, f"Seat {player + 1}")
