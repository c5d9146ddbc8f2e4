"""The statistics of a check-up, on made-up results whose truth is known."""

from random import Random

import numpy as np
import pytest

from rulewright.lab.playtesting.estimates import Baseline, Effects, Mean, Regression
from rulewright.lab.playtesting.games import Usage
from rulewright.lab.playtesting.outliers import compare_peers, if_shunned, shunned_among


def measured(truths, error, random):
    values = np.array([truth + random.gauss(0, error) for truth in truths])
    count = len(truths)
    return Effects(list(range(count)), values, error**2 * np.eye(count), np.full(count, 100))


def out_of_line(effects, costs=None):
    return [one.key for one in compare_peers(effects, costs or {}) if one.is_out_of_line]


@pytest.mark.parametrize("count", [3, 6, 15, 40])
def test_cards_that_are_equal_or_graded_seldom_raise_an_alarm_however_many_there_are(count):
    random, alarms = Random(count), 0
    for _ in range(20):
        for step, error in ((0, 0.05), (0, 0.01), (0.2 / count, 0.04), (0.4 / count, 0.01)):
            alarms += bool(out_of_line(measured([step * at for at in range(count)], error, random)))
    assert alarms <= 2


def test_two_flaws_do_not_hide_each_other():
    truths = [0.01 * (at % 5) for at in range(12)]
    truths[3], truths[8] = 0.3, 0.32
    assert out_of_line(measured(truths, 0.02, Random(1))) == [3, 8]


def test_a_card_is_set_against_those_of_its_cost():
    costs = dict(enumerate([1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 12]))
    truths = [0.06 * cost for cost in costs.values()]
    assert out_of_line(measured(truths, 0.005, Random(1))) == [12]
    assert out_of_line(measured(truths, 0.005, Random(1)), costs) == []
    truths[0] = truths[9]
    assert out_of_line(measured(truths, 0.005, Random(1)), costs) == [0]


def test_a_small_difference_is_no_flaw_however_sure_it_is():
    assert out_of_line(measured([0] * 9 + [0.03], 0.001, Random(1))) == []


def test_a_card_that_stays_in_hand_is_too_weak_if_it_is_any_loss_but_the_lowest_of_a_run_is_not():
    def shunned(*played):
        return shunned_among({at: Usage(200, times) for at, times in enumerate(played)})

    assert shunned(2, 120, 150, 170, 190) == [0]
    assert shunned(2, 10, 40, 90, 150, 190, 200) == shunned(0, 0, 0, 0) == []
    worst, *_, best = compare_peers(measured([0.03 * at for at in range(8)], 0.01, Random(1)), {})
    assert not worst.is_out_of_line and if_shunned(worst, 1).is_out_of_line and not if_shunned(best, 1).is_out_of_line


@pytest.mark.parametrize("games", [3, 10, 40])
def test_a_few_games_that_all_went_one_way_leave_room_for_the_other(games):
    mean = Mean()
    for _ in range(games):
        mean.add(0)
    assert (1 - mean.estimate().interval(0, 1)[1]) ** games < 0.06


def test_games_that_share_a_seed_count_as_one_trial():
    random, once, four_times = Random(1), Regression(), Regression()
    for trial in range(400):
        causes = {"card": random.choice((-1.0, 1.0)), Baseline(0, 0): 1.0}
        outcome = float(random.random() < 0.5 + 0.2 * causes["card"])
        once.add(trial, causes, outcome)
        for _ in range(4):
            four_times.add(trial, causes, outcome)
    effect, repeated = once.fit().of("card"), four_times.fit().of("card")
    assert effect.low() < 0.2 < effect.high()
    assert repeated.error == pytest.approx(effect.error, rel=0.05)


def test_each_stratum_counts_alike_and_results_that_never_varied_leave_some_doubt():
    mean = Mean()
    for stratum, value, trials in (("a", 1, 90), ("b", 0, 10)):
        assert mean.estimate(strata=2).interval() is None
        for _ in range(trials):
            mean.add(value, stratum=stratum)
    assert mean.estimate(strata=2).value == 0.5
    assert 0.01 < mean.estimate(strata=2).high() - 0.5 < 0.03
