name: Drawing the last coin of a bag causes no refill
covers: [WC-14, WC-15]
given:
  seat 1: {army: [archer, knight], bag: [archer, archer, knight], discards: [royal]}
  seat 2: {army: [scout], bag: [scout, scout, scout, scout]}
  phase: draw_coins
steps:
  - expect:
      seat 1: {hand: [archer, archer, knight], bag: [], discards: [royal]}
      seat 2: {hand: [scout, scout, scout], bag: [scout]}
---
name: The discards go into the bag only once it is empty
covers: [WC-15]
given:
  seat 1: {army: [knight, archer], bag: [knight], discards: [archer, archer face_up, archer]}
  seat 2: {bag: [royal]}
  phase: draw_coins
steps:
  - expect:
      seat 1: {hand: [knight, archer, archer], bag: [archer], discards: []}
---
name: A player who runs out has a short hand, and is skipped
covers: [WC-16, WC-17, WC-18]
given:
  seat 1: {bag: [royal]}
  seat 2: {army: [scout], bag: [scout, scout, scout], discards: [royal]}
  phase: draw_coins
steps:
  - expect: count(seat(1).hand) == 1
  - play: [pass royal, pass scout]
  - asked: 2
  - play: pass scout
  - asked: 2
  - expect: empty(seat(1).hand)
  - play: pass scout
  - asked: 1
  - expect: count(seat(1).hand) == 1 and count(seat(2).hand) == 3
---
name: The initiative holder starts, and then turns alternate one coin at a time
covers: [WC-17, WC-24]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight, royal]}
  seat 2: {army: [scout], hand: [scout, royal]}
  initiative: seat(2)
steps:
  - asked: 2
  - play: pass scout
  - asked: 1
  - play: pass knight
  - expect:
      seat 1: {hand: [royal], discards: [knight face_down]}
  - asked: 2
  - refused: decline
  - play: pass royal
  - asked: 1
---
name: The sixth marker wins at once, and the Warrior Priest's draw lapses
covers: [WC-8, WC-19]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest], hand: [warrior_priest], bag: [royal]}
  seat 2: {hand: [royal]}
  h4.stack: [warrior_priest]
  d4.marker: A
  e5.marker: A
  g3.marker: A
steps:
  - play: control warrior_priest
  - result: {ending: all_markers_placed, winners: [1]}
  - expect:
      seat 1: {bag: [royal]}
---
name: The fifth marker doesn't win, nor does destroying every enemy unit
covers: [WC-19, OP-1]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight, knight]}
  seat 2: {army: [scout], hand: [royal, scout]}
  h4.stack: [knight]
  h3.stack: [scout]
  d4.marker: A
  e5.marker: A
steps:
  - play: [control knight, pass royal, attack knight scout]
  - expect: count(held_by(A)) == 5 and empty(units_of(scout))
  - asked: 2
---
name: The first Footman's control wins before the second can act
covers: [WC-19]
given:
  phase: spend_coins
  seat 1: {army: [footman], hand: [footman]}
  seat 2: {hand: [royal]}
  h4.stack: [footman]
  f4.stack: [footman]
  d4.marker: A
  e5.marker: A
  g3.marker: A
steps:
  - play: [order_footmen footman@h4, control footman]
  - result: {ending: all_markers_placed, winners: [1]}
---
name: Others see the kind of action and the recruit, but not the coin that paid
covers: [WC-35, WC-36, WC-37, WC-38]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer, scout, pikeman], hand: [knight, archer], bag: [royal, scout], supply: [pikeman]}
  seat 2: {army: [lancer, cavalry, ensign], hand: [royal, lancer], bag: [cavalry, ensign]}
  f4.stack: [archer]
steps:
  - hidden: {piece: knight, from: 2}
  - known: {piece: knight, to: 1}
  - hidden: {piece: scout, from: 1}
  - known: {piece: pikeman, to: 2}
  - play: recruit knight pikeman
  - said: recruit ? pikeman
    to: 2
  - not_said: knight
    to: 2
  - hidden: {piece: knight, from: 2}
  - known: {piece: knight, to: 1}
  - known: {piece: pikeman, to: 2}
  - play: [pass lancer, move archer f3]
  - expect:
      seat 1: {discards: [knight face_down, pikeman face_up, archer face_up]}
---
name: A refill doesn't show the face-down discards, and hides the face-up ones
covers: [WC-35, WC-37, WC-38]
picks: [archer, archer, archer]
given:
  phase: spend_coins
  seat 1:
    army: [knight, scout, archer, pikeman]
    hand: [royal]
    discards: [knight, scout face_up, archer, archer, archer, pikeman]
  seat 2: {army: [lancer], bag: [lancer]}
steps:
  - known: {piece: scout, to: 2}
  - known: {piece: knight, to: 1}
  - play: pass royal
  - not_said: knight
    to: 2
  - not_said: archer
    to: 2
  - hidden: {piece: knight, from: 2}
  - hidden: {piece: scout, from: 2}
  - known: {piece: scout, to: 1}
