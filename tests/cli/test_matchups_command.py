"""`rulewright matchups` at the command line."""

import json
from pathlib import Path

import pytest
from lab.test_matchups import HIGH_CARD
from typer.testing import CliRunner

from rulewright_cli.app import app
from support import write_ruleset

FEW = ["--games", "150", "--seed", "1", "--jobs", "1"]


def run(*arguments):
    return CliRunner().invoke(app, ["matchups", *arguments], catch_exceptions=False)


@pytest.fixture(autouse=True)
def _game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path, HIGH_CARD)
    Path("R&D best.txt").write_text("1 Four\n1 Five\n", encoding="utf-8")


def test_json_names_each_deck_after_its_file():
    results = json.loads(run("rules.yaml", "R&D best.txt", "wild", *FEW, "--json").stdout)
    best, wild = results["decks"]
    assert (best["name"], wild["name"]) == ("R&D best", "wild")
    assert 0.5 < best["interval"][0] < best["win_rate"] < best["interval"][1]
    assert json.loads(run("rules.yaml", "--decks", "R&D best.txt,wild", *FEW, "--json").stdout) == results


def test_both_back_ends_give_the_same(monkeypatch):
    outputs = set()
    for backend in ("python", "native"):
        monkeypatch.setenv("RULEWRIGHT_BACKEND", backend)
        outputs.add(run("rules.yaml", "R&D best.txt", "wild", *FEW, "--json").output)
    assert len(outputs) == 1


def test_the_report_tells_the_deck_from_the_seat():
    result = run("rules.yaml", "R&D best.txt", "wild", "steady", "--set", "head_start=2", *FEW, "--report", "out.html")
    said = " ".join(result.stdout.split())
    assert (
        result.exit_code == 0 and "`R&D best` beats `wild` and `steady`" in said and "Seat 1 has an advantage" in said
    )
    page = Path("out.html").read_text(encoding="utf-8")
    assert "R&amp;D best" in page and "R&D" not in page and page.count('class="matrix"') == 2


def test_three_seats_have_a_report_too():
    write_ruleset(Path.cwd(), HIGH_CARD, "[2, 3]")
    said = " ".join(run("rules.yaml", "wild", "steady", "--players", "3", "--games", "5", "--jobs", "1").stdout.split())
    assert "2 decks at 8 tables" in said and "Seat 3" in said and "Can't tell" in said


def test_a_game_without_decks_is_wrong_usage():
    result = run("tic-tac-toe")
    assert result.exit_code == 2 and "don't bring decks" in result.stderr
