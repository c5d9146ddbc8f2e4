"""A run says what it can't yet tell, and when every game comes out the same way."""

from statistics import mean, stdev

import pytest
from lab.planted import edited, race

from rulewright.lab import Plan, RunSettings, compare, simulate, sweep
from rulewright.lab.simulator import Simulator

# Three turns each; then a die of a hundred sides gives the game to seat 1, or else to the last seat.
TOSS = """
options:
  odds: {default: 50}
  storms: {default: 0}
counters:
  haul: {per: player}
phases:
  sail: {turns: {each: 3}, offer: row}
  storm: {if: random(1 to 100) <= storms, turns: {each: 25}, offer: row}
  land:
    do: {if: random(1 to 100) <= odds, then: end first, else: end last}
actions:
  row: {do: me.haul += random(0 to 3)}
endings:
  first: {winners: seat(1)}
  last: {winners: seat(count(seats))}
"""
ALL_OR_NONE = TOSS.replace("{winners: seat(1)}", "{winners: players}").replace(
    "{winners: seat(count(seats))}", "{outcome: loss}"
)
FOR_SCORE = TOSS[: TOSS.index("    do: {if")] + (
    "    do: end counted\nactions:\n  row: {do: me.haul += random(0 to 3)}\n"
    "endings:\n  counted: {highest: player.haul}\n"
)


def by_kind(findings):
    return {one["kind"]: one for one in findings}


def turns(results):
    return next(entry for entry in results["differences"] if entry["name"] == "turns")


def test_a_rare_change_that_never_came_up_is_not_called_much_the_same(tmp_path):
    calm, stormy = race(tmp_path, TOSS), race(tmp_path, TOSS, storms=4)
    found = [turns(compare(Plan(calm, seed=seed), Plan(stormy, seed=seed), RunSettings(25))) for seed in range(12)]
    assert any(entry["difference"] == 0 for entry in found)
    assert {entry["verdict"] for entry in found} == {"unclear"}
    assert all(entry["interval"][0] < 2 < entry["interval"][1] for entry in found)


def test_enough_games_that_never_differ_are_much_the_same_and_the_interval_has_width(tmp_path):
    plan = Plan(race(tmp_path, TOSS))
    results = compare(plan, plan, RunSettings(150))
    assert {entry["verdict"] for entry in results["differences"]} == {"same"}
    assert all(entry["interval"][0] < 0 < entry["interval"][1] for entry in results["differences"])
    assert "fewer than one game in 50" in by_kind(results["findings"])["no_difference"]["message"]


def test_a_change_in_every_game_is_found_though_its_size_is_in_doubt(tmp_path):
    longer = TOSS.replace("each: 3", "each: 4")
    results = compare(Plan(race(tmp_path, TOSS)), Plan(race(tmp_path, longer)), RunSettings(25))
    assert turns(results)["verdict"] == "higher"
    assert "Turns: up from 6.00 to 8.00 (+2.00; 95% interval +0.67 to +3.33)." in [
        f["message"] for f in results["findings"]
    ]


def test_no_interval_of_a_sweep_has_no_width(tmp_path):
    for games in (20, 130):
        results = sweep([({"storms": n}, Plan(race(tmp_path, TOSS, storms=n))) for n in (0, 2)], RunSettings(games))
        entries = [entry for point in results["points"] for key in ("pace", "actions") for entry in point[key].values()]
        assert all(entry["interval"][0] < entry["interval"][1] for entry in entries)


def test_four_games_leave_a_doubt_and_many_fair_ones_none(tmp_path):
    plan = Plan(race(tmp_path, TOSS))
    few, many = simulate(plan, RunSettings(4)), simulate(plan, RunSettings(400))
    assert few["findings"] == []
    assert "a seat that is 5 points from fair" in by_kind(few["doubts"])["too_few_games"]["message"]
    assert many["findings"] == many["doubts"] == []


def test_a_seat_that_may_be_favoured_is_named_and_the_games_asked_for_do_tell(tmp_path):
    game = race(tmp_path, TOSS, odds=60)
    runs = {seed: simulate(Plan(game, seed=seed), RunSettings(100)) for seed in range(8)}
    unsettled = {
        seed: results
        for seed, results in runs.items()
        if results["seats"][0]["interval"][0] > 0.5 and not results["findings"]
    }
    assert unsettled
    for seed, results in unsettled.items():
        (doubt,) = (one for one in results["doubts"] if one["kind"] == "seat_advantage")
        assert doubt["message"].startswith("Seat 1 may be favoured")
        more = simulate(Plan(game, seed=seed), RunSettings(doubt["evidence"]["games_needed"]))
        assert "seat_advantage" in by_kind(more["findings"])


def test_a_stall_in_a_few_games_is_a_doubt(tmp_path):
    results = simulate(Plan(race(tmp_path, "turn_limit: 20\n" + TOSS, storms=10)), RunSettings(12))
    assert results["unfinished"]
    assert results["findings"] == []
    assert by_kind(results["doubts"])["stalls"]["evidence"]["games_needed"] > 12


