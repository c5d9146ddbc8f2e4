name: Seat 1 starts, turns alternate, and a square is marked only once
steps:
  - asked: 1
  - moves: [mark a1, mark b1, mark c1, mark a2, mark b2, mark c2, mark a3, mark b3, mark c3]
  - play: mark b2
  - expect: b2.marked_by == seat(1)
  - asked: 2
  - refused: mark b2
---
name: A row wins
steps:
  - play: [mark a1, mark a2, mark b1, mark b2, mark c1]
  - result: {ending: three_in_a_line, winners: [1]}
---
name: A column wins, for seat 2 as well
steps:
  - play: [mark a1, mark b1, mark a2, mark b2, mark c3, mark b3]
  - result: {ending: three_in_a_line, winners: [2]}
---
name: A diagonal made with the last square is a win, not a draw
steps:
  - play: [mark c1, mark a1, mark b1, mark c2, mark a2, mark b3, mark b2, mark c3, mark a3]
  - result: {ending: three_in_a_line, winners: [1]}
---
name: A full board with no line is a draw
steps:
  - play: [mark a1, mark b2, mark c3, mark b1, mark b3, mark a3, mark c1, mark c2, mark a2]
  - result: {ending: board_full, outcome: draw}
