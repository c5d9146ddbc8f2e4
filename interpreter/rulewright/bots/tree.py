"""The tree of a search, which serves every deal: each seat picks by UCB among the moves that are legal in this one.

It is a hash table. A node is a move in a *context*, which is a hash of the moves that its chooser has seen since the
root. So a seat that chooses together with others, or after a secret choice, can't go by what they chose.
"""

from __future__ import annotations

from math import log, sqrt
from typing import NamedTuple

from rulewright.bots.evaluation import ONE, worth_of
from rulewright.language.portable import filled, inlined, least, portable
from rulewright.language.streams import below

# A node's cells: its key; how often it was legal and was tried; the sum and the mean of the values that it led to, for
# its chooser; and if its result is certain, the winners plus `PROVEN`.
_KEY, _OFFERED, VISITS, _TOTAL, _MEAN, PROOF, _CELLS = range(7)
# A habit is a seat's move, wherever it is made. Its cells: how often it was made, and how much better than usual
# things then went (MAST); how often it was compared with other moves, and how much better the standing was just after
# it; and the mean of each sum.
_MADE, _GAINED, _COMPARED, _LED, _GAIN, _LEAD = range(6)
_HABIT_CELLS = 8
_LEAD_WEIGHT = 4  # a lead is small beside a gain, but has far less luck in it
PROVEN = 2
NO_NODE = -1
_MOST_NODES = 1 << 20
_HABITS = 4096
# The two factors of UCB's bonus, in 256ths and 4096ths. The first hardly grows past the table's end.
_TABLED = 4096
_ROOTS_OF_LOGS = [int(256 * sqrt(log(number + 1))) for number in range(_TABLED)]
_WIDTHS = [int(4096 / sqrt(number or 1)) for number in range(_TABLED)]
_LOW, _KEY_BITS = (1 << 30) - 1, (1 << 60) - 1
_USED, SOLVED = range(2)


class Tree(NamedTuple):
    cells: list[int]
    mask: int  # how many nodes it has room for, less 1
    habits: list[int]
    marks: list[int]


@portable
def tree_for(playouts: int) -> Tree:
    room = 64
    while room < 2 * playouts and room < _MOST_NODES:
        room *= 2
    return Tree(filled(_CELLS * room, 0), room - 1, filled(_HABIT_CELLS * least(room, _HABITS), 0), filled(2, 0))


@inlined
def joined(context: int, key: int) -> int:
    """60 bits, and never 0."""
    return (context & _LOW) * 0x2F0B_4A87 + (context >> 30) * 0x3779_B1C5 + key * 0x1B87_3593 & _KEY_BITS | 1 << 59


@inlined
def _place_of(tree: Tree, key: int) -> int:
    """Where the node is, or would go."""
    place = (key >> 29 ^ key >> 7) & tree.mask
    while tree.cells[_CELLS * place] != key and tree.cells[_CELLS * place] != 0:
        place = place + 1 & tree.mask
    return _CELLS * place


@portable
def node_for(tree: Tree, key: int) -> int:
    """It is added if it is new, unless the tree is full."""
    node = _place_of(tree, key)
    if tree.cells[node] == 0:
        if 4 * tree.marks[_USED] > 3 * tree.mask:
            return NO_NODE
        tree.marks[_USED] += 1
        tree.cells[node] = key
    return node


@inlined
def habit_of(tree: Tree, key: int, seat: int) -> int:
    return _HABIT_CELLS * (key + 977 * seat) & len(tree.habits) - 1


@inlined
def gain_of(tree: Tree, habit: int) -> int:
    return tree.habits[habit + _GAIN] + tree.habits[habit + _LEAD]


@inlined
def add_gain(tree: Tree, habit: int, gain: int) -> None:
    tree.habits[habit + _MADE] += 1
    tree.habits[habit + _GAINED] += gain
    tree.habits[habit + _GAIN] = tree.habits[habit + _GAINED] // (tree.habits[habit + _MADE] + 2)


@inlined
def add_lead(tree: Tree, habit: int, lead: int) -> None:
    tree.habits[habit + _COMPARED] += 1
    tree.habits[habit + _LED] += _LEAD_WEIGHT * lead
    tree.habits[habit + _LEAD] = tree.habits[habit + _LED] // (tree.habits[habit + _COMPARED] + 1)


@inlined
def add_visit(tree: Tree, node: int, value: int) -> None:
    tree.cells[node + VISITS] += 1
    tree.cells[node + _TOTAL] += value
    tree.cells[node + _MEAN] = tree.cells[node + _TOTAL] // tree.cells[node + VISITS]


@portable
def select(
    tree: Tree, context: int, keys: list[int], seat: int, spread: int, is_exact: bool, streams: list[int]
) -> int:
    """The place of the move to try. If play so far was exact and this decision's result is certain, that is SOLVED."""
    cells = tree.cells
    best = NO_NODE
    best_score = 0
    untried = NO_NODE
    untried_gain = 0
    visits = 0
    total = 0
    best_proof = 0
    proofs = 0
    at = below(streams, 0, len(keys))
    for _ in range(len(keys)):
        at = at + 1 if at + 1 < len(keys) else 0
        node = _place_of(tree, joined(context, keys[at] ^ seat))
        tries = cells[node + VISITS]
        if tries == 0:
            gain = gain_of(tree, habit_of(tree, keys[at], seat))
            if untried == NO_NODE or gain > untried_gain:
                untried = at
                untried_gain = gain
        else:
            cells[node + _OFFERED] += 1
            visits += tries
            total += cells[node + _TOTAL]
            score = cells[node + _MEAN] + _bonus(spread, cells[node + _OFFERED], tries)
            if is_exact and cells[node + PROOF] != 0:
                proofs += 1
                worth = worth_of(cells[node + PROOF] - PROVEN, seat)
                score = worth if worth == 0 else 1024 * worth
                if best_proof == 0 or worth > worth_of(best_proof - PROVEN, seat):
                    best_proof = cells[node + PROOF]
            if best == NO_NODE or score > best_score:
                best = at
                best_score = score
    is_solved = proofs == len(keys) or (proofs > 0 and worth_of(best_proof - PROVEN, seat) == ONE)
    tree.marks[SOLVED] = best_proof if is_solved else 0
    if untried == NO_NODE or best == NO_NODE:
        return untried if best == NO_NODE else best
    # A move that is yet to be tried is taken to have had one try, as good as the others' were.
    return untried if total // visits + untried_gain + _bonus(spread, visits, 1) >= best_score else best


@inlined
def _bonus(spread: int, offered: int, tries: int) -> int:
    root = _ROOTS_OF_LOGS[least(offered, _TABLED - 1)]
    width = _WIDTHS[tries] if tries < _TABLED else _WIDTHS[least(tries >> 8, _TABLED - 1)] >> 4
    return spread * root * width >> 20
