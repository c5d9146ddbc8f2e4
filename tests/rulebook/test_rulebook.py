"""What a rulebook says, and that a ruleset's words stay words in each of its forms."""

from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

import rulewright
from rulewright import rulebook
from rulewright.rulebook.play import Play
from rulewright.source import catalog
from rulewright_cli.app import app
from support import SHIPPED, shipped, write_ruleset

GAME = """
text: First to ${goal} gold.
credit: Made for a test.
licence: CC0-1.0
turn_limit: 1200
options:
  goal: {text: The gold that wins., default: 9, min: 1, max: 30}
  price: {default: 2}
  raids: {default: false}
components:
  card:
    fields: {cost: number, heavy: flag, on_play: steps, reach: {type: number, layout: hidden}}
    table:
      axe: {cost: price + 1, copies: 3, heavy: true, on_play: me.gold += price}
      bow:
        cost: 1
        reach: 8
        text: Shoots far.
        rules:
          bow_pays: {text: A bow pays a coin., after: buy, do: me.gold += 1}
      spare: {copies: 0}
boards:
  field: {grid: {columns: 2, rows: 2}, fields: {toll: number}, cells: {b2: {toll: 4}}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, capacity: 5}
counters:
  gold: {per: player, start: price * 2}
  tally: {layout: hidden}
phases:
  deal: {do: shuffle deck}
  trade:
    text: Take turns.
    turns: forever
    offer: [buy, rest, raid]
actions:
  buy:
    text: Pay ${price} gold for a card.
    requires:
      rich:
        that: me.gold >= price
        text: You need ${price} gold.
      stocked: {that: not empty(deck), otherwise: The deck is empty.}
      room: count(me.hand) < 5
    do: [me.gold -= price, draw 1 from deck to me.hand, me.hand.top.on_play()]
  rest:
    text: Gain a coin.
    do: [me.gold += 1, tally += 1]
  raid:
    text: Rob the other player.
    requires: {allowed: raids}
    do: plunder()
effects:
  plunder: {text: They lose it all., do: opponent.gold = 0}
rules:
  alarm: {text: Raids are loud., after: raid, do: tally += 1}
  interest: {text: Resting pays twice., after: rest, do: me.gold += 1}
endings:
  rich: {when: some(players where it.gold >= goal), highest: [player.gold, count(player.hand)]}
rulings:
  debts: Nobody may owe more than ${price}.
"""
HOUSE_RULE = """\
format: 1
id: dear
name: Dear Goods
version: 0.1.0
extends: trial
remove: rules.interest
change:
  options.price.default: 5
  actions.rest.do: me.gold += 3
add:
  components.card.table.cap: {cost: 7}
  rules.tithe: {before: turn, if: me.gold > 6, do: me.gold -= 1}
"""
HOSTILE = "<script>x</script> [a](http://b) *c* `d` | _e_ &amp; \\e[31m \\u202e"


def flat(game):
    return " ".join(rulebook.as_text(game, 200).split())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_it_tells_each_part_with_the_numbers_in_force(game_of):
    text = flat(game_of(GAME, goal=12))
    for expected in (
        "First to 12 gold.",
        "4 cards Card Copies Cost Heavy What it does axe 3 3 yes On play: Add 2 to your gold. bow 1 1 Shoots far.",
        "a1 b1 a2 b2* Spaces (*) Toll b2 4",
        "Hand - Each player has their own. Only you may look at yours. It holds at most 5 cards.",
        "Gold - Each player has their own. It starts at 4.",
        "Setting up ---------- Deal - Shuffle the deck.",
        "Trade: Take turns. - What you can do: Buy or Rest.",
        "Pay 2 gold for a card. - Condition: You need 2 gold."
        " - Only if the number of cards in your hand is less than 5. - What can stop you: The deck is empty.",
        "Rest: Gain a coin. - See the special rule “Interest”.",
        "Bow: Shoots far. Bow pays: A bow pays a coin.",
        "The game ends if there is a player whose gold is at least 12.",
        "A player's score is the player's gold. The highest wins.",
        "A tie goes to the highest by the number of cards in the player's hand.",
        "after 1,200 turns stops unfinished",
        "goal = 12 [Changed by a setting]: The gold that wins. (1 to 30)",
        "Debts: Nobody may owe more than 2.",
        "Made for a test. - Licence: CC0-1.0",
    ):
        assert expected in text
    assert "spare" not in text and "Tally" not in text


def test_what_the_options_rule_out_is_left_out(game_of):
    off, on = flat(game_of(GAME)), flat(game_of(GAME, raids=True))
    for words in ("Rob the other player.", "They lose it all.", "Raids are loud.", "Buy, Rest or Raid"):
        assert words in on and words not in off


