"""What people do at a table through their pages' connections, and how tables outlive the server and follow edits."""

import json
import os
import threading
import time
from pathlib import Path

import pytest
from decks.duel import write_duel
from typer.testing import CliRunner
from web.serving import PATIENCE, Command, Line, ThreadServer, call, choice_of, fetch, move, state

import rulewright
from rulewright.records import read_record
from rulewright.session.debugger import RulesSource
from rulewright_cli.app import app
from rulewright_cli.web import limits
from rulewright_cli.web.loading import load_rules
from rulewright_cli.web.room import OpenPage
from support import shipped, write_ruleset

RACE = """
counters: {score: {per: player}}
phases: {main: {turns: forever, offer: [step, blunder]}}
actions:
  step: {do: me.score += 1}
  blunder: {do: me.score = 1 / (me.score - me.score)}
endings: {home: {when: max(players.score) >= 9, highest: player.score}}
"""


def soon(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_two_tabs_on_one_seat_both_work(server):
    table = server.open(shipped("tic-tac-toe"))
    with Line(table.urls[1]) as one, Line(table.urls[1]) as two:
        one.ask("move", move="mark a1", revision=0)
        assert two.hear("table")["scene"] == one.table["scene"]
        assert "moved on" in two.ask("move", "refused", move="mark b1", revision=0)["reason"]
        move(table.urls[2], "mark c3")
        two.hear("table")
        assert two.ask("move", move="mark b1", revision=2)["steps"] == 3


def test_bots_move_and_give_hints_from_other_processes(server):
    table = server.open(shipped("tic-tac-toe"), ["easy", "human"])
    with Line(table.urls[2]) as line:
        moves = soon(lambda: state(table.urls[2])["moves"])
        assert line.ask("hint", "hint")["move"] in moves
    assert server.rooms.bots._pool._processes


def test_a_fault_stops_one_move_and_tells_the_host_where(server, tmp_path):
    table = server.open(rulewright.load(write_ruleset(tmp_path, RACE)))
    reason = move(table.urls[1], "blunder", 500)["reason"]
    assert "A rule failed" in reason and "rules.yaml" not in reason
    (listed,) = (one for one in call(f"{server.url}/tables")["tables"] if one["watch"] == table.watch)
    assert "rules.yaml" in listed["news"] and "replay" in listed["news"]
    assert move(table.urls[1], "step")["revision"] == 1


@pytest.mark.parametrize("is_working", [False, True])
def test_a_table_that_is_stuck_holds_up_no_other(server, is_working):
    def wait():
        deadline = time.monotonic() + PATIENCE
        while is_working and not release.is_set() and time.monotonic() < deadline:
            pass
        release.wait(PATIENCE)

    slow, other, release = server.open(shipped("tic-tac-toe")), server.open(shipped("tic-tac-toe")), threading.Event()
    stuck = threading.Thread(target=server.wait_for, args=[slow.room.change(wait)])
    stuck.start()
    soon(slow.room._lock.locked)
    assert move(other.urls[1], "mark a1")["revision"] == 1 and stuck.is_alive()
    release.set()
    stuck.join()


def test_a_page_that_stops_reading_is_dropped_and_play_goes_on(server, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_UPDATES", 4)
    table, deaf = server.open(shipped("tic-tac-toe")), OpenPage(None)
    server.wait_for(table.room.join(deaf))
    for seat, cell in ((1, "a1"), (2, "b1"), (1, "c1")):
        move(table.urls[seat], f"mark {cell}")
    assert deaf.dropped.is_set()


def test_notes_ratings_and_times_go_into_the_record(server):
    table = server.open(shipped("tic-tac-toe"))
    with Line(table.urls[1]) as line, Line(table.urls[2]) as other:
        line.ask("move", move="mark a1", revision=0)
        line.ask("note", text="Too easy", rating=2)
        for wrong in ({"text": " "}, {"text": "", "rating": 6}, {"text": "x" * (limits.NOTE_LENGTH + 1)}):
            line.ask("note", "refused", **wrong)
        line.ask("name", name=" Ada\x1b\n L. ")
        assert "\x1b" not in other.hear("table", lambda table: table["names"][0])["names"][0]
    assert not any("Too easy" in frame for frame in other.frames)
    record = read_record(Path(table.served.entry.record))
    assert [(note.seat, note.at, note.text, note.rating) for note in record.notes] == [(1, 1, "Too easy", 2)]
    assert record.steps[0].seconds is not None


def test_an_onlooker_can_only_look(server):
    with Line(server.open(shipped("hearts")).watch) as line:
        assert '"label"' not in line.frames[-1]
        for request in ("move", "hint", "undo", "note", "name", "why", "deck", "rematch", None):
            line.ask(request, "refused", move="play 2C", revision=0, text="a", name="a", begun=[], list="")


def test_each_seat_picks_or_pastes_its_own_deck(server, tmp_path):
    table = server.open(rulewright.load(write_duel(tmp_path)))
    with Line(table.urls[1]) as one, Line(table.urls[2]) as two:
        assert [deck["name"] for deck in one.table["picking"]["ready"]] == ["ember", "tide"]
        assert "Old Oak" in one.ask("deck", "refused", list="2 Old Oaks\n2 Hush")["reason"].replace("_", " ")
        assert "rules.yaml" in one.ask("deck", "refused", list=str(tmp_path / "duel" / "rules.yaml"))["reason"]
        one.ask("deck", list="2x unit 7\r\n2 Éclair\r\n2 Old Oak\r\n2 Hush\r\n")
        assert two.hear("table")["picking"]["waiting_for"] == [2]
        assert two.ask("deck", ready="tide")["scene"]
        one.hear("table")
    own = ("Unit", "clair", "Oak")
    assert any(name in one.frames[-1] for name in own)
    assert not any(name in frame for name in own for frame in two.frames)


def test_the_lobby_lists_checks_opens_and_closes(server):
    games = {game["id"]: game for game in call(f"{server.url}/games")["games"]}
    assert games["hearts"]["text"] and games["go"]["house_rules"]
    assert (games["go"]["motif"], games["hearts"]["icons"], games["fenland"]["icons"]) == ("lines", 0, 3)
    assert b"<svg" in fetch(f"{server.url}/icon/fenland/2").data and fetch(f"{server.url}/icon/fenland/3").status == 404
    checked = call(f"{server.url}/check", choice_of("connect-four"))
    assert {"easy", "normal", "hard"} <= checked["bots"].keys() and checked["options"][0]["default"] == "7"
    for wrong in (choice_of("rulesets/hearts"), choice_of("connect-four", options={"rows": "99"})):
        assert call(f"{server.url}/check", wrong, 400)["reason"]
    table = call(f"{server.url}/open", choice_of("connect-four", options={"columns": "3"}, seats=["human"] * 2))
    url = table["seats"][0]["url"]
    assert len(state(url)["moves"]) == 3
    assert b"<svg" in fetch(f"{server.url}/qr/{url.rpartition('/')[2]}").data
    call(f"{server.url}/close", {"id": table["id"]})
    assert fetch(url).status == 404 and read_record(Path(table["record"]))


def test_an_edit_reaches_the_table_and_its_errors_only_the_host(tmp_path):
    path = write_ruleset(tmp_path, RACE)
    with ThreadServer(is_watching=True) as server:
        table = server.open(rulewright.load(path), path=path)
        with Line(table.urls[1]) as line:
            line.ask("move", move="step", revision=0)
            write_ruleset(tmp_path, RACE.replace("me.score += 1", "me.scroe += 5"))
            assert "score" in soon(lambda: "scroe" in (news := table.served.news_for_host) and news)
            write_ruleset(tmp_path, RACE.replace("+= 1", "+= 5"))
            line.hear("table", lambda table: table["scene"]["seats"][0]["counters"][0]["value"] == 5)
        assert not any("scroe" in frame for frame in line.frames)


def test_rules_are_read_again_only_when_a_file_has_changed(tmp_path):
    def save(text, ago):
        path = write_ruleset(tmp_path, text)
        os.utime(path, (time.time() - ago,) * 2)
        return RulesSource(str(path))

    source = save(RACE, ago=60)
    first = load_rules(source)
    assert load_rules(source) is first
    for points in (2, 3):  # the second is saved too soon after the first to go by its time
        state = load_rules(save(RACE.replace("+= 1", f"+= {points}"), ago=0)).start(1)
        state.play("step")
        assert state.view(1)["counters"][0]["value"] == points
    assert load_rules(source) is not load_rules(source)


def test_a_killed_server_has_its_tables_at_the_same_links(tmp_path):
    arguments = "goofspiel", "--seats", "human,human"
    with Command(tmp_path, *arguments) as first:
        assert set(first.links) == {"url", "seats", "watch"} and first.url.startswith("http://127.0.0.1:")
        for seat in (1, 2, 2):  # the last is given before the rules ask for it
            move(first.urls[seat], state(first.urls[seat])["moves"][0])
        before = [state(url) for url in first.urls.values()]
        first.kill()
    with Command(tmp_path, *arguments) as second:
        assert second.links == first.links
        assert [state(url) for url in first.urls.values()] == before
        with Command(tmp_path, *arguments) as beside:  # two servers can't both write one game
            assert state(beside.urls[1])["revision"] == 0
    assert "/table/" not in (tmp_path / "errors.txt").read_text("utf-8")


def test_a_damaged_table_leaves_the_others_open(server, capsys):
    table, lost = server.open(shipped("tic-tac-toe")), server.open(shipped("tic-tac-toe"))
    move(table.urls[1], "mark a1")
    Path(lost.served.entry.record).write_text("{}", encoding="utf-8")
    damaged = server.rooms.store.folder / "damaged.json"
    damaged.write_text(json.dumps([1]), encoding="utf-8")
    with ThreadServer() as again:
        moved = lambda url: again.url.partition("/lobby")[0] + url[url.index("/table") :]  # noqa: E731
        assert state(moved(table.watch))["revision"] == 1
        assert "can't be read" in call(f"{moved(lost.watch)}/state", None, 503)["reason"]
    damaged.unlink()
    assert "is damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--seats", "human,human"], "name a ruleset too"),
        (["--public-url", "games.example"], "give an address such as"),
        (["tic-tac-toe", "--seats", "human,norml", "--port", "0"], "normal"),
    ],
)
def test_wrong_usage_is_explained(arguments, told):
    result = CliRunner().invoke(app, ["serve", *arguments])
    assert result.exit_code and told in result.output


def test_a_port_that_is_taken_is_explained(server):
    result = CliRunner().invoke(app, ["serve", "--port", server.url.split(":")[2].partition("/")[0]])
    assert result.exit_code and "is in use" in result.output
