"""Draws a grid with one line for each row: a board that has little room, or the sheets that the seats have of it."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from rulewright.language.types import PLAYER
from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_place
from rulewright.session.entries import worded
from rulewright.session.scene import Key, Place, Scene, SceneCounter, Side
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, Hotspot, clipped, down, fitted, flowed
from rulewright_cli.table.pieces import Painter, start_of
from rulewright_cli.table.theme import Highlights

WIDEST_SIGN = 5
_NAME = re.compile(r"([a-z]+)([0-9]+)")
_RIM = 2


class Square(NamedTuple):
    """What one cell shows. One with no sign shows its `ground`, faintly."""

    sign: str
    side: Side | None
    keys: frozenset[Key]
    about: Callable[[], list[str]]
    ground: str = "·"


def has_rows(board: Board) -> bool:
    return board.shape == "grid" and not board.grows


def draw_squares(board: Board, squares: list[Square], highlights: Highlights, least_width: int = 1) -> Canvas:
    """The letters of the columns go above, and the numbers of the rows to the left. A track has each number above."""
    points, picture = [point for point in board.points if point], Canvas()
    left, top = min(x for x, _ in points), min(y for _, y in points)
    inner = min(WIDEST_SIGN, max(least_width, *(cell_len(one.sign or one.ground) for one in squares)))
    is_track, brackets = board.shape == "track", []
    rim = 0 if is_track else _RIM
    for (column, row), name, square in zip(points, board.cells, squares, strict=True):
        x, y = rim + 1 + (inner + 1) * (column - left), 1 + (row - top) * (1 + is_track)
        if is_track:
            picture.write(x, y - 1, fitted(name, inner, "^"), theme.FAINT)
        elif parts := _NAME.fullmatch(name):
            picture.write(x, 0, fitted(parts[1], inner, "^"), theme.FAINT)
            picture.write(0, y, parts[2].rjust(_RIM), theme.FAINT)
        style = f"bold {theme.colour_of(square.side) if square.side else theme.TEXT}" if square.sign else theme.FAINT
        picture.write(x, y, fitted(square.sign or square.ground, inner, "^"), style)
        picture.spots.append(Hotspot(x, y, inner, 1, square.keys, square.about))
        if lit := highlights.on(square.keys):
            brackets.append((x, y, lit))
    # Neighbours share the gap between them, where the cursor's bracket comes first.
    for x, y, lit in sorted(brackets, key=lambda one: one[2] is not theme.LIT):
        for at, bracket in zip((x - 1, x + inner), lit.brackets, strict=True):
            is_shared = lit is theme.LIT and (at, y) in picture.cells
            picture.write(at, y, "|" if is_shared else bracket, f"bold {lit.colour}")
    picture.width = rim + (inner + 1) * (max(x for x, _ in points) - left + 1) + 1  # whatever is lit
    return picture


def sheet_of(seat: Place, board: Board) -> list[SceneCounter]:
    """A seat's counters that have a value for each cell of the board."""
    return [counter for counter in seat.counters if has_rows(board) and counter.definition.type.per == board.name]


def has_sheets(scene: Scene, board: Board, cells: list[Place]) -> bool:
    """Whether the board is only the pattern for a sheet at each seat."""
    is_shared = any(cell.zones or cell.counters or cell.notes for cell in cells) or scene.parts_of(board)
    return not is_shared and bool(sheet_of(scene.seats[0], board))


def draw_sheets(painter: Painter, board: Board, cells: list[Place], width: int, plain: bool = False) -> Canvas:
    """Side by side. A cell is chosen on the sheet of the seat that is asked."""
    scene, sheets = painter.scene, []
    for number, seat in enumerate(scene.seats, 1):
        counters, side = sheet_of(seat, board), scene.side_of(number)
        squares = [
            Square(
                "".join(_sign(scene, counter, cell) for counter in counters),
                side,
                frozenset([cell.key] if number == (scene.asked or scene.seat) else []),
                partial(_about, side, counters, cell),
                _ground(scene, board, cell) or ("." if plain else "·"),
            )
            for cell in cells
        ]
        grid = draw_squares(board, squares, painter.highlights, least_width=2)
        sheets.append(down([Canvas(f"   {side.name}", f"bold {theme.colour_of(side)}"), grid]))
    notes = textwrap.wrap(_legend(scene, board), max(width, 8))
    return down([flowed(sheets, width, 2), *(Canvas(line.replace("\xa0", " "), theme.FAINT) for line in notes)])


def _sign(scene: Scene, counter: SceneCounter, cell: Place) -> str:
    value, type_ = None if counter.hidden else counter.value.get(cell.name), counter.definition.type.item
    if value is None or value is True:
        return "?" if counter.hidden else "X" if value else ""
    return start_of(value, scene.words_of(type_)).upper() if type_.kind == "word" else str(value)


def _ground(scene: Scene, board: Board, cell: Place) -> str:
    """The first thing that is printed on the cell. A word is in small letters, and in capitals once it is filled in."""
    for name, text in cell.printed.items():
        if (type_ := board.fields[name].type).kind == "word":
            return start_of(text, scene.words_of(type_)).lower()
        return "*" if text is True else f"({clipped(text, WIDEST_SIGN - 2, '')})"
    return ""


def _legend(scene: Scene, board: Board) -> str:
    counters = sheet_of(scene.seats[0], board)
    notes = [", ".join(counter.title for counter in counters) + ":"]
    for type_ in dict.fromkeys(counter.definition.type.item for counter in counters):
        words = scene.words_of(type_) if type_.kind == "word" else []
        notes += (f"{start_of(word, words).upper()} = {spaced(word)}".replace(" ", "\xa0") for word in words)
        notes += ["a number is a seat"] if type_ == PLAYER else []
    return "  ".join(notes).removesuffix(":")


def _about(side: Side, counters: list[SceneCounter], cell: Place) -> list[str]:
    facts = []
    for counter in counters:
        if counter.hidden or cell.name in counter.value:
            value = "?" if counter.hidden else worded(counter.definition.type.item, counter.value[cell.name])
            facts.append(f"{counter.title} {value}")
    return [f"{side.name}'s {cell.name}: {'; '.join(facts) or 'empty'}.", *(about_place(cell) if cell.printed else ())]
