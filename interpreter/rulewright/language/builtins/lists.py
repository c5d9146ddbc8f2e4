"""What is asked of a list, and the lists that are made from one."""

from __future__ import annotations

import operator
from collections import Counter
from functools import reduce
from itertools import filterfalse
from typing import Any, TypeVar

from rulewright import limits
from rulewright.language.definitions import Items, Trait, built_in, operation
from rulewright.language.values import check_length, frozen, too_long

T = TypeVar("T")
_SLOW = 12  # the work for each item, where CPython can't do it in one call

# What the subset's own syntax stands for


@operation(python=operator.concat, can_fault=False)
def concatenated(a: list[T], b: list[T]) -> list[T]:
    found: list[T] = []
    found.extend(a)
    found.extend(b)
    return found


@operation(python=lambda items, start, stop: items[start:stop], can_fault=False)
def copied_run(items: list[T], start: int, stop: int) -> list[T]:
    """A slice that stays as it is when the items change, as the slots do."""
    found: list[T] = []
    found.extend(items[start:stop])
    return found


@operation(python=lambda items, start, stop: items[start:stop], can_fault=False)
def sliced(items: list[T], start: int, stop: int | None) -> list[T]:
    """`items[start:stop]`, in which a negative place counts from the end."""
    length = len(items)
    end = length if stop is None else stop + length if stop < 0 else stop
    found: list[T] = []
    for at in range(length):
        if at >= (start + length if start < 0 else start) and at < end:
            found.append(items[at])
    return found


# Questions


@built_in(
    "in",
    "T, list of T -> flag",
    python=lambda item, items: item in items,
    walks=True,
    can_fault=False,
    reads_faces=True,
    traits=Trait.TESTS_MEMBERSHIP | Trait.MATCHES,
)
def is_in(sought: T, items: list[T]) -> bool:
    found = False
    for item in items:
        if item == sought:
            found = True
            break
    return found


@built_in(
    "count",
    "list of flag -> number",
    "How many of the conditions hold.",
    python=lambda flags: sum(flags),
    walks=True,
    can_fault=False,
    traits=Trait.MEASURES,
)
def count_true(flags: list[bool]) -> int:
    total = 0
    for holds in flags:
        if holds:
            total += 1
    return total


@built_in(
    "count",
    "list of T -> number",
    "How many items there are.",
    python=len,
    walks=True,
    can_fault=False,
    work=0,
    traits=Trait.MEASURES,
)
def count(items: list[T]) -> int:
    total = 0
    for _ in items:
        total += 1
    return total


@built_in(
    "empty",
    "list of T -> flag",
    "Whether there is no item.",
    python=operator.not_,
    walks=True,
    can_fault=False,
    work=0,
    traits=Trait.MEASURES,
)
def empty(items: list[T]) -> bool:
    found = False
    for _ in items:
        found = True
        break
    return not found


@built_in(
    "some",
    "list of flag -> flag",
    "Whether any of the conditions holds.",
    python=any,
    walks=True,
    can_fault=False,
    traits=Trait.MEASURES,
)
def some_true(flags: list[bool]) -> bool:
    found = False
    for holds in flags:
        if holds:
            found = True
            break
    return found


@built_in(
    "some",
    "list of T -> flag",
    "Whether there is an item.",
    python=bool,
    walks=True,
    can_fault=False,
    work=0,
    traits=Trait.MEASURES,
)
def some(items: list[T]) -> bool:
    found = False
    for _ in items:
        found = True
        break
    return found


@built_in("all", "list of flag -> flag", "Whether all of the conditions hold.", python=all, walks=True, can_fault=False)
def all_true(flags: list[bool]) -> bool:
    found = True
    for holds in flags:
        if not holds:
            found = False
            break
    return found


def _same(items: list[Any]) -> bool:
    return not items or (items[0] is not None and items.count(items[0]) == len(items))


@built_in(
    "same",
    "list of T -> flag",
    "Whether all items are equal, and none is `none`.",
    python=_same,
    walks=True,
    can_fault=False,
)
def same(items: list[T]) -> bool:
    agree = True
    model: T | None = None
    for item in items:
        if item != model or item is None:
            if model is not None or item is None:
                agree = False
                break
            model = item
    return agree


@built_in("sum", "list of number -> number", "The total.", python=sum, walks=True, grows=True)
def total_of(numbers: list[int]) -> int:
    total = 0
    for number in numbers:
        total += number
    return total


def _has_any(pieces: list[int], table: list[Any], sought: Any, having: dict[Any, set[int]]) -> bool:
    return sought in having and not having[sought].isdisjoint(pieces)


@operation(python=_has_any, can_fault=False)
def has_any(pieces: list[int], table: list[T], sought: T, having: Any) -> bool:
    """Whether any piece has that value in a table. `having` is the table turned round: the pieces for each value."""
    for piece in pieces:  # noqa: SIM110 - the subset has no generators
        if table[piece] == sought:
            return True
    return False


def _position(sought: Any, items: list[Any]) -> int | None:
    return items.index(sought) + 1 if sought in items else None


