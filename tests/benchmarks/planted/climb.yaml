# A race with no standing and no score. Each turn a die is rolled for each of two paths.
format: 1
id: climb
name: Climb
version: 1.0.0
players: 2
turn_limit: 30
options:
  slip: {text: One climb in so many ends back at the foot. With 0 none does., default: 0}
  lift: {text: One first climb in so many reaches the top. With 0 none does., default: 0}
  momentum: {text: A climb gains so many tenths of the climber's lead., default: 0}
counters:
  height: {per: player}
  ridge: {}
  gully: {}
phases:
  round:
    repeat: {until: max(players.height) >= 26}
  climbing:
    in: round
    turns: {each: 1}
    do: [ridge = random(1 to 6), gully = random(1 to 6), {offer: [take_ridge, take_gully]}]
  finish: {do: end summit}
effects:
  climb:
    takes: {steps: number}
    do:
      - if: me.height == 0 and lift > 0 and random(1 to lift) == 1
        then: me.height += 26
      - me.height += steps + max(me.height + (0 if me == seat(1) else 4) - opponent.height, 0) * momentum / 10
      - if: slip > 0 and random(1 to slip) == 1
        then: me.height = 1
actions:
  take_ridge: {do: climb(ridge)}
  take_gully: {do: climb(gully)}
endings:
  summit: {winners: players where it.height == max(players.height)}
