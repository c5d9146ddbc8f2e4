"""The routes for programs, the guards round every route, and the stated limits."""

import json
import re
from urllib.parse import urlsplit

import pytest
from web.serving import Line, ThreadServer, call, choice_of, fetch, move, state
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rulewright.records import RecordFile
from rulewright_cli.web import limits
from rulewright_cli.web.page_files import PAGE_FOLDER
from support import ROOT, shipped


@pytest.fixture
def table(server):
    return server.open(shipped("tic-tac-toe"))


def test_a_program_plays_a_whole_game(table):
    played = shipped("tic-tac-toe").start(1)
    for number, cell in enumerate(["a1", "b1", "a2", "b2", "a3"]):
        seat = number % 2 + 1
        seen = state(table.urls[seat])
        assert (seen["revision"], seen["view"]) == (number, json.loads(json.dumps(played.view(seat))))
        assert seen["moves"] == list(map(str, played.moves()))
        assert state(table.urls[3 - seat])["moves"] == state(table.watch)["moves"] == []
        assert move(table.urls[seat], f"mark {cell}")["revision"] == number + 1
        played.play(f"mark {cell}")
    assert "Seat 1 wins" in state(table.watch)["log"][-1]


def test_each_wrong_move_has_its_status_and_changes_nothing(table):
    url = f"{table.urls[1]}/move"
    assert "z9" in call(url, {"move": "mark z9", "revision": 0}, 400)["reason"]
    call(url, {"move": "mark a1", "revision": 1}, 409)
    move(table.urls[2], "mark a1", 409)
    move(table.watch, "mark a1", 409)
    for body in (b"", b"[]", b"\xff", b"[" * 50_000, {"move": 1, "revision": 0}, {"move": "mark a1", "revision": True}):
        assert call(url, body, 400)["reason"]
    call(url, b" " * (limits.MESSAGE_BYTES + 1), 413)
    assert state(table.watch)["revision"] == 0


def test_a_move_sent_twice_is_made_once(server):
    url = server.open(shipped("market-day")).urls[1]
    twice = {"move": "play Turnip", "revision": 0}
    assert "play Turnip" in call(f"{url}/move", twice)["moves"]
    call(f"{url}/move", twice, 409)
    assert state(url)["revision"] == 1


def test_a_move_that_cannot_be_saved_is_not_made(table, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(RecordFile, "append", full)
    assert "could not be saved" in move(table.urls[1], "mark a1", 507)["reason"]
    assert state(table.watch)["revision"] == 0


def test_a_link_opens_only_what_it_is_for(server, table):
    base, seat = table.urls[1].split("/table/")
    host = server.url.rpartition("/")[2]
    assert len({seat, host, *table.served.entry.tokens}) == 3 and min(len(seat), len(host)) >= 22
    wrong = ["", f"table/{seat[:-1]}", f"table/{host}/state", f"lobby/{seat}", f"lobby/{seat}/tables", "lobby/%C3%A9"]
    assert [fetch(f"{base}/{path}").status for path in wrong] == [404] * len(wrong)
    assert b"no table at this link" in fetch(f"{base}/", headers={"Accept": "text/html"}).data


def test_another_site_is_refused(table):
    url = table.urls[1]
    assert "--public-url" in call(f"{url}/state", None, 403, {"Host": "other.example"})["reason"]
    call(f"{url}/move", {"move": "mark a1", "revision": 0}, 403, {"Origin": "http://other.example"})
    with pytest.raises(InvalidStatus, match="403"):
        Line(url, origin="http://other.example")
    with Line(url, origin=f"http://{urlsplit(url).netloc}") as line:
        assert line.table["scene"]["revision"] == 0


def test_behind_a_proxy_links_and_checks_go_by_the_public_url():
    with ThreadServer(public_url="https://games.example/club/") as server:
        url = server.open(shipped("tic-tac-toe")).urls[1]
        assert url.startswith("https://games.example/club/table/")
        inside = url.replace("https://games.example/club", f"http://127.0.0.1:{server.port}")
        headers = {"Host": "games.example", "Origin": "https://games.example"}
        assert call(f"{inside}/move", {"move": "mark a1", "revision": 0}, 200, headers)["revision"] == 1


def test_every_answer_forbids_other_sources_and_referrers(server, table):
    for url in (table.urls[1], f"{table.urls[1]}/state", f"{table.urls[1]}/rules", server.url, f"{server.url}x"):
        headers = fetch(url).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert headers["Referrer-Policy"] == "no-referrer"


def test_all_of_the_page_is_under_300_kb_and_names_no_other_site():
    files = list(PAGE_FOLDER.iterdir())
    assert sum(file.stat().st_size for file in files) < 300_000
    named = {url for file in files for url in re.findall(r"https?://[\w.]+", file.read_text("utf-8"))}
    assert named == {"http://www.w3.org"}  # SVG's namespace


def test_too_many_requests_stop_only_that_link(table, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    assert [fetch(f"{table.urls[1]}/state").status for _ in range(4)] == [200, 200, 200, 429]
    assert fetch(f"{table.urls[2]}/state").status == 200


def test_too_many_tables_are_refused(server, table, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_TABLES", 1)
    body = choice_of("tic-tac-toe", seats=["human", "human"])
    assert "unfinished tables already" in call(f"{server.url}/open", body, 429)["reason"]


@pytest.mark.parametrize("limit", ["PAGES_AT_A_SEAT", "PAGES"])
def test_too_many_pages_are_refused(table, monkeypatch, limit):
    with Line(table.urls[1]):
        monkeypatch.setattr(limits, limit, 1)
        with pytest.raises(ConnectionClosed, match=r"4000.*already"):
            Line(table.urls[1]).hear("table")


def test_a_message_that_is_too_long_ends_only_its_connection(table):
    with Line(table.urls[1]) as line, pytest.raises(ConnectionClosed, match="1009"):
        line.ask("note", text="x" * limits.MESSAGE_BYTES)
    assert move(table.urls[1], "mark a1")["revision"] == 1


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs" / "browser.md").read_text("utf-8").partition("## Limits")[2]
    assert [name for name, value in vars(limits).items() if name.isupper() and f"{value:,}" not in manual] == []
