name: The set-up sows six villages, and puts one gale in each pile
steps:
  - expect: [sum(village.growth) == 12, count(fallen) == 6, count(deck) == 35, empty(weather)]
  - expect: count(top(deck, 12) where it in every gale_card) == 1
  - expect: count(bottom(deck, 11) where it in every gale_card) == 1
  - hidden: {piece: gale_card_1, from: 1}
---
name: A weed runs wild into the neighbours, in a chain that doesn't come back
given:
  phase: summer
  seed_fall: 2
  seeds: [Marl, Highfold]
  Highfold: {growth: {bramble: 3}}
  Crag: {growth: {bramble: 3}}
steps:
  - play: rest
  - said: The bramble runs wild at Crag.
  - expect: [setbacks == 2, Highfold.growth.bramble == 3, Thornby.growth.bramble == 1, Barley.growth.bramble == 1]
  - expect: [Marl.growth.ragwort == 1, count(seat(1).notes) == 2]
---
name: A gale sows the bottom seed, and the fallen seeds come again
given:
  phase: summer
  seed_fall: 2
  deck: [gale_card]
  fallen: [Eyot, Lock]
steps:
  - play: rest
  - expect: [seed_fall == 3, count(seat(1).notes) == 1]
  - expect: [Highfold.growth.bramble == 3, Eyot.growth.balsam == 1, Lock.growth.balsam == 1]
---
name: When every seed has fallen, a gale only blows them about again
given:
  phase: summer
  deck: [gale_card]
  rest: {seeds: fallen}
steps:
  - play: rest
  - expect: [count(fallen) == 2, sum(village.growth) == 2]
---
name: Clearing takes one patch, or all of them with the remedy
given:
  phase: summer
  Cross: {growth: {ragwort: 3, balsam: 2}}
  balsam: {remedy: true}
steps:
  - refused: clear bramble
  - play: [clear ragwort, clear balsam]
  - expect: [Cross.growth.ragwort == 2, Cross.growth.balsam == 0]
---
name: Wardens walk, ride and hand over notes
given:
  phase: summer
  seat 1: {notes: [Eyot, Mill, Wick]}
steps:
  - refused: [walk Eyot, hand_over seat2 Wick]
  - play: [hand_over seat2 Mill, ride Eyot, walk Weir, rest]
  - expect: [seat(1).post == Weir, count(seat(2).notes) == 1]
  - asked: 2
---
name: Notes over the limit are spent
given:
  phase: summer
  seat 1: {notes: [Eyot, Eyot, Wick, Wick, Crag]}
steps:
  - play: [rest, discard Crag]
  - expect: count(seat(1).notes) == 6
---
name: The third remedy wins
given:
  phase: summer
  bramble: {remedy: true}
  balsam: {remedy: true}
  seat 1: {notes: [Mill, Mill, Marl, Tithe]}
steps:
  - play: learn Mill Mill Marl Tithe
  - result: {ending: valley_is_saved, outcome: win}
---
name: The last setback loses
given:
  phase: summer
  setbacks: 4
  seeds: [Eyot]
  Eyot: {growth: {balsam: 3}}
steps:
  - play: rest
  - result: {ending: valley_is_lost, outcome: loss}
---
name: So does the end of the deck
given:
  phase: summer
  rest: {deck: used}
steps:
  - play: rest
  - result: {ending: summer_is_over, outcome: loss}
