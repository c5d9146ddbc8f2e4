name: One card earns nothing
covers: [CC-15]
given:
  phase: play
  seat 1: {hand: [KS]}
steps:
  - play: [appoint KS 1, done]
  - expect: {phase: battle, KS.army: 0, seat 1: {hand: []}}
---
name: Three of one value earn three dice in place of the pair, and every other bonus follows in order
covers: [CC-15, CC-16, CC-20, CC-22, CC-25]
given:
  phase: play
  seat 1: {hand: [8S, 8C, 8H], deck: [9S]}
  map 1: {camp: [KS, KC, KH, KD_2]}
steps:
  - play: [recruit 8S KS, recruit 8C KC, recruit 8H KH]
  - moves: [reinforce KS, reinforce KC, reinforce KH]
  - play: reinforce KS
  - moves: [muster KS KC, muster KS KH, muster KC KH]
  - expect: empty(me.hand)
  - play: muster KS KH
  - expect: {KS.army: 12, KC.army: 8, KH.army: 9, seat 1: {hand: [9S]}, phase: battle}
  - expect: enemy_shaken and not drilled and favoured_suit == none
---
name: Three of one suit help only your generals of that suit, and only this turn
covers: [CC-17, CC-25]
given:
  phase: play
  seat 1: {hand: [QD, 8D, 10D]}
  map 1: {camp: [QH, QD_2]}
  map 2: {camp: [JD]}
steps:
  - play: [appoint QD 1, recruit 8D QD, recruit 10D QD]
  - expect: need(QD_1) == 3 and need(JD) == 4 and need(QH) == 4 and need(QD_2) == 4
  - expect: count(me.hand) == 1
  - expect: not enemy_shaken and not drilled
  - play: done
  - expect: need(QD_1) == 4 and need(QD_2) == 4
---
name: Three values in a row count in any order, and only this turn
covers: [CC-18]
given:
  phase: play
  seat 1: {hand: [JH, 9S, 10S]}
  map 1: {camp: [KS]}
steps:
  - play: [recruit 10S KS, appoint JH 2, recruit 9S KS]
  - expect: drilled and favoured_suit == none
  - play: done
  - expect: not drilled
---
name: An ace is low in a row
covers: [CC-18, CC-24]
given:
  phase: play
  seat 1: {hand: [AS, 2S, 3H]}
  map 1: {camp: [KS, KH]}
steps:
  - play: [augment AS KS, recruit 2S KS, recruit 3H KH]
  - expect: drilled
  - expect: count(me.hand) == 1   # for the two black cards; an ace with no new general earns nothing
---
name: A row doesn't wrap from king to ace
covers: [CC-18]
given:
  phase: play
  seat 1: {hand: [QH, KS, AS]}
steps:
  - play: [appoint QH 1, appoint KS 1, augment AS KS]
  - expect: not drilled
---
name: Two values with a gap of one are no row, even with a pair
covers: [CC-18, CC-19]
given:
  phase: play
  seat 1: {hand: [JH, JS, KS]}
steps:
  - play: [appoint JH 1, appoint JS 1, appoint KS 2, draw]
  - expect: not drilled
---
name: A pair may draw a card, which can't be played this turn
covers: [CC-15, CC-19]
given:
  phase: play
  seat 1: {hand: [4S, 4H], deck: [9S]}
  map 1: {camp: [KS, KH]}
steps:
  - play: [recruit 4S KS, recruit 4H KH, done]
  - offered: [draw, redeploy]
  - play: draw
  - expect: {seat 1: {hand: [9S]}, phase: battle}
---
name: A pair may move a general who has marched, with no attrition and never onto its own suit
covers: [CC-5, CC-19]
given:
  phase: move
  seat 1: {deck: [4S, 4H]}
  map 1: {camp: [KS]}
  map 3: {camp: [JS, KH]}
  map 5: {camp: [QD_2]}
  KS.army: 100
