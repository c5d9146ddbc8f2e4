"""What designers keep in a sheet besides their cards."""

import openpyxl
import pytest
from source.sample import only_problem
from source.test_tables import with_component
from source.test_workbooks import reading, table_of, workbook

import rulewright
from rulewright.problems import Problems
from rulewright.source import assemble
from rulewright.source.trees import plain


def read(game, sheet, cost="number"):
    """The table, and the line of each warning."""
    problems = Problems()
    assembly = assemble(with_component(game, f"fields: {{cost: {cost}}}\n    csv: cards.csv", sheet), problems)
    return plain(assembly.document)["components"]["unit"]["table"], [one.line for one in problems.in_order()]


@pytest.mark.parametrize(
    ("sheet", "labels", "lines"),
    [
        ("name,cost\na,1\n,\nAverage,1.5\n", ["a"], [4]),
        ("name,cost\na,1\nTotal:,1\nAvg,1.5\nMedian,1\n", ["a"], [3, 4, 5]),
        ("name,cost\nSum,1\nTotal Eclipse,1\nMean,2\n", ["Sum", "Total_Eclipse", "Mean"], []),
        ("name,cost,qty\na,1,2\nb,1,2\n,0,\n,7,2\n", ["a", "b", "unit_1"], [4, 5]),
        ("name,cost,qty\nSpells\na,1,2\nb,1,2\n", ["Spells", "a", "b"], [2]),
        ("name,cost,text\nSPELLS\na,1,x\n-- Units --\nb,1,y\nJoker\n", ["SPELLS", "a", "Units", "b", "Joker"], [2, 4]),
        ("name,cost,,cost,count\na,1,,1,7\n", ["a"], [1]),
    ],
)
def test_a_row_or_a_column_that_may_be_no_piece_is_told_of(game, sheet, labels, lines):
    table, warned = read(game, sheet)
    assert (list(table), warned) == (labels, lines)
    assert all(row.get("copies", "2") == "2" for row in table.values())


@pytest.mark.parametrize("heading", ["name", "Card"])
def test_a_list_in_two_halves_is_not_cut_short(game, heading):
    sheet = f"{heading},,{heading}\na,,b\n"
    assert only_problem(with_component(game, "csv: cards.csv", sheet)).message == f"Two columns are headed `{heading}`."


def test_a_cell_that_is_merged_across_the_headings_is_a_banner(game):
    path = workbook(game / "cards.xlsx", Cards=[["name", None, "cost"], ["Spells"], ["a"]])
    book = openpyxl.load_workbook(path)
    book["Cards"].merge_cells("A2:C2")
    book["Cards"].merge_cells("A3:B3")
    book.save(path)
    assert table_of(reading(game, "cards.xlsx")) == {"a": {}}


def test_a_dash_is_empty_where_a_number_may_be_none(game):
    sheet = "name,cost\na,—\nb,N/A\nc,-1\n"
    assert read(game, sheet, "number or none") == (
        {"a": {}, "b": {}, "c": {"cost": "-1"}},
        [],
    )


def test_copies_may_have_a_times_sign(game):
    table, _ = read(game, "name,copies\na,2x\nb,x3\nc,× 4\n")
    assert [row["copies"] for row in table.values()] == ["2", "3", "4"]


@pytest.mark.parametrize("cell", ["X", "one", "Nine"])
def test_a_word_among_numbers_is_told_how_to_be_printed(game, cell):
    with pytest.raises(rulewright.RulesetError, match=f"such as `{cell}` as it is, make the field a `text`"):
        rulewright.load(with_component(game, "fields: {cost: number}\n    csv: cards.csv", f"name,cost\na,{cell}\n"))
