name: A play must follow suit, be higher, and go on the due pile
covers: [NP-5, NP-6, NP-7]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [4H, 6H, 7D, 8S]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [play 6H 1, draw]
  - refused: play 4H 1
    because: covers_top
  - refused: play 8S 2
    because: due_pile
  - hidden: {piece: 6H, from: 2}
  - play: play 6H 1
  - known: {piece: 6H, to: 2}
  - expect:
      circle 1: {pile: [5H, 6H]}
      seat 1: {hand: [8S, 4H, 7D]}
      due: 2
  - asked: 2
---
name: The first play may go on any pile, and after the last pile the first is due
covers: [NP-7]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  seat 1: {hand: [6H, 7D, 8S]}
  seat 2: {hand: [7H, 6S]}
steps:
  - moves: [play 6H 1, play 8S 2, play 7D 5, draw]
  - play: play 7D 5
  - moves: [play 7H 1, draw]
---
name: After a draw any card goes on any pile of the other colour, and the next pile is due
covers: [NP-5, NP-7, NP-8]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  draw_pile: [4S]
  seat 1: {hand: [6H]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: draw
  - hidden: {piece: 4S, from: 2}
  - moves: [place 6H 2, place 6H 4, place 4S 1, place 4S 3, place 4S 5]
  - refused: place 6H 1
    because: other_colour
  - play: place 4S 3
  - expect: {circle 3: {pile: [9D, 4S]}, seat 1: {hand: [6H]}, due: 4}
  - asked: 2
---
name: If all five top cards have one colour, a card goes anywhere after a draw, but not in a play
covers: [NP-9]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [6H]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9H]}
  circle 5: {pile: [2D]}
  due: 1
  draw_pile: [3H]
  seat 1: {hand: [2H]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [draw]
  - play: draw
  - expect: count(me.hand) == 2
  - play: place 2H 4
---
name: Four top cards of one colour are not enough
covers: [NP-9]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [6H]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9H]}
  circle 5: {pile: [2S]}
  due: 1
  draw_pile: [3H]
  seat 1: {hand: [2H]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: draw
  - moves: [place 2H 5, place 3H 5]
