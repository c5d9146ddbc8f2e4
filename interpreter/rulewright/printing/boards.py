"""Draws a board, with room on its cells for the pieces that go there."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import groupby, product

from rulewright.language.lattice import SIXTHS
from rulewright.language.types import FLAG, NUMBER
from rulewright.model.ruleset import Board, Printed
from rulewright.model.sizes import PrintSize
from rulewright.printing import board_plans, drawing
from rulewright.printing.art import Art
from rulewright.printing.drawing import BLACK, HEX_WIDTH, XY, Shape, box, disc, label, polygon, stroke, xy
from rulewright.printing.faces import PrintFace
from rulewright.printing.subjects import PrintedFact
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.equipment import printed_value
from rulewright.rulebook.words import title
from rulewright.runtime.wording import spaced
from rulewright.session.looks import FieldLayout

_MARGIN, _ROAD, _ROUTE = 9, 14, 22  # round the board; between cells that a path joins, and one that can be owned
_SMALLEST_CELL, _NAMED_CELL, _WORDY_CELL = 18, 24, 45
_WOOD, _SLAB = "#c9a063", "#9a7440"
_MOST_SEGMENTS = 12
_BLANK, _FEWEST_BLANK = (180, 245), 5  # a blank grid's room, and its cells on a side


class BoardDrawing:
    """`piece` is the size of the largest piece that lies on a cell, if any does."""

    def __init__(self, contents: Contents, board: Board, art: Art, piece: PrintSize | None) -> None:
        self.contents, self.board, self.art = contents, board, art
        self.parts = {one.shape: one for one in contents.ruleset.boards.values() if one.part_of == board.name}
        self.is_lattice = board.shape in ("grid", "hex", "track")
        self.has_roads = not self.is_lattice and bool(board.geometry.paths) and not board_plans.is_circuit(board)
        self.slab = (
            art.colours[board.name.casefold()] if board.name.casefold() in contents.checked_game.names.colours else None
        )
        self.picture = art.file("boards", board.name)
        self.facts = [self._facts(board.fields, at) for at in range(len(board.cells))]
        written = contents.written.body("boards", board.name).map("cells")
        self.texts = [contents.written.filled_in(written.map(name).scalar("text")) for name in board.cells]
        self.cell = board.size or self._cell_for(piece)
        self.holds_pieces = any(zone.per and zone.per.name == board.name for zone in contents.ruleset.zones)
        self.layout = self._layout()

        gap = (_ROUTE if "paths" in self.parts else _ROAD) if self.has_roads else 2
        centres = board_plans.centres(board, self.cell, gap)
        xs, ys = zip(*centres, strict=True)
        margin = _MARGIN + 4 * ("corners" in self.parts)
        half = (self.cell.height * HEX_WIDTH if board.shape == "hex" else self.cell.width) / 2, self.cell.height / 2
        self.origin = margin + half[0] - min(xs), margin + half[1] - min(ys)
        self.centres = [(x + self.origin[0], y + self.origin[1]) for x, y in centres]
        self.size = PrintSize(max(xs) - min(xs) + 2 * (margin + half[0]), max(ys) - min(ys) + 2 * (margin + half[1]))

    def face(self) -> PrintFace:
        centre, slab = drawing.middle(self.size), self.art.tint(self.slab or _SLAB)
        ground = box(centre, self.size, slab.pale(0.25 if self.slab else 0.78), slab.dark, 0.3)
        shapes = [drawing.picture(self.picture, centre, self.size, "stretch") if self.picture else ground]
        if self.has_roads:
            shapes += self._paths()
        shapes += {"lines": self._crossings, "points": self._points}.get(self.layout, self._cells)()
        shapes += [*self._edges(), *self._corners()]
        is_alone = sum(not one.part_of for one in self.contents.ruleset.boards.values()) == 1
        which = "" if is_alone else f" ({spaced(self.board.name)})"
        return PrintFace(f"the board of {self.contents.ruleset.name}{which}", self.size, shapes)

    def _facts(self, fields: dict[str, Printed], at: int) -> list[PrintedFact]:
        names = self.contents.checked_game.names
        shown = (one for one in fields.values() if not one.built_in and one.layout != FieldLayout.HIDDEN)
        texts = ((one, printed_value(names, one.type, one.values[at])) for one in shown)
        return [PrintedFact(one.name, one.type, text, FieldLayout.SHOWN, False) for one, text in texts if text]

    def _cell_for(self, piece: PrintSize | None) -> PrintSize:
        counters = (one for one in self.contents.ruleset.counters if one.per and one.per.name == self.board.name)
        has_piles = any(one.type.is_many and one.layout != "hidden" for one in counters)
        is_wordy = has_piles or any(self.texts) or any(len(facts) > 1 for facts in self.facts)
        least = _WORDY_CELL if is_wordy else _SMALLEST_CELL if self.is_lattice else _NAMED_CELL
        if not (piece or is_wordy) and self.is_lattice:
            least = max(
                least,
                min(
                    _WORDY_CELL,
                    170 // max(len(set(axis)) for axis in zip(*filter(None, self.board.points), strict=True)),
                ),
            )
        spare = 10 if "edges" in self.parts else 3 if self.board.shape == "grid" else 6
        width, height = (max(least, side + spare) for side in piece or (0, 0))
        return PrintSize(height * HEX_WIDTH, height) if self.board.shape == "hex" else PrintSize(width, height)

    def _colour_of(self, facts: list[PrintedFact]) -> str | None:
        words = [fact.text for fact in facts if fact.type.kind == "word"]
        known = [word for word in words if word.casefold() in self.art.colours]
        return self.art.colour_of((known or words)[0]) if words else None

    def _layout(self) -> str:
        """The ruleset's hint, where it suits the board, or else a guess."""
        board, geometry = self.board, self.board.geometry
        if board.layout == "points" and all(board.points) and len({point[1] for point in board.points if point}) == 2:
            return board.layout
        if board.shape != "grid":
            return ""
        if board.layout not in ("", "points"):
            return board.layout
        is_bare = not (self.holds_pieces or any(self.facts) or any(self.texts) or self.parts)
        if is_bare and geometry.width == geometry.height >= 9:
            return "lines"
        if len(board.cells) <= 16 or any(self.facts):
            return "squares"
        return "chequers" if self.holds_pieces else "holes" if is_bare and not board.size else "squares"

    def _points(self) -> Iterator[Shape]:
        """Long triangles in two facing rows, with their names in the margins."""
        (width, height), wood = self.cell, self.art.tint(_WOOD)
        columns = sorted({x for x, _ in self.centres})
        for name, (x, y) in zip(self.board.cells, self.centres, strict=True):
            way = 1 if y > self.size.height / 2 else -1
            base, is_dark = y + way * height / 2, (columns.index(x) + (way > 0)) % 2
            corners = [(x - width / 2, base), (x, y - way * height * 0.42), (x + width / 2, base)]
            yield polygon(corners, self.art.tint(_SLAB).fill if is_dark else wood.pale(0.9), wood.dark, 0.4)
            yield label(title(name), (x, base + way * _MARGIN / 2), 11, BLACK, (width, _MARGIN - 3))
        middle = self.size.width / 2
        if len(columns) % 2 == 0:
            yield stroke((middle, 0), (middle, self.size.height), wood.dark, 1.5)

    def _crossings(self) -> Iterator[Shape]:
        xs, ys = (sorted(set(axis)) for axis in zip(*self.centres, strict=True))
        yield from (stroke((x, ys[0]), (x, ys[-1]), BLACK, 0.35) for x in xs)
        yield from (stroke((xs[0], y), (xs[-1], y), BLACK, 0.35) for y in ys)
        rulers: dict[str, XY] = {}
        for name, (x, y) in zip(self.board.cells, self.centres, strict=True):
            column = name.rstrip("0123456789")
            rulers |= {column: (x, self.size.height - _MARGIN * 0.7), name.removeprefix(column): (_MARGIN * 0.7, y)}
        yield from (label(text, at, 9, BLACK, font="sans") for text, at in rulers.items())

    def _cells(self) -> Iterator[Shape]:
        board, (width, height) = self.board, self.cell
        xs, ys = zip(*(point or (0, 0) for point in board.points), strict=True)
        dark = min(xs) + max(ys)  # the square at the bottom left, as on a chessboard
        for at, (name, centre, point) in enumerate(zip(board.cells, self.centres, board.points, strict=True)):
            facts = self.facts[at]
            colour = self._colour_of(facts)
            tint, has_flag = self.art.tint(colour or _WOOD), any(fact.type == FLAG for fact in facts)
            is_dark = self.layout == "chequers" and point is not None and (sum(point) - dark) % 2 == 0
            fill = tint.pale(0.1 if is_dark else 0.5 if colour or has_flag else 0.88)
            if is_dark and tint.low_ink:
                fill = "#e8e8e8"
            paint = None if self.picture and self.is_lattice else fill, tint.dark, 0.9 if has_flag else 0.4
            if board.shape == "hex":
                yield polygon(drawing.hexagon(centre, height), *paint)
            elif self.layout == "holes":
                yield disc(centre, (width * 0.9, height * 0.9), *paint)
            else:
                yield box(centre, self.cell, *paint, radius=0 if self.is_lattice else min(width, height, 24) / 5)
            yield from self._words(name, centre, "\n".join(filter(None, [*map(str, facts), self.texts[at]])))

    def _words(self, name: str, centre: XY, notes: str) -> Iterator[Shape]:
        (x, y), (width, height) = centre, self.cell
        room = (width * 0.72 if self.board.shape == "hex" else width - 3, height - 3)
        if self.is_lattice and re.fullmatch(r"[a-z]+\d+", name):
            yield label(
                name,
                (x, y - height / 2 + (5.5 if "edges" in self.parts or self.layout == "holes" else 2.6)),
                5.5,
                "#555555",
                font="sans",
            )
            room = room[0], room[1] - 5
        elif notes:
            yield label(title(name), (x, y - room[1] * 0.28), min(16, width * 0.4), BLACK, (room[0], room[1] * 0.4))
            y, room = y + room[1] * 0.18, (room[0], room[1] * 0.6)
        else:
            yield label(title(name), centre, min(20, width * 0.45), BLACK, room)
        if notes:
            yield label(notes, (x, y), min(9, width * 0.26), BLACK, room, "sans")

    def _paths(self) -> Iterator[Shape]:
        """Two paths between the same cells lie side by side."""
        notes = []
        for (a, b), twins in groupby(enumerate(self.board.geometry.paths), lambda one: one[1]):
            numbers = [number for number, _ in twins]
            start, end = complex(*self.centres[a]), complex(*self.centres[b])
            way = (end - start) / abs(end - start)
            inside = min(side / 2 / (abs(part) or 1e-9) for side, part in zip(self.cell, xy(way), strict=True))
            for at, number in enumerate(numbers):
                aside, facts = way * 1j * 6 * (at - (len(numbers) - 1) / 2), self._facts(self.board.path_fields, number)
                if "paths" in self.parts:
                    yield from self._route(start + way * (inside + 1) + aside, end - way * (inside + 1) + aside, facts)
                    continue
                yield stroke(xy(start + aside), xy(end + aside), self._colour_of(facts) or _SLAB, 1.2)
                if facts:
                    notes += self._plate(", ".join(map(str, facts)), xy((start + end) / 2 + aside * 1.4), facts)
        yield from notes

    def _route(self, start: complex, end: complex, facts: list[PrintedFact]) -> Iterator[Shape]:
        """A path that can be owned. One with a printed length is cut into so many parts."""
        length = next((int(one.text) for one in facts if one.type == NUMBER), 1)
        parts, tint = length if 0 < length <= _MOST_SEGMENTS else 1, self.art.tint(self._colour_of(facts) or _WOOD)
        step, way = (end - start) / parts, (end - start) / abs(end - start)
        words = " ".join(str(one) if one.type == FLAG else one.text for one in facts if one.text != str(parts))
        turn = (math.degrees(math.atan2(way.imag, way.real)) + 90) % 180 - 90
        for part in range(parts):
            near, far, side = start + step * part + way * 0.4, start + step * (part + 1) - way * 0.4, way * 2.5j
            corners = [near + side, far + side, far - side, near - side]
            yield polygon(list(map(xy, corners)), tint.fill, tint.dark, 0.3)
        if words:
            at, room = xy(start + step * (parts // 2 + 0.5)), (max(abs(step) - 1, 10), 4.5)
            yield label(words, at, 6.5, tint.on_fill, room, "sans", turn)

    def _plate(self, text: str, at: XY, facts: list[PrintedFact]) -> list[Shape]:
        tint = self.art.tint(self._colour_of(facts) or _WOOD)
        return [box(at, (17, 8), tint.pale(0.7), tint.dark, 0.3, 2), label(text, at, 6.5, BLACK, (16, 7.5), "sans")]

    def _among_cells(self, point: XY) -> XY:
        x, y = board_plans.projected(self.board, (point[0] / SIXTHS, point[1] / SIXTHS), self.cell)
        return x + self.origin[0], y + self.origin[1]

    def _edges(self) -> Iterator[Shape]:
        if edges := self.parts.get("edges"):
            for at, line in enumerate(edges.lines):
                start, end = (complex(*self._among_cells(point)) for point in line)
                inset = (end - start) * 0.16
                yield from self._route(start + inset, end - inset, self._facts(edges.fields, at))

    def _corners(self) -> Iterator[Shape]:
        if corners := self.parts.get("corners"):
            tint = self.art.tint(_WOOD)
            for at, point in enumerate(filter(None, corners.points)):
                centre, facts = self._among_cells(point), self._facts(corners.fields, at)
                yield disc(centre, (7, 7), tint.pale(0.95), tint.dark, 0.4)
                if facts:
                    yield from self._plate(", ".join(map(str, facts)), centre, facts)


def blank_grid(game: str, board: Board, art: Art, piece: PrintSize | None) -> PrintFace:
    """For a board that grows: as many cells as fit on a page, or a few across if they are large."""
    is_hex, wood = board.shape == "hex", art.tint(_WOOD)
    width, height = board.size or (max(_SMALLEST_CELL, side + 3) for side in piece or (0, 0))
    cell = PrintSize(height * HEX_WIDTH if is_hex else width, height)
    step = height / HEX_WIDTH if is_hex else width
    across, down = (max(_FEWEST_BLANK, int(room // side)) for room, side in zip(_BLANK, (step, height), strict=True))
    size = PrintSize((across - 1) * step + cell.width, (down + is_hex / 2) * height)
    shapes = [box(drawing.middle(size), size, drawing.WHITE)]
    for column, row in product(range(across), range(down)):
        centre = column * step + cell.width / 2, (row + 0.5 + is_hex * column % 2 / 2) * height
        paint = wood.pale(0.88), wood.dark, 0.4
        shapes.append(polygon(drawing.hexagon(centre, height), *paint) if is_hex else box(centre, cell, *paint))
    return PrintFace(f"a blank grid for {game}", size, shapes)
