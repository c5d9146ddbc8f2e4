name: After any maneuver, the Bannerman may push a neighbouring enemy to an empty hex next to it
covers: [NB-15]
given:
  phase: spend_coins
  seat 1: {army: [bannerman, knight], hand: [bannerman, bannerman, bannerman]}
  seat 2: {army: [scout, archer, lancer], hand: [royal, scout, scout]}
  f3.stack: [bannerman]
  g2.stack: [knight]
  h2.stack: [archer, archer]
  h1.stack: [lancer]
steps:
  - play: move bannerman g3
  - moves: [push archer h3, push archer i1, push archer i2, decline]
  - play: [decline, pass royal, control bannerman, decline, pass scout, attack bannerman archer, push archer i1]
  - expect:
      h2.stack: []
      i1.stack: [archer]
---
name: A push sets off nothing
covers: [NB-28]
given:
  phase: spend_coins
  seat 1: {army: [bannerman], hand: [bannerman]}
  seat 2: {army: [berserker], hand: [royal]}
  f3.stack: [bannerman]
  f5.stack: [berserker, berserker]
steps:
  - play: [move bannerman f4, push berserker f6]
  - expect:
      f6.stack: [berserker, berserker]
  - moves: [claim_initiative royal, pass royal]
---
name: The Ensign, the Marshall and a decree all set off the Bannerman
covers: [NB-29]
given:
  phase: spend_coins
  seat 1: {army: [ensign, marshall, bannerman], hand: [ensign, marshall, royal]}
  seat 2: {army: [archer, scout], hand: [royal, archer, archer]}
  f3.stack: [bannerman, bannerman]
  e4.stack: [ensign]
  g3.stack: [marshall]
  f5.stack: [scout, scout]
  decrees: [march]
steps:
  - play: [order_move ensign bannerman f4, decline, pass royal]
  - play: [order_attack marshall, attack bannerman scout, decline, pass archer]
  - play: [proclaim march, move bannerman g4]
  - offered: [push, decline]
---
name: A Bannerman that doesn't survive pushes nobody
covers: [NB-29]
given:
  phase: spend_coins
  seat 1: {army: [bannerman], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [bannerman]
  f5.stack: [scout, scout]
  decrees: [sacrifice]
steps:
  - play: [proclaim sacrifice, sacrifice_unit bannerman, attack bannerman scout]
  - asked: 2
---
name: The Bishop recruits any coin, and then must move or attack
covers: [NB-16]
given:
  phase: spend_coins
  seat 1: {army: [bishop, knight], hand: [bishop], supply: [knight, bishop]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [bishop]
  f5.stack: [scout]
steps:
  - play: preach bishop knight
  - offered: [move, attack]
  - play: attack bishop scout
  - expect:
      seat 1: {discards: [bishop face_up, knight face_up], supply: [bishop]}
      seat 2: {box: [scout]}
---
name: The Bishop needs a coin to recruit
covers: [OP-8]
given:
  phase: spend_coins
  seat 1: {army: [bishop], hand: [bishop]}
  seat 2: {hand: [royal]}
  f4.stack: [bishop]
steps:
  - offered: [move, bolster, pass]
---
name: The Bishop needs a move or an attack
covers: [OP-8]
given:
  phase: spend_coins
  seat 1: {army: [bishop, archer, scout], hand: [bishop], supply: [bishop]}
  seat 2: {army: [knight], hand: [royal]}
  f1.stack: [bishop]
  e2.stack: [archer]
  g1.stack: [scout]
  f2.stack: [knight]
steps:
  - refused: preach bishop bishop
    because: can_follow_up
---
name: A Bishop that can't move may still recruit and attack
covers: [NB-16]
given:
  phase: spend_coins
  seat 1: {army: [bishop, archer, scout], hand: [bishop], supply: [bishop]}
  seat 2: {army: [lancer], hand: [royal]}
  f1.stack: [bishop]
  e2.stack: [archer]
  g1.stack: [scout]
  f2.stack: [lancer]
steps:
  - play: preach bishop bishop
  - moves: [attack bishop lancer]
---
name: The Bishop's recruit sets off the Mercenary, once the Bishop has moved
covers: [NB-21, NB-24, OP-9]
given:
  phase: spend_coins
  seat 1: {army: [bishop, mercenary], hand: [bishop], supply: [mercenary]}
  seat 2: {hand: [royal]}
  f4.stack: [bishop]
  g3.stack: [mercenary]
steps:
  - play: preach bishop mercenary
  - refused: control mercenary
  - play: [move bishop f5, control mercenary]
---
name: No bolstered unit can attack the Bishop, by any means
covers: [NB-16]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer, scout], hand: [knight, archer, scout]}
  seat 2: {army: [bishop], hand: [royal]}
  f5.stack: [knight, knight]
  f2.stack: [archer, archer]
  e4.stack: [scout]
  f4.stack: [bishop]
