name: A duel adds strength, weapon and dice, then the attacker's support and the defender's
covers: [DU-4, DU-5, DU-13, DU-20, DU-22, DU-23, DU-25]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [KH], hand: [4H, 9C]}
  seat 2: {courtyard: [JS], hand: [5D, 2S, 10S]}
  KH.weapon: [2D]
dice: [1, 2, 6]
steps:
  - play: challenge KH JS
  - asked: 2
  - moves: [done]
  - play: done
  - said: KH 18, JS 17.
  - asked: 1
  - moves: [support 4H, support 9C, done]
  - play: support 4H
  - said: KH 24, JS 17.
  - known: {piece: 4H, to: 2}
  - asked: 2
  - play: support 5D
  - said: KH 24, JS 22.
  - moves: [support 2S, support 10S, done]
  - play: support 2S
  - said: KH 24, JS 26.
  - said: JS wins the duel, and Seat 2 gains 1 gold.
  - expect:
      phase: income
      active: 2
      KH: {stamina: 2, weapon: [2D]}
      JS.stamina: 2
      discards: [4H, 5D, 2S]
      seat 1: {gold: 0}
      seat 2: {gold: 2}  # with the next turn's income
      attacker: none
      defender: none
---
name: An attacking jack may play two cards or stop at one, and an empty hand is still asked
covers: [DU-5, DU-23, DU-25]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [JH], hand: [4C, 9C]}
  seat 2: {courtyard: [JS]}
dice: [1, 4]
steps:
  - play: [challenge JH JS, done, support 4C]
  - moves: [support 9C, done]
  - play: done
  - asked: 2
  - moves: [done]
  - play: done
  - expect: JS.stamina == 1 and JH.stamina == 2 and seat(1).gold == 1
---
name: A queen gains 3 for each noble in her courtyard, herself included, and has one die and one card
covers: [DU-5, DU-6]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [QH, JH, KH], hand: [4C, 5C]}
  seat 2: {courtyard: [QS]}
dice: [1, 2]
steps:
  - play: [challenge QH QS, done]
  - said: QH 22, QS 17.
  - play: support 4C
  - asked: 2
---
name: With queen_counts_herself off, she counts only the others
covers: [DU-6]
options: {queen_counts_herself: false}
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [QH, JH, KH]}
  seat 2: {courtyard: [QS]}
steps:
  - expect: strength(QH) == 18 and strength(QS) == 12
---
name: The defender may pay 2 gold to send in another noble, once, before the dice
covers: [DU-21]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [JH]}
  seat 2: {courtyard: [JS, JC, KS], gold: 1}
dice: [6, 1, 1]
steps:
  - play: challenge JH JS
  - refused: substitute KS
    because: gold
  - do: seat(2).gold = 2
  - moves: [substitute JC, substitute KS, done]
  - play: substitute KS
  - said: JH 17, KS 15.
  - expect: seat(2).gold == 0
  - asked: 1
  - play: [done, done]
  - expect: KS.stamina == 2 and JS.stamina == 2
---
name: The attacker's ace wins on the spot, with no second card and no answer
covers: [DU-24]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [JH], hand: [AC, 9C]}
  seat 2: {courtyard: [KS], hand: [AS]}
dice: [1, 6, 6]
steps:
  - play: [challenge JH KS, done, support AC]
  - expect: {phase: income, active: 2, KS.stamina: 2, JH.stamina: 2, seat 1: {gold: 1}, discards: [AC]}
---
name: The defender's ace beats any total
covers: [DU-24]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [KH], hand: [10H]}
  seat 2: {courtyard: [JS], hand: [AS, 9C]}
dice: [6, 6, 1]
steps:
  - play: [challenge KH JS, done, support 10H, support AS]
  - expect: {phase: income, active: 2, KH.stamina: 2, JS.stamina: 2, discards: [10H, AS]}
---
name: A tie changes nothing, though the support is spent
covers: [DU-23, DU-25]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [JH], hand: [2C]}
  seat 2: {courtyard: [JS]}
dice: [1, 3]
steps:
  - play: [challenge JH JS, done, support 2C, done, done]
  - said: The duel is tied
  - expect: {JH.stamina: 2, JS.stamina: 2, seat 1: {gold: 0}, seat 2: {gold: 1}, discards: [2C]}
---
name: With ties_to_defender, the attacker loses a tie
covers: [DU-25]
options: {ties_to_defender: true}
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [JH]}
  seat 2: {courtyard: [JS]}
dice: [3, 3]
steps:
  - play: [challenge JH JS, done, done, done]
  - expect: {JH.stamina: 1, JS.stamina: 2, seat 2: {gold: 2}}
---
name: A noble with no stamina is lost for good, and its weapon is discarded
covers: [DU-26]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [JH]}
  seat 2: {courtyard: [JS, JC], hand: [2D]}
  JS: {stamina: 1, weapon: [2C]}
dice: [6, 1]
steps:
  - play: [challenge JH JS, done, done, support 2D, done]
  - said: JS has no stamina left, and is lost.
  - expect: {seat 2: {courtyard: [JC]}, lost_nobles: [JS], discards: [2C, 2D]}
---
name: An empty courtyard loses, with no chance to hire
covers: [DU-27]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [JH]}
  seat 2: {courtyard: [JS], gold: 9}
  JS.stamina: 1
dice: [6, 1]
steps:
  - play: [challenge JH JS, done, done, done]
  - result: {ending: empty_courtyard, winners: [1]}
---
name: An attacker can lose the game by their own challenge
covers: [DU-27]
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [JH]}
  seat 2: {courtyard: [JS]}
  JH.stamina: 1
dice: [1, 6]
steps:
  - play: [challenge JH JS, done, done, done]
  - result: {ending: empty_courtyard, winners: [2]}
