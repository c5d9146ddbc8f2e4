name: Seat 2 starts with two more cards, and seat 1 still goes first
steps:
  - expect:
      - count(seat(2).hand) == 10 and count(seat(2).deck) == 44
      - active == seat(1) and count(seat(1).hand) == 8
---
name: The reserves come on top of any size of hand
options: {hand_size: 3, reserves: 4}
steps:
  - expect: count(seat(1).hand) == 3 and count(seat(2).hand) == 7
