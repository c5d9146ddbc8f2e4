format: 1
id: raffle
name: raffle
version: 1.0.0
players: 3
counters:
  tickets: {per: player, start: it.number * 100}
  prizes: {per: player, type: list of number, start: "[it.number]"}
phases:
  drawing: {turns: {each: 2}, offer: [pay, award]}
  closing: {do: end most}
actions:
  pay: {do: "random(players).tickets -= sum(roll(1))"}
  award: {do: "random(players).prizes += 7"}
endings:
  most: {highest: player.tickets + sum(player.prizes)}
