# A shuffle lists the top of the deck from the bottom up, so the last card is dealt first.
name: The deck is 52 cards from ace to king, and two jokers that have nothing
covers: [NP-1]
steps:
  - expect:
      - count(every card) == 54 and count(every card where it.rank == joker) == 2
      - AS.value == 1 and 10S.value == 10 and JS.value == 11 and QS.value == 12 and KS.value == 13
      - joker_1.suit == none and joker_1.colour == none and joker_1.value == none
---
name: Five cards are turned up, and each player gets seven that the other can't see
covers: [NP-2, NP-3]
shuffles:
  - [AS, 2S, 3S, 4S, 5S, 6S, 7S,   AC, 2C, 3C, 4C, 5C, 6C, 7C,   9S, 9C, 9D, 8H, 9H]
steps:
  - expect:
      circle 1: {pile: [9H]}
      circle 5: {pile: [9S]}
      seat 1: {hand: [AC, 2C, 3C, 4C, 5C, 6C, 7C]}
      seat 2: {hand: [AS, 2S, 3S, 4S, 5S, 6S, 7S]}
  - expect: count(draw_pile) == 35
  - known: {piece: AC, to: 1}
  - hidden: {piece: AC, from: 2}
  - hidden: {piece: AS, from: 1}
  - hidden: {piece: KD, from: 1}
---
name: The hand size is an option
covers: [NP-3]
options: {hand_size: 20}
steps:
  - expect: count(me.hand) == 20 and count(opponent.hand) == 20
---
name: A joker that is turned up is covered at once, and so is the second
covers: [NP-2]
shuffles:
  - [9S, 9C, 9D, 8H, joker, joker, 9H]
steps:
  - expect:
      circle 2: {pile: [joker, joker, 8H]}
      circle 3: {pile: [9D]}
---
name: With three red top cards the dealer starts, and turns alternate
covers: [NP-4]
shuffles:
  - [3S, 2S,   AS, 4S, 5S, 6S, 7S, 8S, 10S,   AC, 2C, 3C, 4C, 5C, 6C, 7C,   9S, 9C, 9D, 8H, 9H]
steps:
  - asked: 1
  - play: [draw, place 2S 1]
  - asked: 2
  - play: [draw, place 3S 2]
  - asked: 1
---
name: With three black top cards the other player starts
covers: [NP-4]
shuffles:
  - [9S, 9C, 8C, 8H, 9H]
steps:
  - asked: 2
---
name: A dealt queen skips nothing, and a dealt jack or king has its effect
covers: [NP-7, NP-14]
options: {hand_size: 1}
shuffles:
  - [2C,   AH,   9S, 9C, KD, JH, QH]
steps:
  - moves: [play AH 2, play AH 3, draw]