def test_what_a_house_rule_did_is_marked(tmp_path):
    (tmp_path / "dear.yaml").write_text(HOUSE_RULE, encoding="utf-8")
    text = flat(rulewright.load(write_ruleset(tmp_path, GAME), [tmp_path / "dear.yaml"]))
    for expected in (
        "Adds the card “cap”; the rule “tithe”. - Changes the option “price”; the action “rest”."
        " - Removes the rule “interest”.",
        "Buy [Changed by Dear Goods]: Pay 5 gold for a card.",
        "Rest [Changed by Dear Goods]: Gain a coin. - As changed, it goes like this: - Add 3 to your gold.",
        "axe 3 6 yes On play: Add 5 to your gold. [Changed by Dear Goods] bow 1 1 Shoots far. cap 1 7 [Added by Dear",
        "Tithe [Added by Dear Goods] - Before each turn, if your gold is more than 6: - Take 1 from your gold.",
        "Trade: Take turns.",
    ):
        assert expected in text
    assert "Resting pays twice" not in text


def with_action(body, game=GAME):
    return game.replace("offer: [buy,", "offer: [try, buy,").replace("actions:\n", f"actions:\n  try: {body}\n")


CONDITIONS = {
    "not (me.gold < goal and empty(deck))": "your gold is at least 9 or the deck is not empty",
    "not (tally > 1 and tally < 5) and me.gold > 0": "(the tally is at most 1 or the tally is at least 5) and your gold"
    " is more than 0",
    "raids or me.gold != price * 2": "your gold is not 4",
    "deck.top.heavy or not can(rest)": "the top card of the deck is heavy or you cannot choose “rest”",
    "not all(card.cost > 1 for card in deck)": "there is a card in the deck whose cost is at most 1",
    "some(me.hand.heavy)": "there is a card in your hand that is heavy",
    "all(me.hand.heavy)": "there is no card in your hand that is not heavy",
    "count(card.heavy for card in deck) == 2": "(the number of cards in the deck that are heavy) is 2",
    "empty(players.hand)": "there is no card in any hand",
    "same(me.hand.cost)": "the cards in your hand all have the same cost",
    "sum(deck.cost) > 3": "the total cost of the cards in the deck is more than 3",
    "bow not in me.hand": "bow is not in your hand",
    "deck.top.cost == none": "the top card of the deck has no cost",
    "remainder(tally, 3) + 1 > 2": "(what is left when the tally is divided by 3) plus 1 is more than 2",
    "remainder(tally, 3 + me.gold) > 2": "what is left when the tally is divided by (3 plus your gold) is more than 2",
    "tally * 2 + 1 > 2": "(the tally times 2) plus 1 is more than 2",
    "some(top(deck, 2) where it.heavy)": "there is a card among (the top 2 cards in the deck) that is heavy",
    "me.gold - (tally - 1) > 0": "your gold minus (the tally minus 1) is more than 0",
    "(1 if empty(deck) else 2) + tally > 0": "(1 if the deck is empty, and otherwise 2) plus the tally is more than 0",
}
STEPS = {
    "draw price from deck to me.hand": "Draw 2 cards from the deck to your hand.",
    "draw tally from deck to me.hand": "Draw cards from the deck to your hand (as many as the tally).",
    "move me.hand where it.cost > 1 under deck": "Move (the cards in your hand whose cost is more than 1) to the bottom"
    " of the deck.",
    "me.gold = sum(roll(1))": "Set your gold to the total of a roll of 1 die.",
    "opponent.out = true": "From now on, your opponent is out.",
    "{for: n in 1 to 3, do: tally += n}": "For each n from 1 to 3: - Add the n to the tally.",
    "{for: n in 1 to price, do: tally += 1}": "Do this twice: - Add 1 to the tally.",
    "{for: price in 1 to 3, do: me.gold += price}": "For each price from 1 to 3: - Add the price to your gold.",
    "{for: player in players, until: tally > 3, do: tally += player.gold}": "For each player, until the tally is more"
    " than 3:",
    "{if: tally > 1, then: {say: Rich.}, else: tally += 7}": "If the tally is at most 1: - Add 7 to the tally.",
    "{ask: opponents, offer: [rest, raid]}": "Each of your opponents must pick: Rest.",
    "{ask: me, choose: {cards: 2 of me.hand}, requires: {alike: same(cards.cost)}}": "You must choose 2 cards from"
    " your hand. - Only if the cards all have the same cost.",
}


def test_conditions_are_read_out_truly(game_of):
    needs = ", ".join(f"c{at}: '{written}'" for at, written in enumerate(CONDITIONS))
    lines = rulebook.as_text(game_of(with_action(f"{{requires: {{{needs}}}}}")), 200).splitlines()
    read = [line.strip().removeprefix("- Only if ") for line in lines[lines.index("Try") + 1 :]]
    assert read[: len(CONDITIONS)] == [f"{words}." for words in CONDITIONS.values()]


