format: 1
id: dueling-nobles-original
name: Dueling Nobles, the earlier printing
version: 1.0.1
extends: dueling-nobles >= 1.0, < 2
credit: An unofficial implementation. The game is by Jesse Carlucci, of 3J Games.
text: >
  The base game follows a widely copied retelling. These are the ways in which reviews and reference sheets of the
  designer's own printing differ from it. There may be more.

remove:
  # A courtyard has no size limit.
  - actions.hire.requires.room
  - options.courtyard_size

change:
  rulings.hiring: A courtyard has no size limit, and you may hire any number of nobles in a turn.

  # A queen doesn't count herself.
  options.queen_counts_herself.default: false
  rulings.queen: A queen doesn't count herself among the nobles in her courtyard.

  # Command and the king's tax come before the rest of Income.
  actions.tax.groups: commanding
  phases.command.text: Tax your kings, arm your nobles, rearrange their weapons, and use cards for their abilities.

  # Several abilities may be used in a turn.
  options.abilities_per_turn.default: count(every suit)
  rulings.abilities: >
    You may use each suit's ability once a game, and several in one turn. An ability needs something to act on.
  actions.restock.text: Use a diamond, if you have fewer nobles than your opponent. Draw ${restock_cards} support cards.

  # A turn's cards are all paid for before any is drawn.
  actions.buy.text: Pay ${card_price} gold for a support card, at most ${buys_per_turn} times a turn. You draw it later.
  actions.buy.requires.supply.that: cards_bought < cards_left
  actions.buy.do:
    - me.gold -= card_price
    - cards_bought += 1
  rulings.buying: Each support card costs `card_price`, and you pay for all of a turn's cards before you draw any.

add:
  phases.command.before: income

  rules.cards_are_delivered:
    text: When you have finished spending, draw the cards that you paid for.
    after: phases.reinforce
    do: draw cards_bought from support_deck to me.hand

  # Each suit's ability works once a game for each player.
  counters.suits_used:
    text: The suits whose ability you have used.
    per: player
    type: list of suit
  rules.suit_is_spent:
    text: Once you have used a suit's ability, you can't use it again this game.
    after: use_up
    do: me.suits_used += card.suit
  actions.heal.requires.once_a_game: &once_a_game
    text: You may use each suit's ability only once a game.
    that: card.suit not in me.suits_used
    otherwise: You have already used the ability of ${card.suit}.
  actions.restock.requires.once_a_game: *once_a_game
  actions.salvage.requires.once_a_game: *once_a_game
  actions.peek.requires.once_a_game: *once_a_game

  # Diamonds help only the player who is behind.
  actions.restock.requires.outnumbered:
    that: count(me.courtyard) < count(opponent.courtyard)
    otherwise: Diamonds work only while you have fewer nobles than your opponent.
