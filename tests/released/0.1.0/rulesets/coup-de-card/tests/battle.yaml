# Dice are listed as they are rolled: clubs first, and in each volley the generals of the player whose turn it is
# before the enemy's, in the order of their suits. A general's rerolls come straight after its roll.
name: One battle is fought, where both sides stand, and only the generals there take part
covers: [CC-26]
given:
  phase: battle
  map 1: {camp: [KD, JD_2]}
  map 2: {camp: [QH, QS_2]}
  map 3: {camp: [JS, JC]}
  map 4: {camp: [KH_2]}
  QH.army: 9
dice: []
steps:
  - moves: [battle 1, battle 2, done]
  - refused: battle 3
    because: both_sides
  - play: battle 1
  - moves: [aim JD]
  - play: [aim JD, aim KD]
  - expect: {phase: move, active: 2}
  - expect: KD.target == none and JD_2.target == none and battlefield == none
---
name: The player whose turn it is aims first, each side in suit order, and before any roll
covers: [CC-27]
given:
  phase: battle
  active: 2
  map 1: {camp: [KS_2, QH_2, KD_2, JC_2, JS, QD]}
  JC_2.army: 1
dice: [1]
steps:
  - play: [battle 1, aim JS]
  - expect: JC_2.target == JS
  - play: aim JS
  - expect: KD_2.target == JS
  - play: aim QD
  - expect: QH_2.target == QD
  - moves: [aim JS, aim QD]
  - play: aim QD
  - asked: 1
  - play: aim KS
  - expect: QD.target == KS_2
  - not_said: rolls
  - moves: [aim JC, aim KD, aim QH]
  - play: aim JC
  - said: Seat 2's JC rolls an army of 1, and needs 5.
---
name: A larger side may double up only while it can still aim at every enemy
covers: [CC-27]
given:
  phase: battle
  map 1: {camp: [KC, KD, KH, JS_2, QD_2]}
steps:
  - play: [battle 1, aim JS]
  - moves: [aim JS, aim QD]
  - play: aim JS
  - refused: aim JS
    because: spread_out
  - moves: [aim QD]
---
name: Equal sides pair off
covers: [CC-27]
given:
  phase: battle
  map 1: {camp: [KC, KD, JS_2, QD_2]}
steps:
  - play: [battle 1, aim JS]
  - moves: [aim QD]
---
name: A jack hits on 5, a queen on 4 and a king on 3, and each hit takes a die
covers: [CC-28, CC-32]
given:
  phase: battle
  map 1: {camp: [JD, KD_2]}
  map 2: {camp: [QD, QS]}
  JD.army: 6
  KD_2.army: 6
dice: [1, 2, 3, 4, 5, 6,   1, 2, 3, 4, 5, 6]
steps:
  - expect: need(QD) == 4
  - play: [battle 1, aim KD, aim JD]
  - expect: {JD.army: 2, KD_2.army: 4}
  - expect: all(general.wounds == 0 and empty(general.dice) for general in map.camp)
---
name: A need of 1 always hits, and a need of 7 never does
covers: [CC-12, CC-13, CC-28]
given:
  phase: battle
  map 1: {camp: [KD, JD_2]}
  KD: {army: 3, augments: [AD, AH]}
  JD_2: {army: 4, augments: [joker_1, joker_2]}
dice: [1, 1, 1,   6, 6, 6, 6]
steps:
  - play: [battle 1, aim JD, aim KD]
  - expect: {KD.army: 3, JD_2.army: 1}
---
name: Spades reroll their 1s once, on either side
covers: [CC-29]
given:
  phase: battle
  map 1: {camp: [KS, QS_2]}
  KS.army: 4
  QS_2.army: 3
dice: [1, 1, 2, 3,   1, 5,      1, 2, 2,   4]
steps:
  - play: [battle 1, aim QS, aim KS]
  - expect: {KS.army: 3, QS_2.army: 1}
---
name: After three in a row your generals reroll 1s, your spades twice, and the enemy not at all
covers: [CC-18, CC-29]
given:
  phase: battle
  map 1: {camp: [KD, KS, JD_2]}
  KD.army: 1
  KS.army: 1
  JD_2.army: 3
dice: [1, 3,   1, 1, 3,   1, 1, 1]
steps:
  - do: drilled = true
  - play: [battle 1, aim JD, aim JD, aim KD]
  - expect: JD_2.army == 1
