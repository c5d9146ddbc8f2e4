"""Small games with known figures: a fair race, and the same race with a fault planted in it."""

import rulewright
from rulewright.lab.statistics import Sums
from support import write_ruleset

# Each seat adds a die or a card to its total four times, and the higher total wins. The seats are alike.
RACE = """
options:
  head_start: {default: 0}
  relic_cost: {default: 0}
components:
  card:
    fields: {worth: number, cost: number}
    copies: 3
    table:
      coin: {worth: 2, cost: 0}
      gem: {worth: 4, cost: 0}
      relic: {worth: 6, cost: relic_cost}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  spent: {holds: card}
counters:
  total: {per: player}
phases:
  deal:
    do:
      - shuffle deck
      - seat(1).total = head_start
      - for: player in players
        do: draw 2 from deck to player.hand
  race:
    turns: {each: 4}
    offer: [dash, cash]
  finish:
    do: end line
actions:
  dash:
    do: gain(random(1 to 6))
  cash:
    choose: {card: me.hand}
    requires: {afford: card.cost <= me.total}
    do:
      - move card to spent
      - gain(card.worth)
effects:
  gain:
    takes: {amount: number}
    do: me.total += amount
rules:
  lucky_six:
    after: gain
    if: amount == 6
    do: me.total += 1
endings:
  line: {highest: player.total}
standing: player.total
measures:
  total: {per: player, is: player.total}
  all_spent: count(spent) == 2 * count(seats)
"""


def edited(*edits):
    text = RACE
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def with_action(text):
    return edited(("[dash, cash]", "[dash, cash, extra]"), ("actions:\n", f"actions:\n  extra: {text}\n"))


FAILING = edited(("do: me.total += 1", "do: me.total += 1 / (me.total - 12)"))


def race(folder, text=RACE, players=2, **options):
    return rulewright.load(write_ruleset(folder, text, players), options=options)


def sums_of(values):
    sums = Sums()
    for value in values:
        sums.add(value)
    return sums
