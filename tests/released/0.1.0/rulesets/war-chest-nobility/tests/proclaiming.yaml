name: Nobility brings four kinds with 19 coins, and seven decrees
covers: [NB-1]
steps:
  - expect: count(unit_kinds) == 20 and count(every coin where it.kind != royal) == 74 + 19
  - expect: count(every coin where it.kind == bannerman) == 4 and count(every coin where it.kind == bishop) == 5
  - expect: count(every coin where it.kind == earl) == 5 and count(every coin where it.kind == herald) == 5
  - expect: count(every decree) == 7 and seals == 3
---
name: Three decrees are shown before a draft that can hold the nobles
covers: [NB-2, NB-3, OP-3]
picks: [spy, guard, march, A]
shuffles: [[bannerman, bishop, earl, herald, archer, knight, scout, lancer]]
steps:
  - expect:
      decrees: [spy, guard, march]
  - known: {piece: spy, to: 2}
  - moves: [pick bannerman, pick bishop, pick earl, pick herald, pick archer, pick knight, pick scout, pick lancer]
---
name: Four players draft twelve
covers: [NB-3]
players: 4
steps:
  - expect: count(decrees) == 3 and count(draft_pool) == 12
  - offered: [first_picker]
---
name: A random deal is allowed too
covers: [OP-3]
options: {armies: random}
shuffles: [[bannerman, bishop, earl, herald]]
steps:
  - expect:
      seat 1: {army: [bannerman, bishop, earl, herald]}
---
name: The Royal Coin, face up, puts a seal on a decree that is on show
covers: [NB-4, NB-2]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [royal, knight], box: [knight], supply: [knight, knight]}
  seat 2: {army: [scout], hand: [royal, scout]}
  decrees: [reinforce, spy]
steps:
  - refused: proclaim enlist
  - play: [proclaim reinforce, take_back knight]
  - expect:
      seat 1: {hand: [knight], discards: [royal face_up]}
      A: {sealed: [reinforce]}
  - play: pass scout
  - refused: proclaim spy
    because: royal_coin
---
name: An enemy seal is no obstacle, but your own is, in later rounds too
covers: [NB-5]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [royal], box: [knight, knight]}
  seat 2: {army: [scout], hand: [royal], box: [scout]}
  decrees: [reinforce]
steps:
  - play: [proclaim reinforce, take_back knight, proclaim reinforce, take_back scout]
  - refused: proclaim reinforce
    because: not_sealed
---
name: A team shares its seals
covers: [NB-5]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [royal], box: [knight]}
  seat 2: {hand: [royal]}
  seat 3: {army: [scout], hand: [royal], box: [scout]}
  decrees: [reinforce]
steps:
  - play: [proclaim reinforce, take_back knight, pass royal]
  - refused: proclaim reinforce
    because: not_sealed
---
name: With more decrees than seals, the seals run out
covers: [NB-5]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [royal], box: [knight]}
  seat 2: {hand: [royal]}
  decrees: [reinforce, spy, guard, march]
  A: {sealed: [spy, guard, march]}
steps:
  - refused: proclaim reinforce
    because: seal_left
---
name: No decree is offered unless all of it can be done
covers: [NB-6, NB-11, NB-13, OP-11]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [royal], supply: [knight]}
  seat 2: {army: [scout, archer], box: [scout]}
  f4.stack: [knight]
  e2.stack: [scout]
  h1.stack: [archer]
  decrees: [sacrifice, march, guard, enlist, redeploy, reinforce, spy]
steps:
  - offered: [recruit, pass]
  - refused: proclaim enlist
    because: all_of_it
