name: The higher opening die starts with both numbers, and a tie is rolled again
dice: [4, 4, 2, 5]
steps:
  - asked: 2
  - expect: ["dice == [2, 5]", pip_count(me) == 167]
  - refused: move 1 6
    because: open
---
name: A double is played four times
dice: [3, 1, 6, 6, 2, 1]
steps:
  - play: [move 8 5, move 6 5]
  - play: [move 1 7, move 1 7, move 12 18, move 12 18]
  - asked: 1
---
name: A lone checker is hit, and goes to the bar
dice: [2, 1, 4, 3]
steps:
  - play: [move 6 4, move 6 5]
  - play: move 1 5
  - expect: count(seat(1).bar) == 1
  - expect: point(5).stack.owner == [seat(2)]
---
name: A checker on the bar enters first, and only on an open point
given:
  phase: racing
  opening_dice: [6, 2]
  seat 1: {bar: [checker_1]}
  point 13: {stack: [checker_2]}
  point 19: {stack: [checker_16, checker_17]}
steps:
  - moves: [enter 23]
  - refused: move 13 7
    because: none_on_the_bar
  - play: [enter 23]
  - expect: [empty(me.bar), "dice == [6]"]
---
name: Both numbers must be played if they can be
given:
  phase: racing
  opening_dice: [6, 1]
  point 24: {stack: [checker_1]}
  point 4: {stack: [checker_2]}
  point 18: {stack: [checker_16, checker_17]}
steps:
  - moves: [move 24 23]
  - refused: move 4 3
    because: whole_roll
---
name: If only one number can be played, it must be the larger
given:
  phase: racing
  opening_dice: [6, 1]
  point 24: {stack: [checker_1]}
  point 17: {stack: [checker_16, checker_17]}
dice: [2, 1]
steps:
  - moves: [move 24 18]
  - play: move 24 18
  - said: Seat 1 can't play 1.
---
name: A larger number bears off only from the farthest point
given:
  phase: racing
  opening_dice: [6, 5]
  point 4: {stack: [checker_1]}
  point 2: {stack: [checker_2]}
  point 20: {stack: [checker_16]}
steps:
  - moves: [bear_off 4]
  - play: [bear_off 4, bear_off 2]
  - result: {ending: all_off, winners: [1], scores: [1, 0]}
---
name: A loser with nothing off and a checker in the winner's home is backgammoned
given:
  phase: racing
  opening_dice: [6, 5]
  point 1: {stack: [checker_1]}
  do: move seat(2).borne_off to point(6).stack
steps:
  - play: bear_off 1
  - result: {winners: [1], scores: [3, 0]}
