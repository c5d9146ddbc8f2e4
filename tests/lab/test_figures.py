"""The figures of a run, against games whose figures are known."""

import csv
import io
from collections import Counter

import pytest
from lab.planted import FAILING, edited, race

from rulewright.lab import Plan, RunSettings, compare, simulate, sweep
from rulewright.lab.figures import MoveElement
from rulewright.lab.simulator import Simulator
from rulewright.lab.summary import summarise
from rulewright.lab.tally import Tally
from support import shipped

# Seat 1 gains 1 and then 1; seat 2 gains 2 and then 3 less. So seat 2 leads at half-way, and loses.
SEESAW = """
counters:
  total: {per: player}
  steps: {}
phases:
  race: {turns: {each: 2}, offer: step}
  finish: {do: end line}
actions:
  step:
    do:
      - me.total += 1 if me == seat(1) else 2 if steps == 1 else -3
      - steps += 1
rules:
  second_wind: {after: step, if: steps == 2, do: say_so()}
effects:
  say_so: {do: {say: Half-way.}}
endings:
  line: {highest: player.total}
standing: player.total
measures:
  total: {per: player, is: player.total}
"""


def test_every_figure_of_a_fixed_game(game_of):
    results = simulate(Plan(game_of(SEESAW), rotate=True), RunSettings(4))
    assert [seat["wins"] for seat in results["seats"]] == [4, 0]
    assert [player["wins"] for player in results["players"]] == [2, 2]
    assert results["endings"] == {"line": 4}
    assert {name: entry["mean"] for name, entry in results["pace"].items()} == {
        "turns": 4,
        "decisions": 4,
        "choices_a_turn": 0,
        "moves_a_decision": 1,
        "lead_changes": 2,
        "comebacks": 1,
    }
    step = {"mean": 4, "interval": [0, pytest.approx(23.6, abs=0.01)], "games_with_it": 4, "offered": 4, "take_rate": 1}
    assert results["actions"] == {"step": step}
    assert results["rules"]["second_wind"]["mean"] == 1
    assert [entry["mean"] for entry in results["measures"]["total"]["seats"]] == [2, -1]
    assert [entry["mean"] for entry in results["measures"]["total"]["players"]] == [0.5, 0.5]


def test_random_play_at_tic_tac_toe_gives_the_known_odds():
    results = simulate(Plan(shipped("tic-tac-toe")), RunSettings(800))
    low, high = results["seats"][0]["interval"]
    assert low < 737 / 1260 < high
    assert results["draws"] / 800 == pytest.approx(8 / 63, abs=0.03)


def test_a_choice_that_a_rule_asks_for_is_counted_as_an_action(game_of):
    text = SEESAW.replace("do: say_so()", "do: {ask: me, choose: {bonus: 1 to 2}}")
    assert simulate(Plan(game_of(text)), RunSettings(2))["actions"]["bonus"]["mean"] == 1


def test_a_name_in_the_rules_is_never_taken_for_a_key_of_the_results(game_of):
    results = simulate(Plan(game_of(SEESAW.replace("line", "p"))), RunSettings(1001))
    assert results["endings"] == {"p": 1001}


def test_the_interval_of_a_count_stops_at_zero_but_that_of_a_measure_does_not(game_of):
    text = SEESAW.replace("steps == 2", "steps == 2 and random(1 to 9) == 1").replace("is: player.total", "is: -steps")
    results = simulate(Plan(game_of(text)), RunSettings(10))
    assert 0 < results["rules"]["second_wind"]["games_with_it"] < 3
    assert results["rules"]["second_wind"]["interval"][0] == 0
    assert simulate(Plan(game_of(text)), RunSettings(125))["measures"]["total"]["seats"][0]["interval"][1] < 0


def test_two_lucky_wins_do_not_make_a_starting_piece_stand_out(tmp_path):
    """Where 2 games in 100 are won, luck gives both to a piece that was held 20 times in one run out of 25."""
    simulator = Simulator(Plan(race(tmp_path, players=1)))
    relic = MoveElement("card", "relic")
    tally = Tally(
        games=100, side_wins=Counter({0: 2}), held=Counter({(relic, 0): 20}), held_and_won=Counter({relic: 2})
    )
    (piece,) = summarise(simulator, tally)["starting_pieces"]
    assert (piece["win_rate"], piece["expected_win_rate"], piece["stands_out"]) == (0.1, 0.02, False)


