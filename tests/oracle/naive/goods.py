"""Goods, from docs/goods.md. Here they are counts by word, and lists only at the border."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb

from oracle.naive.stops import Fault, Undecided, given
from rulewright import limits
from rulewright.language.builtins import goods
from rulewright.language.definitions import definition_of


def _listed(counts):
    if counts.total() > limits.LIST_LENGTH:
        raise Fault("limit")
    return sorted(counts.elements())


def _pay(stock, cost):
    if not Counter(cost) <= Counter(stock):
        raise Fault("cannot-pay")
    return _listed(Counter(stock) - Counter(cost))


def _times(times, amount):
    given(times)
    if times < 0:
        raise Fault("bad-number")
    return _listed(Counter({good: count * times for good, count in Counter(amount).items()}))


def _picks(sizes, amount):
    given(*sizes)
    sizes = [size for size in dict.fromkeys(sizes) if 0 <= size <= len(amount)]
    if sum(comb(len(amount), size) for size in sizes) > 5_000:
        raise Undecided
    return [list(some) for size in sizes for some in sorted(set(combinations(amount, size)))]


def _mixes(size, kinds):
    given(size)
    if size > 20:
        raise Undecided
    return list(map(list, combinations_with_replacement(sorted(set(kinds) - {None}), size))) if size >= 0 else []


_BY_FUNCTION = {
    goods.as_goods: lambda words: _listed(Counter(word for word in words if word is not None)),
    goods.together: lambda a, b: _listed(Counter(a) + Counter(b)),
    goods.reduced: lambda a, b: _listed(Counter(a) - Counter(b)),
    goods.shared: lambda a, b: _listed(Counter(a) & Counter(b)),
    goods.is_covered: lambda cost, stock: Counter(cost) <= Counter(stock),
    goods.covers: lambda stock, cost: Counter(cost) <= Counter(stock),
    goods.after_paying: _pay,
    goods.multiplied: _times,
    goods.multiplied_by: lambda amount, times: _times(times, amount),
    goods.picks: lambda size, amount: _picks([size], amount),
    goods.picks_of_sizes: _picks,
    goods.mixes: _mixes,
    goods.count_of: lambda items, sought: len([item for item in items if item == sought]),
}
MEANINGS = {definition_of(function): meaning for function, meaning in _BY_FUNCTION.items()}
