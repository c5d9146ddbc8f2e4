"""The questions about a board that CPython answers from what it has remembered."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from rulewright.backends.native.bodies.lists import strain
from rulewright.language.builtins.ordering import in_order
from rulewright.language.geometry import Geometry
from rulewright.language.portable import Reserved, arena_top, blank, filled, give_up, portable, release

_MOST_ROWS = 400


class BoardMemory:
    """What native code remembers of one board."""

    def __init__(self, board: Geometry, number: int) -> None:
        self.rows = min(board.size, _MOST_ROWS)
        self.distances = Reserved(f"distances {number}", self.rows * board.size)  # one more than each, or 0 for no way
        self.measured_from = Reserved(f"measured from {number}", self.rows)  # one more than the cell of each row
        self.marks = Reserved(f"marks {number}", board.size)  # all 0, but during a call
        self.path_numbers = [
            [board.path_number[cell, other] for other in near] for cell, near in enumerate(board.neighbours)
        ]


@portable
def distance(board: Geometry, start: int, end: int, memory: BoardMemory) -> int | None:
    if start is None or end is None:
        give_up()
    row = start % memory.rows
    if memory.measured_from[row] != start + 1:
        _measure(board, start, row, memory)
    found = memory.distances[row * board.size + end]
    return None if found == 0 else found - 1


@portable
def _measure(board: Geometry, start: int, row: int, memory: BoardMemory) -> None:
    strain(8 * board.size)
    top = arena_top()
    first = row * board.size
    for cell in range(board.size):
        memory.distances[first + cell] = 0
    memory.measured_from[row] = start + 1
    memory.distances[first + start] = 1
    queue = filled(board.size, start)
    queued = 1
    done = 0
    while done < queued:
        for other in board.neighbours[queue[done]]:
            if memory.distances[first + other] == 0:
                memory.distances[first + other] = memory.distances[first + queue[done]] + 1
                queue[queued] = other
                queued += 1
        done += 1
    release(top)


@portable
def path(board: Geometry, a: int, b: int, memory: BoardMemory) -> int | None:
    if a is not None:
        for at in range(len(board.neighbours[a])):
            if board.neighbours[a][at] == b:
                return memory.path_numbers[a][at]
    return None


@portable
def lines(board: Geometry, cells: list[int], length: int, memory: BoardMemory) -> list[list[int]]:
    if length < 2:  # or it is `none`
        give_up()
    found: list[list[int]] = []
    if len(cells) < length:
        return found
    is_rising = True
    previous = -1
    for cell in cells:
        is_rising = is_rising and previous < cell
        previous = cell
        if cell is not None:
            memory.marks[cell] = 1
    previous = -1
    for start in cells if is_rising else in_order(cells):
        if start > previous:
            previous = start
            for way in board.forward:
                if _is_run(board, start, way, length, memory):
                    found.append(_run(board, start, way, length))
    for marked in cells:
        if marked is not None:
            memory.marks[marked] = 0
    return found


class RunMasks:
    """All the runs of one length, on a board whose cells fit the bits of a word."""

    def __init__(self, runs: list[list[int]]) -> None:
        self.runs = runs
        self.masks = [sum(1 << cell for cell in run) for run in runs]
        starts: defaultdict[tuple[int, ...], int] = defaultdict(int)
        for first, *others in map(sorted, runs):
            starts[tuple(cell - first for cell in others)] |= 1 << first
        # Runs that differ only in where they start, as those of one direction on a grid do, are sought all at once.
        self.patterns = [[mask, list(offsets)] for offsets, mask in starts.items()]


@portable
def lines_by_masks(cells: list[int], table: RunMasks) -> list[list[int]]:
    held = 0
    for cell in cells:
        held |= 0 if cell is None else 1 << cell
    found: list[list[int]] = []
    if _has_a_run(held, table.patterns):
        for at in range(len(table.masks)):
            if held & table.masks[at] == table.masks[at]:
                found.append(table.runs[at])
    return found


@portable
def _has_a_run(held: int, patterns: list[Any]) -> bool:
    found = 0
    for pattern in patterns:
        starts: int = held & pattern[0]
        offsets: list[int] = pattern[1]
        for offset in offsets:
            starts &= held >> offset
        found |= starts
    return found != 0


@portable
def _is_run(board: Geometry, start: int, way: int, length: int, memory: BoardMemory) -> bool:
    cell = start
    for _ in range(1, length):
        ahead = board.toward[cell][way]
        if ahead is None or memory.marks[ahead] == 0:
            return False
        cell = ahead
    return True


@portable
def _run(board: Geometry, start: int, way: int, length: int) -> list[int]:
    strain(length)
    run = blank(length)
    run[0] = start
    for at in range(1, length):
        run[at] = board.toward[run[at - 1]][way]
    return run
