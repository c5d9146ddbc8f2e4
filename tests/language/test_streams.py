"""The bots' own generator."""

from collections import Counter

import pytest

from rulewright.language import chance, slots
from rulewright.language.streams import MULTIPLIER, below, stream_for


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    return sum((counts[cell] - expected) ** 2 / expected for cell in range(cells))


def test_its_modulus_is_a_safe_prime():
    modulus = MULTIPLIER * 2**32 - 1
    for number in (modulus, modulus // 2):
        assert all(pow(base, number - 1, number) == 1 for base in (2, 3, 5, 7, 11, 13))


def test_pairs_of_draws_are_even_within_a_stream_and_between_close_seeds():
    streams = [stream_for(1)]
    within = Counter(7 * below(streams, 0, 7) + below(streams, 0, 7) for _ in range(20_000))
    firsts = [below([stream_for(seed)], 0, 7) for seed in range(40_000)]
    between = Counter(7 * a + b for a, b in zip(firsts[::2], firsts[1::2], strict=True))
    assert 20 < chi_squared(within, 49) < 85  # which holds 99.9% of the time
    assert 20 < chi_squared(between, 49) < 85


@pytest.mark.parametrize("seed", [0, 2**62 - 1, 2**62, -1, 10**40, None])
def test_any_seed_gives_a_state_that_fits_a_word_and_moves_on(seed):
    streams, seen = [stream_for(seed)], set()
    for _ in range(50):
        assert 0 <= below(streams, 0, 2**45) < 2**45
        seen.add(streams[0])
    assert len(seen) == 50 and 0 < min(seen) < max(seen) < 2**63


def test_the_dice_and_shuffles_of_imagined_games_are_fair():
    pairs, orders = Counter(), Counter()
    for seed in range(6_000):
        s = [0] * slots.WHERE
        s[slots.CHANCE] = chance.imagined(seed)
        pairs[7 * chance.below(s, 7) + chance.below(s, 7)] += 1
        orders[tuple(chance.in_any_order(s, "abcd")), chance.mixed(s, "ab")[0]] += 1
    assert 20 < chi_squared(pairs, 49) < 85
    assert 20 < chi_squared(Counter(dict(enumerate(orders.values()))), 48) < 85
