"""What a rulebook says, and that a ruleset's words stay words in each of its forms."""

from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

import rulewright
from rulewright import rulebook
from rulewright.problems import NOWHERE
from rulewright.rulebook.english import English
from rulewright.source import catalog
from rulewright.source.nodes import Scalar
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
        "Hand - One for each player; only its holder may look; it holds at most 5.",
        "Gold - One for each player; it starts at 4.",
        "Setting up ---------- Deal - Shuffle the deck.",
        "Trade: Take turns. - What you can do: Buy or Rest.",
        "Pay 2 gold for a card. - You need 2 gold. - Only if the size of your hand is less than 5."
        " - What can stop you: The deck is empty.",
        "Rest: Gain a coin. - See the special rule Interest.",
        "Bow: Shoots far. Bow pays: A bow pays a coin.",
        "its gold is at least 12.",
        "The highest wins, going by the player's gold, then by the size of the player's hand.",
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


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("not (me.gold < goal and empty(deck))", "your gold is at least 9 or the deck is not empty"),
        ("raids or me.gold != price * 2", "your gold is not 4"),
        ("deck.top.heavy and (me == active or not can(rest))", "the top of the deck is heavy and (you are the player"),
        ("not all(card.cost > 1 for card in deck)", "the card's cost is at most 1, for some card of the deck"),
        ("axe not in me.hand", "axe is not among your hand"),
        ("me.gold - (tally - 1) > 0", "your gold minus (the tally minus 1) is more than 0"),
    ],
)
def test_conditions_are_read_out_truly(game_of, written, read):
    assert English(game_of(GAME)._engine).condition(Scalar(written, NOWHERE)).startswith(read)


def test_a_whole_deck_is_summed_up(game_of):
    deck = GAME.replace("boards:", "  pip: {from: [standard-deck, jokers]}\nboards:")
    text = flat(game_of(deck.replace("  hand:", "  box: {holds: pip, starts_with: every pip}\n  hand:")))
    assert "54 pips - One of each rank (A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q and K) in each suit (clubs," in text
    assert "Rank Value A 1 2 to 10 as shown J 11" in text and "joker 2" in text and "7H" not in text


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
def test_each_shipped_rulebook_fits_a_narrow_terminal_and_tells_each_ending(ruleset):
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
