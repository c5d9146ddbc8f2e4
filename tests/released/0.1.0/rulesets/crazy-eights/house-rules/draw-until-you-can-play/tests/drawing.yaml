name: You draw until a card matches, and then play it
players: 3
given:
  phase: playing
  discards: [5H]
  suit_to_match: hearts
  stock: [KH, KC]
  seat 1: {hand: [9D]}
  seat 2: {hand: [3H]}
  seat 3: {hand: [4H]}
steps:
  - play: draw
  - asked: 1
  - moves: [draw]
  - play: draw
  - moves: [play KH]
  - play: play KH
  - asked: 2
