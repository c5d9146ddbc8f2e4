name: Each player is dealt four cards
steps:
  - expect: count(seat(1).hand) == 4 and count(seat(2).hand) == 4
---
name: Equal hands and an empty draw pile are no draw, as the circle is dealt again
given:
  phase: petition
  active: 1
  rest: {draw_pile: circle(5).pile}
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  seat 1: {hand: [2H]}
  seat 2: {hand: [2C]}
steps:
  - expect: empty(draw_pile)
  - play: draw
  - expect: count(seat(1).hand) == 2 and count(draw_pile) > 40
