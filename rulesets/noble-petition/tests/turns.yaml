name: A play must follow suit, be higher, and go on the due pile
covers: [NP-6]
given:
  phase: petition
  active: 1
  circle(1).pile: [5H]
  circle(2).pile: [5S]
  circle(3).pile: [9D]
  circle(4).pile: [9C]
  circle(5).pile: [2D]
  due: 1
  seat 1: {hand: [4H, 6H, 7D, 8S]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [play 6H 1, draw]
  - refused: play 4H 1
    because: covers_top
  - refused: play 8S 2
  - hidden: {piece: 6H, from: 2}
  - play: play 6H 1
  - known: {piece: 6H, to: 2}
  - expect:
      circle 1: {pile: [5H, 6H]}
      seat 1: {hand: [8S, 4H, 7D]}
      due: 2
  - asked: 2
