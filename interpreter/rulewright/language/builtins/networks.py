"""Connected groups, distances and trails, over some of a board's cells or some of its edges.

The searches keep their own stacks and queues, so a group can be of any size.
"""

from __future__ import annotations

from rulewright import limits
from rulewright.language.definitions import Items, Trait, built_in, host, operation
from rulewright.language.geometry import Geometry, Network
from rulewright.language.portable import filled, portable
from rulewright.language.slots import Slots
from rulewright.language.values import Fault, spend, too_big

_STEPS_A_UNIT = 4  # of a search that can come back to the same place, for each unit of fuel
_UNITS_AT_ONCE = 16


@operation(python=lambda length: [0] * length, can_fault=False, writes=True)
def zeros(length: int) -> list[int]:
    """A new list, whose items may be set."""
    return filled(length, 0)


@portable
def _marked(size: int, cells: list[int]) -> list[int]:
    marks = zeros(size)
    for cell in cells:
        if cell is not None:
            marks[cell] = 1
    return marks


@portable
def _flood(board: Geometry, start: int, is_open: list[int]) -> list[int]:
    """It closes each cell that it takes."""
    group = [start]
    is_open[start] = 0
    done = 0
    while done < len(group):
        for other in board.neighbours[group[done]]:
            if is_open[other] == 1:
                is_open[other] = 0
                group.append(other)
        done += 1
    return group


@built_in(
    "connected",
    "cell, list of cell -> list of cell",
    "The cell, and those of the list that it is joined to through each other, nearest first.",
    work=24,
    items=Items.DISTINCT,
)
def connected(board: Geometry, start: int, cells: list[int]) -> list[int]:
    return _flood(board, start % board.size, _marked(board.size, cells))


@operation(work=24, is_shallow=True, makes_long_lists=True, items=Items.DISTINCT)
def connected_by_counter(s: Slots, board: Geometry, start: int, base: int, value: int) -> list[int]:
    """`connected`, among the cells whose counter has the value. It looks only at the group and its border."""
    return _flood_of_value(s, board, start % board.size, base, value)


@portable
def _flood_of_value(s: Slots, board: Geometry, start: int, base: int, value: int) -> list[int]:
    is_met = zeros(board.size)
    group = [start]
    is_met[start] = 1
    done = 0
    while done < len(group):
        for other in board.neighbours[group[done]]:
            if is_met[other] == 0 and s[base + other] == value:
                is_met[other] = 1
                group.append(other)
        done += 1
    return group


@built_in(
    "connected",
    "cell, list of edge -> list of cell",
    "The cell, and those that these edges lead to from it, nearest first.",
    work=24,
    items=Items.DISTINCT,
)
def connected_along(board: Network, start: int, edges: list[int]) -> list[int]:
    return _flood_along(board, start % board.junctions, _marked(board.size, edges))


@portable
def _flood_along(board: Network, start: int, is_open: list[int]) -> list[int]:
    is_met = zeros(board.junctions)
    group = [start]
    is_met[start] = 1
    done = 0
    while done < len(group):
        for edge in board.edges_at[group[done]]:
            other = board.sum_of_ends[edge] - group[done]
            if is_open[edge] == 1 and is_met[other] == 0:
                is_met[other] = 1
                group.append(other)
        done += 1
    return group


@built_in(
    "regions",
    "list of cell -> list of list of cell",
    "The cells, split into groups that are joined within themselves.",
    work=32,
    can_fault=False,
)
def regions(board: Geometry, cells: list[int]) -> list[list[int]]:
    is_open = _marked(board.size, cells)
    found: list[list[int]] = []
    for cell in cells:
        if cell is not None and is_open[cell] == 1:
            found.append(_flood(board, cell, is_open))
    return found


