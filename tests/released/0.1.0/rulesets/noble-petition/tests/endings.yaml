name: An empty hand wins at once
covers: [NP-15]
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [6H]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: play 6H 1
  - result: {ending: empty_hand, winners: [1]}
---
name: Taking the last card of the draw pile doesn't end the game, but needing another does
covers: [NP-16]
given:
  phase: petition
  active: 1
  rest: {draw_pile: circle(5).pile}
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  draw_pile: [4S]
  seat 1: {hand: [6H, 7H, 8H]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: [draw, place 4S 1]
  - asked: 2
  - play: draw
  - result: {ending: pile_empty, winners: [2], scores: [3, 2]}
---
name: A player who could play may draw from an empty pile, and equal hands draw
covers: [NP-16, NP-17]
given:
  phase: petition
  active: 1
  rest: {draw_pile: circle(5).pile}
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [6H, 7S]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [play 6H 1, draw]
  - play: draw
  - result: {ending: pile_empty, outcome: draw}
---
name: A joker that can't be covered ends the game
covers: [NP-13, NP-16]
given:
  phase: petition
  active: 1
  rest: {draw_pile: circle(5).pile}
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  draw_pile: [4S]
  seat 1: {hand: [joker]}
  seat 2: {hand: [2C, 3C]}
steps:
  - play: [draw, place joker 1]
  - result: {ending: pile_empty, winners: [1], scores: [1, 2]}
---
name: Without draw_to_end, an empty pile is drawn from only when there is no play
covers: [NP-17]
options: {draw_to_end: false}
given:
  phase: petition
  active: 1
  rest: {draw_pile: circle(5).pile}
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [6H, 7D]}
  seat 2: {hand: [2C, 3C]}
steps:
  - refused: draw
    because: may_end
  - play: play 6H 1
  - moves: [draw]
  - play: draw
  - result: {ending: pile_empty, winners: [1]}
---
name: Without draw_to_end, you may still draw rather than play while there are cards
covers: [NP-5, NP-17]
options: {draw_to_end: false}
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [6H]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [play 6H 1, draw]
---
name: Without draw_to_end, you can't choose to rebuild the circle either
covers: [NP-17, NP-18]
options: {draw_to_end: false, play_it_out: true}
given:
  phase: petition
  active: 1
  rest: {draw_pile: circle(5).pile}
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [6H]}
  seat 2: {hand: [2C, 3C]}
steps:
  - moves: [play 6H 1]
---
name: When you play it out, the circle is dealt again and the draw goes on
covers: [NP-18]
options: {play_it_out: true}
given:
  phase: petition
  active: 1
  rest: {draw_pile: circle(5).pile}
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [6H]}
  seat 2: {hand: [2C, 3C]}
shuffles:
  - [9D,   4S,   8S, 8C, 8D, 8H, joker, QH]
steps:
  - play: draw
  - expect:
      circle 1: {pile: [QH]}
      circle 2: {pile: [joker, 8H]}
      circle 5: {pile: [8S]}
      seat 1: {hand: [6H, 4S]}
  - expect: count(draw_pile) == 44
  - hidden: {piece: 9D, from: 1}
  - offered: [place]
---
name: A joker that waits for its cover is shuffled in, and the pile after its own is due
covers: [NP-18]
options: {play_it_out: true}
given:
  phase: petition
  active: 1
  rest: {draw_pile: circle(5).pile}
  circle 1: {pile: [5H]}
  circle 2: {pile: [5S]}
  circle 3: {pile: [9D]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  draw_pile: [4S]
  seat 1: {hand: [joker]}
  seat 2: {hand: [2C, 3C]}
shuffles:
  - [joker, 8S, 8C, QD, 8H, 7H]
steps:
  - play: [draw, place joker 3]
  - expect: {circle 3: {pile: [QD]}, due: 4}
  - expect: count(draw_pile) == 46 and draw_pile.top.rank == joker
  - asked: 2
