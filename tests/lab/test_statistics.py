"""Intervals and tests, against figures that were worked out elsewhere, most of them by SciPy."""

import pytest
from lab.planted import sums_of

from rulewright.lab import statistics as st
from rulewright.lab.wording import span


@pytest.mark.parametrize(
    ("hits", "count", "low", "high"),
    [(0, 20, 0.0, 0.161125), (81, 263, 0.255289, 0.36621), (1000, 1000, 0.996173, 1.0)],
)
def test_a_share_has_wilsons_interval(hits, count, low, high):
    assert st.share_interval(hits, count) == pytest.approx((low, high), abs=1e-6)


@pytest.mark.parametrize(
    ("hits", "count", "chance", "tail"),
    [
        (60, 100, 0.5, 0.028444),
        (40, 100, 0.5, 0.9824),
        (5, 40, 0.02, 0.00117519),
        (50600, 100000, 0.5, 7.4836e-05),
        (100, 100, 0.9, 2.65614e-05),
    ],
)
def test_binomial_tails_are_exact(hits, count, chance, tail):
    assert st.at_least(hits, count, chance) == pytest.approx(tail, rel=1e-5)
    assert st.at_most(hits - 1, count, chance) == pytest.approx(1 - tail, abs=1e-6)


@pytest.mark.parametrize(
    ("alpha", "freedom", "value"),
    [
        (0.05, 1, 12.7062),
        (0.05, 2, 4.3027),
        (0.05, 3, 3.1824),
        (0.05, 9, 2.2622),
        (0.0001, 19, 4.8975),
        (0.05, 999, 1.9623),
    ],
)
def test_students_t(alpha, freedom, value):
    assert st.t_value(alpha, freedom) == pytest.approx(value, rel=2e-3)


def test_a_means_interval_holds_students_and_comes_to_it_in_a_long_run():
    low, high = st.mean_interval(sums_of([3, 1, 4, 1, 5, 9, 2, 6]))
    assert 1.5 < low <= 1.5773 < 6.1727 <= high < 7
    assert st.mean_interval(sums_of([1, 2, 3, 4, 5, 6] * 500)) == pytest.approx((3.4389, 3.5611), abs=2e-3)
    assert st.mean_interval(sums_of([3])) is None


def test_pairs_that_never_differ_still_leave_doubt():
    low, high = st.paired_share_interval(sums_of([0] * 10))
    assert -low == high == pytest.approx(st.share_interval(0, 10)[1])


def test_unpaired_shares():
    before, after = sums_of([1] * 48 + [0] * 32), sums_of([1] * 56 + [0] * 14)
    assert st.unpaired_interval(before, after, share=True) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_a_narrow_interval_is_not_written_as_if_it_had_no_width():
    assert span((-0.004, 0.004), False, signed=True) == "-0.004 to +0.004"
    assert span((0, 0.00004), True) == "0.000% to 0.004%"
    assert span((0.25, 0.5), True) == "25.0% to 50.0%"


def test_quantiles():
    assert [st.quantile({9: 1, 2: 5, 4: 4}, share) for share in (0, 0.5, 0.6, 1)] == [2, 2, 4, 9]
