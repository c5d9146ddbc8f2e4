"""Seats at their own screens: answers given together in any order, undo by consent, notes and move times."""

import json
import random

import pytest

import rulewright
from rulewright.problems import IllegalMove
from rulewright.records import read_record
from rulewright.session import Session, StaleRevision
from rulewright.session.remote import NotAsked, RemotePlay
from rulewright.session.replay import Replay
from support import as_sent, shipped

BIDS = """
counters:
  bid: {per: player}
phases:
  round:
    repeat: {times: 2}
    do: [{ask: players, together: true, offer: OFFER}]
  finish: {do: end done}
actions:
  offer_up_to:
    takes: {most: number}
    choose: {amount: 1 to most}
    do: me.bid += amount
endings:
  done: {highest: player.bid}
"""


@pytest.fixture
def begin(tmp_path):
    def begin(game, seats=None):
        session = Session.begin(game, seats or ["human"] * game.players, seed=3)
        session.save(tmp_path / f"{len(list(tmp_path.glob('*.jsonl')))}.jsonl")
        return RemotePlay(session)

    return begin


def resumed(play):
    record = read_record(play.session.path)
    return RemotePlay(Session.resume(record), record)


def made(play):
    return [(step.seat, step.text) for step in play.session.match.steps]


def test_all_who_choose_together_answer_the_same_revision_in_any_order(begin, game_of):
    play = begin(game_of(BIDS.replace("OFFER", "offer_up_to(3)"), players=3))
    assert play.thinking == [1, 2, 3]
    play.play(3, "offer_up_to 3", 0)
    assert (play.thinking, play.revision, made(play)) == ([1, 2], 1, [])
    with pytest.raises(NotAsked):
        play.play(3, "offer_up_to 3", 0)
    play.play(1, "offer_up_to 1", 0)
    play.play(2, "offer_up_to 2", 0)
    assert made(play) == [(1, "offer_up_to 1"), (2, "offer_up_to 2"), (3, "offer_up_to 3")]
    assert play.thinking == [1, 2, 3]
    with pytest.raises(StaleRevision):
        play.play(2, "offer_up_to 2", 0)


def test_seats_whose_offer_is_rolled_for_them_wait_for_their_turn(begin, game_of):
    assert begin(game_of(BIDS.replace("OFFER", "offer_up_to(sum(roll(1)))"), players=3)).thinking == [1]


@pytest.mark.parametrize(("ruleset", "options"), [("goofspiel", {}), ("hearts", {"passing": "left"})])
def test_a_seat_that_answers_early_has_the_moves_and_view_that_it_would_have_had(begin, ruleset, options):
    play, chooser, compared = begin(rulewright.load(ruleset, options=options)), random.Random(1), 0
    while play.thinking and play.revision < 60:
        first, *later = play.thinking
        early = [play.state_json(seat) for seat in later[:1]]
        play.play(first, chooser.choice(play.state_json(first)["moves"]), play.revision)
        for before in early:
            now = play.state_json(later[0])
            assert (before["moves"], before["view"]) == (now["moves"], now["view"])
            compared += 1
    assert compared


def test_an_early_answer_is_a_secret(begin):
    sent = []
    for bid in ("bid 1", "bid 13"):
        play = begin(shipped("goofspiel"))
        play.play(2, bid, 0)
        sent.append(json.dumps([[as_sent(play.scene_json(seat)), play.state_json(seat)] for seat in (1, None)]))
        assert play.scene_json(2)["chosen"] == bid
    assert sent[0] == sent[1]


def test_an_early_answer_outlives_a_kill_and_can_be_withdrawn(begin):
    play = begin(shipped("goofspiel"))
    play.play(2, "bid 5", 0)
    play.ask_to_undo(2, 1)
    with pytest.raises(StaleRevision):
        play.play(2, "bid 5", 0)
    play.play(2, "bid 6", 2)
    play = resumed(play)
    assert (play.thinking, play.revision) == ([1], 3)
    play.play(1, "bid 7", 3)
    assert made(play) == [(1, "bid 7"), (2, "bid 6")]
    assert resumed(play).thinking == [1, 2]