def test_a_strong_starting_piece_stands_out(tmp_path):
    pieces = simulate(Plan(race(tmp_path, edited(("worth: 6", "worth: 30")))), RunSettings(300))["starting_pieces"]
    assert (pieces[0]["name"], pieces[0]["stands_out"]) == ("relic", True)
    assert pieces[0]["win_rate"] > 0.65 > pieces[1]["win_rate"]


def test_errors_are_kept_apart_and_each_game_has_a_row(tmp_path):
    file = io.StringIO(newline="")
    results = simulate(Plan(race(tmp_path, FAILING)), RunSettings(100, csv=file))
    rows = list(csv.DictReader(io.StringIO(file.getvalue())))
    assert [row["game"] for row in rows] == [str(number) for number in range(1, 101)]
    assert 0 < results["errors"] == sum(row["outcome"] == "error" and bool(row["error"]) for row in rows)
    assert sum(seat["wins"] for seat in results["seats"]) + results["draws"] + results["errors"] == 100
    dashes = [int(row["action.dash"]) for row in rows if not row["error"]]
    assert results["actions"]["dash"]["mean"] == pytest.approx(sum(dashes) / len(dashes))


def test_a_cell_is_never_a_formula(tmp_path):
    file = io.StringIO(newline="")
    sweep([({"=name": "@SUM(1)\r\n", "n": -1}, Plan(race(tmp_path)))], RunSettings(1, csv=file))
    headings, row = csv.reader(io.StringIO(file.getvalue()))
    assert (headings[0], row[:2]) == ("'=name", ["'@SUM(1)  ", "-1"])


def test_no_two_columns_have_one_heading(tmp_path):
    file = io.StringIO(newline="")
    sweep([({"turns": 3, "fast": True}, Plan(race(tmp_path)))], RunSettings(1, csv=file))
    (row,) = csv.DictReader(io.StringIO(file.getvalue()))
    assert (row["vary.turns"], row["fast"], row["turns"]) == ("3", "true", "8")


def differences(results):
    return {entry["label"]: entry for entry in results["differences"]}


def test_a_comparison_pairs_games_by_seed(tmp_path):
    results = compare(Plan(race(tmp_path)), Plan(race(tmp_path, head_start=3)), RunSettings(200))
    found = differences(results)
    assert found["Measure `total`, seat 1"]["interval"] == pytest.approx([3, 3], abs=0.3)
    assert (found["Seat 1 wins"]["verdict"], found["Seat 2 wins"]["verdict"]) == ("higher", "lower")
    assert found["Turns"]["verdict"] == "same"
    wins = [results[key]["seats"][0]["win_rate"] for key in ("base", "changed")]
    assert found["Seat 1 wins"]["difference"] == pytest.approx(wins[1] - wins[0])


def test_a_comparison_says_when_games_are_too_few_and_when_nothing_changed(tmp_path):
    plan = Plan(race(tmp_path))
    few, many = compare(plan, plan, RunSettings(10)), compare(plan, plan, RunSettings(150))
    assert [one["kind"] for one in few["findings"]] == ["too_few_games"]
    assert few["findings"][0]["evidence"] == {"games_needed": 4000}
    assert [one["kind"] for one in many["findings"]] == ["no_difference"]


def test_a_figure_that_some_games_lack_is_compared_over_all_that_have_it(tmp_path):
    found = differences(compare(Plan(race(tmp_path)), Plan(race(tmp_path, head_start=3)), RunSettings(100)))[
        "Comebacks"
    ]
    assert found["difference"] == pytest.approx(found["changed"] - found["base"])


def test_unlike_rulesets_can_be_compared(tmp_path, game_of):
    found = differences(compare(Plan(race(tmp_path, players=3)), Plan(game_of(SEESAW)), RunSettings(30)))
    step = found["Action `step`, times a game"]
    assert (step["base"], step["changed"], step["verdict"]) == (0, 4, "higher")
    assert "Seat 3 wins" not in found
