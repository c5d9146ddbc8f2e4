name: A duel pays its winner nothing, and the loser's next income is enough for a new noble
given:
  phase: duel
  active: 1
  seat 1: {courtyard: [KH], gold: 0}
  seat 2: {courtyard: [JS], gold: 1}
  noble_pile: [QD]
dice: [6, 6, 1]
steps:
  - play: [challenge KH JS, done, done, done]
  - expect: {phase: income, active: 2, seat 1: {gold: 0}, seat 2: {gold: 4}}
  - play: [done, hire]
  - expect: {seat 2: {courtyard: [JS, QD], gold: 0}}
