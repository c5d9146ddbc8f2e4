"""`3 of L`: every way to pick so many items."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from math import comb
from typing import Any, TypeVar

from rulewright import limits
from rulewright.language.definitions import Trait, built_in, host, operation
from rulewright.language.values import Fault

T = TypeVar("T")
_MOST_ITEMS = 20 * limits.MOVES  # in all the sets together
_SURELY_FEW = 16  # of so many items, no size gives too many sets


@host()
def _too_many(size: int, among: int) -> Fault:
    hint = f"The limit is {limits.MOVES:,} sets. Pick fewer, or pick them one at a time."
    return Fault("limit", f"There are too many ways to pick {size} of {among}.", hint)


@operation()
def check_sets(count: int, size: int, among: int) -> None:
    if count > limits.MOVES or count * size > _MOST_ITEMS:
        raise _too_many(size, among)


@operation(work=0)
def sets_of(sizes: list[int], items: list[T]) -> list[list[T]]:
    found: list[list[T]] = []
    for size in sizes:
        places: list[int] = []
        goes_on = size >= 0 and size <= len(items)
        while goes_on:
            while len(places) < size:
                places = places + [places[-1] + 1 if len(places) > 0 else 0]  # noqa: RUF005 - the subset has no `*`
            check_sets(len(found) + 1, size, len(items))
            one: list[T] = []
            for at in places:
                one.append(items[at])
            found.append(one)
            while len(places) > 0 and places[-1] == len(items) - size + len(places) - 1:
                places = places[0:-1]
            goes_on = len(places) > 0
            if goes_on:
                places = places[0:-1] + [places[-1] + 1]  # noqa: RUF005
    return found


def _subsets(sizes: Iterable[int], items: Sequence[Any]) -> list[list[Any]]:
    found: list[list[Any]] = []
    for size in sizes:
        if 0 <= size <= len(items):
            check_sets(len(found) + comb(len(items), size), size, len(items))
            found += map(list, combinations(items, size))
    return found


def _subsets_of_size(size: int, items: Sequence[Any]) -> list[list[Any]]:
    if 0 <= size <= len(items) <= _SURELY_FEW:
        return list(map(list, combinations(items, size)))
    return _subsets((size,), items)


@built_in(
    "of",
    "number, list of T -> list of list of T",
    python=_subsets_of_size,
    makes_long_lists=True,
    traits=Trait.MAKES_SETS | Trait.FOLLOWS_ORDER,
)
def subsets_of_size(size: int, items: list[T]) -> list[list[T]]:
    return sets_of([size], items)


@built_in(
    "of",
    "list of number, list of T -> list of list of T",
    python=_subsets,
    makes_long_lists=True,
    traits=Trait.MAKES_SETS | Trait.FOLLOWS_ORDER,
)
def subsets(sizes: list[int], items: list[T]) -> list[list[T]]:
    return sets_of(sizes, items)


def distinct_subsets(sizes: Iterable[int], items: Sequence[Any], kinds: Sequence[Hashable]) -> list[list[Any]]:
    """Those of `subsets` that take the first items of each kind, in the same order, without making the others."""
    places: dict[Hashable, list[int]] = {}
    for at, kind in enumerate(kinds):
        places.setdefault(kind, []).append(at)
    if len(places) == len(items):
        return _subsets(sizes, items)
    found: list[list[Any]] = []
    for size in (size for size in sizes if 0 <= size <= len(items)):
        whole: list[list[int]] = []
        begun: list[list[int]] = [[]]
        room = len(items)
        for same_kind in places.values():
            room -= len(same_kind)
            earlier, begun = begun, []
            for some in earlier:
                lacks = size - len(some)
                for count in range(max(0, lacks - room), min(len(same_kind), lacks) + 1):
                    (whole if count == lacks else begun).append(some + same_kind[:count])
                    check_sets(len(found) + len(whole) + len(begun), size, len(items))
        found += ([items[at] for at in some] for some in sorted(map(sorted, whole)))
    return found
