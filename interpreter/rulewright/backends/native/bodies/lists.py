"""Lists, where a slice is free and a new list can be filled in place."""

from __future__ import annotations

from typing import Any, TypeVar

from rulewright.backends.native.support import clear, copy_into, is_same_word, leave_to_python, view, word_of
from rulewright.language.builtins import ordering
from rulewright.language.portable import Array, blank, filled, is_reference, portable

T = TypeVar("T")
# Some of these take time by the square of a length, where CPython's forms hash, and fuel is charged for the latter.
# So what they do beyond a little is counted here, and a move in which that runs out is left to Python.
STRAIN_LEFT = Array("strain left", 1)
MOST_STRAIN = 200_000_000
_LONG = 64
_FEW_KEYS = 12  # are quicker to compare than to hash
_HASH_BITS = 0xFFFF_FFFF


@portable
def strain(steps: int) -> None:
    STRAIN_LEFT[0] -= steps
    if STRAIN_LEFT[0] < 0:
        leave_to_python()


@portable
def is_equal(a: Any, b: Any) -> bool:
    return is_same_word(a, b) or (is_reference(a) and is_reference(b) and _have_equal_items(a, b))


@portable
def _have_equal_items(a: Any, b: Any) -> bool:
    if len(a) != len(b):
        return False
    if len(a) > _LONG:
        strain(len(a))
    for at in range(len(a)):  # noqa: SIM110 - the subset has no generators
        if not is_equal(a[at], b[at]):
            return False
    return True


@portable
def precedes(a: Any, b: Any) -> bool:
    """`none` is the least word, so only references need more than a comparison."""
    return _has_earlier_items(a, b) if is_reference(a) and is_reference(b) else word_of(a) < word_of(b)


@portable
def _has_earlier_items(a: Any, b: Any) -> bool:
    for at in range(len(a) if len(a) < len(b) else len(b)):
        if not is_equal(a[at], b[at]):
            return precedes(a[at], b[at])
    return len(a) < len(b)


@portable
def hash_of(value: Any) -> int:
    """32 bits, which are the same for equal values."""
    return _hash_of_items(value) if is_reference(value) else word_of(value) & _HASH_BITS


@portable
def _hash_of_items(items: Any) -> int:
    found = len(items)
    for item in items:
        found = (found ^ hash_of(item)) * 0x2C1B_3C6D & _HASH_BITS
        found ^= found >> 15
    return found


@portable
def first_places(keys: list[T]) -> list[int]:
    """For each key, where the first that is equal to it stands."""
    firsts = blank(len(keys))
    if len(keys) <= _FEW_KEYS:
        for at in range(len(keys)):
            first = 0
            while keys[first] != keys[at]:
                first += 1
            firsts[at] = first
        return firsts
    bits = 5
    while 1 << bits < 2 * len(keys):
        bits += 1
    table = filled(1 << bits, -1)
    for at in range(len(keys)):
        place = (hash_of(keys[at]) * 0x61C8_8647 & _HASH_BITS) >> 32 - bits
        while table[place] >= 0 and keys[table[place]] != keys[at]:
            place = place + 1 & len(table) - 1
            strain(1)
        if table[place] < 0:
            table[place] = at
        firsts[at] = table[place]
    return firsts


@portable
def distinct(items: list[T]) -> list[T]:
    return only_firsts(items, first_places(items))


@portable
def only_firsts(items: list[T], firsts: list[int]) -> list[T]:
    """`firsts` are the `first_places` of the items, or of their keys."""
    found: list[T] = []
    for at in range(len(items)):
        if firsts[at] == at:
            found.append(items[at])
    return found


@portable
def is_in(sought: T, items: list[T]) -> bool:
    if len(items) > _LONG:
        strain(len(items))
    for item in items:  # noqa: SIM110
        if item == sought:
            return True
    return False


@portable
def copy_of(items: list[T]) -> list[T]:
    found = blank(len(items))
    copy_into(found, 0, items)
    return found


@portable
def zeros(length: int) -> list[int]:
    found = blank(length)
    clear(found)
    return found


@portable
def concatenated(a: list[T], b: list[T]) -> list[T]:
    if len(a) == 0:
        return b
    found = blank(len(a) + len(b))
    copy_into(found, 0, a)
    copy_into(found, len(a), b)
    return found


@portable
def sliced(items: list[T], start: int, stop: int | None) -> list[T]:
    first = _within(start, len(items))
    end = len(items) if stop is None else _within(stop, len(items))
    return view(items, first, end - first if first < end else 0)


@portable
def _within(place: int, length: int) -> int:
    at = place + length if place < 0 else place
    return 0 if at < 0 else length if at > length else at


@portable
def without_one(items: list[T], unwanted: T) -> list[T]:
    if len(items) > _LONG:
        strain(len(items))
    at = 0
    while items[at] != unwanted:
        at += 1
    after = len(items) - at - 1
    return view(items, 0, at) if after == 0 else concatenated(view(items, 0, at), view(items, at + 1, after))


@portable
def sorted_numbers(numbers: list[int]) -> list[int]:
    """Quick when few are out of place, as when pieces join a zone that is kept sorted."""
    if len(numbers) > 2 * _LONG:
        return ordering.merge_sorted(numbers, numbers)
    found: list[int] = copy_of(numbers)
    sort_by_insertion(found)
    return found


@portable
def sorted_by(items: list[T], keys: list[Any]) -> list[T]:
    if len(items) > _LONG // 2:
        return ordering.merge_sorted(items, keys)
    found = blank(len(items))
    ranked = blank(len(items))
    for end in range(len(items)):
        at = end
        while at > 0 and precedes(keys[end], ranked[at - 1]):
            found[at] = found[at - 1]
            ranked[at] = ranked[at - 1]
            at -= 1
        found[at] = items[end]
        ranked[at] = keys[end]
    return found


@portable
def in_order(items: list[T]) -> list[T]:
    return sorted_by(items, items)


@portable
def sort_by_insertion(numbers: list[int]) -> None:
    for end in range(1, len(numbers)):
        number = numbers[end]
        at = end
        while at > 0 and number < numbers[at - 1]:
            numbers[at] = numbers[at - 1]
            at -= 1
        numbers[at] = number
        if end - at > _LONG:
            strain(end - at)
