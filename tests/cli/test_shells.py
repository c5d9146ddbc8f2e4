"""A suggested command means in a shell what it says, and a word that was typed stays as it was."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from rulewright_cli import app, shells
from rulewright_cli.shells import Shell, command_line, expand_paths


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for the command is a POSIX program")
@pytest.mark.parametrize(("program", "shell"), [("sh", Shell.POSIX), ("pwsh", Shell.POWERSHELL)])
def test_a_shell_reads_back_the_same_words(program, shell):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    chooser = random.Random(2)
    parts = [*" '\"\\`$%!&;|<>(){}[]*?~#@,=-.:é’“", "a", "$(echo b)", "$HOME", "%PATH%"]
    words = ["".join(chooser.choices(parts, k=chooser.randint(1, 5))) for _ in range(300)]
    line = command_line("play", "game", *words, shell=shell).replace("rulewright", r"/usr/bin/env printf '%s\n'", 1)
    heard = subprocess.run([program, "-c", line], capture_output=True, encoding="utf-8", check=True).stdout
    assert heard.splitlines() == ["play", "game", *words]


@pytest.mark.parametrize(
    ("word", "in_cmd", "in_powershell"),
    [
        ("hand_size=6", "hand_size=6", "hand_size=6"),
        ("a&b", '"a&b"', "'a&b'"),
        ("a $(b)", '"a $(b)"', "'a $(b)'"),
        ("1,2", '"1,2"', "'1,2'"),
        ("it's it’s", '"it\'s it’s"', "'it''s it’’s'"),
        ("C:\\my games\\", '"C:\\my games\\\\"', "'C:\\my games\\'"),
        ("a\\%PATH%b", '"a\\\\"^%"PATH"^%"b"', "'a\\%PATH%b'"),
        ('say "&"', '"say ""&"""', "'say \"&\"'"),
    ],
)
def test_windows_shells(word, in_cmd, in_powershell):
    assert command_line("play", word, shell=Shell.CMD) == f"rulewright play {in_cmd}"
    assert command_line("play", word, shell=Shell.POWERSHELL) == f"rulewright play {in_powershell}"


@pytest.mark.parametrize(("name", "typed"), [("my $(id) game", "'my $(id) game'"), ("--plain", "./--plain")])
def test_new_suggests_commands_that_work(monkeypatch, name, typed):
    monkeypatch.setattr(shells, "users_shell", lambda: Shell.POSIX)
    assert f"  rulewright test {typed}\n" in CliRunner().invoke(app.app, ["new", "--", name]).stdout


def test_only_arguments_are_patterns_and_no_variable_is_expanded(monkeypatch):
    monkeypatch.setenv("PRICE", "3")
    for name in ("b[1].yaml", "a.yaml"):
        Path(name).touch()
    words = ["*.yaml", "--only", "?.yaml", "--trace", "b[1].*", "$PRICE", "%PRICE%", "none?", "~/x"]
    expanded = ["a.yaml", "b[1].yaml", "--only", "?.yaml", "--trace", "b[1].yaml", *words[5:8]]
    assert expand_paths(words, {"--only"}) == [*expanded, os.path.expanduser("~/x")]


def test_on_windows_a_command_expands_its_own_arguments(monkeypatch):
    CliRunner().invoke(app.app, ["new", "game"])
    monkeypatch.setattr(app, "sys", SimpleNamespace(platform="win32", stdout=sys.stdout))
    refused = CliRunner().invoke(app.app, ["test", "--trace", "g*", "--only", "gam?"])
    assert "no scenario fits `gam?`" in refused.stderr
