"""The real command in pipes, under other encodings, and when it is told to stop."""

import errno
import json
import os
import signal
import subprocess
import sys

import pytest
from lab.planted import RACE
from source.sample import edited, write

from rulewright_cli import streams
from support import write_ruleset

COMMAND = [sys.executable, "-m", "rulewright_cli"]
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's signals or devices")


@pytest.fixture(autouse=True)
def _in_a_games_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path, RACE)


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("schema", 0),
        ("--help", 0),
        ("validate broken.yaml", 1),
        ("test .", 1),
        ("show broken.yaml", 1),
        ("simulate . --games 0", 2),
    ],
)
def test_a_closed_pipe_leaves_the_exit_status_as_it_is(tmp_path, closed_pipe, line, status):
    write(tmp_path / "broken.yaml", edited("shuffle deck", "shuffle dekc") + "colour: red\n")
    write(tmp_path / "tests" / "a.yaml", "name: It fails\nsteps:\n  - play: fly\n")
    assert subprocess.run([*COMMAND, *line.split()], stdout=closed_pipe, stderr=closed_pipe).returncode == status


def test_a_game_that_nobody_can_see_takes_no_moves(tmp_path, closed_pipe):
    command = [*COMMAND, "play", ".", "--seats", "human,human", "--save", "game.jsonl"]
    ended = subprocess.run(command, input=b"dash\n" * 3, stdout=closed_pipe, stderr=subprocess.PIPE, check=True)
    assert ended.stderr.startswith(b"Saved.")
    assert len((tmp_path / "game.jsonl").read_bytes().splitlines()) == 1


def test_a_closed_pipe_is_an_invalid_argument_only_on_windows(monkeypatch):
    for platform in ("win32", "linux"):
        monkeypatch.setattr(sys, "platform", platform)
        assert streams.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == (platform == "win32")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
def test_output_to_a_full_disk_is_an_error_and_costs_no_file(tmp_path):
    with open("/dev/full", "wb") as full:
        command = [*COMMAND, "simulate", ".", "--games", "2", "--csv", "games.csv"]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE)
    assert ended.returncode == 1
    assert ended.stderr.splitlines()[-1].startswith(b"error: The output could not all be written")
    assert (tmp_path / "games.csv").exists()


def test_rows_are_not_sent_to_the_file_that_the_results_go_to(tmp_path):
    with (tmp_path / "both.csv").open("wb") as both:
        ended = subprocess.run([*COMMAND, "simulate", ".", "--csv", "both.csv"], stdout=both, stderr=subprocess.PIPE)
    assert (ended.returncode, b"results go there" in ended.stderr) == (2, True)


@pytest.mark.parametrize("line", ["show a.yaml", "rules a.yaml", "diff . a.yaml", "show Дуэль"])
def test_what_is_redirected_is_utf8(tmp_path, line):
    write(tmp_path / "a.yaml", edited("Duel à l'épée", "Дуэль"))
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = subprocess.run([*COMMAND, *line.split()], env=environment, capture_output=True)
    assert "Дуэль" in (ended.stdout + ended.stderr).decode()


@needs_posix
def test_a_terminal_without_unicode_gets_plain_letters(tmp_path):
    write(tmp_path / "a.yaml", edited("Taken.", "Q♥ 騎"))
    screen, terminal = os.openpty()
    subprocess.run([*COMMAND, "show", "a.yaml"], env=os.environ | {"PYTHONIOENCODING": "ascii"}, stdout=terminal)
    shown = b""
    while b"say:" not in shown or not shown.endswith(b"\n"):
        shown += os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"Duel a l'epee" in shown
    assert b"say: QH ?" in shown


@needs_posix
@pytest.mark.parametrize(("name", "to_group"), [("SIGTERM", False), ("SIGTERM", True), ("SIGHUP", True)])
def test_a_request_to_stop_gives_the_results_so_far(tmp_path, name, to_group):
    code = (
        "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        "from rulewright_cli import app, progress;"
        "progress.LINE_SECONDS = 0; app.main()"
    )
    line = "simulate . --games 9999999 --jobs 2 --json --csv games.csv"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, *line.split()], start_new_session=True, **pipes) as process:
        next(line for line in process.stderr if b" left" in line)  # so some games have been finished
        for _ in range(2):  # as `timeout` does
            (os.killpg if to_group else os.kill)(process.pid, getattr(signal, name))
        printed, told = process.communicate(timeout=60)
    assert process.returncode == 130
    assert json.loads(printed)["games"] == len((tmp_path / "games.csv").read_bytes().splitlines()) - 1
    assert told.endswith(b"These are the results so far.\nWrote games.csv.\n")
    assert b"Traceback" not in told
