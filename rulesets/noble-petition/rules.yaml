format: 1
id: noble-petition
name: Noble Petition
version: 1.0.1
kind: card game
mechanisms: [shedding, piles in a ring]
credit: An unofficial implementation. The game is by Jonathan Hinson.
text: Two players race to empty their hands onto a circle of piles. Seat 1 is the dealer.
players: 2
turn_limit: 1000

options:
  hand_size:
    text: How many cards each player is dealt.
    default: 7
    min: 1
    max: 20
  draw_to_end:
    text: A player who could play may still draw when the draw pile is empty.
    default: true
  play_it_out:
    text: When the draw pile runs out, it is rebuilt from the circle and the game goes on.
    default: false

components:
  card:
    text: A standard deck and two jokers. Aces are low, and a joker has no suit, colour or value.
    from: [standard-deck, jokers]

boards:
  circle:
    text: The places for the piles, numbered clockwise.
    ring: 5

zones:
  draw_pile:
    text: The cards that are not yet in play, face down.
    holds: card
    seen_by: nobody
    starts_with: every card
  pile:
    text: Cards are put down here, face up. Only the top one counts.
    per: circle
    holds: card
    layout: stack
  hand:
    text: Your cards, hidden from the other player.
    per: player
    holds: card
    seen_by: holder
    ordered: false

counters:
  due:
    text: The pile that the next play must cover. On the first turn, any pile will do.
    type: circle or none

formulas:
  tops:
    text: The top card of each pile.
    is: circle.pile.top
  mostly_red:
    text: More of the top cards are red than black.
    is: count(tops where it.colour == red) > count(tops where it.colour == black)
  resting_value:
    text: What a card is worth while it lies on top of a pile.
    takes: {card: card}
    is: card.value
  covers:
    text: A card covers a lower one of its own suit.
    takes: {card: card, top: card}
    is: card.suit == top.suit and card.value > resting_value(top)
  lands_on:
    text: After a draw, a card goes on one of the other colour, or anywhere if all piles show one colour.
    takes: {card: card, top: card}
    is: card.colour != top.colour or same(tops.colour)

phases:
  deal:
    text: Shuffle, turn up a card on each pile, and deal ${hand_size} cards to each player.
    do:
      - turn_up_circle()
      - for: player in players
        do: draw hand_size from draw_pile to player.hand
  petition:
    text: Take turns to play or to draw. The dealer starts if most top cards are red, or else the other player.
    turns:
      first: seat(1) if mostly_red else seat(2)
    offer: [play, draw]

actions:
  play:
    text: Cover the due pile with a higher card of the same suit.
    sentence: ${me} plays ${card} on pile ${spot}.
    choose:
      card: me.hand
      spot: circle
    requires:
      due_pile:
        text: The pile is the one that is due.
        that: due == none or spot == due
        otherwise: Pile ${due} is due, so a play must go there.
      no_joker:
        that: card.rank != joker
        otherwise: A joker can be put down only after a draw.
      covers_top:
        text: The card covers the top card of the pile.
        that: covers(card, spot.pile.top)
        otherwise: ${card} doesn't cover ${spot.pile.top}. That takes a higher card of the same suit.
    do: put_down(card, spot)
  draw:
    text: Take the top card of the draw pile, then put down any card from your hand. You may, even if you could play.
    sentence: ${me} chooses to draw.
    requires:
      may_end:
        that: draw_to_end or not empty(draw_pile) or not can(play)
        otherwise: The draw pile is empty, and you have a card to play.
    do:
      - if: empty(draw_pile)
        then: run_out()
      - draw 1 from draw_pile to me.hand
      - offer: place
        text: Put down a card.
  place:
    text: Put a card on any pile whose top card has the other colour.
    sentence: ${me} places ${card} on pile ${spot}.
    choose:
      card: me.hand
      spot: circle
    requires:
      other_colour:
        text: The two cards differ in colour, or all the top cards have one colour. A joker may go anywhere.
        that: card.rank == joker or lands_on(card, spot.pile.top)
        otherwise: ${card} and ${spot.pile.top} are both ${card.colour}.
    do: put_down(card, spot)

effects:
  put_down:
    text: The card goes on the pile, and the next pile clockwise is due.
    takes: {card: card, spot: circle}
    do:
      - move card to spot.pile
      - due = next(spot)
  turn_up_circle:
    text: Shuffle, and turn up a card on each pile. A joker is covered at once.
    do:
      - shuffle draw_pile
      - for: spot in circle
        do:
          - while: empty(spot.pile) or spot.pile.top.rank == joker
            do: draw 1 from draw_pile to spot.pile
  run_out:
    text: A card is needed and the draw pile is empty. The game ends, unless you are playing it out.
    do:
      - if: not play_it_out
        then: end pile_empty
      - say: The draw pile has run out, so the circle is dealt again.
      - move circle.pile to draw_pile
      - turn_up_circle()

rules:
  jack_lies_low:
    text: A jack on top of a pile is the lowest card of its suit.
    adjusts: resting_value
    if: card.rank == J
    to: 0
  king_is_open:
    text: A king on top of a pile takes any card.
    adjusts: [covers, lands_on]
    if: top.rank == K
    to: true
  queen_skips:
    text: When a queen is put down, the next pile is skipped.
    after: put_down
    if: card.rank == Q
    do:
      - due = next(spot, 2)
      - say: The queen skips a pile, so pile ${due} is due.
  joker_is_covered:
    text: A joker that is put down is covered at once from the draw pile.
    after: put_down
    if: card.rank == joker
    do:
      - if: empty(draw_pile)
        then: run_out()
        else: put_down(draw_pile.top, spot)

endings:
  empty_hand:
    text: A player whose hand is empty wins at once.
    when: some(players where empty(it.hand))
    winners: players where empty(it.hand)
  pile_empty:
    text: A card is needed, and the draw pile is empty. The player with fewer cards wins, and equal hands draw.
    lowest: count(player.hand)

standing: -count(player.hand)

invariants:
  jokers_are_covered:
    text: No joker is left on top of a pile.
    for: spot in circle
    that: empty(spot.pile) or spot.pile.top.rank != joker

measures:
  cards_left:
    text: The cards that a player still held at the end.
    per: player
    is: count(player.hand)
  margin:
    text: How many more cards the loser held than the winner.
    is: max(count(player.hand) for player in seats) - min(count(player.hand) for player in seats)
  draw_pile_left:
    text: The cards that were never drawn.
    is: count(draw_pile)

personas:
  eager:
    text: Plays a card whenever it can, and otherwise chooses at random.
    bot: random
    prefers: {draw: 0}

rulings:
  due_pile: A card put down after a draw also makes the next pile due, and the first play may go on any pile.
  jack: A jack is played as an 11, and then counts as 0, so even the ace covers it.
  king: A king takes any card both in a play and after a draw, but a joker still goes down only after a draw.
  dealt_cards: >
    Jacks and kings have their effect however they came to the top. A queen skips a pile when it comes from a
    hand or covers a joker from a hand, and not when it is dealt.
  drawing_to_end: A player who could play may still draw from an empty pile, and so end the game.
  playing_it_out: >
    When the circle is rebuilt, an interrupted draw goes on. A joker that was waiting for its cover is shuffled
    in and needs none, and the pile after its own is due.
