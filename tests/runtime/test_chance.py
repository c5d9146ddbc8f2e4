"""The source of chance is fair."""

from collections import Counter

import pytest

from rulewright.model import slots
from rulewright.runtime import chance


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
