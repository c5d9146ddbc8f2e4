"""`list`, `show`, `diff` and `schema`."""

import json

import pytest
from source.sample import GAME, edited, house_rule, rules_of, write
from typer.testing import CliRunner

from rulewright_cli.app import app

EDITS = """\
change:
  options.hand_size.default: 6
  actions.take.do: [shuffle deck, shuffle me.hand]
remove: rules.second
add:
  components.card.table.axe: {cost: 4, text: "Chop: twice, #1"}
"""


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path))
    folder = write(tmp_path / "rulesets" / "duel" / "rules.yaml", GAME).parent
    house_rule(folder / "house-rules", "axes", EDITS)
    return folder


def test_list(game):
    assert "duel  Duel à l'épée 1.2.0, 2 players, installed" in run("list").stdout
    listed = json.loads(run("list", "--json").stdout)
    assert "duel" in [entry["id"] for entry in listed["rulesets"]]
    assert [entry["extends"] for entry in listed["house_rules"] if entry["id"] == "axes"] == [["duel"]]


def test_show_gives_each_parts_origin(game):
    lines = [" ".join(line.split()) for line in run("show", "duel", "--with", "axes").stdout.splitlines()]
    assert "deck: # rules.yaml:17" in lines
    assert "default: 6 # changed by axes, axes.yaml:6" in lines
    assert "axe: # added by axes, axes.yaml:10" in lines
    assert "# second: removed by axes, axes.yaml:8" in lines


def test_what_show_prints_is_the_same_ruleset(game, tmp_path):
    assert rules_of(write(tmp_path / "shown.yaml", run("show", "axes").stdout)) == rules_of("axes")


def test_show_writes_a_list_that_was_set_as_a_list():
    assert "default: [1, 2, 2, 1] " in run("show", "war-chest", "--set", "draft_order=1,2,2,1").stdout


def test_diff_speaks_of_the_games_own_things(game):
    result = run("diff", "duel", "axes")
    assert result.stdout.splitlines()[1:] == [
        "  Changed option hand_size: default, from 3 to 6",
        "  Added card axe",
        "      Chop: twice, #1",
        "  Changed action take: do",
        "      shuffle deck",
        "    - draw 1 from deck to me.hand",
        "    - say: Taken.",
        "    + shuffle me.hand",
        "  Removed rule second",
        "      Shuffle again.",
        "4 differences.",
    ]
    assert run("diff", "duel", "--with", "axes").stdout == result.stdout


def test_diff_ignores_other_ways_to_write_the_same(game, tmp_path):
    text = edited("left: count(deck)", "left: {is: count(deck)}").replace("[take]", "take")
    other = write(tmp_path / "other.yaml", text.replace("do: shuffle deck", "do: [shuffle  deck]"))
    assert run("diff", game, other).stdout.endswith("The rules are the same.\n")


def test_diff_sees_a_new_order_of_rules(game, tmp_path):
    other = house_rule(tmp_path, "other", "remove: rules.first\nadd:\n  rules.first: {after: take}")
    assert "Reordered rules, from first, second to second, first" in run("diff", game, other).stdout


def test_diff_sees_a_new_order_of_rows(game, tmp_path):
    row = "components.card.table.sword"
    other = house_rule(tmp_path, "other", f"remove: {row}\nadd:\n  {row}: {{cost: 2}}")
    assert "Reordered component card: table, from sword, shield to shield, sword" in run("diff", game, other).stdout


def test_schema():
    assert "zones" in json.loads(run("schema").stdout)["properties"]
    scenario = run("schema", "scenario").stdout
    assert "covers" in json.loads(scenario)["properties"]
    assert ".schema.json" not in scenario


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["show", "deul"], 1, "Did you mean `duel`?"),
        (["show", "duel", "--set", "hand_size"], 2, "OPTION=VALUE"),
        (["show", "duel", "--set", "zones.hnad.per=team"], 2, "Did you mean `hand`?"),
        (["diff", "duel"], 2, "second ruleset"),
        (["schema", "game"], 2, "house-rule"),
    ],
)
def test_exit_statuses(game, arguments, status, words):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr
