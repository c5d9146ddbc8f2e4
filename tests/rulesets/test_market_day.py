"""Market Day's promise: a new card is a new row of its spreadsheet."""

import csv
import shutil

import pytest

import rulewright
from rulewright.scenarios.suite import Suite
from support import ROOT

GAME = ROOT / "rulesets" / "market-day"


def rows_of(folder):
    with (folder / "cards.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(GAME, tmp_path / "market-day", ignore=shutil.ignore_patterns("tests"))


def add_row(folder, **cells):
    rows = rows_of(folder)
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, list(rows[0] | cells))
        sheet.writeheader()
        sheet.writerows([*rows, {"copies": 2, "text": "A new card.", **cells}])


def problems_in(folder, scenario):
    (folder / "tests").mkdir()
    (folder / "tests" / "new.yaml").write_text(scenario, encoding="utf-8")
    suite = Suite(folder)
    [only] = suite.scenarios
    return [*suite.game.warnings, *suite.run(only).problems]


def labels_in(state, zone, seat=None):
    [found] = [one for one in state.view(1)["zones"] if (one["name"], one["of"]) == (zone, seat)]
    return [piece["label"] for piece in found["pieces"]]


def test_a_new_row_alone_comes_to_market(folder):
    add_row(folder, name="Fiddler", trade="music", cost=1, copies=500, on_play="win(1)")
    assert "Fiddler" in labels_in(rulewright.load(folder).start(seed=1), "market")


def test_a_new_starter_is_shared_out(folder):
    add_row(folder, name="Egg", trade="food", cost=0, copies=4, starter="yes", on_play="earn(1)")
    scenario = """
name: Eggs
steps:
  - expect: all(count(cards_of(player) where it.kind == Egg) == 2 for player in players)
"""
    assert problems_in(folder, scenario) == []


def test_a_new_row_alone_brings_its_price_its_effect_and_its_trade(folder):
    add_row(folder, name="Fiddler", trade="music", cost=3, ribbons=4, on_play="win(it.ribbons); earn(count(me.hand))")
    scenario = """
name: Fiddler
given:
  phase: fair
  market: [Baker, Fiddler]
  seat 1: {hand: [Fiddler, Turnip, Turnip]}
picks: [music]
steps:
  - play: play Fiddler
  - expect: me.ribbons == 4 and me.coins == 3
  - play: [done, buy Fiddler]
  - expect: {seat 1: {coins: 0, discards: [Fiddler]}}
"""
    assert problems_in(folder, scenario) == []


def test_a_new_row_alone_can_react_on_another_players_turn(folder):
    add_row(folder, name="Watchdog", trade="folk", cost=3, is_guard="yes", reaction="active.coins -= 1; earn(1)")
    scenario = """
name: Watchdog
given:
  phase: selling
  seat 1: {hand: [Pickpocket]}
  seat 2: {hand: [Watchdog], coins: 5}
steps:
  - play: [play Pickpocket, guard Watchdog]
  - expect: {seat 1: {coins: 1}, seat 2: {coins: 6}}
"""
    assert problems_in(folder, scenario) == []


def test_a_new_row_alone_can_ask_a_question(folder):
    add_row(folder, name="Beggar", trade="folk", cost=5, on_play="choose gift from market; deliver(gift)")
    scenario = """
name: Beggar
given:
  phase: selling
  market: [Baker, Prize_Pig]
  seat 1: {hand: [Beggar]}
steps:
  - play: [play Beggar, gift Prize_Pig]
  - expect: {seat 1: {discards: [Prize_Pig]}, market: [Baker]}
"""
    assert problems_in(folder, scenario) == []


def test_a_new_row_alone_can_have_abilities_and_need_a_target(folder):
    abilities = "after my buy: win(1)\naura: price(market) -= 1\naction: once per turn: earn(2)"
    add_row(folder, name="Barker", trade="folk", cost=5, abilities=abilities)
    add_row(folder, name="Encore", trade="folk", cost=5, on_play="target: my food; target.on_play()")
    scenario = """
name: Barker
given:
  phase: selling
  market: [Prize_Pig, Baker]
  seat 1: {hand: [Barker, Encore]}
steps:
  - refused: play Encore
    because: has_targets
  - play: [play Barker, use Barker, done, buy Baker]
  - expect: {seat 1: {coins: 0, ribbons: 1}}
"""
    assert problems_in(folder, scenario) == []


def test_a_slip_in_a_new_row_is_reported_on_that_row(folder):
    add_row(folder, name="Fiddler", trade="folk", cost=3, on_play="earm(2)")
    with pytest.raises(rulewright.RulesetError) as caught:
        rulewright.load(folder)
    [problem] = caught.value.problems
    assert (problem.file.endswith("cards.csv"), problem.line) == (True, len(rows_of(folder)) + 1)
    assert "earn" in problem.hint
