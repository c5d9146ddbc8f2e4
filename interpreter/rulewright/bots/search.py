"""An information-set Monte Carlo tree search.

The moves at the root are tried in rounds on the same deals and the same dice, so that luck cancels out, and
the worse half is dropped after each round (sequential halving). Below the root, one tree serves every deal:
each seat picks by UCB among the moves that are legal in this deal, for its own good.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import cycle, islice
from math import ceil, isqrt, log, log2, sqrt
from random import Random

from rulewright.bots.evaluation import Evaluation
from rulewright.bots.greedy import ranked
from rulewright.language.slots import CHANCE, DECISIONS, TURNS, Slots
from rulewright.problems import RuleError
from rulewright.runtime.alike import RawMove
from rulewright.runtime.information_set import InformationSet

DEFAULT_ITERATIONS = 1000
_PLAYOUT, _LONGEST_PLAYOUT = 10, 30  # decisions
_PLAYOUT_WITHOUT_STANDING = 200
_EXPLORATION = 1.5  # in standard deviations of the values met, since a standing has no unit
_ITERATIONS_A_MOVE = 8  # with fewer, it is better to try only the moves that look best at once
# Playouts are noisy, so a move is also judged by the state just after it. That counts for less as the noise falls.
_AT_ONCE = 3.0


class SearchNode:
    """A move in the tree: how often it was legal and was tried, and the values that it led to."""

    __slots__ = ("children", "offered", "squares", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Hashable, SearchNode] = {}
        self.offered = self.visits = 0
        self.total = self.squares = 0.0  # for the seat that chose this move

    @property
    def spread(self) -> float:
        return sqrt(max(self.squares / self.visits - (self.total / self.visits) ** 2, 1e-6))


def _merit(root: SearchNode, at_once: float) -> float:
    visits = root.visits or 1
    return (root.total + at_once * _AT_ONCE / sqrt(visits)) / visits


class TreeSearch:
    """The `mcts` strategy. `iterations` is the number of playouts for each decision."""

    def __init__(self, evaluation: Evaluation, iterations: int | None) -> None:
        self.evaluation, self.iterations = evaluation, iterations or DEFAULT_ITERATIONS
        # Playouts stop where a turn begins, or a move that adds a decision would push the reply out of sight.
        by_turns = evaluation.decisions_a_turn <= _PLAYOUT * 2
        self._clock = TURNS if by_turns else DECISIONS
        self._reach = max(2, round(_PLAYOUT / evaluation.decisions_a_turn)) if by_turns else _PLAYOUT
        self._longest = _LONGEST_PLAYOUT
        if evaluation.standing is None:
            self._clock, self._reach, self._longest = DECISIONS, _PLAYOUT_WITHOUT_STANDING, _PLAYOUT_WITHOUT_STANDING

    def __call__(self, information_set: InformationSet, candidates: Sequence[int], random: Random) -> int:
        evaluation, model = self.evaluation, self.evaluation.model
        alive = ranked(evaluation, information_set, candidates, random, 1)[
            : max(2, self.iterations // _ITERATIONS_A_MOVE)
        ]
        roots = {at: SearchNode() for at in alive}
        at_once = dict.fromkeys(alive, 0.0)
        # A deal can cost more than a playout, so after a while they come round again, with other dice.
        deals = cycle(information_set.sample(random) for _ in range(2 * isqrt(self.iterations)))
        left = self.iterations
        while len(alive) > 1:
            tries = max(1, left // ceil(log2(len(alive))) // len(alive))
            left -= tries * len(alive)
            for sample, moves in islice(deals, tries):
                sample[CHANCE] = random.getrandbits(120) << 64
                for at in alive:
                    if (move := moves[at]) is not None:
                        at_once[at] += self._iterate(model.copy(sample), move, roots[at], random)
            alive.sort(key=lambda at: -_merit(roots[at], at_once[at]))
            del alive[ceil(len(alive) / 2) :]
        return alive[0]

    def _iterate(self, s: Slots, move: RawMove, node: SearchNode, random: Random) -> float:
        """Grow the tree by one node, play on at random, and score the path. Returns the value just after the move."""
        evaluation, clock = self.evaluation, self._clock
        model = evaluation.model
        player, horizon = model.player(s), s[clock] + self._reach
        assert player is not None
        path, at_once, values = [(node, player)], 0.0, evaluation.level
        with suppress(RuleError):  # it may be the guess that is at fault
            evaluation.try_move(s, move)
            at_once = evaluation.values(s)[player]
            while node.visits and (chooser := model.player(s)) is not None and s[clock] < horizon:
                node, move = self._select(node, s, path[0][0].spread, random)
                path.append((node, chooser))
                model.apply(s, move)
            for _ in range(self._longest):
                if model.player(s) is None or s[clock] >= horizon:
                    break
                model.apply(s, random.choice(model.legal_moves(s)))
            values = evaluation.values(s)
        for node, chooser in path:
            node.visits += 1
            node.total += values[chooser]
            node.squares += values[chooser] ** 2
        return at_once

    def _select(self, node: SearchNode, s: Slots, spread: float, random: Random) -> tuple[SearchNode, RawMove]:
        model = self.evaluation.model
        player, best, untried = model.player(s), None, []
        best_score = 0.0
        for key, move in zip(model.move_keys(s), model.legal_moves(s), strict=True):
            child = node.children.get((player, key))
            if child is None:
                untried.append((key, move))
                continue
            child.offered += 1
            score = child.total / child.visits + _EXPLORATION * spread * sqrt(log(child.offered + 1) / child.visits)
            if best is None or score > best_score:
                best, best_score = (child, move), score
        if untried or best is None:
            key, move = random.choice(untried)
            return node.children.setdefault((player, key), SearchNode()), move
        return best
