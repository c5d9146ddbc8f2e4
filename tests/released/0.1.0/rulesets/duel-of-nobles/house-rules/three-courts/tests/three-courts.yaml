name: Three are dealt in, and posturing ends on three passes
dice: [1, 6, 2, 3, 2, 1]
steps:
  - expect: count(noble_deck) == 3 and count(seat(3).court) == 3 and count(seat(3).hand) == 6
  - asked: 2
  - play: [pass, pass]
  - expect: {phase: posturing, active: 1}
  - play: pass
  - expect: {phase: duelling}
---
name: The richest goes first and may pick on either rival, and a spy shares nothing with the third
given:
  phase: duelling
  seat 1: {court: [JH], gold: 1}
  seat 2: {court: [JS], gold: 2, hand: [AS]}
  seat 3: {court: [JC]}
  JH.backers: [9D]
dice: [6, 1]
steps:
  - moves: [spy JH, attack JS JH, attack JS JC]
  - play: spy JH
  - known: {piece: 9D, to: 2}
  - hidden: {piece: 9D, from: 3}
  - play: [attack JS JC, end_turn]
  - asked: 3
---
name: A fallen court is out and gets no turn, and the last one standing wins
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [JS], hand: [4C]}
  seat 3: {court: [JC]}
  JH.reputation: 1
  JS.reputation: 1
dice: [6, 1, 6, 1]
steps:
  - play: attack JH JS
  - said: Seat 2 has no noble left, and is out.
  - expect: {discards: [4C]}
  - play: end_turn
  - asked: 3
  - play: attack JC JH
  - result: {ending: no_nobles, winners: [3]}
---
name: An attacker who falls takes no further part, and two passes then end posturing
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [KS]}
  seat 3: {court: [KC]}
  JH.reputation: 1
dice: [1, 6, 6, 6, 6, 1, 1, 6, 1]
steps:
  - play: attack JH KS
  - asked: 2
  - play: [attack KS KC, end_turn, end_turn]
  - expect: empty(seat(1).hand) and seat(1).gold == 0
  - play: [pass, pass]
  - expect: {phase: duelling}
---
name: A noble defends only once a round, whoever attacks it
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [KS]}
  seat 3: {court: [KC]}
steps:
  - play: [attack JH KC, end_turn]
  - refused: attack KS KC
    because: defends_once
