"""`--prefer` in each command, the commands that a clash offers, and saved games."""

import json
import re
import shlex
from pathlib import Path

import pytest
from source.sample import edited, house_rule, write
from typer.main import get_command
from typer.testing import CliRunner

from rulewright_cli import shells
from rulewright_cli.app import app

BOTH = ["--with", "four.yaml", "--with", "five.yaml"]


def run(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


@pytest.fixture(autouse=True)
def _game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(shells, "users_shell", lambda: shells.Shell.POSIX)
    write(tmp_path / "duel" / "rules.yaml", edited("say: Taken.", "say: Size ${hand_size}."))
    for name, value in (("four", 4), ("five", 5)):
        house_rule(tmp_path, name, f"change: {{options.hand_size.default: {value}}}")


def test_prefer_is_taken_wherever_with_is():
    for name, command in get_command(app).commands.items():
        flags = {flag for param in command.params for flag in param.opts}
        assert ("--prefer" in flags) == ("--with" in flags), name


@pytest.mark.parametrize(
    "command",
    [
        "validate duel --playouts 1",
        "test duel",
        "show duel",
        "diff duel",
        "rules duel",
        "cards duel --out cards.html --force",
        "pack duel --force",
        "simulate duel --games 2 --jobs 1",
        "compare duel --games 2 --jobs 1",
        "sweep duel --games 2 --jobs 1 --vary components.card.table.sword.cost=1,2",
        "profile duel --games 1",
        "play duel --seats random,random --plain",
    ],
    ids=lambda command: command.split()[0],
)
def test_each_command_that_a_clash_offers_works(command):
    refused = run(*command.split(), *BOTH)
    offered = re.findall(r"= to [^:]+: rulewright (.*)", refused.output)
    assert refused.exit_code == 1 and len(offered) == 4
    for line in offered:
        assert run(*shlex.split(line)).exit_code == 0, line
    assert "default: 4" in run("show", "four-and-five").stdout


def test_a_wrong_preference_is_wrong_usage_and_a_needless_one_a_warning():
    wrong = run("show", "duel", *BOTH, "--prefer", "fvie")
    assert wrong.exit_code == 2 and "Did you mean `five`?" in wrong.stderr
    needless = run("simulate", "duel", *BOTH[:2], "--prefer", "four", "--games", 1, "--jobs", 1)
    assert needless.exit_code == 0 and "needless-prefer" in needless.stderr


def test_the_rulebook_and_the_merged_rules_say_who_won():
    book = " ".join(run("rules", "duel", *BOTH, "--prefer", "four").stdout.split())
    assert "Where it disagrees with four on the option “hand size”, four is followed." in book
    assert (
        "# four is preferred to five at options.hand_size.default"
        in run("show", "duel", *BOTH, "--prefer", "four").stdout
    )


def test_a_saved_game_keeps_the_preference():
    for name in ("four", "five"):  # where their ids find them
        write(Path("duel", "house-rules", f"{name}.yaml"), Path(f"{name}.yaml").read_bytes())
    laid_on = ["--with", "four", "--with", "five", "--prefer", "four"]
    run("play", "duel", *laid_on, "--seats", "human,human", "--plain", "--save", "game.jsonl", typed="take\nquit\n")
    assert "Size 4." in run("resume", "game.jsonl", "--plain", typed="take\nquit\n").stdout
    edited_rules = ["replay", "game.jsonl", "--plain", "--set", "components.card.table.sword.cost=1"]
    assert "Size 4." in run(*edited_rules).stdout
    assert "Size 5." in run(*edited_rules, "--prefer", "five").stdout
    assert run("replay", "game.jsonl", "--scenario", "duel/tests/kept.yaml").exit_code == 0
    assert json.loads(run("test", "duel", "--json").stdout)["passed"] == 1
