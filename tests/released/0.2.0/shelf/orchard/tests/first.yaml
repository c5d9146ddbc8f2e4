# yaml-language-server: $schema=../.schema/scenario.schema.json
#
# A scenario lays out the table, makes moves, and says what must then be true.
name: Surfacing scores the net and ends the turn
given:
  phase: diving
  sea: [shell, pearl]  # from bottom to top, so the pearl comes first
steps:
  - refused: surface
    because: has_dived
  - play: [dive, dive, surface]
  - expect: seat(1).points == 6
  - asked: 2
---
# yaml-language-server: $schema=../.schema/scenario.schema.json
name: A second shark loses the net
given:
  phase: diving
  net: [pearl, shark]
  sea: [shark]
steps:
  - play: dive
  - expect: empty(net) and seat(1).points == 0
  - asked: 2
---
# yaml-language-server: $schema=../.schema/scenario.schema.json
name: Reaching the target wins
options: {target: 10}
given:
  phase: diving
  net: [coin]
  seat 1: {points: 8}
steps:
  - play: surface
  - result: {ending: rich, winners: [1]}
