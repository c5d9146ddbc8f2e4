"""Each command, and `load`, says which of two settings wins."""

import json

import pytest
from source.sample import edited, write
from typer.testing import CliRunner

import rulewright
from rulewright_cli.app import app

PATH = "options.hand_size.default"
FEW = ["--games", "1", "--jobs", "1"]


def run(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


@pytest.fixture(autouse=True)
def _game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))
    write(tmp_path / "game" / "rules.yaml", edited("say: Taken.", "say: Size ${hand_size}."))


@pytest.mark.parametrize(
    "command",
    [["show"], ["diff"], ["rules"], ["simulate", *FEW], ["compare", *FEW], ["new", "mine", "--extends"]],
    ids=lambda command: command[0],
)
def test_a_command_warns_once_and_goes_on(command):
    result = run(*command, "game", "--set", "hand_size=4", "--set", "hand_size=5")
    assert result.exit_code == 0
    assert result.stderr.count("`hand_size=5` wins") == 1


def test_load_warns():
    (warning,) = rulewright.load("game", options={"hand_size": 4, PATH: 5}).warnings
    assert warning.code == "set-twice" and "`hand_size=4` wins" in warning.message


def test_a_scenarios_own_setting_wins_with_a_warning(tmp_path):
    write(tmp_path / "game/tests/one.yaml", f"name: One\noptions: {{{PATH}: 5}}\nsteps:\n  - expect: hand_size == 5\n")
    result = run("test", "game", "--set", "hand_size=4")
    assert result.exit_code == 0
    assert "is not run with `hand_size=4`" in result.stderr


def test_replay_replaces_a_saved_setting_by_its_other_name():
    run("play", "game", "--seats", "random,random", "--set", "hand_size=4", "--save", "one.jsonl", "--plain")
    by_name, by_path = (
        json.loads(run("replay", "one.jsonl", "--rules", "game", "--set", f"{name}=5", "--json").stdout)
        for name in ("hand_size", PATH)
    )
    assert "Size 5." in json.dumps(by_path)
    assert (by_name["options"], by_path["options"]) == ({"hand_size": "5"}, {PATH: "5"})


@pytest.mark.parametrize("name", ["hand_size", PATH])
@pytest.mark.parametrize("command", ["validate --playouts 0", "play --plain --seats random,random"])
def test_an_overlap_is_told_once_by_either_name(command, name):
    result = run(*command.split(), "game", "--set", f"{name}=4", "--set", "hand_size=5")
    assert result.output.count("`hand_size=5` wins") == 1


def test_validate_counts_an_overlap_among_its_problems():
    result = run("validate", "game", "--strict", "--json", "--set", "hand_size=4", "--set", "hand_size=5")
    assert (result.exit_code, result.stderr) == (1, "")
    assert "set-twice" in [problem["code"] for problem in json.loads(result.stdout)["problems"]]
