# On the map, QH is seat 1's queen of hearts and QH_2 is seat 2's.
name: Each player shuffles a deck of their own and draws eight hidden cards
covers: [CC-1]
shuffles:
  - [2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C]
  - [2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H]
steps:
  - asked: 1
  - expect:
      seat 1: {hand: [2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C]}
      seat 2: {hand: [2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H]}
  - expect:
      - count(me.deck) == 46 and count(opponent.deck) == 46
      - count(me.deck where it.rank == joker) == 2
  - known: {piece: 2C_1, to: 1}
  - hidden: {piece: 2C_1, from: 2}
  - hidden: {piece: 2H_2, from: 1}
  - hidden: {piece: KS_1, from: 1}
---
name: The 2s to 10s are recruits, the faces are generals, and aces and jokers are neither
covers: [CC-2]
steps:
  - expect:
      - all(card.is_recruit == (card.value in 2 to 10) for card in every card)
      - all(card.is_general == (card.rank in [J, Q, K]) for card in every card)
      - AS_1.value == 1 and JS_1.value == 11 and KS_1.value == 13
      - joker_1.value == none and joker_1.suit == none and joker_1.colour == none
---
name: A turn is move, draw two, play and battle, and then it is the enemy's
covers: [CC-1, CC-4, CC-8]
given:
  phase: war
  seat 1: {deck: [4S, 2H, 3C]}
  map 1: {camp: [KS, KS_2]}
steps:
  - asked: 1
  - offered: [march, done]
  - expect: empty(me.hand)
  - play: done
  - expect: {seat 1: {hand: [2H, 3C]}, phase: play}
  - hidden: {piece: 2H, from: 2}
  - play: done
  - moves: [battle 1, done]
  - play: done
  - expect: {phase: move, active: 2}
  - play: [done, done, done]
  - expect: {phase: move, active: 1}
---
name: A deck that runs out in the middle of a draw is made anew from its own discards
covers: [CC-8]
given:
  phase: draw
  rest: {seat(1).deck: seat(1).graveyard}
  seat 1: {deck: [2H], discards: [3C, 4C, 5C]}
  seat 2: {discards: [9S]}
shuffles: [[5C, 3C]]
steps:
  - expect:
      seat 1: {hand: [2H, 3C], deck: [4C, 5C], discards: []}
      seat 2: {discards: [9S]}
---
name: With no deck and no discards, nothing more is drawn
covers: [CC-8]
given:
  phase: draw
  rest: {seat(1).deck: seat(1).graveyard}
  seat 1: {deck: [2H]}
steps:
  - expect: {seat 1: {hand: [2H]}, phase: play}
---
name: The options set the first hand, the draw and the number of plays
options: {hand_size: 3, cards_drawn: 1, cards_played: 1}
shuffles: [[JS, QS, KS, KH]]
steps:
  - expect: count(me.hand) == 3
  - play: done
  - expect: count(me.hand) == 4
  - play: appoint KH 1
  - expect: {phase: battle}
