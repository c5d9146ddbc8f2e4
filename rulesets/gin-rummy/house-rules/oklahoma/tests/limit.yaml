name: The upcard sets the limit
shuffles: [[4D, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, 2H, 3H, 4H, 7S, 8S, 9S, JD, JH, JS, 5S]]
steps:
  - expect: [most_deadwood == 4, deadwood(me) == 5]
  - play: take
  - refused: knock JD
  - play: knock 5S
