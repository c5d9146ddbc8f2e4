name: Two players get seven cards each, and one card is turned up
shuffles: [[AC]]
steps:
  - expect: AC in seat(1).hand
  - expect: [count(seat(1).hand) == 7, count(seat(2).hand) == 7, count(discards) == 1]
  - expect: suit_to_match == discards.top.suit
  - asked: 1
---
name: More players get five cards each
players: 6
steps:
  - expect: all(count(p.hand) == 5 for p in players)
---
name: A card must match the suit or the rank, or be an eight
given:
  phase: playing
  discards: [5H]
  suit_to_match: hearts
  seat 1: {hand: [KH, 5C, 8S, 9D]}
  seat 2: {hand: [2H, 3C]}
steps:
  - moves: [play KH, play 5C, play 8S]
  - refused: draw
    because: no_play
  - play: play 5C
  - moves: [play 3C]
---
name: An eight names the suit to match
given:
  phase: playing
  discards: [5H]
  suit_to_match: hearts
  seat 1: {hand: [8S, 9D]}
  seat 2: {hand: [2H, 3S, 4D]}
steps:
  - play: play 8S
  - moves: [name clubs, name diamonds, name hearts, name spades]
  - play: name diamonds
  - moves: [play 4D]
---
name: A player who can't play draws one card, and the turn ends
given:
  phase: playing
  stock: [KH]
  discards: [5H]
  suit_to_match: hearts
  seat 1: {hand: [9D]}
  seat 2: {hand: [2H]}
steps:
  - moves: [draw]
  - play: draw
  - expect:
      seat 1: {hand: [9D, KH]}
  - hidden: {piece: KH, from: 2}
  - asked: 2
---
name: An empty stock is made again from all the discards but the top one, and with none of those you pass
players: 3
given:
  phase: playing
  discards: [KC, 5H]
  suit_to_match: hearts
  seat 1: {hand: [9D]}
  seat 2: {hand: [9S]}
  do: move stock to seat(3).hand
steps:
  - play: draw
  - expect:
      discards: [5H]
      seat 1: {hand: [9D, KC]}
  - moves: [pass]
  - play: pass
  - asked: 3
  - offered: [play]
---
name: The discards are shuffled as they become the stock
given:
  phase: playing
  discards: [2C, 3C, 4C, 5H]
  suit_to_match: hearts
  seat 1: {hand: [9D]}
  do: move stock to seat(2).hand
shuffles: [[4C, 2C, 3C]]
steps:
  - play: draw
  - expect:
      stock: [4C, 2C]
---
name: The first empty hand wins, and a last eight names no suit
given:
  phase: playing
  discards: [5H]
  suit_to_match: hearts
  seat 1: {hand: [8S]}
  seat 2: {hand: [2H]}
steps:
  - play: play 8S
  - result: {ending: empty_hand, winners: [1]}
