"""Draws tracks, and the grids that each player has one of, as small boxes that hold one sign each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rulewright.language.types import FLAG
from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_place
from rulewright.session.scene import Place, Scene, SceneCounter, Side
from rulewright_cli.table.canvas import Canvas, clipped
from rulewright_cli.table.landscape import has_terrain
from rulewright_cli.table.pieces import Painter, face_of, keys_in, start_of
from rulewright_cli.table.squares import Square, draw_squares


def is_in_boxes(scene: Scene, board: Board) -> bool:
    return board.shape == "track" or (board.per_player and board.shape == "grid" and not has_terrain(scene, board))


def _standing_at(scene: Scene, cell: Place) -> list[Side]:
    """The seats whose counters name the cell."""
    sides = map(scene.side_of, range(1, len(scene.seats) + 1))
    return [side for side in sides if any(note.startswith(f"{side.name} ") for note in cell.notes)]


def _short(scene: Scene, counter: SceneCounter) -> str:
    """A word or a piece goes by the start of its name."""
    type_ = counter.definition.type
    if type_.kind == "piece":
        return start_of(counter.text, list(scene.ruleset.components[type_.name].rows))
    if type_.kind == "word":
        return start_of(counter.text, scene.words_of(type_))
    return counter.text


def _flags(cell: Place) -> dict[str, str]:
    """The sign and the title of each flag that is set. Of several, each goes by the start of its name."""
    flags = [counter for counter in cell.counters if counter.definition.type == FLAG]
    titles = [flag.title for flag in flags]
    signs = {title: start_of(title, titles).upper() if len(titles) > 1 else "X" for title in titles}
    return {signs[flag.title]: flag.title for flag in flags if flag.value}


def _sign(scene: Scene, cell: Place) -> tuple[str, Side | None]:
    """What has been put there."""
    if sides := _standing_at(scene, cell):
        return "@" + "".join(side.tag for side in sides), sides[0] if len(sides) == 1 else None
    if cell.pieces:
        return clipped(face_of(cell.pieces[-1]) or "??", 2, ""), cell.pieces[-1].side
    for counter in cell.counters:
        if side := scene.side_in(counter):
            return f"#{side.tag}", side
        if counter.value is True:
            return "".join(_flags(cell)), None
        if counter.is_filled_in:
            return _short(scene, counter), None
    return "@" * bool(cell.notes), None


def _ground(cell: Place) -> str:
    """The first number that is printed there, and a star for anything else."""
    numbers = [text for text in cell.printed.values() if text is not True and text.removeprefix("-").isdigit()][:1]
    return "".join(numbers) + "*" * (len(cell.printed) > len(numbers))


def draw_boxes(painter: Painter, board: Board, cells: list[Place], plain: bool = False) -> Canvas:
    squares = [
        Square(
            *_sign(painter.scene, cell),
            frozenset([cell.key, *keys_in(cell.pieces)]),
            partial(about_place, cell),
            _ground(cell) or ("." if plain else "·"),
        )
        for cell in cells
    ]
    longest_number = len(board.cells[-1]) if board.shape == "track" else 0
    return draw_squares(board, squares, painter.highlights, least_width=max(2, longest_number))


def boxes_legend(scene: Scene, cells: list[Place]) -> Iterator[str]:
    flags = {sign: title for cell in cells for sign, title in _flags(cell).items()}
    yield from (f"{sign} = {title}" for sign, title in flags.items())
    starred = (cell for cell in cells if not _sign(scene, cell)[0] and _ground(cell).endswith("*"))
    printed = (spaced(name) for cell in starred for name, text in cell.printed.items() if text != _ground(cell)[:-1])
    if words := " or ".join(dict.fromkeys(printed)):
        yield f"* = {words}"
    if any(_standing_at(scene, cell) for cell in cells):
        yield "@ = where a seat is"
