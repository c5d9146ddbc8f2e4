"""What a command shows while its user waits. The clock is the test's own, and so are the ticks of the display."""

import io
import json
import sys
import threading

import pytest
from decks.duel import write_duel

import rulewright
from rulewright.records import Match
from rulewright_cli import output, progress
from rulewright_cli.app import COMMANDS, app
from rulewright_cli.status_line import STATUS_LINE


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def seekable(self):
        return False

    def lines(self):
        """As they stand on the screen."""
        shown = []
        for written in self.getvalue().split("\n"):
            line = ""
            for part in written.split("\r"):
                line = part + line[len(part) :]
            shown.append(line.rstrip())
        return shown


class Waiting:
    def __init__(self, monkeypatch):
        self.now, self.patch = 100.0, monkeypatch
        monkeypatch.setattr(STATUS_LINE, "clock", lambda: self.now)
        monkeypatch.setattr(progress, "_TICK_SECONDS", 3600)
        for name, value in {"TERM": "xterm", "COLUMNS": "80", "NO_COLOR": "1"}.items():
            monkeypatch.setenv(name, value)

    def on(self, errors, results=None):
        self.errors = errors
        self.patch.setattr(sys, "stderr", errors)
        self.patch.setattr(sys, "stdout", results or errors)
        return errors

    def __call__(self, seconds):
        self.now += seconds
        progress.DISPLAY.tick()


@pytest.fixture
def wait(monkeypatch):
    return Waiting(monkeypatch)


def test_nothing_for_two_seconds_then_a_line_that_is_cleared(wait):
    screen = wait.on(Terminal())
    with progress.doing("Working"):
        with progress.doing("Reading"):
            wait(1.9)
        assert screen.getvalue() == ""
        with progress.doing("Playing") as task:
            wait(1)
            assert screen.lines()[0][2:] == "Playing: 0:00:03 so far"
            task.count(1, 1000, "game")
            wait(10)
            task.count(250, 1000, "game")
            wait(0)
            assert screen.lines()[0][2:] == "Playing: [#####---------------] 250 of 1,000 games, 0:00:30 left"
            output.warn("Mind this.")
            wait(0)
    assert screen.lines() == ["warning: Mind this.", ""]
    assert "\x1b" not in screen.getvalue()


def test_a_log_gets_a_plain_line_now_and_then(wait):
    log = wait.on(io.StringIO())
    with progress.doing("Playing") as task:
        for done in range(1, 41):
            wait.now += 1
            task.count(done, 60, "game")
            wait(0)
    assert log.getvalue() == "Playing: 15 of 60 games, 0:00:45 left\nPlaying: 30 of 60 games, 0:00:30 left\n"


@pytest.mark.parametrize(("term", "in_whole_lines"), [("dumb", False), ("xterm", True)])
def test_a_dumb_terminal_and_a_screen_reader_get_whole_lines(wait, monkeypatch, term, in_whole_lines):
    monkeypatch.setenv("TERM", term)
    screen = wait.on(Terminal(), Terminal())
    with progress.doing("Thinking", in_whole_lines):
        for _ in range(20):
            wait(1)
    assert screen.getvalue() == "Thinking: 0:00:02 so far\nThinking: 0:00:17 so far\n"


def test_nothing_is_drawn_over_a_prompt_a_pager_or_another_job(wait, monkeypatch):
    screen = wait.on(Terminal(), Terminal())
    with progress.doing("Working"):
        with progress.hidden():
            wait(60)
            with progress.doing("Thinking"):
                wait(1.5)
            wait(60)
        for _ in range(3):
            wait(1.5)
            output.say("A result.")
        monkeypatch.setattr(progress, "_is_in_background", lambda: True)
        wait(60)
    assert screen.getvalue() == ""