steps:
  - refused: [attack knight bishop, volley archer bishop]
  - play: attack scout bishop
---
name: The Earl may take a step when it is deployed, but not when it is bolstered
covers: [NB-17]
given:
  phase: spend_coins
  seat 1: {army: [earl], hand: [earl, earl]}
  seat 2: {army: [scout], hand: [royal, scout]}
steps:
  - play: deploy earl e2
  - offered: [move, decline]
  - play: [move earl e3, pass royal, bolster earl]
  - asked: 2
---
name: The Earl controls and proclaims a sealed decree with no seal left, and the Herald follows
covers: [NB-17, NB-30]
given:
  phase: spend_coins
  seat 1: {army: [earl, herald], hand: [earl], box: [earl]}
  seat 2: {hand: [royal]}
  g3.stack: [earl]
  d4.stack: [herald]
  decrees: [reinforce, guard, march]
  A: {sealed: [reinforce, guard, march]}
steps:
  - play: [control_and_proclaim earl reinforce, take_back earl, control herald]
  - expect:
      A: {sealed: [reinforce, guard, march]}
      g3.marker: A
      seat 1: {supply: [earl], discards: [earl face_up]}
---
name: The Earl's decree is judged once it has control, and uses no seal
covers: [NB-17, OP-8]
given:
  phase: spend_coins
  seat 1: {army: [earl], hand: [earl]}
  seat 2: {army: [scout], hand: [royal]}
  g3.stack: [earl]
  g4.stack: [scout]
  decrees: [guard, march]
steps:
  - refused: control_and_proclaim earl march
    because: all_of_it
  - play: [control_and_proclaim earl guard, attack earl scout]
  - expect: empty(A.sealed)
---
name: The Earl's new location is a place to redeploy to
covers: [OP-8]
given:
  phase: spend_coins
  seat 1: {army: [earl], hand: [earl]}
  seat 2: {army: [scout, archer], hand: [royal]}
  g3.stack: [earl]
  e2.stack: [scout]
  h1.stack: [archer]
  decrees: [redeploy]
steps:
  - play: control_and_proclaim earl redeploy
  - moves: [redeploy_unit earl g3]
---
name: The Earl's tactic needs a location to take
covers: [NB-17]
given:
  phase: spend_coins
  seat 1: {army: [earl], hand: [earl]}
  seat 2: {hand: [royal]}
  e2.stack: [earl]
  decrees: [spy]
steps:
  - refused: control_and_proclaim earl spy
    because: can_control
---
name: A plain control by the Earl proclaims nothing
covers: [NB-30]
given:
  phase: spend_coins
  seat 1: {army: [earl, herald], hand: [earl]}
  seat 2: {hand: [royal]}
  g3.stack: [earl]
  d4.stack: [herald]
  decrees: [spy]
steps:
  - play: control earl
  - asked: 2
---
name: If the Earl's control wins, no decree follows
covers: [NB-30]
given:
  phase: spend_coins
  seat 1: {army: [earl], hand: [earl]}
  seat 2: {hand: [royal]}
  h4.stack: [earl]
  decrees: [spy]
  d4.marker: A
  e5.marker: A
  g3.marker: A
steps:
  - play: control_and_proclaim earl spy
  - result: {ending: all_markers_placed, winners: [1]}
---
name: The Herald bolsters a neighbouring friend of one coin from the supply, and never itself
covers: [NB-18, NB-22]
given:
  phase: spend_coins
  seat 1: {army: [herald, knight, scout, archer, lancer], hand: [herald], supply: [herald, knight, scout, lancer]}
  seat 2: {army: [ensign], supply: [ensign], hand: [royal]}
  f4.stack: [herald]
  f5.stack: [knight]
  f3.stack: [scout, scout]
  e4.stack: [archer]
  f6.stack: [lancer]
  g4.stack: [ensign]
steps:
  - refused: [rally herald herald, rally herald scout, rally herald lancer, rally herald ensign]
  - refused: rally herald archer
    because: coin_in_supply
  - play: rally herald knight
  - expect:
      f5.stack: [knight, knight]
      seat 1: {supply: [herald, scout, lancer]}
