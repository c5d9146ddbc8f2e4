name: A coin deploys to an empty location that its side holds
covers: [WC-20, WC-29]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer], hand: [knight]}
  seat 2: {army: [scout], hand: [royal]}
  h1.stack: [archer]
  g3.stack: [scout]
  d4.marker: A
  g3.marker: A
steps:
  - moves: [deploy knight e2, deploy knight d4, pass knight]
  - play: deploy knight d4
  - expect:
      d4.stack: [knight]
      seat 1: {hand: [], discards: []}
---
name: A kind can't be deployed twice, until its unit is destroyed
covers: [WC-20, WC-27]
given:
  phase: spend_coins
  seat 1: {army: [scout], hand: [royal, scout]}
  seat 2: {army: [swordsman, knight], hand: [swordsman, knight]}
  f4.stack: [scout]
  f5.stack: [knight]
steps:
  - refused: deploy scout e2
    because: not_out_yet
  - play: [pass royal, attack knight scout]
  - expect:
      f4.stack: []
      f5.stack: [knight]
      seat 1: {box: [scout]}
  - play: deploy scout e2
---
name: A coin bolsters its own unit anywhere, to any height
covers: [WC-21, WC-29]
given:
  phase: spend_coins
  seat 1: {army: [scout, knight, archer], hand: [scout, knight]}
  seat 2: {hand: [royal]}
  f6.stack: [scout, scout, scout, scout]
  f3.stack: [archer]
steps:
  - refused: [bolster knight, bolster archer]
  - play: bolster scout
  - expect:
      f6.stack: [scout, scout, scout, scout, scout]
      seat 1: {hand: [knight], discards: []}
---
name: The initiative changes hands once a round, and counts from the next round
covers: [WC-22]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight, royal]}
  seat 2: {army: [scout], hand: [scout, royal]}
steps:
  - refused: claim_initiative knight
    because: from_the_enemy
  - play: [pass knight, claim_initiative scout]
  - expect:
      seat 2: {discards: [scout face_down]}
  - asked: 1
  - refused: claim_initiative royal
    because: once_a_round
  - play: [pass royal, pass royal]
  - asked: 2
  - play: [pass scout, claim_initiative knight]
  - expect: initiative == seat(1)
---
name: Any coin recruits any kind that is left in your supply
covers: [WC-23, WC-29, WC-31]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer, scout], hand: [royal], supply: [knight, knight, archer]}
  seat 2: {army: [lancer], supply: [lancer], hand: [royal]}
steps:
  - moves: [recruit royal knight, recruit royal archer, pass royal]
  - play: recruit royal knight
  - expect:
      seat 1: {discards: [royal face_down, knight face_up], supply: [knight, archer]}
---
name: The Royal Coin is never placed, and orders no ordinary unit
covers: [WC-31, WC-29, WC-24]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [royal]}
  seat 2: {hand: [royal]}
  g3.stack: [knight]
  initiative: seat(2)
  active: 1
steps:
  - moves: [claim_initiative royal, pass royal]
  - refused: deploy royal e2
    because: not_royal
---
name: A whole unit steps to an empty neighbour, and takes nothing by entering
covers: [WC-25, WC-32]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer], hand: [knight]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [knight, knight]
  f3.stack: [archer]
  f5.stack: [scout]
  g3.marker: B
steps:
  - moves:
      - move knight e4
      - move knight e5
      - move knight g3
      - move knight g4
      - attack knight scout
      - bolster knight
      - pass knight
  - play: move knight g3
  - expect:
      f4.stack: []
      g3: {stack: [knight, knight], marker: B}
      seat 1: {discards: [knight face_up]}
---
name: Control places a marker, which stays when the unit leaves
covers: [WC-26, WC-32]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer], hand: [knight, knight, archer]}
  seat 2: {army: [scout], hand: [royal, scout, scout]}
  g3.stack: [knight]
  f5.stack: [archer]
steps:
  - refused: control archer
    because: on_a_location
  - play: control knight
  - said: Side A takes g3, and holds 3 of the 6
  - expect:
      seat 1: {discards: [knight face_up]}
  - play: pass royal
  - refused: control knight
    because: not_held_yet
  - play: move knight f4
  - expect: g3.marker == A
---
name: Control replaces an enemy marker, even on a starting location
covers: [WC-26, WC-76]
given:
  phase: spend_coins
  seat 1: {army: [archer], hand: [royal]}
  seat 2: {army: [knight], hand: [knight]}
  e2.stack: [knight]
  active: 2
steps:
  - play: control knight
  - expect: held_by(A) == [h1] and held_by(B) == [d7, e2, g6]
---
name: An attack boxes one coin of a neighbouring enemy
covers: [WC-27]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer], hand: [knight]}
  seat 2: {army: [scout, lancer], hand: [royal]}
  f4.stack: [knight]
  f3.stack: [archer]
  f5.stack: [scout, scout]
  h4.stack: [lancer]
steps:
  - refused: [attack knight lancer, attack knight archer]
  - play: attack knight scout
  - expect:
      f4.stack: [knight]
      f5.stack: [scout]
      seat 1: {discards: [knight face_up], box: []}
      seat 2: {box: [scout]}
  - not_said: destroyed
---
name: A tactic is paid for face up, and only its own unit has it
covers: [WC-28, WC-29]
given:
  phase: spend_coins
  seat 1: {army: [light_cavalry, knight, cavalry], hand: [light_cavalry, knight]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [light_cavalry]
  d4.stack: [knight]
  h2.stack: [cavalry]
  h4.stack: [scout]
steps:
  - refused: [gallop knight d6, charge cavalry h3 scout]
  - play: gallop light_cavalry f6
  - expect:
      seat 1: {hand: [knight], discards: [light_cavalry face_up]}
---
name: A unit that is not on the board can't maneuver
covers: [WC-30]
given:
  phase: spend_coins
  seat 1: {army: [light_cavalry], hand: [light_cavalry]}
  seat 2: {hand: [royal]}
steps:
  - offered: [deploy, pass]
---
name: Deploying and bolstering are no maneuvers, so they don't set off a Berserker
covers: [WC-30]
given:
  phase: spend_coins
  seat 1: {army: [berserker], hand: [berserker, berserker]}
  seat 2: {army: [scout], hand: [royal, scout]}
steps:
  - play: [deploy berserker e2, pass royal, bolster berserker]
  - asked: 2
