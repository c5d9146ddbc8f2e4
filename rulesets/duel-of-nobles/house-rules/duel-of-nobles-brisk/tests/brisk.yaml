name: Each court starts with two nobles, and the other eight can still be married in
steps:
  - expect: all(count(player.court) == 2 for player in players) and count(noble_deck) == 8
---
name: One lost duel is the end of a jack
given:
  phase: duelling
  active: 1
  seat 1: {court: [KH]}
  seat 2: {court: [JS, KS]}
dice: [6, 6, 1]
steps:
  - play: attack KH JS
  - expect: JS in lost_nobles
