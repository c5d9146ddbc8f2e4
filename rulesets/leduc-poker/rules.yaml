format: 1
id: leduc-poker
name: Leduc Poker
version: 1.0.1
kind: card game
mechanisms: [betting, bluffing]
credit: An unofficial implementation of Leduc hold'em, a small poker from research on computer play.
text: Poker with six cards. Each player has one hidden card, and they share a public one. Win the most chips.
players: 2

options:
  ante:
    text: The chips that each player puts in before the deal.
    default: 1
    min: 1
  first_raise:
    text: The size of a raise in the first round.
    default: 2
    min: 1
  second_raise:
    text: The size of a raise in the second round.
    default: 4
    min: 1
  most_raises:
    text: How many raises a round may have.
    default: 2
    min: 0

components:
  card:
    text: Two jacks, two queens and two kings. There are no suits.
    fields: {value: number}
    copies: 2
    table:
      J: {value: 11}
      Q: {value: 12}
      K: {value: 13}

zones:
  deck:
    text: The cards that have not been dealt, face down.
    holds: card
    seen_by: nobody
    starts_with: every card
  hand:
    text: Your one card, hidden from the other player.
    per: player
    holds: card
    seen_by: holder
  middle:
    text: The public card, which both players share.
    holds: card

counters:
  stake:
    text: The chips that you have put in.
    per: player
    start: ante
  raises:
    text: How many raises this round has had.
    resets: round

formulas:
  strength:
    text: A pair with the public card beats any single card. Otherwise the higher card is better.
    takes: {player: player}
    # A pair outranks every single card, and where there are several public cards, the pairs with the lower ones.
    is: >
      max(100, max((every card).value) + 1) + count(middle where it.value < player.hand.top.value)
      if player.hand.top.value in middle.value
      else player.hand.top.value

phases:
  deal:
    text: Each player puts in ${ante} and gets one hidden card.
    do:
      - shuffle deck
      - for: player in players
        do: draw 1 from deck to player.hand
  round:
    text: There are two rounds of betting.
    repeat: {times: 2}
  betting:
    text: Take turns to fold, call or raise. Seat 1 opens.
    in: round
    turns: forever
    offer: [fold, call, raise]
  public_card:
    text: After the first round, one card is turned up in the middle.
    in: round
    if: empty(middle)
    do: draw 1 from deck to middle
  showdown:
    text: Both show their cards.
    do:
      - show players.hand
      - end showdown

actions:
  fold:
    text: Give up, and lose your stake.
    requires:
      against_a_raise:
        that: me.stake < opponent.stake
        otherwise: You may fold only against a raise.
    do: end folded
  call:
    text: Match the other stake. That ends the round, unless it is the opening check.
    do:
      - me.stake = opponent.stake
      - if: raises > 0 or me == last(turn_order)
        then: leave betting
  raise:
    text: Match the other stake and add ${first_raise}, or ${second_raise} in the second round.
    requires:
      under_the_limit:
        that: raises < most_raises
        otherwise: A round has at most ${most_raises} raises.
    do:
      - me.stake = opponent.stake + (first_raise if empty(middle) else second_raise)
      - raises += 1

endings:
  folded:
    text: The player who folds loses their stake to the other. The score is the chips won or lost.
    highest: -me.stake if player == me else me.stake
  showdown:
    text: The weaker card loses its stake to the stronger, and equal cards split the pot.
    highest: >
      player.stake if strength(player) > strength(next(player))
      else -player.stake if strength(player) < strength(next(player))
      else 0

colours: {table: green}

pictures:
  icons: {all: icons/*.svg}
