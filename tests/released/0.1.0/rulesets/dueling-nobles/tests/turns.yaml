name: The draft is secret until both have chosen, and the dealer plays second
covers: [DU-1, DU-2, DU-3, DU-8]
dice: [4, 4, 2, 5]
shuffles:
  - [KS, KH, QS, QH, JS, JH, KD, KC, QD, QC, JD, JC]
  - [JD, KS]
  - [7S, 6S, 5S, 4S, 3S, 2S, 7H, 6H, 5H, 4H, 3H, 2H]
steps:
  - said: Seat 2 deals.
  - expect: {seat 1: {candidates: [JC, JD, QC, QD, KC, KD]}}
  - hidden: {piece: JH, from: 1}
  - asked: 1
  - refused: [keep JC QC, keep JC QC KC KD, keep JC QC KH]
  - play: keep JC QC KC
  - not_said: QC
    to: 2
  - expect: empty(seat(1).courtyard)
  - asked: 2
  - play: keep JH JS KH
  - expect:
      phase: income
      active: 1
      seat 1: {courtyard: [JC, QC, KC], candidates: [], hand: [2H, 3H, 4H, 5H, 6H, 7H], gold: 1}
      seat 2: {courtyard: [JH, KH, JS], candidates: [], hand: [2S, 3S, 4S, 5S, 6S, 7S], gold: 0}
  - expect: count(noble_pile) == 6 and noble_pile.top == KS and count(support_deck) == 28
  - known: {piece: KH, to: 1}
  - hidden: {piece: JD, from: 1}
  - hidden: {piece: 2S, from: 1}
  - known: {piece: 2S, to: 2}
  - hidden: {piece: support_deck.top, from: 2}
---
name: When seat 1 deals, it still chooses first, and seat 2 starts
covers: [DU-2, DU-3]
dice: [6, 1]
shuffles:
  - [KS, KH, QS, QH, JS, JH, KD, KC, QD, QC, JD, JC]
steps:
  - asked: 1
  - play: [keep JC QC KC, keep JH JS KH]
  - expect: {active: 2}
---
name: The cards and the nobles are as printed, and a game has 1,000 turns
covers: [DU-1, DU-5, DU-6, DU-13, DU-23]
steps:
  - expect:
      - count(every noble) == 12 and count(every card) == 40
      - most_turns == 1000
      - (every card where it.suit == hearts and it.rank != A).value == [2, 3, 4, 5, 6, 7, 8, 9, 10]
      - (every card where it.suit == hearts and it.is_weapon) == [2H, 3H]
      - JH.base_strength == 11 and QH.base_strength == 12 and KH.base_strength == 13
      - JH.stamina == 2 and QH.stamina == 2 and KH.stamina == 3
---
name: A turn is Income, Reinforce, Command and Duel, all optional, with no free card
covers: [DU-4, DU-8, DU-20]
given:
  phase: play
  active: 1
  seat 1: {courtyard: [KH, JH], hand: [2C, 4C, 5C, 6D, 7S], gold: 4}
  seat 2: {courtyard: [JS], hand: [9S]}
steps:
  - said: Seat 1 gains 1 gold, and has 5.
  - offered: [sell, tax, done]
  - play: done
  - offered: [hire, buy, done]
  - play: done
  - offered: [arm, restock, peek, done]
  - play: done
  - moves: [challenge KH JS, challenge JH JS, done]
  - play: done
  - asked: 2
  - moves: [done]
  - expect: players.gold == [5, 1] and count(seat(1).hand) == 5 and count(seat(2).hand) == 1
---
name: The last allowed turn is played in full, and then the game is unfinished
options: {most_turns: 1}
given:
  phase: play
  active: 1
  seat 1: {courtyard: [KH]}
  seat 2: {courtyard: [JS]}
steps:
  - play: [done, done, done, done]
  - result: {outcome: unfinished}
