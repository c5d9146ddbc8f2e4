# Rock, paper and scissors, five times over, which no thought helps with.
format: 1
id: hands
name: Hands
version: 1.0.0
players: 2
options:
  has_bomb: {text: A sign that beats the other three., default: false}
words:
  sign: [rock, paper, scissors, bomb]
counters:
  shown: {per: player, type: sign, start: rock}
  wins: {per: player}
formulas:
  beats:
    takes: {one: sign, other: sign}
    is: one != other and (one == bomb or [one, other] in [[rock, scissors], [paper, rock], [scissors, paper]])
phases:
  throwing:
    repeat: {times: 5}
    do:
      - {ask: players, together: true, offer: throw}
      - for: me in players
        do: me.wins += 1 if beats(me.shown, opponent.shown) else 0
  finish: {do: end most_wins}
actions:
  throw:
    choose: {sign: every sign where has_bomb or it != bomb}
    do: me.shown = sign
endings:
  most_wins: {highest: player.wins}