def test_seats_that_were_not_tested_are_a_doubt(tmp_path):
    doubts = simulate(Plan(race(tmp_path, TOSS), ["greedy", "random"]), RunSettings(2))["doubts"]
    assert by_kind(doubts)["seats_untested"]["evidence"] == {"games_needed": None}


def test_a_sweep_gives_a_common_doubt_once_and_names_the_setting_of_another(tmp_path):
    results = sweep([({"odds": n}, Plan(race(tmp_path, TOSS, odds=n))) for n in (50, 51, 100)], RunSettings(6))
    assert [doubt["kind"] for doubt in results["doubts"]].count("too_few_games") == 1
    assert by_kind(results["doubts"])["seat_advantage"]["values"] == {"odds": 100}


@pytest.mark.parametrize(
    ("odds", "storms", "named"), [((0, 100), (0, 100), ["odds"]), ((0, 100), (0,), ["odds"]), ((0,), (0, 100), [])]
)
def test_a_sweep_names_an_option_that_changed_nothing(tmp_path, odds, storms, named):
    settings = [{"odds": one, "storms": other} for one in odds for other in storms]
    results = sweep([(setting, Plan(race(tmp_path, FOR_SCORE, **setting))) for setting in settings], RunSettings(6))
    assert [doubt["evidence"]["option"] for doubt in results["doubts"] if doubt["kind"] == "no_effect"] == named


@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize(
    ("odds", "kind"), [(100, "always_won"), (99, "nearly_always_won"), (1, "seldom_won"), (0, "never_won")]
)
def test_a_foregone_result_is_found(tmp_path, odds, kind, players):
    results = simulate(Plan(race(tmp_path, ALL_OR_NONE, players, odds=odds)), RunSettings(400))
    assert set(by_kind(results["findings"])) - {"unused_ending"} == {kind}


def test_a_foregone_result_in_a_few_games_is_a_doubt_that_so_many_more_settle(tmp_path):
    plan = Plan(race(tmp_path, ALL_OR_NONE, odds=0))
    doubt = by_kind(simulate(plan, RunSettings(10))["doubts"])["never_won"]
    assert doubt["message"].startswith("Never won so far: 10 of 10 games")
    assert "never_won" in by_kind(simulate(plan, RunSettings(doubt["evidence"]["games_needed"]))["findings"])


def test_a_game_that_is_always_drawn_is_never_won_and_one_with_a_loser_is_not_always_won(tmp_path):
    drawn = simulate(Plan(race(tmp_path, FOR_SCORE.replace("random(0 to 3)", "1"))), RunSettings(110))
    assert by_kind(drawn["findings"])["never_won"]["message"].endswith("were drawn.")
    assert simulate(Plan(race(tmp_path, TOSS)), RunSettings(110))["findings"] == []


def test_scores_have_their_mean_and_spread(tmp_path):
    plan = Plan(race(tmp_path, FOR_SCORE, players=1))
    simulator, results = Simulator(plan), simulate(plan, RunSettings(110))
    hauls = [simulator.play(number).result.scores[1] for number in range(1, 111)]
    (score,) = results["scores"]["seats"]
    assert (score["mean"], score["standard_deviation"]) == pytest.approx((mean(hauls), stdev(hauls)))
    assert (score["lowest"], score["highest"]) == (min(hauls), max(hauls))
    assert f"with a mean of {mean(hauls):.2f}" in by_kind(results["findings"])["always_won"]["message"]
    assert simulate(Plan(race(tmp_path, TOSS)), RunSettings(2))["scores"] is None


def test_scores_follow_players_round_the_table_and_are_compared(tmp_path):
    plans = [
        Plan(race(tmp_path, edited(("random(1 to 6)", "2"), ("card.worth", "2")), head_start=n), rotate=True)
        for n in (0, 4)
    ]
    results = compare(*plans, RunSettings(20))
    scores = results["changed"]["scores"]
    assert [[entry["mean"] for entry in scores[by]] for by in ("seats", "players")] == [[12, 8], [10, 10]]
    assert "Score, seat 1: up from 8.00 to 12.0" in " ".join(one["message"] for one in results["findings"])


@pytest.mark.parametrize(("best", "seat"), [("highest", 1), ("lowest", 2)])
def test_a_seat_that_wins_no_more_often_but_by_more_is_found(tmp_path, best, seat):
    pay = "    do:\n      - seat(1).haul = random([-1, 9])\n      - seat(2).haul = 0\n      - end counted"
    text = FOR_SCORE.replace("    do: end counted", pay).replace("highest", best)
    (finding,) = simulate(Plan(race(tmp_path, text)), RunSettings(100))["findings"]
    assert (finding["kind"], finding["evidence"]["seats"]) == ("score_advantage", [seat])