dice: [1]
steps:
  - play: [march KS 2, done, recruit 4S KS, recruit 4H KH, done]
  - moves: [draw, redeploy KS 1, redeploy JS 4, redeploy KH 2, redeploy KH 4]
  - refused: redeploy KS 3
    because: room
  - play: redeploy KS 1
  - expect: KS.cell == map(1) and KS.army == 103 and empty(me.hand)
---
name: A pair's draw is offered even when no card is left
covers: [CC-19]
given:
  phase: play
  rest: {seat(1).deck: seat(1).graveyard}
  seat 1: {hand: [KS, KH]}
steps:
  - play: [appoint KS 1, appoint KH 1, done, draw]
  - expect: empty(me.hand)
---
name: Two jokers have no value, suit or colour to match
covers: [CC-2, CC-17, CC-18, CC-19, CC-25]
given:
  phase: play
  seat 1: {hand: [joker, joker, KS]}
  map 1: {camp: [QD_2]}
steps:
  - play: [sabotage joker QD, done, sabotage joker QD, done, appoint KS 2]
  - expect: {phase: battle, seat 1: {hand: []}, drilled: false, favoured_suit: none}
---
name: Three recruits give an only general one die, and mixed numbers don't shake the enemy
covers: [CC-20, CC-22]
given:
  phase: play
  seat 1: {hand: [2S, 4S, 7S]}
  map 1: {camp: [KS, QD_2]}
steps:
  - play: [recruit 2S KS, recruit 4S KS, recruit 7S KS]
  - moves: [muster KS]
  - play: muster KS
  - expect: KS.army == 14 and not enemy_shaken
---
name: Three odd recruits shake the enemy, for this turn only
covers: [CC-22]
given:
  phase: play
  seat 1: {hand: [3S, 5S, 9S]}
  map 1: {camp: [KS]}
steps:
  - play: [recruit 3S KS, recruit 5S KS, recruit 9S KS, muster KS]
  - expect: enemy_shaken
  - play: done
  - expect: not enemy_shaken
---
name: A jack is not an odd recruit
covers: [CC-20, CC-22]
given:
  phase: play
  seat 1: {hand: [JS, 3S, 5S]}
steps:
  - play: [appoint JS 1, recruit 3S JS, recruit 5S JS]
  - expect: {phase: battle, enemy_shaken: false}
---
name: Three generals gain five dice each, and not two more
covers: [CC-15, CC-18, CC-21]
given:
  phase: play
  seat 1: {hand: [JS, QH, KD]}
  map 5: {camp: [KC]}
steps:
  - play: [appoint JS 1, appoint QH 2, appoint KD 3]
  - expect: {JS.army: 5, QH.army: 5, KD.army: 5, KC.army: 0, drilled: true}
---
name: Two generals gain two dice each, and count for that turn only
covers: [CC-15, CC-23, CC-25]
given:
  phase: play
  seat 1: {hand: [JS, QH]}
  map 5: {camp: [KC]}
steps:
  - play: [appoint JS 1, appoint QH 2, done]
  - expect: {JS.army: 2, QH.army: 2, KC.army: 0, seat 1: {hand: []}}
  - play: [done, done, done]
  - expect: JS.army == 2 and empty(played)
---
name: An ace and a general draw two cards
covers: [CC-24]
given:
  phase: play
  seat 1: {hand: [AS, QH], deck: [2C, 3C]}
  map 1: {camp: [KS]}
steps:
  - play: [augment AS KS, appoint QH 2, done]
  - expect: {seat 1: {hand: [2C, 3C]}}
---
name: A bonus that shuffles the played cards away doesn't lose the later bonuses
covers: [CC-8, CC-15, CC-25]
given:
  phase: play
  rest: {seat(1).deck: seat(1).graveyard}
  seat 1: {hand: [4S, 4C, 6S]}
  map 1: {camp: [KS, KC]}
shuffles: [[4S, 4C, 6S]]
steps:
  - play: [recruit 4S KS, recruit 4C KC, recruit 6S KS, draw]
  - expect: {seat 1: {hand: [6S], discards: []}}
  - hidden: {piece: 6S, from: 2}
  - play: muster KS KC
  - expect: {seat 1: {hand: [6S, 4C]}, enemy_shaken: true}
