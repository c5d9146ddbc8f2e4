"""The search of `tune`, its aims and its parameters. Games whose figures are formulas stand in for real ones."""

from math import inf

import pytest
from lab.formula_games import GAMES, searched, values_of
from lab.planted import edited, race

from rulewright import RulesetError
from rulewright.lab import Plan
from rulewright.lab.batches import Work
from rulewright.lab.figures import TURNS
from rulewright.lab.simulator import Simulator
from rulewright.lab.tuning.aims import AimEstimate, Wanted, aim_of
from rulewright.lab.tuning.halving import HalvingSearch
from rulewright.lab.tuning.parameters import TunedParameter, parameter_of
from rulewright.runtime.interface import checked_of


@pytest.fixture(scope="module")
def simulator(tmp_path_factory):
    return Simulator(Plan(race(tmp_path_factory.mktemp("race"))))


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("one of 11 values", [(6,)]),
        ("fair already", [(4,)]),
        ("one of 1,001 values", [(value,) for value in range(631, 638)]),
        ("two values on a ridge", [(19, 22)]),
        ("two of six values matter", [(6, 6, 3, 3, 3, 3), (6, 7, 3, 3, 3, 3)]),
        ("a dip in a curve", [(39,), (40,)]),
    ],
)
def test_the_search_finds_the_smallest_change_that_meets_the_aims(simulator, name, answers):
    search, _, played = searched(GAMES[name], simulator, 1, 300_000)
    assert values_of(GAMES[name], search.best.places) in answers
    assert search.best.chance > 0.9 and played < 300_000


def test_out_of_reach_it_tries_everything_and_gives_the_nearest(simulator):
    search, _, played = searched(GAMES["out of reach"], simulator, 1, 300_000)
    assert search.best.places in [(9,), (10,)] and not search.best.may_meet
    assert len(search.tried) == 11 and played < 20_000


def test_stopped_in_its_first_round_it_prefers_no_change_to_one_that_is_further_off(simulator):
    search = HalvingSearch([TunedParameter("goal", (1, 2, 3), 2)], [aim_of("turns=20..24", simulator)], 1, 32)
    changed = next(one for one in search.tried.values() if one.changes)
    for setting, games, turns in [(search.unchanged, 1, 7), (changed, 6, 5)]:
        setting.tally.games = games
        setting.tally.figures[TURNS].add(turns, games)
    assert search.best is search.unchanged


def test_most_games_go_to_the_settings_that_matter(simulator):
    search, _, played = searched(GAMES["one of 11 values"], simulator, 2, 300_000)
    assert sum(search.tried[at,].games for at in (5, 6, 7)) > 0.8 * played


@pytest.mark.parametrize("games", [0, 1, 40, 700])
def test_it_has_an_answer_whenever_it_is_stopped(simulator, games):
    search, _, _ = searched(GAMES["two values on a ridge"], simulator, 1, games)
    assert search.best in search.tried.values() and (search.best.games or not games)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("turns=20..30", (20, 30)),
        (" turns = 30 to 20 ", (20, 30)),
        ("turns=..30", (-inf, 30)),
        ("turns=7.5..", (7.5, inf)),
        ("turns=20", (19, 21)),
        ("draws=0..5%", (-inf, 0.05)),
        ("draws=1%..5%", (0.01, 0.05)),
        ("draws=0..0.05", (-inf, 0.05)),
        ("draws=0", (-inf, 0.01)),
        ("wins.2=60..100%", (0.6, inf)),
        ("measure.all_spent=10..20%", (0.1, 0.2)),
        ("measure.total.1=-2..0", (-2, 0)),
        ("even", (0.47, 0.53)),
        ("even=5%", (0.45, 0.55)),
    ],
)
def test_aims_are_read_as_people_write_them(simulator, text, wanted):
    (estimate,) = aim_of(text, simulator).estimates(Work([simulator.plan]).empty().tallies[0])
    assert estimate.wanted[:2] == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("evn", "Did you mean `even`?"),
        ("turn=1..2", "Did you mean `turns`?"),
        ("total=1..2", "Did you mean `measure.total`?"),
        ("fun=1..2", "Choose from: even, wins, draws"),
        ("turns<30", "`turns=..30`"),
        ("turns", "two dots"),
        ("turns=20-30", "two dots"),
        ("turns=..", "two dots"),
        ("turns=1..5%", "leave out the `%`"),
        ("turns=-5..5", "never below 0"),
        ("draws=0..5", "`draws=0..5%`"),
        ("draws=0..500%", "0% to 100%"),
        ("even=5", "`even=5%`"),
    ],
)
def test_a_wrong_aim_is_refused_with_the_fix(simulator, text, hint):
    with pytest.raises(RulesetError) as refusal:
        aim_of(text, simulator)
    assert hint in refusal.value.problems[0].hint


