name: A card of the same rank follows on the next pile, once
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [9D]}
  circle 3: {pile: [9S]}
  circle 4: {pile: [9C]}
  circle 5: {pile: [2D]}
  due: 1
  seat 1: {hand: [6H, 6S, 6C, 7D]}
  seat 2: {hand: [2C]}
steps:
  - play: play 6H 1
  - moves: [second 6S, second 6C, rest]
  - refused: second 7D
    because: same_rank
  - play: second 6S
  - expect: {circle 2: {pile: [9D, 6S]}, due: 3}
  - asked: 2
---
name: Two queens each skip a pile, and a second can win the game
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 3: {pile: [9S]}
  due: 1
  seat 1: {hand: [QH, QD]}
  seat 2: {hand: [2C]}
steps:
  - play: [play QH 1, second QD]
  - expect: {circle 3: {pile: [9S, QD]}, due: 5}
  - result: {ending: empty_hand, winners: [1]}
---
name: You are asked even with no match, so that your hand stays secret
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  circle 2: {pile: [9D]}
  due: 1
  seat 1: {hand: [6H, 7D]}
  seat 2: {hand: [2C]}
steps:
  - play: play 6H 1
  - moves: [rest]
  - play: rest
  - asked: 2
---
name: Playing your last card wins with no more asked
given:
  phase: petition
  active: 1
  circle 1: {pile: [5H]}
  due: 1
  seat 1: {hand: [6H]}
  seat 2: {hand: [2C]}
steps:
  - play: play 6H 1
  - result: {ending: empty_hand, winners: [1]}
