"""Playouts notice a turn that goes to the wrong player, and an answer that another has spoilt."""

import itertools
from collections import Counter

import pytest

from rulewright.checking.playouts import Playouts
from rulewright.checking.validation import validate
from support import random_play, write_ruleset

ROUND = """
counters: {calls: {start: 0}}
phases:
  rounds: {repeat: {times: 2}}
  round: {in: rounds, turns: {each: EACH}, offer: call}
  between: {in: rounds, do: BETWEEN}
  last: {do: end over}
actions:
  call: {do: [calls += 1, {if: calls == WHEN, then: [STEP]}]}
endings: {over: {outcome: draw}}
"""
REVERSE = "turn_order = reversed(turn_order)"


def played(folder, text, players, games=3, **holes):
    for hole, filling in holes.items():
        text = text.replace(hole.upper(), str(filling))
    validation = validate(write_ruleset(folder, text, players))
    validation.play(games)
    return validation


def a_round(folder, step, when=2, each=1, players=4, between="calls += 0"):
    return played(folder, ROUND, players, 1, step=step, when=when, each=each, between=between)


@pytest.mark.parametrize("step", [REVERSE, "turn_order -= seat(3)", "'turn_order = [seat(2), seat(1)]'"])
def test_a_change_of_order_that_gives_a_turn_too_many(tmp_path, step):
    (warning,) = a_round(tmp_path, step).problems
    assert (warning.code, warning.severity, warning.span.text) == ("uneven-turns", "warning", step.strip("'"))
    assert "Seat 1 has a turn too many in `round`" in warning.message


@pytest.mark.parametrize(
    "settings",
    [
        {"step": REVERSE, "players": 2, "when": 1},
        {"step": REVERSE, "when": 4},
        {"step": "calls += 0", "between": REVERSE},
        {"step": "up_next = me", "between": REVERSE},
        {"step": "turn_order -= me", "between": "turn_order = seats"},
        {"step": f"{REVERSE}, up_next = me", "each": 2, "when": 4},
    ],
)
def test_a_change_of_order_that_leaves_everyone_their_turns(tmp_path, settings):
    assert a_round(tmp_path, **settings).problems == []


def test_turns_are_warned_of_exactly_when_they_come_out_uneven(tmp_path):
    outcomes = set()
    for players, each, when in itertools.product((3, 4), (1, 2), (1, 2, 3)):
        validation = a_round(tmp_path, REVERSE, when, each, players)
        state = validation.tables[0].start(1)
        turns = Counter(state.seat for _ in random_play(state, most=players * each))
        assert bool(validation.problems) == (set(turns.values()) != {each})
        outcomes.add(bool(validation.problems))
    assert outcomes == {True, False}


FEAST = """
components: {dish: {table: {pie: {copies: 2}, soup: {}, stew: {}}}}
zones:
  buffet: {holds: dish, starts_with: every dish}
  plate: {holds: dish, per: player}
counters: {chairs: {start: 1}, wish: {per: player, type: dish or none}, cheers: {start: 0}}
phases:
  meal: {do: [{ask: players, together: true, offer: OFFER}, end over]}
effects:
  fetch: {takes: {wanted: dish}, do: {if: wanted in buffet, then: move wanted to me.plate}}
actions:
  take: {ACTION}
  cheer: {do: cheers += 1}
endings: {over: {outcome: draw}}
"""
SERVE = "move one to me.plate"
SIT = "requires: {room: chairs > 0}, do: "


def a_feast(folder, action, offer="take"):
    validation = played(folder, FEAST, 2, 12, action=action, offer=offer)
    return validation, [(one.problem.code, one.problem.span.text) for one in validation.findings]


@pytest.mark.parametrize(
    ("action", "offer", "marked"),
    [
        (f"choose: {{one: buffet}}, do: {SERVE}", "take", "one"),
        (f"choose: {{one: 2 of buffet}}, do: {SERVE}", "[take, cheer]", "one"),
        (f"choose: {{one: buffet}}, do: [{SERVE}, {{if: empty(buffet), then: chairs = 0}}]", "take", "one"),
        (f"choose: {{one: buffet}}, do: [{{ask: opponent, offer: cheer}}, {SERVE}]", "take", "one"),
        (f"takes: {{one: dish}}, do: {SERVE}", "take(buffet.top)", "buffet.top"),
        (f"{SIT}chairs -= 1", "take", "room"),
        ("do: opponent.out = true", "take", "ask"),
    ],
)
def test_an_answer_that_an_earlier_one_spoilt(tmp_path, action, offer, marked):
    validation, found = a_feast(tmp_path, action, offer)
    assert found == [("stale-answer", marked)]
    (finding,) = validation.findings
    again = Playouts(validation.tables[0]).run(finding.games, finding.seed)
    assert [one.problem for one in again.findings] == [finding.problem]


@pytest.mark.parametrize(
    "action",
    [
        "choose: {one: buffet}, do: me.wish = one",
        f"choose: {{one: buffet}}, do: {{if: one in buffet, then: {SERVE}}}",
        f"choose: {{one: buffet}}, do: [let gone = one.holder != none, {{if: not gone, then: {SERVE}}}]",
        "choose: {one: buffet}, do: fetch(one)",
        "choose: {two: 2 of buffet}, do: [shuffle buffet, cheers += count(two)]",
        f"{SIT}{{if: chairs > 0, then: chairs -= 1}}",
        f"{SIT}chairs += 1",
    ],
)
def test_answers_that_leave_each_other_alone_or_test_again(tmp_path, action):
    assert a_feast(tmp_path, action)[1] == []


@pytest.mark.parametrize("among", ["buffet", "2 of buffet"])
def test_two_answers_that_take_the_same_one_of_identical_pieces(tmp_path, among):
    pies = FEAST.replace("copies: 2}, soup: {}, stew: {}", "copies: 4}")
    (finding,) = played(tmp_path, pies, 2, 1, action=f"choose: {{one: {among}}}, do: {SERVE}", offer="take").findings
    assert finding.problem.code == "stale-answer" and "an identical piece was left" in finding.problem.message


def test_answers_that_choose_a_kind_each_get_a_piece(tmp_path):
    kinds = FEAST.replace("table: {pie", "fields: {kind: name}, table: {pie")
    steps = "[let left = buffet where it.kind == sort, {if: some(left), then: move first(left) to me.plate}]"
    action = f"choose: {{sort: distinct(buffet.kind)}}, do: {steps}"
    validation = played(tmp_path, kinds, 2, 12, action=action, offer="take")
    assert (validation.games, validation.findings) == (12, [])