@built_in(
    "around",
    "list of cell -> list of cell",
    "The cells that are next to any of these and are not among them, each once.",
    work=24,
    can_fault=False,
    items=Items.DISTINCT,
)
def around(board: Geometry, cells: list[int]) -> list[int]:
    return _unmet_neighbours(board, cells, _marked(board.size, cells))


@portable
def _unmet_neighbours(board: Geometry, cells: list[int], is_met: list[int]) -> list[int]:
    found: list[int] = []
    for cell in cells:
        if cell is not None:
            for other in board.neighbours[cell]:
                if is_met[other] == 0:
                    is_met[other] = 1
                    found.append(other)
    return found


@built_in(
    "distance",
    "cell, cell, list of cell -> number",
    "The same, with only those cells in between.",
    work=24,
    traits=Trait.NEEDS_TWO_THINGS,
)
def distance_through(board: Geometry, start: int, end: int, cells: list[int]) -> int | None:
    return _steps_through(board, start % board.size, end % board.size, _marked(board.size, cells))


@portable
def _steps_through(board: Geometry, start: int, end: int, is_open: list[int]) -> int | None:
    steps = zeros(board.size)
    is_open[end] = 1
    is_open[start] = 0
    queue = [start]
    done = 0
    while done < len(queue):
        cell = queue[done]
        if cell == end:
            return steps[cell]
        for other in board.neighbours[cell]:
            if is_open[other] == 1:
                is_open[other] = 0
                steps[other] = steps[cell] + 1
                queue.append(other)
        done += 1
    return None


@built_in(
    "distance",
    "cell, cell, list of edge -> number",
    "The same, along only those edges.",
    spends=True,
    traits=Trait.NEEDS_TWO_THINGS,
)
def distance_along(s: Slots, board: Network, start: int, end: int, edges: list[int]) -> int | None:
    return _shortest(s, board, start % board.junctions, end % board.junctions, _of_length_one(board, edges))


@built_in(
    "distance",
    "cell, cell, list of edge, by -> number",
    "The least total of the key along a way.",
    spends=True,
    traits=Trait.NEEDS_TWO_THINGS,
)
def distance_by(s: Slots, board: Network, start: int, end: int, edges: list[int], keys: list[int]) -> int | None:
    found = _shortest(s, board, start % board.junctions, end % board.junctions, _of_lengths(board, edges, keys))
    if found is not None and found > limits.NUMBER_MAX:
        raise too_big()
    return found


@host()
def _below_zero(length: int) -> Fault:
    return Fault("bad-value", f"An edge can't be {length} long.", "Give each a length of 0 or more.")


@portable
def _of_length_one(board: Network, edges: list[int]) -> list[int]:
    """By edge: one more than its length, or 0 for one that can't be used."""
    lengths = zeros(board.size)
    for edge in edges:
        if edge is not None:
            lengths[edge] = 2
    return lengths


@operation(writes=True)
def _of_lengths(board: Network, edges: list[int], keys: list[int]) -> list[int]:
    for key in keys:
        if key < 0:
            raise _below_zero(key)
    return _with_lengths(zeros(board.size), edges, keys)


@portable
def _with_lengths(lengths: list[int], edges: list[int], keys: list[int]) -> list[int]:
    for at in range(len(edges)):
        if edges[at] is not None:
            lengths[edges[at]] = keys[at] + 1
    return lengths


