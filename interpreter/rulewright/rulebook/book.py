"""The parts of a rulebook, before they take a form. Every string in them is plain text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum


class ChapterTitle(StrEnum):
    """A file with any other heading is not a rulebook as it was written."""

    HOUSE_RULES = "House rules in force"
    COMPONENTS = "Components"
    KEYWORDS = "Keywords"
    DECKS = "Decks"
    TABLE = "The table"
    COUNTERS = "Things to keep track of"
    SETUP = "Setting up"
    PLAY = "How play goes"
    ACTIONS = "Actions"
    EFFECTS = "In more detail"
    RULES = "Special rules"
    PIECES = "Pieces with rules of their own"
    ENDINGS = "How the game ends"
    TERMS = "Terms"
    OPTIONS = "Options"
    RULINGS = "Rulings"
    CREDIT = "Credit"


@dataclass(frozen=True)
class BookTable:
    """Rows of text under headings."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    @staticmethod
    def of(columns: dict[str, list[str]]) -> BookTable:
        """Without the columns that are empty."""
        kept = {heading: cells for heading, cells in columns.items() if any(cells)}
        return BookTable(list(kept), list(zip(*kept.values(), strict=True)))


@dataclass(frozen=True)
class MapCell:
    """A cell in a picture of a board. `y` counts half rows, so that hexes fit."""

    x: int
    y: int
    name: str
    note: str = ""


@dataclass(frozen=True)
class BoardMap:
    """A picture of a board."""

    spots: Sequence[MapCell]
    hexes: bool


@dataclass(frozen=True)
class Bullet:
    """One item of a list, with any that are under it."""

    text: str
    under: Sequence[Bullet] = ()


def run_on(points: Sequence[Bullet]) -> str:
    """As one paragraph, for where there is no room for a list."""
    said = []
    for point in points:
        inner = run_on(point.under)
        said.append(
            f"{point.text} ({inner})"
            if inner and (len(point.under) > 1 or len(points) > 1)
            else f"{point.text} {inner}".rstrip()
        )
    return " ".join(said)


@dataclass(frozen=True)
class BookEntry:
    """One named thing: the designer's words, then what the rules themselves say of it."""

    title: str
    text: str = ""
    points: Sequence[Bullet] = ()
    mark: str = ""  # what a house rule or a setting did to it
    parts: Sequence[BookEntry | BookTable | BoardMap] = ()

    def within(self, mark: str) -> BookEntry:
        """As a part of an entry with this mark, which it needn't repeat."""
        return replace(self, mark="") if self.mark == mark else self


@dataclass(frozen=True)
class Chapter:
    """A titled part of the book, such as the actions. A string is a paragraph."""

    title: str
    parts: Sequence[BookEntry | str]


@dataclass(frozen=True)
class Book:
    """A whole rulebook, ready to be written in any form."""

    title: str
    subtitle: str
    text: str
    sections: Sequence[Chapter]
