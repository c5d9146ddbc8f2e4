name: An ace turns the order round until the next ace
players: 3
given:
  phase: playing
  discards: [5H]
  suit_to_match: hearts
  seat 1: {hand: [AH, 9D]}
  seat 2: {hand: [AS, 9C]}
  seat 3: {hand: [4H, 9S]}
steps:
  - play: play AH
  - asked: 3
  - play: play 4H
  - asked: 2
  - do: suit_to_match = spades
  - play: play AS
  - asked: 3
