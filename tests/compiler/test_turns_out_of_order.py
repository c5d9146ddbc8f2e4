"""Extra turns, turns aside, and counters that last until their holder's next turn."""

import pytest

import rulewright
from support import play, said, write_ruleset

OWING = """
counters: {owed: {type: list of player}}
phases:
  main: {turns: TURNS, offer: [wait, give, reverse]}
  last: {do: end done}
actions:
  wait: {}
  give: {choose: {to_whom: 1 to 2 of players}, do: owed += to_whom}
  reverse: {do: turn_order = reversed(turn_order)}
endings: {done: {outcome: draw}}
"""


def load(tmp_path, text, players=3):
    return rulewright.load(write_ruleset(tmp_path, text, players))


def seats_asked(state, most=7):
    asked = []
    while not state.over and len(asked) < most:
        asked.append(state.seat)
        state.play("wait")
    return asked


@pytest.mark.parametrize(
    ("turns", "moves", "asked"),
    [
        ("", ["give seat3"], [3, 2, 3, 1, 2, 3, 1]),
        ("", ["give seat1 seat3"], [1, 3, 2, 3, 1, 2, 3]),
        ("", ["give seat3", "give seat1"], [1, 2, 3, 1, 2, 3, 1]),
        ("each: 1", ["give seat3"], [3, 2, 3]),
        ("each: 1", ["wait", "wait", "give seat2"], [2]),
        ("each: 1, skip: me == seat(3)", ["give seat3"], [2]),
        ("", ["give seat3", "reverse"], [2, 1, 3, 2, 1, 3, 2]),
    ],
)
def test_play_goes_back_after_an_extra_turn(tmp_path, turns, moves, asked):
    game = load(tmp_path, OWING.replace("TURNS", f"{{extra: owed, {turns}}}"))
    assert seats_asked(play(game.start(), *moves)) == asked


@pytest.mark.parametrize(("extra", "told"), [("players", "needs a public counter"), ("me", "a list of players")])
def test_extra_turns_need_a_counter(tmp_path, extra, told):
    with pytest.raises(rulewright.RulesetError, match=told):
        load(tmp_path, OWING.replace("TURNS", f"{{extra: {extra}}}"))


NESTED = """
counters:
  actions_left: {start: 2, resets: turn}
  shield: {per: player, resets: holders_next_turn}
phases:
  main: {turns: forever, do: [actions_left -= 1, me.shield += 1]}
  replies: {in: main, turns: {order: opponents, each: 1, aside: ASIDE}, offer: wait}
  after_replies: {in: main, do: {say: "${actions_left} ${seats.shield}"}}
actions: {wait: {}}
rules: {greet: {before: turn, do: {say: hello}}}
endings: {never: {when: actions_left > 9, outcome: draw}}
"""


@pytest.mark.parametrize(
    ("aside", "lines"),
    [
        ("true", "hello/1 1, 0/hello/1 1, 1/hello/1 1, 1/hello"),
        ("false", "hello/hello/2 1, 0/hello/hello/2 0, 1/hello/hello/2 1, 0/hello/hello"),
    ],
)
def test_a_turn_aside_leaves_the_outer_turn_alone(tmp_path, aside, lines):
    state = load(tmp_path, NESTED.replace("ASIDE", aside), players=2).start(log=True)
    assert "/".join(said(play(state, "wait", "wait", "wait"))) == lines


HELD = """
teams: [north, south]
components: {token: {per: player}}
zones:
  field: {holds: token, per: player, starts_with: every token}
  middle: {holds: token}
counters:
  worn: {per: token, resets: holders_next_turn, seen_by: everyone}
  spent: {per: team, resets: holders_next_turn}
phases:
  set_up:
    do:
      - move token_1 to seat(3).field
      - move token_2 to middle
  main:
    turns: forever
    do:
      - say: ${every token.worn} / ${every team.spent}
      - {for: one in every token, do: one.worn += 1}
      - {for: one in every team, do: one.spent += 1}
    offer: wait
actions: {wait: {}}
endings: {never: {when: count(middle) > 9, outcome: draw}}
"""


def test_a_piece_goes_by_its_holder_or_else_its_owner_and_a_team_by_any_member(tmp_path):
    state = play(load(tmp_path, HELD).start(log=True), "wait", "wait")
    assert said(state) == ["0, 0, 0 / 0, 0", "1, 0, 1 / 1, 0", "0, 1, 0 / 0, 1"]


def test_a_counter_of_nobodys_cannot_wait_for_its_holder(tmp_path):
    with pytest.raises(rulewright.RulesetError, match="needs a holder"):
        load(tmp_path, HELD.replace("per: team, ", ""))
