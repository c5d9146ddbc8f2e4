name: The company blocks a site, takes an order for nothing, and can win
options: {tides: 1}
given:
  phase: working
  errands: [wharf, salt_pan]
  port: [herring, thatch]
  salt_pan: {heap: 2 salt}
  seat 1: {home: [worker, worker]}
  do: draw 3 from company.inland to company.home
steps:
  - play: comb fish fish
  - refused: gather salt_pan
    because: is_free
  - play: comb reed clay
  - expect: score(company) == 9
  - result: {outcome: loss}
---
name: The company starts with three workers, and has no errand to the shore or the inn
steps:
  - expect: [count(company.home) == 3, count(errands) == 7]
