name: Once a turn a 2 or a 3 arms an unarmed noble, with no bonus for its suit
covers: [DU-13]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [JH, JD, KH], hand: [2H, 3H, 4H, AH]}
  seat 2: {courtyard: [JS]}
  KH.weapon: [2C]
steps:
  - refused: [arm 4H JH, arm AH JH]
    because: a_weapon
  - refused: arm 2H KH
    because: unarmed
  - refused: arm 2H JS
  - play: arm 3H JH
  - expect: strength(JH) == 14 and strength(KH) == 15
  - known: {piece: 3H, to: 2}
  - refused: arm 2H JD
    because: limit
  - play: [done, done, done, done, done, done, done, done, arm 2H JD]
  - expect: {JH.weapon: [3H], JD.weapon: [2H]}
---
name: With weapon_suit_bonus, a weapon of the noble's suit adds 2 more
covers: [DU-13]
options: {weapon_suit_bonus: true}
given:
  phase: command
  active: 1
  seat 1: {courtyard: [JH, JD, JC]}
  seat 2: {courtyard: [JS]}
  JH.weapon: [3H]
  JD.weapon: [2H]
steps:
  - expect: strength(JH) == 16 and strength(JD) == 13 and strength(JC) == 11
---
name: Three nobles get two shifts a turn, each between a pair with a weapon
covers: [DU-14]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [JH, JD, KH]}
  seat 2: {courtyard: [JS, JC]}
  JH.weapon: [2C]
  JS.weapon: [2S]
  JC.weapon: [3S]
steps:
  - moves: [shift JH JD, shift JH KH, done]
  - play: shift JH JD
  - expect: {JH.weapon: [], JD.weapon: [2C]}
  - play: shift JD KH
  - refused: shift JD KH
    because: limit
  - play: [done, done, done, done, shift JS JC]
  - expect: {JS.weapon: [3S], JC.weapon: [2S]}
  - moves: [done]
---
name: Any card serves for its suit's ability, once a turn
covers: [DU-15]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH], hand: [AH, 10D, 5C, 7S]}
  seat 2: {courtyard: [JS], hand: [9S]}
  KH.stamina: 1
  discards: [8C]
steps:
  - moves: [heal AH KH, restock 10D, salvage 5C 8C, peek 7S, done]
  - play: heal AH KH
  - expect: {phase: command, discards: [8C, AH]}
  - refused: [restock 10D, salvage 5C 8C, peek 7S]
    because: limit
  - play: [done, done, done, done, peek 9S]
---
name: With suit_abilities off, there are none
covers: [DU-15]
options: {suit_abilities: false}
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH], hand: [AH, 10D, 5C, 7S]}
  seat 2: {courtyard: [JS], hand: [9S]}
  KH.stamina: 1
  discards: [8C]
steps:
  - moves: [done]
---
name: An ability needs something to act on
covers: [DU-15, DU-16, DU-17, DU-18, DU-19]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH]}
  seat 2: {courtyard: [JS]}
  JS.stamina: 1
  do: move support_deck to seat(1).hand
steps:
  - offered: [arm, done]
---
name: A heart gives a wounded noble 1 stamina back
covers: [DU-16]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH, JD], hand: [9H]}
  seat 2: {courtyard: [JS]}
  KH.stamina: 1
steps:
  - refused: heal 9H JD
    because: wounded
  - play: heal 9H KH
  - said: KH is back to 2 stamina.
  - expect: {KH.stamina: 2, discards: [9H]}
---
name: A diamond draws three cards
covers: [DU-17]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH], hand: [9D]}
  seat 2: {courtyard: [JS]}
  support_deck: [6C, 5C, 4C]
steps:
  - play: restock 9D
  - expect: {phase: command, seat 1: {hand: [4C, 5C, 6C]}, discards: [9D]}
  - hidden: {piece: 4C, from: 2}
---
name: A diamond draws what there is, and is discarded too late to draw itself
covers: [DU-7, DU-15, DU-17]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH], hand: [9D]}
  seat 2: {courtyard: [JS]}
  discards: [4C]
  do: move support_deck to seat(2).hand
steps:
  - play: restock 9D
  - expect: {seat 1: {hand: [4C]}, discards: [9D]}
---
name: A club takes any discard but itself, and the opponent sees which
covers: [DU-15, DU-18]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH], hand: [9C, 8H]}
  seat 2: {courtyard: [JS]}
  discards: [AS, 4D]
steps:
  - moves: [salvage 9C AS, salvage 9C 4D, done]
  - play: salvage 9C AS
  - expect: {phase: command, seat 1: {hand: [AS, 8H]}, discards: [4D, 9C]}
  - known: {piece: AS, to: 2}
  - hidden: {piece: 8H, from: 2}
---
name: A spade shows you the opponent's hand
covers: [DU-19]
given:
  phase: command
  active: 1
  seat 1: {courtyard: [KH], hand: [9S, 8H]}
  seat 2: {courtyard: [JS], hand: [AD, 5C]}
steps:
  - hidden: {piece: AD, from: 1}
  - play: peek 9S
  - known: {piece: AD, to: 1}
  - known: {piece: 5C, to: 1}
  - hidden: {piece: 8H, from: 2}
  - expect: {phase: command, discards: [9S]}
