"""Planted faults must be found, and a fair game must come out clean."""

import pytest
from lab.planted import FAILING, RACE, edited, race, with_action

from rulewright.lab import Plan, RunSettings, simulate

PLANTED = {
    "seat_advantage": (edited(("default: 0", "default: 3")), "Seat 1 is favoured"),
    "unused_choice": (edited(("cost: relic_cost", "cost: 99")), "the card `relic`"),
    "unused_action": (with_action("{requires: {rich: me.total > 99}, do: gain(1)}"), "It was never legal"),
    "unused_ending": (
        RACE.replace("endings:\n", "endings:\n  rout: {when: count(spent) > 8, outcome: draw}\n"),
        "`rout`",
    ),
    "stalls": (
        edited(("{each: 4}", "{each: random(4 to 6)}"), ("options:", "turn_limit: 10\noptions:")),
        "reached the limit",
    ),
    "rule_error": (FAILING, "rules.yaml:"),
}


def found(game, games=200, **plan):
    return {one["kind"]: one["message"] for one in simulate(Plan(game, **plan), RunSettings(games))["findings"]}


@pytest.mark.parametrize("kind", PLANTED)
def test_a_planted_fault_is_found(tmp_path, kind):
    text, words = PLANTED[kind]
    findings = found(race(tmp_path, text))
    assert words in findings[kind]
    assert list(findings) == [kind]


def test_wins_at_once_are_found(tmp_path):
    text = with_action("{do: end coup}").replace("endings:\n", "endings:\n  coup: {winners: me}\n")
    assert "within 4 turns" in found(race(tmp_path, text))["quick_wins"]


def test_an_action_that_bots_always_take_is_found_but_not_by_random_play(tmp_path):
    game = race(tmp_path, with_action("{do: gain(20)}").replace("each: 4", "each: 2"))
    assert "The action `extra` is always taken" in found(game, 100, seats=["greedy"])["always_taken"]
    assert "always_taken" not in found(game, 100)


def test_a_seat_that_is_behind_is_found_among_three(tmp_path):
    findings = found(race(tmp_path, players=3, head_start=-5))
    assert findings["seat_disadvantage"].startswith("Seat 1 is at a disadvantage")


def test_a_team_is_one_side(tmp_path):
    text = edited(("options:", "teams: [red, blue]\noptions:"), ("player.total}", "sum(player.team.members.total)}"))
    assert found(race(tmp_path, text, players=4)) == {}
    findings = found(race(tmp_path, text, players=4, head_start=5))
    assert findings["seat_advantage"].startswith("The team in seats 1 and 3 is favoured")


def test_players_are_not_tested_where_rotation_changes_their_partners(tmp_path):
    game = race(tmp_path, edited(("options:", "teams: [red, blue]\noptions:")), players=3)
    notes = simulate(Plan(game, ["greedy", "random", "random"], rotate=True), RunSettings(3))["notes"]
    assert notes[0].startswith("The teams differ in size")


@pytest.mark.parametrize("players", [2, 3])
def test_a_fair_game_comes_out_clean(tmp_path, players):
    game = race(tmp_path, players=players)
    assert [found(game, 200, seed=seed) for seed in range(3)] == [{}] * 3


def test_a_few_games_prove_nothing_and_say_so(tmp_path):
    results = simulate(Plan(race(tmp_path, relic_cost=999, head_start=99)), RunSettings(6))
    assert results["seats"][0]["wins"] == 6
    assert results["findings"] == []
    assert results["notes"] == ["No move chose the card `relic`, but 6 games are too few to call that rare."]


def test_skill_is_not_taken_for_a_good_seat(tmp_path):
    game = race(tmp_path, with_action("{do: gain(-5)}"))
    assert "seat_advantage" not in found(game, 60, seats=["greedy", "random"])
    rotated = found(game, 60, seats=["greedy", "random"], rotate=True)
    assert list(rotated) == ["player_advantage"]
    assert "`greedy` does better" in rotated["player_advantage"]
