"""Draws squares or hexes whose corners, edges or paths hold things, for the table and for the prompt."""

from __future__ import annotations

from functools import partial

from rich.cells import cell_len

from rulewright.language.geometry import Point
from rulewright.language.lattice import SIXTHS, Lattice
from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_place, place_facts
from rulewright.session.scene import Place, Scene
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, Hotspot, clipped
from rulewright_cli.table.pieces import CHIP, LARGE, Painter, face_of, keys_in

_MARGIN = 2  # for the mark on a corner at the far left
_SIGNS = str.maketrans("─│╱╲━┃·◇", "-|/\\=#.*")


def draw_lattice(painter: Painter, board: Board, cells: list[Place], size: int, plain: bool = False) -> Canvas:
    return _LatticeDrawing(painter, board, size, plain).draw(cells)


def mark_of(scene: Scene, place: Place) -> str:
    """A letter or two: whose it is, and the start of the name of what lies there."""
    owner = scene.owner_of(place)
    if place.pieces:
        return (owner.tag if owner else "") + (face_of(place.pieces[-1]) or "?")[:1].upper()
    held = (one for one in place.counters if (one.value or one.hidden) and not scene.side_in(one))
    sign = next(("*" if one.value is True else one.text[:1].upper() for one in held), "")
    return (owner.tag if owner else "") + sign or "!" * bool(place.notes)


def lattice_legend(scene: Scene, board: Board) -> list[str]:
    """One example of each kind of mark, and how to name a corner or an edge."""
    notes = []
    for shape, (part, places) in scene.parts_of(board).items():
        marked = {mark.lstrip("0123456789"): (mark, one) for one in places if (mark := mark_of(scene, one))}
        notes += [f"{mark} on {spaced(part.name)}: {place_facts(one)[0]}" for mark, one in marked.values()]
        if shape != "paths":
            notes.append(f"{spaced(part.name)}: a cell and a compass point, as {part.cells[0]}")
    return notes


