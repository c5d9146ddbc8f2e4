"""Groups, sets, runs and the best split, from docs/hands.md. `rank` gives what a key is ordered by."""

from itertools import combinations, pairwise

from oracle.naive.stops import Fault, Undecided, given
from rulewright import limits

_MOST_ITEMS = 12


def _parts(key):
    return key if isinstance(key, list) else [key]


def grouped(rank, items, keys=None):
    keys = items if keys is None else keys
    different = sorted((key for at, key in enumerate(keys) if keys.index(key) == at), key=rank)
    return [[item for item, key in zip(items, keys, strict=True) if key == one] for one in different]


def _chains(rank, items, fewest, keys, goes_on):
    """All the picks in which each key goes on from the one before."""
    given(fewest)
    keys = items if keys is None else keys
    if len(items) > _MOST_ITEMS:
        raise Undecided
    places = sorted((at for at, key in enumerate(keys) if None not in _parts(key)), key=lambda at: rank(keys[at]))
    picks = [pick for size in range(max(fewest, 1), len(places) + 1) for pick in combinations(places, size)]
    picks = [pick for pick in picks if all(goes_on(keys[a], keys[b]) for a, b in pairwise(pick))]
    picks.sort(key=lambda pick: (len(pick), rank(keys[pick[0]]), pick))
    return [[items[at] for at in pick] for pick in picks]


def sets(rank, items, fewest, keys=None):
    return _chains(rank, items, fewest, keys, lambda a, b: a == b)


def runs(rank, items, fewest, keys=None):
    return _chains(rank, items, fewest, keys, lambda a, b: [*_parts(a)[:-1], _parts(a)[-1] + 1] == _parts(b))


def best_split(items, groups, values):
    if len(items) > limits.SPLIT_ITEMS:
        raise Fault("limit")
    if len(items) > _MOST_ITEMS:
        raise Undecided

    def splits(hand):
        """Each with its worth, in the order that breaks ties."""
        if not hand:
            yield 0, []
            return
        for group, value in zip(groups, values, strict=True):
            if (value or 0) > 0 and hand[0] in group and all(hand.count(one) >= group.count(one) for one in group):
                left = list(hand)
                for item in group:
                    left.remove(item)
                yield from ((value + worth, [group, *others]) for worth, others in splits(left))
        yield from splits(hand[1:])

    return max(splits(items), key=lambda split: split[0])[1]
