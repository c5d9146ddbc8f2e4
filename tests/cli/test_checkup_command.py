"""`rulewright playtest` at the command line."""

import json
import re
from pathlib import Path

import pytest
from lab.planted import FAILING
from typer.testing import CliRunner

from benchmarks.flaws import CASES, FOLDER
from rulewright.lab.playtesting.schedule import Clock
from rulewright.records.saving import last_game
from rulewright_cli import progress
from rulewright_cli.app import app
from rulewright_cli.report.of_playtest import describe
from rulewright_cli.report.page import page_of
from support import write_ruleset

HARVEST = str(FOLDER / "harvest.yaml")
QUICK = ["--bot", "greedy", "--seed", "1", "--jobs", "1", "--minutes", "60"]


def run(*arguments):
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False)


def said(result):
    return " ".join(result.output.split())


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))


def test_each_finding_has_its_place_and_a_game_to_replay_and_the_page_leads_with_three():
    result = run("playtest", HARVEST, "--set", "head_start=9", "--games", "700", "--report", "page.html", *QUICK)
    assert result.exit_code == 0
    assert "Seat 1 is favoured between skilled players at a table of 2" in said(result)
    assert "Seat 1 is favoured between skilled players at a table of 3" in said(result)
    assert re.search(r"harvest\.yaml, line \d+\. A game that shows it: rulewright replay", said(result))
    saved = next(Path("home/playtests/harvest").glob("seat-advantage-*.jsonl"))
    assert "Seat 1 wins" in said(run("replay", str(saved)))
    assert last_game() is None  # `resume` still means the player's own game
    headlines = re.findall(r'<section class="headline">.*?</section>', Path("page.html").read_text("utf-8"), re.S)
    assert [("<svg" in one) for one in headlines] == [True] * 3 and "A seat is favoured" in headlines[0]


def test_a_rule_that_fails_comes_first_and_sets_the_exit_status(tmp_path):
    write_ruleset(tmp_path, FAILING)
    result = run("playtest", "rules.yaml", "--games", "200", "--saves", "shown", "--json", *QUICK)
    results = json.loads(result.stdout)
    first = results["findings"][0]
    assert (result.exit_code, first["kind"], first["evidence"]["problem"]["file"]) == (1, "rule_error", "rules.yaml")
    assert '"failed"' in Path(first["evidence"]["saved_game"]).read_text("utf-8").splitlines()[-1]
    assert "Games that fail" in page_of(describe("Trial", results))


def test_ctrl_c_gives_the_results_so_far(monkeypatch):
    def interrupt(task, detail, share=None):
        raise KeyboardInterrupt

    monkeypatch.setattr(progress.Task, "update", interrupt)
    result = run("playtest", HARVEST, "--players", "2", "--report", "page.html", *QUICK)
    assert result.exit_code == 130 and "These are the results so far." in said(result)
    assert "None so far, but these games leave questions open." in said(result) and Path("page.html").exists()


def test_strength_is_drawn_against_cost_with_the_odd_one_named(tmp_path):
    case = next(case for case in CASES if case.name == "dear and idle")
    document = describe("Bazaar", case.run(tmp_path, Clock(60), seed=1, bot="greedy", games=900))
    title, _, _, chart = document.headlines[0]
    assert (title, chart.title, chart.across) == ("Too weak: c13", "Strength against cost", "gold")
    assert [(point.label, point.across) for point in chart.series[""] if point.stands_out] == [("c13", 5)]
    assert ">c13</text>" in page_of(document)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--minutes", "0"], "give a number above 0"),
        (["--bot", "mtcs"], "There is no bot called `mtcs`"),
        (["--bot", "random"], "For random games alone, use `simulate`"),
        (["--saves", HARVEST], "is a file. Give a folder"),
        (["--report", "page.txt"], "ends in .html"),
        (["--decks", "one,two"], "deck"),
        (["--jobs", "2", "--cluster", "tcp://127.0.0.1:1"], "a cluster has its own workers"),
    ],
)
def test_a_bad_setting_is_refused_before_any_game(arguments, message):
    result = run("playtest", HARVEST, *arguments)
    assert result.exit_code in (1, 2) and message in said(result)
