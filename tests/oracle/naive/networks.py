"""Groups, distances and trails. Only a board's list of paths, or its edges' ends, are taken as given."""

from oracle.naive.stops import Fault, given


def _next_to(board, cell):
    return sorted({a + b - cell for a, b in board.geometry.paths if cell in (a, b)})


def _ways_from(board, junction, edges):
    """Each of the edges there, with its far end."""
    ends = board.geometry.ends
    return [(edge, sum(ends[edge]) - junction) for edge in sorted(set(edges) - {None}) if junction in ends[edge]]


def _spread(start, steps_from):
    given(start)
    group = [start]
    for cell in group:
        group += [other for other in dict.fromkeys(steps_from(cell)) if other not in group]
    return group


def connected(board, start, cells):
    return _spread(start, lambda cell: (other for other in _next_to(board, cell) if other in cells))


def connected_along(board, start, edges):
    return _spread(start, lambda cell: (other for _, other in _ways_from(board, cell, edges)))


def regions(board, cells):
    found = []
    for cell in cells:
        if cell is not None and not any(cell in group for group in found):
            found.append(connected(board, cell, cells))
    return found


def around(board, cells):
    return list(dict.fromkeys(other for cell in cells for other in _next_to(board, cell) if other not in cells))


def _least(start, end, ways_from):
    given(start, end)
    known, settled = {start: 0}, set()
    while waiting := known.keys() - settled:
        settled.add(cell := min(waiting, key=known.get))
        for other, length in ways_from(cell):
            known[other] = min(known[cell] + length, known.get(other, known[cell] + length))
    return known.get(end)


def distance_through(board, start, end, cells):
    return _least(start, end, lambda cell: ((other, 1) for other in _next_to(board, cell) if other in [*cells, end]))


def _lengths(edges, keys):
    given(*keys)
    if any(key < 0 for key in keys):
        raise Fault("bad-value")
    return dict(zip(edges, keys, strict=True))


def _bounded(total):
    if total is not None and total >= 2**31:
        raise Fault("overflow")
    return total


def distance_along(board, start, end, edges, keys=None):
    given(start, end)
    lengths = _lengths(edges, keys or [1] * len(edges))
    found = _least(start, end, lambda cell: ((far, lengths[edge]) for edge, far in _ways_from(board, cell, edges)))
    return _bounded(found)


def longest_trail(board, edges, keys=None, stops=()):
    lengths = _lengths(edges, keys or [1] * len(edges))

    def onward(junction, left):
        ways = _ways_from(board, junction, left)
        return max((lengths[edge] + (far not in stops and onward(far, left - {edge})) for edge, far in ways), default=0)

    return _bounded(max(onward(junction, set(edges)) for junction in range(board.geometry.junctions)))


MEANINGS = {
    "connected": connected,
    "connected_along": connected_along,
    "regions": regions,
    "around": around,
    "distance_through": distance_through,
    "distance_along": distance_along,
    "distance_by": distance_along,
    "longest_trail": longest_trail,
    "longest_trail_by": longest_trail,
    "longest_trail_avoiding": lambda board, edges, stops: longest_trail(board, edges, stops=stops),
}
