"""Sheets of cards: which are printed, what they say, and where they lie on the page."""

import re
from collections import Counter

import pytest
from typer.testing import CliRunner

from rulewright import cards
from rulewright_cli.app import app
from support import write_ruleset

GAME = """
options:
  price: {default: 2}
components:
  card:
    back: Market
    fields: {cost: number, kind: word, heavy: flag}
    table:
      axe: {cost: price, kind: tool, heavy: true, copies: 4, ink: red, symbol: ⚒}
      long_bow:
        copies: 5
        text: Shoots <b>far</b>.
        ink: red;background:url(x)
        rules:
          bow_twangs: {text: It twangs., after: rest, do: shuffle deck}
  pawn: {per: player, table: {pawn: {}}}
  die: {sides: 6, table: {die: {}}}
zones:
  deck: {holds: card, starts_with: every card}
  home: {holds: pawn, per: player, starts_with: every pawn}
  cup: {holds: die, starts_with: every die}
phases:
  play: {turns: {each: 1}, offer: rest}
  over: {do: end tired}
actions:
  rest: {}
endings:
  tired: {outcome: draw}
"""


def places(html, kind):
    found = re.findall(rf'class="{kind}" style="left:([\d.]+)mm;top:([\d.]+)mm', html)
    return [(float(left), float(top)) for left, top in found]


def test_there_is_one_card_for_each_piece_but_the_dice(game_of):
    deck = cards.cards_of(game_of(GAME, players="2 to 3", seats=3))
    assert Counter(card.name for card in deck) == {"Axe": 4, "Long bow": 5, "Pawn": 3}
    assert [card.owner for card in deck[-3:]] == ["Seat 1", "Seat 2", "Seat 3"]
    axe, bow = deck[0], deck[4]
    assert (axe.symbol, axe.ink, axe.numbers, axe.traits) == ("⚒", "red", [("Cost", "2")], ["Kind: tool", "Heavy"])
    assert (bow.text, bow.ink) == (["Shoots <b>far</b>.", "It twangs."], "")


def test_a_part_of_the_deck(game_of):
    game = game_of(GAME, price=3)
    assert [card.name for card in cards.cards_of(game, only=["die", "pawn"])] == ["Pawn", "Pawn", "Die"]
    assert [card.numbers for card in cards.cards_of(game, changed=True)] == [[("Cost", "3")]] * 4


def test_an_option_changes_each_card_that_it_shows_on(game_of):
    in_rule = GAME.replace("It twangs.", "'It twangs ${price} times.'")
    assert {card.name for card in cards.cards_of(game_of(in_rule, price=3), changed=True)} == {"Axe", "Long bow"}
    in_default = GAME.replace("cost: number", "cost: {type: number, default: price}")
    assert {card.name for card in cards.cards_of(game_of(in_default, price=3), changed=True)} == {"Axe", "Long bow"}


def test_a_rule_with_no_text_is_read_out_on_its_card(game_of):
    (bow, *_) = cards.cards_of(game_of(GAME.replace("text: It twangs., ", "")), only=["long_bow"])
    assert bow.text[1] == "Bow twangs: After “rest”: Shuffle the deck."


def test_only_a_label_gives_way_to_its_symbol(game_of):
    game = game_of(GAME.replace("symbol: ⚒}", "symbol: Ax}\n      QH: {symbol: Q♥}"))
    assert {card.name: card.shows_name for card in cards.cards_of(game, only=["axe", "QH"])} == {
        "Axe": True,
        "QH": False,
    }


@pytest.mark.parametrize(("paper", "left", "top"), [("a4", 9.75, 15.15), ("letter", 12.7, 6.35)])
def test_nine_poker_cards_are_centred_on_a_page_with_their_backs_mirrored(game_of, paper, left, top):
    game = game_of(GAME)
    html = cards.as_html(game, cards.cards_of(game), paper, backs=True)
    grid = [(round(left + 63.5 * (n % 3), 2), round(top + 88.9 * (n // 3), 2)) for n in range(9)]
    assert places(html, "card") == [*grid, *grid[:2]]
    assert places(html, "back")[9:] == [grid[2], grid[1]]
    assert html.count('<section class="sheet">') == 4 and f"M{left} 0V" in html
    assert html.count(">Market<") == 9
    assert "&lt;b&gt;far" in html and "url(" not in html


@pytest.mark.parametrize(
    ("text", "arguments", "status", "words"),
    [
        (GAME, [], 0, "11 cards on 2 sheets"),
        (GAME.replace("It twangs.", "It twangs. " * 200), [], 0, "The text of Long bow may be cut off"),
        (GAME, ["--only", "ax"], 2, "Did you mean `axe`?"),
        (GAME, ["--paper", "a3"], 2, "a4 or letter"),
        (GAME, ["--out", "cards.doc"], 2, ".pdf or .html"),
        (GAME, ["--changed"], 1, "nothing to print"),
        (GAME.replace("copies: 4", "copies: 0"), ["--only", "axe"], 1, "have no copies"),
    ],
    ids=range(7),
)
def test_the_command(tmp_path, monkeypatch, text, arguments, status, words):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["cards", str(write_ruleset(tmp_path, text)), *arguments])
    assert (result.exit_code, (tmp_path / "trial-cards.html").exists()) == (status, status == 0)
    assert words in result.output
