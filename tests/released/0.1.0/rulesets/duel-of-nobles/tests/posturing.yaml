name: Posturing ends on two passes in a row, and a player who has passed may act again
covers: [DN-11]
given:
  phase: posturing
  active: 1
  seat 1: {court: [KH], gold: 9, hand: [4C, 5C, 6C]}
  seat 2: {court: [KS]}
steps:
  - offered: [attach, sell_out, buy, donate, dowry, levy, pass]
  - play: [pass, levy KS]
  - asked: 1
  - play: [sell_out 4C 5C 6C, pass, buy, pass, donate KH, pass, dowry, pass]
  - expect: {phase: posturing, active: 1}
  - play: pass
  - expect: {phase: duelling}
---
name: Selling out takes three cards of a suit or a number, aces included and jokers never
covers: [DN-12]
given:
  phase: posturing
  active: 1
  seat 1: {court: [KH], hand: [4C, 5C, 9C, 7D, 7H, 7S, AD, AH, AS, joker, joker_2]}
  seat 2: {court: [KS]}
steps:
  - refused: [sell_out 4C 5C 7S, sell_out 7D 7H joker, sell_out 4C joker joker]
    because: a_set
  - refused: sell_out 4C 5C
  - play: sell_out 4C 5C 9C
  - expect: {discards: [4C, 5C, 9C], seat 1: {gold: 3}}
  - play: [pass, sell_out 7D 7H 7S, pass, sell_out AD AH AS]
  - expect: seat(1).gold == 9 and count(seat(1).hand) == 2
---
name: Each player may buy three cards a round
covers: [DN-13]
given:
  phase: posturing
  active: 1
  seat 1: {court: [KH], gold: 9}
  seat 2: {court: [KS], gold: 1}
  main_deck: [7C, 6C, 5C, 4C]
steps:
  - play: [buy, pass, buy, pass, buy, buy]
  - expect:
      seat 1: {hand: [4C, 5C, 6C], gold: 6}
      seat 2: {hand: [7C], gold: 0}
  - refused: buy
    because: limit
  - play: pass
  - refused: buy
    because: gold
  - play: [pass, attack KH KS, end_turn, end_turn]
  - expect: can(buy) and seat(1).cards_bought == 0
---
name: A card can be bought from the discards by a reshuffle, but not when there is none
covers: [DN-7, DN-13]
given:
  phase: posturing
  active: 1
  seat 1: {court: [KH], gold: 9}
  seat 2: {court: [KS]}
  discards: [9H]
  do: move main_deck to seat(2).hand
steps:
  - play: [buy, pass]
  - expect: {seat 1: {hand: [9H]}}
  - refused: buy
    because: supply
---
name: A donation raises one of your own nobles, with no ceiling
covers: [DN-2, DN-11, DN-14]
given:
  phase: posturing
  active: 1
  seat 1: {court: [KH, JH], gold: 6}
  seat 2: {court: [KS], gold: 2}
steps:
  - refused: donate KS
  - play: donate KH
  - said: KH rises to 4 reputation.
  - refused: donate KS
    because: gold
  - play: [pass, donate KH]
  - expect: KH.reputation == 5 and JH.reputation == 2 and seat(1).gold == 0
---
name: A dowry brings the top noble to a court of any size, while there is one
covers: [DN-2, DN-15]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JC, JD, JH, JS, QC, QD, QH, QS, KC], gold: 15}
  seat 2: {court: [KS], gold: 4}
  noble_deck: [KD, KH]
steps:
  - play: dowry
  - expect: KH in seat(1).court and KH.reputation == 3 and seat(1).gold == 10 and count(noble_deck) == 1
  - refused: dowry
    because: gold
  - do: seat(1).gold = 5
  - play: [pass, dowry, pass]
  - do: seat(1).gold = 5
  - refused: dowry
    because: supply
---
name: A levy turns reputation into gold, but not the last point
covers: [DN-11, DN-16]
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH]}
  seat 2: {court: [KS]}
steps:
  - moves: [levy JH, pass]
  - play: levy JH
  - said: JH is down to 1 reputation.
  - expect: JH.reputation == 1 and seat(1).gold == 1
  - play: pass
  - refused: levy JH
    because: not_the_last
---
name: With levy_last_point, a levy can lose a noble and even the game
covers: [DN-16, DN-25, DN-32]
options: {levy_last_point: true}
given:
  phase: posturing
  active: 1
  seat 1: {court: [JH, QH]}
  seat 2: {court: [KS]}
  JH: {reputation: 1, backers: [9C, 2D face_up]}
  QH.reputation: 1
steps:
  - play: levy JH
  - expect: {lost_nobles: [JH], discards: [9C, 2D], seat 1: {court: [QH], gold: 1}}
  - play: [pass, levy QH]
  - result: {ending: no_nobles, winners: [2]}
