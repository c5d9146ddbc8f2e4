name: Cottages keep their distance, and the second brings goods
steps:
  - play: settle c3_e c3_ne
  - refused: settle c3_nne c3_n
  - play: [settle a3_w a3_nw, settle e3_e e3_se, settle b4_w b4_nw]
  - expect: [count(seat(1).stock) == 3, count(seat(2).stock) == 1]
---
name: A field yields by the size of each building, unless it is flooded
given:
  phase: working
  c3: {land: [clay_8]}
  c4: {land: [eel_8]}
  c3_sse: {site: [hall]}
  flood: c4
  do:
    - for: hex in marsh without [c3, c4]
      do: draw 1 from pile to hex.land
dice: [4, 4]
steps:
  - expect: seat(1).stock == 2 clay
---
name: On a 7 those with too much choose what to lose, and the flood moves
given:
  phase: working
  seat 2: {stock: 6 reed + 4 eel}
dice: [3, 4]
steps:
  - asked: 2
  - play: [lose reed reed, drown c3]
  - expect: [seat(2).stock == 4 reed + 4 eel, flood == c3]
---
name: An offer goes round those who have the good, until one agrees
players: 4
given:
  phase: working
  seat 1: {stock: 2 reed}
  seat 3: {stock: 1 eel}
  seat 4: {stock: 1 eel}
dice: [3, 4]
steps:
  - play: [drown c3, haggle, give reed reed eel]
  - asked: 3
  - play: agree
  - expect: [seat(1).stock == 1 eel, seat(3).stock == 2 reed, seat(4).stock == 1 eel]
  - refused: haggle
    because: only_once
---
name: A landing makes the ferryman cheaper for its good only
given:
  phase: working
  seat 1: {stock: 2 eel + 2 reed}
  a4_w: {site: [cottage]}
dice: [3, 4]
steps:
  - play: drown c3
  - refused: barter reed clay
    because: wants 3 reed
  - play: barter eel clay
  - expect: me.stock == 2 reed + 1 clay
---
name: Four dykes in a row make a warden, and a dyke can't pass another's building
given:
  phase: working
  seat 1: {stock: 2 clay + 2 wood}
  c3_nw: {dyke: seat(1)}
  do:
    - c3_n.dyke = seat(1)
    - path(c3_nne, c3_e).dyke = seat(1)
    - move first(seat(2).supply where it.kind == cottage) to first(c3.corners).site
dice: [3, 4]
steps:
  - play: drown c3
  - refused: dig c3_sw
    because: joins_up
  - play: dig c3_se
  - expect: [warden == me, points(me) == 2]
---
name: An offer that everyone refuses changes nothing
given:
  phase: working
  seat 1: {stock: 1 reed}
  seat 2: {stock: 1 eel}
dice: [3, 4]
steps:
  - play: [drown c3, haggle, give reed eel, refuse]
  - expect: [seat(1).stock == 1 reed, seat(2).stock == 1 eel]
---
name: A cottage needs a dyke, a hall takes its place, and the goal wins at the end of the turn
options: {goal: 4, barn: 12}
given:
  phase: working
  seat 1: {stock: 2 reed + 2 clay + 2 wood + 3 eel}
  c3_n: {dyke: seat(1)}
  a4_w: {site: [hall]}
dice: [3, 4]
steps:
  - play: drown c3
  - refused: build c3_e
    because: joins_up
  - play: [build c3_nne, enlarge c3_nne]
  - expect: [empty(me.stock), count(spares(cottage)) == 5]
  - play: finish
  - result: {ending: goal_reached, winners: [1]}
---
name: After the last season, goods break a tie
options: {seasons: 5}
given:
  phase: nightfall
  seat 2: {stock: 1 eel}
steps:
  - result: {ending: last_season, winners: [2]}
