name: Discs fall to the bottom, and pile up
steps:
  - asked: 1
  - moves: [drop a1, drop b1, drop c1, drop d1, drop e1, drop f1, drop g1]
  - play: drop d1
  - expect: [d1.disc == seat(1), "next(d1, north) == d2"]
  - asked: 2
  - moves: [drop a1, drop b1, drop c1, drop d2, drop e1, drop f1, drop g1]
  - refused: drop d3
---
name: A full column takes no more
steps:
  - play: [drop a1, drop a2, drop a3, drop a4, drop a5, drop a6]
  - moves: [drop b1, drop c1, drop d1, drop e1, drop f1, drop g1]
---
name: Four in a column win
steps:
  - play: [drop a1, drop b1, drop a2, drop b2, drop a3, drop b3, drop a4]
  - result: {ending: line_made, winners: [1]}
---
name: Four in a row win, for seat 2 as well
steps:
  - play: [drop a1, drop b1, drop a2, drop c1, drop a3, drop d1, drop g1, drop e1]
  - result: {ending: line_made, winners: [2]}
---
name: Four on a diagonal win
steps:
  - play: [drop a1, drop b1, drop b2, drop c1, drop c2, drop d1, drop c3, drop d2, drop d3, drop g1, drop d4]
  - result: {ending: line_made, winners: [1]}
---
name: A full frame with no line is a draw
options: {columns: 2, rows: 2}
steps:
  - play: [drop a1, drop a2, drop b1, drop b2]
  - result: {ending: frame_full, outcome: draw}
