name: If both pass the first upcard, the dealer's opponent draws from the stock
steps:
  - moves: [take, pass]
  - play: [pass, pass]
  - asked: 1
  - moves: [draw]
---
name: The card just taken can't be discarded
given:
  phase: playing
  last_to_draw: seat(2)
  discards: [7H]
  seat 1: {hand: [AC, 3C, 5C, 7C, 9C, JD, KD, 2S, 4S, 6S]}
steps:
  - play: take
  - refused: discard 7H
    because: not_just_taken
  - refused: knock KD
    because: within_reach
---
name: The knocker chooses melds, and the defender lays off on them
options: {most_deals: 1}
given:
  phase: playing
  last_to_draw: seat(2)
  discards: [7H]
  seat 1: {hand: [5H, 6H, 7C, 7D, 7S, JS, QS, KS, 2C, KD]}
  seat 2: {hand: [8H, 9H, 2D, 3D, 4D, AS, 3S, 5S, QC, QD]}
steps:
  - play: [take, knock KD]
  - refused: meld 7C 7D 7H 7S
    because: keeps_the_knock
  - refused: done
    because: knock_made_good
  - play: [meld 7H 6H 5H, meld 7C 7D 7S, meld JS QS KS, done]
  - refused: lay_off 9H 5H 6H 7H
    because: extends_it
  - play: [lay_off 8H 5H 6H 7H, lay_off 9H 5H 6H 7H 8H, meld 2D 3D 4D, done]
  - said: Seat 1 scores 27 for the knock.
  - result: {winners: [1], scores: [27, 0]}
---
name: Nothing is laid off on gin
options: {most_deals: 1}
given:
  phase: showdown
  knocker: seat(1)
  seat 1: {hand: [5H, 6H, 7H]}
  seat 2: {hand: [8H, KD]}
steps:
  - play: [meld 5H 6H 7H, done]
  - moves: [done]
  - play: done
  - result: {scores: [43, 0]}
---
name: A tie is an undercut
options: {target: 25}
given:
  phase: showdown
  knocker: seat(1)
  seat 1: {hand: [4C]}
  seat 2: {hand: [AD, 3S]}
steps:
  - play: [done, done]
  - said: for an undercut
  - result: {winners: [2], scores: [0, 25]}
---
name: With two cards left in the stock nobody scores, and the other player deals
given:
  phase: playing
  last_to_draw: seat(2)
  stock: [2C, 3C, 4C]
  seat 1: {hand: [KD, QS]}
  rest: {stock: discards}
steps:
  - play: [draw, discard KD]
  - asked: 2
  - expect: [dealer == seat(1), sum(players.score) == 0, count(me.hand) == 10]
