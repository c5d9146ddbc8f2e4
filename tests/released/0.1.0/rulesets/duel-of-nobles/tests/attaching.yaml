name: A noble holds two servants and one supporter, a jack two, and nobody an ace
covers: [DN-3, DN-4, DN-17]
given:
  phase: posturing
  active: 1
  seat 1: {court: [QH, JH, KH], hand: [AC, 2C, 2D, 3C, 3D, 3S, 4C, 5C, 6C, 10C, joker]}
  seat 2: {court: [KS]}
steps:
  - refused: attach AC QH down
    because: no_ace
  - refused: attach 2C KS down
  - play: [attach 2C QH down, attach 3C QH up, attach 4C QH down, attach 5C KH down]
  - refused: [attach 2D QH down, attach 10C QH down, attach joker QH up, attach 10C KH down]
    because: room
  - play: [attach 10C JH down, attach joker JH down, attach 2D JH down, attach 3D JH down]
  - refused: [attach 6C JH down, attach 3S JH down]
    because: room
  - expect:
      active: 1
      QH.backers: [2C face_down, 3C face_up, 4C face_down]
      seat 1: {hand: [AC, 3S, 6C], gold: 0}
---
name: The opponent sees that a card is attached face down, but not which or of what kind
covers: [DN-1, DN-6, DN-17]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH], hand: [2C, joker, joker_2]}
  seat 2: {court: [KS]}
steps:
  - moves: [attach 2C JH down, attach 2C JH up, attach joker JH down, attach joker JH up, levy JH, pass]
  - play: attach 2C JH down
  - said: attach ? JH down
    to: 2
  - not_said: 2C
    to: 2
  - not_said: servant
    to: 2
  - hidden: {piece: 2C, from: 2}
  - known: {piece: 2C, to: 1}
  - play: attach joker JH up
  - known: {piece: JH.backers.top, to: 2}
---
name: A pass after attaching or taking back doesn't count, and two bare passes must follow
covers: [DN-17]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [KS], hand: [2C]}
steps:
  - play: [pass, attach 2C KS down, pass]
  - expect: {phase: posturing, active: 1}
  - play: [pass, take_back 2C, pass, pass]
  - expect: {phase: posturing, active: 2}
  - play: pass
  - expect: {phase: duelling}
---
name: New cards and face-up servants go back once a round, and old face-down cards never
covers: [DN-18]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH], hand: [9C]}
  seat 2: {court: [KS]}
  JH.backers: [2C, 3C face_up, 8D]
  KS.backers: [3S face_up]
steps:
  - refused: [take_back 2C, take_back 8D]
    because: not_locked
  - refused: take_back 3S
  - play: [take_back 3C, attach 9C JH down, pass, levy KS, take_back 9C]
  - expect: {active: 1, seat 1: {hand: [3C, 9C], gold: 0}}
  - hidden: {piece: 9C, from: 2}
  - play: [attach 9C JH down, attach 3C JH up, pass, levy KS]
  - refused: [take_back 9C, take_back 3C]
    because: once
---
name: In the next round a face-down card is locked in, and a face-up servant may go back again
covers: [DN-18]
given:
  phase: posturing
  active: 1
  seat 1: {court: [KH], hand: [9C], gold: 1}
  seat 2: {court: [JS]}
  KH.backers: [3C face_up]
dice: [6, 6, 1, 6, 1]
steps:
  - play: [take_back 3C, attach 3C KH up, attach 9C KH down, pass, pass, pass]
  - play: [attack KH JS, end_turn, end_turn]
  - refused: take_back 9C
    because: not_locked
  - play: take_back 3C
---
name: With take_back off, nothing goes back
covers: [DN-18]
options: {take_back: false}
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH], hand: [9C]}
  seat 2: {court: [KS]}
  JH.backers: [3C face_up]
steps:
  - play: attach 9C JH down
  - refused: [take_back 9C, take_back 3C]
    because: allowed
