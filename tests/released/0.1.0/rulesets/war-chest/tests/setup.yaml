name: A hex has six neighbours, and distance ignores what stands between
covers: [WC-1]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight]}
  seat 2: {army: [archer], hand: [royal]}
  f4.stack: [knight]
  f2.stack: [archer]
steps:
  - expect: f4.q == 0 and f4.r == 0 and g3.q == 1 and g3.r == -1
  - expect: sorted(f4.neighbours) == [e4, e5, f3, f5, g3, g4]
  - expect: all(distance(f4, spot) == max([abs(spot.q), abs(spot.r), abs(spot.q + spot.r)]) for spot in board)
  - expect: line(f4, direction(f4, g3)) == [g3, h2, i1] and direction(f4, g2) == none
---
name: The board for two has 37 hexes and 10 locations, and a half turn swaps the sides
covers: [WC-2, WC-4, WC-5, WC-8]
steps:
  - expect: count(board) == 37 and count(board.neighbours) == 2 * 90
  - expect: (board where it.location) == [c6, d4, d7, e2, e5, g3, g6, h1, h4, i2]
  - expect: held_by(A) == [e2, h1] and held_by(B) == [d7, g6]
  - expect: e2.q == -1 and e2.r == -2 and h1.q == 2 and h1.r == -3
  - expect: all(some(board where it.q == -spot.q and it.r == -spot.r and it.location == spot.location) for spot in board)
  - expect: all(some(held_by(B) where it.q == -spot.q and it.r == -spot.r) for spot in held_by(A))
  - expect: markers == 6 and empty(all_units)
---
name: The board for four has 47 hexes and 14 locations
covers: [WC-3, WC-4, WC-5, WC-40]
players: 4
steps:
  - expect: count(board) == 47 and count(board.neighbours) == 2 * 116
  - expect: (board where abs(it.q) > 3) == [a6, a7, b5, b6, b7, j1, j2, j3, k1, k2]
  - expect: (board where it.location) == [a7, b5, c6, d4, d7, e2, e5, g3, g6, h1, h4, i2, j3, k1]
  - expect: held_by(A) == [b5, e2, h1] and held_by(B) == [d7, g6, j3]
  - expect: all(some(board where it.q == -spot.q and it.r == -spot.r and it.location == spot.location) for spot in board)
  - expect: markers == 8
---
name: There are 16 kinds of unit with 74 coins, and a Royal Coin for each player
covers: [WC-6]
players: 4
steps:
  - expect: count(unit_kinds) == 16 and count(every coin where it.kind == royal) == 4
  - expect: count(every coin where it.kind != royal) == 74
  - expect: all(count(every coin where it.kind == kind) in [4, 5] for kind in unit_kinds)
  - expect: count(every coin where it.kind in [archer, cavalry, knight, lancer, pikeman, warrior_priest]) == 6 * 4
---
name: A random deal gives each player four kinds, and a toss gives the initiative
covers: [WC-9]
shuffles: [[archer, knight, scout, ensign, lancer, footman, pikeman, cavalry]]
picks: [seat2]
steps:
  - expect:
      seat 1: {army: [lancer, footman, pikeman, cavalry]}
      seat 2: {army: [archer, knight, scout, ensign]}
  - said: Seat 2, of side B, commands archer, knight, scout, ensign.
    to: 1
  - asked: 2
---
name: A draft of eight goes 1 2 2 1 1 2 2 1, and the second picker gets the initiative
covers: [WC-10]
options: {armies: draft}
shuffles: [[archer, knight, scout, ensign, lancer, footman, pikeman, cavalry]]
picks: [B]
steps:
  - moves: [pick archer, pick knight, pick scout, pick ensign, pick lancer, pick footman, pick pikeman, pick cavalry]
  - play: pick archer
  - refused: pick archer
  - play: [pick knight, pick scout, pick ensign, pick lancer, pick footman, pick pikeman, pick cavalry]
  - expect:
      seat 1: {army: [knight, scout, footman, pikeman]}
      seat 2: {army: [archer, ensign, lancer, cavalry]}
  - asked: 1
---
name: When seat 1 picks first, seat 2 starts
covers: [WC-10]
options: {armies: draft}
shuffles: [[archer, knight, scout, ensign, lancer, footman, pikeman, cavalry]]
picks: [A]
steps:
  - asked: 1
  - play: [pick archer, pick knight, pick scout, pick ensign, pick lancer, pick footman, pick pikeman, pick cavalry]
  - asked: 2
---
name: The first game has fixed armies, and a bag starts with nine coins
covers: [WC-7, WC-11, WC-13, WC-14]
options: {armies: first_game}
picks: [swordsman, swordsman, royal, archer, scout, lancer]
steps:
  - expect:
      seat 1:
        army: [swordsman, pikeman, crossbowman, light_cavalry]
        hand: [swordsman, swordsman, royal]
        bag: [pikeman, pikeman, crossbowman, crossbowman, light_cavalry, light_cavalry]
        discards: []
        box: []
      seat 2:
        army: [archer, cavalry, lancer, scout]
        hand: [archer, scout, lancer]
        bag: [royal, archer, cavalry, cavalry, lancer, scout]
        supply: [archer, archer, cavalry, cavalry, lancer, lancer, scout, scout, scout]
  - expect: count(seat(1).supply) == 11
  - asked: 1
---
name: Gaugamela
covers: [WC-12]
options: {armies: gaugamela}
picks: [seat2]
steps:
  - expect:
      seat 1: {army: [knight, light_cavalry, pikeman, marshall]}
      seat 2: {army: [cavalry, footman, mercenary, royal_guard]}
  - asked: 2
---
name: Bannockburn
covers: [WC-12]
options: {armies: bannockburn}
picks: [seat2]
steps:
  - expect:
      seat 1: {army: [archer, cavalry, lancer, footman]}
      seat 2: {army: [light_cavalry, pikeman, warrior_priest, swordsman]}
  - asked: 2
---
name: Crécy
covers: [WC-12]
options: {armies: crecy}
picks: [seat2]
steps:
  - expect:
      seat 1: {army: [archer, ensign, knight, royal_guard]}
      seat 2: {army: [cavalry, crossbowman, lancer, scout]}
  - asked: 2
