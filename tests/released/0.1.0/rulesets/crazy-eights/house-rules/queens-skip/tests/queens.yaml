name: A queen skips the next player, once
players: 3
given:
  phase: playing
  discards: [5H]
  suit_to_match: hearts
  seat 1: {hand: [QH, 9D]}
  seat 2: {hand: [3H]}
  seat 3: {hand: [4H, 9S]}
steps:
  - play: play QH
  - asked: 3
  - play: play 4H
  - asked: 1
