"""Duel of Nobles and Dueling Nobles: what their scenarios can't show one position at a time."""

import re
from collections import Counter

import pytest

import rulewright
from rulewright.scenarios.suite import Suite
from support import ROOT, random_play, shipped

FULL_COURT = """
phase: duelling
active: 1
seat 1: {court: [KH], hand: [AS]}
seat 2: {court: [JS, QS, KS]}
JS.backers: [2C, 2D, 9C, 9D]
QS.backers: [2H, 2S, 9H]
KS.backers: [3C, 3D, 9S]
"""


def courts(view):
    """Each noble in play by its label, with the size of its court."""
    zones = [zone["pieces"] for zone in view["zones"] if zone["name"] == "court"]
    return {noble["label"]: noble | {"court": len(nobles)} for nobles in zones for noble in nobles}


def backers(noble):
    return noble.get("zones", {}).get("backers", [])


def full_power(noble, dice):
    """Worked out from the labels alone, with every card turned up."""
    title, suit = noble["label"]
    labels = [card["label"] for card in backers(noble)]
    cards = sum(1000 if label == "joker" else int(label[:-1]) + 2 * (label[-1] == suit) for label in labels)
    return dice + cards + (2 * (noble["court"] - 1) if title == "Q" else 0)


@pytest.mark.parametrize(("ruleset", "prefix", "rules"), [("duel-of-nobles", "DN", 32), ("dueling-nobles", "DU", 27)])
def test_every_rule_is_cited_by_a_scenario(ruleset, prefix, rules):
    cited = {rule for scenario in Suite(ruleset).scenarios for rule in scenario.covers}
    assert cited == {f"{prefix}-{number}" for number in range(1, rules + 1)}


def test_the_order_of_reveals_never_changes_who_wins_a_duel():
    duels = 0
    for seed in range(12):
        state = shipped("duel-of-nobles").start(seed=seed, log=True)
        expected = []
        for move in random_play(state, seed):
            if move.action == "attack":
                _, attacker, defender = str(move).split()
                sides = courts(state.view(state.seat))[attacker], courts(state.view(3 - state.seat))[defender]
                trial = state.copy()
                trial.play(move)
                rolls = [line for line in trial.log(1)[len(state.log(1)) :] if re.match("The dic?e show", line)]
                dice = [sum(map(int, re.findall(r"\d", line))) for line in rolls[:2]]
                attack, defence = map(full_power, sides, dice)
                expected.append(attacker if attack > defence else defender)
        assert [line[:2] for line in state.log(1) if "wins the duel" in line] == expected
        duels += len(expected)
    assert duels > 50


def test_guesses_at_full_nobles_keep_to_their_limits_and_to_what_was_spied(tmp_path):
    position = tmp_path / "full-court.yaml"
    position.write_text(FULL_COURT, encoding="utf-8")
    state = shipped("duel-of-nobles").start(seed=1, position=position)
    state.play("spy QS")
    guesses = set()
    for seed in range(20):
        nobles = courts(state.sample(1, seed=seed).view(2))
        roles = {label: Counter(card["fields"]["role"] for card in backers(nobles[label])) for label in ("JS", "KS")}
        assert roles == {"JS": {"servant": 2, "supporter": 2}, "KS": {"servant": 2, "supporter": 1}}
        assert [card["label"] for card in backers(nobles["QS"])] == ["2H", "2S", "9H"]
        guesses.add(tuple(card["label"] for card in backers(nobles["JS"])))
    assert len(guesses) > 15


@pytest.mark.parametrize("house_rules", [("three-courts", "fifth-ace"), ("fifth-ace", "three-courts")])
def test_three_courts_and_the_fifth_ace_stack_in_either_order(house_rules):
    game = rulewright.load("duel-of-nobles", house_rules=house_rules)
    assert (game.players, game.warnings) == (3, [])
    victims, winners = set(), set()
    for seed in range(40):
        state = game.start(seed=seed)
        victims |= {str(move) for move in random_play(state, seed) if move.action == "rob"}
        assert state.result.ending == "no_nobles"
        winners.add(tuple(state.result.winners))
    assert victims == {"rob seat1", "rob seat2", "rob seat3"}
    assert winners == {(1,), (2,), (3,)}


@pytest.mark.parametrize("house_rule", ["three-courts", "fifth-ace"])
def test_a_house_rule_that_adds_something_new_is_short(house_rule):
    path = ROOT / "rulesets" / "duel-of-nobles" / "house-rules" / house_rule / "rules.yaml"
    assert len(path.read_text(encoding="utf-8").splitlines()) <= 30
