"""The greatest, the least, and lists put in order. `none` is passed over by the first two, and sorts first."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from rulewright.language.definitions import Items, Trait, built_in, operation

T = TypeVar("T")
Key = Any  # a number, a flag, `none` or a list of keys
_SORTING = 16  # the work for each item
_OF_AN_EXTREME = Trait.KEEPS_ORDER | Trait.COMMUTES | Trait.NEEDS_TWO_THINGS


@operation(can_fault=False)
def precedes(a: Key, b: Key) -> bool:
    if isinstance(a, list):
        for at in range(len(a) if len(a) < len(b) else len(b)):
            if a[at] != b[at]:
                return precedes(a[at], b[at])
        return len(a) < len(b)
    return b is not None and (a is None or a < b)


@operation()
def best_by(items: list[T], keys: list[Key], wants_greatest: bool) -> T:
    best = 0
    for at in range(1, len(keys)):
        beats = precedes(keys[best], keys[at]) if wants_greatest else precedes(keys[at], keys[best])
        if keys[at] is not None and (keys[best] is None or beats):
            best = at
    return items[best]


def _quickly(pick: Callable[..., Any], has_keys: bool) -> Callable[..., Any]:
    """CPython's own `max` and `min` serve until they meet a `none`."""

    def of_numbers(numbers: list[Any]) -> Any:
        try:
            return pick(numbers)
        except TypeError:
            return best_by(numbers, numbers, pick is max)

    def by_keys(items: list[Any], keys: list[Any]) -> Any:
        try:
            return items[keys.index(pick(keys))]
        except TypeError:
            return best_by(items, keys, pick is max)

    return by_keys if has_keys else of_numbers


@built_in(
    "max",
    "list of number -> number",
    "The greatest.",
    python=_quickly(max, False),
    on_empty="greatest",
    traits=_OF_AN_EXTREME,
)
def greatest(numbers: list[int]) -> int:
    return best_by(numbers, numbers, True)


@built_in("max", "number, number -> number", "The greater.", inline=True, traits=_OF_AN_EXTREME)
def greater_of(a: int, b: int) -> int:
    return b if a < b else a


@built_in(
    "max",
    "list of T, by -> T",
    "The first item with the greatest key: `max(hand by it.value)`.",
    python=_quickly(max, True),
    on_empty="greatest",
    traits=_OF_AN_EXTREME,
)
def greatest_by(items: list[T], keys: list[Key]) -> T:
    return best_by(items, keys, True)


@built_in(
    "min",
    "list of number -> number",
    "The least.",
    python=_quickly(min, False),
    on_empty="least",
    traits=_OF_AN_EXTREME,
)
def least(numbers: list[int]) -> int:
    return best_by(numbers, numbers, False)


@built_in("min", "number, number -> number", "The lesser.", inline=True, traits=_OF_AN_EXTREME)
def lesser_of(a: int, b: int) -> int:
    return b if b < a else a


@built_in(
    "min",
    "list of T, by -> T",
    "The first item with the least key.",
    python=_quickly(min, True),
    on_empty="least",
    traits=_OF_AN_EXTREME,
)
def least_by(items: list[T], keys: list[Key]) -> T:
    return best_by(items, keys, False)


@operation(can_fault=False)
def merge_sorted(items: list[T], keys: list[Key]) -> list[T]:
    """Items with equal keys keep their order."""
    order: list[int] = []
    for at in range(len(items)):
        order.append(at)
    width = 1
    while width < len(order):
        merged: list[int] = []
        while len(merged) < len(order):
            left = len(merged)
            middle = lesser_of(left + width, len(order))
            right = middle
            end = lesser_of(middle + width, len(order))
            while len(merged) < end:
                if left < middle and (right == end or not precedes(keys[order[right]], keys[order[left]])):
                    merged.append(order[left])
                    left += 1
                else:
                    merged.append(order[right])
                    right += 1
        order = merged
        width *= 2
    found: list[T] = []
    for place in order:
        found.append(items[place])
    return found


@operation(python=sorted, can_fault=False)
def sorted_pieces(pieces: list[int]) -> list[int]:
    return merge_sorted(pieces, pieces)


def _sorted(items: list[Any]) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return merge_sorted(items, items)


@built_in(
    "sorted",
    "list of T -> list of T",
    "In rising order. Words and pieces go in the order written.",
    python=_sorted,
    can_fault=False,
    reads_faces=True,
    work=_SORTING,
    items=Items.REORDERED,
    traits=Trait.REORDERS,
)
def in_order(items: list[T]) -> list[T]:
    return merge_sorted(items, items)


def _sorted_by(items: list[Any], keys: list[Any]) -> list[Any]:
    try:
        return sorted(items, key=partial(next, iter(keys)))  # `sorted` asks for each item's key once, in order
    except TypeError:
        return merge_sorted(items, keys)


@built_in(
    "sorted",
    "list of T, by -> list of T",
    "In rising order of a key, or of a list of keys.",
    python=_sorted_by,
    can_fault=False,
    work=_SORTING,
    items=Items.REORDERED,
    traits=Trait.REORDERS,
)
def in_order_of(items: list[T], keys: list[Key]) -> list[T]:
    return merge_sorted(items, keys)


@built_in(
    "reversed",
    "list of T -> list of T",
    "Back to front.",
    python=lambda items: items[::-1],
    can_fault=False,
    items=Items.REORDERED,
    traits=Trait.REORDERS | Trait.FOLLOWS_ORDER,
)
def backwards(items: list[T]) -> list[T]:
    found: list[T] = []
    for at in range(len(items)):
        found.append(items[len(items) - 1 - at])
    return found
