name: A ready kite joins its string, and its player draws another
given:
  phase: flying
  red.string: [red_1]
  seat 1: {hand: [blue_3, red_2]}
  seat 2: {hand: [gold_1]}
steps:
  - hidden: {piece: blue_3, from: 1}
  - known: {piece: blue_3, to: 2}
  - play: fly hand#2
  - expect: [count(red.string) == 2, count(seat(1).hand) == 2, tangles == 0]
---
name: A kite out of order is a tangle, and the third loses the game
given:
  phase: flying
  tangles: 2
  seat 1: {hand: [blue_3]}
  seat 2: {hand: [gold_1]}
steps:
  - play: fly hand#1
  - result: {ending: tangled, outcome: loss}
---
name: A hint points out every kite that it fits, and costs a call
given:
  phase: flying
  calls: 1
  seat 1: {hand: [gold_1]}
  seat 2: {hand: [blue_3, red_2, blue_5]}
steps:
  - refused: call_colour seat2 green
  - play: call_colour seat2 blue
  - said: only the 1st and 3rd kites in Seat 2's hand are blue
    to: 2
  - hidden: {piece: blue_5, from: 2}
  - refused: call_height seat1 1
    because: has_a_call
---
name: Dropping a kite wins back a call, but only if one has been spent
given:
  phase: flying
  seat 1: {hand: [gold_1]}
  seat 2: {hand: [blue_3]}
steps:
  - refused: drop hand#1
    because: room_for_a_call
  - play: [call_height seat2 3, drop hand#1]
  - expect: [calls == most_calls, count(grass) == 1]
---
name: A kite of height 4 wins back a call
given:
  phase: flying
  calls: 2
  green.string: [green_1, green_2, green_3]
  seat 1: {hand: [green_4]}
  seat 2: {hand: [blue_3]}
steps:
  - play: fly hand#1
  - expect: calls == 3
---
name: Once the basket is empty each player has one more turn, and the goal decides
options: {goal: 2}
given:
  phase: flying
  seat 1: {hand: [red_1, blue_6]}
  seat 2: {hand: [red_2, gold_6]}
  rest: {basket: grass}
steps:
  - play: [fly hand#1, fly hand#1]
  - result: {ending: fine_display, winners: [1, 2]}
---
name: Too few kites at sunset lose the game
given:
  phase: sunset
steps:
  - result: {ending: thin_display, outcome: loss}
---
name: The last kite of the last string wins at once
given:
  phase: flying
  red.string: [red_1, red_2, red_3, red_4, red_5, red_6]
  gold.string: [gold_1, gold_2, gold_3, gold_4, gold_5, gold_6]
  green.string: [green_1, green_2, green_3, green_4, green_5, green_6]
  blue.string: [blue_1, blue_2, blue_3, blue_4, blue_5]
  seat 1: {hand: [blue_6]}
  seat 2: {hand: [red_1]}
steps:
  - play: fly hand#1
  - result: {ending: full_sky, outcome: win}
