"""Rows from the library, from products and from CSV files."""

import pytest
from source.sample import GAME, only_problem, problems_of, rules_of, write

from rulewright import limits

FIELDS = "fields: {cost: number, hit_points: number, rare: flag}\n    csv: cards.csv"
SHEET = 'name,cost,hit_points,rare,copies,text\népée,2,1,true,3,"Sharp, and ""long"""\nFire_Bolt,1,,false,,\n'
ROWS = {
    "épée": {"cost": "2", "hit_points": "1", "rare": "true", "copies": "3", "text": 'Sharp, and "long"'},
    "Fire_Bolt": {"cost": "1", "rare": "false"},
}


def with_component(game, body, sheet=None):
    if sheet is not None:
        write(game / "cards.csv", sheet)
    write(game / "rules.yaml", GAME.replace("zones:", f"  unit:\n    {body}\nzones:"))
    return game


def unit(game, body, sheet=None):
    return rules_of(with_component(game, body, sheet))["components"]["unit"]


def test_the_standard_deck_with_jokers(game):
    deck = unit(game, "from: [standard-deck, jokers]\n    fields: {trump: flag}\n    table: {QH: {value: 20}}")
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    assert list(deck) == ["fields", "table"]
    assert list(deck["fields"]) == ["rank", "suit", "colour", "value", "trump"]
    assert list(deck["table"]) == [rank + suit for suit in "CDHS" for rank in ranks] + ["joker"]
    queen = {"rank": "Q", "suit": "hearts", "colour": "red", "value": "20", "symbol": "Q♥", "ink": "red"}
    assert deck["table"]["QH"] == queen
    assert [deck["table"][f"{rank}S"]["value"] for rank in ranks] == [str(n) for n in range(1, 14)]
    assert deck["table"]["joker"] == {"rank": "joker", "copies": "2"}


def test_a_product_without_labels(game):
    table = unit(game, "product:\n      suit: {cups: {colour: red}, swords: }\n      value: 1 to 2")["table"]
    assert list(table) == ["cups_1", "swords_1", "cups_2", "swords_2"]
    assert table["cups_2"] == {"suit": "cups", "colour": "red", "value": "2"}


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("from: standard-dekc", "unknown-part", "`standard-deck`"),
        ("from: ../noble-petition/rules", "unknown-part", "jokers"),
        ("product: {a: [x, x]}", "duplicate-key", "`x`"),
        ("product: {a: 1 to 999999999, b: 1 to 999}", "too-large", "20,000"),
        ("csv: rules.csv", "missing-file", "rules.csv"),
        ("fields: {act: steps}\n    table: {a: {act: [{sya: Hi}]}}", "unknown-key", "`say`"),
    ],
)
def test_bad_components(game, body, code, words):
    problem = only_problem(with_component(game, body))
    assert problem.code == code
    assert words in str(problem)


def separated(separator):
    return SHEET.replace(",", separator).replace(f"Sharp{separator}", "Sharp,")


FORMS = {
    "clean": SHEET,
    "semicolons": separated(";"),
    "tabs in utf-16": separated("\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-8 mark": SHEET.encode("utf-8-sig"),
    "separator line": "sep=;\n" + separated(";"),
    "title": "My cards, by name,,,,\n\n" + SHEET,
    "blank rows": SHEET.replace("\n", "\n,,,,,\n\n"),
    "padded": separated(" , "),
    "headings": SHEET.replace("name,cost,hit_points", "Name,COST,Hit Points"),
    "count": SHEET.replace("copies", "count"),
    "qty": SHEET.replace("copies", "Qty"),
    "empty columns": "".join(f",{line},,\n" for line in SHEET.splitlines()),
    "short rows": SHEET.replace("false,,\n", "false"),
    "spreadsheet values": SHEET.replace(",2,1,true", ',2.0,"1,00",x').replace("false", "FALSE"),
    "names with spaces": SHEET.replace("Fire_Bolt", "Fire  Bolt"),
    "a column of notes": SHEET.replace("text\n", "text,x-art\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_csv_forms_read_the_same(game, form):
    assert unit(game, FIELDS, FORMS[form])["table"] == ROWS


def test_lists_and_steps_in_cells(game):
    body = "fields: {tags: list of word, act: steps}\n    csv: cards.csv"
    table = unit(game, body, 'name,tags,act\na,"x, y","gain(1, 2)\nshuffle deck; stop()"\n')["table"]
    assert table == {"a": {"tags": ["x", "y"], "act": ["gain(1, 2)", "shuffle deck", "stop()"]}}


@pytest.mark.parametrize(
    ("sheet", "code", "line", "column"),
    [
        ("name,cots\na,1\n", "unused-column", 1, 6),
        ("what,price\na,1\n", "csv-header", 1, 1),
        ("", "csv-header", 1, 1),
        ("name,cost,Cost\na,1,2\n", "duplicate-key", 1, 11),
        ("name,cost,Name\na,1,b\n", "duplicate-key", 1, 11),
        ("name,copies\na,2\na,2\n", "csv-row", 3, 3),
        ("name,copies\na,2\n,2\n", "csv-row", 3, 1),
        pytest.param("name\n" + "a!" * limits.TEXT_LENGTH, "too-large", 2, 1, id="long title"),
        ("name\n\x1b[32ma\n", "control-character", 2, 1),
        ("name,text\na,#REF!\n", "cell-error", 2, 3),
        ("name,cost\n,1\n", "csv-row", 2, 1),
        ("name,text\na,Big, bad\n", "csv-row", 2, 8),
        ('name,text\na,"Big\nb,bad\n', "unclosed", 2, 3),
        ("name;cost\na;1.000\n", "csv-number", 2, 3),
        ("name,cost\na,１．０００\n", "csv-number", 2, 3),
        ("name,text\na,In \x1b[31mred\n", "control-character", 2, 6),
        ("name,cost\na,(3)\n", "csv-number", 2, 3),
        ("name,cost\na,1\nTotal,1\n", "csv-row", 3, 1),
    ],
)
def test_csv_problems_point_at_the_cell(game, sheet, code, line, column):
    problem = only_problem(with_component(game, FIELDS, sheet))
    assert (problem.file, problem.code) == (str(game / "cards.csv"), code)
    assert (problem.line, problem.column) == (line, column)


def test_an_unused_column_is_a_warning_with_the_nearest_field(game):
    problem = only_problem(with_component(game, FIELDS, "name,Cots\na,1\n"))
    assert (problem.severity, problem.hint) == ("warning", "Did you mean `cost`?")


def test_large_sheets_load_up_to_the_limit(game):
    def sheet(rows):
        return "name,cost\n" + "".join(f"c{n},{n}\n" for n in range(rows))

    assert len(unit(game, FIELDS, sheet(5000))["table"]) == 5000
    found = problems_of(with_component(game, FIELDS, sheet(limits.PIECES + 1)))
    assert [problem.code for problem in found] == ["too-large"]
