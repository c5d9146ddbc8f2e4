format: 1
id: gin-rummy
name: Gin Rummy
version: 1.0.0
kind: card game
mechanisms: [set collection, melding, draw and discard]
credit: An unofficial implementation of the traditional game.
text: Draw and discard to make sets and runs, and knock when little is left over. The first to ${target} points wins.
players: 2
turn_limit: 3000

options:
  target:
    text: The score that ends the game.
    default: 100
    min: 1
  most_deals:
    text: The game also ends after this many deals.
    default: 10
    min: 1
    max: 30
  knock_limit:
    text: The most deadwood with which you may knock.
    default: 10
    min: 0
    max: 100
  gin_bonus:
    text: The bonus for knocking with no deadwood.
    default: 25
    min: 0
  undercut_bonus:
    text: The bonus for having no more deadwood than the player who knocked.
    default: 25
    min: 0

components:
  card:
    text: A standard deck. Aces are low.
    from: standard-deck
    fields:
      pips:
        text: What the card counts as deadwood. An ace counts 1, and a court card 10.
        is: min(it.value, 10)

zones:
  stock:
    text: The cards to draw, face down.
    holds: card
    seen_by: nobody
    starts_with: every card
  discards:
    text: The cards that have been discarded, face up. The top one may be taken.
    holds: card
    layout: stack
  hand:
    text: Your cards, hidden from your opponent. The table puts those that make your best melds last.
    per: player
    holds: card
    seen_by: holder
    ordered: false
    sorted_by:
      - position(it, flat(best_melds(me.hand)))
      - it.value
  spread:
    text: The melds that you have laid down after a knock, with any cards that were laid off on them.
    per: player
    holds: card
    ordered: false
    sorted_by: position(it, flat(me.laid_melds))

counters:
  score:
    text: Your points from all the deals so far.
    per: player
  dealer:
    text: The player who deals, and so plays second.
    start: seat(2)
  knocker:
    text: The player who has knocked.
    type: player or none
    resets: round
  last_to_draw: {type: player or none, resets: round, layout: hidden}
  taken: {type: card or none, resets: turn, layout: hidden}
  laid_melds: {per: player, type: list of list of card, resets: round, layout: hidden}

formulas:
  melds:
    text: A meld is three or four cards of one rank, or three or more in a row in one suit.
    takes: {cards: list of card}
    is: sets(cards, 3 by it.rank) + runs(cards, 3 by [it.suit, it.value])
  best_melds:
    text: The melds that leave the least deadwood, with no card in two of them.
    takes: {cards: list of card}
    is: best_split(cards, melds(cards) by sum(it.pips))
  least_deadwood:
    text: What the cards count that are left out of their best melds.
    takes: {cards: list of card}
    is: sum(cards.pips) - sum(flat(best_melds(cards)).pips)
  deadwood:
    text: The least deadwood of your hand.
    takes: {who: player}
    is: least_deadwood(who.hand)
    shown_to: holder
  most_deadwood:
    text: The most deadwood with which you may knock is ${knock_limit}.
    is: knock_limit
  is_undercut:
    text: The knocker is undercut if their opponent has no more deadwood than they have.
    takes: {lead: number}
    is: lead <= 0

phases:
  round:
    text: Play one deal after another, until somebody has ${target} points or there have been ${most_deals}.
    repeat: {times: most_deals, until: max(players.score) >= target}
  deal:
    text: Shuffle, deal ten cards each, and turn one up.
    in: round
    quiet: true
    do:
      - move players.hand + players.spread + discards to stock
      - shuffle stock
      - for: player in players
        do: draw 10 from stock to player.hand
      - draw 1 from stock to discards
  first_upcard:
    text: The dealer's opponent may take the card that was turned up. If they pass, the dealer may.
    in: round
    turns: {first: next(dealer), each: 1, until: last_to_draw != none}
    offer: [take, pass]
  first_draw:
    text: If both pass, the dealer's opponent draws from the stock.
    in: round
    if: last_to_draw == none
    turns: {order: [next(dealer)], each: 1}
    offer: draw
  playing:
    text: Take turns until somebody knocks. If only two cards are left in the stock, the deal ends with no score.
    in: round
    turns: {first: next(last_to_draw), until: knocker != none or count(stock) <= 2}
    offer: [take, draw]
  showdown:
    text: The knocker lays down melds. Then their opponent does, and may lay off cards on the knocker's.
    in: round
    if: knocker != none
    turns: {first: knocker, each: 1}
    offer: [meld, lay_off, done]
  scoring:
    text: >-
      The cards left in each hand are deadwood, and the knocker scores the difference. With none at all it is gin, for
      ${gin_bonus} more. If the knocker is undercut, their opponent scores the difference instead, and ${undercut_bonus} more.
    in: round
    if: knocker != none
    do:
      - let defender = next(knocker)
      - let lead = sum(defender.hand.pips) - sum(knocker.hand.pips)
      - if: empty(knocker.hand)
        then: award(knocker, lead + gin_bonus, "gin")
        else:
          - if: is_undercut(lead)
            then: award(defender, undercut_bonus - lead, "an undercut")
            else: award(knocker, lead, "the knock")
  next_dealer:
    text: The other player deals next.
    in: round
    do: dealer = next(dealer)
  finish:
    text: The game is over.
    do: end game_over

