name: After sending two, the one stone can't be taken back
steps:
  - play: [place b1, place a2, place c2, place b2, place d1, pass, place a1, place c1]
  - refused: place b1
    because: no_repeat
  - play: [place e5, place e6, place b1]
  - expect: c1.stone == none
