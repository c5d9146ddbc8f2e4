name: Passing left, seat 1's cards go to seat 2, unseen by the others
options: {passing: left}
given:
  phase: exchange
  seat 1: {hand: [2C, 3C, 4C]}
  seat 2: {hand: [2D, 3D, 4D]}
  seat 3: {hand: [2H, 3H, 4H]}
  seat 4: {hand: [2S, 3S, 4S]}
steps:
  - play: [pass 2C 3C 4C, pass 2D 3D 4D, pass 2H 3H 4H]
  - hidden: {piece: 2C, from: 2}
  - play: pass 2S 3S 4S
  - expect:
      seat 2: {hand: [2C, 3C, 4C]}
  - known: {piece: 3C, to: 1}
  - hidden: {piece: 3C, from: 3}
  - asked: 2
---
name: Passing right, seat 1's cards go to seat 4, unseen by the others
options: {passing: right}
given:
  phase: exchange
  seat 1: {hand: [2C, 3C, 4C]}
  seat 2: {hand: [2D, 3D, 4D]}
  seat 3: {hand: [2H, 3H, 4H]}
  seat 4: {hand: [2S, 3S, 4S]}
steps:
  - play: [pass 2C 3C 4C, pass 2D 3D 4D, pass 2H 3H 4H]
  - hidden: {piece: 2C, from: 4}
  - play: pass 2S 3S 4S
  - expect:
      seat 4: {hand: [2C, 3C, 4C]}
  - known: {piece: 3C, to: 1}
  - hidden: {piece: 3C, from: 3}
  - asked: 4
---
name: Passing across, seat 1's cards go to seat 3, unseen by the others
options: {passing: across}
given:
  phase: exchange
  seat 1: {hand: [2C, 3C, 4C]}
  seat 2: {hand: [2D, 3D, 4D]}
  seat 3: {hand: [2H, 3H, 4H]}
  seat 4: {hand: [2S, 3S, 4S]}
steps:
  - play: [pass 2C 3C 4C, pass 2D 3D 4D, pass 2H 3H 4H]
  - hidden: {piece: 2C, from: 3}
  - play: pass 2S 3S 4S
  - expect:
      seat 3: {hand: [2C, 3C, 4C]}
  - known: {piece: 3C, to: 1}
  - hidden: {piece: 3C, from: 2}
  - asked: 3