actions:
  take:
    text: Take the top discard, and then discard or knock.
    sentence: ${me} takes the top discard.
    do:
      - taken = discards.top
      - move taken to me.hand
      - finish_turn()
  draw:
    text: Draw the top card of the stock, and then discard or knock.
    do:
      - draw 1 from stock to me.hand
      - finish_turn()
  pass:
    text: Leave the first upcard where it is.
  discard:
    text: Discard a card.
    choose:
      card: me.hand
    requires:
      not_just_taken: {that: card != taken, otherwise: You can't discard the card that you have just taken.}
    do: move card to discards
  knock:
    text: Discard a card and end the play, if the rest of your hand has little enough deadwood.
    sentence: ${me} discards ${card}, and knocks.
    choose:
      card: me.hand
    requires:
      within_reach:
        text: One discard can't take away more than 10 deadwood.
        that: deadwood(me) - 10 <= most_deadwood
        otherwise: You have ${deadwood(me)} deadwood, and must get down to ${most_deadwood}.
      not_just_taken: {that: card != taken, otherwise: You can't discard the card that you have just taken.}
      low_enough:
        text: The rest of your hand must have no more than the most deadwood that is allowed.
        that: least_deadwood(me.hand without card) <= most_deadwood
        otherwise: That leaves ${least_deadwood(me.hand without card)} deadwood, and you must get down to ${most_deadwood}.
    do:
      - move card to discards
      - knocker = me
  meld:
    text: Lay down a meld.
    free: true
    choose:
      cards: melds(me.hand)
    requires:
      keeps_the_knock:
        text: The knocker must still be able to get down to the most deadwood that is allowed.
        that: me != knocker or least_deadwood(me.hand without cards) <= most_deadwood
        otherwise: That would leave you with more than ${most_deadwood} deadwood.
    do:
      - move cards to me.spread
      - me.laid_melds += [cards]
  lay_off:
    text: Add a card to one of the knocker's melds.
    sentence: ${me} lays off ${card} on ${meld}.
    free: true
    choose:
      card: me.hand
      meld: knocker.laid_melds
    requires:
      defending: {that: me != knocker, otherwise: The knocker can't lay off.}
      not_gin: {that: some(knocker.hand), otherwise: Nothing can be laid off on gin.}
      extends_it:
        that: some(melds(meld + card) where count(it) > count(meld))
        otherwise: That card doesn't go with that meld.
    do:
      - move card to knocker.spread
      - knocker.laid_melds -= [meld]
      - knocker.laid_melds += [sorted(meld + card)]
  done:
    text: Show the rest of your hand, which is your deadwood.
    sentence: ${me} has no more to lay down.
    requires:
      knock_made_good:
        text: The knocker must first lay down enough melds to leave no more than the most deadwood that is allowed.
        that: me != knocker or sum(me.hand.pips) <= most_deadwood
        otherwise: First lay down melds, until ${most_deadwood} deadwood or less is left.
    do: show me.hand

effects:
  finish_turn:
    text: Discard or knock.
    do:
      - last_to_draw = me
      - offer: [discard, knock]
        text: Discard a card, or knock.
  award:
    text: The player scores the points.
    takes: {who: player, points: number, reason: text}
    do:
      - say: ${who} scores ${points} for ${reason}.
      - who.score += points

endings:
  game_over:
    text: The higher score wins.
    highest: player.score

standing: 2 * player.score - deadwood(player) + (25 + count(player.spread) if player == knocker else count(player.spread))

rulings:
  length: A game has at most ${most_deals} deals, so that it ends even if nobody knocks. There are no bonuses for the game or for each deal won.
  dealing: The deal alternates, also after one in which nobody scored.

colours: {table: green}
