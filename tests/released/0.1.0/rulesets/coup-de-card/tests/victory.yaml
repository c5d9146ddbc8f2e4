name: Holding every region wins, but only when the turn ends
covers: [CC-34, CC-35]
options: {regions: 3}
given:
  phase: play
  seat 1: {hand: [KS]}
  map 1: {camp: [JS]}
  map 2: {camp: [QS, QH]}
steps:
  - play: [appoint KS 3, done]
  - expect: {phase: battle}
  - play: done
  - result: {ending: whole_board, winners: [1]}
---
name: Nobody controls a region that is shared or empty
covers: [CC-34]
options: {regions: 3}
given:
  phase: battle
  map 1: {camp: [JS]}
  map 2: {camp: [QS]}
  map 3: {camp: [KS, JH_2]}
steps:
  - play: done
  - asked: 2
  - do:
      - move JH_2 to map(1).camp
      - move KS to seat(1).graveyard
  - expect: not controls(seat(1), map(3)) and not controls(seat(2), map(3))
---
name: You can win on the enemy's turn
covers: [CC-35]
options: {regions: 3}
given:
  phase: battle
  map 1: {camp: [JS_2]}
  map 2: {camp: [QS_2]}
  map 3: {camp: [KD_2, JH]}
  KD_2.army: 1
dice: [3]
steps:
  - play: [battle 3, aim KD, aim JH]
  - result: {ending: whole_board, winners: [2]}
---
name: The death of the twelfth general wins, and is checked before the map
covers: [CC-36]
options: {regions: 3}
given:
  phase: battle
  seat 2: {graveyard: [JC, QC, KC, JD, QD, KD, JH, QH, KH, JS, QS]}
  map 1: {camp: [KD_1, KS_2]}
  map 2: {camp: [QD_1]}
  map 3: {camp: [JD_1]}
  KD_1.army: 1
dice: [3]
steps:
  - play: [battle 1, aim KS, aim KD]
  - result: {ending: no_generals, winners: [1]}
---
name: A last general in the hand or in the deck keeps a side in the game
covers: [CC-36]
given:
  phase: battle
  seat 1: {graveyard: [JC, QC, KC, JD, QD, KD, JH, QH, KH, JS, QS], hand: [KS]}
  seat 2: {graveyard: [JC, QC, KC, JD, QD, KD, JH, QH, KH, JS, QS]}
steps:
  - play: done
  - asked: 2
---
name: If held generals don't count, a side loses when its last is in the hand
covers: [CC-36]
options: {count_held_generals: false}
given:
  phase: draw
  seat 1: {graveyard: [JC, QC, KC, JD, QD, KD, JH, QH, KH, JS, QS], deck: [KS]}
steps:
  - play: done
  - expect: {phase: battle}
  - play: done
  - result: {ending: no_generals, winners: [2]}
---
name: If held generals don't count, one on the map still does
covers: [CC-36]
options: {count_held_generals: false}
given:
  phase: draw
  seat 1: {graveyard: [JC, QC, KC, JD, QD, KD, JH, QH, KH, JS, QS], deck: [KS]}
steps:
  - play: [appoint KS 1, done, done]
  - asked: 2
---
name: If both sides are out of generals together, it is a draw
covers: [CC-36]
options: {count_held_generals: false}
given:
  phase: battle
  seat 1: {graveyard: [JC, QC, KC, JD, QD, KD, JH, QH, KH, JS, QS], hand: [KS]}
  seat 2: {graveyard: [JC, QC, KC, JD, QD, KD, JH, QH, KH, JS, QS], hand: [KS]}
steps:
  - play: done
  - result: {ending: no_generals, outcome: draw}
