"""Draws rings and maps: each cell with what lies on it, and the paths between."""

from __future__ import annotations

import math
import textwrap
from functools import partial
from itertools import combinations

from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_place, paths_by, paths_from
from rulewright.session.scene import Place, SceneZone
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, across, clipped, down, flowed, frame
from rulewright_cli.table.pieces import CHIP, LARGE, Painter

Point = tuple[float, float]
_MOST_SPREAD = 16
_TALLEST = 60


class DoesNotFit(Exception):
    """A plan can't be drawn in the width that there is."""


def draw_map(painter: Painter, board: Board, cells: list[Place], size: int, width: int, in_rows: bool) -> Canvas:
    """`in_rows` sets the cells side by side, each with its paths in words. So does having very many cells."""
    is_piles = all(
        len(cell.zones) == 1 and cell.zones[0].definition.layout == "stack" and not cell.counters for cell in cells
    )
    blocks = []
    for number, cell in enumerate(cells):
        block = _pile(painter, cell, size) if is_piles else _region(painter, cell, size, max(12, (width - 8) // 3 - 2))
        blocks.append(block.pointable(partial(_about, painter, board, number, cell), [cell.key]))
    if in_rows or len(cells) > _MOST_SPREAD:
        rows = flowed((_signposted(block, board, number) for number, block in enumerate(blocks)), width, 2)
        return down([rows, _footnotes(painter, board, width)])
    if (centres := _spread(scaled_points(board), blocks, width, size)) is None:
        raise DoesNotFit
    picture = Canvas()
    for a, b in board.geometry.paths:
        _path(picture, centres[a], centres[b])
    for (a, b), note in zip(board.geometry.paths, painter.scene.path_notes(board), strict=True):
        if note:
            _path(picture, centres[a], centres[b], "▪")
    for (x, y), block in zip(centres, blocks, strict=True):
        picture.paste(block, x - block.width // 2, y - block.height // 2)
    return down([picture, _footnotes(painter, board, width)])


def _footnotes(painter: Painter, board: Board, width: int) -> Canvas:
    """The paths that differ from most."""
    notes = (f"▪ {note}: {paths}" for note, paths in paths_by(board, painter.scene.path_notes(board)).items() if note)
    return flowed((down(Canvas(line, theme.FAINT) for line in textwrap.wrap(note, width)) for note in notes), width, 2)


def _signposted(block: Canvas, board: Board, cell: int) -> Canvas:
    ways = ", ".join(board.cells[other] for other in board.geometry.neighbours[cell])
    lines = textwrap.wrap(f"to {ways}", max(14, block.width)) if ways else []
    return down([block, *(Canvas(line, theme.FAINT) for line in lines)])


def _about(painter: Painter, board: Board, number: int, cell: Place) -> list[str]:
    first, *rest = about_place(cell)
    return [f"{first[:-1]}{paths_from(painter.scene, board, number)}.", *rest, *filter(None, [board.text.strip()])]


def _pile(painter: Painter, cell: Place, size: int) -> Canvas:
    """A cell that is only a pile takes the cell's light, as there is nothing else to point at."""
    highlight, zone = painter.highlights.on({cell.key}), cell.zones[0]
    left, right = highlight.brackets if highlight else (" ", " ")
    name = Canvas(f"{left}{spaced(cell.name)}{right}", f"bold {highlight.colour if highlight else theme.TEXT}")
    pile = painter.zone(zone, size, 30)
    whole = Canvas()
    for y in range(pile.height):  # blank, so that no path runs under the words
        whole.write(0, y, " " * (name.width + pile.width + 1))
    whole.paste(pile, name.width, 0)
    whole.paste(name, 0, pile.height // 2)
    if cell.notes:
        note = Canvas(clipped("◀" + ", ".join(cell.notes), 12), theme.NOTE)
        whole.paste(note, name.width + pile.width, pile.height // 2)
    whole.width = max(whole.width, name.width + pile.width + 4)
    return whole


def _region(painter: Painter, cell: Place, size: int, space: int) -> Canvas:
    scene = painter.scene
    rows = [
        painter.counter(counter, space, len(cell.counters) == 1) for counter in cell.counters if not counter.is_blank
    ]
    for zone in cell.zones:
        if zone.pieces and zone.definition.layout in ("stack", "count"):
            rows.append(painter.zone(zone, CHIP, space, with_sides=True))
            continue
        for side in sorted({piece.side for piece in zone.pieces}, key=lambda side: side or ()):
            own = SceneZone(zone.definition, [piece for piece in zone.pieces if piece.side == side])
            rows.append(painter.zone(own, CHIP, space, with_sides=True))
    rows += [Canvas(clipped(f"◀{note}", space), theme.NOTE) for note in cell.notes]
    body = down(rows)

    sides = {piece.side for piece in cell.pieces if piece.side}
    sides = {side for counter in cell.counters if (side := scene.side_in(counter))} or sides
    holder = min(sides) if len({side.number for side in sides}) == 1 else None
    highlight = painter.highlights.on({cell.key})
    colour = highlight.colour if highlight else theme.colour_of(holder) if holder else theme.LINES
    left, right = highlight.brackets if highlight else (" ", " ")
    title = Canvas(
        f"{left}{clipped(spaced(cell.name), 14)}{right}", f"bold {highlight.colour if highlight else theme.TEXT}"
    )
    title = across([title, Canvas(f"◆{holder.tag} ", f"bold {theme.colour_of(holder)}")], 0) if holder else title
    width = max(body.width, title.width + 1, 12 if size == LARGE else 8) + 2
    box = frame(width, max(body.height, size) + 2, highlight.edges if highlight else theme.PLAIN_EDGES, colour)
    box.paste(title, 1, 0)
    box.paste(body, 1, 1)
    return box


def scaled_points(board: Board) -> list[Point]:
    """Each cell's place, from -1 to 1 both ways. Without hints, cells go clockwise from the top."""
    hints = [point for point in board.points if point]
    if len(set(hints)) < len(board.cells):
        angles = [2 * math.pi * at / len(board.cells) for at in range(len(board.cells))]
        return [(math.sin(angle), -math.cos(angle)) for angle in angles]
    return list(zip(_scaled([x for x, _ in hints]), _scaled([y for _, y in hints]), strict=True))


def _scaled(values: list[int]) -> list[float]:
    low, span = min(values), max(values) - min(values) or 1
    return [2 * (value - low) / span - 1 for value in values]


def _spread(points: list[Point], blocks: list[Canvas], width: int, size: int) -> list[tuple[int, int]] | None:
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


def _path(picture: Canvas, a: tuple[int, int], b: tuple[int, int], dot: str = "·") -> None:
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]), 1)
    for step in range(steps + 1):
        x, y = (round(a[k] + (b[k] - a[k]) * step / steps) for k in (0, 1))
        picture.write(x, y, dot, f"bold {theme.FAINT}")
