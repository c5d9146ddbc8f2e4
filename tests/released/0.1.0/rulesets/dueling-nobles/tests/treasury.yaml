name: Three cards of a suit sell for 3 gold, as often as you like
covers: [DU-9]
given:
  phase: income
  active: 1
  seat 1: {courtyard: [JH], hand: [AC, 4C, 9C, 4D, 4H, 5H, 6H]}
  seat 2: {courtyard: [JS]}
steps:
  - moves: [sell AC 4C 9C, sell 4H 5H 6H, done]
  - refused: sell 4C 4D 4H
    because: one_suit
  - play: [sell AC 4C 9C, sell 4H 5H 6H]
  - expect: {phase: income, seat 1: {hand: [4D], gold: 7}, discards: [AC, 4C, 9C, 4H, 5H, 6H]}
---
name: Each king of yours can be taxed once a turn, and never for his last point
covers: [DU-10]
given:
  phase: income
  active: 1
  seat 1: {courtyard: [KH, KD, QH]}
  seat 2: {courtyard: [KS]}
  KD.stamina: 2
steps:
  - moves: [tax KH, tax KD, done]
  - play: tax KH
  - said: KH is down to 2 stamina.
  - refused: tax KH
    because: once
  - play: tax KD
  - expect: KH.stamina == 2 and KD.stamina == 1 and seat(1).gold == 3
  - play: [done, done, done, done, done, done, done, done]
  - refused: tax KD
    because: not_the_last
  - play: tax KH
---
name: You may hire any number of nobles, until you have three
covers: [DU-11]
given:
  phase: reinforce
  active: 1
  seat 1: {courtyard: [JH], gold: 15}
  seat 2: {courtyard: [JS]}
  noble_pile: [QD, KD]
steps:
  - play: [hire, hire]
  - expect: {phase: reinforce, seat 1: {courtyard: [JH, KD, QD], gold: 5}}
  - expect: KD.stamina == 3 and QD.stamina == 2
  - refused: hire
    because: room
---
name: Hiring takes 5 gold and a noble in the pile, which lost nobles never refill
covers: [DU-7, DU-11, DU-26]
given:
  phase: reinforce
  active: 1
  seat 1: {courtyard: [JH], gold: 4}
  seat 2: {courtyard: [JS]}
  do: move (noble_pile without KD) to lost_nobles
steps:
  - refused: hire
    because: gold
  - do: me.gold = 5
  - play: hire
  - do: me.gold = 5
  - refused: hire
    because: supply
---
name: You may buy three cards a turn, and see each before the next
covers: [DU-12]
given:
  phase: reinforce
  active: 1
  seat 1: {courtyard: [JH], gold: 9}
  seat 2: {courtyard: [JS]}
  support_deck: [7C, 6C, 5C, 4C]
steps:
  - play: buy
  - expect: {seat 1: {hand: [4C], gold: 8}}
  - hidden: {piece: 4C, from: 2}
  - play: [buy, buy]
  - refused: buy
    because: limit
  - play: [done, done, done, done, buy]
  - expect: {seat 2: {hand: [7C], gold: 0}}
  - refused: buy
    because: gold
---
name: An empty deck is refilled from the discards, and with none nothing can be bought
covers: [DU-7, DU-12]
given:
  phase: reinforce
  active: 1
  seat 1: {courtyard: [JH], gold: 9}
  seat 2: {courtyard: [JS]}
  discards: [8H, 9H]
  do: move support_deck to seat(2).hand
shuffles: [[9H, 8H]]
steps:
  - play: buy
  - expect: {seat 1: {hand: [8H]}, support_deck: [9H], discards: []}
  - play: buy
  - refused: buy
    because: supply
