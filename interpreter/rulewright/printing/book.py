"""A rulebook as data for `rulebook.typ`."""

from __future__ import annotations

from typing import Any

from rulewright.model.sizes import PrintSize
from rulewright.printing import drawing
from rulewright.rulebook.book import BoardMap, BookEntry, BookTable, Bullet
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.plain import tidy
from rulewright.runtime.game import Game

_WIDTH, _HEIGHT, _LARGEST_CELL = 150, 110, 12  # of a board's picture


def book_json(game: Game, paper: PrintSize) -> dict[str, Any]:
    book = Contents(game).book()
    chapters = [{"title": one.title, "parts": list(map(_part, one.parts))} for one in book.sections]
    about = {"title": tidy(book.title), "subtitle": tidy(book.subtitle), "text": tidy(book.text)}
    return about | {"chapters": chapters, "paper": paper}


def _part(part: BookEntry | BookTable | BoardMap | str) -> dict[str, Any]:
    if isinstance(part, str):
        return {"kind": "paragraph", "text": tidy(part)}
    if isinstance(part, BookTable):
        return {"kind": "table", "rows": [list(map(tidy, row)) for row in (part.headings, *part.rows)]}
    if isinstance(part, BoardMap):
        return _board(part)
    words = {"title": tidy(part.title), "text": tidy(part.text), "mark": tidy(part.mark)}
    return {"kind": "entry", **words, "points": list(map(_point, part.points)), "parts": list(map(_part, part.parts))}


def _point(point: Bullet) -> dict[str, Any]:
    return {"text": tidy(point.text), "under": list(map(_point, point.under))}


def _board(board: BoardMap) -> dict[str, Any]:
    step, wide = (1 / drawing.HEX_WIDTH, drawing.HEX_WIDTH) if board.hexes else (1, 1)
    across = max(spot.x for spot in board.spots) * step + wide
    down = max(spot.y for spot in board.spots) / 2 + 1
    side = min(_LARGEST_CELL, _WIDTH / across, _HEIGHT / down)
    shapes = []
    for spot in board.spots:
        centre = (spot.x * step + wide / 2) * side, (spot.y + 1) / 2 * side
        paint = "#dde8f2" if spot.note else drawing.WHITE, "#777777", 0.2
        hexagon = drawing.polygon(drawing.hexagon(centre, side), *paint)
        shapes.append(hexagon if board.hexes else drawing.box(centre, (side, side), *paint))
        shapes.append(drawing.label(spot.name + spot.note, centre, side * 0.7, drawing.BLACK, (side, side), "sans"))
    return {"kind": "board", "size": (across * side, down * side), "shapes": shapes}
