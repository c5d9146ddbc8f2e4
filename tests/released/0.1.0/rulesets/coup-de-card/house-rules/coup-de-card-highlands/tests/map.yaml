name: The capital joins all four provinces, and each province its two neighbours
covers: [CC-3]
given:
  phase: move
  capital.camp: [KS]
  north.camp: [KH]
  south.camp: [KD]
steps:
  - moves:
      - march KS north
      - march KS east
      - march KS south
      - march KS west
      - march KH capital
      - march KH east
      - march KH west
      - march KD capital
      - march KD east
      - march KD west
      - done
  - expect: count(map) == 5 and count(east.neighbours) == 3 and count(west.neighbours) == 3
---
name: Mountains double the percentage before it is rounded, in both directions
covers: [CC-3, CC-7]
given:
  phase: move
  north.camp: [KS, KD]
  west.camp: [KH]
  KS.army: 10
  KH.army: 100
  KD.army: 100
dice: [5, 6, 6]
steps:
  - play: [march KS east, march KH north, march KD capital]
  - expect: {KS.army: 9, KH.army: 88, KD.army: 94}
---
name: The road costs nothing, and needs no die
covers: [CC-3, CC-7]
given:
  phase: move
  capital.camp: [KS]
  south.camp: [KH]
  KS.army: 100
  KH.army: 100
dice: []
steps:
  - play: [march KS south, march KH capital]
  - expect: {KS.army: 100, KH.army: 100}
---
name: A joker can send an enemy over the mountains
covers: [CC-14]
given:
  phase: play
  seat 1: {hand: [joker]}
  north.camp: [KS_2]
  KS_2.army: 50
dice: [3]
steps:
  - play: [sabotage joker KS, displace west]
  - expect: KS_2.army == 47
---
name: The whole map is the capital and the four provinces
covers: [CC-35]
given:
  phase: battle
  capital.camp: [KS]
  north.camp: [QS]
  east.camp: [JS]
  south.camp: [KH]
  west.camp: [QH]
steps:
  - play: done
  - result: {ending: whole_board, winners: [1]}
