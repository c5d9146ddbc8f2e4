"""An information-set Monte Carlo tree search, for either back end.

It looks one move ahead, sees how long playouts must be, and then sweeps the moves at the root in rounds. After each
round the worse half is dropped (sequential halving). Last, it makes sure that the best has no reply that wins.
"""

from __future__ import annotations

from rulewright.bots.candidates import (
    UNPROVEN,
    Candidates,
    candidates_of,
    merit_of,
    put_first,
    rank,
    weigh_far_results,
    weigh_parts,
)
from rulewright.bots.descent import (
    COMPARED,
    COMPARISONS,
    IS_CAREFUL,
    STEPS,
    TELLING,
    WORK,
    Descent,
    descent_in,
    finish_answers,
    make_move,
    play_on,
    proof_at,
    spread_of,
)
from rulewright.bots.evaluation import NO_ROUNDS, NO_STANDING, ONE, is_scored, worth_of
from rulewright.bots.sweeps import ABSENT, Search, SearchRequest, dealt, look, sweep
from rulewright.bots.tactics import is_beaten_at_once, is_beaten_by_force
from rulewright.bots.tree import PROVEN, tree_for
from rulewright.language.portable import arena_top, filled, least, most, portable, release
from rulewright.language.slots import CHANCE, MOVES, SEAT, Slots
from rulewright.language.streams import seeded_stream, shuffle
from rulewright.runtime.imagined import ImaginedGame
from rulewright.runtime.inference.dealing import MISFITS, dealer_of
from rulewright.runtime.move_hashes import part_hashes
from rulewright.runtime.results import winners_in

_GREEDY_LOOKS = 3  # so that one lucky roll or guess doesn't decide
_CONFIRMING_DEALS = 5  # on all of which a win or a loss in one must show
_LONGEST, _LONGEST_FAR = 400, 1000  # decisions, in a playout that goes for the end
_SHORT, _NEAR = 12, 64  # decisions, to the end of the game
_NEAR_FOR_SCORE, _RAREST_FOR_SCORE = 128, 3  # a final score tells far more than a win or a loss does
_FAR_SWEEPS = 14  # in all of which a result must be the same, to be taken as forced
_FAR_DECISIONS = 1_000  # and one for each playout: the most that such a sweep may take
_FEWEST_FOR_PROOFS, _LEAST_PROVING = 100, 100_000  # playouts, and work
_FEWEST_FOR_PARTS = 8  # candidates
_FEWEST_FOR_CARE = 300  # playouts
_MOVES_A_PLAYOUT = 10  # a careful one counts as one more for each so many moves that it tries or chooses
_A_ROUND = 10  # about how many playouts a careful one to the end of a round counts as
_CAREFUL_SHARE = 4  # one part in so many of the playouts, unless all go to the end of a round
_LEAST_TELLING = 16  # for those, the standing must tell moves apart at one decision in so many
_FIRST_COMPARISONS = 64  # that is judged only after these
_LOOKING, _SCREENING, _HALVING, _CHECKING, _DONE = range(5)
_STAGE, _ALIVE, _PLAYOUTS, _SWEEPS, _ROUND_SWEEPS, _BEFORE_ROUND, _LENGTH, _LONG_EVERY = range(8)
_CAREFUL_PLAYOUTS, _IS_ALL_CAREFUL, _MARKS = range(8, 11)
REPORTED = 4  # moves


@portable
def begin(s: Slots, game: ImaginedGame, request: SearchRequest) -> Search:
    count = len(request.places)
    streams = filled(2, seeded_stream(request.seed))
    descent = descent_in(tree_for(request.playouts + count), request.scales, streams, game.scoring.seats)
    search = Search(request, dealer_of(request.deals), descent, candidates_of(count), filled(_MARKS, 0))
    shuffle(streams, 0, search.candidates.ranking)
    return search


