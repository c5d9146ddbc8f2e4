name: A queen doesn't count herself
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [QH, JH, KH]}
  seat 2: {courtyard: [QS]}
steps:
  - expect: strength(QH) == 18 and strength(QS) == 12
---
name: Command and the king's tax come before the rest of Income
given:
  phase: play
  active: 1
  seat 1: {courtyard: [KH, KD], hand: [2H, 4C, 5C, 6C]}
  seat 2: {courtyard: [JS]}
steps:
  - offered: [tax, arm, done]
  - expect: {phase: command, seat 1: {gold: 0}}
  - play: [tax KH, heal 2H KH, done]
  - expect: {phase: income, seat 1: {gold: 2}, KH.stamina: 3}
  - offered: [sell, done]
  - play: done
  - offered: [buy, done]
  - play: done
  - offered: [challenge, done]
---
name: Each player may use each suit once a game, and all four in one turn
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH], hand: [8H, 9H, 8D, 9D, 8C, 9C, 8S, 9S]}
  seat 2: {courtyard: [JS, JC], hand: [4S]}
  KH.stamina: 1
steps:
  - play: [heal 8H KH, restock 8D, salvage 8C 8H, peek 8S]
  - play: [done, done, done, done]
  - play: [peek 4S, done, done, done, done]
  - do: move 4S to seat(2).hand
  - refused: [heal 9H KH, restock 9D, salvage 9C 8D, peek 9S]
    because: once_a_game
---
name: Diamonds work only for the player with fewer nobles
given:
  phase: command
  active: 1
  seat 1: {courtyard: [JH], hand: [9D]}
  seat 2: {courtyard: [JS]}
steps:
  - refused: restock 9D
    because: outnumbered
  - do: move JC to seat(2).courtyard
  - play: restock 9D
  - expect: count(me.hand) == 3
---
name: A turn's cards are all paid for before any is drawn
given:
  phase: reinforce
  active: 1
  seat 1: {courtyard: [JH], gold: 9}
  seat 2: {courtyard: [JS]}
  support_deck: [6C, 5C, 4C]
steps:
  - play: [buy, buy, buy]
  - expect: {seat 1: {hand: [], gold: 6}}
  - hidden: {piece: 4C, from: 1}
  - refused: buy
    because: limit
  - play: done
  - expect: {phase: duel, seat 1: {hand: [4C, 5C, 6C]}}
  - play: [done, done, done, done]
  - expect: {phase: duel, seat 2: {hand: []}}
---
name: You can't pay for more cards than are left
given:
  phase: reinforce
  active: 1
  seat 1: {courtyard: [JH], gold: 9}
  seat 2: {courtyard: [JS]}
  discards: [4C]
  do: move (support_deck without 5C) to seat(2).hand
steps:
  - play: [buy, buy]
  - refused: buy
    because: supply
  - play: done
  - expect: {seat 1: {hand: [4C, 5C], gold: 7}}
---
name: A courtyard has no size limit
given:
  phase: reinforce
  active: 1
  seat 1: {courtyard: [JH, QH, KH], gold: 10}
  seat 2: {courtyard: [JS]}
steps:
  - play: [hire, hire]
  - expect: count(me.courtyard) == 5
