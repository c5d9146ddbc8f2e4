"""`rulewright tune` at the command line, on real games."""

import json
from pathlib import Path

import pytest
from lab.planted import RACE, edited
from typer.testing import CliRunner

import rulewright
from rulewright.lab import Plan, RunSettings, simulate
from rulewright.runtime.interface import checked_of
from rulewright_cli import progress
from rulewright_cli.app import app
from support import write_ruleset

QUICK = ["--seats", "random,random", "--seed", "1", "--jobs", "1", "--minutes", "10"]
UNFAIR = RACE.replace("head_start: {default: 0}", "head_start: {default: 6}")
EVEN = ["rules.yaml", "--vary", "head_start=0..6:3", "--aim", "even"]


def run(*arguments):
    return CliRunner().invoke(app, ["tune", *arguments], catch_exceptions=False)


def said(result):
    return " ".join(result.output.split())


@pytest.fixture(autouse=True)
def _game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path, UNFAIR)


def test_it_evens_a_game_and_writes_a_house_rule_that_does_so():
    more = ["--set", "components.card.table.gem.worth=5", "--out", "fair play.yaml", "--json"]
    results = json.loads(run(*EVEN, *QUICK, *more).stdout)
    assert (results["best"], results["met"]) == ({"head_start": 0}, True)
    assert results["changes"] == [{"name": "head_start", "from": 6, "to": 0}]
    (figure,) = results["aims"][0]["figures"]
    assert figure["before"]["value"] > 0.8 and abs(figure["after"]["value"] - 0.5) < 0.03
    assert results["after"]["seed"] != results["seed"] and results["after"]["games"] == results["fresh_games"] >= 512

    game = rulewright.load("rules.yaml", ["fair play.yaml"])
    first, second = simulate(Plan(game, seed=5), RunSettings(2000))["seats"]
    assert abs(first["win_rate"] - second["win_rate"]) < 0.06
    assert checked_of(game).ruleset.options["head_start"].value == 0
    assert "components.card.table.gem.worth: 5" in Path("fair play.yaml").read_text("utf-8")

    # A search that ends by itself follows from its seed, and its own file may be replaced until it is edited.
    assert json.loads(run(*EVEN, *QUICK, *more, "--jobs", "2").stdout) == results
    Path("fair play.yaml").write_text(results["house_rule"].replace("0.1.0", "1.0.0"), encoding="utf-8")
    assert "is there already" in said(run(*EVEN, *QUICK, *more))


def test_it_varies_paths_and_prefers_the_smallest_change():
    varied = ["--vary", "phases.race.turns.each=1..9", "--vary", "counters.total.start=0,1"]
    text = said(run("rules.yaml", *varied, "--aim", "turns=12..16", *QUICK))
    assert "The aim is met with `phases.race.turns.each` at 6 (now 4)." in text
    assert "phases.race.turns.each: 6 # was 4" in text and "counters.total.start:" not in text


def test_it_says_plainly_when_the_aims_cant_be_met(tmp_path):
    write_ruleset(tmp_path, UNFAIR.replace("options:\n", "options:\n  idle: {default: false}\n"))
    result = run("rules.yaml", "--vary", "head_start=4,6", "--vary", "idle", "--aim", "even", *QUICK, "--json")
    results = json.loads(result.stdout)
    assert result.exit_code == 0 and (results["met"], results["verdict"]) == (False, "missed")
    assert results["best"] == {"head_start": 4, "idle": False} and "can't be met with any" in results["message"]
    assert ["at the end of its range" in note or "No value of `idle`" in note for note in results["notes"]] == [
        True
    ] * 2


def test_a_change_that_breaks_the_rules_is_no_answer(tmp_path):
    failing = ("do: me.total += 1", "do: me.total += 1 / (head_start - 1)")
    picky = ("head_start: {default: 0}", "head_start: {default: 0, requires: {odd: head_start != 2}}")
    write_ruleset(tmp_path, edited(failing, picky))
    results = json.loads(
        run("rules.yaml", "--vary", "head_start=0..3", "--aim", "score.1=16.2..", *QUICK, "--json").stdout
    )
    assert (results["best"], results["met"]) == ({"head_start": 3}, True)
    assert [(one["ruled_out"] or "")[:12] for one in results["tried"]] == ["", "a rule fails", "The option `", ""]


def test_ctrl_c_gives_the_best_so_far_of_the_rules_as_they_were(monkeypatch):
    def meddle(task, detail, share):
        Path("rules.yaml").write_text("half: [an edit", encoding="utf-8")
        if int(detail.split()[-2].replace(",", "")) >= 3 * 128:
            raise KeyboardInterrupt

    monkeypatch.setattr(progress.Task, "update", meddle)
    result = run(*EVEN, *QUICK, "--out", "so-far.yaml", "--json")
    results = json.loads(result.stdout)
    assert result.exit_code == 130 and results["best"] == {"head_start": 0}
    assert (results["met"], results["stopped"], results["fresh_games"]) == (False, True, 0)
    assert "was stopped" in Path("so-far.yaml").read_text("utf-8")


def test_with_time_for_no_game_it_fails_and_writes_nothing():
    result = run(*EVEN, "--jobs", "1", "--minutes", "0.0000001", "--out", "fair.yaml")
    assert result.exit_code == 2 and "Give it more, with --minutes" in said(result)
    assert not Path("fair.yaml").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--vary head_strat=0..3", "Did you mean `head_start`?"),
        ("--vary total=0..3", "Did you mean `counters.total.start`?"),
        ("--vary components.card.table.gem.wroth=0..3", "Did you mean `worth`?"),
        ("--vary head_start=a,b", "Give a whole number"),
        ("--vary head_start", "needs the values to try"),
        ("--vary head_start=0-3", "write OPTION=3..8"),
        ("--vary head_start=0..999999", "Take larger steps"),
        ("--vary head_start=0..3 --vary options.head_start.default=1,2", "set the same thing"),
        ("--vary head_start=0..3 --set head_start=1", "can't be varied"),
        ("--vary players=2..3", "Give --players"),
        ("--vary head_start=0..3 --out rules.yaml", "holds the game's pieces or rules"),
        ("--vary head_start=0..3 --out x.html", "ends in .yaml"),
        ("--vary head_start=0..3 --seats human,random", "for bots"),
        ("--vary head_start=0..3 --minutes 0", "above 0"),
    ],
)
def test_a_wrong_request_is_refused_before_any_play(arguments, words):
    result = run("rules.yaml", "--aim", "even", *arguments.split())
    assert result.exit_code == 2 and words in said(result)
