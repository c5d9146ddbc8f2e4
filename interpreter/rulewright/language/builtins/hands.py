"""What a hand can be sorted into: groups, sets and runs, and the best of those that don't overlap."""

from __future__ import annotations

from typing import TypeVar

from rulewright import limits
from rulewright.language.builtins.ordering import Key, greater_of, in_order_of, lesser_of
from rulewright.language.builtins.sets import check_sets, subsets_of_size
from rulewright.language.definitions import Trait, built_in, host, operation
from rulewright.language.portable import filled, portable
from rulewright.language.slots import Slots
from rulewright.language.values import Fault, spend

T = TypeVar("T")
_GROUPING = 48  # the work for each item
_MOST_REMEMBERED = 8191


@operation(can_fault=False)
def _places_by_key(keys: list[Key]) -> list[list[int]]:
    """For each key, from the lowest, the places at which it stands."""
    places: list[int] = []
    for at in range(len(keys)):
        places.append(at)
    order = in_order_of(places, keys)
    found: list[list[int]] = []
    start = 0
    for end in range(1, len(order) + 1):
        if end == len(order) or keys[order[end]] != keys[order[start]]:
            found.append(order[start:end])
            start = end
    return found


@operation(can_fault=False)
def _items_at(items: list[T], places: list[int]) -> list[T]:
    found: list[T] = []
    for at in places:
        found.append(items[at])
    return found


@operation(can_fault=False)
def _is_missing(key: Key) -> bool:
    if isinstance(key, list):
        found = False
        for part in key:
            found = found or part is None
        return found
    return key is None


@built_in(
    "grouped",
    "list of T, by -> list of list of T",
    "A list for each key, from the lowest, of the items that have it: `grouped(hand by it.suit)`.",
    can_fault=False,
    work=_GROUPING,
    traits=Trait.MAKES_GROUPS,
)
def grouped_by(items: list[T], keys: list[Key]) -> list[list[T]]:
    found: list[list[T]] = []
    for places in _places_by_key(keys):
        found.append(_items_at(items, places))
    return found


@built_in(
    "grouped",
    "list of T -> list of list of T",
    "The same, for items that are their own keys.",
    can_fault=False,
    work=_GROUPING,
    traits=Trait.MAKES_GROUPS,
)
def grouped(items: list[T]) -> list[list[T]]:
    return grouped_by(items, items)


@built_in(
    "sets",
    "list of T, number, by -> list of list of T",
    "Every set of at least so many items with the same key: `sets(hand, 3 by it.rank)`.",
    makes_long_lists=True,
    work=_GROUPING,
    traits=Trait.MAKES_GROUPS,
)
def sets_by(items: list[T], fewest: int, keys: list[Key]) -> list[list[T]]:
    size = greater_of(fewest, 1)
    groups: list[list[T]] = []
    most = 0
    for places in _places_by_key(keys):
        if len(places) >= size and not _is_missing(keys[places[0]]):
            groups.append(_items_at(items, places))
            most = greater_of(most, len(places))
    found: list[list[T]] = []
    while size <= most:
        for group in groups:
            found.extend(subsets_of_size(size, group))
            check_sets(len(found), size, len(items))
        size += 1
    return found


@built_in(
    "sets",
    "list of T, number -> list of list of T",
    "The same, for items that are their own keys.",
    makes_long_lists=True,
    work=_GROUPING,
    traits=Trait.MAKES_GROUPS,
)
def sets_alike(items: list[T], fewest: int) -> list[list[T]]:
    return sets_by(items, fewest, items)


@operation(can_fault=False)
def _comes_next(key: Key, following: Key) -> bool:
    """Of a list of keys, the last counts up and the others must match."""
    if isinstance(key, list):
        for at in range(len(key) - 1):
            if key[at] != following[at]:
                return False
        return _comes_next(key[-1], following[-1])
    is_next: bool = key is not None and key + 1 == following
    return is_next