@pytest.mark.parametrize("columns", [20, 45, 80])
def test_a_name_stays_text_and_never_wraps(wait, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    screen = wait.on(Terminal())
    with progress.doing("Testing [b]\x1b[2J\r\n" + "騎士" * 50) as task:
        task.count(1, 3, "scenario")
        wait(5)
        (line,) = screen.lines()
    assert output.columns(line) < columns and "Testing" in line and "\x1b" not in line
    assert columns < 80 or line.endswith("1 of 3 scenarios, 0:00:05 so far")


def test_work_that_reports_nothing_is_shown_by_the_thread(monkeypatch):
    drawn = threading.Event()

    class Watched(Terminal):
        def flush(self):
            drawn.set()

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", screen := Watched())
    with pytest.raises(KeyboardInterrupt), progress.doing("Compiling"):
        assert drawn.wait(60)
        raise KeyboardInterrupt
    assert "Compiling" in screen.getvalue() and screen.lines() == [""]


SLOW = {
    "list --json": ["Looking for rulesets"],
    "play tic-tac-toe --seats random,random --plain": ["Reading tic-tac-toe", "Setting up", "Seat 2 is thinking"],
    "resume game.jsonl --plain": ["Reading game.jsonl", "Playing the saved moves"],
    "replay game.jsonl --json": ["Playing the saved moves"],
    "new my-game": ["Writing my-game"],
    "validate tic-tac-toe --playouts 4 --json": ["Checking tic-tac-toe", "[##########----------] 2 random games"],
    "test tic-tac-toe --json": ["Reading tic-tac-toe", "Testing", "] 1 of "],
    "simulate tic-tac-toe --games 3 --jobs 1 --json": ["Reading tic-tac-toe", "1 of 3 games"],
    "compare tic-tac-toe tic-tac-toe --games 3 --jobs 1 --json": ["2 of 6 games"],
    "sweep noble-petition --vary hand_size=4,5 --games 1 --jobs 1 --json": ["1 of 2 settings", "2 of 2 games"],
    "matchups duel --games 1 --jobs 1 --json": ["Laying out the tables"],
    "playtest tic-tac-toe --games 4 --bot random --seed 1 --jobs 1 --json": ["Playtesting"],
    "tune noble-petition --vary hand_size=4,5 --aim turns=0..999 --seats random,random --minutes 0.01 --jobs 1": [
        "Tuning"
    ],
    "review game.jsonl --playouts 8 --json": ["Reviewing 1 game"],
    "profile tic-tac-toe --games 2 --json": ["Compiling", "Timing"],
    "rules tic-tac-toe": ["Writing the rulebook"],
    "cards leduc-poker": ["Laying out the cards"],
    "show tic-tac-toe": ["Writing the rules out"],
    "diff tic-tac-toe leduc-poker": ["Reading leduc-poker", "Comparing"],
    "pack tic-tac-toe": ["packing tic-tac-toe"],
    "install mine": ["Fetching and checking"],
    "uninstall nothing": ["Working"],
    "schema": ["Working"],
}


def test_every_command_is_tried():
    servers = {"lsp", "serve"}  # they run until they are stopped, so nobody waits for them to end
    assert {line.split()[0] for line in SLOW} | servers == set(COMMANDS.split())


@pytest.mark.parametrize("line", SLOW)
def test_a_slow_command_says_what_it_is_doing(wait, monkeypatch, tmp_path, line):
    """Three seconds pass as each task begins, and whenever one moves on."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    Match.begin(rulewright.load("tic-tac-toe"), 1).save_to(tmp_path / "game.jsonl", ["human", "human"])
    write_duel(tmp_path)
    app(["new", "mine"], standalone_mode=False)

    class Tasks(list):
        def append(self, task):
            super().append(task)
            wait(3)

    update = progress.Task.update
    monkeypatch.setattr(progress.DISPLAY, "_tasks", Tasks())
    monkeypatch.setattr(progress.Task, "update", lambda *args: (update(*args), wait(3)))
    results = io.StringIO()
    screen = wait.on(Terminal(), results)
    app(line.split(), standalone_mode=False)
    assert [text for text in SLOW[line] if text not in screen.getvalue()] == []
    assert screen.lines()[-1] == "" and "\r" not in results.getvalue()
    if "--json" in line:
        assert screen.lines() == [""] and json.loads(results.getvalue())
