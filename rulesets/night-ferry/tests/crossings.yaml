name: Only the wreckers learn who the wreckers are
shuffles: [[sailor, sailor, wrecker, sailor, wrecker]]
steps:
  - said: the roles of Seat 1 and Seat 3 are wreckers
    to: 3
  - not_said: are wreckers
    to: 2
---
name: A crew that rows lands a crate for each member, and the next player is captain
given:
  phase: night
  seat 1: {role: [sailor]}
  seat 2: {role: [wrecker]}
  seat 3: {role: [sailor]}
  seat 4: {role: [wrecker]}
  seat 5: {role: [sailor]}
steps:
  - play: [pick seat1 seat2 seat3, approve, approve, approve, refuse, refuse]
  - refused: work drill
    because: only_wreckers_drill
  - play: [work oar, work oar, work oar]
  - expect: [crates == 3, leaks == 0]
  - asked: 2
---
name: A hole tells everyone that the crew has a wrecker, but not who it is
given:
  phase: night
  seat 1: {role: [sailor]}
  seat 2: {role: [wrecker]}
  seat 3: {role: [sailor]}
  seat 4: {role: [wrecker]}
  seat 5: {role: [sailor]}
steps:
  - play: [pick seat2 seat3 seat4, approve, approve, approve, approve, approve, work drill, work oar, work oar]
  - said: at least 1 of the roles of Seat 2, Seat 3 and Seat 4 is a wrecker
    to: 1
  - not_said: drill
    to: 1
  - expect: [crates == 0, leaks == 1]
---
name: A third crew in a row that is voted down springs a leak
given:
  phase: night
  seat 1: {role: [sailor]}
  seat 2: {role: [wrecker]}
  seat 3: {role: [sailor]}
  seat 4: {role: [wrecker]}
  seat 5: {role: [sailor]}
  refusals: 2
steps:
  - play: [pick seat1 seat2, approve, approve, refuse, refuse, refuse]
  - expect: [refusals == 0, leaks == 1]
  - asked: 2
---
name: Each hole is a leak, and the wreckers win when the ferry sinks
given:
  phase: night
  seat 1: {role: [sailor]}
  seat 2: {role: [wrecker]}
  seat 3: {role: [sailor]}
  seat 4: {role: [wrecker]}
  seat 5: {role: [sailor]}
  leaks: 6
steps:
  - play: [pick seat2 seat4, approve, approve, approve, approve, approve, work drill, work drill]
  - result: {ending: sunk, winners: [2, 4]}
---
name: The sailors win when the cargo is landed
given:
  phase: night
  seat 1: {role: [sailor]}
  seat 2: {role: [wrecker]}
  seat 3: {role: [sailor]}
  seat 4: {role: [wrecker]}
  seat 5: {role: [sailor]}
  crates: 6
steps:
  - play: [pick seat1 seat3, approve, approve, approve, approve, approve, work oar, work oar]
  - result: {ending: landed, winners: [1, 3, 5]}
