"""An information-set Monte Carlo tree search.

The moves at the root are tried in rounds on the same deals and the same dice, so that luck cancels out, and
the worse half is dropped after each round (sequential halving). Below the root, one tree serves every deal:
each seat picks by UCB among the moves that are legal in this deal, for its own good.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import ceil, log, log2, sqrt
from random import Random

from rulewright.bots.greedy import ranked
from rulewright.bots.judge import Judge
from rulewright.bots.outlook import Outlook, move_keys
from rulewright.model.slots import MOVES, SEAT, Slots
from rulewright.problems import RuleError
from rulewright.runtime.alike import Raw

DEFAULT_ITERATIONS = 400
_PLAYOUT = 10
_BLIND_PLAYOUT = 200
_EXPLORATION = 0.3


class Node:
    __slots__ = ("children", "offered", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Hashable, Node] = {}
        self.offered = self.visits = 0
        self.total = 0.0  # for the seat that chose this move


class Search:
    def __init__(self, judge: Judge, iterations: int | None) -> None:
        self.judge, self.iterations = judge, iterations or DEFAULT_ITERATIONS

    def __call__(self, outlook: Outlook, candidates: Sequence[int], random: Random) -> int:
        alive = ranked(self.judge, outlook, candidates, random, 1)[: max(2, self.iterations // 8)]
        roots = {at: Node() for at in alive}
        left = self.iterations
        while len(alive) > 1:
            deals = max(1, left // ceil(log2(len(alive))) // len(alive))
            left -= deals * len(alive)
            for _ in range(deals):
                sample, moves = outlook.deal(random)
                for at in alive:
                    if (move := moves[at]) is not None:
                        self._iterate(sample[:], move, roots[at], random)
            alive.sort(key=lambda at: -roots[at].total / (roots[at].visits or 1))
            del alive[ceil(len(alive) / 2) :]
        return alive[0]

    def _iterate(self, s: Slots, move: Raw, node: Node, random: Random) -> None:
        judge = self.judge
        run, program = judge.engine.run, judge.program
        path = [(node, s[SEAT])]
        try:
            run(s, move, program)
            while node.visits and s[SEAT] is not None:
                node, move = self._select(node, s, random)
                path.append((node, s[SEAT]))
                run(s, move, program)
            for _ in range(_PLAYOUT - len(path) if judge.standing else _BLIND_PLAYOUT):
                if s[SEAT] is None:
                    break
                run(s, random.choice(s[MOVES]), program)
        except RuleError:
            values = judge.level
        else:
            values = judge.values(s)
        for node, player in path:
            node.visits += 1
            node.total += values[player]

    def _select(self, node: Node, s: Slots, random: Random) -> tuple[Node, Raw]:
        best, untried = None, []
        best_score = 0.0
        for key, move in zip(move_keys(self.judge.engine, s), s[MOVES], strict=True):
            child = node.children.get((s[SEAT], key))
            if child is None or not child.visits:
                untried.append((key, move))
                continue
            child.offered += 1
            score = child.total / child.visits + _EXPLORATION * sqrt(log(child.offered + 1) / child.visits)
            if best is None or score > best_score:
                best, best_score = (child, move), score
        if untried or best is None:
            key, move = random.choice(untried)
            return node.children.setdefault((s[SEAT], key), Node()), move
        return best
