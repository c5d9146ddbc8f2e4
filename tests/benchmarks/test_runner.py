"""The benchmarks run, and their arithmetic is right. No speed is asserted."""

import re

import pytest

from benchmarks import games, printing, run
from rulewright.source import catalog
from support import write_ruleset


def test_speeds_and_ratios_come_from_the_clock():
    now = [0.0]

    def job(takes, does):
        now[0] += takes
        return does

    ours, peer, ratios = run.compare(lambda: job(0.001, 3), lambda: job(0.002, 1), 1, lambda: now[0])
    assert (ours, peer) == pytest.approx((3000, 500))
    assert ratios == pytest.approx([6] * run.SLICES)


def test_the_command_prints_both_speeds_and_their_ratio(capsys):
    assert run.main(["noble-petition", "--seconds", "0.02"]) == 0
    line = capsys.readouterr().out.splitlines()[-1]
    ours, peer, _, ratio, _ = line.partition("hand-written Python")[2].replace(",", "").split()
    assert float(ratio) == pytest.approx(int(ours) / int(peer), abs=0.01)


def test_the_language_server_is_timed_from_a_keystroke(capsys):
    assert run.main(["editor", "--seconds", "0.02"]) == 0
    assert re.search(r"\| problems \| \d+ ms .*\| completion \| \d+ ms", capsys.readouterr().out, re.DOTALL)


def test_an_unknown_name_is_wrong_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        run.main(["harts"])
    assert "there is no benchmark harts; choose from hearts," in capsys.readouterr().err


def test_native_code_is_timed_against_open_spiel(capsys):
    assert run.main(["native-leduc", "--seconds", "0.02"]) == 0
    assert "OpenSpiel, inside its C++" in capsys.readouterr().out.splitlines()[-1]


def test_the_table_of_games_has_a_row_for_each_bundled_game(capsys):
    assert {entry.id for entry in catalog.listing() if entry.origin == "bundled" and not entry.extends} <= {
        *games.BUNDLED
    }
    assert run.main(["game-tic-tac-toe", "--seconds", "0.02"]) == 0
    assert re.search(r"\| tic-tac-toe +\| +[\d,]+ \| +[\d,]+ \| +\d+\.\d s \|", capsys.readouterr().out)


def test_a_game_that_does_not_validate_gets_no_time(tmp_path):
    with pytest.raises(games.NotValid):
        games.seconds_to_validate(write_ruleset(tmp_path, "phases: {}"))


def test_printing_is_timed():
    assert printing.report(10).startswith("10 cards as a PDF: ")
