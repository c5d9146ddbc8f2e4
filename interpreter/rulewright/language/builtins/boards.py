"""Where cells lie from each other. Each is handed the board's geometry first."""

from __future__ import annotations

from rulewright.language.builtins.ordering import in_order
from rulewright.language.definitions import Items, Trait, built_in, host, operation
from rulewright.language.geometry import Geometry
from rulewright.language.values import Fault

_STRAIGHT, _IN_LINE = ("grid", "hex"), ("ring", "track")


@built_in("next", "cell -> cell", "The next cell: clockwise, or up a track.", inline=True, shapes=_IN_LINE)
def next_cell(board: Geometry, cell: int) -> int:
    return (cell + 1) % board.size


@built_in(
    "next",
    "cell, number -> cell",
    "That many on; back, if negative. It stops at either end of a track.",
    inline=True,
    shapes=_IN_LINE,
)
def cell_after(board: Geometry, cell: int, steps: int) -> int:
    return (cell + steps) % board.size


@operation(inline=True)
def along_track(board: Geometry, cell: int, steps: int) -> int:
    """What `next` does on a track."""
    here = cell % board.each
    there = here + steps
    return cell - here + (0 if there < 0 else there if there < board.each else board.each - 1)


@operation(inline=True)
def round_own_ring(board: Geometry, cell: int, steps: int) -> int:
    """What `next` does on a ring that is `per` player."""
    here = cell % board.each
    return cell - here + (here + steps) % board.each


@host()
def _off_the_track(number: int, first: int, last: int) -> Fault:
    message = f"The track runs from {first} to {last}, so it has no cell {number}."
    return Fault("no-such-item", message, "To stop at its end, use `next(CELL, STEPS)`.")


@operation()
def numbered(number: int, first: int, last: int) -> int:
    """The cell of a track that has that number."""
    if number < first or number > last:
        raise _off_the_track(number, first, last)
    return number - first


@operation(inline=True)
def on_copy(player: int, cell: int | None, size: int) -> int | None:
    """The player's own cell, given the first player's."""
    start = player * size
    return None if cell is None else start + cell


@built_in("next", "cell, direction -> cell", "The neighbour that way, or `none`.", inline=True, shapes=_STRAIGHT)
def neighbour(board: Geometry, cell: int, way: int) -> int | None:
    return board.toward[cell][way]


@built_in(
    "distance",
    "cell, cell -> number",
    "The fewest paths from one to the other, or `none`.",
    python=Geometry.distance,
    traits=Trait.NEEDS_TWO_THINGS,
)
def distance(board: Geometry, start: int, end: int) -> int | None:
    steps = 0
    seen = [start % board.size]
    edge = seen
    while len(edge) > 0 and end % board.size not in edge:
        further: list[int] = []
        for cell in edge:
            for other in board.neighbours[cell]:
                if other not in seen and other not in further:
                    further.append(other)
        seen = seen + further
        edge = further
        steps += 1
    return steps if len(edge) > 0 else None


@built_in(
    "path",
    "cell, cell -> path",
    "The path that joins two cells, with its fields, or `none`. Between two corners, the edge.",
    python=lambda board, a, b: board.path_number.get((a, b)),
    can_fault=False,
    traits=Trait.NEEDS_TWO_THINGS,
)
def path(board: Geometry, a: int, b: int) -> int | None:
    found: int | None = None
    for number in range(len(board.paths)):
        ends = board.paths[number]
        if (ends[0] == a and ends[1] == b) or (ends[0] == b and ends[1] == a):
            found = number
    return found


@built_in(
    "direction",
    "cell, cell -> direction",
    "The straight way from one to the other, or `none`.",
    shapes=_STRAIGHT,
    traits=Trait.NEEDS_TWO_THINGS | Trait.SEEKS_LINES,
)
def direction(board: Geometry, start: int, end: int) -> int | None:
    for way in board.directions:
        if end in line(board, start, way):
            return way
    return None


@built_in(
    "line",
    "cell, direction -> list of cell",
    "The cells from there to the edge, nearest first.",
    items=Items.DISTINCT,
    shapes=_STRAIGHT,
)
def line(board: Geometry, start: int, way: int) -> list[int]:
    cells: list[int] = []
    cell = board.toward[start][way]
    while cell is not None:
        cells.append(cell)
        cell = board.toward[cell][way]
    return cells


@built_in(
    "between",
    "cell, cell -> list of cell",
    "The cells between two that are in line.",
    items=Items.DISTINCT,
    shapes=(*_STRAIGHT, "track"),
    traits=Trait.NEEDS_TWO_THINGS | Trait.SEEKS_LINES,
)
def between(board: Geometry, start: int, end: int) -> list[int]:
    cells: list[int] = []
    way = direction(board, start, end)
    if way is not None:
        for cell in line(board, start, way):
            if cell == end:
                break
            cells.append(cell)
    return cells


@host()
def _too_short(length: int) -> Fault:
    return Fault("no-such-item", f"A line needs at least 2 cells, not {length}.")


def _lines(board: Geometry, cells: list[int], length: int) -> list[list[int]]:
    if length < 2:
        raise _too_short(length)
    return board.lines_among(length, *cells) if len(cells) >= length else []


@built_in(
    "lines",
    "list of cell, number -> list of list of cell",
    "Each straight run of that many of the cells.",
    python=_lines,
    work=40,
    items=Items.DISTINCT,
    shapes=_STRAIGHT,
    traits=Trait.SEEKS_LINES,
)
def lines(board: Geometry, cells: list[int], length: int) -> list[list[int]]:
    if length < 2:
        raise _too_short(length)
    found: list[list[int]] = []
    previous: int | None = None
    for start in in_order(cells):
        if start != previous:
            for way in board.forward:
                run = [start]
                for cell in line(board, start, way):
                    if len(run) == length or cell not in cells:
                        break
                    run.append(cell)
                if len(run) == length:
                    found.append(run)
        previous = start
    return found
