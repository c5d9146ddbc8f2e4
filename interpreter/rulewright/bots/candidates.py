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
_FAR_MARGIN = 3 * ONE // 5
_FAR_WEIGHT = 4  # enough to outweigh any standing


class Candidates(NamedTuple):
    """By candidate. A *gain* is a value less the mean of the others' on the same deal."""

    ranking: list[int]  # the candidates, with those that were dropped last, in their order
    visits: list[int]
    totals: list[int]
    gains: list[int]
    looks: list[int]
    at_once: list[int]  # the values just after the move
    far: list[int]  # the value of its last playout to the game's end, where the others stop short of that
    far_levels: list[int]  # what that is set against
    far_leads: list[int]  # how far it is from that, as long as it has been far from it every time. Otherwise 0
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
    forced = 256 * _FAR_WEIGHT * found.far_leads[one]
    return gain + at_once * _AT_ONCE * 64 // square_root(4096 * (sweeps + _PART_VISITS)) + forced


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
    """After each sweep of playouts to the end. They have far more luck in them than moves have differences, so they
    count only for a move whose result seems forced: each time it is well above the others', or each time well below.
    """
    total = 0
    for one in found.ranking[0:alive]:
        total += found.far_levels[one] + found.far[one]
    for one in found.ranking[0:alive]:
        if sweeps == 1:
            found.far_levels[one] = found.far[one]
            found.far_leads[one] = 1
        else:
            if sweeps == 2:
                first = found.far_levels[one]
                found.far_levels[one] = (total - first - found.far[one]) // (2 * alive - 2)
                found.far_leads[one] = first - found.far_levels[one]
            lead = found.far[one] - found.far_levels[one]
            before = found.far_leads[one]
            if least(lead, before) < _FAR_MARGIN and most(lead, before) > 0 - _FAR_MARGIN:
                found.far_leads[one] = 0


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
