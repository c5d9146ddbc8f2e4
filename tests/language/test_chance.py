"""The source of chance is fair."""

from collections import Counter

import pytest

from rulewright.language import chance, slots


def fresh(seed):
    s = [None] * slots.WHERE
    s[slots.CHANCE] = chance.seeded(seed)
    return s


def spread(outcomes, kinds):
    """Chi-squared for each degree of freedom, which is near 1 when all kinds are equally likely."""
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values()) / (kinds - 1)


@pytest.mark.parametrize("sides", [6, 20, 100])
def test_dice(sides):
    s = fresh(1)
    assert spread([die for _ in range(30) for die in chance.dice(s, 10_000, sides)], sides) < 3


def test_the_first_shuffle_of_neighbouring_seeds():
    assert spread([tuple(chance.in_any_order(fresh(seed), "abcd")) for seed in range(12_000)], 24) < 2


def test_picks():
    s = fresh(2)
    assert spread([chance.below(s, 7) for _ in range(14_000)], 7) < 3


# As release 0.1.0 gave them: five dice, two of 20 sides, two of 1,000, a shuffle and a pick, one after another.
# Scenarios and `simulate --game N` lean on this stream, so these values are never to be changed.
GOLDEN = {
    0: ([3, 1, 5, 2, 6], [7, 3], [763, 917], "ajecgfdbhi", 457),
    1: ([2, 4, 5, 4, 5], [5, 4], [72, 983], "eicdfagjbh", 574),
    281474976710655: ([1, 6, 6, 4, 6], [18, 12], [307, 743], "abidfcgjhe", 703),
    -5: ([5, 3, 2, 6, 6], [8, 16], [188, 995], "gdbiafjche", 539),
    1361129467683753853853498429727072845824: ([3, 5, 2, 5, 6], [8, 1], [235, 504], "hidfgebjca", 396),
}


@pytest.mark.parametrize("seed", GOLDEN)
def test_the_stream_is_that_of_the_first_release(seed):
    s = fresh(seed)
    rolls = [chance.dice(s, count, sides) for count, sides in ((5, 6), (2, 20), (2, 1000))]
    assert (*rolls, "".join(chance.in_any_order(s, "abcdefghij")), chance.below(s, 1000)) == GOLDEN[seed]
