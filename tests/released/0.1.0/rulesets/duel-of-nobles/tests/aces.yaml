name: Any number of aces go before the first attack or after it, and only from the hand on a duelling turn
covers: [DN-26]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH, JD], hand: [AC, AD, AH, AS], gold: 1}
  seat 2: {court: [JS, JC]}
  JC.backers: [9C, 8C face_up]
dice: [6, 1]
steps:
  - refused: pray JH
  - play: [pass, pass]
  - offered: [pray, assassinate, spy, bribe, attack]
  - play: [pray JH, spy JC, attack JH JS, bribe 8C JH, assassinate JC.backers#1]
  - expect: {active: 1, seat 1: {hand: []}, discards: [AH, AS, AD, 9C, AC]}
  - play: end_turn
  - asked: 2
---
name: Each power needs its own ace
covers: [DN-26]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [JS], hand: [AC, AD, AH, AS]}
  JS.backers: [9C, 8C face_up]
steps:
  - refused: [pray JH, assassinate 8C, spy JS, bribe 8C JH]
    because: the_ace
---
name: An ace needs a target
covers: [DN-26, DN-28, DN-29, DN-30]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH], hand: [AC, AD, AS]}
  seat 2: {court: [JS]}
steps:
  - moves: [attack JH JS]
---
name: A prayer gives one of your nobles 2 reputation, or two of them 1 each
covers: [DN-2, DN-11, DN-27]
given:
  phase: duelling
  active: 1
  seat 1: {court: [KH, JD, QD], hand: [AH]}
  seat 2: {court: [JS]}
steps:
  - refused: [pray JS, pray KH JD QD, pray KH KH, pray none]
  - play: pray KH
  - expect: seat(1).court.reputation == [5, 2, 2]
  - do: move AH to seat(1).hand
  - play: pray JD QD
  - expect: seat(1).court.reputation == [5, 3, 3]
---
name: An assassin takes any attached card, a hidden one by its position, and shows it
covers: [DN-28]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH], hand: [AC]}
  seat 2: {court: [JS]}
  JH.backers: [2H]
  JS.backers: [9C, 3D face_up, 2C]
steps:
  - moves:
      - assassinate 2H
      - assassinate JS.backers#1
      - assassinate 3D
      - assassinate JS.backers#3
      - attack JH JS
  - refused: assassinate 2C
  - play: assassinate JS.backers#3
  - said: 2C
    to: 1
  - expect: {JS.backers: [9C face_down, 3D face_up], discards: [2C, AC]}
  - hidden: {piece: 9C, from: 1}
---
name: A spy sees one opposing noble's face-down cards, remembers them, and may look again
covers: [DN-6, DN-29]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH], hand: [AS]}
  seat 2: {court: [JS, JC, JD]}
  JH.backers: [2H]
  JS.backers: [9C, 2C]
  JC.backers: [8C]
  JD.backers: [3C face_up]
steps:
  - refused: spy JH
  - refused: spy JD
    because: something_to_see
  - play: spy JS
  - said: 9C and 2C are shown to Seat 1.
    to: 1
  - expect: {JS.backers: [9C face_down, 2C face_down]}
  - hidden: {piece: 8C, from: 1}
  - do: move AS to seat(1).hand
  - expect: can(spy)
  - play: [spy JS, attack JH JD]
  - known: {piece: 9C, to: 1}
  - known: {piece: 2C, to: 1}
---
name: A bribe moves a face-up card from any noble to another of yours that has room
covers: [DN-4, DN-30]
given:
  phase: duelling
  active: 1
  seat 1: {court: [QH, KC], hand: [AD]}
  seat 2: {court: [JS]}
  QH.backers: [5H, 2H face_up]
  JS.backers: [9C face_up, 8C]
steps:
  - moves: [bribe 2H KC, bribe 9C KC, attack QH JS, attack KC JS]
  - refused: bribe 9C QH
    because: room
  - refused: bribe 2H QH
    because: another_noble
  - play: bribe 9C KC
  - expect: {KC.backers: [9C face_up], JS.backers: [8C face_down], discards: [AD]}
  - expect: power(KC) == 11
