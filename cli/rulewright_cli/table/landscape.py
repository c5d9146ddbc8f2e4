"""Draws a board on which tiles are laid, for the table and, in plain letters, for the prompt."""

from __future__ import annotations

from functools import partial

from rulewright.model.ruleset import Board
from rulewright.session.describing import about_place
from rulewright.session.scene import Place, Scene
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, fitted
from rulewright_cli.table.pieces import keys_in
from rulewright_cli.table.terrain import PATCH, draw_tile, mark_of, patches_across
from rulewright_cli.table.theme import Highlights

_EMPTY = ("#173a2f", "#1f4f40")  # in turn, as there may be no gaps between cells


def has_terrain(scene: Scene, board: Board) -> bool:
    tiles = scene.ruleset.tiles
    return bool(tiles and tiles.zone.per and tiles.zone.per.name == board.name)


def draw_landscape(scene: Scene, highlights: Highlights, board: Board, cells: list[Place], gap: int) -> Canvas:
    """Hexes are drawn as bricks, with every other column half a tile lower."""
    size = patches_across(scene)
    points = [point for point in board.points if point]
    if board.shape == "hex":
        corners = [((PATCH * size + gap) * q, (size + 1) // 2 * (2 * r + q)) for q, r in points]
    else:
        corners = [((PATCH * size + gap) * x, (size + gap) * y) for x, y in points]
    left, top = min(x for x, _ in corners), min(y for _, y in corners)
    picture = Canvas()
    for (x, y), point, cell in zip(corners, points, cells, strict=True):
        drawn = _cell(scene, highlights, cell, size, _EMPTY[sum(point) % 2])
        drawn.paste(mark_of(scene, cell), 0, size // 2 if board.shape == "hex" else 0)
        picture.paste(drawn.pointable(partial(about_place, cell), [cell.key, *keys_in(cell.pieces)]), x - left, y - top)
    return picture


def _cell(scene: Scene, highlights: Highlights, cell: Place, size: int, ground: str) -> Canvas:
    tiles, width = scene.ruleset.tiles, PATCH * size
    laid = [piece for zone in cell.zones if tiles and zone.definition is tiles.zone for piece in zone.pieces]
    highlight = highlights.on({cell.key, *keys_in(cell.pieces)})
    if highlights.preview and highlights.preview.cell == cell.key:
        picture, highlight = draw_tile(scene, highlights.preview.tile, (), highlights), theme.CURSOR
    elif laid and laid[-1].tile:
        picture = draw_tile(scene, laid[-1].tile, laid[-1].features, highlights)
    else:
        style = f"bold {theme.DARK} on {highlight.colour}" if highlight else f"{theme.FAINT} on {ground}"
        picture = Canvas()
        for y in range(size):
            text = fitted(cell.name if y == size // 2 else "", width, "^", "░" if laid else " ")
            picture.write(0, y, text, theme.BACK if laid and not highlight else style)
    if highlight:
        for x, bracket in zip((0, width - 1), highlight.brackets, strict=True):
            picture.write(x, size - 1, bracket.strip(), f"bold {theme.DARK} on {highlight.colour}")
    return picture
