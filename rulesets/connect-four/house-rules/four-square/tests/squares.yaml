name: A square wins
steps:
  - play: [drop a1, drop g1, drop b1, drop g2, drop a2, drop f1, drop b2]
  - result: {ending: square_made, winners: [1]}
