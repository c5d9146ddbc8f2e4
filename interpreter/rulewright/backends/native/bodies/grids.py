"""The functions of grids that are quicker with a flat table, or a mark for each cell."""

from __future__ import annotations

from rulewright.backends.native.bodies.boards import BoardMemory
from rulewright.backends.native.bodies.lists import strain
from rulewright.backends.native.support import view
from rulewright.language.builtins.grids import cell_at, is_occupied
from rulewright.language.builtins.ordering import in_order
from rulewright.language.geometry import Geometry
from rulewright.language.portable import blank, give_up, portable
from rulewright.language.slots import WHERE, Slots
from rulewright.language.tiling import Occupancy
from rulewright.language.values import check_length, spend


class RayTables:
    def __init__(self, board: Occupancy) -> None:
        geometry = board.geometry
        self.toward = [cell for ways in geometry.toward for cell in ways]  # by 8 * cell + way
        self.longest = max(geometry.width, geometry.height)
        self.zone = board.zones[0] if len(board.zones) == 1 else None


@portable
def rays(s: Slots, board: Occupancy, start: int, ways: list[int], tables: RayTables) -> list[int]:
    """Takes room for the longest rays at once, so that no step need test for it."""
    if start is None:
        give_up()
    found = blank(len(ways) * tables.longest)
    count = 0
    for way in ways:
        if way is None:
            give_up()
        cell = tables.toward[8 * start + way]
        while cell is not None:
            found[count] = cell
            count += 1
            if is_occupied(s, board, cell) if tables.zone is None else len(s[tables.zone + cell]) > 0:
                break
            cell = tables.toward[8 * cell + way]
    check_length(count)
    spend(s, count * (1 + len(board.zones)) // 32)
    return view(found, 0, count)


@portable
def placements(
    board: Geometry, forms: list[list[list[int]]], cells: list[int], allowed: int, memory: BoardMemory
) -> list[list[int]]:
    if allowed is None:
        give_up()
    for marked in cells:
        if marked is not None:
            memory.marks[marked] = 1
    found: list[list[int]] = []
    previous = -1
    for start in in_order(cells):
        if start > previous:
            previous = start
            for form in forms[allowed]:
                if _fits(board, form, start, memory):
                    found.append(_covered(board, form, start))
    for cleared in cells:
        if cleared is not None:
            memory.marks[cleared] = 0
    check_length(len(found))
    return found


@portable
def _fits(board: Geometry, form: list[int], start: int, memory: BoardMemory) -> bool:
    for at in range(1, len(form) // 2):
        cell = cell_at(board, board.x[start] + form[2 * at], board.y[start] + form[2 * at + 1])
        if cell is None or memory.marks[cell] == 0:
            return False
    return True


@portable
def _covered(board: Geometry, form: list[int], start: int) -> list[int]:
    strain(len(form))
    cells = blank(len(form) // 2)
    for at in range(len(cells)):
        cells[at] = cell_at(board, board.x[start] + form[2 * at], board.y[start] + form[2 * at + 1])
    return cells


@portable
def grown(s: Slots, board: Occupancy, memory: BoardMemory) -> list[int]:
    """The cells are numbered outwards from the centre, so few need be looked through for marks."""
    spend(s, 1 + len(board.pieces) // 4)
    last = -1
    for piece in board.pieces:
        slot: int = s[WHERE + piece]
        cell = board.cell_at_slot[slot]
        if cell is not None:
            if len(board.geometry.neighbours[cell]) < len(board.geometry.directions):
                give_up()
            memory.marks[cell] = 1
            for other in board.geometry.neighbours[cell]:
                memory.marks[other] = 1
                last = other if other > last else last
    strain(last + 1)
    found: list[int] = []
    for marked in range(last + 1):
        if memory.marks[marked] != 0:
            memory.marks[marked] = 0
            found.append(marked)
    return found if last >= 0 else [0]
