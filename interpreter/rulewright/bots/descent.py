"""One iteration of a search: down the tree, on by a playout, and back up with what came of it."""

from __future__ import annotations

from typing import NamedTuple

from rulewright import limits
from rulewright.bots.dice import action_of
from rulewright.bots.evaluation import ONE, Scales, values_of, worth_of
from rulewright.bots.tree import (
    NO_NODE,
    PROOF,
    PROVEN,
    SOLVED,
    VISITS,
    Tree,
    add_gain,
    add_lead,
    add_visit,
    gain_of,
    habit_of,
    joined,
    node_for,
    select,
)
from rulewright.language.portable import filled, inlined, least, most, portable, square_root
from rulewright.language.slots import ANSWERS, CHANCE, FUEL, MIXES, MOVES, PHASE, SEAT, Slots
from rulewright.language.streams import below
from rulewright.runtime.imagined import ImaginedGame
from rulewright.runtime.move_hashes import move_hash, move_hashes
from rulewright.runtime.results import winners_in

_DEEPEST, _MOST_HABITS = 96, 256  # that one iteration notes
_LONGEST_SHORT_PLAYOUT, _LONGEST_ROUND = 30, 80  # decisions
_MOST_COMPARED = 5  # moves, at a decision of a careful playout
_VISITS_TO_GROW = 4  # before a node has children, unless its result can be proven
_SEAT_BITS = 5
# UCB's constant, in eighths of a standard deviation. Where chance or a secret has had a part, a move that has done well
# may only have been lucky.
_EXPLORATION, _UNSURE_EXPLORATION = 12, 20
_A_MOVE = 8  # units of work, beside its fuel and its list of moves
PLAYOUT_STREAM = 1  # the first is for all else
# Of this iteration: the nodes and habits that it has passed; whether it is in the tree still; whether all in it has
# been certain; the answers that are being given together; and its moves.
DEPTH, HABITS, IS_IN_TREE, IS_EXACT, PENDING, STEPS, WORK = range(7)
# Of the whole search, as its work is: whether its playouts are careful now; the moves that such playouts have made,
# their decisions, and those at which the standing told moves apart; and the number and the scatter of its values.
IS_CAREFUL, COMPARED, COMPARISONS, TELLING, _COUNT, _SQUARES, _MARKS = range(WORK + 1, WORK + 8)


class Descent(NamedTuple):
    tree: Tree
    scales: Scales
    streams: list[int]
    marks: list[int]
    contexts: list[int]  # by seat
    nodes: list[int]  # each with its chooser in the low bits
    habits: list[int]  # the same
    totals: list[int]  # by seat, of all the values so far


@portable
def descent_in(tree: Tree, scales: Scales, streams: list[int], seats: int) -> Descent:
    return Descent(
        tree,
        scales,
        streams,
        filled(_MARKS, 0),
        filled(seats, 0),
        filled(_DEEPEST, 0),
        filled(_MOST_HABITS, 0),
        filled(seats, 0),
    )


@portable
def from_root(descent: Descent, uses_tree: bool, is_exact: bool) -> None:
    for mark in range(WORK):
        descent.marks[mark] = 0
    descent.marks[IS_IN_TREE] = 1 if uses_tree else 0
    descent.marks[IS_EXACT] = 1 if is_exact else 0
    for seat in range(len(descent.contexts)):
        descent.contexts[seat] = 0


@portable
def above_root(descent: Descent) -> None:
    """Gives the root a node too, for a search that leaves even the first move to `step`."""
    descent.nodes[0] = node_for(descent.tree, joined(0, 0) + 1) << _SEAT_BITS
    descent.marks[DEPTH] = 1


@inlined
def make_move(s: Slots, game: ImaginedGame, descent: Descent, at: int) -> bool:
    is_made = game.try_move(s, at)
    descent.marks[STEPS] += 1
    descent.marks[WORK] += _A_MOVE + limits.STEPS - s[FUEL] + len(s[MOVES]) if is_made else _A_MOVE
    return is_made


