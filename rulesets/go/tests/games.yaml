name: A chain with no liberty is captured
steps:
  - play: [place a1, place a2, place b1, place b2, pass, place c1]
  - said: Seat 2 captures b1, a1
  - expect: [a1.stone == none, b1.stone == none]
---
name: A stone may not take its own last liberty, unless it captures
steps:
  - play: [place a2, place a3, place b1]
  - refused: place a1
    because: no_suicide
  - play: [place b2, pass, place a1]
  - expect: a2.stone == none
---
name: A ko can be retaken only after a move elsewhere
steps:
  - play: [place a2, place a3, place b1, place b2, pass, place a1]
  - refused: place a2
    because: no_retaking
  - play: [place e5, place f5, place a2]
  - expect: a1.stone == none
---
name: Area counts stones and the regions that only one colour touches
options: {komi: 0}
steps:
  - play: [place a2, place e5, place b1, pass, pass]
  - result: {ending: counted, winners: [1], scores: [3, 1]}
---
name: White wins a tie
options: {komi: 0}
steps:
  - play: [place a1, place e5, pass, pass]
  - result: {winners: [2]}
---
name: Sending two and taking one back repeats the position, which is a draw
steps:
  - play: [place b1, place a2, place c2, place b2, place d1, pass]
  - play: [place a1, place c1, place b1]
  - result: {ending: cycle, outcome: draw}
