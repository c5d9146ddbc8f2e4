# Strike when the odds are good. If they never are, good players wait for ever, though random ones soon finish.
format: 1
id: standoff
name: Standoff
version: 1.0.0
players: 2
turn_limit: 60
options:
  best_odds: {text: In tenths., default: 9}
counters:
  blood: {per: player, start: 3}
  odds: {}
phases:
  circling:
    turns: {first: random(players)}
    do: [odds = random(1 to best_odds), {offer: [strike, wait]}]
actions:
  strike:
    do:
      - if: random(1 to 10) <= odds
        then: opponent.blood -= 1
        else: me.blood -= 1
  wait: {}
endings:
  down: {when: min(players.blood) == 0, highest: player.blood}
standing: player.blood
