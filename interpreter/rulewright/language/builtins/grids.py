"""Leaps, rays and shapes on a grid, and the cells that a growing board has."""

from __future__ import annotations

from rulewright.language.builtins.lists import distinct
from rulewright.language.builtins.ordering import in_order
from rulewright.language.definitions import Items, built_in, host, operation
from rulewright.language.geometry import Geometry
from rulewright.language.slots import WHERE, Slots
from rulewright.language.tiling import Occupancy
from rulewright.language.values import Fault, check_length, spend

ORIENTATIONS = ("as_drawn", "turned", "flipped")
_STRAIGHT = ("grid", "hex")
_SIGNS = [[1, -1], [1, 1], [-1, 1], [-1, -1]]
_FOR_A_SHAPE = 256  # simple operations for each cell


@operation(inline=True)
def cell_at(board: Geometry, x: int, y: int) -> int | None:
    """By the coordinates that cells are drawn at."""
    column = x - board.left
    row = y - board.top
    is_inside = column >= 0 and column < board.width and row >= 0 and row < board.height
    return board.by_point[column * board.height + row] if is_inside else None


@built_in(
    "leaps",
    "cell, number, number -> list of cell",
    "The cells that are so many along and so many across, any way round. A knight's are 1 and 2.",
    items=Items.DISTINCT,
    shapes=("grid",),
)
def leaps(board: Geometry, cell: int, along: int, across: int) -> list[int]:
    found: list[int] = []
    for signs in _SIGNS:
        for step in [[along, across], [across, along]]:
            other = cell_at(board, board.x[cell] + signs[0] * step[0], board.y[cell] + signs[1] * step[1])
            if other is not None and other // board.each == cell // board.each and other not in found:
                found.append(other)
    return found


@operation(inline=True)
def is_occupied(s: Slots, board: Occupancy, cell: int) -> bool:
    pieces = 0
    for zone in board.zones:
        pile: list[int] = s[zone + cell]
        pieces += len(pile)
    return pieces > 0


@built_in(
    "rays",
    "cell, list of direction -> list of cell",
    "Each way in turn, the cells from there up to and including the first that has a piece on it.",
    spends=True,
    shapes=_STRAIGHT,
)
def rays(s: Slots, board: Occupancy, start: int, ways: list[int]) -> list[int]:
    found: list[int] = []
    for way in ways:
        cell = board.geometry.toward[start][way]
        while cell is not None:
            found.append(cell)
            cell = None if is_occupied(s, board, cell) else board.geometry.toward[cell][way]
        check_length(len(found))
    spend(s, len(found) * (1 + len(board.zones)) // 32)
    return found


@built_in(
    "rays",
    "cell, list of direction, list of cell -> list of cell",
    "The same, up to and including the first that is not one of these.",
    work=32,
    makes_long_lists=True,
    shapes=_STRAIGHT,
)
def rays_through(board: Geometry, start: int, ways: list[int], through: list[int]) -> list[int]:
    found: list[int] = []
    for way in ways:
        cell = board.toward[start][way]
        while cell is not None:
            found.append(cell)
            cell = board.toward[cell][way] if cell in through else None
        check_length(len(found))
    return found


def _placements(board: Geometry, forms: list[list[list[int]]], cells: list[int], allowed: int) -> list[list[int]]:
    free = {(board.x[cell], board.y[cell]): cell for cell in sorted(set(cells) - {None})}
    offsets = [list(zip(form[::2], form[1::2], strict=True)) for form in forms[allowed]]
    found = [
        [free[x + right, y + down] for right, down in form]
        for x, y in free
        for form in offsets
        if all((x + right, y + down) in free for right, down in form)
    ]
    check_length(len(found))
    return found


@built_in(
    "placements",
    "shape, list of cell, orientation -> list of list of cell",
    "Each way to cover some of the cells with the shape: only `as_drawn`, or `turned` too, or `flipped` as well.",
    python=_placements,
    work=_FOR_A_SHAPE,
    makes_long_lists=True,
    is_shallow=True,
    items=Items.DISTINCT,
    shapes=("grid",),
)
def placements(board: Geometry, forms: list[list[list[int]]], cells: list[int], allowed: int) -> list[list[int]]:
    """`forms` go by orientation. Each has the offsets of its squares from the first: right, down, right, down..."""
    found: list[list[int]] = []
    shapes = forms[allowed]
    for start in distinct(in_order(cells)):
        if start is not None:
            for form in shapes:
                covered: list[int] = []
                for at in range(len(form) // 2):
                    cell = cell_at(board, board.x[start] + form[2 * at], board.y[start] + form[2 * at + 1])
                    if cell is None or cell not in cells:
                        break
                    covered.append(cell)
                if 2 * len(covered) == len(form):
                    found.append(covered)
    check_length(len(found))
    return found


@host()
def _out_of_reach() -> Fault:
    message = "A piece has come to the rim of this board, which can grow no further."
    return Fault("limit", message, "Give the board a greater `reach`.")


def occupied_cells(s: Slots, board: Occupancy) -> set[int]:
    slots = (s[WHERE + piece] for piece in board.pieces)
    return {cell for slot in slots if slot is not None and (cell := board.cell_at_slot[slot]) is not None}


def with_neighbours(board: Occupancy, occupied: set[int]) -> list[int]:
    return sorted(occupied.union(*(board.geometry.neighbours[cell] for cell in occupied))) or [0]


def _grown(s: Slots, board: Occupancy) -> list[int]:
    occupied = occupied_cells(s, board)
    if any(len(board.geometry.neighbours[cell]) < len(board.geometry.directions) for cell in occupied):
        raise _out_of_reach()
    spend(s, 1 + len(board.pieces) // 4)
    return with_neighbours(board, occupied)


@operation(python=_grown, spends=True, items=Items.DISTINCT)
def grown(s: Slots, board: Occupancy) -> list[int]:
    """The cells that have pieces and those next to them, or else the centre."""
    found: list[int] = []
    for piece in board.pieces:
        slot: int | None = s[WHERE + piece]
        cell = None if slot is None else board.cell_at_slot[slot]
        if cell is not None:
            if len(board.geometry.neighbours[cell]) < len(board.geometry.directions):
                raise _out_of_reach()
            found.append(cell)
            found.extend(board.geometry.neighbours[cell])
    spend(s, 1 + len(board.pieces) // 4)
    return distinct(in_order(found)) if len(found) > 0 else [0]
