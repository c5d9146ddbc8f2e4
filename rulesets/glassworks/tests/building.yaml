name: Fetching takes three different materials, and hauling any two
steps:
  - refused: fetch sand sand lime
  - play: [fetch sand lime tin, haul sand sand]
  - expect:
      quay: 1 sand, 4 potash, 3 lime, 3 tin
      seat 2: {stock: 2 sand}
---
name: Savings come off the cost, and a coin stands in for what is lacking
given:
  phase: trading
  bench: {row: [Sieve, Chalk_Pit]}
  quay: 4 sand, 4 potash, 3 lime, 4 tin
  seat 1: {works: [Ash_Pan], stock: 1 lime + 1 coin}
steps:
  - refused: build Chalk_Pit
    because: You lack 2 potash
  - play: build Sieve
  - expect: [empty(seat(1).stock), quay.lime == 4, quay.coin == 0, count(bench.row) == 2]
  - expect: savings(seat(1)) == 1 sand, 1 potash
---
name: A material is sold for a coin
steps:
  - play: [haul tin tin, haul sand lime, sell tin]
  - expect: [seat(1).stock == 1 tin + 1 coin, quay.tin == 3]
---
name: What there is no room for is given back
options: {room: 3}
steps:
  - play: [haul tin tin, haul sand lime, fetch sand potash lime]
  - asked: 1
  - refused: give_back sand sand
  - play: give_back tin tin
  - expect: seat(1).stock == 1 sand, 1 potash, 1 lime
---
name: Only a player who is stuck may wait
given:
  phase: trading
  quay: []
  seat 2: {stock: 4 sand + 4 potash + 4 lime + 4 tin}
steps:
  - moves: [wait]
  - play: wait
  - refused: wait
---
name: A medal is won by savings, and the round is played out
options: {goal: 5}
given:
  phase: trading
  bench: {row: [Mortar]}
  seat 1: {works: [Sand_Barge, Sieve, Lime_Kiln], stock: 2 coin}
steps:
  - play: build Mortar
  - expect: {seat 1: {medals: [Clear_Glass]}}
  - play: haul tin tin
  - result: {ending: most_famous, winners: [1]}
