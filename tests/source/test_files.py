"""Encodings, includes, limits, and paths that must stay inside the folder."""

import codecs
import unicodedata

import pytest
from source.sample import GAME, edited, only_problem, problems_of, rules_of, write

from rulewright import limits
from rulewright.problems import Problems, RulesetError
from rulewright.source import assemble

SAME = {
    "crlf": GAME.replace("\n", "\r\n"),
    "cr": GAME.replace("\n", "\r"),
    "utf-8 mark": GAME.encode("utf-8-sig"),
    "utf-16": GAME.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + GAME.encode("utf-16-be"),
    "no final newline": GAME.rstrip(),
    "trailing spaces": GAME.replace("\n", " \t \n"),
    "blank lines with tabs": GAME.replace("\nzones", "\n\t\n\t# the table\nzones"),
    "markers": f"---\n{GAME}...\n",
    "closing dashes": f"{GAME}---\n",
    "decomposed": unicodedata.normalize("NFD", GAME),
    "keys for other tools": edited("    per: player", "    per: player\n    x-note: [1]") + "x-tool: {a: b}\n",
}


@pytest.mark.parametrize("form", SAME)
def test_saved_forms_read_the_same(game, tmp_path, form):
    assert rules_of(write(tmp_path / "other.yaml", SAME[form])) == rules_of(game)


def test_windows_1252_is_read_with_a_warning(tmp_path):
    problems = Problems()
    assembly = assemble(write(tmp_path / "a.yaml", GAME.replace("\n", "\r\n").encode("cp1252")), problems)
    assert assembly.document.text("name") == "Duel à l'épée"
    [problem] = problems.in_order()
    assert (problem.code, problem.severity, problem.line, problem.column) == (
        "guessed-encoding",
        "warning",
        3,
        12,
    )


def test_yml_in_an_accented_folder_from_elsewhere(game, tmp_path, monkeypatch):
    write(tmp_path / "mes jeux é" / "rules.yml", GAME)
    monkeypatch.chdir(game)
    assert rules_of("../mes jeux é") == rules_of(".")


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "empty-file"),
        ("# nothing yet\n---\n", "empty-file"),
        (b"PK\x03\x04\x00\x00\xff", "not-text"),
        (GAME.encode("utf-16-le"), "not-text"),
        (codecs.BOM_UTF8 + GAME.encode("cp1252"), "not-text"),
        (edited("Taken", "\x1b[31m"), "control-character"),
        (edited("format: 1", "format: 2\nshiny: new"), "newer-format"),
        (edited("format: 1", "format: 0"), "wrong-value"),
        (f"```yaml\n{GAME}```\n", "yaml-syntax"),
        ("Just some notes.", "not-a-ruleset"),
        ("zones:\n  deck:\n    holds: card\n", "not-a-ruleset"),
        (edited("zones:", "---\nzones:"), "several-documents"),
        ("#" * (limits.FILE_BYTES + 1), "too-large"),
        ("a: " + "[" * 100_000, "too-deep"),
        ("a: [" + "1," * limits.YAML_VALUES + "]", "too-large"),
        (edited("Taken.", "a" * (limits.TEXT_LENGTH + 1)), "too-large"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
            "too-large",
        ),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)), "too-deep"),
        (edited("[take]", "&loop [*loop]"), "unknown-alias"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "file",
)
def test_refused_files(tmp_path, content, code):
    assert only_problem(write(tmp_path / "a.yaml", content)).code == code


def test_a_folder_with_no_rules_names_what_it_has(tmp_path):
    problem = only_problem(write(tmp_path / "mine" / "duel.yaml", GAME).parent)
    assert problem.code == "no-rules"
    assert "duel.yaml" in problem.hint


def test_a_misspelt_path_gets_the_nearest(game):
    assert only_problem(game / "rulse.yaml").hint == f"Did you mean `{game / 'rules.yaml'}`?"


def test_included_sections_are_added_in_order(game):
    write(game / "rules.yaml", GAME + "include: [parts\\a.yaml, c.yaml]\n")
    write(game / "parts" / "a.yaml", "include: b.yaml\nrules:\n  a: {after: take}\nstanding: left\n")
    write(game / "parts" / "b.yaml", "rules:\n  b: {after: take}\n")
    write(game / "c.yaml", "rules:\n  c: {after: take}\n")
    rules = rules_of(game)
    assert list(rules["rules"]) == ["first", "second", "a", "b", "c"]
    assert rules["standing"] == "left"
    assert "include" not in rules


@pytest.mark.parametrize(
    ("part", "code", "words"),
    [
        ("rules:\n  first: {after: take}\n", "duplicate-key", "rules.yaml:36"),
        ("rulse:\n  third: {after: take}\n", "unknown-key", "`rules`"),
        ("id: other\n", "unknown-key", "main file"),
        ("include: rules.yaml\n", "included-twice", "rules.yaml"),
        ("include: prat.yaml\n", "missing-file", "`part.yaml`"),
    ],
)
def test_problems_point_into_the_included_file(game, part, code, words):
    write(game / "rules.yaml", GAME + "include: part.yaml\n")
    write(game / "part.yaml", part)
    problem = only_problem(game)
    assert (problem.code, problem.file) == (code, str(game / "part.yaml"))
    assert words in str(problem)


def test_an_unreadable_part_stops_the_load_after_every_file_is_checked(game):
    write(game / "rules.yaml", GAME + "include: [a.yaml, b.yaml]\n")
    write(game / "a.yaml", "zones:\n\tx: 1\n")
    write(game / "b.yaml", "standnig: 1\n")
    with pytest.raises(RulesetError) as caught:
        assemble(game, Problems())
    assert [problem.code for problem in caught.value.problems] == ["tab-indent", "unknown-key"]


def test_too_many_included_files(game):
    names = [f"{n}.yaml" for n in range(limits.INCLUDED_FILES + 1)]
    for name in names:
        write(game / name, "rules:\n")
    write(game / "rules.yaml", GAME + f"include: [{', '.join(names)}]\n")
    assert only_problem(game).code == "too-large"


@pytest.mark.parametrize("key", ["include", "csv"])
@pytest.mark.parametrize("route", ["up", "absolute", "drive", "link", "linked folder"])
def test_nothing_outside_the_folder_is_read(game, tmp_path, key, route):
    secret = write(tmp_path / "private" / "notes.yaml", "password: swordfish\n")
    if "link" in route:
        try:
            (game / "link").symlink_to(secret if route == "link" else secret.parent)
        except OSError:
            pytest.skip("this system makes no links")
    paths = {"up": "../private/notes.yaml", "absolute": secret, "drive": "C:/notes.yaml", "link": "link"}
    line = f"{key}: {paths.get(route, 'link/notes.yaml')}\n"
    write(
        game / "rules.yaml",
        GAME + line if key == "include" else edited("    table:", f"    {line}    table:"),
    )
    assert [problem.code for problem in problems_of(game)] == ["outside-folder"]
