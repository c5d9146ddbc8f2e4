"""The bots' own generator."""

from collections import Counter

import pytest

from rulewright.bots import dice
from rulewright.runtime.alike import BLIND


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    return sum((counts[cell] - expected) ** 2 / expected for cell in range(cells))


def test_its_modulus_is_a_safe_prime():
    modulus = dice.MULTIPLIER * 2**32 - 1
    for number in (modulus, modulus // 2):
        assert all(pow(base, number - 1, number) == 1 for base in (2, 3, 5, 7, 11, 13))


def test_pairs_of_draws_are_even_within_a_stream_and_between_close_seeds():
    streams = [dice.stream_for(1)]
    within = Counter(7 * dice.below(streams, 0, 7) + dice.below(streams, 0, 7) for _ in range(20_000))
    firsts = [dice.below([dice.stream_for(seed)], 0, 7) for seed in range(40_000)]
    between = Counter(7 * a + b for a, b in zip(firsts[::2], firsts[1::2], strict=True))
    assert 20 < chi_squared(within, 49) < 85  # which holds 99.9% of the time
    assert 20 < chi_squared(between, 49) < 85


@pytest.mark.parametrize("seed", [0, 2**62 - 1, 2**62, -1, 10**40, None])
def test_any_seed_gives_a_state_that_fits_a_word_and_moves_on(seed):
    streams, seen = [dice.stream_for(seed)], set()
    for _ in range(50):
        assert 0 <= dice.below(streams, 0, 2**45) < 2**45
        seen.add(streams[0])
    assert len(seen) == 50 and 0 < min(seen) < max(seen) < 2**63


def test_lots_are_drawn_by_weight():
    moves = [(0,), (0,), (1,), (BLIND, [(2,)]), (3,)]
    lots, streams = [0, dice.UNWEIGHTED, dice.UNWEIGHTED, 3], [dice.stream_for(0)]
    drawn = Counter(tuple(dice.preferred(streams, 0, moves, lots, [3, 1, 1, 0])) for _ in range(2000))
    assert drawn.keys() == {(0, 1), (2, 3)}
    assert drawn[0, 1] == pytest.approx(1500, abs=70)
    assert dice.preferred(streams, 0, [(0,), (3,)], lots, [0, 1, 1, 0]) == [0, 1]
