"""A small sound game, and what `validate` says of it after an edit."""

from rulewright.checking.validation import validate
from support import write_ruleset

GAME = """\
turn_limit: 50
options:
  hand_size: {default: 3, min: 1, max: 5}
components:
  card:
    fields: {suit: word, value: number}
    product: {suit: [hearts, clubs], value: 1 to 4}
zones:
  deck:
    holds: card
    seen_by: nobody
    starts_with: every card
  discards: {holds: card}
  hand: {per: player, holds: card, seen_by: holder, ordered: false}
counters:
  gold: {per: player}
  pot: {start: 0}
formulas:
  worth:
    takes: {card: card}
    is: card.value
phases:
  deal:
    do:
      - shuffle deck
      - for: player in players
        do: draw hand_size from deck to player.hand
  main:
    turns: forever
    offer: [play, rest]
actions:
  play:
    choose:
      card: me.hand
    requires:
      red: card.suit == hearts
    do:
      - move card to discards
      - me.gold += worth(card)
  rest:
    do: earn(1)
effects:
  earn:
    takes: {amount: number}
    do: me.gold += amount
rules:
  bonus:
    after: play
    if: card.value == 4
    do: earn(2)
endings:
  rich:
    when: some(players where it.gold >= 10)
    highest: player.gold
"""
STEP = "move card to discards"
CONDITION = "card.suit == hearts"


def edited(folder, *edits, players=2):
    """Each edit is what is replaced, and then what replaces it."""
    text = GAME
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return write_ruleset(folder, text, players)


def checked(folder, *edits, games=0, players=2):
    validation = validate(edited(folder, *edits, players=players))
    if games:
        validation.play(games)
    return validation
