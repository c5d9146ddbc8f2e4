"""Each kind of 95% interval holds the truth about that often, for rare events and trials that hang together too."""

import random
from collections import Counter
from math import comb

import pytest
from lab.planted import sums_of

from rulewright.lab import statistics as st

RUNS = 600
LEAST = 0.92  # 95%, less what luck takes from so many runs


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


def coverage(interval_of, truth):
    dice = random.Random(1)
    return sum(holds(interval_of(dice), truth) for _ in range(RUNS)) / RUNS


@pytest.mark.parametrize("games", [4, 30, 200])
def test_a_share_is_covered_at_every_rate(games):
    intervals = [st.share_interval(hits, games) for hits in range(games + 1)]
    rates = [step / 100 for step in range(1, 100)] + [step / 50 / games for step in range(1, 50)]
    covered = [
        sum(
            comb(games, hits) * rate**hits * (1 - rate) ** (games - hits)
            for hits, interval in enumerate(intervals)
            if holds(interval, rate)
        )
        for rate in rates
    ]
    assert min(covered) > 0.91
    assert 0.945 < sum(covered) / len(covered) < 0.985


def sometimes(chance, size):
    return lambda dice: size(dice) if dice.random() < chance else 0


COMMON = {
    "a die": (lambda dice: dice.randint(1, 6), 3.5),
    "a long tail": (lambda dice: round(dice.lognormvariate(3, 0.8)), 27.66),
    "either way": (lambda dice: dice.randint(1, 6) - dice.randint(1, 6), 0),
}
RARE = {
    "a rare long game": (lambda dice: 8 + 40 * (dice.random() < 0.04), 9.6),
    "a rare short game": (lambda dice: 50 - 40 * (dice.random() < 0.04), 48.4),
    "a rare count": (sometimes(0.01, lambda dice: 1), 0.01),
    "a rare count of any size": (sometimes(0.04, lambda dice: dice.randint(1, 19)), 0.4),
    "a rare change either way": (sometimes(0.06, lambda dice: dice.choice((-20, 20, 20))), 0.4),
}


@pytest.mark.parametrize("games", [10, 30, 60, 150])
@pytest.mark.parametrize("kind", COMMON | RARE)
def test_a_mean_is_covered(kind, games):
    draw, truth = (COMMON | RARE)[kind]
    covered = coverage(lambda dice: st.mean_interval(sums_of(draw(dice) for _ in range(games))), truth)
    assert covered >= LEAST
    if kind in COMMON:
        assert covered < 0.99


@pytest.mark.parametrize("games", [10, 30, 150])
@pytest.mark.parametrize(("up", "down"), [(0.25, 0.25), (0.4, 0.1), (0.07, 0), (0.015, 0), (0.02, 0.04), (0.95, 0)])
def test_a_difference_of_paired_shares_is_covered(up, down, games):
    def interval_of(dice):
        return st.paired_share_interval(sums_of(dice.choices((1, -1, 0), (up, down, 1 - up - down), k=games)))

    assert coverage(interval_of, up - down) >= LEAST


@pytest.mark.parametrize("is_share", [True, False])
@pytest.mark.parametrize(("old", "new"), [(0.5, 0.3), (0.03, 0.08)])
def test_an_unpaired_difference_is_covered(old, new, is_share):
    size = 1 if is_share else 30

    def interval_of(dice):
        before, after = (sums_of(size * (dice.random() < rate) for _ in range(40)) for rate in (old, new))
        return st.unpaired_interval(before, after, is_share)

    assert coverage(interval_of, size * (new - old)) >= LEAST


def together(chance):
    """One to six holders, who all win or all lose."""

    def game(dice):
        holders = dice.randint(1, 6)
        return holders * (dice.random() < chance), holders

    return game, chance


def one_winner_of_four(dice):
    holders = dice.randint(1, 4)
    return int(dice.randrange(4) < holders), holders


def each_alone(dice):
    holders = dice.randint(1, 4)
    return sum(dice.random() < 0.3 for _ in range(holders)), holders


TRIALS = {
    "together": together(0.5),
    "seldom, together": together(0.03),
    "one winner": (one_winner_of_four, 0.25),
    "each alone": (each_alone, 0.3),
}


def trials_of(games):
    sums = Counter()
    for hits, count in games:
        sums.update(hits=hits, count=count, hit_squares=hits**2, count_squares=count**2, products=hits * count)
    return st.Trials(**sums)


@pytest.mark.parametrize("games", [10, 100])
@pytest.mark.parametrize("kind", TRIALS)
def test_trials_that_share_a_game_are_covered(kind, games):
    game, truth = TRIALS[kind]
    covered = coverage(lambda dice: trials_of(game(dice) for _ in range(games)).interval(), truth)
    assert covered >= LEAST
    if games == 100:
        assert covered < 0.99


@pytest.mark.parametrize("hits", [0, 1, 17, 40])
def test_one_trial_a_game_is_a_plain_share(hits):
    trials = trials_of((int(game < hits), 1) for game in range(40))
    assert trials.interval() == pytest.approx(st.share_interval(hits, 40))


def test_sums_are_the_same_however_the_values_are_split():
    dice = random.Random(1)
    for _ in range(200):
        values = [dice.randint(-2, 3) for _ in range(dice.randint(1, 9))]
        cut = dice.randint(0, len(values))
        merged = sums_of(values[:cut])
        merged.merge(sums_of(values[cut:]))
        assert merged == sums_of(values)
        assert (merged.at_lowest, merged.at_highest) == (values.count(min(values)), values.count(max(values)))
