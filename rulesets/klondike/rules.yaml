format: 1
id: klondike
name: Klondike
version: 1.0.0
kind: card game
mechanisms: [solitaire, sequencing]
credit: An unofficial implementation of the traditional game.
text: Uncover the cards in seven columns, and build each suit up from its ace to its king.
players: 1
turn_limit: 1000

options:
  cards_turned:
    text: How many cards are turned from the stock at a time.
    default: 3
    min: 1
    max: 3
  passes:
    text: How many times you may go through the stock.
    default: 3
    min: 1
    max: 20
  patience:
    text: Once there is nothing more to turn, how many moves in a row you may make without getting any further.
    default: 20
    min: 1

components:
  card:
    text: A standard deck. Aces are low.
    from: standard-deck

boards:
  column:
    text: Seven columns, side by side.
    cells:
      1: {at: [1, 1]}
      2: {at: [2, 1]}
      3: {at: [3, 1]}
      4: {at: [4, 1]}
      5: {at: [5, 1]}
      6: {at: [6, 1]}
      7: {at: [7, 1]}

zones:
  stock:
    text: The cards that are still to be turned, face down.
    holds: card
    seen_by: nobody
    starts_with: every card
    when_short: take_what_is_there
  waste:
    text: The cards that have been turned. Only the top one can be played.
    holds: card
    layout: stack
  foundation:
    text: A suit's cards, built up from the ace.
    per: suit
    holds: card
    layout: stack
  pile:
    text: A column's cards. Those that are face up go down in value, in alternating colours.
    per: column
    holds: card
    layout: row

counters:
  passes_left:
    text: How many more times the waste may be turned over.
    start: passes - 1
  furthest: {start: -count(every card), layout: hidden}
  idle_moves: {layout: hidden}

formulas:
  loose_cards:
    text: The card that can be played from the waste, which is its top one.
    is: top(waste, 1)
  filled_columns:
    text: The columns that have cards in them.
    is: column where some(it.pile)
  begun_suits:
    text: The suits that have cards on their foundations.
    is: every suit where some(it.foundation)
  fits:
    text: A card fits on the next higher card of the other colour. Only a king fits in an empty column.
    takes: {card: card, target: column}
    is: >-
      card.rank == K if empty(target.pile)
      else card.value + 1 == target.pile.top.value and card.colour != target.pile.top.colour
  carried_with:
    text: The card, and in a column all those that lie on it.
    takes: {card: card}
    is: ([card] if card.cell == none else (card.cell.pile where it.face_up and it.value <= card.value))
  nothing_to_turn:
    text: The stock is empty, and the waste can't be turned over.
    is: empty(stock) and (empty(waste) or passes_left == 0)
  progress:
    text: You get further by putting a card on a foundation, by uncovering one, or by playing one from the waste.
    is: cards_home - count(filled_columns.pile where it.face_down) - count(stock) - count(waste)
  cards_home:
    text: How many cards are on the foundations.
    is: count(begun_suits.foundation)
    shown_to: everyone

phases:
  deal:
    text: Shuffle, and deal one card to the first column, two to the second, and so on. Only the top card of each is face up.
    quiet: true
    do:
      - shuffle stock
      - for: n in 1 to 7
        do:
          - draw n - 1 from stock to column(n).pile face_down
          - draw 1 from stock to column(n).pile
  playing:
    text: Move a card to a column or to its foundation, or turn more from the stock.
    turns: forever
    offer: [home, build, flip, turn_over, give_up]

actions:
  home:
    text: Put the top card of the waste or of a column on its foundation, if it is the next of its suit.
    sentence: ${me} puts ${card} on its foundation.
    choose:
      card: loose_cards + filled_columns.pile.top
    requires:
      comes_next:
        that: card.value == count(card.suit.foundation) + 1
        otherwise: A foundation starts with the ace, and goes up one at a time.
    do: move card to card.suit.foundation
  build:
    text: >-
      Move a card to a column in which it fits. It may be the top card of the waste or of a foundation, or any face-up card
      of a column, which takes along those that lie on it.
    sentence: ${me} moves ${card} to column ${target}.
    quiet: true
    choose:
      card: loose_cards + (filled_columns.pile where it.face_up) + begun_suits.foundation.top
      target: column
    requires:
      must_fit:
        that: fits(card, target)
        otherwise: A card goes on the next higher card of the other colour, and only a king in an empty column.
      gets_somewhere:
        text: A king that has a column to itself stays there.
        that: some(target.pile) or card not in filled_columns.pile.bottom
        otherwise: That king has a column to itself already.
    do: move carried_with(card) to target.pile
  flip:
    text: Turn ${cards_turned} from the stock on to the waste, or as many as are left.
    sentence: ${me} turns cards from the stock.
    requires:
      cards_left: {that: some(stock), otherwise: The stock is empty.}
    do: draw cards_turned from stock to waste
  turn_over:
    text: Once the stock is empty, turn the waste over to make a new one.
    sentence: ${me} turns the waste over.
    requires:
      stock_is_empty: {that: empty(stock) and some(waste), otherwise: First go through the stock.}
      pass_left: {that: passes_left > 0, otherwise: You have been through the stock as often as you may.}
    do:
      - move reversed(waste) to stock
      - passes_left -= 1
  give_up:
    text: Once there is nothing more to turn, you may give up.
    requires:
      nothing_to_turn: {that: nothing_to_turn, otherwise: There are still cards to turn.}
    do: end stuck

rules:
  uncover:
    text: A face-down card is turned up as soon as nothing lies on it.
    after: [home, build]
    do: turn filled_columns.pile.top where it.face_down face_up
  count_idle_moves:
    text: Once there is nothing more to turn, count the moves in a row that get you no further than you have been.
    after: turn
    if: nothing_to_turn
    do:
      - idle_moves = 0 if progress > furthest else idle_moves + 1
      - furthest = max(furthest, progress)

endings:
  all_home:
    text: You win when every card is on its foundation.
    when: cards_home == count(every card)
    outcome: win
  stuck:
    text: You lose if you give up, or make ${patience} moves in a row that get no further, with nothing more to turn.
    when: idle_moves >= patience
    outcome: loss

standing: progress + cards_home - 2 * count(filled_columns.pile where it.face_down)

measures:
  home_at_the_end: {text: The cards on the foundations at the end., is: cards_home}

rulings:
  moving_back: A card may come back from a foundation to a column, and any face-up part of a column may be moved.

colours: {table: green}
