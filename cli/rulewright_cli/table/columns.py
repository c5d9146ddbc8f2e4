"""Draws a board of piles that have places and no paths, with each pile fanned out as a column."""

from __future__ import annotations

from functools import partial
from itertools import groupby

from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_place, about_zone
from rulewright.session.scene import Place, SceneZone
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, across, clipped, down
from rulewright_cli.table.maps import DoesNotFit, draw_map
from rulewright_cli.table.pieces import CHIP, Painter, keys_in

_LONGEST_NAME = 10
_SHORTEST_STACK = 3  # at the smallest size


def is_in_columns(board: Board, cells: list[Place]) -> bool:
    is_placed = board.shape == "graph" and not board.geometry.paths and len(set(board.points) - {None}) == len(cells)
    return is_placed and all(
        len(cell.zones) == 1 and cell.zones[0].definition.layout in ("stack", "row") and not cell.counters
        for cell in cells
    )


def draw_columns(painter: Painter, board: Board, cells: list[Place], size: int, width: int, in_rows: bool) -> Canvas:
    """Piles in the lower half of the board grow upwards, towards the middle. `in_rows` is a last resort for width."""
    at = dict(zip(filter(None, board.points), cells, strict=True))
    xs, ys = sorted({x for x, _ in at}), sorted({y for _, y in at})
    is_lower = {y: 2 * row >= len(ys) for row, y in enumerate(ys)}
    blocks = {(x, y): _column(painter, cell, size, is_lower[y]) for (x, y), cell in at.items()}
    step = max(block.width for block in blocks.values())
    if step * len(xs) > width:
        if in_rows:
            return draw_map(painter, board, cells, size, width, in_rows)
        raise DoesNotFit
    step += (step + 1) * len(xs) <= width
    picture, top = Canvas(), 0
    for y in ys:
        row = {x: blocks[x, y] for x in xs if (x, y) in blocks}
        height = max(block.height for block in row.values())
        for x, block in row.items():
            picture.paste(block, step * xs.index(x), top + (height - block.height if is_lower[y] else 0))
        top += height + 1
    picture.width = step * len(xs)
    return picture


def _column(painter: Painter, cell: Place, size: int, grows_upwards: bool) -> Canvas:
    highlight = painter.highlights.on({cell.key})
    left, right = highlight.brackets if highlight else (" ", " ")
    name = clipped(spaced(cell.name), _LONGEST_NAME)
    title = Canvas(f"{left}{name:>2}{right}", f"bold {highlight.colour}" if highlight else theme.FAINT)
    notes = [Canvas(clipped(f"▲{note}", _LONGEST_NAME), theme.NOTE) for note in cell.notes]
    lines = [title, *notes, *_pieces(painter, cell.zones[0], size)]
    return down(reversed(lines) if grows_upwards else lines).pointable(partial(about_place, cell), [cell.key])


def _pieces(painter: Painter, zone: SceneZone, size: int) -> list[Canvas]:
    """A line for each, from the bottom. A tall stack gives its height in place of its lowest pieces."""
    pieces, most = zone.pieces, _SHORTEST_STACK + size
    if zone.definition.layout == "stack":
        height = Canvas(f"{f'+{len(pieces) - most + 1}':>3}", theme.TEXT).pointable(partial(about_zone, zone))
        shown = pieces if len(pieces) <= most else pieces[1 - most :]
        lines = [painter.piece(piece, zone, CHIP, True, piece.keys) for piece in shown]
        return lines if len(pieces) <= most else [height, *lines]
    lines = []
    for is_known, group in groupby(pieces, lambda piece: bool(piece.row or piece.told)):
        run = list(group)
        if is_known or size > CHIP or len(run) == 1 or painter.highlights.on(keys_in(run)):
            lines += (painter.piece(piece, zone, CHIP, True, piece.keys) for piece in run)
        else:
            back = painter.piece(run[-1], zone, CHIP, True, keys_in(run))
            lines.append(across([back, Canvas(f"×{len(run)}", theme.TEXT)], 0))
    return lines
