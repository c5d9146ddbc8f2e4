"""What is in a game's kit besides its rows, and how a card list's cells read on paper."""

from collections import Counter

import pytest
from printing.workshop import GAME, area, boxes, printed, seen, words

from rulewright.printing.kit import Kit
from support import shipped

LIST = """
components:
  card: {csv: cards.csv, fields: {%s}}
zones: {deck: {holds: card, starts_with: every card}}
phases: {over: {do: end done}}
endings: {done: {outcome: draw}}
"""
COUNTERS = """
counters:
  stock: {per: player, type: goods of good}
  market: {type: goods of good}
  post: {per: player, type: meadow or none}
  storm: {type: meadow or none}
  fence: {per: meadow, type: player or none}
  sheep: {per: meadow, max: 1}
  scratch: {per: meadow, layout: hidden}
  tally: {per: [player, good], type: number or none}
  score: {per: player}
colours: {seat1: "#102030", ore: "#405060", weapon: "#708090"}
"""


def from_list(folder, cells, fields=""):
    (folder / "cards.csv").write_text(cells, encoding="utf-8")
    return printed(folder, LIST % fields)[0][0]


@pytest.mark.parametrize(
    ("cells", "fields", "expected"),
    [
        ("name,cost_coins\nOx,3", "cost_coins: {type: number, layout: corner}", ["3 Coins Ox"]),
        ("name,text\n+1 Coin,Gain.\n-1 Coin,Lose.", "", ["+1 +1 Coin Card Gain.", "-1 -1 Coin Card Lose."]),
        ('Title,Text\n"Run, Hare!",a\niPod & Co.,b\n3/4 Moon,c', "", ["Run, Hare!", "iPod & Co.", "3/4 3/4 Moon"]),
        (
            "name,if_won,if_lost\nRaid,Go.,\nTrap,,Go.",
            "if_won: text, if_lost: text",
            ["Raid Card If won: Go.", "Trap Card If lost: Go."],
        ),
        ("name,type,flavour\nImp,Small fiend,It bites.", "type: text, flavour: text", ["Imp Small fiend It bites."]),
    ],
)
def test_titles_and_texts_read_as_they_were_typed(tmp_path, cells, fields, expected):
    found = words(from_list(tmp_path, cells, fields))
    assert [part for part in expected if part not in found] == []


def test_repeated_rows_are_copies_and_line_breaks_are_kept(tmp_path):
    page = from_list(tmp_path, 'name,text\nStep,"One\nTwo"\nStep,"One\nTwo"\nHop,Three\\nFour')
    lines = Counter(page.get_textpage().get_text_range().splitlines())
    assert len(boxes(page, 63.5, 88.9)) == 3 and [lines[one] for one in ("One", "Two", "Three", "Four")] == [2, 2, 1, 1]


def test_counters_have_tokens_and_score_sheets(tmp_path):
    names = ("stock", "market", "post", "storm", "fence", "sheep", "tally")
    pages, said = printed(tmp_path, GAME + COUNTERS, *(part for name in names for part in ("--only", name)))
    assert "115 tokens and 1 score sheet on 2 sheets" in said
    found = words(pages[0])
    assert [found.count(name) for name in ("Wood", "Ore", "5", "Post", "Storm", "Sheep")] == [20, 20, 8, 2, 1, 36]
    assert "Wood Ore Total" in words(pages[1])
    picture = seen(pages[0])
    assert area(picture, (16, 32, 48)) > 18 * 50 and area(picture, (64, 80, 96)) > 20 * 50


def test_a_kind_has_the_colour_that_the_ruleset_gives_it(tmp_path):
    (page,), _ = printed(tmp_path, GAME + COUNTERS, "--only", "long_bow")
    assert area(seen(page), (112, 128, 144)) > 5 * 800


def test_a_pool_has_one_of_each_card_though_a_card_can_copy_them():
    counts = {item.name: item.count for item in Kit(shipped("card-duel")).items}
    assert counts["Forge_Queen"] == counts["Gate_Golem"] == 1 and counts["Cub"] > 1


@pytest.mark.parametrize(("base", "changed"), [("duel-of-nobles", "fifth-ace"), ("card-duel", "card-duel-frontier")])
def test_the_cards_of_a_house_rule_have_the_same_back_as_the_rest(base, changed):
    before, after = ({item.back.content for item in Kit(shipped(game)).items if item.back} for game in (base, changed))
    assert before == after
