"""An undo is a peek whenever someone would choose again knowing more, and is free otherwise."""

import pytest

from rulewright import RuleError
from rulewright.records import Match
from rulewright.records.peeking import peek_in

SAFES = """
turn_limit: 40
components:
  gem: {fields: {carats: number}, table: {opal: {carats: 1}, jade: {carats: 2}, ruby: {carats: 3}, onyx: {carats: 4}}}
zones:
  vault: {holds: gem, seen_by: nobody, starts_with: every gem}
  tray: {holds: gem}
counters:
  pin: {per: player, seen_by: holder, range: 0 to 19}
  memo: {per: player, seen_by: holder, range: 0 to 19}
  loot: {per: player}
  audit: {seen_by: nobody, range: 0 to 19}
phases:
  lock: {do: [shuffle vault, draw 1 from vault to tray]}
  choose_pins: {turns: {each: 1}, offer: set_pin}
  rob: {turns: forever, offer: [rest, try_pin, copy_pin, file_pin, weigh, admire, appraise, arm, crack, quiz, slip]}
actions:
  set_pin: {choose: {digits: 0 to 10}, secret: digits, do: me.pin = digits}
  rest: {}
  try_pin: {choose: {digits: 0 to 10}, do: {if: digits == opponent.pin, then: me.loot += 1}}
  copy_pin: {do: me.memo = opponent.pin}
  file_pin: {do: audit = opponent.pin}
  weigh: {do: {if: vault.top.carats > 2, then: me.loot += 1}}
  admire: {choose: {stone: tray}, do: {if: stone == opal or stone == jade, then: me.loot += 1}}
  appraise: {do: me.loot += count(every gem where it.carats > 2)}
  arm: {free: true, do: me.loot = 5}
  crack: {requires: {weak: me.loot == 5 and opponent.pin < 9}}
  quiz:
    do:
      - let answer = opponent.pin
      - {ask: me, choose: {tried: 0 to 10}}
      - {if: tried == answer, then: me.loot += 1}
  slip: {do: me.loot = 1 / (opponent.pin - 7)}
endings:
  jackpot: {when: max(players.pin) == 19, outcome: draw}
"""


@pytest.fixture
def match(game_of, tmp_path):
    match = Match.begin(game_of(SAFES), seed=1)
    match.save_to(tmp_path / "game", ["human", "random"])
    match.play("set_pin 3")
    match.play("set_pin 7")
    return match


@pytest.mark.parametrize("move", ["try_pin 7", "try_pin 8", "copy_pin", "weigh", "arm"])
def test_what_came_of_a_secret_is_a_peek_even_if_nothing_happened(match, move):
    match.play(move)
    assert "depended on a secret" in peek_in(match, 2, [1])


@pytest.mark.parametrize("action", ["rest", "file_pin", "admire", "appraise"])
def test_a_secret_that_is_read_to_no_visible_effect_costs_nothing(match, action):
    match.play(next(move for move in match.state.moves() if move.action == action))
    assert peek_in(match, 2, [1]) is None


def test_a_secret_that_waits_in_a_local_counts(match):
    match.play("quiz")
    match.play(match.state.moves()[5])
    assert "depended on a secret" in peek_in(match, 3, [1])


def test_so_does_a_number_that_was_picked_unseen(game_of):
    match = Match.begin(game_of(SAFES.replace("answer = opponent.pin", "answer = random(0 to 10)")), seed=1)
    for move in ("set_pin 3", "set_pin 7", "quiz"):
        match.play(move)
    match.play(match.state.moves()[5])
    assert "depended on a secret" in peek_in(match, 3, [1])


@pytest.mark.parametrize(
    ("total", "is_peek"), [("sum(players.pin + players.memo) + audit", False), ("audit + 5 * max(players.loot)", True)]
)
def test_an_ending_that_reads_secrets_tells_only_if_the_move_could_have_brought_it(game_of, total, is_peek):
    match = Match.begin(
        game_of(SAFES.replace("max(players.pin) == 19", f"{total} > 40").replace(" and opponent.pin < 9", "")), 1
    )
    for move in ("set_pin 3", "set_pin 7", "arm"):
        match.play(move)
    assert bool(peek_in(match, 2, [1])) == is_peek


def test_a_reply_is_a_peek_unless_it_could_only_have_looked_one_way(match):
    assert peek_in(match, 0, [1]) is None
    match.play("rest")
    match.play("rest")
    assert "Seat 2 has replied" in peek_in(match, 2, [1])


def test_a_reply_from_a_seat_that_knows_no_more_is_free(game_of):
    match = Match.begin(game_of(SAFES.replace("seen_by: holder, ", "")), seed=1)
    for move in ("set_pin 3", "set_pin 7", "try_pin 7", "rest"):
        match.play(move)
    assert peek_in(match, 2, [1]) is None


def test_a_reply_is_remembered_after_it_was_taken_back(match):
    match.play("rest")
    match.play("rest")
    assert peek_in(match, 3, [1, 2]) is None
    match.undo(3, peek=False)
    assert "reply has been seen" in peek_in(match, 2, [1, 2])


@pytest.mark.parametrize(("lesson", "reason"), [("slip", "has failed"), ("try_pin 9", "taken back as a peek")])
def test_a_lesson_outlasts_its_move_until_the_decision_is_made_again(match, lesson, reason):
    if lesson == "slip":
        with pytest.raises(RuleError):
            match.play(lesson)
    else:
        match.play(lesson)
        match.undo(2, peek=True)
    assert reason in peek_in(match, 0, [1])
    match.play("rest")
    assert peek_in(match, 2, [1]) is None
