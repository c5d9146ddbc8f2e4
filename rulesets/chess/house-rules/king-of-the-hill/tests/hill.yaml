name: A king in the middle wins
steps:
  - play: [move e2 e3, move a7 a6, move e1 e2, move a6 a5, move e2 d3, move a5 a4, move d3 d4]
  - result: {ending: hill_taken, winners: [1]}
---
name: Bare kings play on
given:
  phase: playing
  castling_rooks: []
  e1: {occupant: [king_1]}
  e8: {occupant: [king_2]}
steps:
  - play: [move e1 e2, move e8 e7, move e2 e3, move e7 e6, move e3 e4]
  - result: {ending: hill_taken, winners: [1]}
