name: Each player antes and gets one hidden card
shuffles: [[Q, K]]
steps:
  - expect:
      seat 1: {hand: [K], stake: 1}
      seat 2: {hand: [Q], stake: 1}
      middle: []
  - expect: count(deck) == 4
  - hidden: {piece: seat(1).hand.top, from: 2}
  - asked: 1
---
name: Folding is allowed only against a raise, and loses the stake so far
steps:
  - moves: [call, raise]
  - refused: fold
    because: against_a_raise
  - play: [raise, raise, fold]
  - result: {ending: folded, winners: [2], scores: [-3, 3]}
---
name: A round has at most two raises, of 2 in the first round and 4 in the second
steps:
  - play: [call, raise, raise]
  - moves: [fold, call]
  - play: call
  - expect: [count(middle) == 1, seat(1).stake == 5, seat(2).stake == 5]
  - asked: 1
  - play: [raise, raise]
  - refused: raise
    because: under_the_limit
  - expect: [seat(1).stake == 9, seat(2).stake == 13]
---
name: Two checks end a round, and the higher card wins
shuffles: [[J, Q, K]]
steps:
  - play: [call, call]
  - expect: {middle: [J]}
  - play: [call, call]
  - result: {ending: showdown, winners: [1], scores: [1, -1]}
  - known: {piece: seat(1).hand.top, to: 2}
---
name: Seat 1's call of a raise ends the round
steps:
  - play: [call, raise, call]
  - expect: count(middle) == 1
---
name: A pair with the public card beats a higher card
shuffles: [[J, J, K]]
steps:
  - play: [raise, call, raise, call]
  - result: {ending: showdown, winners: [2], scores: [-7, 7]}
---
name: Equal cards split the pot
shuffles: [[K, Q, Q]]
steps:
  - play: [raise, call, call, call]
  - result: {ending: showdown, outcome: draw, scores: [0, 0]}
