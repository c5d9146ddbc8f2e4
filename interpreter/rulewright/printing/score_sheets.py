"""A sheet to fill in with a pencil, for a counter that has a box for each player and word."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.model.sizes import PrintSize
from rulewright.printing.drawing import BLACK, WHITE, Tint, box, label, middle
from rulewright.printing.faces import PrintFace

_MARGIN, _TITLE, _NAMES, _ROW = 8, 14, 48, 12
_LEAST_COLUMNS, _COLUMN = 4, 28


def score_sheet(name: str, words: Sequence[str], players: int, tint: Tint) -> PrintFace:
    """A column for each player, with a box at the top for their name."""
    rows, columns = ["", *words, "Total"], max(players, _LEAST_COLUMNS)
    size = PrintSize(2 * _MARGIN + _NAMES + columns * _COLUMN, 2 * _MARGIN + _TITLE + len(rows) * _ROW)
    room = size.width - 2 * _MARGIN, _TITLE - 2
    shapes = [box(middle(size), size, WHITE)]
    shapes.append(label(name, (size.width / 2, _MARGIN + _TITLE / 2 - 2), 22, tint.dark, room))
    for at, word in enumerate(rows):
        y = _MARGIN + _TITLE + (at + 0.5) * _ROW
        left, fill = (_MARGIN + _NAMES / 2, y), tint.pale(0.8)
        shapes += [box(left, (_NAMES, _ROW), fill, tint.dark), label(word, left, 12, BLACK, (_NAMES - 3, _ROW - 2))]
        for column in range(columns):
            centre = _MARGIN + _NAMES + (column + 0.5) * _COLUMN, y
            shapes.append(box(centre, (_COLUMN, _ROW), WHITE if 0 < at <= len(words) else fill, tint.dark))
    return PrintFace(f"the score sheet of {name}", size, shapes)