@portable
def think(s: Slots, game: ImaginedGame, search: Search, playouts: int, work: int) -> list[int]:
    """Goes on for about so much work, towards so many playouts in all. Gives what `Verdict` reads."""
    marks = search.marks
    done = search.descent.marks
    until = done[WORK] + work
    while marks[_STAGE] != _DONE and done[WORK] < until:
        top = arena_top()
        done[WORK] += 1
        budget = playouts
        if marks[_PLAYOUTS] > 0:
            budget = least(playouts, search.request.most_work * marks[_PLAYOUTS] // done[WORK])
        if marks[_STAGE] == _LOOKING:
            _look(s, game, search, budget)
        elif marks[_STAGE] == _SCREENING:
            _screen(s, game, search)
        elif marks[_STAGE] == _HALVING:
            _halve(s, game, search, budget)
        else:
            _check(s, game, search)
        release(top)
    return _report(search)


@portable
def _report(search: Search) -> list[int]:
    found: Candidates = search.candidates
    marks = search.marks
    report: list[int] = []
    report.extend([_DONE - marks[_STAGE], marks[_PLAYOUTS], search.descent.marks[WORK], search.dealer.marks[MISFITS]])
    report.append(spread_of(search.descent))
    for one in found.ranking[0:REPORTED]:
        mean = found.totals[one] // most(found.visits[one], 1)
        report.extend([search.request.places[one], found.visits[one], mean, found.gaps[one], found.certain[one]])
    return report


@portable
def _rank(search: Search, count: int) -> None:
    found: Candidates = search.candidates
    merits: list[int] = []
    for one in found.ranking[0:count]:
        proof = proof_at(search.descent, found.nodes[one])
        if proof != 0:
            found.certain[one] = worth_of(proof - PROVEN, search.request.seat)
        is_decided = found.certain[one] != UNPROVEN or found.looks[one] == 0
        certain = found.certain[one] if found.looks[one] > 0 else 0 - ONE
        merits.append(merit_of(found, one, search.marks[_SWEEPS]) + (certain << 16 if is_decided else 0))
    rank(found, merits)


# One move ahead


@portable
def _look(s: Slots, game: ImaginedGame, search: Search, budget: int) -> None:
    marks = search.marks
    found: Candidates = search.candidates
    count = len(found.ranking)
    ending = look(s, game, search)
    for _ in range(_GREEDY_LOOKS - 1 if budget == 0 or len(search.request.keys) > 0 else 0):
        look(s, game, search)
    _rank(search, count)
    marks[_STAGE] = _DONE
    if budget == 0:
        return
    for at in range(count):
        if ending[found.ranking[at]] == 1 and _wins_at_once(s, game, search, found.ranking[at]):
            found.certain[found.ranking[at]] = ONE
            put_first(found, at)
            return
    marks[_ALIVE] = least(count, _most_alive(budget))
    marks[_LENGTH] = _LONGEST
    marks[_LONG_EVERY] = 1
    marks[_STAGE] = _HALVING
    if search.request.scales.standing != NO_STANDING:
        _choose_length(s, game, search, budget)


@portable
def _most_alive(playouts: int) -> int:
    """With more, the first round would have less than a sweep."""
    return most(2, playouts // most(_bits(playouts) - 2, 1))


@portable
def _wins_at_once(s: Slots, game: ImaginedGame, search: Search, one: int) -> bool:
    """With no rivals or for stakes, to end the game with a score is not enough."""
    for _ in range(_CONFIRMING_DEALS):
        place = dealt(s, game, search, False)[one]
        holds = place != ABSENT and make_move(s, game, search.descent, place)
        if not (holds and finish_answers(s, game, search.descent)) or s[SEAT] is not None:
            return False
        if search.request.scales.win == 0 or (not game.scoring.has_rivals and is_scored(s, game.scoring)):
            return False
        if worth_of(winners_in(s, game.scoring), search.request.seat) != ONE:
            return False
    return True


# How far playouts go


@portable
def _choose_length(s: Slots, game: ImaginedGame, search: Search, budget: int) -> None:
    """The further off the end is, the fewer go on to it, and the more stop at the standing.

    Where it isn't near, a few go all the way before the search, so that the standing never blinds.
    """
    marks = search.marks
    furthest = least(_NEAR + 4 * budget, _LONGEST_FAR)
    length = 0
    for _ in range(2):
        if length < furthest and dealt(s, game, search, False)[search.candidates.ranking[0]] != ABSENT:
            play_on(s, game, search.descent, 0, furthest)
            length = most(length, search.descent.marks[STEPS])
    is_for_score = search.request.scales.is_for_score
    marks[_LONG_EVERY] = least(1 + length // _SHORT, _RAREST_FOR_SCORE) if is_for_score else 1 + length // _SHORT
    if budget >= _FEWEST_FOR_CARE and search.request.scales.round_phase != NO_ROUNDS:
        marks[_IS_ALL_CAREFUL] = 1
        marks[_ALIVE] = least(marks[_ALIVE], _most_alive(budget // _A_ROUND))
    if length > (_NEAR_FOR_SCORE if is_for_score else _NEAR) or marks[_IS_ALL_CAREFUL] == 1:
        marks[_LENGTH] = 0
        if length < furthest and marks[_ALIVE] * length <= budget + _FAR_DECISIONS:
            marks[_STAGE] = _SCREENING


@portable
def _screen(s: Slots, game: ImaginedGame, search: Search) -> None:
    marks = search.marks
    found: Candidates = search.candidates
    suspects: list[int] = []
    for one in found.ranking[0 : marks[_ALIVE]]:
        if marks[_ROUND_SWEEPS] == 0 or found.far_leads[one] != 0:
            suspects.append(one)
    if len(suspects) == 0 or marks[_ROUND_SWEEPS] == _FAR_SWEEPS:
        marks[_ROUND_SWEEPS] = 0
        marks[_STAGE] = _HALVING
    else:
        sweep(s, game, search, suspects, _LONGEST_FAR, True)
        marks[_ROUND_SWEEPS] += 1
        weigh_far_results(found, marks[_ALIVE], marks[_ROUND_SWEEPS])


# Sequential halving


@portable
def _halve(s: Slots, game: ImaginedGame, search: Search, budget: int) -> None:
    marks = search.marks
    found: Candidates = search.candidates
    alive = marks[_ALIVE]
    if _is_time_for_care(search, budget):
        _sweep_carefully(s, game, search)
    else:
        is_long = marks[_SWEEPS] % marks[_LONG_EVERY] == 0
        sweep(s, game, search, found.ranking[0:alive], marks[_LENGTH] if is_long else 0, False)
    marks[_PLAYOUTS] += alive
    marks[_SWEEPS] += 1
    marks[_ROUND_SWEEPS] += 1
    after_next = (marks[_PLAYOUTS] - marks[_BEFORE_ROUND]) * (marks[_ROUND_SWEEPS] + 1) // marks[_ROUND_SWEEPS]
    is_spent = after_next * _bits(alive - 1) > budget - marks[_BEFORE_ROUND]
    if not (is_spent or _is_settled(search)):
        return
    is_first = marks[_BEFORE_ROUND] == 0
    if is_first and len(found.ranking) >= _FEWEST_FOR_PARTS:
        weigh_parts(found, _parts(s, game, search))
    _rank(search, len(found.ranking) if is_first else alive)
    marks[_ALIVE] = (alive + 1) // 2
    marks[_ROUND_SWEEPS] = 0
    marks[_BEFORE_ROUND] = marks[_PLAYOUTS]
    if marks[_ALIVE] == 1 or found.certain[found.ranking[0]] == ONE:
        marks[_STAGE] = _CHECKING


@portable
def _is_time_for_care(search: Search, budget: int) -> bool:
    """Careful playouts look one move ahead at each decision, and the quick ones learn from them."""
    marks = search.marks
    done = search.descent.marks
    if search.request.scales.standing == NO_STANDING or budget < _FEWEST_FOR_CARE:
        return False
    is_telling = done[COMPARISONS] < _FIRST_COMPARISONS or done[TELLING] * _LEAST_TELLING >= done[COMPARISONS]
    is_due = marks[_CAREFUL_PLAYOUTS] * _CAREFUL_SHARE < marks[_PLAYOUTS]
    return marks[_IS_ALL_CAREFUL] == 1 or (is_telling and is_due)


@portable
def _sweep_carefully(s: Slots, game: ImaginedGame, search: Search) -> None:
    marks = search.marks
    done = search.descent.marks
    before = done[COMPARED]
    done[IS_CAREFUL] = 1
    sweep(s, game, search, search.candidates.ranking[0 : marks[_ALIVE]], 0, False)
    done[IS_CAREFUL] = 0
    extra = done[COMPARED] // _MOVES_A_PLAYOUT - before // _MOVES_A_PLAYOUT
    marks[_PLAYOUTS] += extra
    marks[_CAREFUL_PLAYOUTS] += marks[_ALIVE] + extra


@portable
def _is_settled(search: Search) -> bool:
    """Whether one of those that are left is proven to win, or all are proven."""
    proofs = 0
    for one in search.candidates.ranking[0 : search.marks[_ALIVE]]:
        proof = proof_at(search.descent, search.candidates.nodes[one])
        if proof != 0:
            proofs += search.marks[_ALIVE] if worth_of(proof - PROVEN, search.request.seat) == ONE else 1
    return proofs >= search.marks[_ALIVE]


@portable
def _parts(s: Slots, game: ImaginedGame, search: Search) -> list[list[int]]:
    parts: list[list[int]] = []
    for place in dealt(s, game, search, False):
        parts.append(filled(0, 0) if place == ABSENT else part_hashes(s, game.hashing, s[MOVES][place]))
    return parts


@portable
def _bits(number: int) -> int:
    bits = 0
    while number >> bits > 0:
        bits += 1
    return bits


# The last look


@portable
def _check(s: Slots, game: ImaginedGame, search: Search) -> None:
    """Puts first the best move that isn't known to lose, or else the best that doesn't lose at once."""
    found: Candidates = search.candidates
    search.marks[_STAGE] = _DONE
    if search.request.scales.win == 0 or found.certain[found.ranking[0]] == ONE:
        return
    work = search.descent.marks[WORK]
    may_prove = search.request.is_open and search.marks[_PLAYOUTS] >= _FEWEST_FOR_PROOFS
    until = work + most(work // 8, _LEAST_PROVING) if may_prove else 0
    holding_out = ABSENT
    for at in range(len(found.ranking)):
        one = found.ranking[at]
        if _loses_at_once(s, game, search, one, at == 0):
            found.certain[one] = 0 - ONE if search.request.is_open else found.certain[one]
        elif found.certain[one] < 0 or _loses_by_force(s, game, search, one, until):
            found.certain[one] = 0 - ONE
            holding_out = at if holding_out == ABSENT else holding_out
        else:
            put_first(found, at)
            return
    put_first(found, most(holding_out, 0))


@portable
def _loses_at_once(s: Slots, game: ImaginedGame, search: Search, one: int, is_favourite: bool) -> bool:
    """The favourite is given up only if it does on every deal, and only for a move that does on none."""
    descent: Descent = search.descent
    for _ in range(_CONFIRMING_DEALS):
        top = arena_top()
        place = dealt(s, game, search, False)[one]
        holds = place != ABSENT and make_move(s, game, descent, place) and finish_answers(s, game, descent)
        loses = is_beaten_at_once(s, game, descent, search.request.seat) if holds else not is_favourite
        release(top)
        if loses != is_favourite:
            return loses
    return is_favourite


@portable
def _loses_by_force(s: Slots, game: ImaginedGame, search: Search, one: int, until: int) -> bool:
    descent: Descent = search.descent
    if descent.marks[WORK] >= until:
        return False
    place = dealt(s, game, search, False)[one]
    dice = s[CHANCE]
    if place == ABSENT or not make_move(s, game, descent, place) or s[CHANCE] != dice:
        return False
    return is_beaten_by_force(s, game, descent, search.request.seat, (descent.marks[WORK] + until) // 2)
