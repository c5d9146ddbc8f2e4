name: A jack is played as an 11
covers: [NP-10]
given:
  phase: petition
  active: 1
  circle 1: {pile: [10H]}
  circle 2: {pile: [QS]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  seat 1: {hand: [JH, JS]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [play JH 1, draw]
---
name: A jack on a pile is covered by the ace of its suit, and by no other suit
covers: [NP-10]
given:
  phase: petition
  active: 1
  circle 1: {pile: [JH]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [AH, 10D]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [play AH 1, draw]
---
name: A queen that is played skips a pile
covers: [NP-11]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 5
  seat 1: {hand: [QD, 2S]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: play QD 5
  - expect: {due: 2}
  - said: pile 2 is due
---
name: A queen that is put down after a draw skips a pile too
covers: [NP-11, NP-14]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 5
  draw_pile: [4S]
  seat 1: {hand: [QD]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: [draw, place QD 2]
  - expect: {due: 4}
---
name: A king takes any card in a play, but no joker
covers: [NP-12, NP-13]
given:
  phase: petition
  active: 1
  circle 1: {pile: [KH]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [2S, AH, joker]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [play 2S 1, play AH 1, draw]
  - refused: play joker 1
    because: no_joker
---
name: A king takes its own colour after a draw
covers: [NP-12]
given:
  phase: petition
  active: 1
  circle 1: {pile: [KH]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 2
  draw_pile: [3H]
  seat 1: {hand: [2H]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: draw
  - moves: [place 2H 1, place 2H 2, place 2H 4, place 3H 1, place 3H 2, place 3H 4]
---
name: After a draw a joker goes on any pile, and is covered from the draw pile
covers: [NP-1, NP-13]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  draw_pile: [7C, joker]
  seat 1: {hand: [joker]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [draw]
  - play: draw
  - moves: [place joker 1, place joker 2, place joker 3, place joker 4, place joker 5]
  - play: place joker 3
  - expect: {circle 3: {pile: [9D, joker, 7C]}, seat 1: {hand: [joker]}, due: 4}
  - asked: 2
---
name: A queen that covers both jokers skips one pile
covers: [NP-13, NP-14]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  draw_pile: [QC, joker, 4S]
  seat 1: {hand: [joker]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: [draw, place joker 3]
  - expect: {circle 3: {pile: [9D, joker, joker, QC]}, due: 5}
