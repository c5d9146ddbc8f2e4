name: The Halberdier can be dealt
shuffles: [[halberdier]]
steps:
  - expect: halberdier in seat(1).army and count(seat(1).supply where it.kind == halberdier) == 2
---
name: It pulls in a target along a clear line, and attacks it
given:
  phase: spend_coins
  seat 1: {army: [halberdier, ensign], hand: [halberdier]}
  seat 2: {army: [scout, archer, lancer, knight, footman, cavalry], hand: [royal]}
  f4.stack: [halberdier]
  e4.stack: [ensign]
  f6.stack: [scout, scout]
  d4.stack: [archer]
  g2.stack: [lancer]
  h4.stack: [knight]
  f3.stack: [footman]
  i1.stack: [cavalry]
steps:
  - refused: [hook halberdier archer, hook halberdier lancer, hook halberdier knight]
  - refused: [hook halberdier footman, hook halberdier cavalry]
  - play: hook halberdier scout
  - expect:
      f5.stack: [scout]
      seat 1: {discards: [halberdier face_up]}
      seat 2: {box: [scout]}
---
name: It digs in while its supply lasts
given:
  phase: spend_coins
  seat 1: {army: [halberdier], hand: [halberdier], supply: [halberdier]}
  seat 2: {army: [scout], hand: [scout, royal], supply: [scout]}
  g3.stack: [halberdier]
  e5.stack: [scout]
steps:
  - play: [control halberdier, control scout]
  - expect:
      g3.stack: [halberdier, halberdier]
      e5.stack: [scout]
