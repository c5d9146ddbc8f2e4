"""What the built-in functions do to plain values. Lists are never changed in place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from itertools import combinations
from math import comb
from typing import Any

from rulewright import limits


class Fault(Exception):
    """A rule failed. The runtime adds where, and raises it as a RuleError."""

    def __init__(self, code: str, message: str, hint: str = "") -> None:
        self.code, self.message, self.hint = code, message, hint


def bounded(number: int) -> int:
    if not limits.NUMBER_MIN <= number <= limits.NUMBER_MAX:
        raise Fault("overflow", "This number is too big.", f"Numbers run up to {limits.NUMBER_MAX:,} either way.")
    return number


def check_length(length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise Fault("limit", f"This list would hold more than {limits.LIST_LENGTH:,} items.", "Make it shorter.")


def numbers(low: int, high: int) -> list[int]:
    check_length(high - low + 1)
    return list(range(low, high + 1))


def joined(a: Sequence[Any], b: Sequence[Any]) -> list[Any]:
    check_length(len(a) + len(b))
    return [*a, *b]


def flat(lists: Sequence[Sequence[Any]]) -> list[Any]:
    items: list[Any] = []
    for more in lists:
        items += more
        if len(items) > limits.LIST_LENGTH:
            check_length(len(items))
    return items


def without_item(items: Sequence[Any], unwanted: Any) -> list[Any]:
    return [item for item in items if item != unwanted]


def without_items(items: Sequence[Any], unwanted: Sequence[Any]) -> list[Any]:
    if len(unwanted) > 8:
        gone = set(map(frozen, unwanted))
        return [item for item in items if frozen(item) not in gone]
    return [item for item in items if item not in unwanted]


def taken_away(items: Sequence[Any], gone: Sequence[Any]) -> list[Any]:
    """One item fewer for each that is gone, so that this undoes `joined`."""
    to_go, left = Counter(map(frozen, gone)), []
    for item in items:
        to_go[key := frozen(item)] -= 1
        if to_go[key] < 0:
            left.append(item)
    return left


def first_few(items: list[Any], count: int) -> list[Any]:
    return items[: max(count, 0)]


def last_few(items: list[Any], count: int) -> list[Any]:
    return items[max(len(items) - count, 0) :]


def subsets(sizes: Iterable[int], items: Sequence[Any]) -> list[list[Any]]:
    found: list[list[Any]] = []
    for size in sizes:
        if 0 <= size <= len(items):
            _check_sets(len(found) + comb(len(items), size), size, len(items))
            found += map(list, combinations(items, size))
    return found


def distinct_subsets(sizes: Iterable[int], items: Sequence[Any], kinds: Sequence[Hashable]) -> list[list[Any]]:
    """Those of `subsets` that take the first items of each kind, in the same order, without making the others."""
    places: dict[Hashable, list[int]] = {}
    for at, kind in enumerate(kinds):
        places.setdefault(kind, []).append(at)
    if len(places) == len(items):
        return subsets(sizes, items)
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
                    _check_sets(len(found) + len(whole) + len(begun), size, len(items))
        found += ([items[at] for at in some] for some in sorted(map(sorted, whole)))
    return found


def _check_sets(count: int, size: int, among: int) -> None:
    if count > limits.MOVES or count * size > 20 * limits.MOVES:
        hint = f"The limit is {limits.MOVES:,} sets. Pick fewer, or pick them one at a time."
        raise Fault("limit", f"There are too many ways to pick {size} of {among}.", hint)


def subsets_of_size(size: int, items: Sequence[Any]) -> list[list[Any]]:
    if size > len(items):
        return []
    if len(items) > 16 or size < 0:  # there might be too many
        return subsets((size,), items)
    return list(map(list, combinations(items, size)))


def same(items: Sequence[Any]) -> bool:
    return not items or (items[0] is not None and items.count(items[0]) == len(items))


def frozen(value: Any) -> Any:
    """The value with its lists as tuples, so that it can be a key."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def distinct(items: Sequence[Any]) -> list[Any]:
    return list({frozen(item): item for item in items}.values())


def item(items: Sequence[Any], position: int) -> Any:
    if not 1 <= position <= len(items):
        raise Fault("no-such-item", f"There is no number {position} among {len(items)}.", "Counting starts at 1.")
    return items[position - 1]


def position(wanted: Any, items: Sequence[Any]) -> int | None:
    return items.index(wanted) + 1 if wanted in items else None


def sorted_by(items: Sequence[Any], keys: Sequence[Any]) -> list[Any]:
    return sorted(items, key=partial(next, iter(keys)))  # `sorted` asks for each item's key once, in order
