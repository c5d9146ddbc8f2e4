name: Each kind of card has its own way to be played, and needs a target
covers: [CC-2, CC-9]
options: {regions: 3}
given:
  phase: play
  seat 1: {hand: [JH, 4S, 4D, AS, AC, joker, joker]}
  map 1: {camp: [KS]}
  map 2: {camp: [QD_2]}
steps:
  - moves: [appoint JH 1, appoint JH 2, appoint JH 3, recruit 4S KS, augment AS KS, sabotage joker QD, done]
---
name: With no general on the map, only a general can be played
covers: [CC-9]
given:
  phase: play
  seat 1: {hand: [4S, AS, joker]}
steps:
  - moves: [done]
---
name: Cards take effect one by one, and the third is the last
covers: [CC-9, CC-10]
given:
  phase: play
  seat 1: {hand: [KS, 4S, JH, 9S]}
steps:
  - refused: recruit 4S KS
  - play: appoint KS 4
  - expect: {map 4: {camp: [KS]}, KS.army: 0}
  - known: {piece: KS, to: 2}
  - play: [recruit 4S KS, appoint JH 1]
  - expect: {phase: battle}
  - expect: 9S in me.hand
---
name: A general is appointed anywhere but beside your own of that suit
covers: [CC-5, CC-10]
given:
  phase: play
  seat 1: {hand: [KS]}
  map 1: {camp: [JS]}
  map 2: {camp: [QS_2]}
  map 3: {camp: [QH]}
steps:
  - moves: [appoint KS 2, appoint KS 3, appoint KS 4, appoint KS 5, done]
  - refused: appoint KS 1
    because: room
---
name: A recruit adds its number to a general of its suit, and is discarded
covers: [CC-11]
given:
  phase: play
  seat 1: {hand: [4S]}
  map 1: {camp: [KS, KC, QS_2]}
  KS.army: 3
steps:
  - moves: [recruit 4S KS, done]
  - refused: recruit 4S KC
    because: same_suit
  - play: recruit 4S KS
  - expect: {KS.army: 7, seat 1: {hand: [], discards: [4S]}}
  - said: The army of KS grows by 4, to 7.
---
name: A diamond of 6 or less brings one more die
covers: [CC-11]
given:
  phase: play
  seat 1: {hand: [6D, 7D]}
  map 1: {camp: [JD]}
steps:
  - play: recruit 6D JD
  - expect: JD.army == 7
  - play: recruit 7D JD
  - expect: JD.army == 14
---
name: An ace goes to its own suit until all three of yours are dead, and aces add up
covers: [CC-12]
given:
  phase: play
  seat 1: {hand: [AS, AH, AD], graveyard: [JH, QH, KH, JD, QD]}
  seat 2: {graveyard: [JD, QD, KD]}
  map 1: {camp: [JS, QS_2]}
steps:
  - moves: [augment AS JS, augment AH JS, done]
  - refused: augment AD JS
    because: same_suit
  - play: augment AS JS
  - expect: need(JS) == 4
  - play: augment AH JS
  - expect: need(JS) == 3
  - expect: {JS.augments: [AS, AH]}
---
name: Each joker makes an enemy need one more, and declining to displace doesn't end your play
covers: [CC-13, CC-14]
given:
  phase: play
  seat 1: {hand: [joker, joker]}
  map 1: {camp: [KS_2, QH]}
dice: []
steps:
  - moves: [sabotage joker KS, done]
  - play: sabotage joker KS
  - moves: [displace 2, displace 5, done]
  - play: done
  - expect: need(KS_2) == 4 and KS_2.cell == map(1)
  - play: [sabotage joker KS, done]
  - expect: need(KS_2) == 5 and count(KS_2.augments) == 2
---
name: Under the other reading, a joker helps its general
covers: [CC-13]
options: {joker_shift: -1}
given:
  phase: play
  seat 1: {hand: [joker]}
  map 1: {camp: [KS_2]}
steps:
  - play: sabotage joker KS
  - expect: need(KS_2) == 2
---
name: A sabotaged general is displaced once, with attrition, and never onto its own suit
covers: [CC-5, CC-14]
given:
  phase: play
  seat 1: {hand: [joker]}
  map 1: {camp: [KS_2]}
  map 2: {camp: [JS_2]}
  map 5: {camp: [QS]}
  KS_2.army: 50
dice: [4]
steps:
  - play: sabotage joker KS
  - asked: 1
  - refused: displace 2
    because: room
  - play: displace 5
  - expect: KS_2.cell == map(5) and KS_2.army == 48
  - expect: {phase: play}
  - moves: [done]