@portable
def _shortest(s: Slots, board: Network, start: int, end: int, lengths: list[int]) -> int | None:
    """A junction is queued again whenever a shorter way to it turns up."""
    reach = zeros(board.junctions)  # one more than the shortest way so far
    is_queued = zeros(board.junctions)
    reach[start] = 1
    queue = [start]
    done = 0
    while done < len(queue):
        here = queue[done]
        is_queued[here] = 0
        spend(s, 1 + len(board.edges_at[here]) // _STEPS_A_UNIT)
        for edge in board.edges_at[here]:
            other = board.sum_of_ends[edge] - here
            if lengths[edge] > 0 and (reach[other] == 0 or reach[here] + lengths[edge] - 1 < reach[other]):
                reach[other] = reach[here] + lengths[edge] - 1
                if is_queued[other] == 0:
                    is_queued[other] = 1
                    queue.append(other)
        done += 1
    return None if reach[end] == 0 else reach[end] - 1


@built_in(
    "longest_trail",
    "list of edge -> number",
    "The most of these edges that can be followed end to end, each once.",
    spends=True,
    work=24,
)
def longest_trail(s: Slots, board: Network, edges: list[int]) -> int:
    return _longest(s, board, edges, _of_length_one(board, edges), zeros(board.junctions))


@built_in(
    "longest_trail",
    "list of edge, by -> number",
    "The greatest total of the key along such a trail.",
    spends=True,
    grows=True,
    work=24,
)
def longest_trail_by(s: Slots, board: Network, edges: list[int], keys: list[int]) -> int:
    return _longest(s, board, edges, _of_lengths(board, edges, keys), zeros(board.junctions))


@built_in(
    "longest_trail",
    "list of edge, list of cell -> number",
    "The most edges in a trail that may end at those cells, but never passes through one.",
    spends=True,
    work=24,
)
def longest_trail_avoiding(s: Slots, board: Network, edges: list[int], stops: list[int]) -> int:
    return _longest(s, board, edges, _of_length_one(board, edges), _marked(board.junctions, stops))


@portable
def _longest(s: Slots, board: Network, edges: list[int], lengths: list[int], is_stop: list[int]) -> int:
    """A trail that can't be made longer starts at a stop, or where an odd number of edges meet, or else is a circuit.

    So the search starts from those, and then from one end of any edge that it hasn't met.
    """
    is_met = zeros(board.size)
    is_tried = zeros(board.junctions)
    best = 0
    for sweep in range(2):
        for edge in edges:
            if edge is not None:
                for start in board.ends[edge]:
                    is_due = _is_end(board, start, lengths, is_stop) if sweep == 0 else is_met[edge] == 0
                    if is_due and is_tried[start] == 0:
                        is_tried[start] = 1
                        found = _longest_from(s, board, start, len(edges), lengths, is_stop, is_met)
                        best = found if found > best else best
    return best


@portable
def _is_end(board: Network, junction: int, lengths: list[int], is_stop: list[int]) -> bool:
    meeting = 0
    for edge in board.edges_at[junction]:
        meeting += 1 if lengths[edge] > 0 else 0
    return meeting % 2 == 1 or is_stop[junction] == 1


@portable
def _longest_from(
    s: Slots, board: Network, start: int, most: int, lengths: list[int], is_stop: list[int], is_met: list[int]
) -> int:
    """Depth first. An edge of the trail has its length made negative, until the search comes back along it."""
    tried = zeros(most + 1)  # at each depth, how many of the junction's edges
    here = start
    depth = 0
    length = 0
    best = 0
    steps = 0
    trail = zeros(most + 1)
    while depth >= 0:
        steps += 1
        if steps == _STEPS_A_UNIT * _UNITS_AT_ONCE:
            spend(s, _UNITS_AT_ONCE)
            steps = 0
        if tried[depth] < len(board.edges_at[here]) and (depth == 0 or is_stop[here] == 0):
            edge = board.edges_at[here][tried[depth]]
            tried[depth] += 1
            if lengths[edge] > 0:
                length += lengths[edge] - 1
                best = length if length > best else best
                lengths[edge] = 0 - lengths[edge]
                is_met[edge] = 1
                trail[depth] = edge
                here = board.sum_of_ends[edge] - here
                depth += 1
                tried[depth] = 0
        else:
            depth -= 1
            if depth >= 0:
                back = trail[depth]
                lengths[back] = 0 - lengths[back]
                length -= lengths[back] - 1
                here = board.sum_of_ends[back] - here
    spend(s, 1 + (steps + most // 4) // _STEPS_A_UNIT)
    return best