---
name: The Herald bolsters a teammate's unit from the teammate's supply
covers: [OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [herald], hand: [herald]}
  seat 2: {hand: [royal]}
  seat 3: {army: [knight], supply: [knight]}
  f4.stack: [herald]
  f5.stack: [knight]
steps:
  - play: rally herald knight
  - expect:
      f5.stack: [knight, knight]
      seat 3: {supply: []}
---
name: The Herald's free maneuver comes after the decree, and may be its tactic
covers: [NB-18, OP-9]
given:
  phase: spend_coins
  seat 1: {army: [herald, knight], hand: [royal], box: [knight]}
  seat 2: {army: [scout], hand: [royal], box: [scout]}
  f4.stack: [herald]
  f5.stack: [knight]
  decrees: [reinforce]
steps:
  - play: [proclaim reinforce, take_back knight]
  - offered: [move, rally, decline]
  - play: [rally herald knight, proclaim reinforce, take_back scout]
  - refused: decline
---
name: The active player orders attributes that are due together
covers: [NB-21]
given:
  phase: spend_coins
  seat 1: {army: [swordsman, herald], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  e2.stack: [swordsman]
  d4.stack: [herald]
  f2.stack: [scout]
  decrees: [guard]
steps:
  - play: [proclaim guard, attack swordsman scout]
  - offered: [resolve]
  - play: [resolve herald_spreads_the_word guard, control herald, move swordsman f2]
  - asked: 2
---
name: The revised Royal Guard takes one or two clear steps to another location of its side
covers: [NB-19, NB-20, OP-3]
given:
  phase: spend_coins
  seat 1: {army: [royal_guard], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  g3.stack: [royal_guard]
  f4.stack: [scout]
  g3.marker: A
  e5.marker: A
  h4.marker: A
  i2.marker: B
steps:
  - moves: [escort royal_guard h1, escort royal_guard h4, pass royal]
  - play: escort royal_guard h1
  - expect:
      h1.stack: [royal_guard]
      seat 1: {discards: [royal face_up]}
---
name: The revised Royal Guard may take just one step, and keeps its attribute
covers: [NB-19]
given:
  phase: spend_coins
  seat 1: {army: [royal_guard], hand: [royal], supply: [royal_guard]}
  seat 2: {army: [scout], hand: [scout]}
  f2.stack: [royal_guard]
  d3.stack: [scout]
steps:
  - play: [escort royal_guard e2, attack scout royal_guard]
  - offered: [lose_from_supply, lose_from_stack]
---
name: The old Royal Guard can be kept
covers: [OP-3]
options: {revised_royal_guard: false}
given:
  phase: spend_coins
  seat 1: {army: [royal_guard], hand: [royal]}
  seat 2: {hand: [royal]}
  f1.stack: [royal_guard]
steps:
  - moves: [escort royal_guard e2, escort royal_guard f2, escort royal_guard g1, pass royal]
---
name: A unit from another house rule works with the nobles
with: [war-chest-halberdier]
given:
  phase: spend_coins
  seat 1: {army: [herald, halberdier], hand: [herald, halberdier], supply: [halberdier]}
  seat 2: {army: [scout, bishop], hand: [royal, scout]}
  f4.stack: [halberdier]
  e4.stack: [herald]
  f6.stack: [bishop]
  h4.stack: [scout]
steps:
  - play: [rally herald halberdier, pass royal]
  - refused: hook halberdier bishop
  - play: hook halberdier scout
  - expect:
      seat 2: {box: [scout]}
---
name: Every hex of a Lancer's or Light Cavalry's way must be empty
covers: [NB-20]
given:
  phase: spend_coins
  seat 1: {army: [lancer, light_cavalry, ensign, archer, knight, footman], hand: [lancer, light_cavalry]}
  seat 2: {army: [scout, cavalry], hand: [royal]}
  f4.stack: [lancer]
  f1.stack: [light_cavalry]
  e2.stack: [ensign]
  f2.stack: [archer]
  g1.stack: [knight]
  f5.stack: [footman]
  f6.stack: [scout]
  f7.stack: [cavalry]
steps:
  - offered: [move, bolster, pass]
---
name: A Bannerman with nobody to push is not asked
covers: [NB-15]
given:
  phase: spend_coins
  seat 1: {army: [bannerman], hand: [bannerman]}
  seat 2: {hand: [royal]}
  f4.stack: [bannerman]
steps:
  - play: move bannerman f5
  - asked: 2
