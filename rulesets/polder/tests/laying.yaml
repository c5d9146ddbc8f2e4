name: The land starts with the sluice, and a tile goes only where its edges match
given:
  phase: reclaiming
  centre.ground: [sluice]
  barge: [copse, reach]
steps:
  - expect: count(land) == 5
  - moves:
      - lay reach n1 north
      - lay reach s1 north
      - lay reach w1 north
      - lay copse e1 west
      - lay copse w1 north
      - lay copse w1 south
      - lay copse w1 west
  - refused: lay copse e1 north
  - play: lay reach n1 north
  - expect: [count(land) == 8, n2 in land]
  - moves: [post canal, pass]
---
name: A finished wood scores 2 for each tile, and its warden goes home
given:
  phase: reclaiming
  centre.ground: [sluice]
  barge: [copse, reach]
steps:
  - play: [lay copse e1 west, post wood]
  - expect: [seat(1).score == 4, count(seat(1).lodge) == wardens_each]
  - said: Seat 1 scores 4 for the wood at e1.
---
name: A canal ends at a lock, and eels add to it
given:
  phase: reclaiming
  centre.ground: [sluice]
  barge: [pond, lock]
steps:
  - play: [lay pond n1 south, post canal, lay lock s1 north]
  - refused: post canal1
    because: unclaimed
  - play: post canal2
  - expect: [seat(1).score == 4, seat(2).score == 0, count(posts) == 1]
---
name: Two woods that grow together are shared in a tie
given:
  phase: reclaiming
  centre.ground: [sluice]
  s1.ground: [reach]
  barge: [copse, thicket]
  do:
    - draw 1 from seat(2).lodge to first(sluice.features where it.terrain == wood).wardens
steps:
  - play: [lay copse s1e1 north, post wood]
  - do: move thicket to barge
  - play: lay thicket e1 south
  - offered: [pass]
  - play: pass
  - expect: [seat(1).score == 6, seat(2).score == 6]
---
name: A mill scores when it has a tile on every side
given:
  phase: reclaiming
  centre.ground: [windmill]
  n1.ground: [copse]
  e1.ground: [copse]
  w1.ground: [copse]
  barge: [reach]
  do:
    - draw 1 from seat(2).lodge to last(windmill.features).wardens
steps:
  - play: [lay reach s1 east, pass]
  - expect: seat(2).score == mill_points
---
name: Tiles that fit nowhere are washed away
given:
  phase: reclaiming
  centre.ground: [windmill]
  barge: [forest, wooded_bend]
  stack: [copse, pond]
steps:
  - expect: {washed_away: [wooded_bend, forest], barge: [pond, copse]}
---
name: When the last tiles are washed away, the game is over
given:
  phase: reclaiming
  centre.ground: [windmill]
  barge: [forest]
  rest: {stack: washed_away}
steps:
  - result: {ending: most_points, scores: [0, 0]}
---
name: At the end, what is unfinished scores half
given:
  phase: reclaiming
  centre.ground: [sluice]
  barge: [avenue]
  rest: {stack: washed_away}
steps:
  - play: [lay avenue e1 east, post wood]
  - result: {ending: most_points, scores: [2, 0]}
