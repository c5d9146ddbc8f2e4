# Alone, or together, against a goal.
format: 1
id: vigil
name: Vigil
version: 1.0.0
players: 1 to 2
options:
  goal: {default: 26}
counters:
  light: {}
  oil: {}
  wax: {}
phases:
  night:
    repeat: {times: 6 / count(players)}
  watching:
    in: night
    turns: {each: 1}
    do: [oil = random(1 to 6), wax = random(1 to 6), {offer: [burn_oil, burn_wax]}]
  morning:
    do:
      - if: light >= goal
        then: end dawn
        else: end dark
actions:
  burn_oil: {do: light += oil}
  burn_wax: {do: light += wax}
endings:
  dawn: {outcome: win}
  dark: {outcome: loss}
standing: light