@portable
def take_branch(s: Slots, game: ImaginedGame, descent: Descent, at: int, key: int) -> bool:
    """Makes a move in the tree. The iteration leaves the tree at the first node that is young."""
    marks = descent.marks
    seat: int = s[SEAT]
    action = action_of(s[MOVES][at])
    own = joined(descent.contexts[seat], key ^ seat)
    node = node_for(descent.tree, own)
    dice = s[CHANCE]
    mixes: int = s[MIXES]
    if not make_move(s, game, descent, at):
        return False
    is_together = len(s[ANSWERS]) > 0
    if s[CHANCE] != dice or s[MIXES] != mixes or is_together or game.hashing.is_secret[action]:
        marks[IS_EXACT] = 0
    if node != NO_NODE:
        descent.nodes[marks[DEPTH]] = node << _SEAT_BITS | seat
        marks[DEPTH] += 1
        _note_habit(descent, habit_of(descent.tree, key, seat), seat)
    fewest = 1 if marks[IS_EXACT] == 1 else _VISITS_TO_GROW
    if node == NO_NODE or marks[DEPTH] == _DEEPEST or (descent.tree.cells[node + VISITS] < fewest and not is_together):
        marks[IS_IN_TREE] = 0
    told = (action if game.hashing.is_secret[action] else key) + marks[PENDING] & 0xFFFF_FFFF
    if is_together:
        marks[PENDING] = joined(told, seat) >> 20 & 0xFFFF_FFFF
    else:
        for other in range(len(descent.contexts)):
            descent.contexts[other] = joined(own if other == seat else descent.contexts[other], told)
        marks[PENDING] = 0
    if marks[IS_EXACT] == 1 and node == NO_NODE:
        marks[IS_EXACT] = 0
    elif marks[IS_EXACT] == 1 and s[SEAT] is None:
        descent.tree.cells[node + PROOF] = winners_in(s, game.scoring) + PROVEN
    return True


@inlined
def _note_habit(descent: Descent, habit: int, seat: int) -> None:
    if descent.marks[HABITS] < _MOST_HABITS:
        descent.habits[descent.marks[HABITS]] = habit << _SEAT_BITS | seat
        descent.marks[HABITS] += 1


@inlined
def proof_of(descent: Descent) -> int:
    """Of where the iteration stands, or 0."""
    is_exact = descent.marks[IS_EXACT] == 1 and descent.marks[DEPTH] > 0
    return proof_at(descent, descent.nodes[descent.marks[DEPTH] - 1]) if is_exact else 0


@inlined
def proof_at(descent: Descent, passed: int) -> int:
    """For one of its `nodes`, or NO_NODE."""
    return 0 if passed == NO_NODE else descent.tree.cells[(passed >> _SEAT_BITS) + PROOF]


@portable
def step(s: Slots, game: ImaginedGame, descent: Descent) -> bool:
    """Makes the next move, unless it finds that the result is certain. Says whether the rules held."""
    if descent.marks[IS_IN_TREE] == 0:
        descent.marks[IS_EXACT] = 0
        is_careful = descent.marks[IS_CAREFUL] == 1 and len(s[MOVES]) > 1 and len(s[ANSWERS]) == 0
        return make_move(s, game, descent, _careful(s, game, descent) if is_careful else _habitual(s, game, descent))
    tree: Tree = descent.tree
    seat: int = s[SEAT]
    is_exact = descent.marks[IS_EXACT] == 1
    if len(s[MOVES]) == 1 and not is_exact:
        return take_branch(s, game, descent, 0, move_hash(s, game.hashing, s[MOVES][0]))
    keys = move_hashes(s, game.hashing)
    exploration = spread_of(descent) * (_EXPLORATION if is_exact else _UNSURE_EXPLORATION) // 8
    at = select(tree, descent.contexts[seat], keys, seat, exploration, is_exact, descent.streams)
    if tree.marks[SOLVED] == 0:
        return take_branch(s, game, descent, at, keys[at])
    tree.cells[(descent.nodes[descent.marks[DEPTH] - 1] >> _SEAT_BITS) + PROOF] = tree.marks[SOLVED]
    return True


@portable
def _habitual(s: Slots, game: ImaginedGame, descent: Descent) -> int:
    """The better of two random moves, by how things have gone after each before."""
    count = len(s[MOVES])
    if count == 1:
        return 0
    at = below(descent.streams, PLAYOUT_STREAM, count)
    if descent.marks[HABITS] == _MOST_HABITS:
        return at
    seat: int = s[SEAT]
    habit = habit_of(descent.tree, move_hash(s, game.hashing, s[MOVES][at]), seat)
    rival = below(descent.streams, PLAYOUT_STREAM, count)
    if rival != at:
        its_habit = habit_of(descent.tree, move_hash(s, game.hashing, s[MOVES][rival]), seat)
        if gain_of(descent.tree, its_habit) > gain_of(descent.tree, habit):
            at = rival
            habit = its_habit
    _note_habit(descent, habit, seat)
    return at


