name: Five regions form a ring, and a general goes along one path
covers: [CC-3, CC-6]
given:
  phase: move
  map 1: {camp: [KS]}
  map 3: {camp: [QH_2]}
steps:
  - moves: [march KS 2, march KS 5, done]
  - play: march KS 5
  - expect: {map 1: {camp: []}, map 5: {camp: [KS]}}
---
name: The ring has as many regions as the option says
covers: [CC-3]
options: {regions: 12}
given:
  phase: move
  map 1: {camp: [KS]}
steps:
  - moves: [march KS 2, march KS 12, done]
---
name: Each general marches once a turn, and again in its next turn
covers: [CC-6]
given:
  phase: move
  map 1: {camp: [KS, JH]}
steps:
  - play: march KS 2
  - refused: march KS 3
    because: once_a_turn
  - play: march JH 2
  - moves: [done]
  - play: [done, done, done]
  - play: [done, done, done]
  - play: march KS 3
---
name: Your own general of the same suit blocks a march, and the enemy's doesn't
covers: [CC-5]
given:
  phase: move
  map 1: {camp: [KS]}
  map 2: {camp: [JS]}
  map 5: {camp: [QS_2, QH]}
steps:
  - refused: march KS 2
    because: room
  - play: march KS 5
---
name: Attrition takes the die's percentage of the army, rounded down
covers: [CC-7]
given:
  phase: move
  map 1: {camp: [KS, QH, JD, JC]}
  KS.army: 100
  QH.army: 49
  JD.army: 16
dice: [6, 4, 6, 3]
steps:
  - play: march KS 2
  - said: Attrition of 6% takes 6 from the army of KS, and leaves 94.
  - play: [march QH 2, march JD 2, march JC 2]
  - said: takes 1 from the army of QH
  - not_said: takes 0
  - expect: {KS.army: 94, QH.army: 48, JD.army: 16, JC.army: 0}
---
name: A path with no hardship needs no die
covers: [CC-3]
options: {boards.map.path_fields.hardship.default: 0}
given:
  phase: move
  map 1: {camp: [KS]}
  KS.army: 100
dice: []
steps:
  - play: march KS 2
  - expect: KS.army == 100
