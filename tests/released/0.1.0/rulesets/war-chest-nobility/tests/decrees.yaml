name: Sacrifice attacks with any friend, and then boxes one of its coins, even the last
covers: [NB-8]
given:
  phase: spend_coins
  seat 1: {army: [knight, scout], hand: [royal]}
  seat 2: {army: [archer], hand: [royal]}
  f4.stack: [knight]
  d4.stack: [scout]
  f5.stack: [archer, archer]
  decrees: [sacrifice]
steps:
  - play: proclaim sacrifice
  - moves: [sacrifice_unit knight]
  - play: [sacrifice_unit knight, attack knight archer]
  - expect:
      f4.stack: []
      seat 1: {box: [knight]}
      seat 2: {box: [archer]}
---
name: A sacrificed Swordsman loses its coin, and then may step
covers: [NB-7, NB-23]
given:
  phase: spend_coins
  seat 1: {army: [swordsman], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [swordsman, swordsman]
  f3.stack: [scout]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit swordsman, attack swordsman scout]
  - expect:
      f4.stack: [swordsman]
  - offered: [move, decline]
---
name: A sacrificed Warrior Priest of one draws no coin
covers: [NB-23]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest, knight], hand: [royal], bag: [knight]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [warrior_priest]
  f5.stack: [scout]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit warrior_priest, attack warrior_priest scout]
  - asked: 2
---
name: A sacrificed Berserker of two is no longer bolstered
covers: [NB-23]
given:
  phase: spend_coins
  seat 1: {army: [berserker], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [berserker, berserker]
  f5.stack: [scout]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit berserker, attack berserker scout]
  - asked: 2
---
name: A sacrificed Swordsman of one takes no step
covers: [NB-23]
given:
  phase: spend_coins
  seat 1: {army: [swordsman], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [swordsman]
  f5.stack: [scout]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit swordsman, attack swordsman scout]
  - asked: 2
---
name: Sacrifice against a Pikeman costs two coins
covers: [NB-27]
given:
  phase: spend_coins
  seat 1: {army: [scout, ensign], hand: [royal]}
  seat 2: {army: [pikeman], hand: [royal]}
  f4.stack: [scout, scout, scout]
  d4.stack: [ensign]
  f5.stack: [pikeman, pikeman]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit scout, attack scout pikeman]
  - expect:
      seat 1: {box: [scout, scout]}
---
name: A unit of one coin may be sacrificed against a Pikeman
covers: [NB-27]
given:
  phase: spend_coins
  seat 1: {army: [scout], hand: [royal]}
  seat 2: {army: [pikeman], hand: [royal]}
  f4.stack: [scout]
  f5.stack: [pikeman]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit scout, attack scout pikeman]
  - expect:
      seat 1: {box: [scout]}
      seat 2: {box: [pikeman]}
---
name: The supply doesn't save a sacrificed Royal Guard
covers: [WC-79]
given:
  phase: spend_coins
  seat 1: {army: [royal_guard], hand: [royal], supply: [royal_guard]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [royal_guard]
  f5.stack: [scout]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit royal_guard, attack royal_guard scout]
  - expect:
      f4.stack: []
      seat 1: {supply: [royal_guard]}
---
name: Guard and Sacrifice give no attack to an Archer or a Lancer, and obey the Knight and the Bishop
covers: [NB-7, NB-26]
given:
  phase: spend_coins
  seat 1: {army: [archer, lancer, scout, ensign], hand: [royal]}
  seat 2: {army: [footman, knight, bishop], hand: [royal]}
  e2.stack: [archer]
  h1.stack: [lancer]
  d4.stack: [scout]
  h4.stack: [ensign, ensign]
  f1.stack: [footman]
  g1.stack: [footman]
  d5.stack: [knight]
  h5.stack: [bishop]
  d4.marker: A
  h4.marker: A
  decrees: [guard, sacrifice]
steps:
  - moves: [pass royal]
---
name: March moves a bolstered friend, and a Berserker may go on
covers: [NB-7, NB-9]
given:
  phase: spend_coins
  seat 1: {army: [berserker, scout], hand: [royal]}
  seat 2: {army: [archer], hand: [royal]}
  f1.stack: [berserker, berserker]
  d4.stack: [scout]
  f5.stack: [archer, archer]
  decrees: [march]
steps:
  - play: proclaim march
  - moves: [move berserker e2, move berserker f2, move berserker g1]
  - play: move berserker f2
  - offered: [go_berserk, decline]
---
name: Guard attacks with a friend that stands on your side's marker
covers: [NB-10]
given:
  phase: spend_coins
  seat 1: {army: [knight, scout, ensign], hand: [royal]}
  seat 2: {army: [archer, lancer], hand: [royal]}
  e2.stack: [knight]
  g3.stack: [scout]
  e5.stack: [ensign]
  f2.stack: [archer]
  f4.stack: [lancer]
  e5.marker: B
  decrees: [guard]
steps:
  - play: proclaim guard
  - moves: [attack knight archer]
  - play: attack knight archer
  - expect:
      seat 1: {box: []}
      seat 2: {box: [archer]}
---
name: Enlist recruits two coins, alike or not
covers: [NB-11]
given:
  phase: spend_coins
  seat 1: {army: [knight, scout], hand: [royal], supply: [knight, knight, scout]}
  seat 2: {hand: [royal]}
  decrees: [enlist]
