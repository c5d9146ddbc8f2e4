"""One way in which the hidden faces may have travelled, and the small changes that lead to all the others.

A *token* is a hidden piece for as long as a seat can follow it. Where pieces change places unseen, their tokens end in
a *mix*, and as many begin there. Those that begin together are *siblings*. A *path* is the tokens that one face has
been, and each token is *labelled* with that face. A mix is known by its first token, so later ones have higher numbers.
"""

from __future__ import annotations

from typing import NamedTuple

from rulewright.language.portable import portable
from rulewright.language.streams import below

# In place of a mix: the token is hidden still, or it was when all trace of it was lost; or its face has been seen.
OPEN, SEEN = 1 << 40, (1 << 40) + 1
NOWHERE = -1


class Paths(NamedTuple):
    """By token."""

    labels: list[int]
    onward: list[int]  # the next of its path, if it ends in a mix
    back: list[int]  # the one before, or NOWHERE
    ends: list[int]  # its mix, OPEN or SEEN


@portable
def parting(paths: Paths, one: int, other: int, streams: list[int]) -> int:
    """How far two siblings may exchange paths: to a mix at which those meet again, to the end, or NOWHERE."""
    a = one
    b = other
    met = NOWHERE
    while paths.ends[a] < OPEN or paths.ends[b] < OPEN:
        if paths.ends[a] == paths.ends[b]:
            met = paths.ends[a]
            if below(streams, 0, 2) == 0:
                return met
        if paths.ends[a] <= paths.ends[b]:
            a = paths.onward[a]
        else:
            b = paths.onward[b]
    is_free = paths.ends[a] == OPEN and paths.ends[b] == OPEN
    return OPEN if is_free or paths.labels[a] == paths.labels[b] else met


@portable
def exchange(paths: Paths, one: int, other: int, until: int) -> None:
    """Each of two siblings' faces takes the other's path, up to that mix. To do it twice is to undo it."""
    label = paths.labels[one]
    if paths.back[one] != NOWHERE:
        _cross(paths, paths.back[one], paths.back[other])
    a = _relabel(paths, one, paths.labels[other], until)
    b = _relabel(paths, other, label, until)
    if until < OPEN:
        _cross(paths, a, b)


@portable
def _relabel(paths: Paths, first: int, label: int, until: int) -> int:
    """Gives the last token."""
    token = first
    paths.labels[token] = label
    while paths.ends[token] < until:
        token = paths.onward[token]
        paths.labels[token] = label
    return token


@portable
def _cross(paths: Paths, a: int, b: int) -> None:
    after_a = paths.onward[a]
    paths.onward[a] = paths.onward[b]
    paths.onward[b] = after_a
    paths.back[paths.onward[a]] = a
    paths.back[after_a] = b
