name: The Archer hits at distance two, in line or not and over anything, but never a neighbour
covers: [WC-47, WC-63]
given:
  phase: spend_coins
  seat 1: {army: [archer, ensign], hand: [archer]}
  seat 2: {army: [scout, lancer, cavalry, footman], hand: [royal]}
  f4.stack: [archer]
  d4.stack: [ensign]
  f5.stack: [scout]
  f6.stack: [lancer]
  g2.stack: [cavalry]
  i4.stack: [footman]
steps:
  - refused: attack archer scout
    because: has_an_attack
  - refused: [volley archer scout, volley archer footman, volley archer ensign]
  - play: volley archer lancer
  - expect:
      f6.stack: []
---
name: The Archer's target need not be in line
covers: [WC-47]
given:
  phase: spend_coins
  seat 1: {army: [archer], hand: [archer]}
  seat 2: {army: [cavalry], hand: [royal]}
  f4.stack: [archer]
  g2.stack: [cavalry]
steps:
  - play: volley archer cavalry
  - expect:
      seat 2: {box: [cavalry]}
---
name: The Cavalry steps and then attacks any neighbour, and must do both
covers: [WC-49]
given:
  phase: spend_coins
  seat 1: {army: [cavalry, archer, ensign], hand: [cavalry]}
  seat 2: {army: [scout, lancer, footman], hand: [royal]}
  f1.stack: [cavalry]
  e2.stack: [archer]
  g1.stack: [ensign]
  g2.stack: [scout]
  e3.stack: [lancer]
  f4.stack: [footman]
steps:
  - moves: [charge cavalry f2 scout, charge cavalry f2 lancer, move cavalry f2, bolster cavalry, pass cavalry]
  - play: charge cavalry f2 lancer
  - expect:
      f2.stack: [cavalry]
      e3.stack: []
---
name: The Crossbowman shoots two hexes along a clear line, and keeps its ordinary attack
covers: [WC-50, WC-65]
given:
  phase: spend_coins
  seat 1: {army: [crossbowman], hand: [crossbowman, crossbowman]}
  seat 2: {army: [scout, lancer, cavalry, archer, footman], hand: [royal, scout]}
  f4.stack: [crossbowman]
  f5.stack: [scout]
  f6.stack: [lancer]
  g2.stack: [cavalry]
  h4.stack: [archer]
  c4.stack: [footman]
steps:
  - refused: [shoot crossbowman lancer, shoot crossbowman cavalry, shoot crossbowman footman, shoot crossbowman scout]
  - play: [shoot crossbowman archer, pass royal, attack crossbowman scout]
  - expect:
      seat 2: {box: [archer, scout]}
