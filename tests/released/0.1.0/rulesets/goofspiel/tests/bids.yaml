name: A bid stays secret until both are made
options: {cards: 3}
steps:
  - moves: [bid 1, bid 2, bid 3]
  - hidden: {piece: deck.top, from: 1}
  - play: bid 3
  - asked: 2
  - not_said: bid 3
    to: 2
  - expect: count(seat(1).hand) == 3
  - play: bid 1
  - said: bid 3
    to: 2
---
name: The higher bid takes the prize's value, and both cards are spent
options: {cards: 3}
shuffles: [[1, 3, 2]]
steps:
  - play: [bid 1, bid 3]
  - expect:
      seat 1: {points: 0}
      seat 2: {points: 2}
  - moves: [bid 2, bid 3]
---
name: A tie discards the prize, the last bid is asked for too, and the higher total wins
options: {cards: 3}
shuffles: [[1, 2, 3]]
steps:
  - play: [bid 3, bid 3, bid 2, bid 1]
  - moves: [bid 1]
  - play: [bid 1, bid 2]
  - result: {ending: all_bid, winners: [1], scores: [2, 1]}
---
name: Equal totals are a draw
options: {cards: 1}
steps:
  - play: [bid 1, bid 1]
  - result: {outcome: draw, scores: [0, 0]}
