name: The ace of stars takes up to 3 gold, and the turn goes on
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH], hand: [AX], gold: 1}
  seat 2: {court: [JS], gold: 4}
steps:
  - moves: [rob seat2, attack JH JS]
  - play: rob seat2
  - said: Seat 1 takes 3 gold from Seat 2.
  - expect: {active: 1, seat 1: {gold: 4}, seat 2: {gold: 1}, discards: [AX]}
  - refused: rob seat2
    because: the_ace
  - do: move AX to seat(1).hand
  - play: rob seat2
  - expect: {seat 1: {gold: 5}, seat 2: {gold: 0}}
  - do: move AX to seat(1).hand
  - moves: [attack JH JS]
---
name: It is an ace like the others, sold with two more and never attached
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH], hand: [AX, AC, AD, 2C]}
  seat 2: {court: [JS], gold: 4}
steps:
  - expect: count(every card) == 43
  - refused: attach AX JH down
    because: no_ace
  - refused: [rob seat2, sell_out AX AC 2C]
  - play: sell_out AX AC AD
  - expect: seat(1).gold == 3
---
name: With three courts, the robber picks either rival
with: three-courts
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH], hand: [AX]}
  seat 2: {court: [JS], gold: 4}
  seat 3: {court: [JC], gold: 2}
steps:
  - moves: [rob seat2, rob seat3, attack JH JS, attack JH JC]
  - play: rob seat3
  - expect: players.gold == [2, 4, 0]
