"""The moves at the root of a search: what is known of each, and which are still in the running."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.bots.evaluation import ONE
from rulewright.language.builtins.ordering import in_order_of
from rulewright.language.portable import filled, least, most, portable, square_root
from rulewright.language.streams import swap

# Playouts are noisy, so a move is also judged by the state just after it. That counts for less as the noise falls.
_AT_ONCE = 3
_PART_VISITS = 4  # what the other moves that share its parts count as
_PARTS = 1024
UNPROVEN = 1  # in place of the worth of a result that is certain
_BIAS = ONE // 6  # how far a short playout and the standing may be from a long one


class Candidates(NamedTuple):
    """By candidate. A *gain* is a value less the mean of the others' on the same deal."""

    ranking: list[int]  # the candidates, with those that were dropped last, in their order
    visits: list[int]
    totals: list[int]
    gains: list[int]
    looks: list[int]
    at_once: list[int]  # the values just after the move
    far: list[int]  # the values at the game's end, where playouts stop short of it
    far_squares: list[int]
    priors: list[int]  # what long playouts add
    by_parts: list[int]
    gaps: list[int]  # how far behind the best it was, when it was last ranked
    nodes: list[int]  # in the tree, where a result can be proven
    certain: list[int]  # the worth of that result


@portable
def candidates_of(count: int) -> Candidates:
    ranking = filled(count, 0)
    for one in range(count):
        ranking[one] = one
    return Candidates(
        ranking,
        filled(count, 0),
        filled(count, 0),
        filled(count, 0),
        filled(count, 0),
        filled(count, 0),
        filled(count, 0),
        filled(count, 0),
        filled(count, 0),
        filled(count, 0),
        filled(count, 0),
        filled(count, -1),
        filled(count, UNPROVEN),
    )


@portable
def merit_of(found: Candidates, one: int, sweeps: int) -> int:
    """In 256ths of a value."""
    gain = 256 * (found.gains[one] + _PART_VISITS * found.by_parts[one]) // (found.visits[one] + _PART_VISITS)
    at_once = 256 * found.at_once[one] // most(found.looks[one], 1)
    return gain + at_once * _AT_ONCE * 64 // square_root(4096 * (sweeps + _PART_VISITS)) + 256 * found.priors[one]


@portable
def rank(found: Candidates, merits: list[int]) -> None:
    """Sorts as many of the first as there are merits."""
    losses: list[int] = []
    for merit in merits:
        losses.append(0 - merit)
    order = in_order_of(found.ranking[0 : len(merits)], losses)
    best = 0
    for at in range(len(merits)):
        best = merits[at] if at == 0 else most(best, merits[at])
    for at in range(len(merits)):
        found.gaps[found.ranking[at]] = (best - merits[at]) // 256
    for at in range(len(merits)):
        found.ranking[at] = order[at]


@portable
def put_first(found: Candidates, at: int) -> None:
    """The one that stands there in the ranking."""
    for later in range(at):
        swap(found.ranking, at - later, at - later - 1)


@portable
def weigh_far_results(found: Candidates, alive: int, sweeps: int) -> None:
    """Long playouts count by how well each move's agree, so that a result which is forced outweighs any standing."""
    scatter = 0
    for one in found.ranking[0:alive]:
        scatter += found.far_squares[one] - found.far[one] * found.far[one] // sweeps
    noise = scatter // (alive * (sweeps - 1) * sweeps)
    for one in found.ranking[0:alive]:
        found.priors[one] = found.far[one] // sweeps * least(16 * _BIAS * _BIAS // most(noise, 1), 16 * 8) // 16


@portable
def weigh_parts(found: Candidates, parts: list[list[int]]) -> None:
    """Judges each move by the others that share a choice with it, so that many moves need few playouts."""
    gains = filled(_PARTS, 0)
    visits = filled(_PARTS, 0)
    for one in range(len(parts)):
        for part in parts[one]:
            gains[part % _PARTS] += found.gains[one]
            visits[part % _PARTS] += found.visits[one]
    for one in range(len(parts)):
        for part in parts[one]:
            others = visits[part % _PARTS] - found.visits[one]
            if 4 * others < 3 * visits[parts[one][0] % _PARTS] or part == parts[one][0]:
                found.by_parts[one] += (gains[part % _PARTS] - found.gains[one]) // (others + 2 * _PART_VISITS)
