"""`new --cards` makes a game that can be played from a card list alone."""

from pathlib import Path

import pytest
from source.test_workbooks import workbook
from typer.testing import CliRunner

import rulewright
from rulewright.runtime.interface import checked_of
from rulewright_cli.app import app
from support import ROOT, random_play

LIST = """My game;;;;;;;;;
Spell;Type;Mana Cost ($);VP;How many;Rare?;Price;Tags;Attack;Description;From;#;Symbol
Fire Bolt;Instant Spell;1;2;3;x;1 wood, 2 ore;fire, quick;1;Deal 2.;north;1;sun
-1 Coin;Boon;3;;1;;2 Woods;dark;X;Lose a coin.;north;2;sun
+1 Coin;Boon;0;2,0;2;;free;;2;;south;3;moon
"""
TYPES = {
    **{"type": "word", "mana_cost": "number", "vp": "number", "rare": "flag", "price": "goods of good"},
    **{"tags": "list of word", "attack": "text", "card_from": "word", "card_number": "number", "card_symbol": "word"},
}


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def made_from(text, name="list.csv"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return run("new", "mine", "--cards", name)


def rows():
    return checked_of(rulewright.load("mine")).ruleset.components["card"].rows


def test_each_column_becomes_what_it_holds():
    printed = made_from(LIST).output
    assert "Found 6 cards, with 10 fields." in printed
    assert [line.split(",")[0] for line in printed.splitlines()[1:11]] == [f"  {k}: {v}" for k, v in TYPES.items()]
    assert "attack: text, as `X` in line 4 is not a whole number" in printed
    assert [(row.title, row.copies, row.text, row.values["vp"]) for row in rows().values()] == [
        ("Fire Bolt", 3, "Deal 2.", 2),
        ("-1 Coin", 1, "Lose a coin.", 0),
        ("+1 Coin", 2, "", 2),
    ]
    assert run("validate", "mine", "--strict", "--playouts", "2").exit_code == 0
    assert "1 passed" in run("test", "mine").output


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Name\nOnly\n", ["Only"]),
        ("Type,Cost\nItem,$1\nPlace,$2\n", ["card 1", "card 2"]),
        ("Suit,Value\nred,1\nred,2\nred,2\n", ["card 1", "card 2"]),
        ("Bête\tForce\nLoup gris\t3\nOurs\t5\n", ["Loup gris", "Ours"]),
    ],
)
def test_the_least_of_lists_can_be_played_to_the_end(text, titles):
    assert made_from(text).exit_code == 0
    assert [row.title for row in rows().values()] == titles
    state = rulewright.load("mine").start(seed=1)
    assert (len(list(random_play(state))), state.result.ending) == (16, "best_tally")


def test_a_workbook_is_copied_and_its_sheet_named():
    saved = ROOT / "tests" / "source" / "saved" / "cards.ods"
    assert run("new", "mine", "--cards", f"{saved}#spell cards").exit_code == 0
    assert Path("mine/cards.ods").read_bytes() == saved.read_bytes()
    assert sum(row.copies for row in rows().values()) == 8


@pytest.mark.parametrize("heading", ["Qty.", "# of Copies", "Copies in deck", "No. of cards", "Card count:"])
def test_the_copies_are_found_under_other_headings(heading):
    assert "Found 5 cards, with 1 field." in made_from(f"Name:,Total copies,{heading}\na,9,2\nb,9,3\n").output


def test_what_was_not_found_is_said():
    printed = made_from("Cost,Deck\n1,2\n").output
    assert "the cards are numbered" in printed and "each row is one card" in printed


def test_a_workbook_with_a_sheet_for_each_kind_of_card():
    units = [["Name", "Cost (gold)", "Count", None, "Count"], ["a", 2, 1, None, "=1"]]
    spells = [["Card", "Cost (gold)", "Qty.", "Range"], ["b", "-", 3, 1]]
    workbook(Path("all.xlsx"), Units=units, Spells=spells)
    assert '`"all.xlsx#Units"`' in run("new", "mine", "--cards", "all.xlsx").output
    assert "Found 4 cards" in run("new", "mine", "--cards", "all.xlsx#Units", "--cards", "all.xlsx#Spells").output
    assert [row.values for row in rows().values()] == [{"cost_gold": 2, "range": None}, {"cost_gold": 0, "range": 1}]
    assert "card.cost_gold <= me.purse" in Path("mine/rules.yaml").read_text(encoding="utf-8")


def test_the_only_sheet_with_names_needs_no_naming():
    workbook(Path("all.xlsx"), Sums=[["Type", "Count"], ["Unit", 1]], Cards=[["Name", "Type"], ["a", "Unit"]])
    assert "all.xlsx#Cards" in run("new", "mine", "--cards", "all.xlsx").output


def test_a_list_that_is_in_the_folder_stays_where_it_is():
    assert "is a copy" not in made_from("Name\nOnly\n", "mine/list.csv").output
    assert list(rows()) == ["Only"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Fire Bolt\nIce Wall\n", "no row of headings"),
        ("Name,Qty\na,1.000\n", "--> list.csv:2:3"),
        ("Name\n", "no rows"),
    ],
)
def test_a_fault_is_shown_in_the_designers_own_file_and_nothing_is_written(text, words):
    result = made_from(text)
    assert (result.exit_code, words in result.output, Path("mine").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("headings", "said"),
    [
        ("Food cost,Points", "A card costs its `food_cost`, and scores its `points`."),
        ("Food cost,Cost", "A card costs its `cost`, and scores 1."),
        ("Power/Cost,Power", "A card is free to play, and scores its `power`."),
    ],
)
def test_the_guesses_at_cost_and_points_are_said(headings, said):
    assert said in made_from(f"Name,{headings}\na,1,2\nb,3,4\n").output