---
name: The Ensign gives a friend one step, from and to within two hexes
covers: [WC-51, WC-66, OP-5]
given:
  phase: spend_coins
  seat 1: {army: [ensign, knight, archer], hand: [ensign]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [ensign]
  f6.stack: [knight]
  f1.stack: [archer]
  g3.stack: [scout]
steps:
  - refused:
      - order_move ensign knight f7
      - order_move ensign knight g4
      - order_move ensign archer f2
      - order_move ensign scout g4
      - order_move ensign ensign f3
  - play: order_move ensign knight g5
  - expect:
      g5.stack: [knight]
      f4.stack: [ensign]
---
name: An Ensign or a Marshall with nobody else to order has no tactic
covers: [OP-5]
given:
  phase: spend_coins
  seat 1: {army: [ensign, marshall], hand: [ensign, marshall]}
  seat 2: {army: [scout], hand: [royal]}
  f1.stack: [ensign]
  f5.stack: [marshall]
  f6.stack: [scout]
steps:
  - offered: [move, attack, bolster, pass]
---
name: Two Footmen can be deployed, and a plain action affects the one that you choose
covers: [WC-52]
given:
  phase: spend_coins
  seat 1: {army: [footman], hand: [footman, footman, footman]}
  seat 2: {army: [scout], hand: [royal, scout, scout]}
  f4.stack: [footman]
steps:
  - play: [deploy footman e2, pass royal]
  - refused: deploy footman h1
    because: not_out_yet
  - play: [bolster footman@e2, pass scout, move footman@f4 f5]
  - expect:
      e2.stack: [footman, footman]
      f5.stack: [footman]
  - asked: 2
---
name: The Footmen act in the order that you choose, each in its own way, and neither may decline
covers: [WC-52, WC-68, OP-6]
given:
  phase: spend_coins
  seat 1: {army: [footman], hand: [footman]}
  seat 2: {army: [scout], hand: [royal]}
  g3.stack: [footman]
  f5.stack: [footman]
  f6.stack: [scout]
steps:
  - play: order_footmen footman@g3
  - offered: [move, control]
  - play: control footman
  - offered: [move, attack]
  - play: attack footman scout
  - expect:
      g3.marker: A
      seat 1: {discards: [footman face_up]}
      seat 2: {box: [scout]}
  - asked: 2
---
name: One Footman may use the tactic alone
covers: [OP-6]
given:
  phase: spend_coins
  seat 1: {army: [footman], hand: [footman]}
  seat 2: {hand: [royal]}
  f4.stack: [footman]
steps:
  - play: [order_footmen footman, move footman f5]
  - asked: 2
---
name: A Footman that can't act is left out, and can't go first
covers: [OP-6]
given:
  phase: spend_coins
  seat 1: {army: [footman, archer, knight, scout], hand: [footman]}
  seat 2: {hand: [royal]}
  f1.stack: [footman]
  f5.stack: [footman]
  e2.stack: [archer]
  f2.stack: [knight]
  g1.stack: [scout]
steps:
  - refused: order_footmen footman@f1
  - play: [order_footmen footman, move footman f6]
  - asked: 2
---
name: A Footman that the first one frees must act
covers: [OP-6]
given:
  phase: spend_coins
  seat 1: {army: [footman, archer, scout], hand: [footman]}
  seat 2: {hand: [royal]}
  f1.stack: [footman]
  f2.stack: [footman]
  e2.stack: [archer]
  g1.stack: [scout]
steps:
  - play: [order_footmen footman, move footman f3]
  - moves: [move footman f2]
---
name: The Lancer goes one or two steps along a clear line, and attacks straight ahead
covers: [WC-54, WC-69]
given:
  phase: spend_coins
  seat 1: {army: [lancer, ensign], hand: [lancer]}
  seat 2: {army: [scout, archer, cavalry, footman, crossbowman, swordsman, marshall], hand: [royal]}
  f5.stack: [lancer]
  g5.stack: [ensign]
  f2.stack: [scout]
  d5.stack: [archer]
  f6.stack: [cavalry]
  h5.stack: [footman]
  g3.stack: [crossbowman]
  i2.stack: [swordsman, swordsman]
  h3.stack: [marshall]
steps:
  - refused: attack lancer cavalry
    because: has_an_attack
  - refused: [joust lancer cavalry, joust lancer footman, joust lancer crossbowman, joust lancer swordsman]
  - play: joust lancer scout
  - expect:
      f3.stack: [lancer]
      f2.stack: []
---
name: The Lancer may stop after one step, but can't go three
covers: [WC-54]
given:
  phase: spend_coins
  seat 1: {army: [lancer], hand: [lancer]}
  seat 2: {army: [scout, archer], hand: [royal]}
  f5.stack: [lancer]
  f1.stack: [scout]
  d5.stack: [archer]
steps:
  - refused: joust lancer scout
  - play: joust lancer archer
  - expect:
      e5.stack: [lancer]
      d5.stack: []
---
name: The Light Cavalry takes two steps through empty hexes, or its ordinary one
covers: [WC-55, WC-70, OP-7]
given:
  phase: spend_coins
  seat 1: {army: [light_cavalry, archer, knight], hand: [light_cavalry]}
  seat 2: {hand: [royal]}
  f1.stack: [light_cavalry]
  e2.stack: [archer]
  g2.stack: [knight]
steps:
  - moves:
      - move light_cavalry f2
      - move light_cavalry g1
      - gallop light_cavalry e3
      - gallop light_cavalry f3
      - gallop light_cavalry h1
      - bolster light_cavalry
      - pass light_cavalry
  - play: gallop light_cavalry e3
  - expect:
      e3.stack: [light_cavalry]
---
name: The Marshall orders an ordinary attack by a friend within two hexes
covers: [WC-56, WC-71, OP-5]
given:
  phase: spend_coins
  seat 1: {army: [marshall, scout, footman, archer, crossbowman, lancer], hand: [marshall]}
  seat 2: {army: [cavalry, ensign, berserker, mercenary, swordsman], hand: [royal]}
  f4.stack: [marshall]
  f6.stack: [scout]
  f1.stack: [footman]
  d4.stack: [archer]
  h4.stack: [crossbowman]
  e5.stack: [lancer]
  f7.stack: [cavalry]
  g1.stack: [ensign]
  d5.stack: [berserker]
  h2.stack: [mercenary]
  f3.stack: [swordsman]
steps:
  - play: order_attack marshall
  - moves: [attack scout cavalry]
  - play: attack scout cavalry
  - expect:
      seat 1: {discards: [marshall face_up]}
      seat 2: {box: [cavalry]}
---
name: The Royal Coin moves the Royal Guard one step, and its own coin doesn't pay for that
covers: [WC-31, WC-59]
given:
  phase: spend_coins
  seat 1: {army: [royal_guard], hand: [royal, royal_guard]}
  seat 2: {army: [scout], hand: [royal, scout]}
  f4.stack: [royal_guard]
steps:
  - refused: escort royal_guard f6
  - play: escort royal_guard f5
  - expect:
      f5.stack: [royal_guard]
      seat 1: {hand: [royal_guard], discards: [royal face_up]}
  - play: pass royal
  - refused: escort royal_guard f4
    because: royal_coin
