"""What the readers of both kinds of workbook give."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, Protocol


class Flaw(Enum):
    """Why a cell's text may not be what its designer meant."""

    ERROR = auto()  # such as `#DIV/0!`
    UNSAVED = auto()  # a formula whose value isn't in the file
    DATE = auto()  # which a spreadsheet makes of `1/2`


Shown = tuple[str, Flaw | None]


class BookCell(NamedTuple):
    """A cell that isn't empty. Rows and columns count from 0."""

    row: int
    column: int
    text: str
    flaw: Flaw | None = None
    width: int = 1  # the columns that it is merged across


class Oversized(Exception):
    """A sheet reaches further than any list of cards does."""


class Workbook(Protocol):
    """An open file of sheets."""

    sheets: dict[str, bool]  # by name, whether it is shown

    def cells(self, sheet: str) -> Iterator[BookCell]:
        """A cell that is merged down a column is given for each of its rows."""


def number_text(number: float) -> str:
    """To the 15 digits that a spreadsheet shows, so that `0.1 * 30` is 3."""
    return f"{number + 0:.15g}"
