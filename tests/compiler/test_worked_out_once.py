"""No part of a step is worked out twice, and nobody's turn matches nothing."""

import pytest

from rulewright.language.chance import Script
from rulewright.runtime.interface import play_witnessed
from support import play

LOTTERY = """
    components: {urn: {copies: 3}}
    zones: {shelf: {holds: urn, starts_with: every urn}}
    counters:
      gold: {per: player, start: it.number * 100}
      marks: {per: player, type: list of number, start: "[it.number]"}
      ashes: {per: urn, start: "position(it, every urn) * 100"}
    formulas: {anyone: random(players)}
    phases: {go: {turns: forever, offer: act}}
    actions: {act: {do: "STEP"}}
    endings: {never: {when: false, outcome: draw}}
"""


def counters(state, name):
    view = state.view(1)
    on_pieces = [piece["counters"][name] for piece in view["zones"][0]["pieces"] if name in piece["counters"]]
    return on_pieces or [counter["value"] for counter in view["counters"] if counter["name"] == name]


@pytest.mark.parametrize(
    ("step", "name", "possible"),
    [
        ("random(players).gold += 1", "gold", [[101, 200, 300], [100, 201, 300], [100, 200, 301]]),
        ("anyone.gold -= 1", "gold", [[99, 200, 300], [100, 199, 300], [100, 200, 299]]),
        ("next(roll_off(players)).gold += 1", "gold", [[101, 200, 300], [100, 201, 300], [100, 200, 301]]),
        ("(me if sum(roll(1)) > 3 else seat(3)).gold += 1", "gold", [[101, 200, 300], [100, 200, 301]]),
        ("random(shelf).ashes += 1", "ashes", [[101, 200, 300], [100, 201, 300], [100, 200, 301]]),
        ("anyone.marks += 9", "marks", [[[1, 9], [2], [3]], [[1], [2, 9], [3]], [[1], [2], [3, 9]]]),
        ("anyone.marks -= [1, 2, 3]", "marks", [[[], [2], [3]], [[1], [], [3]], [[1], [2], []]]),
    ],
)
def test_a_target_picked_by_chance_is_read_and_written_once(game_of, step, name, possible):
    game = game_of(LOTTERY.replace("STEP", step), players=3)
    found = [counters(play(game.start(seed), "act"), name) for seed in range(40)]
    assert sorted(map(repr, possible)) == sorted(set(map(repr, found)))


def test_the_target_is_picked_before_the_amount(game_of):
    state = game_of(LOTTERY.replace("STEP", "seat(sum(roll(1, 3))).gold += sum(roll(1))"), players=3).start(1)
    assert play_witnessed(state, "act", Script(dice=[2, 5])).dice == [2, 5]
    assert counters(state, "gold") == [100, 205, 300]


def test_chance_in_the_condition_of_a_waiting_rule_is_warned_of(game_of):
    rule = "    rules: {luck: {after: act, timing: when_settled, if: sum(roll(1)) == 6, do: me.gold += 1}}\n"
    game = game_of(LOTTERY.replace("STEP", "me.gold += 1") + rule)
    assert "chance-twice" in [warning.code for warning in game.warnings]
    at_once = game_of(LOTTERY.replace("STEP", "me.gold += 1") + rule.replace("timing: when_settled, ", ""))
    assert "chance-twice" not in [warning.code for warning in at_once.warnings]


CLAIMS = """
    boards: {field: {ring: 6}}
    counters: {farmer: {per: field, type: player or none}}
    formulas: {held_by: {takes: {who: player}, is: count(field where it.farmer == who)}}
    phases:
      claiming: {turns: {each: 1}, offer: claim}
      closing: {do: end harvest}
    actions: {claim: {choose: {spot: field where it.farmer == none}, do: spot.farmer = me}}
    endings:
      early: {when: "TEST", outcome: draw}
      harvest: {outcome: draw}
"""


@pytest.mark.parametrize(
    ("test", "ending"),
    [
        ("count(field where it.farmer == active) > 3", "harvest"),
        ("count(field where me == it.farmer) > 3", "harvest"),
        ("count(field where it.farmer == up_next) > 3", "harvest"),
        ("held_by(active) > 3", "harvest"),
        ("count(field where it.farmer != active) < 3", "harvest"),
        ("count(field.farmer without active) < 3", "harvest"),
        ("active in [field(5).farmer, field(6).farmer]", "harvest"),
        ("position(active, field.farmer) == 3", "harvest"),
        ("active == none", "early"),
        ("active == me and count(field where it.farmer == none) == 4 and active == none", "early"),
        ("held_by(none) == 4", "early"),
        ("held_by(active) == 1", "early"),
    ],
)
def test_nobodys_turn_matches_only_the_word_none(game_of, test, ending):
    state = game_of(CLAIMS.replace("TEST", test)).start(1)
    while not state.over:
        state.play(state.moves()[0])
    assert state.result.ending == ending
