# The designer's own examples, score by score.

name: Example A. The last card must be turned up even though it can't win
covers: [DN-5, DN-23, DN-24]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [JC]}
  JH.backers: [3H, 9S]
  JC.backers: [6D, 2S]
dice: [5, 1]
steps:
  - play: attack JH JC
  - said: JH 5, JC 1. JH is up 4.
  - expect: duellists == [JH, JC]
  - asked: 2
  - moves: [reveal 6D, reveal 2S]
  - play: reveal 6D
  - said: JH 5, JC 7. JC is up 2.
  - asked: 1
  - play: reveal 3H
  - said: JH 10, JC 7. JH is up 3.
  - asked: 2
  - moves: [reveal 2S]
  - play: reveal 2S
  - said: JH 10, JC 9. JH is up 1.
  - said: JH wins the duel, and Seat 1 gains 1 gold.
  - expect: JC.reputation == 1 and JH.reputation == 2 and empty(duellists)
  - expect: seat(1).gold == 1 and seat(2).gold == 0
  - hidden: {piece: 9S, from: 2}
---
name: Examples B, C and D. Two attacks fail, and the joker strikes back
covers: [DN-5, DN-21, DN-22, DN-23, DN-24, DN-25, DN-26]
given:
  phase: duelling
  active: 1
  seat 1: {court: [QH, JS, KC]}
  seat 2: {court: [JC, KD, QS]}
  QH.backers: [8D]
  JS.backers: [3D, 6H, 5C]
  JC.backers: [3H, 6C, 2S]
  KD.backers: [joker]
dice: [2, 4, 5, 6, 6, 1, 1, 6]
steps:
  # B
  - play: attack QH JC
  - said: QH 6, JC 4. QH is up 2.
  - play: reveal 3H
  - said: QH 6, JC 7. JC is up 1.
  - play: reveal 8D
  - said: QH 14, JC 7. QH is up 7.
  - play: reveal 6C
  - said: QH 14, JC 15. JC is up 1.
  - expect: QH.reputation == 1 and JC.reputation == 2
  - expect: seat(1).gold == 0 and seat(2).gold == 1
  - hidden: {piece: 2S, from: 1}
  # C
  - play: attack JS KD
  - said: JS 5, KD 12. KD is up 7.
  - play: reveal 3D
  - said: JS 8, KD 12. KD is up 4.
  - play: reveal 6H
  - said: JS 14, KD 12. JS is up 2.
  - play: reveal joker
  - said: JS 14, KD 1012. KD is up 998.
  - moves: [reveal 5C]
  - play: reveal 5C
  - said: JS 19, KD 1012. KD is up 993.
  - expect: JS.reputation == 1 and seat(2).gold == 2
  # D, with the dice as much against the king as they can be
  - asked: 2
  - refused: attack KD JS
    because: no_rematch
  - play: attack KD QH
  - said: KD 1002, QH 18. KD is up 984.
  - said: QH has no reputation left, and is lost.
  - expect:
      seat 1: {court: [JS, KC]}
      seat 2: {gold: 3}
      lost_nobles: [QH]
      discards: [8D]
