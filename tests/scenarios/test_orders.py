"""`orders` fixes the order in which hidden pieces leave a zone that has none."""

import pytest
from typer.testing import CliRunner

from rulewright_cli.app import app
from support import write_ruleset

RULES = """
components: {bead: {table: {red: {}, green: {}, blue: {}, white: {}}}}
zones:
  pouch: {holds: bead, seen_by: nobody, ordered: false, starts_with: every bead}
  string: {holds: bead, seen_by: nobody}
phases: {threading: {turns: {each: 1}, offer: thread}, last: {do: end done}}
actions: {thread: {do: [move string to pouch, move pouch to string]}}
endings: {done: {outcome: draw}}
"""


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    folder = write_ruleset(tmp_path, RULES, 2).parent
    (folder / "tests").mkdir()
    return folder


def outcome(folder, orders, *strings):
    steps = "".join(f"  - play: thread\n  - expect: {{string: [{string}]}}\n" for string in strings)
    (folder / "tests" / "one.yaml").write_text(f"name: Beads\n{orders}\nsteps:\n{steps}", encoding="utf-8")
    return run("test", folder)


@pytest.mark.parametrize(
    ("orders", "first", "second"),
    [
        ("seed: 7", "red, green, blue, white", "red, green, blue, white"),
        ("orders: [[blue]]", "blue, red, green, white", "red, green, blue, white"),
        ("orders: [[white, green], [green]]", "white, green, red, blue", "green, red, blue, white"),
    ],
)
def test_the_listed_pieces_come_first_and_the_rest_as_in_the_table(folder, orders, first, second):
    result = outcome(folder, orders, first, second)
    assert result.exit_code == 0, result.output


def test_a_piece_that_is_not_there_fails_the_scenario(folder):
    result = outcome(folder, "orders: [[blue, blue]]", "blue, red, green, white")
    assert result.exit_code == 1 and "`blue` is not among what is put in order here" in result.output


def test_a_scenario_from_a_saved_game_keeps_its_orders(folder):
    saved, scenario = folder / "game.jsonl", folder / "tests" / "saved.yaml"
    run("play", folder, "--plain", "--seats", "random,random", "--seed", 1, "--save", saved)
    assert run("replay", saved, "--scenario", scenario).exit_code == 0
    written = scenario.read_text(encoding="utf-8")
    assert run("test", folder).exit_code == 0
    scenario.write_text(written.replace("orders:", "x-orders:"), encoding="utf-8")
    assert run("test", folder).exit_code == 1
