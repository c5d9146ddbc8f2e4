"""`rulewright profile`, as its user meets it."""

import json
import shlex

import pytest
from typer.testing import CliRunner

from rulewright.profiling import profiler
from rulewright_cli.app import app
from support import write_ruleset

RULES = """
options: {goal: {default: 5}}
counters: {total: {}}
phases: {main: {turns: forever, offer: go}}
actions:
  go:
    choose: {size: 1 to 3}
    do: STEP
endings: {over: {when: total >= goal, outcome: draw}}
"""


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(*words, step="total += 1", more=""):
        write_ruleset(tmp_path, RULES.replace("STEP", step) + more, players="2 to 3")
        return CliRunner().invoke(app, ["profile", "rules.yaml", *words], catch_exceptions=False)

    return run


def test_the_table_gives_each_line_its_place_name_and_text(profile):
    step = "total += min(1, count(1 to 9000 where it > total))"
    result = profile("--games", "3", "--seed", "4", step=step)
    assert result.exit_code == 0
    assert "15 decisions in 3 games, seats random, random, seed 4." in result.stdout
    lines = result.stdout.splitlines()
    (at,) = (at for at, line in enumerate(lines) if line.endswith("1.0×  rules.yaml:12  action `go`, a step"))
    assert lines[at + 1].strip() == step


def test_json_has_every_line_and_follows_the_settings(profile):
    result = profile("--games", "2", "--set", "goal=7", "--seats", "random,random,random", "--json")
    found = json.loads(result.stdout)
    assert (found["games"], found["ended"], found["decisions"], found["stopped_by"]) == (2, 2, 14, "games")
    assert (len(found["seats"]), found["fault"], result.exit_code) == (3, None, 0)
    (step,) = (line for line in found["lines"] if line["text"] == "total += 1")
    assert step.items() >= {"file": "rules.yaml", "line": 12, "column": 9, "name": "go", "runs": 14}.items()
    assert {("action", "go"), ("ending", "over")} <= {(one["kind"], one["name"]) for one in found["definitions"]}


def test_a_fault_comes_with_a_command_that_shows_it_again(profile):
    words, step = ("--games", "20", "--seed", "1", "--players", "3"), "total += 1 + 1 / (random(0 to 20) * size)"
    result = profile(*words, "--json", step=step)
    fault = json.loads(result.stdout)["fault"]
    again = CliRunner().invoke(app, [*shlex.split(fault["command"])[1:], "--json"])
    assert (result.exit_code, fault["line"]) == (1, 12)
    assert json.loads(again.stdout)["fault"].items() <= fault.items()
    assert f"see it again: {fault['command']}" in profile(*words, step=step).stdout


def test_a_fault_before_the_first_decision(profile):
    result = profile("--games", "2", more="rules: {early: {before: turn, do: total = 1 / total}}")
    assert result.exit_code == 1
    assert "0 decisions in 2 games" in result.stdout and "A rule failed in 2 of the games" in result.stdout


def test_games_that_do_not_end_are_said_not_to(profile):
    assert "Time ran out before the first game ended" in profile("--seconds", "0.001", step="total = 0").stdout
    assert "2 of the games hit a limit" in profile("--games", "2", step="total = 0", more="turn_limit: 9").stdout


def test_ctrl_c_prints_the_results_so_far(profile, monkeypatch):
    start = profiler.start_unwitnessed
    starts = iter([start] * 4)  # each game is played twice

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(profiler, "start_unwitnessed", lambda *args: next(starts, interrupt)(*args))
    result = profile("--games", "9", "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["stopped_by"], found["decisions"]) == (130, "interrupted", 10)


def test_a_rulesets_text_stays_text(profile, tmp_path):
    header = 'format: 1\nid: odd\nname: "[bold]\\e[2J {x}"\nversion: 1.0.0\nextends: ./rules.yaml\n'
    (tmp_path / "odd.yaml").write_text(f"{header}change: {{options.goal.default: 2}}\n", "utf-8")
    result = profile("--games", "1", "--with", "odd.yaml")
    assert "[bold]" in result.stdout and "\x1b" not in result.output


@pytest.mark.parametrize(
    "words", ["--seconds 0", "--seconds nan", "--games 0", "--seats human,random", "--seats wizard,random", "--set x=1"]
)
def test_wrong_usage(profile, words):
    assert profile(*words.split()).exit_code == 2
