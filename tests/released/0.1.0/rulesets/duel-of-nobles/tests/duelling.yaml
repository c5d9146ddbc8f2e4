name: The richer player duels first, and the order holds when the gold changes
covers: [DN-19, DN-20]
given:
  phase: duelling
  seat 1: {court: [JH, JD], gold: 2}
  seat 2: {court: [JS, JC], gold: 3}
dice: [6, 1, 6, 1, 6, 1]
steps:
  - asked: 2
  - refused: end_turn
    because: must_attack
  - play: [attack JS JH, end_turn]
  - expect: seat(2).gold == 4
  - asked: 1
  - refused: end_turn
    because: must_attack
  - play: [attack JD JS, end_turn]
  - expect: {phase: posturing}
---
name: Equal gold is settled by a roll-off
covers: [DN-19]
given:
  phase: duelling
  seat 1: {court: [JH], gold: 2}
  seat 2: {court: [JS], gold: 2}
dice: [4, 4, 1, 2]
steps:
  - asked: 2
---
name: A noble attacks once and defends once, no pair meets twice, and a second attack ends the turn
covers: [DN-20, DN-21, DN-26]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH, JD, KH], hand: [AH]}
  seat 2: {court: [JS, JC, KS]}
dice: [6, 1, 6, 1]
steps:
  - play: attack JH JS
  - refused: attack JH JC
    because: attacks_once
  - refused: attack JD JS
    because: defends_once
  - refused: [attack JD KH, attack JC JD]
  - offered: [pray, attack, end_turn]
  - play: attack JD JC
  - asked: 2
  - moves:
      - attack JS JD
      - attack JS KH
      - attack JC JH
      - attack JC KH
      - attack KS JH
      - attack KS JD
      - attack KS KH
---
name: A player who can't attack is still asked, and ends the turn
covers: [DN-20, DN-21]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [JS]}
steps:
  - play: attack JH JS
  - moves: [end_turn]
  - play: end_turn
  - asked: 2
  - moves: [end_turn]
---
name: Power is the dice, a queen's company and face-up cards, and the attacker rolls first
covers: [DN-5, DN-22]
given:
  phase: duelling
  active: 1
  seat 1: {court: [KH, QH, JH, JD]}
  seat 2: {court: [QS]}
  KH.backers: [2H face_up, 4C face_up, 3H]
  QS.backers: [5S face_up]
dice: [1, 2, 4]
steps:
  - play: attack KH QS
  - said: KH 11, QS 11. QS is up 0.
  - expect: power(QH) == 6 and power(JH) == 0
---
name: The defender leads on equal power, and the side that leads never turns up a card
covers: [DN-23, DN-24]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [JS]}
  JH.backers: [2C]
  JS.backers: [9C, 2D]
dice: [3, 3]
steps:
  - play: attack JH JS
  - asked: 1
  - play: [reveal 2C, reveal 2D]
  - said: JH 5, JS 5. JS is up 0.
  - expect: JH.reputation == 1 and JS.reputation == 2 and seat(2).gold == 1
  - expect: {JS.backers: [9C face_down, 2D face_up]}
  - hidden: {piece: 9C, from: 1}
---
name: A beaten noble keeps its face-up cards for the round, and a lost one's cards are discarded
covers: [DN-24, DN-25]
given:
  phase: duelling
  active: 1
  seat 1: {court: [JH, JD]}
  seat 2: {court: [JS, JC]}
  JS.backers: [4D, 2C]
  JH.backers: [10H face_up]
dice: [1, 1, 1, 6]
steps:
  - play: [attack JH JS, reveal 4D, reveal 2C, end_turn]
  - expect: {JS: {reputation: 1, backers: [4D face_up, 2C face_up]}}
  - do: move 3D to JD.backers face_up
  - play: attack JS JD
  - said: JS 7, JD 11.
  - expect: {lost_nobles: [JS], discards: [4D, 2C], seat 1: {gold: 2}, seat 2: {court: [JC]}}
---
name: Two jokers on one jack are one reveal, whenever they were attached
covers: [DN-1]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH], hand: [joker], gold: 1}
  seat 2: {court: [KS]}
  JH.backers: [joker]
dice: [1, 6, 6]
steps:
  - play: [attach joker JH down, pass, pass, pass, attack JH KS]
  - moves: [reveal joker]
---
name: Two jokers of your own on one jack are one assassination
covers: [DN-1]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH], hand: [joker, AC], gold: 1}
  seat 2: {court: [KS]}
  JH.backers: [joker]
steps:
  - play: [attach joker JH down, pass, pass, pass]
  - moves: [assassinate joker, attack JH KS]
