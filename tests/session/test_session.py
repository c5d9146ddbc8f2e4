"""A session as a front end drives it: by seats, ids of moves and revisions."""

import errno
import os
import pickle
import subprocess
import sys

import pytest
from records.dice_and_cards import RULES

import rulewright
from rulewright import IllegalMove, RuleError
from rulewright.records import NotSaved, read_record
from rulewright.session import Peek, Session, StaleRevision
from rulewright.session.debugger import Debugger, RulesSource
from support import write_ruleset

PEOPLE = ["human", "human"]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return rulewright.load(write_ruleset(tmp_path_factory.mktemp("rules"), RULES))


@pytest.fixture
def session(game, tmp_path):
    session = Session.begin(game, PEOPLE, seed=1)
    session.save(tmp_path / "game")
    return session


def play(session, *texts):
    for text in texts:
        scene = session.scene_json(session.state.seat)
        (move,) = (move["id"] for move in scene["decision"]["moves"] if move["text"] == text)
        session.play(scene["seat"], move, scene["revision"])


def saved(session):
    return [step.text for step in read_record(session.path).steps]


def test_a_move_that_is_sent_twice_is_made_once(session):
    session.play(1, 0, 0)
    session.play(2, 0, 1)
    with pytest.raises(StaleRevision):
        session.play(1, 0, 0)
    assert saved(session) == ["take 1", "take 1"]


def test_an_undo_makes_a_new_revision_and_is_itself_made_once(session):
    play(session, "take 1", "take 2")
    assert session.undo(2).step.text == "take 2"
    for stale in (lambda: session.undo(2), lambda: session.play(2, 0, 1), lambda: session.play(2, 0, 2)):
        with pytest.raises(StaleRevision):
            stale()
    assert session.revision == 3 and saved(session) == ["take 1"]


@pytest.mark.parametrize(("seat", "move"), [(2, 0), (None, 0), (3, 0), (1, -1), (1, 7), (1, "0"), (1, True), (1, None)])
def test_only_the_seat_that_is_asked_may_move_and_only_by_an_id_that_it_was_given(session, seat, move):
    assert len(session.scene_json(1)["decision"]["moves"]) == 7
    with pytest.raises(IllegalMove):
        session.play(seat, move, 0)
    assert session.revision == 0 and saved(session) == []


@pytest.mark.parametrize("seat", [0, -1, 3, 4, "1"])
def test_no_number_but_a_seats_gets_a_view(session, seat):
    for read in (session.scene_json, session.events_json):
        with pytest.raises(ValueError, match="no seat"):
            read(seat)


def test_a_peek_must_be_asked_for_and_is_noted(session):
    play(session, "gamble")
    with pytest.raises(Peek, match="dice have been rolled"):
        session.undo(1)
    assert session.undo(1, may_peek=True).is_peek and read_record(session.path).peeks == 1


def test_a_move_that_cannot_be_saved_is_not_made(session, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = session.scene_json(1)
    with monkeypatch.context() as patch, pytest.raises(NotSaved):
        patch.setattr(os, "fsync", full)
        play(session, "take 1")
    assert session.scene_json(1) == before and saved(session) == []


def test_a_resumed_session_is_at_the_same_revision_after_every_kind_of_change(tmp_path):
    source = RulesSource(str(write_ruleset(tmp_path, RULES.replace("+= amount", "+= 6 / (3 - amount)"))))
    session = Session.begin(source.load(), PEOPLE, 1, debugger=Debugger(source))
    session.save(tmp_path / "game")
    play(session, "take 1", "gamble")
    session.undo(session.revision, may_peek=True)
    session.reload()
    session.match.do("me.points = 5")
    with pytest.raises(RuleError):
        play(session, "take 3")
    resumed = Session.resume(read_record(session.path))
    assert resumed.revision == session.revision == 5
    assert resumed.scene_json(2) == session.scene_json(2) and resumed.events_json(2) == session.events_json(2)


def test_a_bot_can_think_elsewhere_and_its_late_answer_is_refused(game):
    session = Session.begin(game, ["human", "random"], seed=1)
    with pytest.raises(IllegalMove, match="not a bot's"):
        session.play_bot()
    play(session, "take 1")
    turn = session.bot_turn()
    move = pickle.loads(pickle.dumps(turn)).choose()
    assert session.is_bots_move and move == turn.choose()
    session.undo(session.revision)
    play(session, "take 2")
    with pytest.raises(StaleRevision):
        session.play(turn.seat, move, turn.revision)


def test_bots_play_to_a_result_and_then_nobody_moves(game):
    session = Session.begin(game, ["random", "greedy"], seed=1)
    while session.is_bots_move:
        session.play_bot()
    scene = session.scene_json(None)
    assert scene["asked"] is None and scene["result"]["scores"] == list(session.state.result.scores.values())
    for late in (session.bot_turn, lambda: session.play(None, 0, session.revision)):
        with pytest.raises(IllegalMove, match="over"):
            late()


def test_a_log_that_is_brought_up_to_date_from_any_revision_is_the_whole_log(session):
    logs = {0: session.events_json(1)["events"]}
    for change in ("take 1", "gamble", None, None, "take 2", "steal", None, "take 3"):
        if change:
            play(session, change)
        else:
            session.undo(session.revision, may_peek=True)
        whole = logs[session.revision] = session.events_json(1)["events"]
        for source in (session, Session.resume(read_record(session.path))):
            for revision, log in logs.items():
                news = source.events_json(1, since=revision)
                assert [event for event in log if event["at"] < news["from"]] + news["events"] == whole
            assert source.events_json(1, since=session.revision)["events"] == []
    move = {"kind": "move", "text": "Seat 2 takes 3.", "at": 2, "seat": 2}
    assert session.events_json(1, since=session.revision - 1)["events"][0] == move


def test_a_fault_in_a_seats_scene_keeps_its_values(game_of):
    asking = "do: [let worth = deck.top.value + 4200, {offer: take, text: 'Share ${worth / me.points}.'}]"
    session = Session.begin(game_of(RULES.replace("offer: [take, gamble, show, steal]", asking)), PEOPLE, 1)
    with pytest.raises(RuleError) as whole:
        session.state.view(1)
    with pytest.raises(RuleError) as shown:
        session.scene_json(1)
    assert whole.value.values and not shown.value.values


def test_it_needs_nothing_of_a_terminal():
    code = (
        "import importlib, pkgutil, sys, rulewright.session as package\n"
        "for module in pkgutil.iter_modules(package.__path__, 'rulewright.session.'):\n"
        "    importlib.import_module(module.name)\n"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split())
    assert "rulewright.session.replay" in loaded and not loaded & {"rich", "textual", "typer", "rulewright_cli"}
