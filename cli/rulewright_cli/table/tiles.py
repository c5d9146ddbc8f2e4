"""Draws boards of hexes and of squares, for the table and, in plain letters, for the prompt."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_place, place_facts
from rulewright.session.scene import Key, Place, Scene, SceneCounter, Side
from rulewright_cli.table import theme
from rulewright_cli.table.boxes import boxes_legend, draw_boxes, is_in_boxes
from rulewright_cli.table.canvas import Canvas, Hotspot, clipped, fitted
from rulewright_cli.table.landscape import draw_landscape, has_terrain
from rulewright_cli.table.lattices import draw_lattice, lattice_legend
from rulewright_cli.table.pieces import CARD, CHIP, LARGE, Painter, face_of, keys_in
from rulewright_cli.table.points import draw_points, is_crowded, points_legend
from rulewright_cli.table.routes import plain_routes
from rulewright_cli.table.squares import WIDEST_SIGN, Square, draw_sheets, draw_squares, has_sheets
from rulewright_cli.table.terrain import terrain_legend
from rulewright_cli.table.theme import Highlight, Highlights

_TILE, _SPECIAL_TILE = "#1b4638", "#4a4a26"


class _Face(NamedTuple):
    """What one cell shows."""

    badge: str
    badge_side: Side | None
    stack: str
    stack_side: Side | None


def _counters(cell: Place) -> list[SceneCounter]:
    return [counter for counter in cell.counters if counter.value or counter.hidden]


class _Signs(NamedTuple):
    """The characters that mark a cell."""

    flag: str  # for a cell with a printed flag
    counter: str  # for one with a counter set
    times: str = ""  # before a stack's height


_PLAIN_SIGNS, _SIGNS, _ROOMY_SIGNS = _Signs("*", "*"), _Signs("◇", "◆"), _Signs("◇", "◆", "×")
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")


def _badge(scene: Scene, cell: Place, signs: _Signs) -> tuple[str, Side | None]:
    if counters := _counters(cell):
        if side := scene.side_in(counters[0]):
            return signs.counter + side.tag, side
        return signs.counter if counters[0].value is True else counters[0].text, None
    if cell.notes:
        return "!", None
    return signs.flag if any(value is True for value in cell.printed.values()) else "", None


def _face(scene: Scene, cell: Place, width: int, signs: _Signs) -> _Face:
    badge, badge_side = _badge(scene, cell, signs)
    if not cell.pieces:
        return _Face(badge, badge_side, "", None)
    top, count = cell.pieces[-1], len(cell.pieces)
    tag = f"{top.side.tag}:" if top.side else ""
    height = f"{signs.times}{count}" if count > 1 else ""
    name = clipped(face_of(top) or "??", max(1, width - len(tag) - len(height)), "")
    return _Face(badge, badge_side, tag + name + height, top.side)


def _inner(cells: list[Place]) -> int:
    return max(5, *(len(cell.name) + 2 for cell in cells))


def draw_tiles(painter: Painter, board: Board, cells: list[Place], size: int, plain: bool = False) -> Canvas:
    is_hex, tall = board.shape == "hex", size == LARGE
    points = [point for point in board.points if point]
    inner = _inner(cells) + (2 if size >= CARD and not is_hex else 0)
    signs = _PLAIN_SIGNS if plain else _ROOMY_SIGNS if tall else _SIGNS
    if is_hex:
        half = 2 if tall else 1
        corners = [((inner + half) * q, half * (2 * r + q)) for q, r in points]
    else:
        corners = [((inner + 1) * column, (4 if tall else 3) * row) for column, row in points]
    left, top = min(x for x, _ in corners), min(y for _, y in corners)
    placed = [(x - left, y - top, cell) for (x, y), cell in zip(corners, cells, strict=True)]
    picture = Canvas()
    for x, y, _ in placed:
        _outline(picture, x, y, inner, is_hex, tall, plain)
    _join_lines(picture)
    for x, y, cell in placed:
        keys: frozenset[Key] = frozenset([cell.key, *keys_in(cell.pieces)])
        face = _face(painter.scene, cell, inner + 2 if tall and is_hex else inner, signs)
        rows = _rows(face, inner, is_hex, tall)
        _fill(picture, x, y, rows, cell, face, painter.highlights.on(keys), is_hex)
        picture.spots.append(
            Hotspot(x + 1, y + 1, max(w for _, w, _ in rows), len(rows), keys, partial(about_place, cell))
        )
    return picture


def draw_in_rows(painter: Painter, board: Board, cells: list[Place]) -> Canvas:
    """A cell has room only for its top piece, or else its badge."""
    squares = []
    for cell in cells:
        face, keys = _face(painter.scene, cell, WIDEST_SIGN, _SIGNS), frozenset([cell.key, *keys_in(cell.pieces)])
        side = face.stack_side if face.stack else face.badge_side
        squares.append(Square(face.stack or face.badge, side, keys, partial(about_place, cell)))
    return draw_squares(board, squares, painter.highlights, least_width=3)


def _outline(picture: Canvas, x: int, y: int, inner: int, is_hex: bool, tall: bool, plain: bool) -> None:
    if not is_hex:
        height = 4 if tall else 3
        corner, level, upright = "+-|" if plain else "┼─│"
        for dy in range(height + 1):
            edge = corner + level * inner + corner if dy in (0, height) else upright + " " * inner + upright
            picture.write(x, y + dy, edge, theme.LINES)
        return
    sides = (
        [(1, "/", "\\"), (0, "/", "\\"), (0, "\\", "/"), (1, "\\", "/")] if tall else [(0, "/", "\\"), (0, "\\", "/")]
    )
    picture.write(x + 1 + tall, y, "_" * inner, theme.LINES)
    for dy, (indent, left, right) in enumerate(sides, 1):
        picture.write(x + indent, y + dy, left, theme.LINES)
        picture.write(x + inner + 1 + 2 * tall - indent, y + dy, right, theme.LINES)


def _join_lines(picture: Canvas) -> None:
    """Cuts from each crossing the arms that lead nowhere."""
    letters = {at: letter for at, (letter, _) in picture.cells.items()}
    for (x, y), letter in letters.items():
        if letter == "┼":
            up, down, left, right = (at in letters for at in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)))
            row = 0 if not up else 1 if down else 2
            column = 0 if not left else 1 if right else 2
            picture.write(x, y, _CROSSINGS[row][column], theme.LINES)


def _rows(face: _Face, inner: int, is_hex: bool, tall: bool) -> list[tuple[int, int, str]]:
    """Each row inside a cell: where it starts, its width, and what it shows."""
    if is_hex and tall:
        return [(2, inner, "name"), (1, inner + 2, "stack"), (1, inner + 2, "badge"), (2, inner, "")]
    if tall:
        middle, last = ("stack", "badge") if face.stack else ("badge", "stack")
        return [(1, inner, "name"), (1, inner, middle), (1, inner, last)]
    if not is_hex and not face.stack:
        return [(1, inner, "name"), (1, inner, "badge")]
    return [(1, inner, "name and badge"), (1, inner, "stack")]


def _fill(
    picture: Canvas,
    x: int,
    y: int,
    rows: list[tuple[int, int, str]],
    cell: Place,
    face: _Face,
    highlight: Highlight | None,
    is_hex: bool,
) -> None:
    badge_colour = theme.colour_of(face.badge_side) if face.badge_side else theme.LIT.colour
    stack = f"bold {theme.DARK} on {theme.colour_of(face.stack_side) if face.stack_side else theme.PAPER}"
    for dy, (dx, width, shows) in enumerate(rows, 1):
        lit = highlight if dy == 1 else None
        ground = lit.colour if lit else _SPECIAL_TILE if cell.printed else _TILE
        faint = f"{theme.DARK if lit else theme.FAINT} on {ground}"
        badge = f"bold {theme.DARK if lit else badge_colour} on {ground}"
        floor = "_" if is_hex and dy == len(rows) else " "
        picture.write(x + dx, y + dy, floor * width, f"{theme.LINES} on {ground}")
        if shows.startswith("name"):
            picture.write(x + dx, y + dy, fitted(cell.name, width, "^" if is_hex and shows == "name" else "<"), faint)
        if shows.endswith("badge"):
            text = clipped(face.badge, width if shows == "badge" else width - len(cell.name), "")
            space = width - cell_len(text)
            picture.write(x + dx + (space // 2 if shows == "badge" else space), y + dy, text, badge)
        if shows == "stack" and face.stack:
            picture.write(x + dx, y + dy, fitted(face.stack, width, "^"), stack)
        if lit:
            for at, bracket in zip((x + dx - 1, x + dx + width), lit.brackets, strict=True):
                picture.write(at, y + dy, bracket.strip(), f"bold {lit.colour}")


def legend(scene: Scene, cells: list[Place], signs: _Signs = _SIGNS) -> list[str]:
    """What the signs on a board stand for."""
    flags = dict.fromkeys(name for cell in cells for name, value in cell.printed.items() if value is True)
    notes = [f"{signs.flag} = {' or '.join(map(spaced, flags))}"] if flags else []
    marked = {
        counter.title: side for cell in cells for counter in _counters(cell)[:1] if (side := scene.side_in(counter))
    }
    return notes + [f"{signs.counter}{side.tag} = {title}: {side.name}" for title, side in marked.items()]


def plain_picture(scene: Scene, at: int, width: int) -> list[str]:
    """Nothing for a board of another shape, or one too wide to read. The prompt lists the cells in any case."""
    board, cells = scene.boards[at]
    painter = Painter(scene, Highlights())
    if is_in_boxes(scene, board) and not scene.parts_of(board):
        boxes = draw_boxes(painter, board, cells, plain=True)
        lines = [*boxes.lines(), ", ".join(boxes_legend(scene, cells))]
        return [f"  {line}" for line in lines if line] if boxes.width + 2 <= width else []
    if board.shape not in ("hex", "grid"):
        return plain_routes(painter, board, cells, width - 2) if scene.parts_of(board) else []
    if has_terrain(scene, board):
        pictures = (draw_landscape(scene, Highlights(), board, cells, gap) for gap in (1, 0))
        land = next((one for one in pictures if one.width + 2 <= width), None)
        notes = [*terrain_legend(scene), "a number is a seat's piece"]
        return [f"  {line}".rstrip() for line in [*land.lines(), ", ".join(notes)]] if land else []
    if scene.parts_of(board):
        picture, notes = draw_lattice(painter, board, cells, CARD, plain=True), lattice_legend(scene, board)
    elif has_sheets(scene, board, cells):
        picture, notes = draw_sheets(painter, board, cells, width - 2, plain=True), []
    elif is_crowded(board, cells):
        picture, notes = draw_points(painter, board, cells, CHIP, plain=True), points_legend(scene, cells, plain=True)
    else:
        picture, notes = draw_tiles(painter, board, cells, CHIP, plain=True), legend(scene, cells, _PLAIN_SIGNS)
        if stacked := max((cell for cell in cells if cell.pieces), key=lambda cell: len(cell.pieces), default=None):
            notes.append(f"{_face(scene, stacked, _inner(cells), _PLAIN_SIGNS).stack} = {place_facts(stacked)[0]}")
    if picture.width + 2 > width:
        return []
    return [f"  {line}" for line in [*picture.lines(), *notes] if line]