@portable
def _careful(s: Slots, game: ImaginedGame, descent: Descent) -> int:
    """The best of a few moves, by the standing just after each. They are tried with other dice than the playout's."""
    count = len(s[MOVES])
    seat: int = s[SEAT]
    tries = least(count, _MOST_COMPARED)
    first = below(descent.streams, PLAYOUT_STREAM, count)
    dice = below(descent.streams, PLAYOUT_STREAM, 1 << 30)
    habits = filled(tries, 0)
    values = filled(tries, 0)
    steps = descent.marks[STEPS]
    saved = game.save(s)
    best = 0
    total = 0
    for one in range(tries):
        at = (first + one * count // tries) % count
        habits[one] = habit_of(descent.tree, move_hash(s, game.hashing, s[MOVES][at]), seat)
        game.begin(s, dice)
        values[one] = values_of(s, game, descent.scales)[seat] if make_move(s, game, descent, at) else 0 - ONE
        game.restore(s, saved)
        best = one if values[one] > values[best] else best
        total += values[one]
    for one in range(tries):
        add_lead(descent.tree, habits[one], values[one] - total // tries)
    descent.marks[STEPS] = steps
    descent.marks[COMPARED] += tries + 1
    descent.marks[COMPARISONS] += 1
    descent.marks[TELLING] += 1 if tries * values[best] > total else 0
    return (first + best * count // tries) % count


@portable
def finish_answers(s: Slots, game: ImaginedGame, descent: Descent) -> bool:
    """A choice that is made together does nothing until all have chosen."""
    holds = True
    while holds and len(s[ANSWERS]) > 0:
        holds = step(s, game, descent)
    return holds


@portable
def play_on(s: Slots, game: ImaginedGame, descent: Descent, horizon: int, longest: int) -> list[int]:
    """The values at the horizon, which is on the clock of the scales; or, if `longest` is not 0, at the game's end."""
    scales: Scales = descent.scales
    marks = descent.marks
    holds = True
    left = _LONGEST_SHORT_PLAYOUT
    while holds and s[SEAT] is not None and proof_of(descent) == 0:
        is_past = s[scales.clock] >= horizon or left == 0
        if is_past and marks[STEPS] >= longest and len(s[ANSWERS]) == 0:
            break
        left = most(left - 1 + marks[IS_IN_TREE], 0)
        holds = step(s, game, descent)
    return _values_at_end(s, game, descent, holds)


@portable
def play_round_out(s: Slots, game: ImaginedGame, descent: Descent, first_phase: int) -> list[int]:
    """The values when the next round begins. `first_phase` is that of the move before."""
    opening: int = descent.scales.round_phase
    phase = first_phase
    holds = True
    while holds and s[SEAT] is not None and proof_of(descent) == 0:
        is_past = (s[PHASE] == opening and phase != opening) or descent.marks[STEPS] >= _LONGEST_ROUND
        if is_past and len(s[ANSWERS]) == 0:
            break
        phase = s[PHASE]
        holds = step(s, game, descent)
    return _values_at_end(s, game, descent, holds)


@portable
def _values_at_end(s: Slots, game: ImaginedGame, descent: Descent, holds: bool) -> list[int]:
    if not holds:
        return filled(game.scoring.seats, 0)
    if s[SEAT] is None or proof_of(descent) == 0:
        return values_of(s, game, descent.scales)
    values: list[int] = []
    for seat in range(game.scoring.seats):
        values.append(worth_of(proof_of(descent) - PROVEN, seat))
    return values


@portable
def back_up(descent: Descent, values: list[int]) -> None:
    tree: Tree = descent.tree
    marks = descent.marks
    for depth in range(marks[DEPTH]):
        passed = descent.nodes[depth]
        add_visit(tree, passed >> _SEAT_BITS, values[passed & (1 << _SEAT_BITS) - 1])
    marks[_COUNT] += 1
    gains: list[int] = []
    for seat in range(len(values)):
        descent.totals[seat] += values[seat]
        gains.append(values[seat] - descent.totals[seat] // marks[_COUNT])
        marks[_SQUARES] += gains[seat] * gains[seat] // len(values)
    for at in range(marks[HABITS]):
        noted = descent.habits[at]
        add_gain(tree, noted >> _SEAT_BITS, gains[noted & (1 << _SEAT_BITS) - 1])


@portable
def spread_of(descent: Descent) -> int:
    """The standard deviation of the values so far. Exploration goes by it, since a standing has no unit."""
    return square_root((descent.marks[_SQUARES] + ONE * ONE // 16) // (descent.marks[_COUNT] + 1))
