"""Looks one move ahead, and takes the move that leaves it standing best."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from rulewright.bots.evaluation import Evaluation
from rulewright.problems import RuleError
from rulewright.runtime.information_set import InformationSet

_DEALS = 3  # so that one lucky roll or guess doesn't decide


class Greedy:
    """The strategy that takes the move whose next state has the best evaluation."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation

    def __call__(self, information_set: InformationSet, candidates: Sequence[int], random: Random) -> int:
        return ranked(self.evaluation, information_set, candidates, random, _DEALS)[0]


def ranked(
    evaluation: Evaluation, information_set: InformationSet, candidates: Sequence[int], random: Random, deals: int
) -> list[int]:
    """The candidates, best first by the state just after each, and in any order where they are level."""
    found: dict[int, list[float]] = {at: [] for at in random.sample(candidates, len(candidates))}
    for _ in range(deals):
        sample, moves = information_set.sample(random)
        for at, values in found.items():
            if (move := moves[at]) is not None:
                s = evaluation.model.copy(sample)
                try:
                    evaluation.try_move(s, move)
                except RuleError:
                    # It may be the guess that is at fault. If it is the rules, real play will say so.
                    s = sample
                values.append(evaluation.values(s)[information_set.player])
    return sorted(found, key=lambda at: -sum(found[at]) / len(found[at]) if found[at] else 0)
