"""The functions of cells. Only a board's coordinates, its directions and its list of paths are taken as given."""

from oracle.naive.stops import Fault, given

# By direction, clockwise from north.
_ON_A_GRID = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
_ON_HEXES = [(0, -1), (1, -1), None, (1, 0), (0, 1), (-1, 1), None, (-1, 0)]
_EAST_TO_SOUTH_WEST = range(2, 6)


def around(board, cell, steps=1):
    given(cell, steps)
    return (cell + steps) % len(board.cells)


def toward(board, cell, way):
    given(cell, way)
    if way not in board.geometry.directions:
        return None
    (x, y), (right, down) = board.points[cell], (_ON_HEXES if board.shape == "hex" else _ON_A_GRID)[way]
    point = x + right, y + down
    return board.points.index(point) if point in board.points else None


def line(board, cell, way):
    ahead = toward(board, cell, way)
    return [] if ahead is None else [ahead, *line(board, ahead, way)]


def direction(board, start, end):
    return next((way for way in range(8) if end in line(board, start, way)), None)


def between(board, start, end):
    way = direction(board, start, end)
    cells = [] if way is None else line(board, start, way)
    return cells[: cells.index(end)] if cells else []


def lines(board, cells, length):
    given(length)
    if length < 2:
        raise Fault("no-such-item")
    starts = sorted(set(cells) - {None})
    runs = [[cell, *line(board, cell, way)][:length] for cell in starts for way in _EAST_TO_SOUTH_WEST]
    return [run for run in runs if len(run) == length and all(cell in cells for cell in run)]


def path(board, start, end):
    joining = (number for number, ends in enumerate(board.geometry.paths) if set(ends) == {start, end})
    return max(joining, default=None)


def distance(board, start, end):
    given(start, end)
    reached, steps = {start}, 0
    while end not in reached:
        further = reached | {cell for ends in board.geometry.paths if reached & set(ends) for cell in ends}
        if further == reached:
            return None
        reached, steps = further, steps + 1
    return steps
