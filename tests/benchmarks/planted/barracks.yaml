# Both recruit in secret from a supply that never runs out. The benchmark fills the table in.
format: 1
id: barracks
name: Barracks
version: 1.0.0
players: 2
words:
  style: [plain, gaudy, sombre]
components:
  unit:
    fields: {gold: number, worth: number, style: style}
    table: ROWS
zones:
  supply: {holds: unit, starts_with: every unit}
counters:
  purse: {per: player, start: 4}
  might: {per: player}
  ground: {per: player, type: style, start: plain}
phases:
  campaign:
    repeat: {times: 5}
    do:
      - for: player in players
        do: [player.purse += 2, player.ground = random(every style)]
      - {ask: players, together: true, offer: [recruit, rest]}
  finish: {do: end mightiest}
actions:
  recruit:
    choose: {unit: supply}
    requires: {can_pay: unit.gold <= me.purse}
    do:
      - me.purse -= unit.gold
      - me.might += unit.worth + (random(0 to 6) if unit.style == me.ground else 0)
  rest: {}
endings:
  mightiest: {highest: player.might + player.purse}
