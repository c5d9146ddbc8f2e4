"""Every code in the source has an entry in docs/problems.md, whose example gives that code."""

import ast
import re
import shlex
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rulewright import RulesetError
from rulewright.packages import staging
from rulewright.problems import Problems
from rulewright.source import thaw
from rulewright_cli.app import app
from support import ROOT

PAGE = (ROOT / "docs" / "problems.md").read_text(encoding="utf-8")
GAME = re.search(r"# file: game/rules.yaml\n(.*?)```", PAGE, re.DOTALL)[1]
ENTRIES = dict(re.findall(r"^\| `([a-z-]+)` \| .*? \| (.*) \|$", PAGE, re.MULTILINE))
RULES = "game/rules.yaml"
CLAUSE = re.compile(r"(step|condition|add|sheet|house rule|scenario|run|`([^`]*)` (?:→|holds)) `([^`]*)`")
_MAKES_A_PROBLEM = re.compile(r"(Problem|Clash|Fault|Slip|error|warn|warning|fail|found|refuse)$")


def name_of(node):
    return getattr(node, "attr", getattr(node, "id", ""))


def codes_in(tree):
    for node in ast.walk(tree):
        written = []
        if isinstance(node, ast.Call) and _MAKES_A_PROBLEM.search(name_of(node.func)):
            written = node.args
        elif isinstance(node, ast.Assign) and "code" in map(name_of, ast.walk(node.targets[0])):
            written = getattr(node.value, "elts", None) or [node.value]
        elif isinstance(node, ast.FunctionDef) and node.name == "_explain":
            written = [inner.elts[0] for inner in ast.walk(node) if isinstance(inner, ast.Tuple) and inner.elts]
        for part in written:
            for one in [part.body, part.orelse] if isinstance(part, ast.IfExp) else [part]:
                if isinstance(one, ast.Constant) and re.fullmatch("[a-z]+(-[a-z]+)*", str(one.value)):
                    yield one.value


def test_the_manual_lists_exactly_the_codes_in_the_source():
    texts = (path.read_text(encoding="utf-8") for top in ("interpreter", "cli") for path in (ROOT / top).rglob("*.py"))
    codes = {
        code for text in texts if re.search("[Pp]roblem|Fault|Slip|refuse", text) for code in codes_in(ast.parse(text))
    }
    assert sorted(codes - {"error", "warning"}) == sorted(ENTRIES)


def run(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return result.output


def follow(example):
    """Does what an example says, and gives what is printed."""
    files, command = {RULES: GAME}, "validate game --playouts 2"
    clauses = CLAUSE.findall(example.translate({ord("↵"): "\n", ord("⇥"): "\t", ord("⍽"): "\u00a0"}))
    assert clauses
    for verb, first, text in clauses:
        first = {"step": "gold += 1", "condition": "gold < 9"}.get(verb, first)
        if verb == "run":
            command = text
        elif verb == "add":
            files[RULES] += f"{text}\n"
        elif verb == "sheet":
            files |= {"game/cards.csv": text, RULES: GAME.replace("  card:\n", "  card:\n    csv: cards.csv\n")}
        elif verb == "house rule":
            files["extra.yaml"] = f"format: 1\nid: extra\nversion: 1.0.0\nextends: game\n{text}\n"
            command = "validate extra.yaml"
        elif verb == "scenario":
            files["game/tests/one.yaml"], command = f"name: One\n{text}\n", "test game"
        elif verb.endswith("holds"):
            files[first] = text
        else:
            name = next(name for name in files if first in files[name])
            files[name] = files[name].replace(first, text, 1)
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True, parents=True)
        Path(name).write_text(text, encoding="utf-8")
    return run(*shlex.split(command))


def saved_as(data):
    Path("rules.yaml").write_bytes(data)
    return run("validate", "rules.yaml", "--playouts", "0")


def unreadable(patch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    Path("rules.yaml").write_text(GAME, encoding="utf-8")
    patch.setattr(Path, "open", refuse)
    return run("validate", "rules.yaml")


def no_repository(_):
    return run("install", f"git+{Path('nowhere').absolute().as_uri()}")


def no_git(patch):
    patch.setenv("PATH", "")
    return no_repository(patch)


def busy_shelf(patch):
    patch.setattr(staging, "_WAIT_SECONDS", 0)
    with staging.shelf_held():
        return follow("run `install game`")


def edited_package(_):
    follow("run `pack game --out game.zip`")
    with zipfile.ZipFile("game.zip") as packed, zipfile.ZipFile("edited.zip", "w") as edited:
        for name in packed.namelist():
            edited.writestr(name, packed.read(name).replace(b"gold < 9", b"gold < 8"))
    return run("install", "edited.zip")


def new_version(_):
    follow("house rule `remove: actions.take.requires.ready`, run `install game`")
    run("install", "extra.yaml")
    return follow("`ready:` → `able:`, run `install game`")


def edited_rules(_):
    with pytest.raises(RulesetError) as refusal:
        thaw({"rules": "none"}, Problems())
    return str(refusal.value)


# The examples that are told in words, as they can't be typed into a table.
TOLD_IN_WORDS = {
    "unreadable-file": unreadable,
    "not-text": lambda _: saved_as(b"\x89PNG\r\n\x1a\n\0\0"),
    "guessed-encoding": lambda _: saved_as(GAME.replace("Game", "Gâme").encode("cp1252")),
    "control-character": lambda _: saved_as(GAME.replace("Game", "\x1b[1mGame").encode()),
    "too-large": lambda _: saved_as(f"{GAME}text: {'a' * 20_000}".encode()),
    "too-deep": lambda _: saved_as(f"{GAME}text: {'[' * 100}".encode()),
    "which-sheet": lambda _: run("new", "mine", "--cards", str(ROOT / "tests" / "source" / "saved" / "cards.ods")),
    "fetch-failed": no_repository,
    "no-git": no_git,
    "shelf-busy": busy_shelf,
    "misfit": new_version,
    "wrong-hash": edited_package,
    "damaged-rules": edited_rules,
}


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_game_of_the_examples_is_sound():
    assert follow("run `validate game --strict`").startswith("Found no problems.")


@pytest.mark.parametrize("code", ENTRIES)
def test_its_example_gives_the_code(code, monkeypatch):
    printed = TOLD_IN_WORDS[code](monkeypatch) if code in TOLD_IN_WORDS else follow(ENTRIES[code])
    assert f"[{code}]" in printed
