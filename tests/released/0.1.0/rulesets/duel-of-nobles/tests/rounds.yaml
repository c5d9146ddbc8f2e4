name: The two decks are shuffled and dealt, and the first round starts with a draw
covers: [DN-1, DN-2, DN-6, DN-8, DN-9, DN-10, DN-11]
shuffles:
  - [QD, KS, JD, KH, QS, JC]
  - [3C, 2C, 10S, 9S, 8D, 7D, 6D, 5D, joker, 4H, 3H, 2H]
dice: [3, 3, 2, 5]
steps:
  - expect:
      phase: posturing
      seat 1: {court: [JC, QS, KH], hand: [2H, 3H, 4H, joker, 9S, 10S], gold: 1}
      seat 2: {court: [JD, KS, QD], hand: [5D, 6D, 7D, 8D, 2C, 3C], gold: 1}
  - expect: seat(1).court.reputation == [2, 2, 3]
  - expect: count(noble_deck) == 6 and count(main_deck) == 30
  - said: Seat 2 gains 1 gold, and has 1.
  - said: Seat 2 wins the roll-off.
  - asked: 2
  - known: {piece: KS, to: 1}
  - known: {piece: 5D, to: 2}
  - hidden: {piece: 5D, from: 1}
  - hidden: {piece: main_deck.top, from: 1}
  - hidden: {piece: noble_deck.top, from: 2}
---
name: Every card has its role and its number, and a game has 200 rounds
covers: [DN-1, DN-3, DN-5]
steps:
  - expect:
      - count(every noble) == 12 and count(every card) == 42
      - round_limit == 200
      - (every card where it.role == ace) == [AC, AD, AH, AS]
      - distinct((every card where it.role == servant).value) == [2, 3]
      - distinct((every card where it.role == supporter).value) == [4, 5, 6, 7, 8, 9, 10, 1000]
      - worth(7H, QH) == 9 and worth(7D, QH) == 7 and worth(joker_1, QH) == 1000
---
name: A round ends with the cleanup, and the next one forgets who fought
covers: [DN-9, DN-10, DN-11, DN-21, DN-31]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH], gold: 1}
  seat 2: {court: [KS]}
  JH.backers: [joker face_up, 2D face_up, 9C, 3C]
  KS.backers: [5D face_up]
  main_deck: [7S, 6S, 5S, 4S]
dice: [1, 1, 1, 6, 1, 6, 1, 1]
steps:
  - play: [pass, pass]
  - expect: {phase: duelling}
  - play: [attack JH KS, end_turn, end_turn]
  - expect:
      phase: posturing
      discards: [joker, 5D]
      JH.backers: [2D face_up, 9C face_down, 3C face_down]
      KS.backers: []
      seat 1: {hand: [4S, 5S], gold: 3}
      seat 2: {hand: [6S, 7S], gold: 1}
  - asked: 1
  - play: [pass, pass, attack JH KS]
  - said: JH 8, KS 2.
---
name: An empty main deck is refilled from the discards, and then nothing is drawn
covers: [DN-7]
given:
  phase: start
  seat 1: {court: [JH], hand: [2C]}
  seat 2: {court: [KS]}
  lost_nobles: [QD]
  discards: [8H, 9H]
  main_deck: [4S]
  do: move (main_deck without 4S) to seat(2).hand
shuffles: [[9H, 8H]]
steps:
  - expect:
      seat 1: {hand: [2C, 4S, 8H]}
      main_deck: []
      discards: []
      lost_nobles: [QD]
  - expect: 9H in seat(2).hand and count(seat(2).hand) == 39
---
name: A player who loses their last noble loses at once, even in their own attack
covers: [DN-25, DN-32]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [JS]}
  JH.reputation: 1
dice: [1, 2]
steps:
  - play: attack JH JS
  - result: {ending: no_nobles, winners: [2]}
---
name: The last allowed round is played in full, and then the game is unfinished
options: {round_limit: 1}
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH], gold: 1}
  seat 2: {court: [JS]}
steps:
  - play: [pass, pass, attack JH JS, end_turn]
  - asked: 2
  - play: end_turn
  - result: {outcome: unfinished}
