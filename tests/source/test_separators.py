"""Unicode's line separators, pasted into a text or a cell."""

import pytest
from source.sample import GAME, edited, only_problem, rules_of, write

pytestmark = pytest.mark.parametrize("mark", ["\u2028", "\u2029", "\x85"])


def rows_of(game, sheet):
    write(game / "cards.csv", sheet)
    rules = write(game / "rules.yaml", edited("zones:", "  coin: {csv: cards.csv}\nzones:"))
    return rules_of(rules)["components"]["coin"]["table"]


def test_a_cell_stays_in_its_row(game, mark):
    rows = rows_of(game, f'name,text\nimp,Hot{mark}stuff\nelf,"Old{mark}one"\n')
    assert rows == {"imp": {"text": "Hot\nstuff"}, "elf": {"text": "Old\none"}}


def test_a_text_stays_whole_and_a_comment_stays_a_comment(game, mark):
    text = edited("Shuffle again.", f"Shuffle{mark}again. # One{mark}note")
    assert rules_of(write(game / "rules.yaml", text))["rules"]["second"]["text"] == "Shuffle\nagain."


def test_lines_are_counted_as_an_editor_counts_them(game, mark):
    text = edited("name: Duel", f"name: A{mark}Duel").replace("players: 2", "players: 2\nweight: red")
    assert only_problem(write(game / "rules.yaml", text)).line == 6


def test_a_file_whose_lines_all_end_in_one(game, mark):
    usual = rules_of(game)
    assert rules_of(write(game / "rules.yaml", GAME.replace("\n", mark))) == usual
    assert list(rows_of(game, f"name,text{mark}imp,Hot{mark}elf,Old{mark}")) == ["imp", "elf"]
