"""Goods: a cost or a stock. It is a list of words in the order of their set, with a word once for each unit.

So whatever works on lists works on goods, and two equal amounts are the same list. `model/goods.py` picks among these.
"""

from __future__ import annotations

from rulewright.language.builtins.lists import distinct
from rulewright.language.builtins.ordering import sorted_pieces
from rulewright.language.builtins.sets import check_sets
from rulewright.language.definitions import Items, built_in, host, operation
from rulewright.language.values import Fault, check_length

_MERGING = 6  # the work for each item


@operation(python=lambda words: sorted(word for word in words if word is not None), can_fault=False, work=16)
def as_goods(words: list[int]) -> list[int]:
    found: list[int] = []
    for word in words:
        if word is not None:
            found.append(word)
    return sorted_pieces(found)


def _together(a: list[int], b: list[int]) -> list[int]:
    check_length(len(a) + len(b))
    return sorted(a + b)


@operation(python=_together, work=_MERGING)
def together(a: list[int], b: list[int]) -> list[int]:
    check_length(len(a) + len(b))
    found: list[int] = []
    at = 0
    for good in a:
        while at < len(b) and b[at] < good:
            found.append(b[at])
            at += 1
        found.append(good)
    while at < len(b):
        found.append(b[at])
        at += 1
    return found


@operation(can_fault=False, work=_MERGING, items=Items.IN_ORDER)
def reduced(a: list[int], b: list[int]) -> list[int]:
    """What is left of `a`. No good goes below nothing."""
    found: list[int] = []
    at = 0
    for good in a:
        while at < len(b) and b[at] < good:
            at += 1
        if at < len(b) and b[at] == good:
            at += 1
        else:
            found.append(good)
    return found


@operation(inline=True, can_fault=False, work=2 * _MERGING, items=Items.IN_ORDER)
def shared(a: list[int], b: list[int]) -> list[int]:
    return reduced(a, reduced(a, b))


@operation(can_fault=False, work=_MERGING)
def is_covered(cost: list[int], stock: list[int]) -> bool:
    at = 0
    for good in cost:
        while at < len(stock) and stock[at] < good:
            at += 1
        if at == len(stock) or stock[at] != good:
            return False
        at += 1
    return True


@operation(inline=True, can_fault=False, work=_MERGING)
def covers(stock: list[int], cost: list[int]) -> bool:
    return is_covered(cost, stock)


@host()
def _cannot_pay(short: int) -> Fault:
    hint = "Test first, as in `cost <= me.stock`. To lose only what is there, write `me.stock = me.stock - cost`."
    return Fault("cannot-pay", f"This pays goods that aren't there: it is {short} short.", hint)


@operation(work=_MERGING, items=Items.IN_ORDER)
def after_paying(stock: list[int], cost: list[int]) -> list[int]:
    left = reduced(stock, cost)
    if len(left) + len(cost) != len(stock):
        raise _cannot_pay(len(left) + len(cost) - len(stock))
    return left


@host()
def _below_nothing(times: int) -> Fault:
    return Fault("bad-number", f"Goods can't be taken {times} times.", "Write `max(0, ...)` around the number.")


@operation(makes_long_lists=True)
def multiplied(times: int, goods: list[int]) -> list[int]:
    if times < 0:
        raise _below_nothing(times)
    check_length(times * len(goods))
    found: list[int] = []
    for good in goods:
        for _ in range(times):
            found.append(good)
    return found


@operation(makes_long_lists=True)
def multiplied_by(goods: list[int], times: int) -> list[int]:
    return multiplied(times, goods)


@operation(makes_long_lists=True, items=Items.DISTINCT, work=_MERGING)
def picks(size: int, goods: list[int]) -> list[list[int]]:
    """Each different way to take so many, made one kind of good at a time. Those with the earlier goods come first."""
    begun: list[list[int]] = []
    if size >= 0 and size <= len(goods):
        begun.append(goods[0:0])
    start = 0
    while start < len(goods):
        end = start + 1
        while end < len(goods) and goods[end] == goods[start]:
            end += 1
        longer: list[list[int]] = []
        for some in begun:
            lacks = size - len(some)
            taken = lacks if lacks < end - start else end - start
            while taken >= 0 and lacks - taken <= len(goods) - end:
                check_sets(len(longer) + 1, size, len(goods))
                longer.append(some + goods[start : start + taken] if taken > 0 else some)
                taken -= 1
        begun = longer
        start = end
    return begun


@operation(makes_long_lists=True, items=Items.DISTINCT, work=16)
def picks_of_sizes(sizes: list[int], goods: list[int]) -> list[list[int]]:
    found: list[list[int]] = []
    for size in distinct(sizes):
        found.extend(picks(size, goods))
        check_sets(len(found), size if size <= len(goods) else 0, len(goods))
    return found


@built_in(
    "mixes",
    "number, list of T -> list of list of T",
    "Each way to take that many of those [goods](goods.md) or numbers, with repeats: `mixes(2, every resource)`.",
    makes_long_lists=True,
    items=Items.DISTINCT,
    work=16,
)
def mixes(size: int, kinds: list[int]) -> list[list[int]]:
    return picks(size, multiplied(size if size > 0 else 0, as_goods(distinct(kinds))))


@built_in(
    "count",
    "list of T, T -> number",
    "How many of the items are that one: `count(me.stock, good)`.",
    python=list.count,
    can_fault=False,
    reads_faces=True,
)
def count_of(items: list[int], sought: int) -> int:
    total = 0
    for item in items:
        if item == sought:
            total += 1
    return total