def test_an_early_answer_whose_turn_came_just_before_a_kill_is_made_on_resuming(begin):
    play = begin(shipped("goofspiel"))
    play.play(2, "bid 5", 0)
    play.session.play(1, 0, 0)
    play = resumed(play)
    play.make_early_answers()
    assert made(play) == [(1, "bid 1"), (2, "bid 5")]


def test_an_undo_needs_every_other_person_and_goes_back_to_the_askers_move(begin):
    play = begin(shipped("tic-tac-toe"))
    with pytest.raises(IllegalMove, match="no move of yours"):
        play.ask_to_undo(1, 0)
    play.play(1, "mark a1", 0)
    play.play(2, "mark b2", 1)
    play.ask_to_undo(1, 2)
    play.answer_undo(1, agrees=True)
    assert len(made(play)) == 2
    play.answer_undo(2, agrees=False)
    assert (play.undo_request, len(made(play))) == (None, 2)
    play.ask_to_undo(1, 2)
    play.answer_undo(2, agrees=True)
    assert (made(play), play.thinking) == ([], [1])
    with pytest.raises(StaleRevision):
        play.play(1, "mark a1", 0)


def test_a_move_ends_a_request_and_bots_always_agree(begin):
    play = begin(shipped("tic-tac-toe"))
    play.play(1, "mark a1", 0)
    play.ask_to_undo(1, 1)
    play.play(2, "mark b2", 1)
    assert play.undo_request is None
    play = begin(shipped("tic-tac-toe"), ["human", "random"])
    play.play(1, "mark a1", 0)
    play.ask_to_undo(1, 1)
    assert made(play) == []


def test_notes_and_times_go_into_the_record_and_a_seats_replay_has_only_its_own_notes(begin, monkeypatch):
    clock = iter([10.0, 12.5, 13.0])
    monkeypatch.setattr("rulewright.session.remote.time.monotonic", lambda: next(clock, 13.0))
    play = begin(shipped("tic-tac-toe"))
    play.play(1, "mark a1", 0)
    play.add_note(2, "Why\nthere?")
    play.add_note(1, "", rating=4)
    record = read_record(play.session.path)
    assert [step.seconds for step in record.steps] == [2.5]
    assert list(Replay(record).notes()) == [
        "Seat 2, after move 1: Why there?",
        "Seat 1, gave the game 4 of 5: no comment",
    ]
    assert list(Replay(record, seat=2).notes()) == ["Seat 2, after move 1: Why there?"]
    assert resumed(play).notes == play.notes


def test_the_reason_for_touching_what_cannot_be_chosen_is_the_designers_own(begin):
    play = begin(shipped("hearts"))
    (seat,) = play.thinking
    (hand,) = (zone for zone in play.state_json(seat)["view"]["zones"] if (zone["name"], zone["of"]) == ("hand", seat))
    card = hand["pieces"][-1]["label"]
    assert play.why_not(seat, ["play nothing", f"play {card}"]) == "The two of clubs leads the first trick."
    assert play.why_not(seat, ["play nothing"]) is None


def test_a_programs_log_follows_moves_and_undos(begin):
    play = begin(shipped("tic-tac-toe"), ["human", "random"])
    for cells in (["a1", "b1", "a2"], ["c3", "c2"], ["a3"]):
        for cell in cells:
            play.play(play.thinking[0], f"mark {cell}", play.revision)
        assert play.state_json(1)["log"] == [event["text"] for event in play.session.events_json(1)["events"]]
        play.ask_to_undo(1, play.revision)


def test_the_reasons_of_barred_actions_are_given_only_to_the_seat_that_is_asked(begin):
    play = begin(shipped("leduc-poker"))
    (seat,) = play.thinking
    barred = play.barred_json(seat)
    assert [one["action"] for one in barred] == play.scene_json(seat)["decision"]["barred"] != []
    assert all(one["reason"] for one in barred)
    with pytest.raises(NotAsked):
        play.barred_json(3 - seat)
