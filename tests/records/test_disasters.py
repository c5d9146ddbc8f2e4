"""Real processes are killed, and run out of room, in the middle of a game."""

import re
import subprocess
import sys
import time

import pytest
from records.dice_and_cards import RULES

from rulewright.records import Match, read_record
from support import write_ruleset

COMMAND = [sys.executable, "-u", "-m", "rulewright_cli"]
SENTENCE = re.compile(r"^Seat [12] (take|gamble|show|steal)s(.*)\.\n", re.MULTILINE)


def moves_in(printed):
    """`Seat 1 takes 2.` tells of the move `take 2`."""
    return [action + choice for action, choice in SENTENCE.findall(printed)]


def endless(tmp_path):
    rules = write_ruleset(tmp_path, RULES)
    return ["play", str(rules), "--seats", "random,random", "--set", "goal=99999", "--save", str(tmp_path / "game")]


def test_every_move_that_was_shown_outlives_a_kill(tmp_path):
    kept = []
    for arguments, delay in ((endless(tmp_path), 0), (["resume"], 0.003)):
        with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, encoding="utf-8") as process:
            printed = ""
            try:
                while len(moves_in(printed)) < len(kept) + 10:
                    printed += (line := process.stdout.readline())
                    assert line and printed.count("\n") < 10 * len(moves_in(printed)) + 50, printed
                time.sleep(delay)
            finally:
                process.kill()
            shown = moves_in(printed + process.stdout.read())
        kept = [step.text for step in read_record(tmp_path / "game").steps]
        assert kept[: len(shown)] == shown
    assert len(Match.of(read_record(tmp_path / "game")).steps) >= 20


def test_a_full_disk_stops_the_game_with_every_shown_move_saved(tmp_path):
    pytest.importorskip("resource")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (25_000, 25_000))"
    script = f"{limit}; from rulewright_cli.app import main; main()"
    done = subprocess.run(
        [sys.executable, "-B", "-c", script, *endless(tmp_path)], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 1
    assert "could not be saved" in done.stderr and "Traceback" not in done.stderr
    record = read_record(tmp_path / "game")
    assert not record.cut_off
    assert [step.text for step in Match.of(record).steps] == moves_in(done.stdout) != []