---
name: A shaken enemy rerolls 6s once, after its 1s, and what comes up stands
covers: [CC-22, CC-29]
given:
  phase: battle
  map 1: {camp: [KD, QS_2]}
  KD.army: 3
  QS_2.army: 3
dice: [6, 2, 2,      1, 6, 6,   6,   1, 6, 2]
steps:
  - do: enemy_shaken = true
  - play: [battle 1, aim QS, aim KD]
  - expect: {KD.army: 2, QS_2.army: 2}
---
name: Each 6 of a general of hearts cancels a hit on that general, and still hits
covers: [CC-30]
given:
  phase: battle
  map 1: {camp: [JD, QH, KD_2, KS_2]}
  JD.army: 2
  QH.army: 4
  KD_2.army: 3
  KS_2.army: 2
dice: [2, 2,   6, 6, 5, 2,   3, 3, 3,   3, 6]
steps:
  - play: [battle 1, aim KS, aim KD, aim QH, aim JD]
  - expect: {QH.army: 3, JD.army: 0, KD_2.army: 0, KS_2.army: 2}
---
name: Spare 6s add no dice and are not saved up
covers: [CC-30]
given:
  phase: battle
  map 1: {camp: [QH, KD_2]}
  QH.army: 2
  KD_2.army: 3
dice: [6, 6,   3, 2, 2]
steps:
  - play: [battle 1, aim KD, aim QH]
  - expect: {QH.army: 2, QH.wounds: 0}
---
name: A 6 that is rerolled away cancels nothing
covers: [CC-22, CC-30]
given:
  phase: battle
  map 1: {camp: [KD, QH_2]}
  KD.army: 2
  QH_2.army: 2
dice: [3, 3,   6, 6,   6, 2]
steps:
  - do: enemy_shaken = true
  - play: [battle 1, aim QH, aim KD]
  - expect: {KD.army: 1, QH_2.army: 1}
---
name: Clubs strike first, even in defence, and hearts cancel none of their hits
covers: [CC-30, CC-31]
given:
  phase: battle
  map 1: {camp: [QH, KC_2]}
  QH.army: 3
  KC_2.army: 2
dice: [3, 3,   6]
steps:
  - play: [battle 1, aim KC, aim QH]
  - expect: {QH.army: 1, KC_2.army: 1}
---
name: Clubs of both sides roll together, and only once
covers: [CC-31]
given:
  phase: battle
  map 1: {camp: [KC, QC_2]}
  KC.army: 3
  QC_2.army: 2
dice: [3, 3, 3,   4, 4]
steps:
  - play: [battle 1, aim QC, aim KC]
  - expect: {KC.army: 1, seat 2: {graveyard: [QC]}}
---
name: A general killed by clubs doesn't roll, and one whose target has died rolls for nothing but its 6s
covers: [CC-30, CC-31]
given:
  phase: battle
  map 1: {camp: [KC, JD, QH, JD_2, KS_2]}
  KC.army: 2
  QH.army: 2
  JD_2.army: 1
  KS_2.army: 2
dice: [3, 3,   6, 4,   3, 3]
steps:
  - play: [battle 1, aim JD, aim KS, aim JD]
  - play: [aim KC, aim QH]
  - expect: {seat 2: {graveyard: [JD]}, KS_2.army: 2, QH.army: 1, KC.army: 2, JD_2.wounds: 0}
---
name: As many hits as dice leave a general alive with none, and one more kills it
covers: [CC-32]
given:
  phase: battle
  map 1: {camp: [KD, QD_2]}
  KD.army: 2
  QD_2.army: 2
dice: [3, 3,   4, 2,      3]
steps:
  - play: [battle 1, aim QD, aim KD]
  - expect: {map 1: {camp: [KD, QD_2]}, KD.army: 1, QD_2.army: 0}
  - play: [done, done, battle 1, aim KD, aim QD]
  - expect: {map 1: {camp: [KD]}, seat 2: {graveyard: [QD]}}
---
name: A dead general leaves the game, and its augments go back to those who brought them
covers: [CC-32, CC-33]
given:
  phase: battle
  map 1: {camp: [KD, QS_2]}
  KD.army: 2
  QS_2: {army: 1, augments: [AS_2, joker_1]}
dice: [3, 3,   4]
steps:
  - play: [battle 1, aim QS, aim KD]
  - said: Seat 2's QS falls.
  - expect:
      map 1: {camp: [KD]}
      seat 1: {discards: [joker], graveyard: []}
      seat 2: {discards: [AS], graveyard: [QS]}
      KD.army: 1
      QS_2.army: 0
