name: The Royal Coin takes the Royal Guard one or two clear steps, to a location of its side
covers: [OP-3]
given:
  phase: spend_coins
  seat 1: {army: [royal_guard], hand: [royal]}
  seat 2: {army: [scout], hand: [royal]}
  g3.stack: [royal_guard]
  f4.stack: [scout]
  e5.marker: A
  h4.marker: A
  i2.marker: B
steps:
  - moves: [escort royal_guard h1, escort royal_guard h4, pass royal]
  - play: escort royal_guard h4
  - expect:
      h4.stack: [royal_guard]
      seat 1: {discards: [royal face_up]}
---
name: One step is enough
given:
  phase: spend_coins
  seat 1: {army: [royal_guard], hand: [royal]}
  seat 2: {hand: [royal]}
  f1.stack: [royal_guard]
steps:
  - moves: [escort royal_guard e2, escort royal_guard h1, pass royal]