steps:
  - play: proclaim enlist
  - moves: [enlist_coins knight knight, enlist_coins knight scout]
  - play: enlist_coins knight scout
  - expect:
      seat 1: {supply: [knight], discards: [royal face_up, knight face_up, scout face_up]}
---
name: Enlist sets off the Mercenary once a coin, after both recruits
covers: [NB-24, OP-9]
given:
  phase: spend_coins
  seat 1: {army: [mercenary], hand: [royal], supply: [mercenary, mercenary]}
  seat 2: {hand: [royal]}
  f4.stack: [mercenary]
  decrees: [enlist]
steps:
  - play: [proclaim enlist, enlist_coins mercenary mercenary]
  - expect: empty(me.supply)
  - play: [move mercenary g3, control mercenary]
  - asked: 2
---
name: Redeploy moves a whole stack to an empty location of your side, or back to its own
covers: [NB-12, OP-10]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer], hand: [royal]}
  seat 2: {army: [lancer], hand: [royal]}
  f4.stack: [knight, knight]
  e2.stack: [archer]
  f6.stack: [lancer]
  decrees: [redeploy]
steps:
  - play: proclaim redeploy
  - moves: [redeploy_unit knight h1, redeploy_unit archer e2, redeploy_unit archer h1]
  - play: redeploy_unit knight h1
  - expect:
      f4.stack: []
      h1.stack: [knight, knight]
---
name: A Scout may be redeployed beside another friend, but not beside itself
covers: [OP-10]
given:
  phase: spend_coins
  seat 1: {army: [scout, knight], hand: [royal]}
  seat 2: {army: [archer, lancer], hand: [royal]}
  f5.stack: [scout]
  f1.stack: [knight]
  e2.stack: [archer]
  h1.stack: [lancer]
  decrees: [redeploy]
steps:
  - play: proclaim redeploy
  - moves: [redeploy_unit scout f2, redeploy_unit scout g1]
---
name: A redeployed Earl gets its step, even where it stood
covers: [NB-25, OP-10]
given:
  phase: spend_coins
  seat 1: {army: [earl], hand: [royal]}
  seat 2: {hand: [royal]}
  e2.stack: [earl, earl]
  decrees: [redeploy]
steps:
  - play: [proclaim redeploy, redeploy_unit earl e2, move earl e3]
  - expect:
      e3.stack: [earl, earl]
---
name: Reinforce returns one of your own boxed coins to your supply
covers: [NB-13]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer], hand: [royal], box: [knight, knight, archer]}
  seat 2: {army: [scout], box: [scout], hand: [royal]}
  decrees: [reinforce]
steps:
  - play: proclaim reinforce
  - moves: [take_back knight, take_back archer]
  - play: take_back knight
  - expect:
      seat 1: {supply: [knight], box: [knight, archer]}
---
name: The spy alone sees a hand, and what replaces the coin thrown out is unseen
covers: [NB-14, OP-11]
players: 4
picks: [scout]
given:
  phase: spend_coins
  seat 1: {hand: [royal]}
  seat 2: {army: [knight, archer, scout, lancer], hand: [knight, archer], bag: [scout, lancer]}
  seat 3: {hand: [royal]}
  seat 4: {army: [cavalry], hand: [cavalry]}
  decrees: [spy]
steps:
  - play: proclaim spy
  - moves: [spy_on seat2, spy_on seat4]
  - play: spy_on seat2
  - known: {piece: knight, to: 1}
  - hidden: {piece: knight, from: 3}
  - hidden: {piece: knight, from: 4}
  - not_said: knight
    to: 3
  - moves: [throw_out knight, throw_out archer, decline]
  - play: throw_out archer
  - expect:
      seat 2: {hand: [knight, scout], discards: [archer face_up]}
  - known: {piece: knight, to: 1}
  - hidden: {piece: scout, from: 1}
---
name: The coin thrown out is discarded before the draw, so a refill includes it
covers: [OP-11]
given:
  phase: spend_coins
  seat 1: {hand: [royal]}
  seat 2: {army: [knight], hand: [knight]}
  decrees: [spy]
steps:
  - play: [proclaim spy, spy_on seat2, throw_out knight]
  - expect:
      seat 2: {hand: [knight], discards: []}
---
name: The spy may only look, and can't pick an empty hand
covers: [NB-14, OP-11]
players: 4
given:
  phase: spend_coins
  seat 1: {hand: [royal]}
  seat 2: {army: [knight, scout], hand: [knight], bag: [scout]}
  decrees: [spy]
steps:
  - play: proclaim spy
  - moves: [spy_on seat2]
  - play: [spy_on seat2, decline]
  - expect:
      seat 2: {hand: [knight], discards: []}
---
name: A decree can use a teammate's unit, and doesn't set off a teammate's Herald
covers: [WC-44, OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {hand: [royal]}
  seat 2: {hand: [royal]}
  seat 3: {army: [earl, herald]}
  f4.stack: [earl]
  d4.stack: [herald]
  decrees: [redeploy]
steps:
  - play: [proclaim redeploy, redeploy_unit earl b5]
  - asked: 3
  - play: decline
  - asked: 2
---
name: A teammate's sacrificed coin goes to their own box
covers: [OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [knight]}
  f5.stack: [scout]
  f4.stack: [knight]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit knight, attack knight scout]
  - expect:
      seat 1: {box: []}
      seat 3: {box: [knight]}
