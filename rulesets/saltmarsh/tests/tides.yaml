name: A site is taken for the tide, and what nobody gathers piles up
steps:
  - play: gather reed_bed
  - expect: [seat(1).stock == 4 reed + 2 fish, empty(reed_bed.heap)]
  - refused: gather reed_bed
    because: is_free
  - play: [comb clay clay, comb fish reed, gather beacon]
  - expect: [tide == 2, reed_bed.heap == 3 reed, salt_pan.heap == 4 salt, empty(site.crew)]
  - asked: 2
---
name: A building is paid for, and gives its goods before supper
given:
  phase: working
  drafts: [eel_trap, sea_wall]
  seat 1: {home: [worker], stock: 3 reed}
steps:
  - refused: build sea_wall
    because: You lack 5 clay
  - play: build eel_trap
  - expect: [empty(seat(1).stock), seat(1).hunger == 0, score(seat(1)) == 1]
---
name: A new worker can't work until the next tide, but eats at once
given:
  phase: working
  seat 1: {home: [worker], stock: 2 reed + 2 clay + 1 fish}
steps:
  - play: hire
  - expect: [count(seat(1).home) == 2, seat(1).hunger == 1, score(seat(1)) == -2]
---
name: Orders and salt score, and the last tide ends the game
options: {tides: 1}
given:
  phase: working
  port: [herring]
  seat 1: {home: [worker], stock: 4 fish + 3 salt}
steps:
  - play: ship herring
  - result: {ending: best_score, winners: [1], scores: [8, 0]}
