name: The count goes by the strings as they are
given:
  phase: flying
  red.string: [red_1]
  seat 1: {hand: [gold_5]}
  seat 2: {hand: [red_2, red_1, blue_1]}
steps:
  - play: count_ready seat2
  - said: exactly 2 of the kites in Seat 2's hand are
    to: 2
  - expect: calls == most_calls - 1