class _LatticeDrawing:
    def __init__(self, painter: Painter, board: Board, size: int, plain: bool) -> None:
        self.scene, self.highlights, self.board, self.plain = painter.scene, painter.highlights, board, plain
        self.is_hex = board.shape == "hex"
        # From a cell's middle to its top, and from there to the corner beside that.
        self.up = 3 if size == LARGE and self.is_hex else 1 if size == CHIP and not self.is_hex else 2
        self.across = 4 if size == LARGE or (self.up == 2 and not self.is_hex) else 3
        self.points = [point for point in board.points if point]
        self.lattice = Lattice(board.cells, self.points, self.is_hex)
        spots = [self._unshifted(corner.point) for corner in self.lattice.corners]
        self.left, self.top = min(x for x, _ in spots) - _MARGIN, min(y for _, y in spots)
        self.picture = Canvas()

    def _unshifted(self, point: Point) -> Point:
        x, y = point
        if not self.is_hex:
            return 2 * self.across * x // SIXTHS, 2 * self.up * y // SIXTHS
        column, past = divmod(x + 2, SIXTHS)  # a corner lies a third of a column before or after a middle
        return column * (2 * self.across + self.up) + (past - 2) // 2 * self.across, self.up * (2 * y + x) // SIXTHS

    def _spot(self, point: Point) -> Point:
        x, y = self._unshifted(point)
        return x - self.left, y - self.top

    def _write(self, x: int, y: int, text: str, style: str) -> None:
        self.picture.write(x, y, text.translate(_SIGNS) if self.plain else text, style)

    def _point_at(self, place: Place, x: int, y: int, width: int, height: int = 1) -> None:
        keys = frozenset([place.key, *keys_in(place.pieces)])
        self.picture.spots.append(Hotspot(x, y, width, height, keys, partial(about_place, place)))

    def draw(self, cells: list[Place]) -> Canvas:
        parts = self.scene.parts_of(self.board)
        corners = parts["corners"][1] if "corners" in parts else None
        for at, edge in enumerate(self.lattice.edges):
            a, b = sorted(self._spot(self.lattice.corners[end].point) for end in edge.ends)
            places = [parts["edges"][1][at]] if "edges" in parts else []
            if "paths" in parts and len(edge.cells) == 2:  # a path is drawn on the side that it crosses
                places.append(parts["paths"][1][self.board.geometry.path_number[edge.cells[0], edge.cells[1]]])
            self._edge(a, b, max(places, key=self._matters, default=None))
        for at, corner in enumerate(self.lattice.corners):
            grows_left = self.is_hex and corner.point[0] % SIXTHS == 2  # away from the words in the hex on its right
            self._corner(*self._spot(corner.point), corners[at] if corners else None, grows_left)
        for (x, y), cell in zip(self.points, cells, strict=True):
            self._cell(*self._spot((SIXTHS * x, SIXTHS * y)), cell)
        return self.picture

    def _matters(self, place: Place) -> tuple[bool, bool]:
        return bool(self.highlights.on({place.key})), not place.is_bare

    def _style(self, place: Place | None) -> tuple[theme.Highlight | None, str]:
        if place is None:
            return None, theme.LINES
        if lit := self.highlights.on({place.key, *keys_in(place.pieces)}):
            return lit, f"bold {lit.colour}"
        if owner := self.scene.owner_of(place):
            return None, f"bold {theme.colour_of(owner)}"
        return None, theme.LINES if place.is_bare and not place.printed else theme.NOTE

    def _edge(self, a: Point, b: Point, place: Place | None) -> None:
        (ax, ay), (bx, by) = a, b
        lit, style = self._style(place)
        mark = mark_of(self.scene, place)[:1] if place else ""
        line = "─━" if ay == by else "│┃" if ax == bx else "╲╲" if ay < by else "╱╱"
        steps = max(abs(bx - ax), abs(by - ay))
        spots = [(ax + (bx - ax) * step // steps, ay + (by - ay) * step // steps) for step in range(1, steps)]
        for x, y in spots:
            self._write(x, y, line[bool(mark)], style)
        x, y = spots[len(spots) // 2]
        if lit:
            self._write(x - 1, y, f"{lit.brackets[0]}{mark or line[0]}{lit.brackets[1]}", style)
        elif mark:
            self._write(x, y, mark, f"reverse {style}")
        if place:
            self._point_at(place, x - 1, y, 3)

    def _corner(self, x: int, y: int, place: Place | None, grows_left: bool) -> None:
        lit, style = self._style(place)
        mark = mark_of(self.scene, place) if place else ""
        text = mark or ("◇" if place and place.printed else "·")
        x -= len(text) - 1 if grows_left else 0
        if lit:
            self._write(x - 1, y, f"{lit.brackets[0]}{text}{lit.brackets[1]}", style)
        else:
            self._write(x, y, text, f"reverse {style}" if mark else style)
        if place:
            self._point_at(place, x - 1, y, len(text) + 2)

    def _cell(self, x: int, y: int, cell: Place) -> None:
        lit, width = self.highlights.on({cell.key, *keys_in(cell.pieces)}), 2 * self.across - 1
        name = f"{lit.brackets[0]}{cell.name}{lit.brackets[1]}" if lit else cell.name
        lines = [(name, f"bold {lit.colour}" if lit else theme.FAINT), *self._contents(cell)]
        if self.up == 1:
            lines = lines[:1] if lit else lines[1:2] or lines
        height = 2 * self.up - 1
        if len(lines) > height:
            lines[height - 1 :] = [(" ".join(text for text, _ in lines[height - 1 :]), lines[-1][1])]
        for row, (text, style) in enumerate(lines, y - min(self.up - 1, max(1, len(lines) // 2))):
            shown = clipped(text, width + 2 * (self.is_hex and row == y), "")
            self.picture.write(x - cell_len(shown) // 2, row, shown, style)
        self._point_at(cell, x - width // 2, y - self.up + 1, width, height)

    def _contents(self, cell: Place) -> list[tuple[str, str]]:
        lines = []
        for piece in (zone.pieces[-1] for zone in cell.zones if zone.pieces):
            tag, colour = (f"{piece.side.tag}:", theme.colour_of(piece.side)) if piece.side else ("", theme.TEXT)
            lines.append((tag + (face_of(piece) or "??"), f"bold {colour}"))
        for counter in (one for one in cell.counters if one.value or one.hidden):
            side = self.scene.side_in(counter)
            text = f"#{side.tag}" if side else counter.title if counter.value is True else counter.text
            lines.append((text, f"bold {theme.colour_of(side) if side else theme.TEXT}"))
        lines += [(spaced(name) if value is True else value, theme.TEXT) for name, value in cell.printed.items()]
        return lines + [("!", theme.NOTE)] * bool(cell.notes)
