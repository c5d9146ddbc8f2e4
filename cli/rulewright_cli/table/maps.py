"""Draws rings and maps: each cell with what lies on it, and the paths between."""

from __future__ import annotations

import math
import textwrap
from functools import partial
from itertools import combinations

from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright_cli.playing.describing import about_place, paths_by, paths_from
from rulewright_cli.playing.scene import Heap, Place
from rulewright_cli.table import looks
from rulewright_cli.table.canvas import Picture, across, clipped, down, flowed, frame
from rulewright_cli.table.pieces import CHIP, LARGE, Pen

Point = tuple[float, float]
_MOST_SPREAD = 16
_TALLEST = 60


class NoRoom(Exception):
    """A plan can't be drawn in the width that there is."""


def draw_map(pen: Pen, board: Board, cells: list[Place], size: int, width: int, in_rows: bool) -> Picture:
    """`in_rows` sets the cells side by side, each with its paths in words. So does having very many cells."""
    is_piles = all(len(cell.heaps) == 1 and cell.heaps[0].zone.layout == "stack" and not cell.marks for cell in cells)
    blocks = []
    for number, cell in enumerate(cells):
        block = _pile(pen, cell, size) if is_piles else _region(pen, cell, size, max(12, (width - 8) // 3 - 2))
        blocks.append(block.pointable(partial(_about, pen, board, number, cell), [cell.key]))
    if in_rows or len(cells) > _MOST_SPREAD:
        rows = flowed((_signposted(block, board, number) for number, block in enumerate(blocks)), width, 2)
        return down([rows, _footnotes(pen, board, width)])
    if (centres := _spread(_points(board), blocks, width, size)) is None:
        raise NoRoom
    picture = Picture()
    for a, b in board.geometry.paths:
        _path(picture, centres[a], centres[b])
    for (a, b), note in zip(board.geometry.paths, pen.scene.path_notes(board), strict=True):
        if note:
            _path(picture, centres[a], centres[b], "▪")
    for (x, y), block in zip(centres, blocks, strict=True):
        picture.paste(block, x - block.width // 2, y - block.height // 2)
    return down([picture, _footnotes(pen, board, width)])


def _footnotes(pen: Pen, board: Board, width: int) -> Picture:
    """The paths that differ from most."""
    notes = (f"▪ {note}: {paths}" for note, paths in paths_by(board, pen.scene.path_notes(board)).items() if note)
    return flowed((down(Picture(line, looks.FAINT) for line in textwrap.wrap(note, width)) for note in notes), width, 2)


def _signposted(block: Picture, board: Board, cell: int) -> Picture:
    ways = ", ".join(board.cells[other] for other in board.geometry.neighbours[cell])
    lines = textwrap.wrap(f"to {ways}", max(14, block.width)) if ways else []
    return down([block, *(Picture(line, looks.FAINT) for line in lines)])


def _about(pen: Pen, board: Board, number: int, cell: Place) -> list[str]:
    first, *rest = about_place(cell)
    return [f"{first[:-1]}{paths_from(pen.scene, board, number)}.", *rest, *filter(None, [board.text.strip()])]


def _pile(pen: Pen, cell: Place, size: int) -> Picture:
    """A cell that is only a pile takes the cell's light, as there is nothing else to point at."""
    light, heap = pen.lights.on({cell.key}), cell.heaps[0]
    left, right = light.brackets if light else (" ", " ")
    name = Picture(f"{left}{spaced(cell.name)}{right}", f"bold {light.colour if light else looks.TEXT}")
    pile = pen.heap(heap, size, 30)
    whole = Picture()
    for y in range(pile.height):  # blank, so that no path runs under the words
        whole.write(0, y, " " * (name.width + pile.width + 1))
    whole.paste(pile, name.width, 0)
    whole.paste(name, 0, pile.height // 2)
    if cell.notes:
        note = Picture(clipped("◀" + ", ".join(cell.notes), 12), looks.NOTE)
        whole.paste(note, name.width + pile.width, pile.height // 2)
    whole.width = max(whole.width, name.width + pile.width + 4)
    return whole


def _region(pen: Pen, cell: Place, size: int, room: int) -> Picture:
    scene = pen.scene
    rows = [pen.mark(mark, room) for mark in cell.marks if not mark.is_blank]
    for heap in cell.heaps:
        if heap.things and heap.zone.layout in ("stack", "count"):
            rows.append(pen.heap(heap, CHIP, room, with_sides=True))
            continue
        for side in sorted({thing.side for thing in heap.things}, key=lambda side: side or ()):
            own = Heap(heap.zone, [thing for thing in heap.things if thing.side == side])
            rows.append(pen.heap(own, CHIP, room, with_sides=True))
    rows += [Picture(clipped(f"◀{note}", room), looks.NOTE) for note in cell.notes]
    body = down(rows)

    sides = {thing.side for thing in cell.things if thing.side}
    sides = {side for mark in cell.marks if (side := scene.side_in(mark))} or sides
    holder = min(sides) if len({side.number for side in sides}) == 1 else None
    light = pen.lights.on({cell.key})
    colour = light.colour if light else looks.colour_of(holder) if holder else looks.LINES
    left, right = light.brackets if light else (" ", " ")
    title = Picture(f"{left}{clipped(spaced(cell.name), 14)}{right}", f"bold {light.colour if light else looks.TEXT}")
    title = across([title, Picture(f"◆{holder.tag} ", f"bold {looks.colour_of(holder)}")], 0) if holder else title
    width = max(body.width, title.width + 1, 12 if size == LARGE else 8) + 2
    box = frame(width, max(body.height, size) + 2, light.edges if light else looks.PLAIN_EDGES, colour)
    box.paste(title, 1, 0)
    box.paste(body, 1, 1)
    return box


def _points(board: Board) -> list[Point]:
    """Each cell's place, from -1 to 1 both ways. Without hints, cells go clockwise from the top."""
    hints = [point for point in board.points if point]
    if len(set(hints)) < len(board.cells):
        angles = [2 * math.pi * at / len(board.cells) for at in range(len(board.cells))]
        return [(math.sin(angle), -math.cos(angle)) for angle in angles]
    return list(zip(_scaled([x for x, _ in hints]), _scaled([y for _, y in hints]), strict=True))


def _scaled(values: list[int]) -> list[float]:
    low, span = min(values), max(values) - min(values) or 1
    return [2 * (value - low) / span - 1 for value in values]


def _spread(points: list[Point], blocks: list[Picture], width: int, size: int) -> list[tuple[int, int]] | None:
    """The centres in the lowest picture in which no cells touch. A letter is about twice as high as it is wide."""
    least = max(2, sum(block.height for block in blocks) // len(blocks)) + (size == LARGE)
    for twice_high in range(2 * least, _TALLEST):
        for wide in range(min(twice_high * 2, width // 3), width // 2 + 1):
            centres = [(round(x * wide), round(y * twice_high / 2)) for x, y in points]
            boxes = [
                (x - one.width // 2, y - one.height // 2, one.width, one.height)
                for (x, y), one in zip(centres, blocks, strict=True)
            ]
            left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
            if max(x + w for x, _, w, _ in boxes) - left > width:
                break
            if not any(_touch(a, b) for a, b in combinations(boxes, 2)):
                return [(x - left, y - top) for x, y in centres]
    return None


def _touch(a: tuple[int, int, int, int], b: tuple[int, int, int, int]) -> bool:
    """There must be room between them for a path to show."""
    (ax, ay, a_width, a_height), (bx, by, b_width, b_height) = a, b
    return -a_width - 2 < ax - bx < b_width + 2 and -a_height - 1 < ay - by < b_height + 1


def _path(picture: Picture, a: tuple[int, int], b: tuple[int, int], dot: str = "·") -> None:
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]), 1)
    for step in range(steps + 1):
        x, y = (round(a[k] + (b[k] - a[k]) * step / steps) for k in (0, 1))
        picture.write(x, y, dot, f"bold {looks.FAINT}")
