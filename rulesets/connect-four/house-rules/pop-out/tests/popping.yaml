name: You pop only your own discs, and those above fall
steps:
  - play: [drop a1, drop a2, drop a3, drop b1]
  - refused: pop b1
  - play: pop a1
  - expect: [a1.disc == seat(2), a2.disc == seat(1), a3.disc == none]
---
name: A pop can give the game away
steps:
  - play: [drop a1, drop a2, drop g1, drop b1, drop g2, drop c1, drop f1, drop d1, pop a1]
  - result: {ending: line_given_away, winners: [2]}