@built_in(
    "position",
    "T, list of T -> number",
    "Where the item first stands, or `none`.",
    python=_position,
    can_fault=False,
    reads_faces=True,
    traits=Trait.FINDS_PLACE,
)
def position(sought: T, items: list[T]) -> int | None:
    for at in range(len(items)):
        if items[at] == sought:
            return at + 1
    return None


# Joining and leaving out


@built_in("+", "list of T, list of T -> list of T", traits=Trait.ADDS | Trait.COMMUTES)
def joined(a: list[T], b: list[T]) -> list[T]:
    if len(a) + len(b) > limits.LIST_LENGTH:
        raise too_long()
    return a + b


@built_in("+", "list of T, T -> list of T", inline=True, traits=Trait.ADDS | Trait.COMMUTES)
def with_item(items: list[T], item: T) -> list[T]:
    return joined(items, [item])


def _flat(lists: list[list[Any]]) -> list[Any]:
    if len(lists) > 64:  # with fewer, even the longest lists do no harm together
        check_length(sum(map(len, lists)))
    found: list[Any] = reduce(operator.iadd, lists, [])
    if len(found) > limits.LIST_LENGTH:
        raise too_long()
    return found


@built_in(
    "flat",
    "list of list of T -> list of T",
    "The lists run together.",
    is_shallow=True,
    makes_long_lists=True,
    python=_flat,
    traits=Trait.KEEPS_ORDER,
)
def flat(lists: list[list[T]]) -> list[T]:
    found: list[T] = []
    for items in lists:
        found.extend(items)
        check_length(len(found))
    return found


@operation(python=lambda lists: reduce(operator.iadd, lists, []), can_fault=False, is_shallow=True)
def flat_short(lists: list[list[T]]) -> list[T]:
    """`flat`, where the result is sure to be within the limit."""
    found: list[T] = []
    for items in lists:
        found.extend(items)
    return found


def _without_items(items: list[Any], unwanted: list[Any]) -> list[Any]:
    if len(unwanted) <= 4:
        return list(filterfalse(unwanted.__contains__, items))
    if items and type(items[0]) not in (int, bool):
        gone = set(map(frozen, unwanted))
        return [item for item in items if frozen(item) not in gone]
    return list(filterfalse(set(unwanted).__contains__, items)) if items else []


@built_in(
    "without",
    "list of T, list of T -> list of T",
    python=_without_items,
    can_fault=False,
    reads_faces=True,
    work=_SLOW,
    items=Items.IN_ORDER,
    traits=Trait.MATCHES | Trait.LEAVES_OUT | Trait.KEEPS_ORDER | Trait.NEEDS_TWO_THINGS,
)
def without_items(items: list[T], unwanted: list[T]) -> list[T]:
    found: list[T] = []
    for item in items:
        if item not in unwanted:
            found.append(item)
    return found


@built_in(
    "without",
    "list of T, T -> list of T",
    can_fault=False,
    reads_faces=True,
    work=4,
    items=Items.IN_ORDER,
    traits=Trait.MATCHES | Trait.LEAVES_OUT | Trait.KEEPS_ORDER | Trait.NEEDS_TWO_THINGS,
)
def without_item(items: list[T], unwanted: T) -> list[T]:
    found: list[T] = []
    for item in items:
        if item != unwanted:
            found.append(item)
    return found


def _without_one(items: list[Any], item: Any) -> list[Any]:
    left = items.copy()
    left.remove(item)
    return left


@operation(python=_without_one, can_fault=False, items=Items.IN_ORDER)
def without_one(items: list[T], unwanted: T) -> list[T]:
    """The list less the first copy of an item that is sure to be in it."""
    at = 0
    while items[at] != unwanted:
        at += 1
    return items[0:at] + items[at + 1 :]


def _taken_away(items: list[Any], gone: list[Any]) -> list[Any]:
    to_go, left = Counter(map(frozen, gone)), []
    for item in items:
        to_go[key := frozen(item)] -= 1
        if to_go[key] < 0:
            left.append(item)
    return left


@built_in(
    "without",
    "",
    python=_taken_away,
    can_fault=False,
    reads_faces=True,
    work=2 * _SLOW,
    items=Items.IN_ORDER,
    traits=Trait.MATCHES | Trait.LEAVES_OUT | Trait.KEEPS_ORDER | Trait.NEEDS_TWO_THINGS,
)
def taken_away(items: list[T], gone: list[T]) -> list[T]:
    """`-=` on a list: one item fewer for each that is gone, so that it undoes `+=`."""
    left = items
    for item in gone:
        if item in left:
            left = without_one(left, item)
    return left


def _distinct(items: list[Any]) -> list[Any]:
    if not items or type(items[0]) is int:
        return list(dict.fromkeys(items))
    return list({frozen(item): item for item in items}.values())


@built_in(
    "distinct",
    "list of T -> list of T",
    "Each item once.",
    python=_distinct,
    can_fault=False,
    work=_SLOW,
    items=Items.IN_ORDER,
    traits=Trait.DROPS_REPEATS | Trait.KEEPS_ORDER,
)
def distinct(items: list[T]) -> list[T]:
    found: list[T] = []
    for item in items:
        if item not in found:
            found.append(item)
    return found