def test_steps_are_read_out_truly(game_of):
    text = flat(game_of(with_action(f"{{do: [{', '.join(STEPS)}]}}")))
    assert [words for words in STEPS.values() if words not in text] == []


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("endings.rich.highest", "player.gold * 2", "like this: - During “trade”, the game ends if"),
        ("rules.interest.after", "buy", "like this: - After “buy”: - Add 1 to your gold."),
        ("actions.buy.requires.rich.that", "me.gold > 40", "Only if your gold is more than 40."),
        ("actions.buy.requires.stocked.that", "count(deck) > 1", "Only if the number of cards in the deck is more"),
    ],
)
def test_words_that_a_change_left_behind_are_overruled(game_of, path, value, words):
    game = GAME.replace("rich: {when", "rich: {text: The richest wins., during: trade, when")
    assert words not in flat(game_of(game))
    assert words in flat(game_of(game, **{path: value}))


def test_texts_on_spaces_paths_and_the_turn_limit_are_told(game_of):
    game = GAME.replace("turn_limit: 1200", "turn_limit: {count: 1, text: Be quick.}").replace(
        "{b2: {toll: 4}}", "{b2: {text: 'Pay ${price}.'}}, paths: {ford: {joins: [a1, b2], text: Wade.}}"
    )
    text = flat(game_of(game))
    assert "What it does b2 Pay 2. Path What it does a1 to b2 Wade." in text
    assert "after 1 turn stops unfinished. Be quick." in text


def test_a_whole_deck_is_summed_up(game_of):
    deck = GAME.replace("boards:", "  pip: {from: [standard-deck, jokers]}\nboards:")
    text = flat(game_of(deck.replace("  hand:", "  box: {holds: pip, starts_with: every pip}\n  hand:")))
    assert "54 pips - One of each rank (A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q and K) in each suit (clubs," in text
    assert "Rank Value A 1 2 to 10 as shown J 11" in text and "joker 2" in text and "7H" not in text


def test_a_few_odd_cards_and_a_run_of_numbers_take_a_line_each(game_of):
    components = """
  pip: {from: standard-deck, fields: {points: {type: number, default: 0}}, table: {QS: {points: 13}}}
  chip: {table: {1: {}, 2: {}, 3: {}}}
boards:"""
    zones = "  box: {holds: pip, starts_with: every pip}\n  bag: {holds: chip, starts_with: every chip}\n  hand:"
    text = flat(game_of(GAME.replace("\nboards:", components).replace("  hand:", zones)))
    assert "clubs, spades black diamonds, hearts red Except Points QS 13" in text and "7H" not in text
    assert "3 chips - There is one of each: 1 to 3." in text


def test_words_stay_words(game_of):
    game = game_of(GAME.replace("Shoots far.", f'"{HOSTILE}"').replace("Take turns.", f'"{HOSTILE}"'))
    words = "<script>x</script> [a](http://b) *c* `d` | _e_ &amp; \ufffd[31m \ufffd"
    assert flat(game).count(words) == 3
    for html in (rulebook.as_html(game), MarkdownIt().enable("table").render(rulebook.as_markdown(game))):
        page = Page(html)
        assert page.text.count(words) == 3
        assert "table" in page.tags and not page.tags & {"script", "em"}
        assert 'href="http' not in html


@pytest.mark.parametrize("ruleset", [id_ for id_ in SHIPPED if (catalog.bundled_folder() / id_).is_dir()])
def test_each_shipped_rulebook_fits_a_narrow_terminal_even_with_every_step_read_out(ruleset, monkeypatch):
    monkeypatch.setattr(Play, "needs_spelling_out", lambda *_: True)
    game = shipped(ruleset)
    text = rulebook.as_text(game, 40)
    assert max(map(len, text.splitlines())) <= 40
    assert "${" not in text
    assert "How the game ends" in text and "How play goes" in text


def test_the_command_writes_the_form_that_the_name_asks_for(tmp_path):
    ruleset = str(write_ruleset(tmp_path, GAME))

    def run(*arguments):
        return CliRunner().invoke(app, ["rules", ruleset, *map(str, arguments)])

    assert "First to 20 gold." in run("--set", "goal=20").stdout
    for name, start in (("a.md", "# Trial"), ("deep/a.HTML", "<!doctype html>"), ("a.txt", "Trial\n=====")):
        assert run("--out", tmp_path / name).exit_code == 0
        assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)
    refused = run("--out", ruleset)
    assert refused.exit_code == 2 and ".md or .html" in refused.stderr
