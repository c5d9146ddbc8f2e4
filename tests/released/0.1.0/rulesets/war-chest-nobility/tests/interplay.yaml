name: A teammate's Warrior Priest can proclaim, which sets off that teammate's Herald and uses the team's seal
covers: [NB-5, NB-18, WC-80, OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [marshall], hand: [marshall]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [warrior_priest, herald], bag: [royal], box: [herald]}
  f3.stack: [marshall]
  f4.stack: [warrior_priest]
  g3.stack: [herald]
  f5.stack: [scout, scout]
  decrees: [reinforce]
steps:
  - play: [order_attack marshall, attack warrior_priest scout, proclaim reinforce, take_back herald]
  - asked: 3
  - play: control herald
  - expect: [g3.marker == A, reinforce in seat(1).team.sealed, count(seat(3).supply) == 1]
  - asked: 2
---
name: The Warrior Priest's coin can't borrow the Royal Coin from the hand
covers: [WC-75, NB-4]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest, royal_guard, archer], hand: [warrior_priest, royal], bag: [archer]}
  seat 2: {army: [scout], hand: [royal]}
  g3.stack: [warrior_priest]
  f2.stack: [royal_guard]
  decrees: [spy]
steps:
  - play: control warrior_priest
  - offered: [deploy, pass]
---
name: A Royal Guard's choice comes before the sacrifice, and the attacker still pays
covers: [NB-8, NB-23, WC-79]
given:
  phase: spend_coins
  seat 1: {army: [swordsman], hand: [royal]}
  seat 2: {army: [royal_guard], hand: [royal], supply: [royal_guard]}
  f4.stack: [swordsman, swordsman]
  f5.stack: [royal_guard]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit swordsman, attack swordsman royal_guard]
  - asked: 2
  - expect: count(f4.stack) == 2
  - play: lose_from_supply
  - asked: 1
  - offered: [move, decline]
  - expect:
      seat 1: {box: [swordsman]}
      seat 2: {box: [royal_guard]}
      f5.stack: [royal_guard]
---
name: A Berserker of two can't attack the Bishop, until it has shed a coin
covers: [NB-16, WC-77]
given:
  phase: spend_coins
  seat 1: {army: [berserker], hand: [berserker]}
  seat 2: {army: [bishop], hand: [royal]}
  f3.stack: [berserker, berserker]
  f5.stack: [bishop]
steps:
  - play: [move berserker f4, go_berserk, attack berserker bishop]
  - expect:
      seat 2: {box: [bishop]}
---
name: A Berserker that the Herald bolsters first may go on
covers: [NB-21, WC-48]
given:
  phase: spend_coins
  seat 1: {army: [berserker, herald], hand: [royal], supply: [berserker]}
  seat 2: {army: [scout], hand: [royal]}
  e2.stack: [berserker]
  f2.stack: [herald]
  e3.stack: [scout, scout]
  decrees: [guard]
steps:
  - play: [proclaim guard, attack berserker scout, resolve herald_spreads_the_word guard, rally herald berserker]
  - offered: [go_berserk, decline]
---
name: A sacrificed Berserker that the Herald bolsters again may go on
covers: [NB-21, NB-23]
given:
  phase: spend_coins
  seat 1: {army: [berserker, herald], hand: [royal], supply: [berserker]}
  seat 2: {army: [scout], hand: [royal]}
  e2.stack: [berserker, berserker]
  f2.stack: [herald]
  e3.stack: [scout, scout]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit berserker, attack berserker scout]
  - play: [resolve herald_spreads_the_word sacrifice, rally herald berserker]
  - offered: [go_berserk, decline]
---
name: The Herald may act between the two maneuvers of an enlisted Mercenary
covers: [NB-21, NB-24]
given:
  phase: spend_coins
  seat 1: {army: [mercenary, herald], hand: [royal], supply: [mercenary, mercenary]}
  seat 2: {army: [scout], hand: [royal]}
  f3.stack: [mercenary]
  g3.stack: [herald]
  decrees: [enlist]
steps:
  - play: [proclaim enlist, enlist_coins mercenary mercenary]
  - moves: [resolve mercenary_is_paid, resolve herald_spreads_the_word enlist]
  - play: [resolve mercenary_is_paid, move mercenary f4]
  - play: [resolve herald_spreads_the_word enlist, control herald, move mercenary f5]
  - asked: 2
---
name: An enlisted Mercenary that dies on a Pikeman loses its second maneuver
covers: [NB-24, WC-73]
given:
  phase: spend_coins
  seat 1: {army: [mercenary], hand: [royal], supply: [mercenary, mercenary]}
  seat 2: {army: [pikeman], hand: [royal]}
  f3.stack: [mercenary]
  f4.stack: [pikeman]
  decrees: [enlist]
steps:
  - play: [proclaim enlist, enlist_coins mercenary mercenary, attack mercenary pikeman]
  - asked: 2
---
name: Redeploying is no maneuver, so a Berserker doesn't go on
covers: [NB-12, WC-30]
given:
  phase: spend_coins
  seat 1: {army: [berserker], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [berserker, berserker]
  decrees: [redeploy]
steps:
  - play: [proclaim redeploy, redeploy_unit berserker e2]
  - asked: 2
---
name: Either of two Footmen can be redeployed
covers: [NB-12, WC-52]
given:
  phase: spend_coins
  seat 1: {army: [footman], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [footman, footman]
  e2.stack: [footman]
  decrees: [redeploy]
steps:
  - play: proclaim redeploy
  - moves: [redeploy_unit footman@f4 h1, redeploy_unit footman@e2 e2, redeploy_unit footman@e2 h1]
  - play: redeploy_unit footman@f4 h1
  - expect:
      h1.stack: [footman, footman]
      e2.stack: [footman]
---
name: You redeploy a teammate's Earl, and its commander takes the step
covers: [NB-25, OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [earl]}
  f4.stack: [earl, earl]
  decrees: [redeploy]
steps:
  - play: [proclaim redeploy, redeploy_unit earl b5]
  - asked: 3
  - play: move earl c5
  - expect:
      c5.stack: [earl, earl]
  - asked: 2
---
name: A teammate's Bannerman pushes only enemies, and its commander chooses
covers: [NB-29, OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [ensign], hand: [ensign]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [bannerman]}
  e4.stack: [ensign]
  f3.stack: [bannerman]
  f5.stack: [scout]
steps:
  - play: order_move ensign bannerman f4
  - asked: 3
  - refused: push ensign d4
  - play: push scout f6
  - asked: 2
---
name: The Earl may sacrifice itself, and its marker stays
covers: [NB-8, NB-17, WC-32]
given:
  phase: spend_coins
  seat 1: {army: [earl], hand: [earl]}
  seat 2: {army: [scout], hand: [royal]}
  g3.stack: [earl]
  f4.stack: [scout]
  decrees: [sacrifice]
steps:
  - play: [control_and_proclaim earl sacrifice, sacrifice_unit earl, attack earl scout]
  - expect: [g3.marker == A, empty(all_units)]
  - asked: 2
