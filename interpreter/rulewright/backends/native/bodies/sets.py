"""Every way to pick so many items, made in place."""

from __future__ import annotations

from typing import TypeVar

from rulewright.backends.native.bodies.lists import strain
from rulewright.language.builtins.sets import check_sets
from rulewright.language.portable import blank, filled, give_up, portable

T = TypeVar("T")


@portable
def every_set(sizes: list[int], items: list[T]) -> list[list[T]]:
    return sets_taking_first(sizes, items, filled(len(items), len(items)))


@portable
def sets_taking_first(sizes: list[int], items: list[T], needs: list[int]) -> list[list[T]]:
    """An item is taken only with the earlier one that it `needs`. The length of the list stands for no item."""
    found: list[list[T]] = []
    is_taken = filled(len(items) + 1, 0)
    is_taken[len(items)] = 1
    for size in sizes:
        if size is None:
            give_up()
        places: list[int] = blank(len(items))
        depth = 0 if size >= 0 and size <= len(items) else -1
        at = 0
        while depth >= 0:
            if depth == size:
                check_sets(len(found) + 1, size, len(items))
                found.append(_at_places(items, places, size))
            if depth == size or at + size - depth > len(items):
                depth -= 1
                if depth >= 0:
                    is_taken[places[depth]] = 0
                    at = places[depth] + 1
            elif is_taken[needs[at]] == 1:
                is_taken[at] = 1
                places[depth] = at
                depth += 1
                at += 1
            else:
                strain(4)
                at += 1
    return found


@portable
def _at_places(items: list[T], places: list[int], size: int) -> list[T]:
    found = blank(size)
    for at in range(size):
        found[at] = items[places[at]]
    return found
