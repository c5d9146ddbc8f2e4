name: A two makes the next player draw two and then play
players: 3
given:
  phase: playing
  discards: [5H]
  suit_to_match: hearts
  stock: [KC, KD]
  seat 1: {hand: [2H, 9D]}
  seat 2: {hand: [3H]}
  seat 3: {hand: [4H]}
steps:
  - play: play 2H
  - expect:
      seat 2: {hand: [3H, KC, KD]}
  - asked: 2
  - play: play 3H
  - expect: count(seat(3).hand) == 1
