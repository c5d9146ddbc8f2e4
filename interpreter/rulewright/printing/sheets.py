"""Lays a kit out on sheets of paper, with marks to cut along and backs that line up."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple, NoReturn

from rulewright import limits
from rulewright.model.sizes import PrintSize
from rulewright.printing import drawing
from rulewright.printing.drawing import BLACK, CUT_LINE, XY, Shape, label, stroke
from rulewright.printing.faces import Outline, PrintFace
from rulewright.printing.kit import Printable
from rulewright.problems import refuse
from rulewright.spelling import capital

_MARGIN = 5  # that a printer may leave blank
_BOARD_MARGIN = 10
_GAP = 2  # between pieces that share no cut
_MARK, _HAIR = 6, 0.15


class PlacedFace(NamedTuple):
    face: PrintFace
    centre: XY
    turn: int = 0  # in degrees, clockwise
    bleed: float = 0


@dataclass
class PrintPage:
    """`marks` are drawn over the faces. Nothing of a face shows outside the `window`, if there is one."""

    size: PrintSize
    faces: list[PlacedFace] = field(default_factory=list)
    marks: list[Shape] = field(default_factory=list)
    window: tuple[XY, XY] | None = None  # its top left corner, and its size


class Imposition:
    """With `backs`, each page is followed by its other side, for a printer that flips on the long edge."""

    def __init__(self, items: Sequence[Printable], paper: PrintSize, bleed: float = 0, backs: bool = False) -> None:
        self.paper, self.bleed, self.backs = paper, bleed, backs
        self.pages: list[PrintPage] = []
        by_size: dict[PrintSize, list[Printable]] = {}
        loose = []
        for item in sorted((one for one in items if not one.has_own_pages), key=lambda one: one.noun):
            if item.front.outline is Outline.RECTANGLE:
                by_size.setdefault(item.front.size, []).extend([item] * item.count)
            else:
                loose += [item] * item.count
        for size, pieces in by_size.items():
            self._grids(size, pieces)
        self._shelves(loose)
        for board in (one.front for one in items if one.has_own_pages for _ in range(one.count)):
            for page in self._tiled(board):
                self.pages += [page, PrintPage(page.size)] if backs else [page]

    def __len__(self) -> int:
        return len(self.pages) // (1 + self.backs)

    def _add(self, spots: Sequence[tuple[Printable, XY]], turn: int, marks: list[Shape]) -> None:
        fronts = [PlacedFace(item.front, centre, turn, self.bleed) for item, centre in spots]
        self.pages.append(PrintPage(self.paper, fronts, marks))
        if self.backs:
            mirrored = ((item.back, (self.paper.width - x, y)) for item, (x, y) in spots)
            backs = [PlacedFace(back, centre, -turn, self.bleed) for back, centre in mirrored if back]
            self.pages.append(PrintPage(self.paper, backs))

    def _how_many_fit(self, size: Sequence[float]) -> tuple[int, int]:
        across, down = (
            int((room - 2 * _MARGIN + 0.01) // (side + 2 * self.bleed))
            for room, side in zip(self.paper, size, strict=True)
        )
        return across, down

    def _refuse(self, face: PrintFace) -> NoReturn:
        bleed = f" with a bleed of {self.bleed:g} mm" if self.bleed else ""
        refuse("bad-setting", f"{face.name} is {face.size}, which doesn't fit the paper{bleed}.", "Make it smaller.")

    def _grids(self, size: PrintSize, pieces: list[Printable]) -> None:
        """Neighbours share a cut, unless they bleed. They lie on their sides if that saves paper."""

        def sheets_for(lying: PrintSize) -> float:
            on_each = math.prod(self._how_many_fit(lying))
            return math.ceil(len(pieces) / on_each) if on_each else math.inf

        lying = min(size, PrintSize(size.height, size.width), key=sheets_for)
        counts = self._how_many_fit(lying)
        if not all(counts):
            self._refuse(pieces[0].front)
        xs, ys = (
            [room / 2 + (at - (count - 1) / 2) * (side + 2 * self.bleed) for at in range(count)]
            for room, side, count in zip(self.paper, lying, counts, strict=True)
        )
        centres = [(x, y) for y in ys for x in xs]
        for start in range(0, len(pieces), len(centres)):
            spots = list(zip(pieces[start : start + len(centres)], centres, strict=False))
            self._add(spots, 0 if lying == size else 90, _crop_marks(centres[: len(spots)], lying, self.bleed))

    def _shelves(self, pieces: list[Printable]) -> None:
        """Pieces that are cut out one by one go in rows, the tallest first."""
        gap, margin = _GAP + 2 * self.bleed, _BOARD_MARGIN + self.bleed
        right, bottom = self.paper.width - margin, self.paper.height - margin
        pages: list[list[tuple[Printable, XY]]] = [[]]
        x, y, shelf = margin, margin, 0.0
        for item in sorted(pieces, key=lambda one: -one.front.size.height):
            width, height = item.front.size
            if margin + width > right or margin + height > bottom:
                self._refuse(item.front)
            if x + width > right:
                x, y, shelf = margin, y + shelf + gap, 0
            if y + height > bottom:
                x, y, shelf = margin, margin, 0
                pages.append([])
            pages[-1].append((item, (x + width / 2, y + height / 2)))
            x, shelf = x + width + gap, max(shelf, height)
        for spots in filter(None, pages):
            self._add(spots, 0, [_cut_line(item.front, at) for item, at in spots if item.front.outline != Outline.OWN])

    def _tiled(self, board: PrintFace) -> Iterator[PrintPage]:
        """In equal parts, on as few pages as will do."""

        def parts_on(room: Sequence[float]) -> list[int]:
            return [math.ceil(whole / (side - 2 * _BOARD_MARGIN)) for whole, side in zip(board.size, room, strict=True)]

        turn = 90 * (math.prod(parts_on(self.paper[::-1])) < math.prod(parts_on(self.paper)))
        across, down = parts_on(self.paper[::-1] if turn else self.paper)
        if across * down > limits.BOARD_PAGES:
            message = f"At {board.size}, {board.name} would take more than {limits.BOARD_PAGES} pages."
            refuse("bad-setting", message, "Give it a smaller `size`, or leave it out with `--only`.")
        part = PrintSize(board.size.width / across, board.size.height / down)
        lying, (x, y) = PrintSize(*(part[::-1] if turn else part)), drawing.middle(self.paper)
        for row, column in product(range(down), range(across)):
            left, top = column * part.width, row * part.height
            shapes = [one for one in board.shapes if _meets(one, left, top, part)]
            right, below = board.size.width / 2 - left - part.width / 2, board.size.height / 2 - top - part.height / 2
            centre = (x - below, y + right) if turn else (x + right, y + below)
            place = [
                f"row {row + 1} of {down}" if down > 1 else "",
                f"column {column + 1} of {across}" if across > 1 else "",
            ]
            words = ", ".join(filter(None, [capital(board.name), *place]))
            caption = label(words, (x, y + lying.height / 2 + 3), 7, BLACK, font="sans")
            marks = [*_crop_marks([(x, y)], lying), caption]
            window = (x - lying.width / 2, y - lying.height / 2), lying
            yield PrintPage(self.paper, [PlacedFace(replace(board, shapes=shapes), centre, turn)], marks, window)


def _crop_marks(centres: Sequence[XY], size: PrintSize, bleed: float = 0) -> list[Shape]:
    """In the margins, and between the cards too, since the first cuts take the margins away."""
    xs, ys = (
        sorted({round(centre[axis] + way * size[axis] / 2, 6) for centre in centres for way in (-1, 1)})
        for axis in (0, 1)
    )
    near, marks = bleed + 1, []
    for x, (y, way) in product(xs, [(ys[0], -1), (ys[-1], 1)]):
        marks.append(stroke((x, y + way * near), (x, y + way * (near + _MARK)), BLACK, _HAIR))
    for y, (x, way) in product(ys, [(xs[0], -1), (xs[-1], 1)]):
        marks.append(stroke((x + way * near, y), (x + way * (near + _MARK), y), BLACK, _HAIR))
    if not bleed:
        return [*marks, *(drawing.box(centre, size, None, CUT_LINE, _HAIR) for centre in centres)]
    for (x, y), (across, down) in product(centres, product((-1, 1), repeat=2)):
        x, y, clear = x + across * size.width / 2, y + down * size.height / 2, bleed / 3
        marks.append(stroke((x + across * clear, y), (x + across * bleed, y), CUT_LINE, _HAIR))
        marks.append(stroke((x, y + down * clear), (x, y + down * bleed), CUT_LINE, _HAIR))
    return marks


def _cut_line(face: PrintFace, centre: XY) -> Shape:
    x, y = drawing.middle(face.size)
    return drawing.moved(face.outline.shape(face.size, None, CUT_LINE, _HAIR), centre[0] - x, centre[1] - y)


def _meets(shape: Shape, left: float, top: float, size: PrintSize) -> bool:
    from_x, from_y, to_x, to_y = drawing.bounds(shape)
    return from_x <= left + size.width and to_x >= left and from_y <= top + size.height and to_y >= top
