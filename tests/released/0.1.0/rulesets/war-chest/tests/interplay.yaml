name: After a Royal Guard's choice, the second Footman acts for the attacker
covers: [WC-52, WC-79]
given:
  phase: spend_coins
  seat 1: {army: [footman], hand: [footman]}
  seat 2: {army: [royal_guard], hand: [royal], supply: [royal_guard]}
  f4.stack: [footman]
  g3.stack: [footman]
  f5.stack: [royal_guard]
steps:
  - play: [order_footmen footman@f4, attack footman royal_guard, lose_from_supply]
  - asked: 1
  - play: control footman
  - expect: g3.marker == A
---
name: The second Footman acts although the first died on a Pikeman
covers: [WC-52, WC-58, OP-6]
given:
  phase: spend_coins
  seat 1: {army: [footman], hand: [footman]}
  seat 2: {army: [pikeman], hand: [royal]}
  f4.stack: [footman]
  g3.stack: [footman]
  f5.stack: [pikeman]
steps:
  - play: [order_footmen footman@f4, attack footman pikeman, control footman]
  - expect: [g3.marker == A, empty(f4.stack), empty(f5.stack)]
---
name: The pikes come before a Berserker's chain, and can end it
covers: [WC-48, WC-74]
given:
  phase: spend_coins
  seat 1: {army: [berserker], hand: [berserker]}
  seat 2: {army: [pikeman], hand: [royal]}
  f4.stack: [berserker, berserker, berserker, berserker]
  f5.stack: [pikeman, pikeman, pikeman]
steps:
  - play: [attack berserker pikeman, go_berserk, attack berserker pikeman]
  - asked: 2
  - expect:
      f4.stack: [berserker]
      f5.stack: [pikeman]
      seat 1: {box: [berserker, berserker], discards: [berserker face_up, berserker face_up]}
---
name: A teammate's Warrior Priest can recruit, which sets off that teammate's Mercenary
covers: [WC-57, WC-72, OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [marshall], hand: [marshall]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [warrior_priest, mercenary], bag: [royal], supply: [mercenary]}
  f3.stack: [marshall]
  f4.stack: [warrior_priest]
  g3.stack: [mercenary]
  f5.stack: [scout]
steps:
  - play: [order_attack marshall, attack warrior_priest scout, recruit royal mercenary]
  - asked: 3
  - play: control mercenary
  - expect: g3.marker == A
  - asked: 2
---
name: A teammate who claims the initiative with a Warrior Priest's coin holds it
covers: [WC-22, OP-12]
players: 4
given:
  phase: spend_coins
  active: 1
  seat 1: {army: [marshall], hand: [marshall]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [warrior_priest], bag: [royal]}
  f3.stack: [marshall]
  f4.stack: [warrior_priest]
  f5.stack: [scout]
  initiative: seat(4)
steps:
  - play: [order_attack marshall, attack warrior_priest scout, claim_initiative royal]
  - expect: initiative == seat(3)
  - asked: 2
  - refused: claim_initiative royal
    because: once_a_round
---
name: The Warrior Priest's coin can have the Marshall order it to attack again
covers: [WC-62, WC-72]
picks: [marshall, archer]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest, marshall, archer], hand: [warrior_priest], bag: [marshall, archer]}
  seat 2: {army: [scout], hand: [royal]}
  f3.stack: [marshall]
  f4.stack: [warrior_priest]
  f5.stack: [scout, scout]
steps:
  - play: [attack warrior_priest scout, order_attack marshall, attack warrior_priest scout, deploy archer e2]
  - expect: [empty(f5.stack), empty(seat(1).extra_coin)]
  - asked: 2
