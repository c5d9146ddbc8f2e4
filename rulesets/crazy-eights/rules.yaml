format: 1
id: crazy-eights
name: Crazy Eights
version: 1.0.1
kind: card game
mechanisms: [shedding, matching, wild cards]
credit: An unofficial implementation of the traditional game.
text: Match the last card's suit or rank, and be the first to empty your hand. Eights are wild.
players: 2 to 6
turn_limit: 2000

options:
  hand_size:
    text: How many cards each player is dealt.
    default: 7 if count(players) == 2 else 5
    min: 1
    max: 8

components:
  card:
    text: A standard deck.
    from: standard-deck

zones:
  stock:
    text: The cards to draw, face down.
    holds: card
    seen_by: nobody
    starts_with: every card
    when_short: take_what_is_there
  discards:
    text: The cards that have been played, face up. The next one must match the top one.
    holds: card
    layout: stack
  hand:
    text: Your cards, hidden from the others.
    per: player
    holds: card
    seen_by: holder
    ordered: false

counters:
  suit_to_match:
    text: The suit of the top discard, or the suit that was named for an eight.
    type: suit or none

formulas:
  matches:
    text: A card matches if it has the suit to match, or the rank of the top discard.
    takes: {card: card}
    is: card.suit == suit_to_match or card.rank == discards.top.rank

phases:
  deal:
    text: Shuffle, deal ${hand_size} cards to each player, and turn up one card.
    do:
      - shuffle stock
      - for: player in players
        do: draw hand_size from stock to player.hand
      - draw 1 from stock to discards
      - suit_to_match = discards.top.suit
  playing:
    text: Take turns, starting with seat 1. Play a card if you can, and draw if you can't.
    turns: forever
    offer: [play, draw, pass]

actions:
  play:
    text: Play a card that matches.
    choose:
      card: me.hand
    requires:
      must_match:
        text: The card must have the suit to match or the top discard's rank, or be an eight.
        that: matches(card)
        otherwise: That takes ${suit_to_match}, another ${discards.top.rank}, or an eight.
    do:
      - move card to discards
      - suit_to_match = card.suit
  draw:
    text: If you can't play, draw a card.
    sentence: ${me} can't play.
    requires:
      no_play:
        that: not can(play)
        otherwise: You have a card to play.
      cards_left:
        that: some(stock) or count(discards) > 1
        otherwise: There is no card left to draw.
    do: take_card(me)
  pass:
    text: If you can neither play nor draw, pass.
    requires:
      stuck:
        that: not can(play) and not can(draw)
        otherwise: You may pass only if you can neither play nor draw.
  name:
    text: Name the suit that the next card must match.
    choose:
      suit: every suit
    do: suit_to_match = suit

effects:
  take_card:
    text: Take the top card of the stock. If it is empty, first shuffle all the discards but the top one into it.
    takes: {player: player}
    do:
      - if: empty(stock)
        then:
          - move discards without discards.top to stock
          - shuffle stock
      - draw 1 from stock to player.hand

rules:
  eights_are_wild:
    text: An eight may be played on any card.
    adjusts: matches
    if: card.rank == 8
    to: true
  eights_name_a_suit:
    text: After playing an eight, name a suit, unless it was your last card.
    after: play
    if: card.rank == 8 and some(me.hand)
    do:
      - offer: name
        text: Name the suit that the next card must match.

endings:
  empty_hand:
    text: The first player with no cards wins.
    when: some(players where empty(it.hand))
    winners: players where empty(it.hand)

standing: count(player.hand where it.rank == 8) - 2 * count(player.hand)

rulings:
  first_card: The card turned up at the start has no special effect. If it is an eight, its own suit is the one to match.
  drawing: You may draw only when you can't play. A draw takes your whole turn, even if the new card matches.
  one_deal: A game is one deal, and the cards left in the other hands are not scored.
