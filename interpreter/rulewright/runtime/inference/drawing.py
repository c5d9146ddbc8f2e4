"""Draws worlds in Python, where some evidence has no form but a test. That is slow, so it is run seldom."""

from __future__ import annotations

from rulewright.runtime.inference.chain import advance, chain_over
from rulewright.runtime.inference.dealing import NO_TESTS
from rulewright.runtime.inference.excerpt import Excerpt

_MOST_REJECTED = 6  # in a row
_LOOKS_APART = 4  # so that a world owes nothing to the last, which may have failed
_MOST_STEPS = 300  # for all the worlds of a decision, if each is found at the first look


def drawn_worlds(excerpt: Excerpt, streams: list[int], wanted: int) -> tuple[list[list[int]], int]:
    """The labels of up to so many worlds, and how many of them are only the nearest that was found."""
    if drawn := _by_rejection(excerpt, streams, wanted):
        return drawn, 0
    chain, misfits = chain_over(excerpt.worlds, excerpt), 0
    for _ in range(min(wanted, max(2, _MOST_STEPS // (excerpt.worlds.stride or 1)))):
        misfits += not advance(chain, excerpt, streams)
        drawn.append(chain.labels[:])
    return drawn, misfits


def _by_rejection(excerpt: Excerpt, streams: list[int], wanted: int) -> list[list[int]]:
    """Most tests rule out few worlds, and need only be run on whole ones."""
    chain, drawn, rejected = chain_over(excerpt.worlds, NO_TESTS), list[list[int]](), 0
    while len(drawn) < wanted and rejected < _MOST_REJECTED:
        if not all(advance(chain, NO_TESTS, streams) for _ in range(_LOOKS_APART)):
            break
        rejected += 1
        if not excerpt.cost(chain.labels):
            drawn.append(chain.labels[:])
            rejected = 0
    return drawn if 2 * len(drawn) >= wanted else []
