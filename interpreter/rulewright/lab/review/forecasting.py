"""Plays on from one moment many times, and notes who wins. It is portable code, so both back ends note the same.

The playouts are those of the bots' search, so they learn as they go, and a result that is forced gets proven.
"""

from __future__ import annotations

from typing import NamedTuple

from rulewright.bots.descent import (
    WORK,
    Descent,
    above_root,
    back_up,
    descent_in,
    from_root,
    play_on,
    proof_of,
    take_branch,
)
from rulewright.bots.evaluation import Scales
from rulewright.bots.tree import PROVEN, tree_for
from rulewright.language.portable import arena_top, copied, filled, most, overwrite, portable, release
from rulewright.language.slots import ANSWERS, MOVES, RESULT, SEAT, Slots
from rulewright.language.streams import fresh_seed, seeded_stream, shuffle
from rulewright.runtime.imagined import ImaginedGame
from rulewright.runtime.inference.templates import StateTemplate, fill
from rulewright.runtime.results import winners_in

ANY_MOVE = -1
CUT_OFF = -2  # in place of the winners
_WARMING_UP = 5  # one part in so many of the playouts only teaches the search
_FEWEST = 40  # playouts, whatever work they take


class ForecastRequest(NamedTuple):
    template: StateTemplate
    pools: list[list[int]]  # the template's places, in groups that are shuffled
    scales: Scales
    seed: int
    first: int  # the place of the move to begin with, or ANY_MOVE
    playouts: int
    most_work: int
    longest: int  # decisions, after which a playout is cut off
    onward: int  # or 0. If not, a playout that is cut off then goes on up to this, to show what its values were worth
    is_open: bool  # the game has no secrets


@portable
def forecast(s: Slots, game: ImaginedGame, request: ForecastRequest) -> list[int]:
    """A row for each playout: the mask of its winners, and each seat's value. A proven result is its winners alone."""
    streams = filled(2, seeded_stream(request.seed))
    tree = tree_for(request.playouts)
    descent: Descent = descent_in(tree, request.scales, streams, game.scoring.seats)
    width = 1 + game.scoring.seats
    rows = filled(width * request.playouts, 0)
    used = 0
    done = 0
    # In a tree, players who choose together fall into step with each other, and one of them seems always to win.
    uses_tree = not _is_chosen_together(s, game, request, descent)
    while done < request.playouts and (done < _FEWEST or descent.marks[WORK] < request.most_work):
        top = arena_top()
        is_warm = _WARMING_UP * done >= request.playouts or _WARMING_UP * descent.marks[WORK] >= request.most_work
        if _begun(s, game, request, descent, uses_tree):
            at_start = descent.marks[WORK]
            values = play_on(s, game, descent, 0, request.longest)
            winners = _winners(s, game, descent)
            if descent.marks[WORK] == at_start and proof_of(descent) != 0:
                return filled(1, winners)
            back_up(descent, values)
            is_followed = request.onward > 0 and winners == CUT_OFF
            if is_followed:
                later = play_on(s, game, descent, 0, request.onward)
                winners = _winners(s, game, descent)
                winners = _leaders(later) if winners == CUT_OFF else winners
            if is_followed or (is_warm and request.onward == 0):
                rows[used] = winners
                overwrite(rows, used + 1, values)
                used += width
        release(top)
        done += 1
    return rows[0:used]


@portable
def _is_chosen_together(s: Slots, game: ImaginedGame, request: ForecastRequest, descent: Descent) -> bool:
    holds = _begun(s, game, request, descent, False) and request.first == ANY_MOVE and game.try_move(s, 0)
    return holds and len(s[ANSWERS]) > 0


@portable
def _begun(s: Slots, game: ImaginedGame, request: ForecastRequest, descent: Descent, uses_tree: bool) -> bool:
    pieces: list[int] = []
    for pool in request.pools:
        shuffled: list[int] = copied(pool)
        shuffle(descent.streams, 0, shuffled)
        pieces.extend(shuffled)
    fill(s, request.template, pieces)
    game.begin(s, fresh_seed(descent.streams, 0))
    from_root(descent, uses_tree, request.is_open)
    above_root(descent)
    if not game.try_listing(s) or request.first >= len(s[MOVES]):
        return False
    return request.first == ANY_MOVE or take_branch(s, game, descent, request.first, 1)


@portable
def _winners(s: Slots, game: ImaginedGame, descent: Descent) -> int:
    if proof_of(descent) != 0:
        return most(proof_of(descent) - PROVEN, 0)
    if s[SEAT] is None and s[RESULT] is not None:
        return most(winners_in(s, game.scoring), 0)
    return CUT_OFF


@portable
def _leaders(values: list[int]) -> int:
    best = 0
    leaders = 0
    for seat in range(len(values)):
        if values[seat] > best:
            best = values[seat]
            leaders = 0
        if values[seat] == best and best > 0:
            leaders |= 1 << seat
    return leaders