@operation()
def _one_from_each(items: list[T], steps: list[list[int]]) -> list[list[T]]:
    """Every way to take one of the places of each step. The first varies slowest."""
    ways = 1
    for places in steps:
        ways *= len(places)
        check_sets(ways, len(steps), len(items))
    found: list[list[T]] = []
    for way in range(ways):
        run: list[T] = []
        stride = ways
        for places in steps:
            stride //= len(places)
            run.append(items[places[way // stride % len(places)]])
        found.append(run)
    return found


@built_in(
    "runs",
    "list of T, number, by -> list of list of T",
    "Every run of at least so many items whose keys count up: `runs(hand, 3 by [it.suit, it.value])`.",
    makes_long_lists=True,
    work=_GROUPING,
    traits=Trait.MAKES_RUNS,
)
def runs_by(items: list[T], fewest: int, keys: list[Key]) -> list[list[T]]:
    size = greater_of(fewest, 1)
    steps = _places_by_key(keys)
    streaks: list[int] = []  # for each step, the longest run that ends there
    most = 0
    for at in range(len(steps)):
        key = keys[steps[at][0]]
        goes_on = at > 0 and _comes_next(keys[steps[at - 1][0]], key)
        streaks.append(0 if _is_missing(key) else streaks[at - 1] + 1 if goes_on else 1)
        most = greater_of(most, streaks[at])
    found: list[list[T]] = []
    while size <= most:
        for end in range(len(steps)):
            if streaks[end] >= size:
                found.extend(_one_from_each(items, steps[end + 1 - size : end + 1]))
                check_sets(len(found), size, len(items))
        size += 1
    return found


@built_in(
    "runs",
    "list of number, number -> list of list of number",
    "The same, for numbers.",
    makes_long_lists=True,
    work=_GROUPING,
    traits=Trait.MAKES_RUNS,
)
def runs_of_numbers(numbers: list[int], fewest: int) -> list[list[int]]:
    return runs_by(numbers, fewest, numbers)


# In the search for a split, some of the hand is a mask with a bit for each place in it.


@host()
def _too_many_to_split(count: int) -> Fault:
    message = f"`best_split` is given {count:,} items, and can split {limits.SPLIT_ITEMS} at the most."
    return Fault("limit", message, "Split each kind of item by itself, or leave out those that are in no group.")


@operation(can_fault=False)
def _copies_in(items: list[T], group: list[T]) -> list[int]:
    """For each item of the group, the mask of its copies in the hand."""
    found: list[int] = []
    for item in group:
        mask = 0
        for at in range(len(items)):
            if items[at] == item:
                mask |= 1 << at
        found.append(mask)
    return found


@operation(can_fault=False)
def _left_after(hand: int, needs: list[int]) -> int:
    """The hand less the first copy of each item that a group needs. It is -1 if one is lacking."""
    left = hand
    for copies in needs:
        held = left & copies
        if held == 0:
            return -1
        left ^= held & (0 - held)
    return left


@portable
def _worth(s: Slots, hand: int, needs: list[list[int]], values: list[int], memory: list[int], fee: int) -> int:
    """What the best split is worth. The hand's first item is either left over, or in one of the groups.

    `memory` holds pairs of a hand and its worth, and a newer pair takes the place of an older.
    """
    place = hand % (len(memory) // 2) * 2
    if hand == 0 or memory[place] == hand:
        return 0 if hand == 0 else memory[place + 1]
    spend(s, fee)
    rest = hand & (hand - 1)
    best = _worth(s, rest, needs, values, memory, fee)
    for at in range(len(needs)):
        left = _left_after(hand, needs[at])
        if left >= 0 and left & rest == left:
            best = greater_of(best, values[at] + _worth(s, left, needs, values, memory, fee))
    memory[place] = hand
    memory[place + 1] = best
    return best


@portable
def _best_groups(s: Slots, items: int, needs: list[list[int]], values: list[int], fee: int) -> list[int]:
    """The places of the groups. `items` is the mask of those that are in any."""
    memory = filled(2 * lesser_of(12 * len(needs) - 5, _MOST_REMEMBERED), 0)
    found: list[int] = []
    hand = items
    while hand != 0:
        best = _worth(s, hand, needs, values, memory, fee)
        rest = hand & (hand - 1)
        after = rest
        for at in range(len(needs)):
            left = _left_after(hand, needs[at])
            if left >= 0 and left & rest == left and values[at] + _worth(s, left, needs, values, memory, fee) == best:
                found.append(at)
                after = left
                break
        hand = after
        spend(s, fee)
    return found


@built_in(
    "best_split",
    "list of T, list of list of T, by -> list of list of T",
    "Of the groups, those with the greatest total key that the items can make at once: "
    "`best_split(hand, melds by sum(it.value))`.",
    spends=True,
    reads_faces=True,
    work=_GROUPING,
    traits=Trait.PICKS_GROUPS | Trait.MATCHES,
)
def best_split(s: Slots, items: list[T], groups: list[list[T]], values: list[int]) -> list[list[T]]:
    if len(items) > limits.SPLIT_ITEMS:
        raise _too_many_to_split(len(items))
    usable: list[list[T]] = []
    needs: list[list[int]] = []
    worths: list[int] = []
    wanted = 0
    size = 0
    for at in range(len(groups)):
        if values[at] is not None and values[at] > 0 and len(groups[at]) > 0:
            spend(s, len(groups[at]) * len(items) // 32)
            masks = _copies_in(items, groups[at])
            if _left_after((1 << len(items)) - 1, masks) >= 0:
                usable.append(groups[at])
                needs.append(masks)
                worths.append(values[at])
                size += len(masks)
                for mask in masks:
                    wanted |= mask
    if len(usable) == 0:
        return usable
    return _items_at(usable, _best_groups(s, wanted, needs, worths, 1 + size // 16))
