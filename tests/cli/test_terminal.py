"""How problems are drawn, and how commands behave in odd terminals and pipes."""

import io
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from rulewright.problems import Problem, RuleError, RulesetError, SourceFile, Span
from rulewright.source import catalog
from rulewright_cli.app import app
from rulewright_cli.problems import show_fault, show_problems


class Terminal(io.StringIO):
    def isatty(self):
        return True


def problem_at(line, word):
    file = SourceFile("rules.yaml", f"first\n{line}\nlast")
    start = file.text.index(word)
    return Problem(Span(file, start, start + len(word)), "some-code", f"No `{word}`.", "Mend it.")


def drawn(problem, stream):
    show_problems([problem], stream)
    return stream.getvalue()


def test_a_problem_shows_its_line_with_the_spot_marked():
    assert drawn(problem_at("  騎士: hnad.top", "hnad"), io.StringIO()).splitlines() == [
        "error[some-code]: No `hnad`.",
        " --> rules.yaml:2:7",
        "  |",
        "2 |   騎士: hnad.top",
        "  |         ^^^^",
        "  = hint: Mend it.",
        "",
    ]


def test_a_long_line_is_cut_round_the_spot():
    line, marks = drawn(problem_at("a " * 300 + "spot" + " b" * 300, "spot"), io.StringIO()).splitlines()[3:5]
    assert len(line) < 100
    assert line.index("spot") == marks.index("^")


@pytest.mark.parametrize("spot", ["ssss", "s" * 200], ids=["short", "long"])
def test_a_line_is_cut_to_a_narrow_terminal(monkeypatch, spot):
    monkeypatch.setenv("COLUMNS", "60")
    line, marks = drawn(problem_at("a " * 30 + spot + " b" * 10, spot), io.StringIO()).splitlines()[3:5]
    assert len(marks) <= len(line) <= 60
    assert (line.index("s"), line.count("s")) == (marks.index("^"), marks.count("^"))


def test_colour_is_for_terminals_and_never_from_the_ruleset(monkeypatch):
    problem = problem_at("say: [bold]\x1b[2J", "[bold]\x1b[2J")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    coloured = drawn(problem, Terminal())
    assert "\x1b[31m" in coloured
    assert "[bold]\ufffd[2J" in coloured
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in drawn(problem, Terminal())


def test_a_fault_shows_its_values_and_chain():
    stream = io.StringIO()
    show_fault(RuleError(problem_at("is: 1 / gold", "gold"), ["action buy"], [("gold", "0")]), stream)
    assert stream.getvalue().splitlines()[-3:-1] == ["  = value: gold is 0", "  = during: action buy"]


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (KeyboardInterrupt(), 130, "Stopped."),
        (PermissionError(13, "Permission denied", "out.html"), 1, "`out.html`: Permission denied."),
        (RuleError(problem_at("is: 1 / gold", "gold")), 1, "rules.yaml:2:9"),
    ],
)
def test_failures_end_without_a_traceback(monkeypatch, error, status, words):
    def fail():
        raise error

    monkeypatch.setattr(catalog, "listing", fail)
    result = CliRunner().invoke(app, ["list"])
    assert result.exit_code == status
    assert words in result.stderr


def test_with_json_an_error_is_json_too(monkeypatch):
    def fail():
        raise RulesetError([problem_at("a: b", "b")])

    monkeypatch.setattr(catalog, "listing", fail)
    result = CliRunner().invoke(app, ["list", "--json"])
    assert json.loads(result.stdout)["problems"][0]["code"] == "some-code"


def test_starting_up_loads_nothing_heavy():
    code = "import sys, rulewright_cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split()
    assert not {b"jsonschema", b"matplotlib", b"textual", b"jinja2"} & set(loaded)


def test_help_names_arguments_as_the_manual_does_and_cuts_no_summary_short():
    def help_of(*command):
        return CliRunner().invoke(app, [*command, "--help"], prog_name="rulewright").stdout

    assert help_of("validate").startswith("Usage: rulewright validate [OPTIONS] RULESET...\n")
    assert "\n  [FILE]  A saved game." in help_of("resume")
    assert "..." not in help_of().partition("Commands:")[2]
