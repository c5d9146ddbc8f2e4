name: The leader pays a sand more, and the others don't
given:
  phase: trading
  bench: {row: [Sieve]}
  quay: 4 sand, 4 potash, 4 lime, 4 tin
  seat 1: {works: [Dune_Lease], stock: 3 coin}
  seat 2: {stock: 3 coin}
steps:
  - refused: build Sieve
    because: You lack 1 sand
  - play: [haul tin tin, build Sieve]
