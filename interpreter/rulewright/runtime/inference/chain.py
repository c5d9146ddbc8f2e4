"""A Markov chain over the worlds that a seat's memory allows, which stops only at those that fit its evidence.

Each step is a Metropolis exchange of two paths. It may pass through worlds that break the evidence, or it could never
get from some that fit to others. All that fit have the same cost, so it comes to each as often.
"""

from __future__ import annotations

from typing import NamedTuple, Protocol

from rulewright.language.portable import copied, filled, least, most, overwrite, portable
from rulewright.language.streams import below
from rulewright.runtime.inference.paths import NOWHERE, OPEN, Paths, exchange, parting

_BURN_IN, _REHEAT = 8, 48  # in looks at the world
_HOT, _COLD = 4, 1 << 16  # odds against a step that costs 1 more
_COST, _TESTED, _ODDS, _BEST, _PENDING = range(5)


class Constraint(NamedTuple):
    """On the sum of some tokens' weights. It is at least `low` and at most `high`, unless there is a list of costs."""

    weights: list[int]  # by label
    low: int
    high: int
    unit: int  # the most that one token can change the sum by
    costs: list[int]  # by the sum


class Term(NamedTuple):
    """A token's part in a constraint."""

    constraint: int
    times: int  # its weight


class Tests(Protocol):
    """Evidence that has no form but a function."""

    def cost(self, labels: list[int]) -> int: ...


class Worlds(NamedTuple):
    """Where a chain starts, and what it is held to. Most of the lists go by token."""

    paths: Paths
    siblings: list[list[int]]
    movers: list[int]  # every exchange that matters has one of these in it
    constraints: list[Constraint]
    terms: list[list[Term]]
    is_tested: list[bool]
    stride: int  # the steps between two looks at the world. A search needs fewer from one world to the next
    patience: int  # the looks after which the nearest world will do


class Chain(NamedTuple):
    worlds: Worlds
    paths: Paths
    sums: list[int]  # by constraint
    marks: list[int]
    labels: list[int]  # of the world at which it last stopped


@portable
def chain_over(worlds: Worlds, tests: Tests) -> Chain:
    given: Paths = worlds.paths
    paths = Paths(copied(given.labels), copied(given.onward), copied(given.back), given.ends)
    chain = Chain(worlds, paths, filled(len(worlds.constraints), 0), filled(5, 0), copied(given.labels))
    for token in range(len(paths.labels)):
        for term in worlds.terms[token]:
            chain.sums[term.constraint] += term.times * worlds.constraints[term.constraint].weights[paths.labels[token]]
    chain.marks[_TESTED] = tests.cost(paths.labels)
    chain.marks[_COST] = chain.marks[_TESTED]
    for number in range(len(worlds.constraints)):
        chain.marks[_COST] += _excess(worlds.constraints[number], chain.sums[number])
    chain.marks[_ODDS] = 4 * _HOT
    chain.marks[_PENDING] = _BURN_IN
    return chain


@portable
def advance(chain: Chain, tests: Tests, streams: list[int]) -> bool:
    """To the next world, and says whether it fits. If none is found, the nearest will do from then on."""
    marks = chain.marks
    nearest = OPEN
    for look in range(chain.worlds.patience):
        for _ in range(chain.worlds.stride if marks[_PENDING] > 0 or look > 0 else chain.worlds.stride >> 2):
            _step(chain, tests, streams)
        marks[_PENDING] -= 1
        if marks[_COST] <= nearest:
            nearest = marks[_COST]
            overwrite(chain.labels, 0, chain.paths.labels)
        if marks[_COST] > marks[_BEST]:
            marks[_ODDS] = _HOT if look % _REHEAT == _REHEAT - 1 else least(4 * marks[_ODDS], _COLD)
        else:
            marks[_ODDS] = most(marks[_ODDS] // 2, _HOT)
            if marks[_PENDING] <= 0:
                break
    marks[_BEST] = nearest
    return nearest == 0


@portable
def _step(chain: Chain, tests: Tests, streams: list[int]) -> None:
    worlds: Worlds = chain.worlds
    one = worlds.movers[below(streams, 0, len(worlds.movers))]
    other = worlds.siblings[one][below(streams, 0, len(worlds.siblings[one]))]
    until = NOWHERE if one == other else parting(chain.paths, one, other, streams)
    if until == NOWHERE:
        return
    rise = _exchanged(chain, one, other, until)
    tested = chain.marks[_TESTED]
    if _is_tested(chain, one, until) or _is_tested(chain, other, until):
        tested = tests.cost(chain.paths.labels)
    rise += tested - chain.marks[_TESTED]
    left = rise
    while left > 0 and below(streams, 0, chain.marks[_ODDS]) == 0:
        left -= 1
    if left > 0:
        _exchanged(chain, one, other, until)
    else:
        chain.marks[_COST] += rise
        chain.marks[_TESTED] = tested


@portable
def _exchanged(chain: Chain, one: int, other: int, until: int) -> int:
    """Gives what that has added to the cost of the constraints."""
    rise = _reweighed(chain, one, chain.paths.labels[other], until)
    rise += _reweighed(chain, other, chain.paths.labels[one], until)
    exchange(chain.paths, one, other, until)
    return rise


@portable
def _reweighed(chain: Chain, first: int, label: int, until: int) -> int:
    old = chain.paths.labels[first]
    rise = 0
    token = first
    while token != NOWHERE:
        for term in chain.worlds.terms[token]:
            constraint = chain.worlds.constraints[term.constraint]
            rise -= _excess(constraint, chain.sums[term.constraint])
            chain.sums[term.constraint] += term.times * (constraint.weights[label] - constraint.weights[old])
            rise += _excess(constraint, chain.sums[term.constraint])
        token = chain.paths.onward[token] if chain.paths.ends[token] < until else NOWHERE
    return rise


@portable
def _is_tested(chain: Chain, first: int, until: int) -> bool:
    token = first
    while not chain.worlds.is_tested[token] and chain.paths.ends[token] < until:
        token = chain.paths.onward[token]
    return chain.worlds.is_tested[token]


@portable
def _excess(constraint: Constraint, total: int) -> int:
    """How many tokens at least are wrong."""
    if len(constraint.costs) > 0:
        return constraint.costs[total]
    if constraint.low <= total and total <= constraint.high:
        return 0
    return (most(constraint.low - total, total - constraint.high) + constraint.unit - 1) // constraint.unit
