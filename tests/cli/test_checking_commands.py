"""`validate` and `test`."""

import json
import shlex
import time

import pytest
from checking.sample import CONDITION, STEP, edited
from typer.testing import CliRunner

from rulewright_cli.app import app

FAULT = "is: card.value", "is: card.value / pot"
SCENARIO = """\
name: A low card earns no bonus
covers: [R-1]
given: {phase: main, seat 1: {hand: [hearts_1]}}
steps:
  - play: play hearts_1
  - expect: seat(1).gold == 1
"""


def run(command):
    return CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my game" / "tests").mkdir(parents=True)
    (tmp_path / "my game" / "tests" / "low.yaml").write_text(SCENARIO, encoding="utf-8")
    return tmp_path / "my game"


def test_a_finding_comes_with_a_command_that_shows_it_again(folder):
    edited(folder, *FAULT)
    assert run("validate 'my game' --playouts 0").exit_code == 0
    result = run("validate 'my game' --set hand_size=2 --json")
    (problem,) = json.loads(result.stdout)["problems"]
    assert (result.exit_code, problem["code"], problem["line"], problem["column"]) == (1, "division-by-zero", 26, 9)
    again = run(problem["command"].removeprefix("rulewright "))
    assert again.exit_code == 1
    assert f"action play: card is {problem['values']['card']}" in again.stdout
    assert f"see it again: {problem['command']}" in again.stdout


def test_a_warning_fails_only_when_strict(folder):
    edited(folder, "[play, rest]", "rest")
    assert run("validate 'my game' --playouts 0").exit_code == 0
    result = run("validate 'my game' --playouts 0 --strict --short")
    assert result.exit_code == 1
    (line,) = result.stdout.replace("\\", "/").splitlines()
    assert line.startswith("my game/rules.yaml:37:3: warning[never-offered]: ")


def test_one_slip_in_a_declaration_is_shown_once(folder):
    edited(folder, "  gold:", "  glod:")
    shown = run("validate 'my game'").stdout
    assert shown.count("error[") == 1
    assert "also at: line 50, line 58, line 59" in shown


def save_in_turn(monkeypatch, saves):
    """Each time that a command waits for a change, and then presses Ctrl-C."""

    def sleep(_):
        if not saves:
            raise KeyboardInterrupt
        saves.pop(0)()

    monkeypatch.setattr(time, "sleep", sleep)


def test_watching_checks_again_at_each_save(folder, monkeypatch):
    edited(folder, CONDITION, "card.suit == heart")
    save_in_turn(monkeypatch, [lambda: None, lambda: edited(folder)])
    result = run("validate 'my game' --watch --playouts 0")
    found = [line for line in result.stdout.splitlines() if line.startswith("Found")]
    assert (result.exit_code, found) == (0, ["Found 1 error.", "Found no problems."])


def test_watching_tests_again_at_each_save_and_outlasts_an_error(folder, monkeypatch):
    edited(folder, "is: card.value", "is: 2")
    save_in_turn(monkeypatch, [lambda: edited(folder, CONDITION, "card.suit == heart"), lambda: edited(folder)])
    result = run("test 'my game' --watch")
    counts = [line for line in result.stdout.splitlines() if " passed, " in line]
    assert (result.exit_code, counts) == (0, ["0 passed, 1 failed", "1 passed, 0 failed"])
    assert "Found 1 error." in result.stderr


@pytest.mark.parametrize(
    "arguments",
    ["validate x --watch --json", "test x --watch --json", "validate x --playouts -1", "test 'my game' --only R-2"],
)
def test_wrong_usage(folder, arguments):
    edited(folder)
    assert run(arguments).exit_code == 2


def test_coverage_lists_what_no_passing_scenario_reaches(folder):
    edited(folder, STEP, "{if: pot > 0, then: pot = 0}")
    document = json.loads(run("test 'my game' --coverage --json").stdout)
    assert (document["passed"], document["covers"]) == (1, ["R-1"])
    assert (document["coverage"]["reached"]["action"], document["coverage"]["total"]["action"]) == (1, 2)
    assert [(one["line"], one["message"]) for one in document["coverage"]["unreached"]] == [
        (43, "`pot > 0` is never true"),
        (45, "the action `rest` is never made"),
        (48, "the effect `earn` never runs"),
        (52, "the rule `bonus` never applies"),
        (57, "the ending `rich` is never reached"),
    ]
    edited(folder, "is: card.value", "is: 2")
    result = run("test 'my game' --coverage")
    assert result.exit_code == 1
    assert "0 of 2 actions" in result.stdout


def test_a_house_rule_answers_only_for_its_own_parts(folder):
    edited(folder)
    text = "format: 1\nid: extra\nversion: 1.0.0\nextends: ..\nadd: {rules.tax: {after: rest, do: pot += 1}}"
    (folder / "extra" / "tests").mkdir(parents=True)
    (folder / "extra" / "rules.yaml").write_text(text, encoding="utf-8")
    (folder / "extra" / "tests" / "tax.yaml").write_text("name: Tax\nsteps: [play: rest]", encoding="utf-8")
    assert run("test 'my game/extra' --coverage").stdout == "Reached 1 of 1 rule.\n1 passed, 0 failed\n"


def test_the_trace_of_one_scenario(folder):
    edited(folder)
    shown = run("test 'my game' --only r-1 --trace").stdout
    assert shown.index("Seat 1: play hearts_1") < shown.index("rules.yaml:52    rule bonus doesn't apply")
