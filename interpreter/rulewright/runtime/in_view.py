"""Which zones and counters a view lists by themselves."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.language.builtins.grids import occupied_cells, with_neighbours
from rulewright.language.slots import Slots
from rulewright.language.types import Type
from rulewright.model import ir
from rulewright.model.board_calls import occupancy_of
from rulewright.model.ruleset import Board, Counter, Stored
from rulewright.runtime.checked import CheckedGame


class InView:
    """For one state. It goes only by what is public."""

    def __init__(self, checked: CheckedGame, s: Slots) -> None:
        self._ruleset = checked.ruleset
        growing = (board for board in checked.ruleset.boards.values() if board.grows)
        self.cells: dict[Type | None, list[int]] = {
            Type("cell", board.name): _cells_in_use(checked, board, s) for board in growing
        }

    def slots(self, stored: Stored) -> Sequence[int]:
        """What a piece or one of its features has is shown with the piece."""
        if stored.per and (stored.per.kind == "piece" or self._ruleset.is_feature(stored.per)):
            return ()
        return [stored.base + cell for cell in self.cells[stored.per]] if stored.per in self.cells else stored.slots


def _cells_in_use(checked: CheckedGame, board: Board, s: Slots) -> list[int]:
    """Those that the board's name lists, and any at which a counter has been set."""
    occupancy = occupancy_of(checked.names, board)
    cells = set(with_neighbours(occupancy, occupied_cells(s, occupancy)))
    for start in checked.ruleset.starts:
        counter = start.stored
        is_open = isinstance(counter, Counter) and counter.seen_by == "everyone"
        if is_open and counter.per == Type("cell", board.name) and isinstance(start.value, ir.Const):
            cells.update(slot - counter.base for slot in counter.slots if s[slot] != start.value.value)
    return sorted(cells)
