"""`new --cards` makes a game that can be played from a card list alone."""

import re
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


@pytest.mark.parametrize(
    ("headings", "text"),
    [("What it does,Flavour", "Draw a card."), ("Notes,Power text", "It is hot."), ("By day,By night", "")],
)
def test_the_only_column_of_sentences_is_the_text(headings, text):
    made_from(f"Name,{headings}\na,Draw a card.,It is hot.\n")
    assert rows()["a"].text == text


def test_it_says_how_to_score_a_number_that_it_did_not_guess():
    assert "`sum(player.played.yum)`" in made_from("Name,Cost,Yum\na,1,2\n").output


def test_the_cards_act_once_the_comment_is_followed_with_the_manuals_cells():
    manual = (ROOT / "docs" / "spreadsheets.md").read_text(encoding="utf-8").partition("its `On play` cell")[2]
    cells = re.findall(r"`(.*)`", manual.partition("\n\n")[0])
    made_from("Name,Cost,Fame\na,0,1\n")
    sheet = "".join(f"c{at},0,1,{cell}\n" for at, cell in enumerate(cells))
    Path("mine/list.csv").write_text(f"Name,Cost,Fame,On play\n{sheet}", encoding="utf-8")
    rules = Path("mine/rules.yaml")
    text = rules.read_text(encoding="utf-8").replace("# - card", "- card")
    rules.write_text(text.replace("fields:", "fields:\n      on_play: steps"), encoding="utf-8")
    state = rulewright.load("mine").start(seed=1, log=True)
    state.play("play c0")
    assert len(cells) == 3 and any(line.startswith("Seat 1's purse: 3") for line in map(str, state.log(1)))


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
def test_a_card_list_that_is_given_as_a_game_leads_to_new(name):
    workbook(Path("list.xlsx"), Cards=[["Name"], ["a"]])
    Path("list.csv").write_text("Name\na\n", encoding="utf-8")
    assert "rulewright new FOLDER --cards" in run("validate", name).output


def test_a_folder_whose_name_was_split_at_its_spaces_is_told_to_take_quotes():
    run("new", "Night Market")
    assert 'in quotes: `"Night Market"`' in run("validate", "Night", "Market").output


def test_short_words_keep_their_numbers_and_a_part_of_a_title_finds_a_card():
    made_from("Name,Cost,VP,Saying\nOx,1,2,Go on.\n火球,3,4,\nK,5,6,\nTea: Oolong,7,8,\n")
    arguments = ["play", "mine", "--seats", "human,random", "--set", "hand_size=4", "--save", "game.jsonl"]
    printed = CliRunner().invoke(app, arguments, input="about oolong\nabout ox\n").output
    assert "Ox [cost 1, vp 2]" in printed and "火球 [cost 3, vp 4]" in printed and "K [" not in printed
    assert "Tea: Oolong: cost 7, vp 8." in printed and "saying Go on.\n" in printed


def test_the_log_tells_of_the_price_before_the_next_players_income():
    made_from("Name,Cost,Copies\na,1,20\n")
    state = rulewright.load("mine").start(seed=1, log=True)
    state.play("play a")
    state.play("play a")
    purses = [line for line in map(str, state.log(1)) if "purse" in line]
    assert purses[-2:] == ["Seat 2's purse: 0, from 1.", "Seat 1's purse: 1, from 0."]


def test_the_rulebook_keeps_a_field_that_is_headed_like_its_own_column():
    made_from("Name,Text,What it does\na,Draw a card.,Wins the game.\nb,Rest.,Loses it.\n")
    assert all(words in run("rules", "mine").output for words in ("Draw a card.", "Wins the game."))
