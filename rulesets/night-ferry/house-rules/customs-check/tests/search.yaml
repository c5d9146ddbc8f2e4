name: Only the captain learns what the search finds
given:
  phase: night
  seat 1: {role: [sailor]}
  seat 2: {role: [wrecker]}
  seat 3: {role: [sailor]}
  seat 4: {role: [wrecker]}
  seat 5: {role: [sailor]}
steps:
  - play: [pick seat2 seat3, approve, approve, approve, approve, approve, work drill, work oar]
  - play: suspect seat2
  - said: Seat 2's role is a wrecker
    to: 1
  - not_said: Seat 2's role is a wrecker
    to: 5
