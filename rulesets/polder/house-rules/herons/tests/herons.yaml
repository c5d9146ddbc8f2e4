name: A block of four scores once
given:
  phase: reclaiming
  centre.ground: [windmill]
  n1.ground: [windmill]
  e1.ground: [watermill]
  barge: [pond, copse]
steps:
  - play: [lay pond n1e1 south, pass, lay copse w1 north, pass]
  - expect: [seat(1).score == 1, seat(2).score == 0]