def test_even_needs_rivals(tmp_path):
    with pytest.raises(RulesetError, match="here none do"):
        aim_of("even", Simulator(Plan(race(tmp_path, players=1))))


def test_estimates_are_those_of_the_games(tmp_path):
    work = Work([Plan(race(tmp_path, players=3, head_start=5))])
    tally, simulator = work.play(range(1, 201)).tallies[0], work.simulators[0]
    results = [simulator.play(number).result for number in range(1, 201)]

    def values(text):
        return [estimate.value for estimate in aim_of(text, simulator).estimates(tally)]

    won = [result for result in results if result.winners]
    assert values("even") == [sum(seat in result.winners for result in won) / len(won) for seat in (1, 2, 3)]
    assert values("wins=1..2%") == [len(won) / 200]
    assert values("score.1=1..2") == [sum(result.scores[1] for result in results) / 200]
    assert values("measure.total=1..2") == pytest.approx([sum(sum(one.scores.values()) for one in results) / 600])
    (turns,) = aim_of("turns=12..20", simulator).estimates(tally)
    assert (turns.value, turns.chance, turns.verdict(200)) == (12, 1, "met")  # though it is at the very edge


@pytest.mark.parametrize(
    ("value", "interval", "verdict"),
    [
        (0.5, (0.48, 0.52), "met"),
        (0.52, (0.49, 0.55), "met"),
        (0.5, (0.4, 0.6), "unclear"),
        (0.54, (0.52, 0.56), "unclear"),
        (0.56, (0.54, 0.58), "missed"),
        (None, (0, 1), "missed"),
    ],
)
def test_an_aim_is_met_only_by_enough_games(value, interval, verdict):
    assert AimEstimate("", Wanted(0.47, 0.53, True), value, interval).verdict(1000) == verdict


def test_each_parameter_knows_what_the_game_has_now(tmp_path):
    options = "options:\n  size: {default: 3, min: 2, max: 5}\n  wild: {default: true}\n"
    options += "  pace: {one_of: [slow, fast], default: fast}\n"
    checked, notes = checked_of(race(tmp_path, edited(("options:\n", options)), relic_cost=2)), []

    def found(name, *values):
        parameter = parameter_of(checked, name, values, notes)
        return parameter.values, parameter.current

    assert found("size") == ((2, 3, 4, 5), 3)
    assert found("wild", "no", "yes") == ((False, True), True)
    assert found("pace") == (("slow", "fast"), "fast")
    assert found("components.card.table.gem.worth", 9, 1) == ((1, 9), 4)
    assert found("components.card.table.relic.cost", 1)[1] == 2  # by way of an option
    assert found("components.card.table.relic.copies", 1)[1] == 3
    assert found("counters.total.start", 1)[1] == 0
    assert not notes and found("options.size.default", 1, 2, 9) == ((2,), 3) and "at most 5" in notes[0]


def test_a_change_is_as_large_as_its_share_of_the_range():
    assert TunedParameter("", (0, 5, 10), 5).sizes == [0.5, 0, 0.5]
    assert TunedParameter("", (6, 10), 2).sizes == [0.5, 1]
    assert TunedParameter("", ("[1,2]", "[2,3]"), "[2, 3]").sizes == [1, 0]
